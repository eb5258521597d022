//! The first draft for an input that is lines of text.

use super::draft::{DraftField, DraftItem, DraftLine, DraftSpec, in_quotes};
use super::partial::Shape;
use super::phrases::LAST_LINE;
use super::search::simplest;
use super::seen::{Range, SeenValues};
use super::shape::{self, CaseCursor, Column, Count, ShapeNode, TEST_COUNT};
use super::statement::Statement;
use super::variables::Variable;

/// The search reads its cases hundreds of times, so it gets only the shortest.
const SEARCHED_BYTES: usize = 4096;

/// How many shapes are offered where the cases are short and the statement names no variable.
const MOST_SHAPES: usize = 10;

const LONGEST_STRING: i64 = 100_000_000;

/// Returns the simplest draft first. `cases` come shortest first.
pub fn drafts(cases: &[&str], statement: &Statement) -> Vec<DraftSpec> {
    let mut words: Vec<Vec<Vec<_>>> = cases
        .iter()
        .map(|case| case.trim_end().lines().map(|line| line.split_ascii_whitespace().collect()).collect())
        .collect();
    let end_mark = take_end_mark(&mut words, statement);
    let places: Vec<_> = words.iter().map(|lines| CaseCursor { lines, values: Vec::new() }).collect();
    let mut bytes = 0;
    let few = cases.iter().take_while(|case| {
        bytes += case.len();
        bytes <= SEARCHED_BYTES
    });
    let few = &places[..few.count().max(1)];
    let most = if !statement.names_variables() && bytes <= SEARCHED_BYTES { MOST_SHAPES } else { 1 };
    let mut shapes = simplest(few, &places, statement, most);
    if shapes.is_empty() {
        shapes = simplest(&places, &[], statement, 1);
    }
    let mut drafts: Vec<_> = shapes.iter().filter_map(|shape| draft(shape, &places, statement)).collect();
    for draft in drafts.iter_mut().filter(|_| !end_mark.is_empty()) {
        draft.lines.push(DraftLine::Fields(end_mark.iter().map(|word| fixed_word(word)).collect()));
    }
    drafts
}

/// Removes and returns the line that only says that the input ends, such as `0 0`. The result is empty if there is none.
fn take_end_mark<'a>(cases: &mut [Vec<Vec<&'a str>>], statement: &Statement) -> Vec<&'a str> {
    let mark = cases[0].last().cloned().unwrap_or_default();
    let is_mark = mark.iter().all(|word| ["0", "-1", "#", ".", "*", "END", "end"].contains(word));
    let ends_all = cases.iter().all(|lines| lines.len() > 1 && lines.last() == Some(&mark));
    if !(statement.has_uncounted_tests && statement.says_of_input(LAST_LINE) && is_mark && ends_all) {
        return Vec::new();
    }
    for lines in cases {
        lines.pop();
    }
    mark
}

fn fixed_word(word: &str) -> DraftField {
    let item = DraftItem::Choice(in_quotes(word));
    let keys = vec![word.to_owned()];
    DraftField { is_stated: [true; 2], ..DraftField::new(String::new(), keys, SeenValues::default(), item) }
}

/// Gives the values of each kind of query the names that the statement has for them.
fn name_queries(nodes: &[ShapeNode], statement: &Statement, variables: &mut [Option<Variable>]) {
    for node in nodes {
        match node {
            ShapeNode::Line(_) => {}
            ShapeNode::Repeat(_, body) => name_queries(body, statement, variables),
            ShapeNode::Either(branches) => {
                for (word, line) in branches {
                    let names = statement.query(word, line.singles - 1).unwrap_or_default();
                    for (variable, named) in variables[line.first + 1..].iter_mut().zip(names) {
                        *variable = Some(named);
                    }
                }
            }
        }
    }
}

fn draft(shape: &Shape, places: &[CaseCursor], statement: &Statement) -> Option<DraftSpec> {
    let mut variables: Vec<_> =
        shape.variables.iter().map(|at| Some(statement.variables[(*at)?].clone())).collect();
    name_queries(&shape.nodes, statement, &mut variables);
    let seen = vec![SeenValues::default(); shape.variables.len()];
    let mut drafter = Drafter {
        draft: DraftSpec::default(),
        statement,
        variables: variables.iter().map(Option::as_ref).collect(),
        seen,
        names: Vec::new(),
        last_lines: Default::default(),
    };
    for mut place in places.iter().cloned() {
        for node in &shape.nodes {
            if let ShapeNode::Repeat(Count::Rest, body) = node {
                drafter.last_lines.add(place.clone().read_to_end(body, &mut |_, _| {})? as i64);
            }
            place.read(node, &mut |column, words| drafter.seen[column].add_list(words))?;
        }
    }
    drafter.name_columns(&shape.nodes);
    shape.nodes.iter().for_each(|node| drafter.node(node));
    Some(drafter.draft)
}

struct Drafter<'a> {
    draft: DraftSpec,
    statement: &'a Statement,
    variables: Vec<Option<&'a Variable>>,
    seen: Vec<SeenValues>,
    names: Vec<String>,
    /// How many passes a repeat to the end of the input has.
    last_lines: Range,
}

