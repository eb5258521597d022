//! Tries generated inputs on all workers until one fails.
//!
//! A spec's tiniest inputs come first. Input number `i` depends on the seed and `i` alone, and results are entered
//! strictly in that order. So the job count changes how fast the search goes, but not what it finds. Only a search that
//! has too little time or too few runs to reach the large inputs skips some.

use std::collections::{BTreeMap, HashSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use process::Warmth;
use spec::{InputRequest, InputSize, Random, Size};

use super::stats::{InputHash, SearchStats};
use super::target::{FailingInput, Reference, StagedInput, StressTarget};
use super::too_big::TooBig;
use crate::inputs::stage;
use crate::run::{Pool, Worker};
use crate::support::error::Result;
use crate::support::locks::{into_inner, lock};

#[derive(Clone, Copy)]
pub struct InputSearch {
    pub seed: u64,
    /// So many inputs are tried even after the duration has passed.
    pub least_inputs: u64,
    pub most_inputs: Option<u64>,
    pub duration: Option<Duration>,
}

/// The tiniest inputs are at most so many, and at most a third of `--runs`.
const MOST_TINY: u64 = 200;
/// A slow start must not cost a brute force the only inputs that it can finish.
const LEAST_TINY: u64 = 8;
/// The last random input of each round is larger than the others.
const ROUND: u64 = 20;
/// Over so many rounds, those inputs climb to the largest size.
const CLIMBING_ROUNDS: u64 = 10;
/// Once so many different inputs have passed, one that comes again is mostly not run again. It is now and then, for
/// a program that is wrong only by chance.
const MANY_PASSED: usize = 200;
const RUN_AGAIN_EVERY: u64 = 128;

/// A failure, and the size from 1 to 100 that its input was made with.
pub type FoundInput = (FailingInput, u8);

/// An input's hash, and its length, since the hash leaves out the white space at its end.
type InputKey = (InputHash, usize);

enum InputResult {
    Invalid(String),
    Repeated(InputSize),
    Tried { size: InputSize, key: InputKey, brute_run: BruteRun, failure: Option<Box<FoundInput>> },
}

enum BruteRun {
    Absent,
    Skipped,
    TooBig { out_of_stack: bool },
    Took(Duration),
}

#[derive(Default)]
struct SearchState {
    handed_out: u64,
    /// The index of the next input. It is ahead of `handed_out` if some were skipped.
    next_index: u64,
    /// Results that wait for an earlier one.
    waiting: BTreeMap<u64, Result<InputResult>>,
    stats: SearchStats,
    too_big: TooBig,
    passed: HashSet<InputKey>,
    fastest_brute: Option<Duration>,
    end: Option<Result<FoundInput>>,
    /// A failure on an input that a single worker would have kept from the reference. It is used only if the search
    /// finds no other, so that the job count does not change the result.
    fallback: Option<FoundInput>,
}

impl InputSearch {
    /// `observe` is told of the figures whenever they change.
    pub fn run(
        &self,
        target: &StressTarget,
        pool: &Pool,
        observe: impl Fn(&SearchStats) + Sync,
    ) -> (SearchStats, Result<Option<FoundInput>>) {
        let state = Mutex::new(SearchState::default());
        let tiniest = self.tiniest_inputs(target);
        let started = Instant::now();
        pool.on_each_worker(|worker| {
            while !pool.cancel.is_set() {
                let Some((turn, index)) = self.next_input(&mut lock(&state), tiniest.len() as u64, started)
                else {
                    break;
                };
                let result = worker.with_warmth(Warmth::Searching, |worker| {
                    self.try_input(worker, target, &state, &tiniest, index)
                });
                let mut state = lock(&state);
                state.record(turn, result);
                observe(&state.stats);
            }
        });
        let SearchState { stats, end, fallback, .. } = into_inner(state);
        match end {
            Some(end) => (stats, end.map(Some)),
            None => (stats, Ok(fallback)),
        }
    }

    /// Whether the search ends after so many inputs, by `--runs` or `--duration`.
    pub(super) fn is_past_the_end(&self, inputs: u64, started: Instant) -> bool {
        let is_late =
            inputs >= self.least_inputs && self.duration.is_some_and(|most| started.elapsed() >= most);
        is_late || self.most_inputs.is_some_and(|most| inputs >= most)
    }

    /// Returns how many inputs were handed out before the next one, and its index.
    fn next_input(&self, state: &mut SearchState, tiny_count: u64, started: Instant) -> Option<(u64, u64)> {
        let turn = state.handed_out;
        if state.end.is_some() || self.is_past_the_end(turn, started) {
            return None;
        }
        let time_spent = self.duration.map_or(0.0, |most| started.elapsed().div_duration_f64(most));
        let mut index = skip_ahead(state.next_index, tiny_count, time_spent);
        if let Some(most) = self.most_inputs
            && let runs_left @ ..=CLIMBING_ROUNDS = most - turn
            && runs_left <= most / 3
        {
            // The last of few runs climb to the largest size.
            index = index.max(end_of_round(CLIMBING_ROUNDS - runs_left, tiny_count));
        }
        state.handed_out += 1;
        state.next_index = index + 1;
        Some((turn, index))
    }

    fn tiniest_inputs(&self, target: &StressTarget) -> Vec<String> {
        let most = self.most_inputs.map_or(MOST_TINY, |runs| MOST_TINY.min(runs / 3));
        match target.inputs.spec_in_use() {
            Some(spec) => spec.tiniest_inputs(most as usize),
            None => Vec::new(),
        }
    }

    /// Returns the input with this index, and its size from 1 to 100.
    fn make(
        &self,
        worker: &mut Worker,
        target: &StressTarget,
        tiniest: &[String],
        index: u64,
    ) -> Result<(Vec<u8>, u8)> {
        let Some(index) = index.checked_sub(tiniest.len() as u64) else {
            return Ok((tiniest[index as usize].clone().into_bytes(), 1));
        };
        let mut random = Random::stream(self.seed, index);
        let scale = scale_of(index, &mut random);
        let request = InputRequest { seed: random.bits(), size: Size::Scale(scale), pins: &[] };
        Ok((target.inputs.make(worker, request)?, scale))
    }

    fn try_input(
        &self,
        worker: &mut Worker,
        target: &StressTarget,
        state: &Mutex<SearchState>,
        tiniest: &[String],
        index: u64,
    ) -> Result<InputResult> {
        let (input, scale) = self.make(worker, target, tiniest, index)?;
        let key = (InputHash::of(&input), input.len());
        let size = InputSize::of(&input);
        if lock(state).is_needless(index, key) {
            return Ok(InputResult::Repeated(size));
        }
        let path = stage(worker, &input)?;
        if let Some(rejection) = target.inputs.rejection(worker, &path)? {
            return Ok(InputResult::Invalid(rejection));
        }
        let is_skipped = lock(state).too_big.covers(size);
        let brute_limit = self.brute_limit(lock(state).fastest_brute);
        let reference = if is_skipped { Reference::Nobody } else { target.best_reference() };
        let mut staged = StagedInput { input: &input, path: &path, answer: None };
        let reference_run = target.run_reference(worker, reference, brute_limit, &mut staged)?;
        if let Some(refusal) = target.refusal(reference, reference_run.as_ref()) {
            return Ok(InputResult::Invalid(refusal));
        }
        let brute_run = match (reference, &reference_run, &staged.answer) {
            _ if is_skipped => BruteRun::Skipped,
            (Reference::Brute, Some(run), Some(_)) => {
                BruteRun::Took(Duration::from_secs_f64(run.cpu_ms / 1000.0))
            }
            (Reference::Brute, run, _) => {
                BruteRun::TooBig { out_of_stack: run.as_ref().is_some_and(|run| run.is_out_of_stack()) }
            }
            _ => BruteRun::Absent,
        };
        let failure = target
            .try_all(worker, reference, reference_run, &mut staged)?
            .map(|failure| Box::new((failure, scale)));
        Ok(InputResult::Tried { size, key, brute_run, failure })
    }

    /// A tenth of the search, unless the reference is slow even on the smallest inputs.
    fn brute_limit(&self, fastest: Option<Duration>) -> Duration {
        let share = (self.duration.unwrap_or_default() / 10).max(Duration::from_secs(1));
        fastest.map_or(share * 4, |fastest| share.max(fastest * 4))
    }
}

/// Returns the index to try in place of `index`, so that slow programs get inputs of every size too. The tiniest inputs
/// may take a tenth of the time. After half of it, those that climb to the largest size come first.
fn skip_ahead(index: u64, tiny_count: u64, time_spent: f64) -> u64 {
    let round = index.saturating_sub(tiny_count) / ROUND;
    if time_spent > 0.5 && round < CLIMBING_ROUNDS {
        end_of_round(round, tiny_count)
    } else if time_spent > 0.1 && index >= LEAST_TINY {
        index.max(tiny_count)
    } else {
        index
    }
}

/// The index of the large input of a round.
fn end_of_round(round: u64, tiny_count: u64) -> u64 {
    tiny_count + (round + 1) * ROUND - 1
}

/// Mostly tiny inputs, which are cheap and show most bugs. Ten of the first 200 climb to the largest size, so
/// that even a slow language gets there; after that, one in 40 is large.
fn scale_of(index: u64, random: &mut Random) -> u8 {
    let (lo, hi) = match index / ROUND {
        _ if index % ROUND < ROUND - 1 => (1, (1 + index / 3).min(24)),
        round @ 0..CLIMBING_ROUNDS => (28 + 8 * round, 28 + 8 * round),
        round if round % 2 == 0 => random.pick(&[(100, 100), (60, 99), (40, 60), (40, 60)]),
        _ => (24, 40),
    };
    random.between(lo as i64, hi as i64) as u8
}

impl SearchState {
    fn is_needless(&self, index: u64, key: InputKey) -> bool {
        self.passed.len() >= MANY_PASSED
            && !index.is_multiple_of(RUN_AGAIN_EVERY)
            && self.passed.contains(&key)
    }

    fn record(&mut self, turn: u64, result: Result<InputResult>) {
        self.waiting.insert(turn, result);
        while self.end.is_none()
            && let Some(result) = self.waiting.remove(&self.stats.inputs)
        {
            self.end = match result {
                Ok(result) => self.count(result).map(Ok),
                Err(error) => Some(Err(error)),
            };
        }
    }

    fn count(&mut self, result: InputResult) -> Option<FoundInput> {
        let (size, key, brute_run, failure) = match result {
            InputResult::Tried { size, key, brute_run, failure } => (size, key, brute_run, failure),
            InputResult::Repeated(size) => {
                self.stats.inputs += 1;
                self.stats.too_big += u64::from(self.too_big.covers(size));
                return None;
            }
            InputResult::Invalid(rejection) => {
                self.stats.count_invalid(rejection);
                return None;
            }
        };
        self.stats.inputs += 1;
        let is_too_big = self.too_big.covers(size);
        if is_too_big || matches!(brute_run, BruteRun::TooBig { .. }) {
            self.stats.too_big += 1;
        } else {
            self.stats.count_compared(key.0, size);
            self.passed.insert(key);
        }
        match brute_run {
            BruteRun::Took(time) if !is_too_big => {
                self.too_big.solved(size);
                self.fastest_brute = Some(self.fastest_brute.map_or(time, |fastest| fastest.min(time)));
            }
            BruteRun::TooBig { out_of_stack } if !is_too_big => {
                self.too_big.failed_on(size);
                self.stats.too_deep |= out_of_stack;
            }
            _ => {}
        }
        let found = *failure?;
        if is_too_big && found.0.needs_reference() {
            self.fallback.get_or_insert(found);
            return None;
        }
        Some(found)
    }
}
