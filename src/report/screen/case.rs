//! The middle of the screen: what is wrong with the solution, and the case that is shown.

use colored::Colorize;
use compare::Side;

use super::panes;
use crate::model::{Case, CaseResult, Excerpt, Finding, PassCheck};
use crate::report::console::Verbosity;
use crate::report::text::line::{StyledLine, styled};
use crate::report::text::{failure, solution};
use crate::run::show;
use crate::support::error::Error;
use crate::support::text::printable;
use crate::verdict::Verdict;
use crate::watch::Entry;

/// Of each input and output, unless all lines are asked for.
const USUAL_LINES: usize = 10;

pub fn lines(entry: &Entry, shows_all: bool, width: usize) -> Vec<StyledLine> {
    let mut lines = Vec::new();
    if entry.problem().is_some_and(|problem| problem.cases.is_empty()) {
        lines.push(styled![" There are no cases yet. Paste one here, or press a and type it."]);
        if entry.errors.len() == 1 {
            return lines;
        }
    }
    lines.extend(error_lines(&entry.errors));
    if let Some(result) = &entry.result {
        let verbosity = if shows_all { Verbosity::Verbose } else { Verbosity::Normal };
        for line in solution::reason(result, verbosity, usize::MAX) {
            lines.push(styled![" "].then(line));
        }
        if result.build_verdict.is_some() {
            return lines;
        }
    } else if entry.is_untouched == Some(true) && entry.stage.is_none() {
        lines.push(styled![format!(" Not started. Save {} to judge it.", printable(&entry.label)).dimmed()]);
        lines.push(StyledLine::default());
    }
    if let PassCheck::Fault { case, finding } = &entry.pass_check {
        lines.extend(luck_lines(case, finding));
    }
    if let Some(case) = entry.case() {
        lines.extend(case_lines(case, entry.result_of(case), shows_all, width));
    }
    lines
}

pub fn error_lines(errors: &[Error]) -> Vec<StyledLine> {
    let mut lines = Vec::new();
    for error in errors {
        for (index, line) in error.to_string().lines().enumerate() {
            let label = if index == 0 { " error: ".red().bold() } else { "   │ ".dimmed() };
            lines.push(styled![label, printable(line)]);
        }
    }
    lines
}

fn luck_lines(case: &str, finding: &Finding) -> Vec<StyledLine> {
    let place = finding.location().map_or(String::new(), |location| printable(format!("{location}: ")));
    let text = printable(format!("{} (case {case})", finding.text));
    let mut lines = vec![styled![" passes, but ".yellow().bold(), place.bold(), text]];
    lines.extend(failure::finding_lines(&Finding { text: String::new(), ..finding.clone() }));
    lines.push(StyledLine::default());
    lines
}

fn case_lines(case: &Case, result: Option<&CaseResult>, shows_all: bool, width: usize) -> Vec<StyledLine> {
    let mut lines = Vec::new();
    let mut excerpts = whole_excerpts(case, result);
    if !shows_all {
        excerpts.iter_mut().for_each(shorten);
    }
    let Some(result) = result else { return panes::lay_out(&excerpts, None, width).lines };
    lines.push(styled![" "].then(solution::case_headline(result)));
    let mut detail = result.detail.as_deref().cloned().unwrap_or_default();
    let first_wrong = detail.diff.iter().flat_map(|diff| &diff.lines).find(|line| line.side != Side::Both);
    let mut wrong_line = first_wrong.map(|line| (line.number as usize).saturating_sub(1));

    let mut of_one_test = Vec::new();
    for mut finding in detail.findings {
        if finding.title == "test" {
            of_one_test.extend(finding.excerpt.take());
        }
        lines.extend(failure::finding_lines(&finding));
    }
    if !shows_all && !of_one_test.is_empty() {
        // A crash ends the run, so the end of the debug output is that test's.
        if result.verdict == Verdict::Re {
            of_one_test.extend(excerpts.pop_if(|excerpt| excerpt.title.starts_with("stderr")));
        }
        wrong_line = first_difference(&of_one_test);
        excerpts = of_one_test;
        // The diff counts the lines of the whole output.
        detail.diff.take_if(|_| excerpts.len() > 2);
    }
    // These are there already, and longer. A checker's refusal also comes with both answers.
    let mut repeated = vec!["input", "stdout", "stderr"];
    if has_output(&detail.excerpts) && has_output(&excerpts) {
        repeated.extend(["expected", "output"]);
    }
    for excerpt in detail.excerpts {
        if !repeated.contains(&excerpt.title.as_str()) {
            excerpts.push(excerpt);
        }
    }
    lines.extend(detail.hints.iter().map(|hint| failure::hint_line(hint)));

    let panes = panes::lay_out(&excerpts, wrong_line, width);
    if !panes.marks_wrong_line {
        lines.extend(detail.diff.iter().flat_map(failure::diff_lines));
    }
    lines.push(StyledLine::default());
    lines.extend(panes.lines);
    lines
}

fn has_output(excerpts: &[Excerpt]) -> bool {
    excerpts.iter().any(|excerpt| excerpt.title == "output")
}

/// The case's files, and all that its run wrote.
fn whole_excerpts(case: &Case, result: Option<&CaseResult>) -> Vec<Excerpt> {
    let mut excerpts = Vec::from_iter(show::file("input", &case.input));
    excerpts.extend(case.expected.as_ref().and_then(|path| show::file("expected", path)));
    for excerpt in result.iter().flat_map(|result| &result.shown) {
        match excerpt.title.as_str() {
            "input" => {}
            "stdout" => excerpts.push(Excerpt { title: "output".into(), ..excerpt.clone() }),
            _ => excerpts.push(excerpt.clone()),
        }
    }
    excerpts
}

/// Keeps the end of debug output, where a crash shows, and the start of all else.
fn shorten(excerpt: &mut Excerpt) {
    let Some(surplus) = excerpt.lines.len().checked_sub(USUAL_LINES) else { return };
    if excerpt.title.starts_with("stderr") {
        excerpt.bytes_before += excerpt.lines.drain(..surplus).map(|line| line.len() as u64 + 1).sum::<u64>();
    } else {
        excerpt.bytes_after +=
            excerpt.lines.drain(USUAL_LINES..).map(|line| line.len() as u64 + 1).sum::<u64>();
    }
}

fn first_difference(excerpts: &[Excerpt]) -> Option<usize> {
    let expected = excerpts.iter().find(|excerpt| excerpt.title == "expected")?;
    let output = excerpts.iter().find(|excerpt| excerpt.title == "output")?;
    expected.lines.iter().zip(&output.lines).position(|(expected, found)| expected != found)
}
