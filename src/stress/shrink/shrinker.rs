//! The smallest failing input so far, and the test that a candidate must pass to replace it.

use std::collections::HashSet;

use spec::{Cut, Input, Spec};

/// The oracle has had enough: time is up, or the user interrupted.
#[derive(Debug)]
pub struct Stop;

pub type Step<T = ()> = Result<T, Stop>;

pub trait Oracle {
    /// The last input for which this is true is the result of the shrinking.
    fn still_fails(&mut self, input: &str) -> Step<bool>;

    /// Asked for every candidate, also those that are not worth a run.
    fn may_continue(&self) -> bool;
}

pub struct Shrinker<'a> {
    pub spec: &'a Spec,
    pub oracle: &'a mut dyn Oracle,
    pub best: Input,
    pub complexity: Vec<u64>,
    tried: HashSet<blake3::Hash>,
    pub gains: usize,
}

impl<'a> Shrinker<'a> {
    pub fn new(spec: &'a Spec, best: Input, oracle: &'a mut dyn Oracle) -> Self {
        Self { spec, oracle, complexity: best.complexity(), best, tried: HashSet::new(), gains: 0 }
    }

    /// Whether `candidate`, which must fit the spec, became the best.
    pub fn offer(&mut self, candidate: Input) -> Step<bool> {
        let complexity = candidate.complexity();
        if (complexity.len(), &complexity) >= (self.complexity.len(), &self.complexity) {
            return Ok(false);
        }
        let text = self.spec.write(&candidate);
        if !self.tried.insert(blake3::hash(text.as_bytes())) || !self.oracle.still_fails(&text)? {
            return Ok(false);
        }
        (self.best, self.complexity) = (candidate, complexity);
        self.gains += 1;
        Ok(true)
    }

    pub fn offer_fixed(&mut self, fixed: Option<Input>) -> Step<bool> {
        if !self.oracle.may_continue() {
            return Err(Stop);
        }
        fixed.map_or(Ok(false), |candidate| self.offer(candidate))
    }

    pub fn offer_cut(&mut self, cut: Cut) -> Step<bool> {
        self.offer_fixed(self.spec.fix(&self.best, Some(cut)))
    }

    pub fn offer_cells(&mut self, change: impl FnMut(usize, i64) -> i64) -> Step<bool> {
        self.offer_fixed(self.spec.fix(&self.best.with_cells(change), None))
    }
}
