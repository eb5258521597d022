//! One package after another: check its inputs, settle its time limit, judge its submissions, and show the grid.

use std::time::Duration;

use super::context::Context;
use super::verify::{Args, is_unexpected};
use crate::build::Failure;
use crate::model::{Derivation, Plan, Problem, Report, SolutionResult, Task};
use crate::plan::Entry;
use crate::process::Limits;
use crate::report::console::Console;
use crate::report::terminal::Terminal;
use crate::report::terminal::grid::{self, Grid};
use crate::run::{Builds, Event, Options, Pool, check_package, judge_tasks, unjudged};
use crate::support::paths;
use crate::support::units::millis;
use crate::support::verdict::Verdict;

/// The limit for the submissions whose times are to set the real one.
const PACING_LIMIT: Duration = Duration::from_secs(60);

pub struct Round<'a> {
    pub context: &'a Context,
    pub args: &'a Args,
    pub console: Console,
    pub plan: Plan,
    pub builds: &'a Builds,
    pub pool: &'a Pool,
    pub report: Report,
    /// How many packages have been shown.
    pub shown: usize,
}

/// The positions of the submissions that set the problem's time limit.
pub fn limit_setters<'a>(problem: &'a Problem, entry: &'a Entry) -> impl Iterator<Item = usize> + 'a {
    let labels = entry.package.timing.derivation.iter().flat_map(|derivation| &derivation.limit_setters);
    labels.filter_map(|label| problem.solutions.iter().position(|solution| solution.label() == label))
}

