//! Finds the simplest shapes that all cases have. Each line and count has a cost, and so has each disagreement with
//! the statement. Partial shapes are extended cheapest first.

use std::collections::HashMap;

use super::candidates::{candidates, empty_repeats};
use super::costs::{COST_OF_NO_TESTS, cost_of_coincidence};
use super::naming::NewLine;
use super::partial::{Queue, Shape};
use super::phrases::STRING;
use super::shape::{CaseCursor, Count, ShapeNode};
use super::statement::Statement;

const MOST_STEPS: usize = 300;
const MOST_VISITS: usize = 3;
const MOST_NODES: usize = 16;
/// A line can belong to two passages, so a statement in prose multiplies the steps.
const STEPS_FOR_PASSAGES: usize = 2;

/// Returns up to `most` shapes, the simplest first. The search reads `few` again and again, and checks what it finds
/// on `all`.
pub fn simplest<'a>(
    few: &[CaseCursor<'a>],
    all: &[CaseCursor],
    statement: &Statement,
    most: usize,
) -> Vec<Shape<'a>> {
    let mut queue = Queue::default();
    let mut found = Vec::new();
    let mut visits = HashMap::new();
    queue.push(Shape { places: few.to_vec(), ..Shape::default() }, 0);
    while let Some(shape) = queue.pop() {
        if shape.is_whole() && all.iter().all(|case| case.clone().fits(&shape.nodes)) {
            found.push(shape);
            if found.len() == most {
                break;
            }
            continue;
        }
        if shape.is_whole() || visits.len() >= steps(MOST_STEPS, statement) || shape.nodes.len() == MOST_NODES
        {
            continue;
        }
        let left: Vec<_> = shape.places.iter().map(|place| place.lines.len()).collect();
        let visit = visits.entry((left, shape.next_variable, shape.passage, shape.scope.len())).or_insert(0);
        *visit += 1;
        // A costlier way to the same place never gives the simplest shape, but it may give the next one.
        if *visit > if most == 1 { 1 } else { MOST_VISITS } {
            continue;
        }
        for mut longer in shape.extensions(statement, None).into_iter().chain(shape.with_tests(statement)) {
            if longer.is_whole() {
                longer.cost += longer.cost_of_omissions(statement);
                queue.push(longer, 0);
            } else {
                // Past its first line, a shape can no longer become one of tests.
                let lacks_tests = statement.has_tests && longer.nodes.len() > 1;
                let ahead =
                    longer.cost_of_later_passages(statement) + COST_OF_NO_TESTS * usize::from(lacks_tests);
                queue.push(longer, ahead);
            }
        }
    }
    found
}

pub fn steps(most: usize, statement: &Statement) -> usize {
    if statement.passages.is_empty() { most } else { STEPS_FOR_PASSAGES * most }
}

fn is_number(word: &str) -> bool {
    word.ends_with(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok()
}

impl Shape<'_> {
    pub(super) fn is_whole(&self) -> bool {
        self.places.iter().all(|place| place.lines.is_empty())
    }

    /// The shapes that have one more node. `group` repeats all its nodes, as the number of tests does.
    pub(super) fn extensions(&self, statement: &Statement, group: Option<Count>) -> Vec<Self> {
        let mut nodes = candidates(&self.places, &self.scope, self.variables.len());
        if group.is_some() && !statement.passages.is_empty() {
            nodes.extend(empty_repeats(&self.places, &self.scope, self.variables.len()));
        }
        let mut longer = Vec::new();
        for node in nodes {
            let Some(mut shape) = self.with(&node, statement) else { continue };
            let (repeat, inner) = match &node {
                ShapeNode::Repeat(count, body) => (Some(*count), &body[0]),
                line => (None, line),
            };
            if let Some(count) = repeat {
                shape.cost += 8 + self.cost_of(count, statement);
                if statement.is_empty() {
                    shape.cost += cost_of_coincidence(&self.nodes, count, inner);
                }
            }
            if let ShapeNode::Line(line) = *inner {
                if repeat.is_none() {
                    shape.scope.extend(line.first..line.first + line.singles);
                }
                let new = NewLine { line, repeat, group };
                for mut named in shape.namings(new, statement) {
                    named.cost += named.cost_of_line(new, statement);
                    longer.push(named);
                }
            } else {
                shape.variables.resize(inner.end(), None);
                shape.cost += 25 + 4 * (inner.end() - self.variables.len());
                // Queries come last, and take all the names that are left.
                shape.passage = statement.passages.len().checked_sub(1);
                shape.next_variable = statement.variables.len() - usize::from(shape.passage.is_some());
                longer.push(shape);
            }
        }
        longer
    }

    /// Returns `None` unless all cases go on with `node`. A column with both numbers and words is probably two.
    pub(super) fn with(&self, node: &ShapeNode, statement: &Statement) -> Option<Self> {
        let mut places = Vec::new();
        let mut kinds = vec![[false; 2]; node.end()];
        for place in &self.places {
            let mut place = place.clone();
            place.read(node, &mut |column, words| {
                for word in words {
                    kinds[column][usize::from(is_number(word))] = true;
                }
            })?;
            places.push(place);
        }
        let mixed = kinds.iter().filter(|seen| seen[0] && seen[1]).count();
        // Searching the statement is slow, and most candidates have no such column.
        let cost_of_mixed = if mixed > 0 && statement.says_of_input(STRING) { 10 } else { 45 };
        Some(Self {
            nodes: [&self.nodes[..], std::slice::from_ref(node)].concat(),
            cost: self.cost + mixed * cost_of_mixed,
            has_words: kinds.iter().map(|seen| seen[0]).collect(),
            variables: self.variables.clone(),
            scope: self.scope.clone(),
            places,
            ..*self
        })
    }
}
