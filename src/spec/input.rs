//! An input as a tree of values, in the shape of its spec.

/// One value for each field, `let` and block of a spec, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input(pub(super) Vec<Value>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A number on which the length of something depends.
    Size(i64),
    /// Any other number, or the index of a choice.
    Number(i64),
    /// Numbers, or the indices of a string's letters.
    List(Box<[i64]>),
    /// The values of all the passes of a repeat, end to end.
    Passes(Box<[Value]>),
    Branch(u32, Box<[Value]>),
    /// Also a binary tree, whose `ends` are each node's parent and side.
    Graph(Box<Graph>),
    /// What takes no part in shrinking: the empty place of a `require`, or passes that are written already.
    Written(Box<str>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    pub ends: Vec<(i64, i64)>,
    /// The labels of all the edges, end to end.
    pub labels: Vec<Value>,
}

impl Value {
    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Size(number) | Self::Number(number) => Some(*number),
            _ => None,
        }
    }
}

impl Input {
    pub(super) fn visit<'a>(&'a self, see: &mut impl FnMut(&'a Value)) {
        visit(&self.0, see);
    }

    pub fn sizes(&self) -> Vec<i64> {
        let mut sizes = Vec::new();
        self.visit(&mut |value| {
            if let Value::Size(size) = value {
                sizes.push(*size);
            }
        });
        sizes
    }

    /// The numbers, letters and choices that can change while the input keeps its shape.
    pub fn cells(&self) -> Vec<i64> {
        let mut cells = Vec::new();
        self.visit(&mut |value| match value {
            Value::Number(number) => cells.push(*number),
            Value::List(numbers) => cells.extend_from_slice(numbers),
            _ => {}
        });
        cells
    }

    /// A copy with each cell replaced by `change(index, cell)`. It may break the spec until it is fixed.
    pub fn with_cells(&self, mut change: impl FnMut(usize, i64) -> i64) -> Self {
        let mut copy = self.clone();
        let mut index = 0;
        change_cells(&mut copy.0, &mut |cell| {
            *cell = change(index, *cell);
            index += 1;
        });
        copy
    }

    /// How far each number, letter and vertex is from the simplest: 0, 1, -1, 2, -2 and so on.
    pub fn complexity(&self) -> Vec<u64> {
        let rank = |number: &i64| number.unsigned_abs().saturating_mul(2) - u64::from(*number > 0);
        let mut ranks = Vec::new();
        self.visit(&mut |value| match value {
            Value::Size(number) | Value::Number(number) => ranks.push(rank(number)),
            Value::List(numbers) => ranks.extend(numbers.iter().map(rank)),
            Value::Graph(graph) => ranks.extend(graph.ends.iter().flat_map(|(a, b)| [rank(a), rank(b)])),
            Value::Passes(_) | Value::Branch(..) | Value::Written(_) => {}
        });
        ranks
    }
}

/// Returns the number that a pass of a sorted repeat is sorted by.
pub fn first_number(pass: &[Value]) -> i64 {
    pass[0].number().unwrap_or(0)
}

/// Returns the position of the first pass that is below the one before it. Each pass has `width` values.
pub fn first_unsorted(passes: &[Value], width: usize) -> Option<usize> {
    let numbers: Vec<_> = passes.chunks(width).map(first_number).collect();
    (1..numbers.len()).find(|&position| numbers[position] < numbers[position - 1])
}

/// The letters of a grid, row by row.
pub fn grid_cells(rows: &mut [Value]) -> impl Iterator<Item = &mut i64> {
    rows.iter_mut().flat_map(|row| if let Value::List(letters) = row { &mut letters[..] } else { &mut [] })
}

fn visit<'a>(values: &'a [Value], see: &mut impl FnMut(&'a Value)) {
    for value in values {
        see(value);
        match value {
            Value::Passes(inner) | Value::Branch(_, inner) => visit(inner, see),
            Value::Graph(graph) => visit(&graph.labels, see),
            _ => {}
        }
    }
}

fn change_cells(values: &mut [Value], change: &mut impl FnMut(&mut i64)) {
    for value in values {
        match value {
            Value::Size(_) | Value::Written(_) => {}
            Value::Number(number) => change(number),
            Value::List(numbers) => numbers.iter_mut().for_each(&mut *change),
            Value::Passes(inner) | Value::Branch(_, inner) => change_cells(inner, change),
            Value::Graph(graph) => change_cells(&mut graph.labels, change),
        }
    }
}
