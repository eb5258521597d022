//! The state of one try at an input: the values so far, and the bytes that are left.

use super::aim::{Aim, Size};
use super::distribution::{Distribution, Region};
use super::hard::HardPattern;
use crate::error::{Mistake, Position};
use crate::expr::{Expr, NameId};
use crate::grammar::{Bounds, Field, Spec, Term};
use crate::random::Random;

pub enum DeadEnd {
    TooBig(Position),
    /// Earlier choices leave no valid one here. Another value for one name may be known to help.
    NoValue(Mistake, Option<(NameId, i64)>),
}

pub type Made<T> = Result<T, Box<DeadEnd>>;

pub struct Generator<'a> {
    pub spec: &'a Spec,
    pub aim: &'a Aim,
    pub random: &'a mut Random,
    pub values: Vec<i64>,
    pub distributions: Vec<Distribution>,
    /// A few values from earlier fields, so that a query can hit an element of a list.
    pub echoes: [i64; 4],
    /// The start of the longest list or string so far.
    pub quotable: Vec<i64>,
    /// Strings keep to so many letters of their alphabets.
    pub letters: i64,
    /// How often the block in hand is made.
    pub passes: i64,
    pub in_repeat: bool,
    /// How many passes of the innermost repeat come after this one.
    pub passes_left: i64,
    /// The position of this pass, from 0, and the number of passes of the innermost repeat or graph.
    pub pass: (i64, i64),
    /// This pass has met a dead end before, so its values follow no pattern.
    pub is_retry: bool,
    /// The value of the next number, if that was chosen beforehand.
    pub planned: Option<i64>,
    /// Each pass is written as soon as it is made. As values it would take a dozen times the memory.
    pub text_only: bool,
    pub bytes: u64,
    /// Like `bytes`, but with the passes that were thrown away.
    pub work: u64,
}

impl<'a> Generator<'a> {
    pub fn new(spec: &'a Spec, aim: &'a Aim, random: &'a mut Random, text_only: bool) -> Self {
        let mut distributions = vec![Distribution::uniform(); spec.field_count];
        let mut letters = i64::MAX;
        if aim.is_tiny {
            letters = aim.reach + 1;
            distributions.fill(Distribution::plain(Region::Small(aim.reach)));
        } else if matches!(aim.size, Size::Scale(_)) {
            letters = random.pick(&[2, 2, 3, 4, i64::MAX, i64::MAX, i64::MAX, i64::MAX]);
            // Overflows and ties often need all the fields to be large, or small, together.
            let shared = random.one_in(2).then(|| Region::pick(random, aim.reach));
            let is_patterned = !random.one_in(3);
            distributions.fill_with(|| {
                let region = shared.unwrap_or_else(|| Region::pick(random, aim.reach));
                if is_patterned { Distribution::pick(random, region) } else { Distribution::plain(region) }
            });
        }
        let values = vec![0; spec.names.len()];
        Self {
            spec,
            aim,
            random,
            values,
            distributions,
            echoes: [0; 4],
            quotable: Vec::new(),
            letters,
            passes: 1,
            in_repeat: false,
            passes_left: 0,
            pass: (0, 1),
            is_retry: false,
            planned: None,
            text_only,
            bytes: 0,
            work: 0,
        }
    }

    pub fn value(&self, term: &Term) -> Made<i64> {
        match term.expr.value(&self.values) {
            Some(value) => Ok(value),
            None => Err(dead_end(term, format!("{} divides by zero", term.text), "change the divisor", None)),
        }
    }

    /// Returns `None` unless a hard input is being made, and this is the first try at the pass.
    pub fn hard_pattern(&self, field: &Field) -> Option<HardPattern> {
        match &self.aim.size {
            Size::Hard(choices) if !self.is_retry => Some(choices.of(field).pattern),
            _ => None,
        }
    }

    /// Returns the value that `pattern` has in this pass.
    pub fn in_pattern(&mut self, pattern: HardPattern, lo: i64, hi: i64) -> i64 {
        let (position, count) = self.pass;
        pattern.value(self.random, position, count, (lo, hi))
    }

    pub fn range(&self, bounds: &Bounds) -> Made<(i64, i64)> {
        let lo = self.value(&bounds.lo)?;
        let hi = self.value(&bounds.hi)?;
        if lo > hi {
            let problem = format!("the range from {lo} to {hi} is empty");
            return Err(dead_end(&bounds.lo, problem, "change the bounds of the names in it", None));
        }
        Ok((lo, hi))
    }

    /// Pays for that many things before any is made.
    pub fn count(&mut self, term: &Term, bytes_each: u64) -> Made<i64> {
        let count = self.value(term)?;
        if count < 0 {
            return Err(dead_end(term, format!("the count is {count}"), "keep it at 0 or more", None));
        }
        self.spend((count as u64).saturating_mul(bytes_each).max(1), term.at).map(|()| count)
    }

    pub fn spend(&mut self, bytes: u64, at: Position) -> Made<()> {
        if bytes > self.aim.budget - self.bytes {
            return Err(Box::new(DeadEnd::TooBig(at)));
        }
        self.bytes += bytes;
        self.work += bytes;
        Ok(())
    }
}

pub fn dead_end(term: &Term, problem: String, fix: &str, better: Option<i64>) -> Box<DeadEnd> {
    let wish = match term.expr {
        Expr::Name(slot) => better.map(|value| (slot, value)),
        _ => None,
    };
    Box::new(DeadEnd::NoValue(Mistake::new(term.at, problem, fix), wish))
}
