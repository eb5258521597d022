//! How a solution compares with what was expected of it, for every report.

use crate::model::{CaseResult, SolutionResult};
use crate::support::units::decimal;
use crate::support::verdict::Verdict;

/// Whether there is something to fix. A solution that merely did not get its turn has nothing.
pub fn needs_fixing(solution: &SolutionResult) -> bool {
    solution.has_judge_error()
        || !solution.as_expected
            && !solution.is_skipped()
            && (solution.message.is_some() || solution.verdict.is_failure())
}

pub fn is_unexpected(solution: &SolutionResult, case: &CaseResult) -> bool {
    case.verdict == Verdict::Je
        || case.verdict.is_failure() && !solution.expectation.permits(&case.name, case.verdict)
}

/// `30/100`, where there is a score.
pub fn score(solution: &SolutionResult) -> Option<String> {
    let most = solution.scoring.as_ref().and_then(|scoring| scoring.points);
    let figures: Vec<_> =
        [solution.score?].into_iter().chain(most).map(|points| decimal(points, 3)).collect();
    Some(figures.join("/"))
}
