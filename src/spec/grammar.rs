//! A parsed spec. A `grid` is held as a repeat of strings, and a `tree` as a connected graph of n - 1 edges.

use crate::alphabet::Alphabet;
use crate::error::{Mistake, Position};
use crate::expr::{Expr, Interval, NameId, Op};

#[derive(Debug)]
pub struct Name {
    pub text: String,
    pub at: Position,
    /// Holds every value that the name can have.
    pub span: Interval,
    pub step: i64,
    /// It follows from other things, as the index of a pass or the sum under a `total` does, so it cannot be set.
    pub is_derived: bool,
    /// The length of the string that it names, if it names one.
    pub length: Option<Expr>,
    /// What the `require` lines of its block ask, of those that mention no later name.
    pub condition: Option<Expr>,
    /// The length of something depends on it.
    pub is_size: bool,
    pub counts_around: Vec<NameId>,
}

/// An expression with the words that it was written in.
#[derive(Clone, Debug)]
pub struct Term {
    pub expr: Expr,
    pub text: String,
    pub at: Position,
    /// Holds every value that the expression can have, and fits in 64 bits.
    pub span: Interval,
}

impl Term {
    pub fn number(value: i64, at: Position) -> Self {
        Self { expr: Expr::Number(value.into()), text: value.to_string(), at, span: Interval::point(value) }
    }

    pub fn plus(&self, amount: i64) -> Self {
        let text = match amount {
            0 => return self.clone(),
            1.. => format!("{} + {amount}", self.text),
            _ => format!("{} - {}", self.text, -amount),
        };
        let amount = i128::from(amount);
        let span = Interval { lo: self.span.lo + amount, hi: self.span.hi + amount };
        Self { expr: Expr::binary(Op::Add, self.expr.clone(), Expr::Number(amount)), text, at: self.at, span }
    }
}

#[derive(Debug)]
pub struct Bounds {
    pub lo: Term,
    pub hi: Term,
}

#[derive(Debug, Default)]
pub struct Block {
    pub statements: Vec<SpecStatement>,
}

#[derive(Debug)]
pub enum SpecStatement {
    Line(Vec<Field>),
    Let(Box<Field>),
    Repeat(Box<Repeat>),
    Either(Position, Vec<Block>),
    Edges(Box<Edges>),
    Require(Box<Term>),
}

impl SpecStatement {
    pub fn is_printed(&self) -> bool {
        !matches!(self, Self::Let(_) | Self::Require(_))
    }
}

/// A bound on the sum of one number over the passes of a repeat.
#[derive(Clone, Debug)]
pub struct Total {
    pub limit: Term,
    /// Holds the sum so far.
    pub sum: NameId,
    /// The number's own name, and the least that it can be.
    pub slot: Option<NameId>,
    pub least: i64,
}

#[derive(Debug)]
pub struct Repeat {
    pub count: Term,
    pub index: Option<NameId>,
    pub body: Block,
    /// All its passes are on one line, as it is a `row` or is inside one.
    pub in_row: bool,
    pub is_distinct: bool,
    /// Its passes come in the order of their first numbers. If it is distinct too, those numbers all differ.
    pub is_sorted: bool,
    pub totals: Vec<Total>,
    /// Of a grid: the letters that it has exactly once, each with its index.
    pub once: Vec<(char, i64)>,
}

impl Repeat {
    pub fn new(count: Term, body: Block, in_row: bool) -> Self {
        Self {
            count,
            index: None,
            body,
            in_row,
            is_distinct: false,
            is_sorted: false,
            totals: Vec::new(),
            once: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GraphKind {
    /// Whichever way its edges point.
    pub connected: bool,
    /// Two vertices may be joined in both directions.
    pub two_way: bool,
    pub dag: bool,
    pub multi: bool,
    pub loops: bool,
    /// Each edge is written with its lower vertex first.
    pub ordered: bool,
}

impl GraphKind {
    pub fn most_edges(self, vertices: i128) -> i128 {
        let vertices = vertices.max(0);
        let pairs = vertices * (vertices - 1).max(0) / if self.two_way { 1 } else { 2 };
        let different = pairs + if self.loops { vertices } else { 0 };
        if self.multi && different > 0 { i128::MAX } else { different }
    }

    /// The same for two edges if one is a double of the other.
    pub fn key(self, (from, to): (i64, i64)) -> (i64, i64) {
        if self.two_way { (from, to) } else { (from.min(to), from.max(to)) }
    }
}

#[derive(Debug)]
pub struct Edges {
    pub vertices: Term,
    pub count: Term,
    pub kind: GraphKind,
    /// The number that the first vertex is written as. In an `Input` it is always 1.
    pub from: i64,
    pub is_tree: bool,
    /// What follows the two ends on each edge's line.
    pub labels: Vec<Field>,
}

#[derive(Debug)]
pub struct Field {
    /// Counts the spec's fields from 0.
    pub id: usize,
    pub at: Position,
    pub slot: Option<NameId>,
    pub item: Item,
}

#[derive(Debug)]
pub enum Item {
    /// A `real` is counted in units of its last digit; an `int` has no `digits`.
    Number {
        bounds: Bounds,
        step: i64,
        digits: u32,
        total: Option<Box<Total>>,
    },
    List {
        kind: ListKind,
        count: Term,
        bounds: Bounds,
    },
    Text {
        length: Term,
        alphabet: Alphabet,
        /// It is the rest of its line, and may hold spaces between its ends.
        is_line: bool,
    },
    BinaryTree {
        count: Term,
        bounds: Bounds,
    },
    Choice(Vec<ChoiceWord>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListKind {
    Any,
    Distinct,
    Sorted,
    Increasing,
    Permutation,
}

#[derive(Debug)]
pub struct ChoiceWord {
    pub text: String,
    /// A number, `true`, `false` or `null`, which JSON writes without quotes.
    pub is_bare: bool,
}

impl Block {
    /// How many values one pass holds.
    pub fn width(&self) -> usize {
        let width = |statement: &SpecStatement| match statement {
            SpecStatement::Line(fields) => fields.len(),
            _ => 1,
        };
        self.statements.iter().map(width).sum()
    }

    /// In JSON, a pass that prints one thing is that thing; any other is an array.
    pub fn is_json_array(&self) -> bool {
        self.statements.iter().filter(|statement| statement.is_printed()).count() != 1
    }
}

/// The greatest `lo + k * step` that is not above `value`, or `lo`.
pub fn on_step(value: i64, lo: i64, step: i64) -> i64 {
    let above = (i128::from(value) - i128::from(lo)).max(0);
    (i128::from(lo) + above - above % i128::from(step)) as i64
}

/// How an input is written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputLayout {
    /// A line of the spec is a line of the input.
    Lines,
    /// Each top-level line or block is one JSON argument of a function.
    Json,
}

#[derive(Debug)]
pub struct Spec {
    pub(crate) file: String,
    pub(crate) source: String,
    pub(crate) layout: InputLayout,
    pub(crate) root: Block,
    pub(crate) names: Vec<Name>,
    pub(crate) field_count: usize,
    /// Each bound in words, with its place in a table that has a lower and an upper bound for each field.
    pub(crate) bounds: Vec<(usize, String)>,
    pub(crate) doubts: Vec<Mistake>,
}
