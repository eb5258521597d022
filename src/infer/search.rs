//! Finds the simplest shapes that all cases have. Each line and count has a cost, and so has each disagreement with
//! the statement. Partial shapes are extended cheapest first.

use std::collections::{BTreeMap, HashMap};

use super::candidates::candidates;
use super::phrases::STRING;
use super::variables::Variable;

use super::shape::{CaseCursor, Column, Count, LineShape, ShapeNode, TEST_COUNT, counters};
use super::statement::Statement;

const MOST_STEPS: usize = 300;
const MOST_VISITS: usize = 3;
const MOST_NODES: usize = 16;
/// For the lines of one test, in an input of many.
const MOST_STEPS_IN_TEST: usize = 60;

#[derive(Clone)]
pub struct Shape<'a> {
    pub nodes: Vec<ShapeNode>,
    /// For each column, its position among the statement's variables.
    pub variables: Vec<Option<usize>>,
    cost: usize,
    places: Vec<CaseCursor<'a>>,
    scope: Vec<Column>,
    /// For the columns of the last node.
    has_words: Vec<bool>,
    next_variable: usize,
}

#[derive(Default)]
struct Queue<'a> {
    shapes: BTreeMap<(usize, usize), Shape<'a>>,
    pushed: usize,
}

impl<'a> Queue<'a> {
    fn push(&mut self, shape: Shape<'a>) {
        self.pushed += 1;
        self.shapes.insert((shape.cost, self.pushed), shape);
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
    queue.push(Shape {
        nodes: Vec::new(),
        variables: Vec::new(),
        cost: 0,
        places,
        scope: Vec::new(),
        has_words: Vec::new(),
        next_variable: 0,
    });
    while let Some(shape) = queue.pop() {
        if shape.is_whole() && all.iter().all(|case| shape.fits(case.clone())) {
            found.push(shape);
            if found.len() == most {
                break;
            }
            continue;
        }
        if shape.is_whole() || visits.len() >= MOST_STEPS || shape.nodes.len() == MOST_NODES {
            continue;
        }
        let left: Vec<_> = shape.places.iter().map(|place| place.lines.len()).collect();
        let visit = visits.entry((left, shape.next_variable, shape.scope.len())).or_insert(0);
        *visit += 1;
        // A dearer way to the same place never gives the simplest shape, but it may give the next one.
        if *visit > if most == 1 { 1 } else { MOST_VISITS } {
            continue;
        }
        for mut longer in shape.extensions(statement, false).into_iter().chain(shape.with_tests(statement)) {
            if longer.is_whole() {
                longer.cost += longer.cost_of_omissions(statement);
            }
            queue.push(longer);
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

impl Shape<'_> {
    fn is_whole(&self) -> bool {
        self.places.iter().all(|place| place.lines.is_empty())
    }

    /// For what the statement has and a whole shape lacks. Small cases also fit a shape that spells their lists out.
    fn cost_of_omissions(&self, statement: &Statement) -> usize {
        let has_tests = matches!(self.nodes[..], [_, ShapeNode::Repeat(TEST_COUNT, _)]);
        let counters = counters(&self.nodes);
        let is_idle = |column: &&Column| {
            let variable = self.variables[**column].map(|at| &statement.variables[at]);
            !counters.contains(column)
                && variable.is_some_and(|it| statement.counters.contains(&it.name.to_lowercase()))
        };
        20 * (statement.variables.len() - self.next_variable)
            + 60 * usize::from(statement.has_tests && !has_tests)
            + 8 * self.scope.iter().filter(is_idle).count()
    }

    fn fits(&self, mut case: CaseCursor) -> bool {
        self.nodes.iter().all(|node| case.read(node, &mut |_, _| {}).is_some()) && case.lines.is_empty()
    }

    fn extensions(&self, statement: &Statement, in_test: bool) -> Vec<Self> {
        let mut longer = Vec::new();
        for node in candidates(&self.places, &self.scope, self.variables.len()) {
            let Some(mut shape) = self.with(&node, statement) else { continue };
            match &node {
                ShapeNode::Repeat(count, body) => {
                    shape.cost += 8 + shape.cost_of(*count, statement);
                    if statement.is_empty() {
                        shape.cost += cost_of_coincidence(&self.nodes, *count, &body[0]);
                    }
                    match &body[0] {
                        ShapeNode::Line(line) => shape.add_line(*line, Some(*count), in_test, statement),
                        branches => {
                            shape.variables.resize(branches.end(), None);
                            shape.cost += 25 + 4 * (branches.end() - self.variables.len());
                            shape.next_variable = statement.variables.len();
                        }
                    }
                }
                ShapeNode::Line(line) => {
                    shape.scope.extend(line.first..line.first + line.singles);
                    shape.add_line(*line, None, in_test, statement);
                }
                ShapeNode::Either(_) => {}
            }
            longer.push(shape);
        }
        longer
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
        Some(Self {
            nodes: [&self.nodes[..], std::slice::from_ref(node)].concat(),
            cost: self.cost + mixed * if statement.says_of_input(STRING) { 10 } else { 45 },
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
        if !matches!(self.nodes[..], [ShapeNode::Line(_)]) || !self.places.iter().all(has_room) {
            return Vec::new();
        }
        let cost = if statement.has_tests { 0 } else { 20 + self.cost_of(TEST_COUNT, statement) };
        let mut queue = Queue::default();
        let mut found = Vec::new();
        queue.push(Self { nodes: Vec::new(), cost: self.cost + cost, ..self.clone() });
        for _ in 0..MOST_STEPS_IN_TEST {
            let Some(start) = queue.pop() else { break };
            for test in start.extensions(statement, true) {
                if let Some(all) = self
                    .with(&ShapeNode::Repeat(TEST_COUNT, test.nodes.clone()), statement)
                    .filter(Self::is_whole)
                {
                    let variables = test.variables;
                    let cost = all.cost - self.cost + test.cost;
                    found.push(Self { variables, cost, next_variable: test.next_variable, ..all });
                } else {
                    queue.push(test);
                }
            }
        }
        found
    }

    /// The cost of giving `variable` to a column that `counts` repeat. Returns `None` if it cannot be that column.
    fn cost_of_naming(
        &self,
        variable: &Variable,
        counts: &[Count],
        is_list: bool,
        in_test: bool,
        statement: &Statement,
    ) -> Option<usize> {
        let is_repeated = !counts.is_empty();
        match (variable.is_many, is_repeated) {
            (true, true) => {
                let mut names = counts.iter().flat_map(|count| self.names_in(*count, statement));
                let agrees =
                    variable.counted_by.is_empty() || names.any(|name| variable.counted_by.contains(&name));
                Some(if agrees { 0 } else { 12 })
            }
            (false, false) => Some(0),
            // `s_1 s_2 … s_n` may be the letters of one word.
            (true, false) if in_test => Some(2),
            (true, false) if statement.has_format_block => Some(14),
            (false, true) if !variable.counted_by.is_empty() => Some(0),
            (false, true) if !is_list => Some(15),
            _ => None,
        }
    }

    /// Pays for a line, and gives its columns the statement's next variables where they are of the same kind.
    fn add_line(&mut self, line: LineShape, repeat: Option<Count>, in_test: bool, statement: &Statement) {
        self.cost += 10 + 2 * line.singles;
        for column in line.first..line.end() {
            let list = line.list.filter(|_| column == line.first + line.singles);
            if let Some(count) = list {
                // What stands before a list on its line is mostly its length.
                let has_stranger = line.singles > 0 && count.columns().iter().all(|&of| of < line.first);
                let is_derived = line.singles > 0 && !matches!(count, Count::Of { plus: 0, .. });
                self.cost +=
                    3 + self.cost_of(count, statement) + 25 * usize::from(has_stranger || is_derived);
            }
            let counts: Vec<_> = repeat.into_iter().chain(list).collect();
            // The number of tests counts nothing inside a test, though one sample may look so.
            let counts_by_tests = in_test && counts.iter().any(|count| count.columns().contains(&0));
            self.cost += 12 * usize::from(counts_by_tests);
            // In a square sample, the width is still not the height.
            self.cost +=
                2 * usize::from(matches!(counts[..], [rows, width] if rows.columns() == width.columns()));
            let next = statement
                .variables
                .get(self.next_variable)
                .filter(|variable| !(self.has_words[column] && variable.is_number));
            let cost = next.and_then(|variable| {
                self.cost_of_naming(variable, &counts, list.is_some(), in_test, statement)
            });
            self.variables.push(cost.map(|_| self.next_variable));
            self.next_variable += usize::from(cost.is_some());
            let unnamed = if statement.has_format_block {
                25
            } else if statement.is_empty() {
                2
            } else {
                4
            };
            self.cost += cost.unwrap_or(unnamed);
        }
    }

    fn names_in(&self, count: Count, statement: &Statement) -> Vec<String> {
        let variables = count.columns().into_iter().filter_map(|column| *self.variables.get(column)?);
        variables.map(|variable| statement.variables[variable].name.to_lowercase()).collect()
    }

    fn cost_of(&self, count: Count, statement: &Statement) -> usize {
        let is_said = self.names_in(count, statement).iter().any(|name| statement.counters.contains(name));
        let doubt = if is_said || statement.is_empty() { 0 } else { 10 };
        match count {
            Count::Fixed(_) => 12,
            Count::Rest => 70,
            Count::Of { times: 1, plus: 0, .. } => doubt,
            Count::Of { times: 1, plus: -1, .. } => doubt + 5,
            Count::Of { times: 1, plus: 1, .. } | Count::Of { times: 2, plus: 0, .. } => doubt + 9,
            _ => doubt + 16,
        }
    }
}
