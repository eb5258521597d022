//! Gives the columns of a new line the statement's variables. Each disagreement with the statement has a cost.

use super::partial::Shape;
use super::passages::Passage;
use super::shape::{Column, Count, LineShape};
use super::statement::Statement;
use super::variables::Variable;

/// A line may belong to the passage of the line before it, or to one of so many after that.
const PASSAGES_AHEAD: usize = 4;

/// Only so many of those are kept, since each multiplies the search.
const MOST_NAMINGS: usize = 2;

/// A line that has just been added to a shape.
#[derive(Clone, Copy)]
pub struct NewLine {
    pub line: LineShape,
    /// What repeats this line alone.
    pub repeat: Option<Count>,
    /// What repeats it together with other lines, as the number of tests does.
    pub group: Option<Count>,
}

impl NewLine {
    /// The count of the list, if this column is the line's list.
    pub fn list_at(self, column: Column) -> Option<Count> {
        self.line.list.filter(|_| column == self.line.first + self.line.singles)
    }

    pub fn counts_at(self, column: Column) -> Vec<Count> {
        self.repeat.into_iter().chain(self.list_at(column)).collect()
    }
}

impl Passage {
    /// What it costs at least, whether a shape has its lines or leaves them out.
    fn least_cost(&self) -> usize {
        if !self.counted_by.is_empty() { 20 } else { 12 * usize::from(self.is_one_line) }
    }
}

