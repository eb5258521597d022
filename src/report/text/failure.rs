//! Why a case failed: the difference, what went in and came out, and what to try next.

use colored::{ColoredString, Colorize};
use compare::{Diff, DiffLine, Side};

use super::columns::badge;
use super::line::{StyledLine, styled};
use crate::model::{CaseResult, Excerpt, Finding};
use crate::support::text::{count, printable, quoted};
use crate::support::units::{show_millis, show_size};
use crate::verdict::Verdict;

/// The titles' column.
const MARGIN: usize = 10;

pub fn headline(case: &CaseResult) -> StyledLine {
    let message = case.message.as_ref().map_or(String::new(), |message| format!(": {}", printable(message)));
    styled![badge(case.verdict, false), " ", format!("case {}", printable(&case.name)).bold(), message]
}

/// The headline and all that is known. `rerun` is the command that judges the whole solution again.
pub fn explanation(case: &CaseResult, rerun: Option<&str>) -> Vec<StyledLine> {
    let mut lines = vec![headline(case)];
    if let Some(detail) = &case.detail {
        lines.extend(detail.diff.iter().flat_map(diff_lines));
        lines.extend(detail.excerpts.iter().flat_map(excerpt_lines));
        // Such as an input without an expected file, which is run to see what it gives.
        if case.verdict == Verdict::Je && case.cpu_ms > 0.0 {
            lines.push(titled("time".dimmed(), styled![show_millis(case.cpu_ms)]));
        }
        lines.extend(detail.findings.iter().flat_map(finding_lines));
        lines.extend(detail.hints.iter().map(|hint| hint_line(hint)));
    }
    lines.extend(
        rerun.map(|command| titled("rerun".cyan(), styled![printable(rerun_case(command, &case.name))])),
    );
    lines
}

pub fn hint_line(hint: &str) -> StyledLine {
    titled("hint".yellow(), styled![printable(hint)])
}

/// Whether the line gives a command to copy, which a line break would spoil.
pub fn is_rerun(line: &StyledLine) -> bool {
    line.plain().trim_start().starts_with("rerun │")
}

/// The command that judges one case again.
pub fn rerun_case(command: &str, case: &str) -> String {
    format!("{command} --case{}{}", if case.starts_with('-') { "=" } else { " " }, quoted(case))
}

fn titled(title: ColoredString, text: StyledLine) -> StyledLine {
    styled![" ".repeat(MARGIN.saturating_sub(title.len())), title, " ", "│".dimmed(), " "].then(text)
}

/// One line of any text behind a title, such as `saved │ cases/a/1.in`.
pub fn titled_line(title: &str, text: &str) -> StyledLine {
    titled(title.dimmed(), styled![printable(text)])
}

fn remark(text: &str) -> StyledLine {
    titled("".dimmed(), styled![text.dimmed()])
}

pub fn finding_lines(finding: &Finding) -> Vec<StyledLine> {
    let mut lines = Vec::new();
    if !finding.text.is_empty() {
        let place = finding.location().map_or(String::new(), |location| printable(format!("{location}: ")));
        lines.push(titled(
            printable(&finding.title).yellow(),
            styled![place.bold(), printable(&finding.text)],
        ));
    }
    for (index, line) in finding.lines.iter().enumerate() {
        let code =
            styled![printable(&line.code), if line.repeats { "  (again and again)" } else { "" }.dimmed()];
        lines.push(if index == 0 {
            titled(line.location.line.to_string().dimmed(), code)
        } else {
            titled("called by".dimmed(), styled![printable(format!("{}: ", line.location))].then(code))
        });
    }
    lines.extend(finding.excerpt.iter().flat_map(excerpt_lines));
    lines
}

pub fn excerpt_lines(excerpt: &Excerpt) -> Vec<StyledLine> {
    let mut texts = Vec::new();
    if excerpt.bytes_before > 0 {
        texts.push(format!("… {} before", show_size(excerpt.bytes_before)).dimmed());
    }
    texts.extend(excerpt.lines.iter().map(|line| printable(line).normal()));
    if excerpt.bytes_after > 0 {
        texts.push(format!("… {} more", show_size(excerpt.bytes_after)).dimmed());
    }
    if texts.is_empty() {
        texts.push("(empty)".dimmed());
    }
    let title = printable(&excerpt.title);
    texts
        .into_iter()
        .enumerate()
        .map(|(index, text)| titled(if index == 0 { title.dimmed() } else { "".normal() }, styled![text]))
        .collect()
}

pub fn diff_lines(diff: &Diff) -> Vec<StyledLine> {
    let mut lines = vec![titled("diff".dimmed(), styled!["- expected".green(), "  ", "+ found".red()])];
    if diff.lines_before > 0 {
        lines.push(remark(&format!("… {} before", count(diff.lines_before as usize, "line"))));
    }
    lines.extend(diff.lines.iter().map(diff_line));
    if diff.expected_after + diff.found_after > 0 {
        let [expected, found] =
            [diff.expected_after, diff.found_after].map(|lines| count(lines as usize, "more line"));
        let after = if expected == found { found } else { format!("{expected} expected, {found} found") };
        lines.push(remark(&format!("… {after}")));
    }
    lines
}

fn diff_line(line: &DiffLine) -> StyledLine {
    let sign = match line.side {
        Side::Both => " ",
        Side::Expected => "-",
        Side::Found => "+",
    };
    let mut text = styled![painted(sign, line.side), " "];
    for span in &line.spans {
        let piece = painted(&printable(&span.text), line.side);
        text.0.push(if span.changed { piece.bold().reversed() } else { piece });
    }
    titled(line.number.to_string().dimmed(), text)
}

fn painted(text: &str, side: Side) -> ColoredString {
    match side {
        Side::Both => text.normal(),
        Side::Expected => text.green(),
        Side::Found => text.red(),
    }
}
