//! Searches inputs of full size for the one that takes each solution longest.
//!
//! The standard shapes come first. Then random ones take turns with small changes to the slowest input so far. Those
//! depend on measured times, so a seed does not fix them.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use spec::{HardChoices, InputRequest, InputSize, Random, Size};

use super::search::InputSearch;
use super::stats::{InputHash, SearchStats};
use super::target::{Reference, StressTarget};
use crate::inputs::{InputError, InputMaker, all_refused, pins_for_one_test, stage};
use crate::model::CaseResult;
use crate::run::{Pool, Worker};
use crate::support::error::{Error, Result};
use crate::support::locks::{into_inner, lock};
use crate::support::units::{MIB, millis};
use crate::verdict::Verdict;

/// Fewer inputs have too few of the shapes that make a solution slow.
pub const ENOUGH_INPUTS: u64 = 48;
/// After an input that is clearly slower than all before it, so many more are tried.
const INPUTS_AFTER_GAIN: u64 = 24;
/// A run within this factor of the limit is close to it. Inputs that are made by hand are often that much harder.
const CLOSE: f64 = 1.5;
/// Real tests are seldom larger. If many tests of full size would be, most inputs hold just one.
const USUAL_BYTES: u64 = 16 * MIB;
/// A generator that prints so many values was written for large inputs, whether or not it reads SIZE.
const MANY_VALUES: usize = 10_000;
/// So many inputs of each SIZE show whether it makes a difference.
const TRIES_OF_SIZE: u64 = 16;

/// Why a search that broke no limit does not show that the solutions are fast enough.
#[derive(Clone, Copy)]
pub enum Doubt<'a> {
    GuessedSize,
    LacksRule,
    /// The generator with this label makes small inputs at any SIZE.
    IgnoredSize(&'a str),
    /// The solution with this label came close to the limit.
    Close(&'a str),
    FewInputs,
}

/// The longest run of one solution, or the one that failed.
#[derive(Clone)]
pub struct Slowest {
    pub input: Vec<u8>,
    pub result: CaseResult,
    /// The solution also crashed on another input, which may be illegal.
    pub has_other_crash: bool,
}

/// All that decides one input.
#[derive(Clone, Copy)]
struct InputPlan {
    index: u64,
    seed: u64,
    choices: HardChoices,
    /// Where an input holds many tests, a single one can be as large as possible.
    has_one_test: bool,
}

#[derive(Clone, Default)]
struct SolutionState {
    shown: Option<Slowest>,
    /// The CPU time of its longest run without a failure, and the plan of that input.
    longest: Option<(f64, InputPlan)>,
    /// The index of the last input that was clearly slower than all before it.
    last_gain: u64,
    is_done: bool,
}

#[derive(Default)]
struct SearchState {
    stats: SearchStats,
    tried: HashSet<InputHash>,
    standard: Vec<HardChoices>,
    solutions: Vec<SolutionState>,
    error: Option<Error>,
}

/// Returns one entry for each solution. It stops early once all have failed.
pub fn find_slowest(
    search: &InputSearch,
    target: &StressTarget,
    pool: &Pool,
    observe: &(dyn Fn(&SearchStats) + Sync),
) -> Result<(SearchStats, Vec<Slowest>)> {
    let solutions = vec![SolutionState::default(); target.solutions.len()];
    let standard = target.inputs.spec_in_use().map(HardChoices::standard).unwrap_or_default();
    let state = Mutex::new(SearchState { solutions, standard, ..SearchState::default() });
    let next = AtomicU64::new(0);
    let started = Instant::now();
    pool.on_each_worker(|worker| {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if lock(&state).is_over(search, index, started) {
                return;
            }
            let plan = lock(&state).plan(&target.inputs, search.seed, index);
            let tried = try_input(worker, target, &state, plan);
            let mut state = lock(&state);
            if let Err(error) = tried {
                state.error.get_or_insert(error);
            }
            observe(&state.stats);
        }
    });
    let SearchState { stats, solutions, error, .. } = into_inner(state);
    if let Some(error) = error {
        return Err(error);
    }
    if stats.invalid == stats.inputs {
        return Err(all_refused(stats.inputs, &stats.first_rejection.unwrap_or_default()));
    }
    Ok((stats, solutions.into_iter().filter_map(|solution| solution.shown).collect()))
}

