//! The shape of an input: which lines it has and what counts them, with no word of bounds.

/// The index of one variable among those of a shape.
pub type Column = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    Fixed(usize),
    Of {
        column: Column,
        times: i64,
        plus: i64,
    },
    Product(Column, Column),
    Sum(Column, Column),
    PowerOfTwo(Column),
    /// All that is left of the line, or of the input.
    Rest,
}

/// A number of tests is the first thing in an input.
pub const TEST_COUNT: Count = Count::Of { column: 0, times: 1, plus: 0 };

/// So many single values, and then perhaps a list. Its columns follow one another from `first`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineShape {
    pub first: Column,
    pub singles: usize,
    pub list: Option<Count>,
}

#[derive(Clone, Debug)]
pub enum ShapeNode {
    Line(LineShape),
    Repeat(Count, Vec<ShapeNode>),
    /// Lines that are told apart by their first word, as queries are.
    Either(Vec<(String, LineShape)>),
}

/// What is left of one case, and the numbers read so far.
#[derive(Clone)]
pub struct CaseCursor<'a> {
    pub lines: &'a [Vec<&'a str>],
    pub values: Vec<Option<i64>>,
}

/// Is told of the words that each line gives a column.
pub type ColumnVisitor<'a> = dyn FnMut(Column, &[&str]) + 'a;

impl Count {
    pub fn columns(self) -> Vec<Column> {
        match self {
            Self::Of { column, .. } | Self::PowerOfTwo(column) => vec![column],
            Self::Product(a, b) | Self::Sum(a, b) => vec![a, b],
            Self::Fixed(_) | Self::Rest => Vec::new(),
        }
    }

    pub fn value(self, values: &[Option<i64>]) -> Option<usize> {
        let of = |column: Column| values.get(column).copied().flatten();
        let value = match self {
            Self::Fixed(count) => return Some(count),
            Self::Of { column, times, plus } => of(column)?.checked_mul(times)?.checked_add(plus),
            Self::Product(a, b) => of(a)?.checked_mul(of(b)?),
            Self::Sum(a, b) => of(a)?.checked_add(of(b)?),
            Self::PowerOfTwo(column) => 2i64.checked_pow(of(column)?.try_into().ok()?),
            Self::Rest => None,
        };
        value?.try_into().ok()
    }
}

impl LineShape {
    pub fn end(self) -> Column {
        self.first + self.singles + usize::from(self.list.is_some())
    }
}

impl ShapeNode {
    /// The first column after its own.
    pub fn end(&self) -> Column {
        match self {
            Self::Line(line) => line.end(),
            Self::Repeat(_, body) => body.last().map_or(0, Self::end),
            Self::Either(branches) => branches.last().map_or(0, |(_, line)| line.end()),
        }
    }
}

/// The columns that count something.
pub fn counters(nodes: &[ShapeNode]) -> Vec<Column> {
    let of = |node: &ShapeNode| match node {
        ShapeNode::Line(line) => line.list.map(Count::columns).unwrap_or_default(),
        ShapeNode::Repeat(count, body) => [count.columns(), counters(body)].concat(),
        ShapeNode::Either(_) => Vec::new(),
    };
    nodes.iter().flat_map(of).collect()
}

/// The columns that are in no list and no repeat.
pub fn singles(nodes: &[ShapeNode]) -> Vec<Column> {
    let mut columns = Vec::new();
    for node in nodes {
        if let ShapeNode::Line(line) = node {
            columns.extend(line.first..line.first + line.singles);
        }
    }
    columns
}

/// As a spec would read it: with no `+` and no leading zero.
pub fn integer(word: &str) -> Option<i64> {
    let is_plain =
        word == "0" || word.trim_start_matches('-').starts_with(|c: char| ('1'..='9').contains(&c));
    if is_plain { word.parse().ok() } else { None }
}

impl CaseCursor<'_> {
    /// Whether `nodes` are all that is left of the case.
    pub fn fits(mut self, nodes: &[ShapeNode]) -> bool {
        nodes.iter().all(|node| self.read(node, &mut |_, _| {}).is_some()) && self.lines.is_empty()
    }

    /// Returns `None` if the case does not have this shape.
    pub fn read(&mut self, node: &ShapeNode, see: &mut ColumnVisitor) -> Option<()> {
        match node {
            ShapeNode::Line(line) => self.read_line(*line, see),
            ShapeNode::Either(branches) => {
                let word = self.lines.first()?.first()?;
                self.read_line(branches.iter().find(|(key, _)| key == word)?.1, see)
            }
            ShapeNode::Repeat(Count::Rest, body) => self.read_to_end(body, see).map(drop),
            ShapeNode::Repeat(count, body) => {
                let passes = count.value(&self.values)?;
                if passes > self.lines.len() {
                    return None;
                }
                (0..passes).try_for_each(|_| body.iter().try_for_each(|node| self.read(node, see)))
            }
        }
    }

    /// Returns how many times `body` came before the end of the case.
    pub fn read_to_end(&mut self, body: &[ShapeNode], see: &mut ColumnVisitor) -> Option<usize> {
        for passes in 0..=self.lines.len() {
            if self.lines.is_empty() {
                return Some(passes);
            }
            body.iter().try_for_each(|node| self.read(node, see))?;
        }
        None
    }

    fn read_line(&mut self, line: LineShape, see: &mut ColumnVisitor) -> Option<()> {
        // An empty list at the very end leaves no line.
        let words = self.lines.first().map_or(&[][..], Vec::as_slice);
        let (singles, rest) = words.split_at_checked(line.singles)?;
        self.note(line.first, singles);
        let fits = match line.list {
            Some(Count::Rest) => !self.lines.is_empty(),
            count => count.map_or(Some(0), |count| count.value(&self.values))? == rest.len(),
        };
        if !fits {
            return None;
        }
        (line.first..).zip(singles).for_each(|(column, word)| see(column, &[word]));
        if line.list.is_some() {
            see(line.first + line.singles, rest);
        }
        self.lines = self.lines.get(1..).unwrap_or_default();
        Some(())
    }

    pub fn note(&mut self, first: Column, words: &[&str]) {
        self.values.resize(first, None);
        self.values.extend(words.iter().map(|word| integer(word)));
    }
}
