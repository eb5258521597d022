//! Chooses the value of one field.

use super::aim::Size;
use super::brackets;
use super::generator::{DeadEnd, Generator, Made, dead_end};
use super::hard::{Level, below_top};
use crate::alphabet::Alphabet;
use crate::binary_tree::random_tree;
use crate::error::Mistake;
use crate::grammar::{Bounds, Field, Item, ListKind, Term, Total, on_step};
use crate::input::Value;
use crate::random::Random;
use crate::volume::number_width;

impl Generator<'_> {
    pub(super) fn field(&mut self, field: &Field) -> Made<Value> {
        match &field.item {
            Item::Number { bounds, step, total, .. } => self.number(field, bounds, *step, total.as_deref()),
            Item::BinaryTree { count, bounds } => {
                let values = self.list(field, ListKind::Any, count, bounds)?.into_iter().map(Value::Number);
                let plain = self.aim.size == Size::Largest;
                Ok(Value::Graph(Box::new(random_tree(self.random, values.collect(), plain))))
            }
            Item::List { kind, count, bounds } => {
                Ok(Value::List(self.list(field, *kind, count, bounds)?.into()))
            }
            Item::Text { length, alphabet, is_line } => {
                Ok(Value::List(self.text(field, length, alphabet, *is_line)?.into()))
            }
            Item::Choice(words) => {
                let index = self.choice(field, words.len() as i64 - 1);
                self.spend(words[index as usize].text.len() as u64 + 1, field.at)?;
                Ok(Value::Number(index))
            }
        }
    }

    fn text(&mut self, field: &Field, length: &Term, alphabet: &Alphabet, is_line: bool) -> Made<Vec<i64>> {
        let length = self.count(length, alphabet.widest_letter() as u64)? as usize;
        if self.aim.size != Size::Largest
            && alphabet.reserved == 0
            && !is_line
            && self.random.one_in(2)
            && let Some(letters) = brackets::nearly_balanced(self.random, alphabet, length)
        {
            return Ok(letters);
        }
        // Matches and repeats need few letters, and the same few in every string.
        let last = alphabet.last_index().min(self.letters - 1);
        let mut letters = self.sequence(field, length, 0, last);
        if is_line {
            // Among few letters or many, spaces would be too rare to make words.
            if let Some(space) = alphabet.index_of(' ') {
                for letter in &mut letters {
                    if self.random.one_in(6) {
                        *letter = space;
                    }
                }
            }
            alphabet.fill_ends(&mut letters);
        }
        Ok(letters)
    }

    /// Returns the index of a word, up to `last`.
    fn choice(&mut self, field: &Field, last: i64) -> i64 {
        if let Some(pattern) = self.hard_pattern(field) {
            return self.in_pattern(pattern, 0, last);
        }
        let drawn = self.distributions[field.id].number(self.random, 0, last);
        if self.random.one_in(2) { drawn } else { self.random.between(0, last) }
    }

    fn number(&mut self, field: &Field, bounds: &Bounds, step: i64, total: Option<&Total>) -> Made<Value> {
        let (lo, mut hi) = self.range(bounds)?;
        if let Some(total) = total {
            let left = self.value(&total.limit)?.saturating_sub(self.values[total.sum]);
            if left < lo {
                let problem = format!("only {left} is left of the total, and the lower bound is {lo}");
                return Err(dead_end(&total.limit, problem, "raise the total", None));
            }
            hi = hi.min(left.saturating_sub(self.passes_left.saturating_mul(lo)).max(lo));
        }
        let is_size = field.slot.is_some_and(|slot| self.spec.names[slot].is_size);
        let wish =
            self.aim.wishes.iter().find(|wish| Some(wish.0) == field.slot && (lo..=hi).contains(&wish.1));
        let planned = self.planned.take();
        let value = match (field.slot.and_then(|slot| self.aim.pins[slot]), wish) {
            (Some(pin), _) if pin > hi || on_step(pin, lo, step) != pin => {
                let steps = if step > 1 { format!(" in steps of {step}") } else { String::new() };
                let problem = format!("this cannot be {pin}: it goes from {lo} to {hi}{steps}");
                return Err(Box::new(DeadEnd::NoValue(
                    Mistake::new(field.at, problem, "set a value in that range"),
                    None,
                )));
            }
            (Some(value), _) | (None, Some(&(_, value))) => value,
            _ => match planned {
                Some(value) => value,
                None if is_size => self.size(field, lo, hi, step),
                None => self.plain_number(field, lo, hi),
            },
        };
        let mut value = on_step(value, lo, step);
        if let Some(slot) = field.slot
            && let (Some(condition), None) = (&self.spec.names[slot].condition, self.aim.pins[slot])
        {
            value =
                on_step(condition.satisfy(&self.values, slot, value, (lo, hi)).unwrap_or(value), lo, step);
        }
        if let Some(total) = total {
            self.values[total.sum] += value;
        }
        self.spend(number_width(value, value), field.at)?;
        if let Some(slot) = field.slot {
            self.values[slot] = value;
        }
        Ok(if is_size { Value::Size(value) } else { Value::Number(value) })
    }

    fn size(&mut self, field: &Field, lo: i64, hi: i64, step: i64) -> i64 {
        let scale = match self.aim.size {
            Size::Scale(scale) => scale,
            Size::Hard(choices) => return self.hard_number(choices.of(field).level, lo, hi),
            Size::Largest => {
                let slack = if self.aim.dead_ends < 16 { 0 } else { self.aim.reach };
                return self.random.between(hi.saturating_sub(slack).max(lo), hi);
            }
        };
        // Passes share the range, as they do under a statement's "the sum of n over all tests".
        let steps = self.aim.reach.min(hi.saturating_sub(lo) / step);
        let top = lo.saturating_add((steps / self.passes).max(steps.min(12)).saturating_mul(step));
        match self.random.below(8) {
            0 => lo,
            1..=2 => top,
            3..=6 if scale >= 100 => top,
            3 => self.random.between(lo, lo.saturating_add(3 * step.min(1 << 60)).min(top)),
            _ => self.random.between(lo, top),
        }
    }

    /// Returns a size, or a number that the input has only once. After some dead ends, `level` no longer counts.
    fn hard_number(&mut self, level: Level, lo: i64, hi: i64) -> i64 {
        if self.is_retry || self.aim.dead_ends > 3 {
            return if self.random.one_in(2) { hi } else { below_top(self.random, lo, hi) };
        }
        match level {
            Level::Top => hi,
            Level::Tiny => lo.saturating_add(1).max(2).min(hi),
            Level::BelowTop(_) if self.passes > 1 => below_top(self.random, lo, hi),
            Level::BelowTop(seed) => below_top(&mut Random::new(seed.into()), lo, hi),
        }
    }

    fn plain_number(&mut self, field: &Field, lo: i64, hi: i64) -> i64 {
        if self.aim.size == Size::Largest {
            return if self.in_repeat || self.aim.dead_ends > 3 { self.random.between(lo, hi) } else { hi };
        }
        if let Size::Hard(choices) = &self.aim.size {
            return match self.hard_pattern(field) {
                _ if self.passes <= 1 => self.hard_number(choices.of(field).level, lo, hi),
                Some(pattern) => self.in_pattern(pattern, lo, hi),
                None => self.random.between(lo, hi),
            };
        }
        let echo = self.random.pick(&self.echoes);
        let mut value = self.distributions[field.id].number(self.random, lo, hi);
        if (lo..=hi).contains(&echo) && self.random.one_in(8) && !(self.in_repeat && self.passes > 64) {
            value = echo;
        }
        self.echoes[self.random.below(self.echoes.len())] = value;
        value
    }

    fn list(&mut self, field: &Field, kind: ListKind, count: &Term, bounds: &Bounds) -> Made<Vec<i64>> {
        let wanted = self.value(count)?;
        if wanted == 0 {
            return self.spend(1, field.at).map(|()| Vec::new());
        }
        let (lo, hi) = self.range(bounds)?;
        let available = hi.saturating_sub(lo).saturating_add(1);
        if matches!(kind, ListKind::Distinct | ListKind::Increasing) && wanted > available {
            let problem =
                format!("cannot pick {wanted} distinct numbers from the {available} between {lo} and {hi}");
            return Err(dead_end(count, problem, "lower the count or widen the range", Some(available)));
        }
        let count = self.count(count, number_width(lo, hi))? as usize;
        let mut list = match kind {
            ListKind::Any | ListKind::Sorted => self.sequence(field, count, lo, hi),
            ListKind::Distinct | ListKind::Increasing | ListKind::Permutation => {
                self.distinct(field, count, lo, hi)
            }
        };
        if matches!(kind, ListKind::Sorted | ListKind::Increasing) {
            list.sort_unstable();
        }
        self.echoes = [list[0], list[count - 1], self.random.pick(&list), self.random.pick(&list)];
        Ok(list)
    }

    /// The range must hold at least `count` numbers.
    pub(super) fn distinct(&mut self, field: &Field, count: usize, lo: i64, hi: i64) -> Vec<i64> {
        match self.hard_pattern(field) {
            Some(pattern) => pattern.distinct(self.random, count, (lo, hi)),
            None => self.distributions[field.id].distinct(self.random, count, lo, hi),
        }
    }

    /// Now and then a stretch of an earlier sequence, as a pattern is of the text that it is sought in.
    fn sequence(&mut self, field: &Field, length: usize, lo: i64, hi: i64) -> Vec<i64> {
        const LONGEST_KEPT: usize = 4096;
        if let Some(pattern) = self.hard_pattern(field) {
            return pattern.list(self.random, length, (lo, hi));
        }
        let may_quote = self.aim.size != Size::Largest && (1..=self.quotable.len()).contains(&length);
        if may_quote && self.random.one_in(4) {
            let start = self.random.below(self.quotable.len() - length + 1);
            return self.quotable[start..start + length].iter().map(|&value| value.clamp(lo, hi)).collect();
        }
        let sequence = self.distributions[field.id].list(self.random, length, lo, hi);
        if length >= self.quotable.len() {
            self.quotable = sequence[..length.min(LONGEST_KEPT)].to_vec();
        }
        sequence
    }
}
