//! A shape while it is searched for: its nodes so far, and how far they get in the cases and in the statement.

use std::collections::BTreeMap;

use super::shape::{CaseCursor, Column, ShapeNode};

/// A search ends long before it would come to the costlier ones.
const MOST_QUEUED: usize = 20_000;

#[derive(Clone, Default)]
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

/// It gives the cheapest shape first, and of equal ones the oldest.
#[derive(Default)]
pub struct Queue<'a> {
    shapes: BTreeMap<(usize, usize), Shape<'a>>,
    pushed: usize,
}

impl<'a> Queue<'a> {
    /// `ahead` is the least that the shape will still cost.
    pub fn push(&mut self, shape: Shape<'a>, ahead: usize) {
        self.pushed += 1;
        self.shapes.insert((shape.cost + ahead, self.pushed), shape);
        if self.shapes.len() > MOST_QUEUED {
            self.shapes.pop_last();
        }
    }

    pub fn pop(&mut self) -> Option<Shape<'a>> {
        self.shapes.pop_first().map(|(_, shape)| shape)
    }
}
