//! Judging a whole plan: build, then all cases of all solutions through one pool, with results in plan order.

use std::sync::{Mutex, PoisonError};

use super::cache::Cache;
use super::tally::Tally;
use super::{BuildPlan, Builds, BuiltSolution, History, Mode, Pool, built_solution};
use crate::build::Failure;
use crate::model::{CaseResult, Plan, SolutionResult, Task};
use crate::support::locks::lock;
use crate::support::units::{KIB, millis};
use crate::support::verdict::Verdict;

pub struct Options<'a> {
    pub mode: Mode,
    pub fail_fast: bool,
    /// Reuse passes, and remember new ones.
    pub cached: bool,
    /// Gives the command that judges a task again.
    pub rerun: &'a (dyn Fn(&Task) -> String + Sync),
}

pub enum Event<'a> {
    Building {
        label: &'a str,
        done: usize,
        total: usize,
    },
    /// Building is over, and this many cases are to come.
    Judging {
        cases: usize,
    },
    Judged {
        unexpected: bool,
    },
    /// A solution's final result. These come in the order of the plan.
    Settled(&'a SolutionResult),
}

/// Tells `observer` of each event, from any thread but one at a time.
pub fn judge_plan(
    plan: &Plan,
    pool: &Pool,
    options: &Options,
    observer: &mut (dyn FnMut(Event) + Send),
) -> Vec<SolutionResult> {
    let mut wanted = BuildPlan::new(options.mode);
    for task in plan.tasks.iter().filter(|task| !task.cases.is_empty()) {
        wanted.entrant(plan.problem_of(task), &plan.solution_of(task).origin);
    }
    let shared_observer = Mutex::new(&mut *observer);
    let builds = wanted.build(pool, &plan.project, |label, done, total| {
        lock(&shared_observer)(Event::Building { label, done, total });
    });
    judge_tasks(plan, &plan.tasks, &builds, pool, options, observer)
}

/// Judges some tasks whose programs are built already.
pub fn judge_tasks(
    plan: &Plan,
    tasks: &[Task],
    builds: &Builds,
    pool: &Pool,
    options: &Options,
    observer: &mut (dyn FnMut(Event) + Send),
) -> Vec<SolutionResult> {
    let entrants: Vec<_> = tasks
        .iter()
        .map(|task| builds.entrant(plan.problem_of(task), &plan.solution_of(task).origin))
        .collect();

    let mut tally = Tally::new(options.fail_fast, observer);
    let mut runs = Vec::new();
    for (index, (task, entrant)) in tasks.iter().zip(&entrants).enumerate() {
        let to_run = if entrant.is_ok() { task.cases.len() } else { 0 };
        runs.extend((0..to_run).map(|position| (index, position)));
        tally.open(blank_result(plan, task, entrant, (options.rerun)(task)), to_run);
    }
    // Where a failure can make the next case needless, workers are better spent on different solutions.
    if !options.fail_fast && tasks.iter().any(|task| !plan.problem_of(task).rules.stopping.is_never()) {
        runs.sort_by_key(|&(_, position)| position);
    }
    tally.begin();

    let open_cache = |(task, entrant): (&Task, _)| {
        let entrant = Result::as_ref(entrant).ok().filter(|_| options.cached)?;
        Cache::open(&plan.project, entrant, plan.solution_of(task).label(), options.mode)
    };
    let caches: Vec<_> = tasks.iter().zip(&entrants).map(open_cache).collect();
    let tally = Mutex::new(tally);
    pool.for_each(runs.len(), |worker, run| {
        let place @ (index, position) = runs[run];
        let wanted = lock(&tally).wants(place);
        let result = entrants[index].as_ref().ok().filter(|_| wanted).map(|entrant| {
            let case = &entrant.problem.cases[tasks[index].cases[position]];
            match &caches[index] {
                Some(cache) => cache.recall_or(case, || worker.judge(entrant, case)),
                None => worker.judge(entrant, case),
            }
        });
        lock(&tally).enter(place, result);
    });
    let results = tally.into_inner().unwrap_or_else(PoisonError::into_inner).close();

    caches.into_iter().flatten().for_each(Cache::save);
    for result in
        results.iter().filter(|result| !options.cached && result.verdict.is_failure() && !result.as_expected)
    {
        Cache::forget(&plan.project, &result.problem, &result.source, options.mode);
    }
    History::update(&plan.project, &results);
    results
}

/// The result of a task that did not get its turn.
pub fn unjudged(plan: &Plan, task: &Task) -> SolutionResult {
    blank_result(plan, task, &Err(Failure::Cancelled), String::new())
}

/// A result in which no case has run yet.
fn blank_result(
    plan: &Plan,
    task: &Task,
    entrant: &Result<BuiltSolution, Failure>,
    rerun: String,
) -> SolutionResult {
    let (problem, solution) = (plan.problem_of(task), plan.solution_of(task));
    let language = solution.source().map(|source| source.language.id.as_str());
    let limits = entrant
        .as_ref()
        .map_or_else(|_| built_solution::limits(problem, language, false), |entrant| entrant.limits);
    let (build_verdict, message) = match entrant {
        Err(Failure::Compile(message)) => (Some(Verdict::Ce), Some(message.clone())),
        Err(Failure::Judge(message)) => (Some(Verdict::Je), Some(message.clone())),
        _ => (None, None),
    };
    let skipped = |&case: &usize| CaseResult {
        name: problem.cases[case].name.clone(),
        index: case,
        ..CaseResult::default()
    };
    SolutionResult {
        problem: problem.name.clone(),
        source: solution.label().to_owned(),
        index: task.index,
        message,
        title: problem.settings.title.clone(),
        url: problem.settings.url.clone(),
        time_limit_ms: millis(limits.cpu),
        memory_limit_kib: limits.memory / KIB,
        total_cases: problem.cases.len(),
        build_verdict,
        expectation: solution.expectation.clone(),
        scoring: problem.scoring.clone(),
        stopping: problem.rules.stopping,
        rerun,
        cases: task.cases.iter().map(skipped).collect(),
        ..SolutionResult::default()
    }
}
