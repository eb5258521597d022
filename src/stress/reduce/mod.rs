//! Reduces a failure by running the real programs, within a time limit.

mod from_case;
mod likeness;

use std::time::{Duration, Instant};

use super::Done;
use super::inputs::stage;
use super::panel::{Failure, Reference, StagedInput, StressTarget};
use super::shrink::{Oracle, Stop, shrink};
use super::too_big::Bulk;
use crate::process::interruption;
use crate::run::Worker;
use crate::spec::{Input, Random, Request, Size, Spec};
use crate::support::verdict::Verdict;
pub use from_case::failure_on_case;

/// What the reference may take on a candidate. Only the first input can be much slower than that.
const BRUTE_LIMIT: Duration = Duration::from_secs(4);

/// Where a failure came from.
#[derive(Clone, Copy)]
pub enum Lead {
    /// Any smaller failure of the same kind will do.
    Generated { seed: u64, scale: u8 },
    /// The user asked about an input of so many values. The failure may be on a piece of it.
    Case { values: usize },
}

pub struct Reduced {
    pub failure: Failure,
    pub values_before: usize,
    pub values_after: usize,
    pub tries: usize,
    pub elapsed: Duration,
    /// Time ran out, or the user interrupted.
    pub cut_short: bool,
    /// The smallest SIZE at which the generator was seen to give a failure.
    pub generator_size: Option<u8>,
    /// The same input passed when it was run again.
    pub is_flaky: bool,
    /// What went wrong on the way. The failure stands all the same.
    pub error: Option<String>,
}

/// `observe` is told of the time spent and of the best input's number of values.
pub fn reduce(
    worker: &mut Worker,
    panel: &StressTarget,
    (failure, lead): (Failure, Lead),
    time_limit: Duration,
    observe: &(dyn Fn(Duration, usize) + Sync),
) -> Reduced {
    let values = Bulk::of(&failure.input).values;
    let so_far = Reduced {
        failure,
        values_before: match lead {
            Lead::Case { values: in_whole_case } => in_whole_case,
            Lead::Generated { .. } => values,
        },
        values_after: values,
        tries: 0,
        elapsed: Duration::ZERO,
        cut_short: false,
        generator_size: None,
        is_flaky: false,
        error: None,
    };
    let mut reducer =
        Reducer { worker, panel, started: Instant::now(), time_limit, observe, so_far, answer_below: 2048 };
    let spec = panel.inputs.spec.as_ref();
    let finished =
        match spec.and_then(|spec| Some((spec, spec.read_bytes(&reducer.so_far.failure.input).ok()?))) {
            Some((spec, input)) => shrink(spec, input, &fresh_starts(panel, spec, lead), &mut reducer),
            None => reducer.smaller_sizes(lead),
        };
    reducer.so_far.cut_short = finished.is_err() && reducer.so_far.error.is_none();
    if reducer.so_far.error.is_none() && interruption().is_none() {
        reducer.so_far.error = reducer.confirm().err().map(|error| error.to_string());
    }
    let error = reducer.so_far.error.filter(|_| interruption().is_none());
    Reduced { elapsed: reducer.started.elapsed(), error, ..reducer.so_far }
}

/// Tiny inputs, for when the one in hand is stuck far from the smallest. A generator may keep rules that the spec
/// does not know, so it gets none.
fn fresh_starts(panel: &StressTarget, spec: &Spec, lead: Lead) -> Vec<Input> {
    let (Lead::Generated { seed, .. }, None) = (lead, &panel.inputs.generator) else { return Vec::new() };
    let request = |index: u64| Request {
        seed: Random::stream(!seed, index).bits(),
        size: Size::Scale(1 + (index / 25) as u8),
        pins: &[],
    };
    let inputs = (0..200).map_while(|index| spec.generate(request(index)).ok());
    inputs.take_while(|input| input.complexity().len() < 10_000).collect()
}

struct Reducer<'a> {
    worker: &'a mut Worker,
    panel: &'a StressTarget<'a>,
    started: Instant,
    time_limit: Duration,
    observe: &'a (dyn Fn(Duration, usize) + Sync),
    so_far: Reduced,
    /// A crash needs no answer, but inputs below this size get one at once, in case the user interrupts.
    answer_below: usize,
}

impl Oracle for Reducer<'_> {
    fn still_fails(&mut self, input: &str) -> Result<bool, Stop> {
        self.offer(input.as_bytes())
    }

    fn may_go_on(&self) -> bool {
        self.started.elapsed() < self.time_limit && interruption().is_none()
    }
}

