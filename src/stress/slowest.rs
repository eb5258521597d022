//! Searches inputs of full size for the one that takes each solution longest.
//!
//! Standard shapes take turns with random ones, and with small changes to the slowest input so far. Those depend on
//! measured times, so a seed does not fix them.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use spec::{HardChoices, InputRequest, InputSize, Random, Size, Spec};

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
/// A run within this factor of the limit is close to it. Inputs that are made by hand are often that much harder.
const CLOSE: f64 = 1.5;
/// Real tests are seldom larger. If many tests of full size would be, most inputs hold just one.
const USUAL_BYTES: u64 = 16 * MIB;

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
    /// The solution also crashed on another input, which may be illegal.
    pub has_other_crash: bool,
}

/// All that decides one input.
#[derive(Clone, Copy)]
struct InputPlan {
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
    is_done: bool,
}

#[derive(Default)]
struct SearchState {
    stats: SearchStats,
    tried: HashSet<InputHash>,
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
    let state = Mutex::new(SearchState { solutions, ..SearchState::default() });
    let next = AtomicU64::new(0);
    let started = Instant::now();
    pool.on_each_worker(|worker| {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if search.is_past_the_end(index, started) || lock(&state).is_over() {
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
        if slowest.result.cpu_ms * CLOSE > millis(solution.built.limits.cpu) {
            return Some(Doubt::Close(solution.label));
        }
    }
    let has_done_all_runs = search.most_inputs.is_some_and(|most| stats.inputs >= most);
    (stats.compared() < ENOUGH_INPUTS && !has_done_all_runs).then_some(Doubt::FewInputs)
}

impl SearchState {
    fn is_over(&self) -> bool {
        self.error.is_some() || self.solutions.iter().all(|solution| solution.is_done)
    }

    fn plan(&self, inputs: &InputMaker, seed: u64, index: u64) -> InputPlan {
        let mut random = Random::stream(seed, index);
        let seed = random.bits();
        let bytes = inputs.spec_in_use().and_then(Spec::bytes_at_full_size);
        let has_one_test = bytes.is_none_or(|bytes| bytes > USUAL_BYTES);
        if index.is_multiple_of(2)
            && let Some(choices) = HardChoices::standard(index as usize / 2)
        {
            return InputPlan { seed, choices, has_one_test };
        }
        if index % 4 >= 2
            && let Some(spec) = inputs.spec_in_use()
            && let Some(slowest) = self.slowest_plan(&mut random)
        {
            return InputPlan { seed, choices: slowest.choices.changed(spec, &mut random), ..slowest };
        }
        InputPlan { seed, choices: HardChoices::any(&mut random), has_one_test: random.one_in(2) }
    }

    /// Returns the plan of the slowest input of one of the solutions that have not failed yet.
    fn slowest_plan(&self, random: &mut Random) -> Option<InputPlan> {
        let running = self.solutions.iter().filter(|solution| !solution.is_done);
        let longest: Vec<_> = running.filter_map(|solution| solution.longest).collect();
        if longest.is_empty() { None } else { Some(random.pick(&longest).1) }
    }
}

impl SolutionState {
    /// A crash on an input that may be illegal does not end the search, and is shown unless a limit is broken later.
    fn record(&mut self, target: &StressTarget, plan: InputPlan, input: &[u8], result: CaseResult) {
        if self.is_done {
            return;
        }
        let has_crashed = self.shown.as_ref().is_some_and(|shown| shown.result.verdict != Verdict::Ac);
        let is_shown = match result.verdict {
            Verdict::Ac if self.longest.is_some_and(|(cpu_ms, _)| result.cpu_ms <= cpu_ms) => false,
            Verdict::Ac => {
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

fn make(worker: &mut Worker, inputs: &InputMaker, plan: InputPlan) -> Result<Vec<u8>> {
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
    Ok(inputs.make(worker, InputRequest { pins: &pins, ..request })?)
}

fn try_input(
    worker: &mut Worker,
    target: &StressTarget,
    state: &Mutex<SearchState>,
    plan: InputPlan,
) -> Result<()> {
    let input = make(worker, &target.inputs, plan)?;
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
            lock(state).solutions[index].record(target, plan, &input, result);
        }
    }
    let size = InputSize::of(&input);
    let stats = &mut lock(state).stats;
    stats.inputs += 1;
    stats.count_compared(hash, size);
    Ok(())
}
