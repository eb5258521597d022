//! A spec in the making, and its text. A new field allows only what the cases show.

use std::collections::BTreeSet;

use super::seen::{Range, Seen};

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Int,
    /// `ints`, `distinct`, `sorted`, `increasing`, `permutation` or `binary_tree`.
    List(&'static str),
    Real,
    /// `string` or `text`.
    Word(&'static str),
    Choice(String),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    /// What the statement may call it.
    pub keys: Vec<String>,
    pub seen: Seen,
    pub item: Item,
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
pub enum Line {
    Fields(Vec<Field>),
    Let(Box<Field>),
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
pub struct Draft {
    pub lines: Vec<Line>,
    names: Vec<String>,
}

/// `200_000`, but `1e9`.
pub fn number(value: i64) -> String {
    let digits = value.unsigned_abs().to_string();
    let (sign, start) = (if value < 0 { "-" } else { "" }, digits.trim_end_matches('0'));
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

impl Field {
    pub fn new(name: String, keys: Vec<String>, seen: Seen, item: Item) -> Self {
        let (least, most) = seen.values.ends();
        let letters = if seen.letters.is_empty() { ['a'].into() } else { seen.letters.clone() };
        let (bounds, length, options) = ([number(least), number(most)], String::new(), String::new());
        Self { name, keys, seen, item, length, bounds, letters, is_stated: [false; 2], options }
    }

    fn text(&self) -> String {
        let Self { name, length, bounds: [lo, hi], options, .. } = self;
        match &self.item {
            Item::Int => format!("{name}: int({lo}, {hi}{options})"),
            Item::List("permutation") => format!("permutation({length}{options})"),
            Item::List(kind) => format!("{kind}({length}, {lo}, {hi})"),
            Item::Real => format!("real({lo}, {hi}, {})", self.seen.decimals),
            Item::Word(kind) => format!("{kind}({length}, {})", self.alphabet()),
            Item::Choice(words) if length.is_empty() => format!("choice({words})"),
            Item::Choice(words) => format!("row {length} {{ choice({words}) }}"),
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

    fn guess(&self) -> Option<String> {
        let what = match (&self.item, self.is_stated) {
            (Item::List("permutation"), _) | (_, [true, true]) => return None,
            (Item::Word(_), _) => "letters",
            (Item::Choice(_), _) => "values",
            (_, [false, true]) => "lower bound",
            (_, [true, false]) => "upper bound",
            _ => "bounds",
        };
        Some(format!("{what} of {}", self.name))
    }
}

impl Line {
    pub fn open(keyword: &'static str, count: String) -> Self {
        Self::Open { keyword, count, edges: None }
    }

    pub fn fields(&self) -> &[Field] {
        match self {
            Self::Fields(fields) => fields,
            Self::Let(field) => std::slice::from_ref(field),
            _ => &[],
        }
    }

    pub fn fields_mut(&mut self) -> &mut [Field] {
        match self {
            Self::Fields(fields) => fields,
            Self::Let(field) => std::slice::from_mut(field),
            _ => &mut [],
        }
    }
}

impl Draft {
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
        let mut seen = Seen::default();
        seen.values = lengths;
        self.lines.push(Line::Let(Box::new(Field::new(name.clone(), keys, seen, Item::Int))));
        name
    }

    pub fn text(&self) -> String {
        let (mut rows, mut depth, mut rest) = (Vec::new(), 0, &self.lines[..]);
        while let Some(line) = rest.first() {
            let all = |fields: &[Field]| fields.iter().map(Field::text).collect::<Vec<_>>().join("  ");
            let (text, fields, used) = match rest {
                [Line::Open { edges: Some(edges), .. }, Line::Fields(fields), ..] => {
                    (format!("{edges} {}", all(&fields[2..])), &fields[2..], 3)
                }
                [Line::Open { keyword: "repeat", count, .. }, Line::Fields(fields), Line::Close, ..]
                    if is_grid(fields) =>
                {
                    let row = &fields[0];
                    (
                        format!("grid({count}, {}, {}{})", row.length, row.alphabet(), row.options),
                        &fields[..],
                        3,
                    )
                }
                [Line::Open { keyword, count, .. }, inside @ ..] => {
                    let fields =
                        inside.iter().take_while(|line| !matches!(line, Line::Close)).flat_map(Line::fields);
                    let has_index = fields
                        .flat_map(|field| &field.bounds)
                        .any(|bound| bound.split(|c: char| !c.is_alphanumeric()).any(|word| word == "i"));
                    (format!("{keyword} {count}{} {{", if has_index { " as i" } else { "" }), &[][..], 1)
                }
                _ => match line {
                    Line::Let(field) => {
                        (format!("let {}", field.text().replacen(':', " =", 1)), line.fields(), 1)
                    }
                    Line::Require(condition) => (format!("require {condition}"), line.fields(), 1),
                    Line::Branch(words) => ((*words).to_owned(), line.fields(), 1),
                    Line::Close => ("}".into(), line.fields(), 1),
                    _ => (all(line.fields()), line.fields(), 1),
                },
            };
            depth -= usize::from(text.starts_with('}'));
            let guesses: Vec<_> = fields.iter().filter_map(Field::guess).collect();
            rows.push(("  ".repeat(depth) + text.trim_end(), guesses.join(", ")));
            depth += usize::from(text.ends_with('{'));
            rest = &rest[used..];
        }
        let width =
            rows.iter().map(|(text, _)| text.chars().count()).filter(|&width| width < 50).max().unwrap_or(0);
        let row = |(text, guesses): &(String, String)| match guesses.as_str() {
            "" => format!("{text}\n"),
            _ => format!("{text:width$}  # guess: {guesses}\n"),
        };
        rows.iter().map(row).collect()
    }
}

fn is_grid(fields: &[Field]) -> bool {
    matches!(fields, [row] if row.item == Item::Word("string") && row.length != "1")
}
