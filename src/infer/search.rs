//! Finds the simplest shapes that all cases have. Each line and count has a cost, and so has each disagreement with
//! the statement. Partial shapes are extended cheapest first.

use std::collections::{BTreeMap, HashMap};

use super::candidates::{candidates, empty_repeats};
use super::naming::NewLine;
use super::partial::Shape;
use super::phrases::STRING;
use super::shape::{CaseCursor, Column, Count, LineShape, ShapeNode, TEST_COUNT, counters};
use super::statement::Statement;

const MOST_STEPS: usize = 300;
const MOST_VISITS: usize = 3;
const MOST_NODES: usize = 16;
const COST_OF_NO_TESTS: usize = 60;
/// For the lines of one test, in an input of many.
const MOST_STEPS_IN_TEST: usize = 60;
/// Where each case has more than so many tests, a shape is tried on the first few alone.
const MANY_TESTS: usize = 256;
const FIRST_TESTS: usize = 32;
/// A line can belong to two passages, so a statement in prose multiplies the steps.
const STEPS_FOR_PASSAGES: usize = 2;

#[derive(Default)]
struct Queue<'a> {
    shapes: BTreeMap<(usize, usize), Shape<'a>>,
    pushed: usize,
}

impl<'a> Queue<'a> {
    /// `ahead` is the least that the shape will still cost.
    fn push(&mut self, shape: Shape<'a>, ahead: usize) {
        self.pushed += 1;
        self.shapes.insert((shape.cost + ahead, self.pushed), shape);
    }

