//! Writes an input as lines of text or as JSON arguments.

use std::fmt::Write;
use std::slice::Iter;

use crate::grammar::{Block, Field, Item, Layout, Spec, Statement};
use crate::input::{Input, Value};

impl Spec {
    /// `input` must come from this spec.
    pub fn write(&self, input: &Input) -> String {
        let mut writer = Writer { text: String::new(), json: self.layout == Layout::Json, first: true };
        let mut values = input.0.iter();
        for statement in &self.root.statements {
            writer.statement(statement, &mut values);
            if writer.json && !matches!(statement, Statement::Let(_)) {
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
    let (size, scale) = (units.unsigned_abs(), 10u128.pow(digits));
    format!("{}{}.{:03$}", if units < 0 { "-" } else { "" }, size / scale, size % scale, digits as usize)
}

struct Writer {
    text: String,
    json: bool,
    /// Nothing stands yet on this line or in this array.
    first: bool,
}

impl Writer {
    fn statement(&mut self, statement: &Statement, values: &mut Iter<Value>) {
        if let Statement::Line(fields) = statement {
            self.array(fields.len() > 1, |writer| writer.fields(fields, values));
            return self.end_line();
        }
        match (statement, values.next()) {
            (Statement::Repeat(repeat), Some(Value::Passes(passes))) => self.array(true, |writer| {
                passes.chunks(repeat.body.width()).for_each(|pass| writer.block(&repeat.body, pass));
            }),
            (Statement::Either(_, branches), Some(Value::Branch(taken, inner))) => {
                self.block(&branches[*taken as usize], inner);
            }
            (Statement::Edges(edges), Some(Value::Graph(graph))) => self.array(true, |writer| {
                let mut labels = graph.labels.iter();
                for &(from, to) in &graph.ends {
                    writer.array(true, |writer| {
                        writer.bare(from);
                        writer.bare(to);
                        writer.fields(&edges.labels, &mut labels);
                    });
                    writer.end_line();
                }
            }),
            _ => {}
        }
    }

    fn block(&mut self, block: &Block, values: &[Value]) {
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
        if !self.json {
            self.new_line();
        }
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        self.first = true;
    }
}
