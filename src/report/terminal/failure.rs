//! Why a case failed: the difference, what went in and came out, and what to try next.

use colored::{ColoredString, Colorize};

use super::badge;
use crate::compare::{Diff, DiffLine, Side};
use crate::model::{CaseResult, Excerpt};
use crate::support::text::{count, printable, quoted};
use crate::support::units::show_size;

/// The titles' column.
const MARGIN: usize = 10;

pub fn headline(case: &CaseResult) -> String {
    let message = case.message.as_ref().map_or(String::new(), |message| format!(": {}", printable(message)));
    format!("{} {}{message}", badge(case.verdict, false), format!("case {}", printable(&case.name)).bold())
}

/// The headline and all that is known. `rerun` is the command that judges the whole solution again.
pub fn explanation(case: &CaseResult, rerun: Option<&str>) -> Vec<String> {
    let mut lines = vec![headline(case)];
    if let Some(detail) = &case.detail {
        lines.extend(detail.diff.iter().flat_map(diff_lines));
        lines.extend(detail.excerpts.iter().flat_map(excerpt_lines));
        lines.extend(detail.hints.iter().map(|hint| titled("hint".yellow(), &printable(hint))));
    }
    lines.extend(rerun.map(|command| titled("rerun".cyan(), &printable(rerun_case(command, &case.name)))));
    lines
}

/// The command that judges one case again.
pub fn rerun_case(command: &str, case: &str) -> String {
    format!("{command} --case{}{}", if case.starts_with('-') { "=" } else { " " }, quoted(case))
}

fn titled(title: ColoredString, text: &str) -> String {
    format!("{}{title} {} {text}", " ".repeat(MARGIN.saturating_sub(title.len())), "│".dimmed())
        .trim_end()
        .to_owned()
}

fn aside(title: &str, text: &str) -> String {
    titled(title.dimmed(), &text.dimmed().to_string())
}

pub fn excerpt_lines(excerpt: &Excerpt) -> Vec<String> {
    let gap = |bytes: u64, word: &str| {
        (bytes > 0).then(|| format!("… {} {word}", show_size(bytes)).dimmed().to_string())
    };
    let mut texts = Vec::from_iter(gap(excerpt.bytes_before, "before"));
    texts.extend(excerpt.lines.iter().map(printable).chain(gap(excerpt.bytes_after, "more")));
    if texts.is_empty() {
        texts.push("(empty)".dimmed().to_string());
    }
    let title = printable(&excerpt.title);
    texts
        .iter()
        .enumerate()
        .map(|(index, text)| titled(if index == 0 { title.dimmed() } else { "".normal() }, text))
        .collect()
}

pub fn diff_lines(diff: &Diff) -> Vec<String> {
    let mut lines = vec![titled("diff".dimmed(), &format!("{}  {}", "- expected".green(), "+ found".red()))];
    if diff.lines_before > 0 {
        lines.push(aside("", &format!("… {} before", count(diff.lines_before as usize, "line"))));
    }
    lines.extend(diff.lines.iter().map(diff_line));
    if diff.expected_after + diff.found_after > 0 {
        let [expected, found] =
            [diff.expected_after, diff.found_after].map(|lines| count(lines as usize, "more line"));
        lines.push(aside(
            "",
            &if expected == found {
                format!("… {found}")
            } else {
                format!("… {expected} expected, {found} found")
            },
        ));
    }
    lines
}

fn diff_line(line: &DiffLine) -> String {
    let paint = |text: &str| match line.side {
        Side::Both => text.normal(),
        Side::Expected => text.green(),
        Side::Found => text.red(),
    };
    let sign = match line.side {
        Side::Both => " ",
        Side::Expected => "-",
        Side::Found => "+",
    };
    let spans = line.spans.iter().map(|span| match paint(&printable(&span.text)) {
        text if span.changed => text.bold().reversed().to_string(),
        text => text.to_string(),
    });
    titled(line.number.to_string().dimmed(), &format!("{} {}", paint(sign), spans.collect::<String>()))
}
