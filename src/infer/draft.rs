//! A spec in the making, and its text. A new field allows only what the cases show.

use std::collections::BTreeSet;

use super::seen::{Range, SeenValues};

#[derive(Clone, Debug, PartialEq)]
pub enum DraftItem {
    Int,
    /// `ints`, `distinct`, `sorted`, `increasing`, `permutation` or `binary_tree`.
    List(&'static str),
    Real,
    /// `string` or `text`.
    Word(&'static str),
    Choice(String),
}

#[derive(Clone, Debug)]
pub struct DraftField {
    pub name: String,
    /// What the statement may call it.
    pub keys: Vec<String>,
    /// The position of the statement's passage on it.
    pub passage: Option<usize>,
    pub seen: SeenValues,
    pub item: DraftItem,
    /// Of a list or a word.
    pub length: String,
    /// The lower and the upper.
    pub bounds: [String; 2],
    pub letters: BTreeSet<char>,
    /// Of the two bounds, or of the letters, which the statement gives.
    pub is_stated: [bool; 2],
    /// Further arguments, each after its comma.
    pub options: String,
}

#[derive(Clone, Debug)]
pub enum DraftLine {
    Fields(Vec<DraftField>),
    Let(Box<DraftField>),
    /// With `edges`, the block is that tree or graph, whose ends are its first two fields.
    Open {
        keyword: &'static str,
        count: String,
        edges: Option<String>,
    },
    Branch(&'static str),
    Close,
    Require(String),
}

#[derive(Clone, Debug, Default)]
pub struct DraftSpec {
    pub lines: Vec<DraftLine>,
    names: Vec<String>,
}

/// `200_000`, but `1e9`.
pub fn number(value: i64) -> String {
    let digits = value.unsigned_abs().to_string();
    let sign = if value < 0 { "-" } else { "" };
    let start = digits.trim_end_matches('0');
    match digits.len() {
        ..=4 => value.to_string(),
        length if start.len() == 1 && length > 5 => format!("{sign}{start}e{}", length - 1),
        _ => {
            let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
            format!("{sign}{}", groups.join("_"))
        }
    }
}

pub fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

impl DraftField {
    pub fn new(name: String, keys: Vec<String>, seen: SeenValues, item: DraftItem) -> Self {
        let (least, most) = seen.values.ends();
        let letters = if seen.letters.is_empty() { ['a'].into() } else { seen.letters.clone() };
        let bounds = [number(least), number(most)];
        let length = String::new();
        let options = String::new();
        Self {
            name,
            keys,
            passage: None,
            seen,
            item,
            length,
            bounds,
            letters,
            is_stated: [false; 2],
            options,
        }
    }

    fn text(&self) -> String {
        let Self { name, length, bounds: [lo, hi], options, .. } = self;
        match &self.item {
            DraftItem::Int => format!("{name}: int({lo}, {hi}{options})"),
            DraftItem::List("permutation") => format!("permutation({length}{options})"),
            DraftItem::List(kind) => format!("{kind}({length}, {lo}, {hi})"),
            DraftItem::Real => format!("real({lo}, {hi}, {})", self.seen.decimals),
            DraftItem::Word(kind) => format!("{kind}({length}, {})", self.alphabet()),
            DraftItem::Choice(words) if length.is_empty() => format!("choice({words})"),
            DraftItem::Choice(words) => format!("row {length} {{ choice({words}) }}"),
        }
    }

    fn alphabet(&self) -> String {
        let letters: Vec<_> = self.letters.iter().filter(|letter| **letter != '-').collect();
        let runs = letters
            .chunk_by(|a, b| **a as u32 + 1 == **b as u32 && a.is_alphanumeric() && b.is_alphanumeric());
        let run = |run: &[&char]| match run {
            [first, _, _, .., last] => format!("{first}-{last}"),
            _ => run.iter().copied().collect(),
        };
        in_quotes(&(runs.map(run).collect::<String>() + if self.letters.contains(&'-') { "-" } else { "" }))
    }

    pub fn guess(&self) -> Option<String> {
        let what = match (&self.item, self.is_stated) {
            (DraftItem::List("permutation"), _) | (_, [true, true]) => return None,
            (DraftItem::Word(_), _) => "letters",
            (DraftItem::Choice(_), _) => "values",
            (_, [false, true]) => "lower bound",
            (_, [true, false]) => "upper bound",
            _ => "bounds",
        };
        Some(format!("{what} of {}", self.name))
    }

    /// A list that no statement names may be sorted, or a permutation, in the cases by chance.
    fn guess_of_kind(&self) -> Option<String> {
        let what = match self.item {
            DraftItem::List("sorted") => "order",
            DraftItem::List("permutation") if self.is_stated != [true; 2] => "permutation",
            _ => return None,
        };
        self.keys.is_empty().then(|| format!("{what} of {}", self.name))
    }
}

impl DraftLine {
    pub fn open(keyword: &'static str, count: String) -> Self {
        Self::Open { keyword, count, edges: None }
    }

    pub fn fields(&self) -> &[DraftField] {
        match self {
            Self::Fields(fields) => fields,
            Self::Let(field) => std::slice::from_ref(field),
            _ => &[],
        }
    }

    pub fn fields_mut(&mut self) -> &mut [DraftField] {
        match self {
            Self::Fields(fields) => fields,
            Self::Let(field) => std::slice::from_mut(field),
            _ => &mut [],
        }
    }
}

impl DraftSpec {
    /// The first of `wanted` that is free, or else the first with a number.
    pub fn new_name(&mut self, wanted: &[&str]) -> String {
        let reserved = ["let", "repeat", "as", "either", "or", "and", "not", "i"];
        let is_free = |name: &String| !self.names.contains(name) && !reserved.contains(&name.as_str());
        let numbered = (2..).map(|number| format!("{}{number}", wanted[0]));
        let name =
            wanted.iter().map(|name| (*name).to_owned()).chain(numbered).find(is_free).unwrap_or_default();
        self.names.push(name.clone());
        name
    }

    /// Adds a `let` for a length that the input does not print, and returns its name.
    pub fn hidden(&mut self, of: &str, keys: Vec<String>, lengths: Range) -> String {
        let name = self.new_name(&[&format!("{of}_length")]);
        let mut seen = SeenValues::default();
        seen.values = lengths;
        self.lines.push(DraftLine::Let(Box::new(DraftField::new(name.clone(), keys, seen, DraftItem::Int))));
        name
    }

    /// Whether a count or a length depends on this name.
    pub fn is_size(&self, name: &str) -> bool {
        let counts = self.lines.iter().filter_map(|line| match line {
            DraftLine::Open { count, .. } => Some(count),
            _ => None,
        });
        let mut lengths = counts.chain(self.fields().map(|field| &field.length));
        lengths.any(|length| length.split([' ', '(', ')', '^']).any(|word| word == name))
    }

    pub fn fields(&self) -> impl Iterator<Item = &DraftField> {
        self.lines.iter().flat_map(DraftLine::fields)
    }

    /// The spec, with a comment beside each line that holds a guess.
    pub fn text(&self) -> String {
        let mut rows = Vec::new();
        let mut depth = 0;
        let mut rest = &self.lines[..];
        while let Some(row) = first_row(rest) {
            depth -= usize::from(row.text.starts_with('}'));
            let mut guesses: Vec<_> = row.fields.iter().filter_map(DraftField::guess).collect();
            guesses.extend(row.fields.iter().filter_map(DraftField::guess_of_kind));
            rows.push(("  ".repeat(depth) + row.text.trim_end(), guesses.join(", ")));
            depth += usize::from(row.text.ends_with('{'));
            rest = &rest[row.lines_used..];
        }
        // The comments line up, but a very long row does not push them all aside.
        let width =
            rows.iter().map(|(text, _)| text.chars().count()).filter(|&width| width < 50).max().unwrap_or(0);
        let mut spec = String::new();
        for (text, guesses) in rows {
            if guesses.is_empty() {
                spec += &format!("{text}\n");
            } else {
                spec += &format!("{text:width$}  # guess: {guesses}\n");
            }
        }
        spec
    }
}

/// One line of the spec's text.
struct SpecRow<'a> {
    text: String,
    /// The fields that it shows.
    fields: &'a [DraftField],
    /// How many lines of the draft it stands for. A graph or a grid is a whole block in one row.
    lines_used: usize,
}

/// Returns `None` if there are no lines left.
fn first_row(lines: &[DraftLine]) -> Option<SpecRow<'_>> {
    let text = match lines {
        [] => return None,
        [DraftLine::Open { edges: Some(edges), .. }, DraftLine::Fields(fields), ..] => {
            let labels = &fields[2..];
            return Some(SpecRow {
                text: format!("{edges} {}", fields_text(labels)),
                fields: labels,
                lines_used: 3,
            });
        }
        [
            DraftLine::Open { keyword: "repeat", count, .. },
            DraftLine::Fields(fields),
            DraftLine::Close,
            ..,
        ] if is_grid(fields) => {
            let row = &fields[0];
            let text = format!("grid({count}, {}, {}{})", row.length, row.alphabet(), row.options);
            return Some(SpecRow { text, fields, lines_used: 3 });
        }
        [DraftLine::Open { keyword, count, .. }, inside @ ..] if uses_index(inside) => {
            format!("{keyword} {count} as i {{")
        }
        [DraftLine::Open { keyword, count, .. }, ..] => format!("{keyword} {count} {{"),
        [DraftLine::Let(field), ..] => format!("let {}", field.text().replacen(':', " =", 1)),
        [DraftLine::Require(condition), ..] => format!("require {condition}"),
        [DraftLine::Branch(words), ..] => (*words).to_owned(),
        [DraftLine::Close, ..] => "}".into(),
        [DraftLine::Fields(fields), ..] => fields_text(fields),
    };
    Some(SpecRow { text, fields: lines[0].fields(), lines_used: 1 })
}

fn fields_text(fields: &[DraftField]) -> String {
    fields.iter().map(DraftField::text).collect::<Vec<_>>().join("  ")
}

/// Whether a bound in the block that starts with these lines depends on `i`.
fn uses_index(inside: &[DraftLine]) -> bool {
    let block = inside.iter().take_while(|line| !matches!(line, DraftLine::Close));
    let mut bounds = block.flat_map(DraftLine::fields).flat_map(|field| &field.bounds);
    bounds.any(|bound| bound.split(|c: char| !c.is_alphanumeric()).any(|word| word == "i"))
}

fn is_grid(fields: &[DraftField]) -> bool {
    matches!(fields, [row] if row.item == DraftItem::Word("string") && row.length != "1")
}
