//! What the file reports say about a run, in the terminal's words but without colour.

use super::console::Verbosity;
use super::terminal::{failure, solution, summary};
use crate::model::{CaseResult, Report, SolutionResult};

/// One line, such as `Failed: 2 of 3 solutions passed, 1 failed, 30 cases in 1.2 s`.
pub fn conclusion(report: &Report) -> String {
    let line = match summary::line(report) {
        Some(line) => uncoloured(&line),
        None if report.passed() => "Passed: there was nothing to judge".into(),
        None => "Incomplete: nothing was judged".into(),
    };
    match &report.shard {
        Some(shard) => format!("{line} (part {} of {})", shard.part, shard.parts),
        None => line,
    }
}

/// The source, and the problem too where one source may stand for several.
pub fn label(solution: &SolutionResult) -> String {
    match solution.source.contains(&solution.problem) {
        true => solution.source.clone(),
        false => format!("{} ({})", solution.source, solution.problem),
    }
}

/// Why a solution failed: the compiler's words, or its first failure of each kind.
pub fn account(solution: &SolutionResult) -> String {
    let lines = solution::lines(solution, 0, Verbosity::Normal, &mut 3);
    let body: Vec<_> = lines.iter().skip(1).map(|line| uncoloured(line)).collect();
    let indent = |line: &String| line.bytes().take_while(|&byte| byte == b' ').count();
    let margin = body.iter().filter(|line| !line.is_empty()).map(indent).min().unwrap_or(0);
    let body: Vec<_> = body.iter().map(|line| line.get(margin..).unwrap_or("")).collect();
    body.join("\n").trim_matches('\n').to_owned()
}

/// All that is known of one failure.
pub fn explanation(solution: &SolutionResult, case: &CaseResult) -> String {
    uncoloured(&failure::explanation(case, Some(&solution.rerun)).join("\n"))
}

/// Every escape character in the terminal's text is the judge's own, since `printable` spells out the rest.
fn uncoloured(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let first = pieces.next();
    first.into_iter().chain(pieces.map(|piece| piece.split_once('m').map_or("", |(_, rest)| rest))).collect()
}
