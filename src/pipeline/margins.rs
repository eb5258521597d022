//! What a package promises of its own results: scores within their ranges, and times well clear of the limit.

use super::round::{KnownResults, Options, PreparedTask, Round};
use crate::model::{CaseResult, Cause, Problem, SCORE_SLACK, SolutionResult, Task, TimeBound};
use crate::support::error::Error;
use crate::support::names::is_within;
use crate::support::units::{decimal, millis, show_duration, show_millis};
use crate::verdict::Verdict;

/// Returns one error for each group in which some solution scores outside the group's range.
pub fn scores_out_of_range(problem: &Problem, results: &[SolutionResult]) -> Vec<Error> {
    let mut errors = Vec::new();
    for (group, [least, most]) in &problem.package.rules.score_ranges {
        for result in results {
            if result.cases.iter().any(|case| case.verdict != Verdict::Skip && is_within(&case.name, group))
                && let Some(score) = result.score_of(group)
                && !(least - SCORE_SLACK..=most + SCORE_SLACK).contains(&score)
            {
                let score = decimal(score, 6);
                let cause = format!(
                    "{} scores {score} in data/{group}, whose range is {least} to {most}",
                    result.source
                );
                errors
                    .push(Error::new(cause).at(&problem.name).advice("fix the groups' scores or the range"));
                break;
            }
        }
    }
    errors
}

/// `problem` has the limit that `results` were judged by, and `position` is its place in the plan.
pub fn times_near_the_limit(
    round: &Round,
    position: usize,
    problem: &Problem,
    results: &[SolutionResult],
) -> Vec<Error> {
    let timing = &problem.package.timing;
    let mut errors = Vec::new();
    let (Some(headroom), Some(margin)) = (timing.headroom, timing.safety_margin) else { return errors };
    // The checks of `--checked` slow a program down.
    if problem.settings.checked {
        return errors;
    }
    // A derived limit has its headroom already.
    if timing.derivation.is_none() {
        for bound in &timing.lower_bounds {
            errors.extend(not_fast_enough(problem, bound, headroom, results));
        }
    }
    for bound in &timing.upper_bounds {
        errors.extend(not_slow_enough(round, position, problem, bound, margin, results));
    }
    errors
}

/// The limit must be at least `headroom` times the time of a submission that passes.
fn not_fast_enough(
    problem: &Problem,
    bound: &TimeBound,
    headroom: f64,
    results: &[SolutionResult],
) -> Option<Error> {
    let ms = slowest(&cases_of(bound, results));
    if ms * headroom <= millis(problem.settings.time_limit) {
        return None;
    }
    let rule = format!("which must be {} times that (ac_to_time_limit)", decimal(headroom, 2));
    Some(too_near(problem, bound, ms, &rule).advice("raise the limit, or give another with -t"))
}

/// A submission that is meant to be too slow must take `margin` times the limit.
fn not_slow_enough(
    round: &Round,
    position: usize,
    problem: &Problem,
    bound: &TimeBound,
    margin: f64,
    results: &[SolutionResult],
) -> Option<Error> {
    let longer_limit = problem.settings.time_limit.mul_f64(margin);
    let mut cases = cases_of(bound, results);
    let is_clear =
        cases.iter().any(|case| case.cpu_ms >= millis(longer_limit) || case.cause == Some(Cause::Idle));
    if cases.is_empty() || is_clear {
        return None;
    }
    // A run is ended soon after the limit, and later cases are left out, so their times are not known yet.
    let unknown = cases.iter().filter(|case| matches!(case.verdict, Verdict::Tle | Verdict::Skip));
    let mut longer = problem.clone();
    longer.settings.time_limit = longer_limit;
    let again = judge_again(round, position, &longer, bound, unknown.map(|case| case.index).collect());
    if again.iter().any(|case| case.verdict == Verdict::Tle) || round.pool.cancel.is_set() {
        return None;
    }
    cases.extend(&again);
    let rule = format!("but must take {} times that (time_limit_to_tle)", decimal(margin, 2));
    Some(
        too_near(problem, bound, slowest(&cases), &rule)
            .advice("add a harder case, or give a lower limit with -t"),
    )
}

fn too_near(problem: &Problem, bound: &TimeBound, ms: f64, rule: &str) -> Error {
    let limit = show_duration(problem.settings.time_limit);
    Error::new(format!("{} takes {} under a limit of {limit}, {rule}", bound.label, show_millis(ms)))
        .at(&problem.name)
}

/// Returns no case unless the submission did what was expected, since it is reported otherwise.
fn cases_of<'a>(bound: &TimeBound, results: &'a [SolutionResult]) -> Vec<&'a CaseResult> {
    let mut cases = Vec::new();
    for result in results {
        if result.source == bound.label && result.as_expected && result.cases.len() == result.total_cases {
            cases.extend(bound.cases.iter().map(|&case| &result.cases[case]));
        }
    }
    cases
}

fn slowest(cases: &[&CaseResult]) -> f64 {
    cases.iter().map(|case| case.cpu_ms).fold(0.0, f64::max)
}

fn judge_again(
    round: &Round,
    position: usize,
    problem: &Problem,
    bound: &TimeBound,
    cases: Vec<usize>,
) -> Vec<CaseResult> {
    let Some(solution) = problem.solutions.iter().position(|it| it.label() == bound.label) else {
        return Vec::new();
    };
    let task = Task { index: 0, problem: position, solution, cases };
    let round = Round { options: Options { fail_fast: false, cached: false, ..round.options }, ..*round };
    let results =
        round.judge(&[PreparedTask { problem, task: &task, known: &KnownResults::new() }], &mut |_| {});
    results.into_iter().flat_map(|result| result.cases).collect()
}
