//! A parsed spec. A `grid` is held as a repeat of strings, and a `tree` as a connected graph of n - 1 edges.

use crate::alphabet::Alphabet;
use crate::error::Position;
use crate::expr::{Expr, Slot, Span};

#[derive(Debug)]
pub struct Name {
    pub text: String,
    pub at: Position,
    /// Holds every value that the name can have.
    pub span: Span,
    pub step: i64,
    /// Bound by `repeat ... as`.
    pub is_index: bool,
    /// The length of something depends on it.
    pub is_size: bool,
    pub counts_around: Vec<Slot>,
}

/// An expression with the words that it was written in.
#[derive(Clone, Debug)]
pub struct Term {
    pub expr: Expr,
    pub text: String,
    pub at: Position,
    /// Holds every value that the expression can have, and fits in 64 bits.
    pub span: Span,
}

#[derive(Debug)]
pub struct Bounds {
    pub lo: Term,
    pub hi: Term,
}

#[derive(Debug, Default)]
pub struct Block {
    pub statements: Vec<Statement>,
}

#[derive(Debug)]
pub enum Statement {
    Line(Vec<Field>),
    Let(Box<Field>),
    Repeat(Box<Repeat>),
    Either(Position, Vec<Block>),
    Edges(Box<Edges>),
}

#[derive(Debug)]
pub struct Repeat {
    pub count: Term,
    pub index: Option<Slot>,
    pub body: Block,
}

#[derive(Debug)]
pub struct Edges {
    pub vertices: Term,
    pub count: Term,
    pub connected: bool,
    pub is_tree: bool,
    /// What follows the two ends on each edge's line.
    pub labels: Vec<Field>,
}

#[derive(Debug)]
pub struct Field {
    /// Counts the spec's fields from 0.
    pub id: usize,
    pub at: Position,
    pub slot: Option<Slot>,
    pub item: Item,
}

#[derive(Debug)]
pub enum Item {
    /// A `real` is counted in units of its last digit; an `int` has no `digits`.
    Number {
        bounds: Bounds,
        step: i64,
        digits: u32,
    },
    List {
        kind: ListKind,
        count: Term,
        bounds: Bounds,
    },
    Text {
        length: Term,
        alphabet: Alphabet,
    },
    Choice(Vec<Word>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListKind {
    Any,
    Distinct,
    Sorted,
    Permutation,
}

#[derive(Debug)]
pub struct Word {
    pub text: String,
    /// A number, `true`, `false` or `null`, which JSON writes without quotes.
    pub is_bare: bool,
}

impl Block {
    /// How many values one pass holds.
    pub fn width(&self) -> usize {
        let width = |statement: &Statement| match statement {
            Statement::Line(fields) => fields.len(),
            _ => 1,
        };
        self.statements.iter().map(width).sum()
    }

    /// In JSON, a pass that prints one thing is that thing; any other is an array.
    pub fn is_json_array(&self) -> bool {
        self.statements.iter().filter(|statement| !matches!(statement, Statement::Let(_))).count() != 1
    }
}

/// The most edges that a simple graph on so many vertices can have.
pub fn most_edges(vertices: i128) -> i128 {
    vertices.max(0) * (vertices - 1).max(0) / 2
}

/// The greatest `lo + k * step` that is not above `value`, or `lo`.
pub fn on_step(value: i64, lo: i64, step: i64) -> i64 {
    let above = (i128::from(value) - i128::from(lo)).max(0);
    (i128::from(lo) + above - above % i128::from(step)) as i64
}

/// How an input is written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A line of the spec is a line of the input.
    Lines,
    /// Each top-level line or block is one JSON argument of a function.
    Json,
}

#[derive(Debug)]
pub struct Spec {
    pub(crate) file: String,
    pub(crate) source: String,
    pub(crate) layout: Layout,
    pub(crate) root: Block,
    pub(crate) names: Vec<Name>,
    pub(crate) field_count: usize,
}