impl Reducer<'_> {
    fn offer(&mut self, input: &[u8]) -> Result<bool, Stop> {
        if !self.may_go_on() {
            return Err(Stop);
        }
        self.so_far.tries += 1;
        let failure = self.try_candidate(input).map_err(|error| self.give_up(error.to_string()))?;
        let fails = failure.is_some();
        if let Some(failure) = failure {
            (self.so_far.failure, self.so_far.values_after) = (failure, Bulk::of(input).values);
        }
        (self.observe)(self.started.elapsed(), self.so_far.values_after);
        Ok(fails)
    }

    fn give_up(&mut self, error: String) -> Stop {
        self.so_far.error = Some(error).filter(|_| interruption().is_none());
        Stop
    }

    fn try_candidate(&mut self, input: &[u8]) -> Done<Option<Failure>> {
        let (panel, best) = (self.panel, &self.so_far.failure);
        let path = stage(self.worker, input)?;
        if panel.inputs.objection(self.worker, input, &path)?.is_some() {
            return Ok(None);
        }
        let mut exhibit = StagedInput { input, path: &path, answer: None };
        if best.needs_witness() {
            panel.ask(self.worker, best.witness, BRUTE_LIMIT, &mut exhibit)?;
            if exhibit.answer.is_none() {
                return Ok(None);
            }
        }
        let limits = &panel.solutions[best.suspect].entrant.limits;
        let failure = match panel.try_solution(self.worker, best.suspect, &exhibit) {
            // A checker may refuse the answer of a witness that is only another solution.
            Err(_) if matches!(exhibit.answer, Some((Reference::Solution(_), _))) => None,
            outcome => outcome?,
        };
        let Some(mut failure) = failure.filter(|new| likeness::alike(&best.result, &new.result, limits))
        else {
            return Ok(None);
        };
        if !best.needs_witness() && input.len() < self.answer_below {
            panel.ask(self.worker, Reference::Brute, Duration::from_secs(1), &mut exhibit)?;
            match exhibit.expected()? {
                Some(answer) => (failure.witness, failure.expected) = (Reference::Brute, Some(answer)),
                None => self.answer_below = input.len() / 2,
            }
        }
        Ok(Some(failure))
    }

    /// Without a spec, all that can be done is to ask the generator for less.
    fn smaller_sizes(&mut self, lead: Lead) -> Result<(), Stop> {
        const ROUNDS: u64 = 30;
        let (seed, mut smallest) = match lead {
            Lead::Generated { seed, scale } => (!seed, *self.so_far.generator_size.insert(scale)),
            Lead::Case { .. } => (0, 100),
        };
        for round in 0..ROUNDS {
            let mut random = Random::stream(seed, round);
            for scale in 1..=smallest {
                let request = Request { seed: random.bits(), size: Size::Scale(scale), pins: &[] };
                let input = self
                    .panel
                    .inputs
                    .make(self.worker, request)
                    .map_err(|error| self.give_up(error.to_string()))?;
                let is_shorter = input.len() < self.so_far.failure.input.len();
                let lowers_size = self.so_far.generator_size.is_some_and(|size| scale < size);
                if (is_shorter || lowers_size) && self.offer(&input)? {
                    smallest = *self.so_far.generator_size.insert(scale);
                    break;
                }
                if !self.may_go_on() {
                    return Err(Stop);
                }
            }
        }
        Ok(())
    }

    /// Runs the result once more, against the reference if it can cope.
    fn confirm(&mut self) -> Done<()> {
        let (panel, best) = (self.panel, &self.so_far.failure);
        let path = stage(self.worker, &best.input)?;
        let mut exhibit = StagedInput { input: &best.input, path: &path, answer: None };
        panel.ask(self.worker, Reference::Brute, BRUTE_LIMIT, &mut exhibit)?;
        if exhibit.answer.is_none() && best.needs_witness() {
            if best.witness == Reference::Brute {
                return Ok(());
            }
            panel.ask(self.worker, best.witness, BRUTE_LIMIT, &mut exhibit)?;
        }
        let mut again = match best.result.verdict {
            Verdict::Tle => exhibit.failure(best.suspect, best.result.clone())?,
            _ => panel.try_solution(self.worker, best.suspect, &exhibit)?,
        };
        // The reference may side with the suspect against the solution that stood in for it.
        if let (None, Reference::Solution(other), Some((Reference::Brute, _))) =
            (&again, best.witness, &exhibit.answer)
        {
            again = panel.try_solution(self.worker, other, &exhibit)?;
        }
        match again {
            Some(failure) => self.so_far.failure = failure,
            None => self.so_far.is_flaky = true,
        }
        Ok(())
    }
}