/// Returns `None` if a search in which nothing failed counts as a pass.
pub fn doubt<'a>(
    search: &InputSearch,
    target: &'a StressTarget,
    pool: &Pool,
    stats: &SearchStats,
    slowest: &[Slowest],
) -> Result<Option<Doubt<'a>>> {
    if !target.guesses.upper_bounds.is_empty() {
        return Ok(Some(Doubt::GuessedSize));
    }
    if target.guesses.lacks_rule {
        return Ok(Some(Doubt::LacksRule));
    }
    if let Some(generator) = &target.inputs.generator
        && stats.most_values < MANY_VALUES
        && !pool.run_alone(|worker| grows_with_size(worker, &target.inputs))?
    {
        return Ok(Some(Doubt::IgnoredSize(&generator.label)));
    }
    for (solution, slowest) in target.solutions.iter().zip(slowest) {
        if slowest.result.cpu_ms * CLOSE > millis(solution.built.limits.cpu) {
            return Ok(Some(Doubt::Close(solution.label)));
        }
    }
    let has_done_all_runs = search.most_inputs.is_some_and(|most| stats.inputs >= most);
    Ok((stats.compared() < ENOUGH_INPUTS && !has_done_all_runs).then_some(Doubt::FewInputs))
}

/// Whether the generator's longest input at the largest SIZE is clearly longer than its longest at the smallest.
fn grows_with_size(worker: &mut Worker, inputs: &InputMaker) -> Result<bool> {
    let mut longest = [0; 2];
    for seed in 0..TRIES_OF_SIZE {
        for (bytes, scale) in longest.iter_mut().zip([1, 100]) {
            let input = inputs.make(worker, InputRequest { seed, size: Size::Scale(scale), pins: &[] })?;
            *bytes = input.len().max(*bytes);
        }
    }
    let [at_smallest, at_largest] = longest;
    Ok(2 * at_largest >= 3 * at_smallest)
}

impl SearchState {
    fn is_over(&self, search: &InputSearch, index: u64, started: Instant) -> bool {
        let running = self.solutions.iter().filter(|solution| !solution.is_done);
        let Some(last_gain) = running.map(|solution| solution.last_gain).max() else { return true };
        let mut search = *search;
        // A search that may take longer than its duration also goes on while it finds slower inputs.
        if search.least_inputs >= ENOUGH_INPUTS {
            search.least_inputs = search.least_inputs.max(last_gain + INPUTS_AFTER_GAIN);
        }
        self.error.is_some() || search.is_past_the_end(index, started)
    }

    fn plan(&self, inputs: &InputMaker, seed: u64, index: u64) -> InputPlan {
        let mut random = Random::stream(seed, index);
        let seed = random.bits();
        if let Some(spec) = inputs.spec_in_use() {
            if let Some(&choices) = self.standard.get(index as usize) {
                let has_one_test = spec.bytes_at_full_size().is_none_or(|bytes| bytes > USUAL_BYTES);
                return InputPlan { index, seed, choices, has_one_test };
            }
            if index % 2 == 1
                && let Some(slowest) = self.slowest_plan(&mut random)
            {
                return InputPlan {
                    index,
                    seed,
                    choices: slowest.choices.changed(spec, &mut random),
                    ..slowest
                };
            }
        }
        InputPlan { index, seed, choices: HardChoices::any(&mut random), has_one_test: random.one_in(2) }
    }

