//! Shrinks a failure by running the real programs, within a time limit.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use process::{Warmth, interruption};
use spec::{Input, InputRequest, InputSize, Random, Size, Spec};

use super::input::shrink_input;
use super::same_failure::same_failure;
use super::shrinker::{Oracle, StopShrinking};
use super::slow::{Slowness, shrink_slow_input};
use crate::inputs::stage;
use crate::run::{Pool, Worker};
use crate::stress::target::{BRUTE_LIMIT, FailingInput, Reference, StagedInput, StressTarget};
use crate::support::error::{Error, Result};
use crate::verdict::Verdict;

/// A reference can most likely answer an input below this size.
const SMALL_INPUT_BYTES: usize = 2048;

/// Where a failure came from.
#[derive(Clone, Copy)]
pub enum FailureSource {
    /// Any smaller failure of the same kind will do.
    Generated { seed: u64, scale: u8 },
    /// The user asked about an input of so many values. The failure may be on a piece of it.
    Case { values: usize },
}

pub struct Shrunk {
    pub failure: FailingInput,
    pub values_before: usize,
    pub values_after: usize,
    pub tries: usize,
    pub elapsed: Duration,
    /// Time ran out, or the user interrupted.
    pub cut_short: bool,
    /// The smallest SIZE at which the generator was seen to give a failure.
    pub generator_size: Option<u8>,
    /// For a broken time limit, unless a tiny input breaks it too.
    pub growth: Option<Slowness>,
    /// The same input passed when it was run again.
    pub is_flaky: bool,
    /// What went wrong on the way. The failure still counts.
    pub error: Option<Error>,
}

/// `observe` is told of the time spent and of the best input's number of values.
pub fn shrink_failure(
    pool: &Pool,
    target: &StressTarget,
    failure: FailingInput,
    source: FailureSource,
    time_limit: Duration,
    observe: &(dyn Fn(Duration, usize) + Sync),
) -> Shrunk {
    let values = InputSize::of(&failure.input).values;
    let so_far = Shrunk {
        failure,
        values_before: match source {
            FailureSource::Case { values: in_whole_case } => in_whole_case,
            FailureSource::Generated { .. } => values,
        },
        values_after: values,
        tries: 0,
        elapsed: Duration::ZERO,
        cut_short: false,
        generator_size: None,
        growth: None,
        is_flaky: false,
        error: None,
    };
    let mut shrinker = FailureShrinker {
        pool,
        target,
        started: Instant::now(),
        time_limit,
        observe,
        so_far,
        answer_below: SMALL_INPUT_BYTES.into(),
    };
    let finished = shrinker.shrink(source);
    shrinker.so_far.cut_short = finished.is_err() && shrinker.so_far.error.is_none();
    if shrinker.so_far.error.is_none() && interruption().is_none() {
        shrinker.so_far.error = pool.run_alone(|worker| shrinker.confirm(worker)).err();
    }
    // The errors of runs that a signal ended say nothing.
    if interruption().is_some() {
        shrinker.so_far.error = None;
    }
    Shrunk { elapsed: shrinker.started.elapsed(), ..shrinker.so_far }
}

/// Tiny inputs, for when the one in hand is stuck far from the smallest. A generator may keep rules that the spec
/// does not know, so it gets none.
fn fresh_starts(target: &StressTarget, spec: &Spec, source: FailureSource) -> Vec<Input> {
    let (FailureSource::Generated { seed, .. }, None) = (source, &target.inputs.generator) else {
        return Vec::new();
    };
    let mut inputs = Vec::new();
    for index in 0..200 {
        let seed = Random::stream(!seed, index).bits();
        match spec.generate(InputRequest { seed, size: Size::Scale(1 + (index / 25) as u8), pins: &[] }) {
            Ok(input) if input.complexity().len() < 10_000 => inputs.push(input),
            _ => break,
        }
    }
    inputs
}

struct FailureShrinker<'a> {
    pool: &'a Pool,
    target: &'a StressTarget<'a>,
    started: Instant,
    time_limit: Duration,
    observe: &'a (dyn Fn(Duration, usize) + Sync),
    so_far: Shrunk,
    /// A crash needs no answer, but inputs below this size get one at once, in case the user interrupts.
    answer_below: AtomicUsize,
}

impl Oracle for FailureShrinker<'_> {
    fn first_failing(&mut self, inputs: &[String]) -> Result<Option<usize>, StopShrinking> {
        self.offer(&inputs.iter().map(String::as_bytes).collect::<Vec<_>>())
    }

    fn width(&self) -> usize {
        self.pool.jobs()
    }

    fn may_continue(&self) -> bool {
        self.started.elapsed() < self.time_limit && interruption().is_none()
    }
}

