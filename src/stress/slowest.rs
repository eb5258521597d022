//! Searches inputs of full size for the one that takes each solution longest.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use spec::{InputRequest, Random, Size};

use super::search::{InputSearch, SearchStats, hash_of};
use super::target::StressTarget;
use super::too_big::InputSize;
use crate::inputs::{InputError, InputMaker, all_refused, pins_for_one_test, stage};
use crate::model::CaseResult;
use crate::run::{Pool, Worker};
use crate::support::error::{Error, Result};
use crate::support::locks::{into_inner, lock};
use crate::verdict::Verdict;

/// Fewer inputs have too few of the shapes that make a solution slow.
pub const ENOUGH_INPUTS: u64 = 24;
/// A run within this factor of the limit is close to it. Inputs that are made by hand are often that much harder.
const CLOSE: f64 = 1.5;

/// Why a search that broke no limit does not show that the solutions are fast enough.
#[derive(Clone, Copy)]
pub enum Doubt<'a> {
    GuessedSize,
    LacksRule,
    /// The solution with this label came close to the limit.
    Close(&'a str),
    FewInputs,
}

/// The longest run of one solution, or the one that failed.
#[derive(Clone)]
pub struct Slowest {
    pub input: Vec<u8>,
    pub result: CaseResult,
}

struct SlowestSoFar {
    stats: SearchStats,
    slowest: Vec<Option<Slowest>>,
    error: Option<Error>,
}

impl SlowestSoFar {
    fn has_failed(&self, solution: usize) -> bool {
        self.slowest[solution].as_ref().is_some_and(|slowest| slowest.result.verdict != Verdict::Ac)
    }

    fn is_over(&self) -> bool {
        self.error.is_some() || (0..self.slowest.len()).all(|solution| self.has_failed(solution))
    }
}

/// Returns one entry for each solution. It stops early once all have failed.
pub fn find_slowest(
    search: &InputSearch,
    target: &StressTarget,
    pool: &Pool,
    observe: &(dyn Fn(&SearchStats) + Sync),
) -> Result<(SearchStats, Vec<Slowest>)> {
    let slowest = vec![None; target.solutions.len()];
    let state = Mutex::new(SlowestSoFar { stats: SearchStats::default(), slowest, error: None });
    let next = AtomicU64::new(0);
    let started = Instant::now();
    pool.on_each_worker(|worker| {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if search.is_past_the_end(index, started) || lock(&state).is_over() {
                return;
            }
            let input = make(worker, &target.inputs, search.seed, index);
            let tried = input.and_then(|input| try_input(worker, target, &state, input));
            let mut state = lock(&state);
            if let Err(error) = tried {
                state.error.get_or_insert(error);
            }
            observe(&state.stats);
        }
    });
    let SlowestSoFar { stats, slowest, error } = into_inner(state);
    if let Some(error) = error {
        return Err(error);
    }
    if stats.invalid == stats.inputs {
        return Err(all_refused(stats.inputs, &stats.first_rejection.unwrap_or_default()));
    }
    Ok((stats, slowest.into_iter().flatten().collect()))
}

/// Returns `None` if a search in which nothing failed counts as a pass.
pub fn doubt<'a>(
    search: &InputSearch,
    target: &StressTarget<'a>,
    stats: &SearchStats,
    slowest: &[Slowest],
) -> Option<Doubt<'a>> {
    if !target.guesses.upper_bounds.is_empty() {
        return Some(Doubt::GuessedSize);
    }
    if target.guesses.lacks_rule {
        return Some(Doubt::LacksRule);
    }
    for (solution, slowest) in target.solutions.iter().zip(slowest) {
        if slowest.result.cpu_ms * CLOSE > solution.built.limits.cpu.as_secs_f64() * 1000.0 {
            return Some(Doubt::Close(solution.label));
        }
    }
    let has_done_all_runs = search.most_inputs.is_some_and(|most| stats.inputs >= most);
    (stats.compared() < ENOUGH_INPUTS && !has_done_all_runs).then_some(Doubt::FewInputs)
}

/// Where an input holds many tests, three inputs in four have just one, which can then be as large as possible.
fn make(worker: &mut Worker, inputs: &InputMaker, seed: u64, index: u64) -> Result<Vec<u8>> {
    let size = if index == 0 { Size::Largest } else { Size::Hard };
    let request = InputRequest { seed: Random::stream(seed, index).bits(), size, pins: &[] };
    if index % 4 == 3 {
        match inputs.make(worker, request) {
            // Many tests of full size may be more than an input can hold.
            Err(InputError::NoneValid { .. }) => {}
            made => return Ok(made?),
        }
    }
    let mut pins = Vec::new();
    if inputs.generator.is_none()
        && let Some(spec) = &inputs.spec
        && let Some(size) = spec.main_size()
    {
        pins = pins_for_one_test(spec, size);
    }
    Ok(inputs.make(worker, InputRequest { pins: &pins, ..request })?)
}

fn try_input(
    worker: &mut Worker,
    target: &StressTarget,
    state: &Mutex<SlowestSoFar>,
    input: Vec<u8>,
) -> Result<()> {
    let path = stage(worker, &input)?;
    if let Some(rejection) = target.inputs.rejection(worker, &path)? {
        lock(state).stats.count_invalid(rejection);
        return Ok(());
    }
    for (index, solution) in target.solutions.iter().enumerate() {
        if lock(state).has_failed(index) {
            continue;
        }
        target.runs.fetch_add(1, Ordering::Relaxed);
        let result = solution.run(worker, &path, None)?;
        let mut state = lock(state);
        let is_slower = state.slowest[index].as_ref().is_none_or(|best| best.result.cpu_ms < result.cpu_ms);
        if !state.has_failed(index) && (is_slower || result.verdict != Verdict::Ac) {
            state.slowest[index] = Some(Slowest { input: input.clone(), result });
        }
    }
    let size = InputSize::of(&input);
    let hash = hash_of(&input);
    let stats = &mut lock(state).stats;
    stats.inputs += 1;
    stats.count_compared(hash, size);
    Ok(())
}