    /// Returns the plan of the slowest input of one of the solutions that have not failed yet.
    fn slowest_plan(&self, random: &mut Random) -> Option<InputPlan> {
        let running = self.solutions.iter().filter(|solution| !solution.is_done);
        let longest: Vec<_> = running.filter_map(|solution| solution.longest).collect();
        if longest.is_empty() { None } else { Some(random.pick(&longest).1) }
    }
}

impl SolutionState {
    /// Far below the limit, a difference in time is mostly noise.
    fn is_clear_gain(&self, cpu_ms: f64, limit: Duration) -> bool {
        cpu_ms > millis(limit) / 20.0 && self.longest.is_some_and(|(longest, _)| cpu_ms > 1.25 * longest)
    }

    /// A crash on an input that may be illegal does not end the search, and is shown unless a limit is broken later.
    fn record(
        &mut self,
        target: &StressTarget,
        limit: Duration,
        plan: InputPlan,
        input: &[u8],
        result: CaseResult,
    ) {
        if self.is_done {
            return;
        }
        let has_crashed = self.shown.as_ref().is_some_and(|shown| shown.result.verdict != Verdict::Ac);
        let is_shown = match result.verdict {
            Verdict::Ac if self.longest.is_some_and(|(cpu_ms, _)| result.cpu_ms <= cpu_ms) => false,
            Verdict::Ac => {
                if self.is_clear_gain(result.cpu_ms, limit) {
                    self.last_gain = plan.index;
                }
                self.longest = Some((result.cpu_ms, plan));
                !has_crashed
            }
            Verdict::Re if target.is_unconfirmed(Reference::Nobody, Verdict::Re) => !has_crashed,
            _ => {
                self.is_done = true;
                true
            }
        };
        if is_shown {
            self.shown = Some(Slowest { input: input.to_vec(), result, has_other_crash: has_crashed });
        }
    }
}

fn make(worker: &mut Worker, target: &StressTarget, plan: InputPlan) -> Result<Vec<u8>> {
    let inputs = &target.inputs;
    let request = InputRequest { seed: plan.seed, size: Size::Hard(plan.choices), pins: &[] };
    if !plan.has_one_test {
        match inputs.make(worker, request) {
            // Many tests of full size may be more than an input can hold.
            Err(InputError::NoneValid { .. }) => {}
            made => return Ok(made?),
        }
    }
    let mut pins = Vec::new();
    if let Some(spec) = inputs.spec_in_use()
        && let Some(size) = spec.main_size()
    {
        pins = pins_for_one_test(spec, size);
    }
    let request = InputRequest { pins: &pins, ..request };
    match inputs.make(worker, request) {
        // A guessed size may be more than an input can hold.
        Err(InputError::NoneValid { .. }) if !target.guesses.sizes.is_empty() => {
            Ok(inputs.make(worker, InputRequest { size: Size::Scale(100), ..request })?)
        }
        made => Ok(made?),
    }
}

fn try_input(
    worker: &mut Worker,
    target: &StressTarget,
    state: &Mutex<SearchState>,
    plan: InputPlan,
) -> Result<()> {
    let input = make(worker, target, plan)?;
    let path = stage(worker, &input)?;
    if let Some(rejection) = target.inputs.rejection(worker, &path)? {
        lock(state).stats.count_invalid(rejection);
        return Ok(());
    }
    let hash = InputHash::of(&input);
    let is_new = lock(state).tried.insert(hash);
    for (index, solution) in target.solutions.iter().enumerate() {
        if is_new && !lock(state).solutions[index].is_done {
            target.runs.fetch_add(1, Ordering::Relaxed);
            let result = solution.run(worker, &path, None)?;
            lock(state).solutions[index].record(target, solution.built.limits.cpu, plan, &input, result);
        }
    }
    let size = InputSize::of(&input);
    let stats = &mut lock(state).stats;
    stats.inputs += 1;
    stats.count_compared(hash, size);
    Ok(())
}