    fn pop(&mut self) -> Option<Shape<'a>> {
        self.shapes.pop_first().map(|(_, shape)| shape)
    }
}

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
    let places = few.to_vec();
    queue.push(
        Shape {
            nodes: Vec::new(),
            variables: Vec::new(),
            cost: 0,
            places,
            scope: Vec::new(),
            has_words: Vec::new(),
            next_variable: 0,
            passage: None,
        },
        0,
    );
    while let Some(shape) = queue.pop() {
        if shape.is_whole() && all.iter().all(|case| shape.fits(case.clone())) {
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
        // A dearer way to the same place never gives the simplest shape, but it may give the next one.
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

/// For a repeat that small samples often fit by chance, where no statement can tell.
fn cost_of_coincidence(before: &[ShapeNode], count: Count, body: &ShapeNode) -> usize {
    let has_odd_width = matches!(body, ShapeNode::Line(LineShape { list: Some(width @ Count::Of { plus, .. }), .. })
        if *plus != 0 && width.columns() != count.columns());
    let of_count = match count {
        // The first of these lines may be the number of the others.
        Count::Fixed(_) => 3,
        // The n - 1 edges of a tree come before its m queries, though the lines add up either way.
        Count::Of { plus: -1, .. } if matches!(before.last(), Some(ShapeNode::Repeat(..))) => 1,
        _ => 0,
    };
    of_count + 10 * usize::from(has_odd_width)
}

fn steps(most: usize, statement: &Statement) -> usize {
    if statement.passages.is_empty() { most } else { STEPS_FOR_PASSAGES * most }
}

impl Shape<'_> {
    fn is_whole(&self) -> bool {
        self.places.iter().all(|place| place.lines.is_empty())
    }

    /// For what the statement has and a whole shape lacks. Small cases also fit a shape that spells their lists out.
    fn cost_of_omissions(&self, statement: &Statement) -> usize {
        let has_tests = matches!(self.nodes[..], [_, ShapeNode::Repeat(TEST_COUNT, _)])
            || statement.has_uncounted_tests && matches!(self.nodes[..], [ShapeNode::Repeat(Count::Rest, _)]);
        let counters = counters(&self.nodes);
        let is_idle = |column: &&Column| {
            let variable = self.variables[**column].map(|at| &statement.variables[at]);
            !counters.contains(column)
                && variable.is_some_and(|it| statement.counters.contains(&it.name.to_lowercase()))
        };
        self.cost_of_skipping(statement.variables.len(), statement)
            + COST_OF_NO_TESTS * usize::from(statement.has_tests && !has_tests)
            + 8 * self.scope.iter().filter(is_idle).count()
    }

    fn fits(&self, mut case: CaseCursor) -> bool {
        self.nodes.iter().all(|node| case.read(node, &mut |_, _| {}).is_some()) && case.lines.is_empty()
    }

    /// The shapes that have one more node. `group` repeats all its nodes, as the number of tests does.
    fn extensions(&self, statement: &Statement, group: Option<Count>) -> Vec<Self> {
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

    /// Takes `test` for the shape of all tests if the first ones have it. Only `simplest` reads the others, and only
    /// for the shapes that it comes to.
    fn with_first_tests(&self, test: &Self, statement: &Statement) -> Option<Self> {
        let mut all = self.with_group(Count::Fixed(FIRST_TESTS), test, statement)?;
        *all.nodes.last_mut()? = ShapeNode::Repeat(TEST_COUNT, test.nodes.clone());
        for place in &mut all.places {
            place.lines = &[];
        }
        Some(all)
    }

    /// `None` unless all cases go on with `node`. A column with both numbers and words is probably two.
    fn with(&self, node: &ShapeNode, statement: &Statement) -> Option<Self> {
        let mut places = Vec::new();
        let mut kinds = vec![[false; 2]; node.end()];
        for place in &self.places {
            let mut place = place.clone();
            place.read(node, &mut |column, words| {
                let is_number =
                    |word: &str| word.ends_with(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok();
                words.iter().for_each(|word| kinds[column][usize::from(is_number(word))] = true);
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

    /// Finds the lines of one test on the first test of each case, and keeps those that fit all the other tests.
    fn with_tests(&self, statement: &Statement) -> Vec<Self> {
        let has_room = |place: &CaseCursor| {
            TEST_COUNT.value(&place.values).is_some_and(|tests| tests <= place.lines.len())
        };
        let count = match self.nodes[..] {
            [] if statement.has_uncounted_tests => Count::Rest,
            [ShapeNode::Line(_)] if self.places.iter().all(has_room) => TEST_COUNT,
            _ => return Vec::new(),
        };
        let cost = match count {
            Count::Rest => 25,
            _ if statement.has_tests => 0,
            _ => 20 + self.cost_of(count, statement),
        };
        let has_many_tests = self.places.iter().all(|place| count.value(&place.values) > Some(MANY_TESTS));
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
                if has_many_tests {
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

    fn cost_of_line(&self, new: NewLine, statement: &Statement) -> usize {
        let line = new.line;
        let mut cost = 10 + 2 * line.singles;
        if let Some(count) = line.list {
            // What stands before a list on its line is mostly its length.
            let has_stranger = line.singles > 0 && count.columns().iter().all(|&of| of < line.first);
            let is_derived = line.singles > 0 && !matches!(count, Count::Of { plus: 0, .. });
            cost += 3 + self.cost_of(count, statement) + 25 * usize::from(has_stranger || is_derived);
        }
        for column in line.first..line.end() {
            let counts = new.counts_at(column);
            // The number of tests counts nothing inside a test, though one sample may look so.
            let tests = new.group.map(Count::columns).unwrap_or_default();
            let counts_by_tests =
                counts.iter().flat_map(|count| count.columns()).any(|of| tests.contains(&of));
            cost += 12 * usize::from(counts_by_tests);
            // In a square sample, the width is still not the height.
            cost += 2 * usize::from(matches!(counts[..], [rows, width] if rows.columns() == width.columns()));
        }
        cost
    }

    /// Whether the statement has this very formula as a count.
    fn is_stated(&self, count: Count, statement: &Statement) -> bool {
        let trial_value = |at: &Option<usize>| statement.trial_value(&statement.variables[(*at)?].name);
        let values: Vec<_> = self.variables.iter().map(trial_value).collect();
        count.value(&values).is_some_and(|value| statement.has_count(value))
    }

    fn cost_of(&self, count: Count, statement: &Statement) -> usize {
        let is_said = self.names_in(count, statement).iter().any(|name| statement.counters.contains(name));
        let doubt = if is_said || statement.is_empty() { 0 } else { 10 };
        match count {
            Count::Fixed(_) => 12,
            Count::Rest => 70,
            Count::Of { times: 1, plus: 0, .. } => doubt,
            _ if is_said && self.is_stated(count, statement) => 1,
            Count::Of { times: 1, plus: -1, .. } => doubt + 5,
            Count::Of { times: 1, plus: 1, .. } | Count::Of { times: 2, plus: 0, .. } => doubt + 9,
            _ => doubt + 16,
        }
    }
}
