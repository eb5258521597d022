//! One solution's line, and what goes under it.

use colored::Colorize;

use super::columns::{badge, column_width, padded};
use super::failure;
use super::line::{StyledLine, styled};
use crate::language::compile_errors;
use crate::model::{CaseResult, NOT_HANDED_IN, SolutionResult};
use crate::report::console::Verbosity;
use crate::support::text::{clip, count, printable, thousands};
use crate::support::units::{KIB, decimal, show_millis, show_size};
use crate::verdict::Verdict;

/// What every report says of a pass under `compare = "none"`.
pub const NOT_CHECKED: &str = "not checked";

const INDENT: &str = "     ";
/// Failures of one solution that get a line each, after those explained in full.
const LISTED_FAILURES: usize = 5;
const COMPILER_LINES: usize = 40;

pub fn lines(
    result: &SolutionResult,
    label_width: usize,
    verbosity: Verbosity,
    explanations_left: &mut usize,
) -> Vec<StyledLine> {
    let shown = shown_lines(result);
    if verbosity == Verbosity::Quiet
        && shown.is_empty()
        && (result.as_expected || result.verdict == Verdict::Skip)
    {
        return Vec::new();
    }
    let mut body = body_without(result, verbosity, explanations_left, |case| !case.shown.is_empty());
    if !shown.is_empty() && body.first().is_none_or(|line| !line.plain().is_empty()) {
        body.insert(0, StyledLine::default());
    }
    let body = shown.into_iter().chain(body).map(|line| styled![INDENT].then(line));
    [headline(result, label_width)].into_iter().chain(body).collect()
}

/// What `--show` asked for.
fn shown_lines(result: &SolutionResult) -> Vec<StyledLine> {
    let mut lines = Vec::new();
    for case in result.cases.iter().filter(|case| !case.shown.is_empty()) {
        let permitted = result.expectation.permits(&case.name, case.verdict);
        lines.extend([StyledLine::default(), measured_line(case, permitted, 0)]);
        if permitted || case.detail.is_none() {
            lines.extend(case.shown.iter().flat_map(failure::excerpt_lines));
        } else {
            lines.extend(failure::explanation(&with_whole_excerpts(case), Some(&result.rerun)).drain(1..));
        }
    }
    lines
}

/// The case with all that its run read and wrote, in place of the few lines that its detail has of that.
fn with_whole_excerpts(case: &CaseResult) -> CaseResult {
    let mut whole = case.clone();
    let excerpts = &mut whole.detail_mut().excerpts;
    excerpts.retain(|excerpt| !case.shown.iter().any(|shown| shown.title.starts_with(&excerpt.title)));
    excerpts.splice(..0, case.shown.iter().cloned());
    whole
}

/// What goes under the solution's own line.
pub fn body(result: &SolutionResult, verbosity: Verbosity, explanations_left: &mut usize) -> Vec<StyledLine> {
    body_without(result, verbosity, explanations_left, |_| false)
}

fn body_without(
    result: &SolutionResult,
    verbosity: Verbosity,
    explanations_left: &mut usize,
    is_told: fn(&CaseResult) -> bool,
) -> Vec<StyledLine> {
    let mut body = Vec::new();
    body.extend(result.upload.as_ref().map(|upload| styled![printable(upload).dimmed()]));
    if !result.as_expected && !result.not_handed_in && result.message.is_some() {
        let most = match verbosity {
            Verbosity::Verbose => usize::MAX,
            _ if take(explanations_left) => COMPILER_LINES,
            _ => 3,
        };
        body.extend(reason(result, verbosity, most));
    }
    if result.build_verdict.is_none() {
        body.extend(case_lines(result, verbosity == Verbosity::Verbose, explanations_left, is_told));
    }
    body
}

/// Why it was not built, or how it missed what was expected of it, in at most `most` lines.
pub fn reason(result: &SolutionResult, verbosity: Verbosity, most: usize) -> Vec<StyledLine> {
    let Some(message) = result.message.as_ref().filter(|_| !result.as_expected) else { return Vec::new() };
    let from_compiler = result.verdict == Verdict::Ce;
    if from_compiler && verbosity != Verbosity::Verbose {
        return message_lines(&compile_errors::shortened(message), true, most);
    }
    message_lines(message, from_compiler, most)
}

/// A case's verdict, name, figures and message.
pub fn case_headline(case: &CaseResult) -> StyledLine {
    if case.verdict.is_failure() {
        return failure::headline(case);
    }
    let mut line = measured_line(case, true, 0);
    line.0.extend(case.remarks.iter().map(|remark| printable(format!(" {remark}")).yellow()));
    line
}

/// Takes one from `budget`. Returns `false` if none was left.
fn take(budget: &mut usize) -> bool {
    let has_some = *budget > 0;
    *budget = budget.saturating_sub(1);
    has_some
}

