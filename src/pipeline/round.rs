//! Running and grading some tasks whose programs are built.

use std::collections::HashMap;
use std::sync::OnceLock;

use process::Warmth;

use crate::build::Failure;
use crate::model::{CaseResult, EventSink, NOT_HANDED_IN, Plan, Problem, Solution, SolutionResult, Task};
use crate::programs::Builds;
use crate::run::{BuiltSolution, Pool, Refusal, Sharing, Worker, limits};
use crate::state::{Cache, UsedFiles};
use crate::support::units::{KIB, millis};
use crate::verdict::Verdict;

/// With fewer cases, a host for warm runs would not pay for its start.
const MANY_CASES: usize = 12;
/// With so many solutions for each worker that may run warm, as in a class, workers do not share a solution.
const MANY_SOLUTIONS: usize = 4;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub fail_fast: bool,
    /// Reuse passes, and remember new ones.
    pub cached: bool,
    /// Finish each problem before the next one starts.
    pub one_at_a_time: bool,
    /// How many of the solutions that fail get an explanation.
    pub most_explained: usize,
    /// Gives the command that judges a solution again.
    pub rerun: &'a (dyn Fn(&Problem, &Solution) -> String + Sync),
}

/// Results of one problem that need no further run, by the positions of their solution and their case.
pub type KnownResults = HashMap<(usize, usize), CaseResult>;

/// What stays the same from the first task of a plan to the last.
#[derive(Clone, Copy)]
pub struct Round<'a> {
    pub plan: &'a Plan,
    pub builds: &'a Builds,
    pub pool: &'a Pool,
    pub options: Options<'a>,
}

/// A task with its problem as that was prepared.
#[derive(Clone, Copy)]
pub struct PreparedTask<'a> {
    pub problem: &'a Problem,
    pub task: &'a Task,
    pub known: &'a KnownResults,
}

impl Round<'_> {
    /// Returns one graded result for each task, in the same order.
    pub fn judge(&self, tasks: &[PreparedTask], observer: &mut EventSink) -> Vec<SolutionResult> {
        let Options { fail_fast, cached, rerun, .. } = self.options;
        let builds: Vec<_> =
            tasks.iter().map(|it| self.builds.to_judge(it.problem, &it.solution().origin)).collect();
        let mut used = UsedFiles::default();
        let mut blanks = Vec::new();
        let mut runs = Vec::new();
        for (&prepared, built) in tasks.iter().zip(&builds) {
            let solution = prepared.solution();
            blanks.push(SolutionResult {
                rerun: rerun(prepared.problem, solution),
                ..prepared.blank_result(built)
            });
            let cache = match built {
                Ok(built) if cached => Cache::open(self.plan, solution, built, &mut used),
                _ => None,
            };
            runs.push(TaskRun { prepared, built: built.as_ref().ok(), cache, syntax_check: OnceLock::new() });
        }

        let warm_count = runs.iter().filter(|run| run.may_run_warm()).count();
        let is_crowd = !fail_fast && !cached && warm_count >= MANY_SOLUTIONS * self.pool.jobs();
        let sharing = if is_crowd { Sharing::Solutions } else { Sharing::Cases };
        let results = self.pool.judge_all(blanks, fail_fast, sharing, observer, |worker, slot| {
            runs[slot.solution].judge_case(worker, self.builds, slot.case)
        });

        for (run, result) in runs.into_iter().zip(&results) {
            if let Some(cache) = run.cache {
                cache.save();
            }
            // A later run under `--cached` must not bring back a pass that has just been seen to fail.
            if !cached && result.verdict.is_failure() && !result.as_expected {
                Cache::forget(run.prepared.problem, &result.source);
            }
        }
        results
    }
}

/// What the workers share while they judge the cases of one task.
struct TaskRun<'a> {
    prepared: PreparedTask<'a>,
    /// It is `None` if the solution or one of its helpers was not built.
    built: Option<&'a BuiltSolution<'a>>,
    cache: Option<Cache<'a>>,
    syntax_check: OnceLock<Result<(), Failure>>,
}