impl Drafter<'_> {
    fn name_columns(&mut self, nodes: &[ShapeNode]) {
        let mut stated = Vec::new();
        for (variable, seen) in self.variables.iter().zip(&self.seen) {
            // Beside a string, a doubtful name is mostly one of its letters.
            let named = variable.filter(|it| !(it.name.is_empty() || it.is_doubtful && seen.has_words));
            stated.push(named.map(|variable| self.draft.new_name(&[&variable.name])));
        }
        let counts = shape::counters(nodes);
        let has_tests = matches!(nodes, [_, ShapeNode::Repeat(TEST_COUNT, body)] if body.len() > 1 || self.statement.has_tests);
        let singles = match nodes {
            [_, ShapeNode::Repeat(_, test)] if has_tests => shape::singles(test),
            _ => shape::singles(nodes),
        };
        if has_tests {
            // Tests stand alone, so one is legal, and a failure can shrink to it.
            self.seen[0].values.add(1);
        }
        for (column, stated) in stated.into_iter().enumerate() {
            let usual: &[&str] = match counts.contains(&column) {
                _ if has_tests && column == 0 => &["t"],
                false if self.seen[column].has_words => &["s", "w"],
                is_count if is_count || singles.contains(&column) => &["n", "m", "k", "q", "x", "y", "z"],
                _ => &["a", "b", "c", "d", "e", "f", "x", "y", "z"],
            };
            self.names.push(stated.unwrap_or_else(|| self.draft.new_name(usual)));
            // Digits can be a string, but not those that count something.
            if let Some(variable) = self.variables[column].filter(|_| !counts.contains(&column)) {
                let [least, most] = [false, true]
                    .map(|upward| self.statement.beside(&length_keys(variable), upward).concat());
                // No string is that long, so `1 ≤ |a| ≤ 10^9` is about an absolute value.
                let is_large = most.iter().any(|(bound, _)| bound.value() > Some(LONGEST_STRING));
                let has_length = !least.is_empty() && !is_large;
                self.seen[column].has_words |= variable.is_string || has_length && !variable.is_number;
            }
        }
    }

    fn count(&self, count: Count) -> String {
        match count {
            Count::Of { column, times, plus } => {
                let times = if times == 1 { String::new() } else { format!("{times} * ") };
                let plus = if plus == 0 {
                    String::new()
                } else {
                    format!(" {} {}", if plus < 0 { '-' } else { '+' }, plus.abs())
                };
                format!("{times}{}{plus}", self.names[column])
            }
            Count::Product(a, b) => format!("{} * {}", self.names[a], self.names[b]),
            Count::Sum(a, b) => format!("{} + {}", self.names[a], self.names[b]),
            Count::PowerOfTwo(column) => format!("2 ^ {}", self.names[column]),
            Count::Fixed(_) | Count::Rest => count.value(&[]).unwrap_or(0).to_string(),
        }
    }

    fn node(&mut self, node: &ShapeNode) {
        match node {
            ShapeNode::Line(line) => return self.line(*line, None),
            ShapeNode::Repeat(count, body) => {
                let count = match count {
                    Count::Rest => self.draft.hidden("input", Vec::new(), self.last_lines),
                    _ => self.count(*count),
                };
                self.draft.lines.push(DraftLine::open("repeat", count));
                body.iter().for_each(|node| self.node(node));
            }
            ShapeNode::Either(branches) => {
                for (at, (key, line)) in branches.iter().enumerate() {
                    self.draft.lines.push(DraftLine::Branch(if at == 0 { "either {" } else { "} or {" }));
                    self.line(*line, Some(key));
                }
            }
        }
        self.draft.lines.push(DraftLine::Close);
    }

    fn line(&mut self, line: shape::LineShape, key: Option<&str>) {
        let mut fields = Vec::new();
        for column in line.first..line.first + line.singles {
            fields.push(match key {
                Some(key) if column == line.first => DraftField {
                    is_stated: [true; 2],
                    ..self.field(column, DraftItem::Choice(in_quotes(key)))
                },
                _ => self.single(column),
            });
        }
        let Some(count) = line.list else { return self.draft.lines.push(DraftLine::Fields(fields)) };
        let column = line.first + line.singles;
        let seen = self.seen[column].clone();
        if count == Count::Rest && seen.has_words {
            let mut text = DraftField {
                length: self.hidden(column, seen.line_lengths),
                ..self.field(column, DraftItem::Word("text"))
            };
            text.letters.insert(' ');
            return self.draft.lines.push(DraftLine::Fields(vec![text]));
        }
        let length =
            if count == Count::Rest { self.hidden(column, seen.list_lengths) } else { self.count(count) };
        if seen.has_words || seen.decimals > 0 {
            self.draft.lines.push(DraftLine::open("row", length));
            fields.push(self.single(column));
            self.draft.lines.extend([DraftLine::Fields(fields), DraftLine::Close]);
        } else {
            fields.push(DraftField { length, ..self.field(column, DraftItem::List("ints")) });
            self.draft.lines.push(DraftLine::Fields(fields));
        }
    }

    fn single(&mut self, column: Column) -> DraftField {
        let seen = &self.seen[column];
        if seen.has_words {
            return DraftField {
                length: self.hidden(column, seen.lengths),
                ..self.field(column, DraftItem::Word("string"))
            };
        }
        self.field(column, if seen.decimals > 0 { DraftItem::Real } else { DraftItem::Int })
    }

    fn field(&self, column: Column, item: DraftItem) -> DraftField {
        let keys = self.variables[column].map(|variable| variable.keys.clone()).unwrap_or_default();
        let passage = self.variables[column].and_then(|variable| variable.passage);
        DraftField {
            passage,
            ..DraftField::new(self.names[column].clone(), keys, self.seen[column].clone(), item)
        }
    }

    fn hidden(&mut self, column: Column, lengths: Range) -> String {
        let variable = self.variables[column];
        let name =
            self.draft.hidden(&self.names[column], variable.map(length_keys).unwrap_or_default(), lengths);
        if let Some(DraftLine::Let(field)) = self.draft.lines.last_mut() {
            field.passage = variable.and_then(|variable| variable.passage);
        }
        name
    }
}

fn length_keys(variable: &Variable) -> Vec<String> {
    variable.keys.iter().map(|key| format!("|{key}|")).chain(variable.length.clone()).collect()
}
