//! From a plan to its report: build, prepare each problem, run and grade, then explain.

use std::slice;
use std::time::SystemTime;

use super::explaining::explain_failures;
use super::margins::{scores_out_of_range, times_near_the_limit};
use super::prepare::PreparedProblem;
use super::review::mark_failures_of_form;
use super::round::{Options, PreparedTask, Round};
use super::time_limit::limit_setters;
use crate::build::Failure;
use crate::explain::Explainer;
use crate::model::{Event, EventSink, Plan, Problem, ProblemResult, Report, SolutionResult};
use crate::programs::{Need, build};
use crate::run::Pool;
use crate::state::{Cache, Recording};
use crate::support::error::Error;
use crate::support::paths;

pub fn judge(plan: &Plan, pool: &Pool, options: Options, observer: &mut EventSink) -> Report {
    let started = SystemTime::now();
    let mut recording = Recording::begin(plan);
    if options.cached {
        Cache::clean(&plan.project);
        pool.observe_files();
    }
    let builds = build(&needs(plan), pool, observer);

    let round = Round { plan, builds: &builds, pool, options };
    let mut report = Report::before_judging(plan);
    if options.one_at_a_time {
        for position in 0..plan.problems.len() {
            judge_alone(&round, position, &mut report, &mut recording, observer);
        }
    } else {
        judge_together(&round, &mut report, observer);
    }
    recording.finish(&report.solutions);
    name_sources_with_unfit_cases(plan, &mut report);

    let explainer = Explainer { pool, builds: &builds, since: started };
    explain_failures(&explainer, plan, &mut report.solutions, options.most_explained, observer);
    mark_failures_of_form(&mut report.solutions);
    report
}

/// Such a source is neither passed nor blamed, so the run is not complete.
fn name_sources_with_unfit_cases(plan: &Plan, report: &mut Report) {
    let unfit = report.solutions.iter().filter(|result| result.has_unfit_cases());
    let sources: Vec<_> = unfit.map(|result| result.source.clone().into()).collect();
    let Some(labels) = paths::some_labels(&plan.project.root, &sources) else { return };
    let error = Error::new("not judged, since the only cases that fail may be another problem's")
        .at(labels)
        .advice(
            "to judge a source on those cases, give its path; if it has other cases, put them in tests/NAME/; \
             if it is a generator or a checker, name it gen.* or checker.*",
        );
    if plan.allows_skips {
        report.notes.push(error.to_string());
    } else {
        report.errors.push(error);
    }
}

/// Lists all that has to be built for the plan.
fn needs(plan: &Plan) -> Vec<(&Problem, Need<'_>)> {
    let mut needs = Vec::new();
    for task in plan.tasks.iter().filter(|task| !task.cases.is_empty()) {
        let problem = plan.problem_of(task);
        let mut solutions = limit_setters(problem);
        solutions.push(task.solution);
        for solution in solutions {
            let origin = &problem.solutions[solution].origin;
            if must_know_compile_errors_early(problem) {
                needs.push((problem, Need::Judge(origin)));
            } else {
                needs.push((problem, Need::JudgeWithLateSyntaxCheck(origin)));
            }
        }
    }
    for (position, problem) in plan.problems.iter().enumerate() {
        for case in plan.cases_due(position) {
            needs.push((problem, Need::MakeCase(&problem.cases[case])));
        }
    }
    for problem in plan.problems.iter().filter(|problem| problem.package.self_check.is_some()) {
        needs.push((problem, Need::ValidateInputs));
        needs.push((problem, Need::CheckOutputs));
    }
    needs
}

/// A package asks at once whether a solution compiles, and so does a generated case that needs its answer.
fn must_know_compile_errors_early(problem: &Problem) -> bool {
    problem.package.self_check.is_some() || problem.cases.iter().any(|case| case.generated.is_some())
}

/// Prepares every problem first, so that the cases of all problems share the workers.
fn judge_together(round: &Round, report: &mut Report, observer: &mut EventSink) {
    let is_stopped = round.pool.cancel.is_set();
    let mut problems = Vec::new();
    for position in 0..round.plan.problems.len() {
        let mut prepared = PreparedProblem::new(round.plan, position, is_stopped);
        prepared.prepare(round, report, observer);
        problems.push(prepared);
    }
    report.solutions = run_tasks(round, &problems, observer);
}

/// Judges the problem at `position` to its end, and checks what a package promises of its results.
fn judge_alone(
    round: &Round,
    position: usize,
    report: &mut Report,
    recording: &mut Recording,
    observer: &mut EventSink,
) {
    let cancel = &round.pool.cancel;
    let is_stopped = cancel.is_set()
        || (round.options.fail_fast && report.solutions.iter().any(SolutionResult::blocks_the_gate));
    let earlier_errors = report.errors.len();
    let mut prepared = PreparedProblem::new(round.plan, position, is_stopped);
    prepared.prepare(round, report, observer);
    let mut results = run_tasks(round, slice::from_ref(&prepared), observer);
    results.sort_by_key(|result| result.index);

    let problem = &*prepared.problem;
    let checks_itself = problem.package.self_check.is_some();
    if !is_stopped && !results.is_empty() {
        observer(Event::Finished(ProblemResult {
            problem,
            slowest_ms: prepared.slowest_ms,
            valid_inputs: prepared.valid_inputs,
            results: &results,
        }));
        report.errors.extend(scores_out_of_range(problem, &results));
        if checks_itself && !cancel.is_set() {
            report.errors.extend(times_near_the_limit(round, position, problem, &results));
        }
    }
    if checks_itself && !is_stopped && !cancel.is_set() {
        let has_errors = report.errors.len() > earlier_errors;
        recording.checked(&round.plan.problems[position], has_errors);
    }
    report.solutions.append(&mut results);
}

/// Returns a result for each solution of `problems`, also for one that did not run. The problems must be
/// neighbours in the plan.
fn run_tasks(round: &Round, problems: &[PreparedProblem], observer: &mut EventSink) -> Vec<SolutionResult> {
    let Some(first) = problems.first() else { return Vec::new() };
    let positions = first.position..first.position + problems.len();
    let mut due = Vec::new();
    let mut left_out = Vec::new();
    for task in round.plan.tasks.iter().filter(|task| positions.contains(&task.problem)) {
        let prepared = &problems[task.problem - first.position];
        let prepared_task = PreparedTask { problem: &prepared.problem, task, known: &prepared.known };
        if prepared.can_run(task) {
            due.push(prepared_task);
        } else {
            left_out.push(prepared_task.blank_result(&Err(Failure::Cancelled)));
        }
    }
    let mut results = round.judge(&due, observer);
    results.extend(left_out);
    for PreparedProblem { problem, .. } in problems {
        for program in &problem.package.skipped {
            results.push(SolutionResult::skipped(problem, &program.label, &program.reason, program.index));
        }
    }
    results
}