impl Shape<'_> {
    pub(super) fn cost_of_later_passages(&self, statement: &Statement) -> usize {
        statement.passages.iter().skip(self.passage.map_or(0, |at| at + 1)).map(Passage::least_cost).sum()
    }

    /// Returns this shape once for each place in the statement that may be about its new line.
    pub(super) fn namings(mut self, new: NewLine, statement: &Statement) -> Vec<Self> {
        if statement.passages.is_empty() {
            self.name_from_format(new, statement);
            return vec![self];
        }
        let mut shapes = Vec::new();
        for passage in (self.passage.unwrap_or(0)..statement.passages.len()).take(1 + PASSAGES_AHEAD) {
            let mut shape = self.clone();
            shape.name_from_passage(new, passage, statement);
            shapes.push(shape);
        }
        shapes.sort_by_key(|shape| shape.cost);
        shapes.truncate(MOST_NAMINGS);
        // Statements forget to mention the number of tests.
        if statement.has_uncounted_tests && self.passage.is_none() && new.line.end() == 1 {
            self.variables.push(None);
            self.cost += 30;
            shapes.push(self);
        }
        shapes
    }

    /// The cost of leaving out the statement's next variables, up to the one at `end`.
    pub(super) fn cost_of_skipping(&self, end: usize, statement: &Statement) -> usize {
        let mut cost = 0;
        for variable in &statement.variables[self.next_variable..end] {
            cost += match variable.passage {
                _ if variable.is_doubtful => 3,
                Some(at) if variable.name.is_empty() => {
                    statement.passages[at].least_cost() * usize::from(self.passage != Some(at))
                }
                _ => 20,
            };
        }
        cost
    }

    fn name_from_format(&mut self, new: NewLine, statement: &Statement) {
        let unnamed = if statement.has_format_block {
            25
        } else if statement.is_empty() {
            2
        } else {
            4
        };
        for column in new.line.first..new.line.end() {
            if !self.take_next_variable(new, column, statement) {
                self.variables.push(None);
                self.cost += unnamed;
            }
        }
    }

    fn name_from_passage(&mut self, new: NewLine, position: usize, statement: &Statement) {
        let passage = &statement.passages[position];
        let start = statement.variables.partition_point(|variable| variable.passage < Some(position));
        let unnamed = statement.variables.partition_point(|variable| variable.passage <= Some(position)) - 1;
        if self.passage == Some(position) {
            self.cost += if passage.is_one_line || self.next_variable == unnamed { 12 } else { 4 };
        } else {
            self.cost +=
                self.cost_of_skipping(start, statement) + self.cost_of_lines(new, passage, statement);
            self.next_variable = start;
            self.passage = Some(position);
        }
        for column in new.line.first..new.line.end() {
            while unnamed - self.next_variable > new.line.end() - column
                && statement.variables[self.next_variable].is_doubtful
            {
                self.cost += self.cost_of_skipping(self.next_variable + 1, statement);
                self.next_variable += 1;
            }
            if self.next_variable == unnamed || !self.take_next_variable(new, column, statement) {
                self.variables.push(Some(unnamed));
                self.cost +=
                    self.cost_of_unnamed(new, column, passage, &statement.variables[unnamed], statement);
            }
        }
    }

    /// The cost of as many lines as `new` stands for, where `passage` says how many there are.
    fn cost_of_lines(&self, new: NewLine, passage: &Passage, statement: &Statement) -> usize {
        if passage.counted_by.is_empty() {
            return 15 * usize::from(passage.is_one_line && new.repeat.is_some());
        }
        let Some(count) = new.repeat.or(new.group) else { return 25 };
        let names = self.names_in(count, statement);
        match passage.counted_by.iter().filter(|name| names.contains(name)).count() {
            0 => 20,
            shared if shared < passage.counted_by.len() => 16,
            _ => 0,
        }
    }

    fn cost_of_unnamed(
        &self,
        new: NewLine,
        column: Column,
        passage: &Passage,
        unnamed: &Variable,
        statement: &Statement,
    ) -> usize {
        match new.list_at(column) {
            None if passage.width == Some(new.line.singles) => 0,
            Some(Count::Fixed(width)) if passage.width == Some(width) => 0,
            Some(count) if passage.width.is_some() => {
                let names = self.names_in(count, statement);
                let mut list_counts = unnamed.counted_by.iter().skip(passage.counted_by.len());
                if list_counts.any(|name| names.contains(name)) { 0 } else { 16 }
            }
            _ => 4,
        }
    }

    /// Returns whether the statement's next variable can be this column.
    fn take_next_variable(&mut self, new: NewLine, column: Column, statement: &Statement) -> bool {
        let Some(variable) = statement.variables.get(self.next_variable) else { return false };
        let Some(cost) = self.cost_of_naming(variable, new, column, statement) else { return false };
        self.variables.push(Some(self.next_variable));
        self.next_variable += 1;
        self.cost += cost;
        true
    }

    /// Returns `None` if `variable` cannot be that column.
    fn cost_of_naming(
        &self,
        variable: &Variable,
        new: NewLine,
        column: Column,
        statement: &Statement,
    ) -> Option<usize> {
        let counts = new.counts_at(column);
        let is_list = new.list_at(column).is_some();
        match (variable.is_many, !counts.is_empty()) {
            _ if self.has_words[column] && variable.is_number => None,
            (true, true) => {
                let mut names = counts.iter().flat_map(|count| self.names_in(*count, statement));
                let agrees =
                    variable.counted_by.is_empty() || names.any(|name| variable.counted_by.contains(&name));
                Some(if agrees { 0 } else { 12 })
            }
            (false, false) => Some(0),
            // `s_1 s_2 … s_n` may be the letters of one word.
            (true, false) if new.group.is_some() => Some(2),
            (true, false) => Some(14),
            (false, true) if !variable.counted_by.is_empty() => Some(3 * usize::from(is_list)),
            (false, true) if !is_list => Some(if variable.passage.is_some() { 8 } else { 15 }),
            // Prose may give a list by the name of its items.
            (false, true) => variable.passage.map(|_| 16),
        }
    }

    /// The statement's names for what a count depends on, in lower case.
    pub(super) fn names_in(&self, count: Count, statement: &Statement) -> Vec<String> {
        let variables = count.columns().into_iter().filter_map(|column| *self.variables.get(column)?);
        variables.map(|variable| statement.variables[variable].name.to_lowercase()).collect()
    }
}