impl TaskRun<'_> {
    /// `index` counts the task's own cases. A script's syntax is checked at its first failure, and an error there
    /// takes the place of all its verdicts.
    fn judge_case(&self, worker: &mut Worker, builds: &Builds, index: usize) -> Result<CaseResult, Refusal> {
        let position = self.prepared.task.cases[index];
        let Some(built) = self.built else { return Ok(self.prepared.not_run(position)) };
        let warmth = if index > 0 && self.is_worth_warming() { Warmth::Judging } else { Warmth::Cold };
        let result = worker.with_warmth(warmth, |worker| self.recall_or_run(worker, built, position));
        if result.verdict == Verdict::Ac {
            return Ok(result);
        }
        let Err(failure) = self.syntax_check.get_or_init(|| builds.check_syntax(worker, built)) else {
            return Ok(result);
        };
        match refusal(failure) {
            Some(refusal) => Err(refusal),
            None => Ok(self.prepared.not_run(position)),
        }
    }

    /// Times that set or test a package's time limit must be those of new processes.
    fn is_worth_warming(&self) -> bool {
        let timing = &self.prepared.problem.package.timing;
        let is_measured = timing.derivation.is_some() || !timing.lower_bounds.is_empty();
        !is_measured && self.prepared.task.cases.len() >= MANY_CASES
    }

    fn may_run_warm(&self) -> bool {
        self.is_worth_warming() && self.built.is_some_and(BuiltSolution::may_be_judged_warm)
    }

    /// The result may be known from preparing the problem, or from the cache.
    fn recall_or_run(&self, worker: &mut Worker, built: &BuiltSolution, position: usize) -> CaseResult {
        let PreparedTask { problem, task, known } = self.prepared;
        let case = &problem.cases[position];
        let wanted = &self.prepared.solution().expectation;
        match (known.get(&(task.solution, position)), &self.cache) {
            (Some(pass), Some(cache)) if pass.verdict == Verdict::Ac => {
                cache.recall_or(case, wanted, || pass.clone())
            }
            (Some(result), _) => result.clone(),
            (None, Some(cache)) => cache.recall_or(case, wanted, || worker.judge(built, case)),
            (None, None) => worker.judge(built, case),
        }
    }
}

/// Returns `None` for a build that was cancelled.
fn refusal(failure: &Failure) -> Option<Refusal> {
    match failure {
        Failure::Compile(message) => Some((Verdict::Ce, message.clone())),
        Failure::Judge(message) => Some((Verdict::Je, message.clone())),
        Failure::Cancelled => None,
    }
}

impl<'a> PreparedTask<'a> {
    fn solution(&self) -> &'a Solution {
        &self.problem.solutions[self.task.solution]
    }

    fn not_run(&self, position: usize) -> CaseResult {
        CaseResult {
            name: self.problem.cases[position].name.clone(),
            index: position,
            ..CaseResult::default()
        }
    }

    /// Returns a result in which no case has run yet.
    pub fn blank_result(&self, built: &Result<BuiltSolution, Failure>) -> SolutionResult {
        let problem = self.problem;
        let solution = self.solution();
        let language = solution.source().map(|source| source.language.id.as_str());
        let limits = built.as_ref().map_or_else(|_| limits(problem, language, false), |built| built.limits);
        let stand_in = solution.stand_in.clone().unwrap_or_default();
        let (build_verdict, message) = if stand_in.not_handed_in {
            (Some(Verdict::Skip), Some(NOT_HANDED_IN.to_owned()))
        } else {
            built.as_ref().err().and_then(refusal).unzip()
        };
        SolutionResult {
            problem: problem.name.clone(),
            source: solution.label().to_owned(),
            approach_to: problem.loose.as_ref().and_then(|loose| loose.approach_to.clone()),
            submission: stand_in.submission,
            not_handed_in: stand_in.not_handed_in,
            upload: stand_in.upload,
            review: stand_in.review,
            doubt_of_problem: stand_in.doubt_of_problem,
            index: self.task.index,
            message,
            standard: built
                .as_ref()
                .ok()
                .and_then(|solution| solution.built.as_ref()?.older_standard.clone()),
            title: problem.settings.title.clone(),
            url: problem.settings.url.clone(),
            time_limit_ms: millis(limits.cpu),
            memory_limit_kib: limits.memory / KIB,
            total_cases: problem.cases.len(),
            build_verdict,
            expectation: solution.expectation.clone(),
            scoring: problem.scoring.clone(),
            stopping: problem.package.rules.stopping,
            guessed_cases: problem
                .loose
                .as_ref()
                .map(|loose| loose.guessed_cases.clone())
                .unwrap_or_default(),
            cases: self.task.cases.iter().map(|&position| self.not_run(position)).collect(),
            ..SolutionResult::default()
        }
    }
}