impl FailureShrinker<'_> {
    fn shrink(&mut self, source: FailureSource) -> Result<(), StopShrinking> {
        if let Some(spec) = &self.target.inputs.spec
            && let Ok(input) = spec.read_bytes(&self.so_far.failure.input)
        {
            return self.by_spec(spec, input, source);
        }
        self.smaller_sizes(source)
    }

    fn by_spec(&mut self, spec: &Spec, mut input: Input, source: FailureSource) -> Result<(), StopShrinking> {
        let target = self.target;
        if self.so_far.failure.result.verdict == Verdict::Tle {
            let solution = &target.solutions[self.so_far.failure.solution_index];
            let deadline = self.started + self.time_limit / 2;
            let growth = shrink_slow_input(self.pool, target, solution, spec, input.clone(), deadline);
            match growth.map_err(|error| self.give_up(error))? {
                Slowness::ShownBy(small, result) if result.verdict != Verdict::Ac => {
                    if self.offer(&[&small])?.is_some() {
                        input = spec.read_bytes(&small).unwrap_or(input);
                    }
                }
                growth => self.so_far.growth = Some(growth),
            }
        }
        shrink_input(spec, input, &fresh_starts(target, spec, source), self)
    }

    /// Tries all at once, and takes the first that fails.
    fn offer(&mut self, inputs: &[&[u8]]) -> Result<Option<usize>, StopShrinking> {
        if !self.may_continue() {
            return Err(StopShrinking);
        }
        let outcomes = self.pool.map(inputs.len(), |worker, at| {
            worker.with_warmth(Warmth::Searching, |worker| self.try_candidate(worker, inputs[at]))
        });
        let mut outcomes = outcomes.into_iter();
        let mut first = None;
        for (at, input) in inputs.iter().enumerate() {
            self.so_far.tries += 1;
            match outcomes.next() {
                Some(Ok(None)) => {}
                Some(Ok(Some(failure))) => {
                    self.so_far.failure = failure;
                    self.so_far.values_after = InputSize::of(input).values;
                    first = Some(at);
                    break;
                }
                Some(Err(error)) => return Err(self.give_up(error)),
                None => return Err(StopShrinking),
            }
        }
        (self.observe)(self.started.elapsed(), self.so_far.values_after);
        Ok(first)
    }

    fn give_up(&mut self, error: impl Into<Error>) -> StopShrinking {
        self.so_far.error = interruption().is_none().then_some(error.into());
        StopShrinking
    }

    fn try_candidate(&self, worker: &mut Worker, input: &[u8]) -> Result<Option<FailingInput>> {
        let target = self.target;
        let best = &self.so_far.failure;
        let path = stage(worker, input)?;
        if target.inputs.rejection(worker, &path)?.is_some() {
            return Ok(None);
        }
        let mut staged = StagedInput { input, path: &path, answer: None };
        if best.needs_reference() {
            target.run_reference(worker, best.reference, BRUTE_LIMIT, &mut staged)?;
            if staged.answer.is_none() {
                return Ok(None);
            }
        }
        let limits = &target.solutions[best.solution_index].built.limits;
        let failure = match target.try_solution(worker, best.solution_index, &staged) {
            // A checker may refuse the answer of a reference that is only another solution.
            Err(_) if matches!(staged.answer, Some((Reference::Solution(_), _))) => None,
            outcome => outcome?,
        };
        let Some(mut failure) = failure.filter(|new| same_failure(&best.result, &new.result, limits)) else {
            return Ok(None);
        };
        if !best.needs_reference() && input.len() < self.answer_below.load(Ordering::Relaxed) {
            let run = target.run_reference(worker, Reference::Brute, Duration::from_secs(1), &mut staged)?;
            if target.refusal(Reference::Brute, run.as_ref()).is_some() {
                return Ok(None);
            }
            match staged.expected()? {
                Some(answer) => {
                    failure.reference = Reference::Brute;
                    failure.expected = Some(answer);
                }
                None => self.answer_below.store(input.len() / 2, Ordering::Relaxed),
            }
        }
        Ok(Some(failure))
    }

    /// Without a spec, all that can be done is to ask the generator for less.
    fn smaller_sizes(&mut self, source: FailureSource) -> Result<(), StopShrinking> {
        const ROUNDS: u64 = 30;
        let (seed, mut smallest) = match source {
            FailureSource::Generated { seed, scale } => (!seed, *self.so_far.generator_size.insert(scale)),
            FailureSource::Case { .. } => (0, 100),
        };
        for round in 0..ROUNDS {
            let mut random = Random::stream(seed, round);
            for scale in 1..=smallest {
                let request = InputRequest { seed: random.bits(), size: Size::Scale(scale), pins: &[] };
                let input = self.pool.run_alone(|worker| {
                    worker.with_warmth(Warmth::Searching, |worker| self.target.inputs.make(worker, request))
                });
                let input = input.map_err(|error| self.give_up(error))?;
                let is_shorter = input.len() < self.so_far.failure.input.len();
                let lowers_size = self.so_far.generator_size.is_some_and(|size| scale < size);
                if (is_shorter || lowers_size) && self.offer(&[&input])?.is_some() {
                    smallest = *self.so_far.generator_size.insert(scale);
                    break;
                }
                if !self.may_continue() {
                    return Err(StopShrinking);
                }
            }
        }
        Ok(())
    }

    /// Runs the result once more, against the reference if that can solve it.
    fn confirm(&mut self, worker: &mut Worker) -> Result<()> {
        let target = self.target;
        let best = &self.so_far.failure;
        let path = stage(worker, &best.input)?;
        let mut staged = StagedInput { input: &best.input, path: &path, answer: None };
        target.run_reference(worker, Reference::Brute, BRUTE_LIMIT, &mut staged)?;
        if staged.answer.is_none() && best.needs_reference() {
            if best.reference == Reference::Brute {
                return Ok(());
            }
            target.run_reference(worker, best.reference, BRUTE_LIMIT, &mut staged)?;
        }
        let mut again = match best.result.verdict {
            Verdict::Tle => staged.failure(best.solution_index, best.result.clone())?,
            _ => target.try_solution(worker, best.solution_index, &staged)?,
        };
        // The brute force may show that the other solution was the wrong one.
        if let (None, Reference::Solution(other), Some((Reference::Brute, _))) =
            (&again, best.reference, &staged.answer)
        {
            again = target.try_solution(worker, other, &staged)?;
        }
        match again {
            Some(failure) => self.so_far.failure = failure,
            None => self.so_far.is_flaky = true,
        }
        Ok(())
    }
}
