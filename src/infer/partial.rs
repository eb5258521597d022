//! A shape while it is searched for: its nodes so far, and how far they get in the cases and in the statement.

use super::shape::{CaseCursor, Column, ShapeNode};

#[derive(Clone)]
pub struct Shape<'a> {
    pub nodes: Vec<ShapeNode>,
    /// For each column, its position among the statement's variables.
    pub variables: Vec<Option<usize>>,
    pub(super) cost: usize,
    pub(super) places: Vec<CaseCursor<'a>>,
    pub(super) scope: Vec<Column>,
    /// For the columns of the last node.
    pub(super) has_words: Vec<bool>,
    pub(super) next_variable: usize,
    /// The position of the passage on its last line.
    pub(super) passage: Option<usize>,
}
