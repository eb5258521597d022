//! Writes an input as lines of text or as JSON arguments.

use std::fmt::Write;
use std::slice::Iter;

use crate::binary_tree::position_of;
use crate::grammar::{Block, Field, InputLayout, Item, Repeat, Spec, SpecStatement};
use crate::input::{Input, Value, first_number};

impl Spec {
    /// `input` must come from this spec.
    pub fn write(&self, input: &Input) -> String {
        let mut writer = InputWriter::new(self.layout, false);
        let mut values = input.0.iter();
        for statement in &self.root.statements {
            writer.statement(statement, &mut values);
            if writer.json && statement.is_printed() {
                writer.new_line();
            }
        }
        writer.text
    }
}

/// A number that is counted in units of its last digit.
pub fn decimal(units: i128, digits: u32) -> String {
    if digits == 0 {
        return units.to_string();
    }
    let size = units.unsigned_abs();
    let scale = 10u128.pow(digits);
    format!("{}{}.{:03$}", if units < 0 { "-" } else { "" }, size / scale, size % scale, digits as usize)
}

/// Passes are the same if they are written the same, whatever their hidden names hold. Of sorted ones, only the first
/// number counts.
pub fn pass_text(layout: InputLayout, repeat: &Repeat, pass: &[Value]) -> String {
    if repeat.is_sorted {
        return first_number(pass).to_string();
    }
    let mut writer = InputWriter::new(layout, repeat.in_row);
    writer.block(&repeat.body, pass);
    writer.text
}

pub struct InputWriter {
    pub text: String,
    in_row: bool,
    json: bool,
    /// Nothing stands yet on this line or in this array.
    first: bool,
}

impl InputWriter {
    pub fn new(layout: InputLayout, in_row: bool) -> Self {
        Self { text: String::new(), in_row, json: layout == InputLayout::Json, first: true }
    }

    fn statement(&mut self, statement: &SpecStatement, values: &mut Iter<Value>) {
        if let SpecStatement::Line(fields) = statement {
            self.array(fields.len() > 1, |writer| writer.fields(fields, values));
            return self.end_line();
        }
        match (statement, values.next()) {
            (SpecStatement::Repeat(repeat), Some(passes)) => self.repeat(repeat, passes),
            (SpecStatement::Either(_, branches), Some(Value::Branch(taken, inner))) => {
                self.block(&branches[*taken as usize], inner);
            }
            (SpecStatement::Edges(edges), Some(Value::Graph(graph))) => self.array(true, |writer| {
                let mut labels = graph.labels.iter();
                for &edge in &graph.ends {
                    let (from, to) = if edges.kind.ordered { edges.kind.key(edge) } else { edge };
                    writer.array(true, |writer| {
                        writer.bare(from - 1 + edges.from);
                        writer.bare(to - 1 + edges.from);
                        writer.fields(&edges.labels, &mut labels);
                    });
                    writer.end_line();
                }
            }),
            _ => {}
        }
    }

    fn repeat(&mut self, repeat: &Repeat, passes: &Value) {
        let was_in_row = std::mem::replace(&mut self.in_row, repeat.in_row);
        self.array(true, |writer| match passes {
            Value::Passes(passes) => {
                passes.chunks(repeat.body.width()).for_each(|pass| writer.block(&repeat.body, pass));
            }
            Value::Written(lines) if !writer.json && !writer.in_row => writer.text.push_str(lines),
            Value::Written(items) if !items.is_empty() => writer.bare(items),
            _ => {}
        });
        self.in_row = was_in_row;
        if repeat.in_row {
            self.end_line();
        }
    }

    pub fn block(&mut self, block: &Block, values: &[Value]) {
        let mut values = values.iter();
        self.array(block.is_json_array(), |writer| {
            block.statements.iter().for_each(|statement| writer.statement(statement, &mut values));
        });
    }

    fn fields(&mut self, fields: &[Field], values: &mut Iter<Value>) {
        for (field, value) in fields.iter().zip(values) {
            match (&field.item, value) {
                (Item::Text { alphabet, .. }, Value::List(letters)) => {
                    self.word(&letters.iter().map(|&index| alphabet.letter(index)).collect::<String>());
                }
                (_, Value::List(numbers)) => {
                    self.array(true, |writer| numbers.iter().for_each(|number| writer.bare(number)));
                }
                (_, Value::Graph(tree)) => self.array(true, |writer| {
                    let mut next = 0;
                    for (&place, value) in tree.ends.iter().zip(&tree.labels) {
                        (next..position_of(place)).for_each(|_| writer.bare("null"));
                        writer.bare(value.number().unwrap_or(0));
                        next = position_of(place) + 1;
                    }
                }),
                (Item::Choice(words), Value::Number(index)) => match &words[*index as usize] {
                    word if word.is_bare => self.bare(&word.text),
                    word => self.word(&word.text),
                },
                (Item::Number { digits, .. }, Value::Number(units) | Value::Size(units)) => {
                    self.bare(decimal((*units).into(), *digits));
                }
                _ => {}
            }
        }
    }

    fn array(&mut self, wanted: bool, contents: impl FnOnce(&mut Self)) {
        if !(wanted && self.json) {
            return contents(self);
        }
        self.bare('[');
        self.first = true;
        contents(self);
        self.text.push(']');
        self.first = false;
    }

    fn word(&mut self, word: &str) {
        if self.json {
            self.bare(serde_json::Value::from(word));
        } else if !word.is_empty() {
            self.bare(word);
        }
    }

    fn bare(&mut self, token: impl std::fmt::Display) {
        if !std::mem::take(&mut self.first) {
            self.text.push(if self.json { ',' } else { ' ' });
        }
        // Writing to a String cannot fail.
        let _ = write!(self.text, "{token}");
    }

    fn end_line(&mut self) {
        if !self.json && !self.in_row {
            self.new_line();
        }
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        self.first = true;
    }
}
