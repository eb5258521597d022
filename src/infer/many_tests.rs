//! Finds the shapes of an input that holds many tests, all with the same lines.

use super::partial::{Queue, Shape};
use super::search::steps;
use super::shape::{CaseCursor, Count, ShapeNode, TEST_COUNT};
use super::statement::Statement;

/// For the lines of one test, in an input of many.
const MOST_STEPS_IN_TEST: usize = 60;
/// Where each case has more tests and lines than this, shapes are first tried on its start alone.
const MANY_TESTS: usize = 256;
const FIRST_LINES: usize = 2048;
const FIRST_TESTS: usize = 32;

impl Shape<'_> {
    /// Finds the lines of one test on the first test of each case, and keeps those that fit all the other tests.
    pub(super) fn with_tests(&self, statement: &Statement) -> Vec<Self> {
        let has_room = |place: &CaseCursor| {
            TEST_COUNT.value(&place.values).is_some_and(|tests| tests <= place.lines.len())
        };
        let count = match self.nodes[..] {
            [] if statement.has_uncounted_tests => Count::Rest,
            [ShapeNode::Line(_)] if self.places.iter().all(has_room) => TEST_COUNT,
            _ => return Vec::new(),
        };
        let is_long = |place: &CaseCursor| {
            place.lines.len() > FIRST_LINES && count.value(&place.values) > Some(MANY_TESTS)
        };
        if self.places.iter().all(is_long)
            && let Some(shape) = self.with_tests_like_the_first(statement)
        {
            return vec![shape];
        }
        self.search_tests(count, false, statement)
    }

    /// Returns the simplest shape that the first tests have, if the others have it too.
    fn with_tests_like_the_first(&self, statement: &Statement) -> Option<Self> {
        let mut start = self.clone();
        for place in &mut start.places {
            place.lines = &place.lines[..FIRST_LINES];
        }
        let mut shapes = start.search_tests(TEST_COUNT, true, statement);
        shapes.sort_by_key(|shape| shape.cost + shape.cost_of_omissions(statement));
        shapes.into_iter().find(|shape| self.places.iter().all(|place| place.clone().fits(&shape.nodes[1..])))
    }

    /// With `is_cut`, the cases hold only their first tests.
    fn search_tests(&self, count: Count, is_cut: bool, statement: &Statement) -> Vec<Self> {
        let cost = match count {
            Count::Rest => 25,
            _ if statement.has_tests => 0,
            _ => 20 + self.cost_of(count, statement),
        };
        let mut queue = Queue::default();
        let mut found = Vec::new();
        let mut least_cost = usize::MAX;
        queue.push(Self { nodes: Vec::new(), cost: self.cost + cost, ..self.clone() }, 0);
        for _ in 0..steps(MOST_STEPS_IN_TEST, statement) {
            let Some(start) = queue.pop() else { break };
            if statement.names_variables()
                && least_cost < start.cost + start.cost_of_later_passages(statement)
            {
                break;
            }
            for test in start.extensions(statement, Some(count)) {
                if matches!(
                    (count, test.nodes.last()),
                    (Count::Rest, Some(ShapeNode::Repeat(Count::Rest, _)))
                ) {
                    continue;
                }
                if is_cut {
                    found.extend(self.with_first_tests(&test, statement));
                } else if let Some(all) = self.with_group(count, &test, statement).filter(Self::is_whole) {
                    least_cost = least_cost.min(all.cost + all.cost_of_omissions(statement));
                    found.push(all);
                    continue;
                }
                let ahead = test.cost_of_later_passages(statement);
                queue.push(test, ahead);
            }
        }
        found
    }

    /// Repeats the nodes of `group`, which goes on from this shape.
    fn with_group(&self, count: Count, group: &Self, statement: &Statement) -> Option<Self> {
        let all = self.with(&ShapeNode::Repeat(count, group.nodes.clone()), statement)?;
        Some(Self {
            variables: group.variables.clone(),
            cost: all.cost - self.cost + group.cost,
            next_variable: group.next_variable,
            passage: group.passage,
            ..all
        })
    }

    /// Takes `test` for the shape of all tests if the first ones have it.
    fn with_first_tests(&self, test: &Self, statement: &Statement) -> Option<Self> {
        let mut all = self.with_group(Count::Fixed(FIRST_TESTS), test, statement)?;
        *all.nodes.last_mut()? = ShapeNode::Repeat(TEST_COUNT, test.nodes.clone());
        for place in &mut all.places {
            place.lines = &[];
        }
        Some(all)
    }
}