fn headline(result: &SolutionResult, label_width: usize) -> StyledLine {
    let wanted = result.as_expected || (result.verdict == Verdict::Ac && result.message.is_none());
    let mut line = styled![badge(result.verdict, wanted), " ", padded(&result.source, label_width), "  "];
    line = line.then(match (result.build_verdict, result.verdict) {
        _ if result.not_handed_in => styled![NOT_HANDED_IN],
        (Some(Verdict::Ce), _) => styled!["does not compile"],
        (Some(Verdict::Skip), _) => styled!["skipped"],
        (Some(_), _) => styled!["cannot be judged"],
        (None, Verdict::Skip) => styled!["not run"],
        (None, _) => {
            let passed = format!("{}/{}", result.count(Verdict::Ac), result.cases.len());
            styled![
                format!("{passed:>7} cases  {:>7} ", show_millis(result.slowest_ms())),
                format!("of {:<3}", show_millis(result.time_limit_ms)).dimmed(),
                format!("  {:>9}", show_size(result.peak_memory_kib() * KIB)),
            ]
        }
    });
    let mut parts = Vec::from_iter(score(result).map(|score| format!("score {score}").normal()));
    parts.extend(result.is_unchecked().then(|| NOT_CHECKED.yellow()));
    parts.extend(result.standard.as_ref().map(|standard| format!("as {standard}").yellow()));
    let undecided = result.cases.iter().filter(|case| case.may_be_right()).count();
    if undecided > 0 {
        parts.push(format!("{} may be right", thousands(undecided as u64)).yellow());
    }
    parts.extend(result.remarks().into_iter().map(|remark| printable(remark).yellow()));
    if result.as_expected && result.verdict.is_failure() {
        parts.push("as expected".green());
    }
    for (number, what) in [
        (result.cases.iter().filter(|case| case.cached).count(), "cached"),
        (result.cases.iter().filter(|case| case.attempts > 1 && !case.cached).count(), "run twice"),
        (result.count(Verdict::Skip), "not run"),
    ] {
        if number > 0 && result.build_verdict.is_none() && result.verdict != Verdict::Skip {
            parts.push(format!("{} {what}", thousands(number as u64)).dimmed());
        }
    }
    for part in parts {
        line = line.then(styled!["  ", part]);
    }
    line
}

/// A compiler's words stand behind a bar, as do those that follow the judge's own first line.
fn message_lines(message: &str, from_compiler: bool, most: usize) -> Vec<StyledLine> {
    let mut lines = Vec::new();
    for line in message.lines().take(most) {
        let line = clip(&printable(line), 400);
        let is_own_headline = lines.is_empty() && !from_compiler;
        lines.push(if is_own_headline { styled![line] } else { styled!["│".dimmed(), " ", line] });
    }
    if let left_out @ 1.. = message.lines().count().saturating_sub(most) {
        lines.push(styled![format!("│ … {}", count(left_out, "more line")).dimmed()]);
    }
    lines
}

fn case_lines(
    result: &SolutionResult,
    every_case: bool,
    explanations_left: &mut usize,
    is_told: fn(&CaseResult) -> bool,
) -> Vec<StyledLine> {
    let permitted = |case: &CaseResult| result.expectation.permits(&case.name, case.verdict);
    let failures: Vec<_> = result
        .cases
        .iter()
        .filter(|case| case.verdict.is_failure() && !permitted(case) && !is_told(case))
        .collect();
    let mut lines = Vec::new();
    if every_case {
        let width = column_width(result.cases.iter().map(|case| case.name.as_str()));
        lines.extend(result.cases.iter().map(|case| measured_line(case, permitted(case), width)));
    }
    // One failure of each kind tells more than several of the first kind.
    let mut explained: Vec<&CaseResult> = Vec::new();
    for &case in &failures {
        let is_new = every_case || explained.iter().all(|shown| shown.verdict != case.verdict);
        if is_new && case.detail.is_some() && take(explanations_left) {
            lines.push(StyledLine::default());
            lines.extend(failure::explanation(case, Some(&result.rerun)));
            explained.push(case);
        }
    }
    let rest: Vec<_> = failures
        .iter()
        .filter(|case| !every_case && !explained.iter().any(|shown| shown.name == case.name))
        .collect();
    if !explained.is_empty() {
        lines.push(StyledLine::default());
    }
    let listed = if *explanations_left == 0 && explained.is_empty() { 1 } else { LISTED_FAILURES };
    lines.extend(rest.iter().take(listed).map(|case| failure::headline(case)));
    if rest.len() > listed {
        let more = count(rest.len() - listed, "more failure");
        lines.push(styled![format!("… and {more}; -v lists every case").dimmed()]);
    }
    if !explained.is_empty() && !rest.is_empty() {
        lines.push(StyledLine::default());
    }
    lines
}

fn measured_line(case: &CaseResult, permitted: bool, width: usize) -> StyledLine {
    let start = styled![badge(case.verdict, permitted), " ", padded(&case.name, width)];
    if case.verdict == Verdict::Skip {
        return start;
    }
    let remark = if case.cached { "cached" } else { case.message.as_deref().unwrap_or("") };
    let time = show_millis(case.cpu_ms);
    let memory = show_size(case.memory_kib * KIB);
    start.then(styled![format!("  {time:>7}  {memory:>9}  "), printable(remark)])
}

/// `30/100`, where there is a score.
pub fn score(solution: &SolutionResult) -> Option<String> {
    let score = decimal(solution.score?, 3);
    match solution.scoring.as_ref().and_then(|scoring| scoring.points) {
        Some(most) => Some(format!("{score}/{}", decimal(most, 3))),
        None => Some(score),
    }
}

/// A student's mark or total, or `?` while it is not known.
pub fn show_mark(mark: Option<f64>) -> String {
    mark.map_or("?".to_owned(), |mark| decimal(mark, 2))
}
