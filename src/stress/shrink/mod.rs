//! Reduces a failing input. It knows the spec, and of the failure only an oracle's answer to "does this still fail?".
//!
//! Each candidate is fixed to fit the spec, and is tried only if it is shorter than the best so far, or as long and
//! simpler. So the best is always valid and always fails, and the work ends.

mod cuts;
#[cfg(test)]
mod tests;
mod values;

use std::collections::HashSet;

use crate::spec::{Cut, Input, Spec};

/// The oracle has had enough: time is up, or the user interrupted.
#[derive(Debug)]
pub struct Stop;

type Step<T = ()> = Result<T, Stop>;

pub trait Oracle {
    /// The last input for which this is true is the result of the shrinking.
    fn still_fails(&mut self, input: &str) -> Step<bool>;

    /// Asked for every candidate, also those that are not worth a run.
    fn may_go_on(&self) -> bool;
}

/// `Ok` once no edit helps any more. `others` are tried as fresh starts where they are simpler than the best.
pub fn shrink(spec: &Spec, input: Input, others: &[Input], oracle: &mut dyn Oracle) -> Step {
    let complexity = input.complexity();
    let mut shrinker = Shrinker { spec, oracle, best: input, complexity, tried: HashSet::new(), gains: 0 };
    let mut others: Vec<_> = others.iter().collect();
    others.sort_by_cached_key(|other| (other.complexity().len(), other.complexity()));
    // The cheap and the likely come first, and are tried again after every gain.
    loop {
        let gains = shrinker.gains;
        shrinker.cut_stretches()?;
        shrinker.flatten_values()?;
        if shrinker.gains == gains {
            shrinker.cut_with_repairs()?;
            shrinker.cut_pairs()?;
        }
        if shrinker.gains == gains {
            shrinker.lower_values()?;
        }
        if shrinker.gains == gains {
            others.drain(..).try_for_each(|other| shrinker.offer(other.clone()).map(drop))?;
        }
        if shrinker.gains == gains {
            return Ok(());
        }
    }
}

struct Shrinker<'a> {
    spec: &'a Spec,
    oracle: &'a mut dyn Oracle,
    best: Input,
    complexity: Vec<u64>,
    tried: HashSet<blake3::Hash>,
    gains: usize,
}

impl Shrinker<'_> {
    /// Whether `candidate`, which must fit the spec, became the best.
    fn offer(&mut self, candidate: Input) -> Step<bool> {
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

    fn offer_fixed(&mut self, fixed: Option<Input>) -> Step<bool> {
        if !self.oracle.may_go_on() {
            return Err(Stop);
        }
        fixed.map_or(Ok(false), |candidate| self.offer(candidate))
    }

    fn offer_cut(&mut self, cut: Cut) -> Step<bool> {
        self.offer_fixed(self.spec.fix(&self.best, Some(cut)))
    }

    fn offer_cells(&mut self, change: impl FnMut(usize, i64) -> i64) -> Step<bool> {
        self.offer_fixed(self.spec.fix(&self.best.with_cells(change), None))
    }
}
