//! Reads lines, repeats and alternatives.

use std::collections::HashSet;

use super::cursor::{ReadError, ReadResult, misfit};
use super::reader::InputReader;
use crate::error::{Position, quoted};
use crate::expr::{Expr, Interval, Op};
use crate::grammar::{Block, Field, Item, Repeat, SpecStatement, Term};
use crate::input::{Value, first_number, first_unsorted, grid_cells};
use crate::write::pass_text;

impl InputReader<'_> {
    /// `is_last`: nothing follows this statement in the input.
    pub(super) fn statement(
        &mut self,
        statement: &SpecStatement,
        is_last: bool,
        values: &mut Vec<Value>,
    ) -> ReadResult<()> {
        self.work_left = self.work_left.saturating_sub(1);
        if self.work_left == 0 {
            return misfit(self.state.cursor.offset, "there are too many ways to read this".into());
        }
        let value = match statement {
            SpecStatement::Line(fields) => {
                self.state.cursor.open(fields.len() > 1)?;
                self.fields(fields, values)?;
                self.state.cursor.close(fields.len() > 1)?;
                return self.state.cursor.end_line();
            }
            SpecStatement::Let(field) => self.open_let(field)?,
            SpecStatement::Repeat(repeat) => self.repeat(repeat, is_last)?,
            SpecStatement::Either(at, branches) => self.either(*at, branches)?,
            SpecStatement::Edges(edges) => self.edges(edges, is_last)?,
            SpecStatement::Require(condition) => self.require(condition)?,
        };
        values.push(value);
        Ok(())
    }

    fn require(&mut self, condition: &Term) -> ReadResult<Value> {
        if self.state.names.require(&condition.expr, Interval::point(1)) {
            return Ok(Value::Written("".into()));
        }
        let mut values = Vec::new();
        let slots = condition.expr.slots();
        for slot in (0..self.spec.names.len()).filter(|slot| slots.contains(slot)) {
            if let Some(value) = self.state.names.known(&Expr::Name(slot)) {
                values.push(format!("{} = {value}", self.spec.names[slot].text));
            }
        }
        let mut message = format!("the condition {} does not hold", condition.text);
        if !values.is_empty() {
            message += &format!(" for {}", values.join(", "));
        }
        misfit(self.state.cursor.last_line(), message)
    }

    fn block(&mut self, block: &Block, values: &mut Vec<Value>) -> ReadResult<()> {
        let start = values.len();
        self.state.cursor.open(block.is_json_array())?;
        block.statements.iter().try_for_each(|statement| self.statement(statement, false, values))?;
        self.state.cursor.close(block.is_json_array())?;
        self.solve_lets(block, &mut values[start..])
    }

    /// The value is a stand-in until `solve_lets`.
    fn open_let(&mut self, field: &Field) -> ReadResult<Value> {
        if let (Some(slot), Item::Number { bounds, step, .. }) = (field.slot, &field.item) {
            let names = &mut self.state.names;
            let lo = &bounds.lo.expr;
            let hi = &bounds.hi.expr;
            let span = names.span(lo).zip(names.span(hi)).map(|(lo, hi)| Interval { lo: lo.lo, hi: hi.hi });
            let minus = |bound: &Expr| Expr::binary(Op::Subtract, Expr::Name(slot), bound.clone());
            let fits = span.filter(|span| span.lo <= span.hi).is_some_and(|span| {
                names.set(slot, span);
                names.require(&minus(lo), Interval::at_least(0))
                    && names.require(&minus(hi), Interval::at_most(0))
                    && names.require_step(Expr::Name(slot), lo, *step)
            });
            if !fits {
                return self.no_value_for(&[slot]);
            }
        }
        Ok(Value::Number(0))
    }

    pub(super) fn solve_lets(&mut self, block: &Block, values: &mut [Value]) -> ReadResult<()> {
        let mut slots = Vec::new();
        let mut places = Vec::new();
        let mut place = 0;
        for statement in &block.statements {
            if let SpecStatement::Let(field) = statement {
                slots.extend(field.slot);
                places.push((place, field));
            }
            place += if let SpecStatement::Line(fields) = statement { fields.len() } else { 1 };
        }
        if slots.is_empty() {
            return Ok(());
        }
        let Some(solved) = self.state.names.solve(&slots) else { return self.no_value_for(&slots) };
        for (((place, field), slot), value) in places.into_iter().zip(slots).zip(solved) {
            self.add_to_total(field, value, None)?;
            values[place] =
                if self.spec.names[slot].is_size { Value::Size(value) } else { Value::Number(value) };
        }
        Ok(())
    }

    fn no_value_for<T>(&self, slots: &[usize]) -> ReadResult<T> {
        let names: Vec<_> = slots.iter().map(|&slot| self.spec.names[slot].text.as_str()).collect();
        let line = self.spec.names[slots[0]].at.line;
        let message =
            format!("no value of {} (line {line} of the spec) fits the input up to here", names.join(", "));
        misfit(self.state.cursor.offset, message)
    }

    fn repeat(&mut self, repeat: &Repeat, is_last: bool) -> ReadResult<Value> {
        let mut values = Vec::new();
        let mut starts = Vec::new();
        let width = repeat.body.width();
        let start = self.state.cursor.next_offset();
        let was_in_row = std::mem::replace(&mut self.state.cursor.in_row, repeat.in_row);
        repeat.totals.iter().for_each(|total| self.state.names.set(total.sum, Interval::point(0)));
        let notes_starts = is_last && self.pass_starts.is_some();
        let passes = self.passes(&repeat.count, is_last, |reader, index| {
            values.truncate(index * width);
            if notes_starts || repeat.is_distinct || repeat.is_sorted {
                starts.truncate(index);
                starts.push(reader.state.cursor.next_offset());
            }
            if let Some(slot) = repeat.index {
                reader.state.names.set(slot, Interval::point(index as i128 + 1));
            }
            reader.block(&repeat.body, &mut values)
        })?;
        values.truncate(passes * width);
        starts.truncate(passes);
        self.state.cursor.in_row = was_in_row;
        if repeat.in_row {
            self.state.cursor.end_line()?;
        }
        self.check_passes(repeat, &values, &starts)?;
        for &(letter, index) in &repeat.once {
            let found = grid_cells(&mut values).filter(|cell| **cell == index).count();
            if found != 1 {
                let letter = quoted(&letter.to_string());
                return misfit(start, format!("the grid has {letter} {found} times, but must have it once"));
            }
        }
        if notes_starts {
            self.pass_starts = Some(starts);
        }
        Ok(Value::Passes(values.into()))
    }

    /// Checks that the passes differ and are sorted, where they must be. `starts` has the offset of each.
    fn check_passes(&self, repeat: &Repeat, values: &[Value], starts: &[usize]) -> ReadResult<()> {
        let width = repeat.body.width();
        if repeat.is_distinct {
            let mut seen = HashSet::new();
            for (pass, &offset) in values.chunks(width).zip(starts) {
                if let Some(text) = seen.replace(pass_text(self.spec.layout, repeat, pass)) {
                    return misfit(
                        offset,
                        format!("{} appears twice, but all must differ", quoted(text.trim_end())),
                    );
                }
            }
        }
        if repeat.is_sorted
            && let Some(position) = first_unsorted(values, width)
        {
            let value = first_number(&values[position * width..]);
            let previous = first_number(&values[(position - 1) * width..]);
            return misfit(
                starts[position],
                format!("{value} comes after {previous}, but they must be sorted"),
            );
        }
        Ok(())
    }

    /// Calls `pass` with 0, 1, 2 and so on, and returns how many passes count. It may start again from 0.
    pub(super) fn passes(
        &mut self,
        count: &Term,
        is_last: bool,
        mut pass: impl FnMut(&mut Self, usize) -> ReadResult<()>,
    ) -> ReadResult<usize> {
        self.state.cursor.open(true)?;
        let start = self.state.cursor.next_offset();
        let passes = match self.state.names.known(&count.expr) {
            _ if self.state.cursor.json => self.state.cursor.remaining(),
            Some(known) => usize::try_from(known).unwrap_or(0),
            None => {
                let before = self.save();
                let most = self.as_many_as_fit(count, &mut pass);
                let spare = if is_last && !self.state.cursor.in_row { 0 } else { self.guess(most + 1) };
                if spare == 0 {
                    self.require_count(count, most, "repeats", self.state.cursor.offset)?;
                    return Ok(most);
                }
                self.state = before;
                most - spare
            }
        };
        self.require_count(
            count,
            passes,
            if self.state.cursor.json { "elements" } else { "repeats" },
            start,
        )?;
        (0..passes).try_for_each(|index| pass(self, index))?;
        self.state.cursor.close(true).map(|()| passes)
    }

    fn as_many_as_fit(
        &mut self,
        count: &Term,
        pass: &mut impl FnMut(&mut Self, usize) -> ReadResult<()>,
    ) -> usize {
        let mut passes = 0;
        while let Some(span) = self.state.names.span(&count.expr).filter(|span| span.hi > passes as i128) {
            let before = self.save();
            let result = pass(self, passes);
            let read_nothing = self.state.cursor.offset == before.cursor.offset && passes as i128 >= span.lo;
            if result.is_err() || read_nothing {
                if let Err(misfit) = result
                    && !before.cursor.at_end()
                {
                    self.note(misfit);
                }
                self.state = before;
                break;
            }
            passes += 1;
        }
        passes
    }

    fn either(&mut self, at: Position, branches: &[Block]) -> ReadResult<Value> {
        let before = self.save();
        let mut fitting = Vec::new();
        let mut misfits = Vec::<ReadError>::new();
        for (index, branch) in branches.iter().enumerate() {
            let mut values = Vec::new();
            let result = self.block(branch, &mut values);
            let after = std::mem::replace(&mut self.state, before.clone());
            match result {
                Ok(()) => fitting.push((after, Value::Branch(index as u32, values.into()))),
                Err(misfit) => misfits.push(misfit),
            }
        }
        if fitting.is_empty() {
            let offset = misfits.iter().map(|misfit| misfit.offset).max().unwrap_or(before.cursor.offset);
            let mut reasons: Vec<_> =
                misfits.into_iter().filter(|m| m.offset == offset).map(|m| m.message).collect();
            reasons.dedup();
            reasons.truncate(3);
            return match reasons.as_slice() {
                [only] => misfit(offset, only.clone()),
                _ => misfit(
                    offset,
                    format!("no branch on line {} of the spec fits: {}", at.line, reasons.join("; ")),
                ),
            };
        }
        // Branches that end in the same place leave the same input to read, unless they narrowed a `let`.
        fitting.dedup_by(|a, b| a.0.cursor.offset == b.0.cursor.offset && a.0.names == b.0.names);
        let (state, value) = fitting.swap_remove(self.guess(fitting.len()));
        self.state = state;
        Ok(value)
    }
}
