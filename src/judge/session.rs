//! Judging a whole plan: build, then all cases of all solutions through one pool, with results in plan order.

use std::sync::{Mutex, PoisonError};

use super::{CaseResult, Entrant, Mode, Pool, SolutionResult, Wanted, entrant};
use crate::build::Failure;
use crate::plan::{Plan, Task};
use crate::support::units::{KIB, millis};
use crate::support::verdict::Verdict;

/// How many of a solution's failures keep their diff and excerpts.
const DETAILED_FAILURES: usize = 10;

pub struct Options<'a> {
    pub mode: Mode,
    pub fail_fast: bool,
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
    let mut wanted = Wanted::new(options.mode);
    for task in plan.tasks.iter().filter(|task| !task.cases.is_empty()) {
        wanted.entrant(plan.problem_of(task), &plan.solution_of(task).origin);
    }
    let shared_observer = Mutex::new(&mut *observer);
    let builds = wanted.build(pool, &plan.workspace, |label, done, total| {
        shared_observer.lock().unwrap_or_else(PoisonError::into_inner)(Event::Building {
            label,
            done,
            total,
        });
    });
    let entrants: Vec<_> = plan
        .tasks
        .iter()
        .map(|task| builds.entrant(plan.problem_of(task), &plan.solution_of(task).origin))
        .collect();

    let mut tally =
        Tally { sheets: Vec::new(), reported: 0, stop_after: None, fail_fast: options.fail_fast, observer };
    let mut runs = Vec::new();
    for (index, (task, entrant)) in plan.tasks.iter().zip(&entrants).enumerate() {
        let to_run = if entrant.is_ok() { task.cases.len() } else { 0 };
        runs.extend((0..to_run).map(|position| (index, position)));
        tally.open(blank_result(plan, task, entrant, options), to_run);
    }
    (tally.observer)(Event::Judging { cases: runs.len() });
    tally.report_finished();

    let tally = Mutex::new(tally);
    let lock = || tally.lock().unwrap_or_else(PoisonError::into_inner);
    pool.for_each(runs.len(), |worker, run| {
        let (index, position) = runs[run];
        let (task, wanted) = (&plan.tasks[index], lock().wants((index, position)));
        let entrant = entrants[index].as_ref().ok().filter(|_| wanted);
        let result =
            entrant.map(|entrant| worker.judge(entrant, &entrant.problem.cases[task.cases[position]]));
        lock().enter((index, position), result);
    });
    tally.into_inner().unwrap_or_else(PoisonError::into_inner).close()
}

/// A result in which no case has run yet.
fn blank_result(
    plan: &Plan,
    task: &Task,
    entrant: &Result<Entrant, Failure>,
    options: &Options,
) -> SolutionResult {
    let (problem, solution) = (plan.problem_of(task), plan.solution_of(task));
    let language = solution.source().map(|source| source.language.id.as_str());
    let limits =
        entrant.as_ref().map_or_else(|_| entrant::limits(problem, language, false), |entrant| entrant.limits);
    let (build_verdict, message) = match entrant {
        Err(Failure::Compile(message)) => (Some(Verdict::Ce), Some(message.clone())),
        Err(Failure::Judge(message)) => (Some(Verdict::Je), Some(message.clone())),
        _ => (None, None),
    };
    let skipped =
        |&case: &usize| CaseResult { name: problem.cases[case].name.clone(), ..CaseResult::default() };
    SolutionResult {
        problem: problem.name.clone(),
        source: solution.label().to_owned(),
        message,
        title: problem.settings.title.clone(),
        url: problem.settings.url.clone(),
        time_limit_ms: millis(limits.cpu),
        memory_limit_kib: limits.memory / KIB,
        total_cases: problem.cases.len(),
        build_verdict,
        expectation: solution.expectation.clone(),
        scoring: problem.scoring.clone(),
        rerun: (options.rerun)(task),
        cases: task.cases.iter().map(skipped).collect(),
        ..SolutionResult::default()
    }
}

/// A task, and a position among its cases.
type Place = (usize, usize);

/// The one consumer of results.
struct Tally<'a> {
    sheets: Vec<Sheet>,
    reported: usize,
    /// The earliest unexpected result under `--fail-fast`.
    stop_after: Option<Place>,
    fail_fast: bool,
    observer: &'a mut (dyn FnMut(Event) + Send),
}

struct Sheet {
    result: SolutionResult,
    outstanding: usize,
    /// The positions of the cases that keep their detail.
    detailed: Vec<usize>,
}

impl Tally<'_> {
    fn open(&mut self, result: SolutionResult, outstanding: usize) {
        self.sheets.push(Sheet { result, outstanding, detailed: Vec::new() });
    }

    fn wants(&self, place: Place) -> bool {
        self.stop_after.is_none_or(|last| place <= last)
    }

    fn stop(&mut self, place: Place) {
        if self.fail_fast && self.wants(place) {
            self.stop_after = Some(place);
        }
    }

    fn enter(&mut self, place: Place, result: Option<CaseResult>) {
        let sheet = &mut self.sheets[place.0];
        sheet.outstanding -= 1;
        if let Some(result) = result {
            let unexpected = result.verdict.is_failure()
                && !sheet.result.expectation.permits(&result.name, result.verdict);
            sheet.keep(place.1, result);
            if unexpected {
                self.stop(place);
            }
            (self.observer)(Event::Judged { unexpected });
        }
        self.report_finished();
    }

    fn report_finished(&mut self) {
        while let Some(sheet) = self.sheets.get_mut(self.reported).filter(|sheet| sheet.outstanding == 0) {
            // What other workers judged past the first failure is dropped, so that the job count never shows.
            for (position, case) in sheet.result.cases.iter_mut().enumerate() {
                if self.stop_after.is_some_and(|last| (self.reported, position) > last) {
                    *case = CaseResult { name: std::mem::take(&mut case.name), ..CaseResult::default() };
                }
            }
            sheet.result.settle();
            (self.observer)(Event::Settled(&sheet.result));
            if !sheet.result.as_expected && sheet.result.verdict != Verdict::Skip {
                self.stop((self.reported, usize::MAX));
            }
            self.reported += 1;
        }
    }

    /// After a cancellation some cases never come; they stay SKIP.
    fn close(mut self) -> Vec<SolutionResult> {
        self.sheets.iter_mut().for_each(|sheet| sheet.outstanding = 0);
        self.report_finished();
        self.sheets.into_iter().map(|sheet| sheet.result).collect()
    }
}

impl Sheet {
    fn keep(&mut self, position: usize, result: CaseResult) {
        if result.detail.is_some() {
            self.detailed.push(position);
        }
        let cases = &mut self.result.cases;
        cases[position] = result;
        // Unexpected failures come first, since those are the ones that get shown.
        let expectation = &self.result.expectation;
        if self.detailed.len() > DETAILED_FAILURES {
            self.detailed.sort_by_key(|&at| (expectation.permits(&cases[at].name, cases[at].verdict), at));
            self.detailed.drain(DETAILED_FAILURES..).for_each(|at| cases[at].detail = None);
        }
    }
}