impl Round<'_> {
    pub fn verify(&mut self, problem: usize, entry: &Entry) {
        let (tasks, mut skipped) = self.tasks_and_skipped(problem, entry);
        let halted = self.is_halted(&[]);
        let mut inputs_checked = 0;
        if entry.whole && !halted && !self.args.share.failed {
            let (part, parts) =
                self.args.share.shard.as_ref().map_or((1, 1), |shard| (shard.part, shard.parts));
            let mut terminal = Terminal::new(self.console, [].into_iter());
            let is_ours = |position| position % parts == part - 1;
            let problem = &self.plan.problems[problem];
            let findings = check_package(
                problem,
                &entry.package.self_tests,
                is_ours,
                self.builds,
                self.pool,
                &mut |event| terminal.observe(event),
            );
            inputs_checked = findings.valid_inputs;
            self.report.errors.extend(findings.errors);
            self.report.notes.extend(entry.package.notes.iter().cloned());
        }

        let (mut results, mut pace_ms) = (Vec::new(), None);
        let derivation = entry.package.timing.derivation.as_ref().filter(|_| !tasks.is_empty());
        if let Some(derivation) = derivation.filter(|_| !halted) {
            (results, pace_ms) = self.derive_limit(problem, entry, derivation, &tasks);
        }
        let rest: Vec<_> =
            tasks.into_iter().filter(|task| results.iter().all(|done| done.index != task.index)).collect();
        results.extend(match self.is_halted(&results) || (derivation.is_some() && pace_ms.is_none()) {
            true => rest.iter().map(|task| unjudged(&self.plan, task)).collect(),
            false => self.judge(entry, &rest, self.args.work.fail_fast),
        });
        results.append(&mut skipped);
        let problem = &self.plan.problems[problem];
        results.sort_by_key(|result| result.index);
        if !halted && !results.is_empty() {
            let home = self.plan.project.label(&entry.site.shown);
            let timing = &entry.package.timing;
            grid::show(
                self.console,
                &Grid { problem, home: &home, timing, pace_ms, inputs_checked, results: &results },
                self.shown == 0,
            );
            self.shown += 1;
        }
        self.report.solutions.extend(results);
    }

    /// What can be judged of a problem, and the results of what cannot.
    fn tasks_and_skipped(&self, position: usize, entry: &Entry) -> (Vec<Task>, Vec<SolutionResult>) {
        let problem = &self.plan.problems[position];
        let listed = entry.package.skipped.iter().zip(entry.first_skipped..);
        let mut skipped: Vec<_> = listed
            .map(|(it, index)| SolutionResult::skipped(problem, &it.label, &it.reason, index))
            .collect();
        let mut tasks = Vec::new();
        for task in self.plan.tasks.iter().filter(|task| task.problem == position) {
            let solution = self.plan.solution_of(task);
            let excuse = match self.builds.solution(problem, &solution.origin) {
                Err(Failure::Compile(message)) => entry.package.excuse(solution.label(), &message),
                _ => None,
            };
            match excuse {
                Some(reason) => {
                    skipped.push(SolutionResult::skipped(problem, solution.label(), reason, task.index))
                }
                None => tasks.push(task.clone()),
            }
        }
        (tasks, skipped)
    }

    fn is_halted(&self, latest: &[SolutionResult]) -> bool {
        let has_failed = || self.report.solutions.iter().chain(latest).any(is_unexpected);
        self.pool.cancel.is_set() || (self.args.work.fail_fast && has_failed())
    }

    /// Sets the problem's limit. Returns the results of `tasks` that came of this, and the time that it was set by.
    fn derive_limit(
        &mut self,
        problem: usize,
        entry: &Entry,
        derivation: &Derivation,
        tasks: &[Task],
    ) -> (Vec<SolutionResult>, Option<f64>) {
        let all_cases: Vec<_> = (0..self.plan.problems[problem].cases.len()).collect();
        let pacing = limit_setters(&self.plan.problems[problem], entry).map(|solution| {
            let index =
                tasks.iter().find(|task| task.solution == solution).map_or(usize::MAX, |task| task.index);
            Task { index, problem, solution, cases: all_cases.clone() }
        });
        let pacing: Vec<_> = pacing.collect();
        self.plan.problems[problem].settings.time_limit = PACING_LIMIT;
        let paced = self.judge(entry, &pacing, false);
        let finished = paced.iter().flat_map(|result| &result.cases);
        let finished =
            finished.filter(|case| !matches!(case.verdict, Verdict::Tle | Verdict::Je | Verdict::Skip));
        let slowest_ms = finished.map(|case| case.cpu_ms).reduce(f64::max);
        let limit = slowest_ms.map_or(PACING_LIMIT, |slowest| derivation.limit(slowest));
        if slowest_ms.is_none() && !self.pool.cancel.is_set() {
            let name = &self.plan.problems[problem].name;
            self.report.errors.push(format!(
                "{name}: no time limit is given, and no accepted submission ran to derive one from; pass -t"
            ));
        }
        self.plan.problems[problem].settings.time_limit = limit;

        let mut kept = Vec::new();
        for (mut result, pacing) in paced.into_iter().zip(&pacing) {
            // A run that slept for long would have been stopped under the real limit.
            let holds = result
                .cases
                .iter()
                .all(|case| case.verdict == Verdict::Tle || case.wall_ms <= millis(Limits::backstop(limit)));
            if holds && tasks.iter().any(|task| task.index == pacing.index && task.cases == pacing.cases) {
                result.time_limit_ms =
                    (result.time_limit_ms * limit.div_duration_f64(PACING_LIMIT) * 1e3).round() / 1e3;
                result.rerun = self.rerun(entry, pacing);
                kept.push(result);
            }
        }
        (kept, slowest_ms)
    }

    fn judge(&self, entry: &Entry, tasks: &[Task], fail_fast: bool) -> Vec<SolutionResult> {
        let work = &self.args.work;
        let rerun = |task: &Task| self.rerun(entry, task);
        let options = Options { mode: work.judging.mode(), fail_fast, cached: work.cached, rerun: &rerun };
        let mut terminal = Terminal::new(self.console, [].into_iter());
        judge_tasks(&self.plan, tasks, self.builds, self.pool, &options, &mut |event| match event {
            Event::Settled(_) => {}
            progress => terminal.observe(progress),
        })
    }

    /// The command that judges just this task, under the same limit.
    fn rerun(&self, entry: &Entry, task: &Task) -> String {
        let mut judging = self.args.work.judging.clone();
        if entry.package.timing.derivation.is_some() {
            judging.time_limit = Some(self.plan.problem_of(task).settings.time_limit);
        }
        let substitute = self.args.work.substitute.words();
        let target = match substitute.is_empty() {
            true => self.plan.project.root.join(self.plan.solution_of(task).label()),
            false => entry.site.shown.clone(),
        };
        let target = Some(paths::label(&self.context.start, &target)).filter(|path| !path.is_empty());
        self.context
            .command(&[vec!["verify".into()], Vec::from_iter(target), substitute, judging.words()].concat())
    }
}
