//! The results of a run as text, shown as they come.

pub mod failure;
pub mod grid;
pub mod listing;
pub mod solution;
pub mod summary;

use colored::{ColoredString, Colorize};
use unicode_width::UnicodeWidthStr;

use super::console::{Console, Verbosity};
use super::progress::Progress;
use crate::model::{Report, SolutionResult};
use crate::run::Event;
use crate::support::text::printable;
use crate::support::verdict::Verdict;

/// How many failures are explained in full, over all solutions.
const EXPLAINED_FAILURES: usize = 10;
/// Longer names push their own line out instead of all lines.
const WIDEST_COLUMN: usize = 56;

pub struct Terminal {
    console: Console,
    progress: Progress,
    label_width: usize,
    explanations_left: usize,
    /// The last solution ended with a paragraph, which a blank line sets off from the next.
    gap_owed: bool,
    judged: usize,
    unexpected: usize,
    total: usize,
}

impl Terminal {
    /// `labels` are those of the solutions to come, so that their lines can be aligned.
    pub fn new<'a>(console: Console, labels: impl Iterator<Item = &'a str>) -> Self {
        let label_width = column_width(labels);
        let explanations_left =
            EXPLAINED_FAILURES * if console.verbosity == Verbosity::Verbose { 5 } else { 1 };
        Self {
            console,
            progress: Progress::new(&console),
            label_width,
            explanations_left,
            gap_owed: false,
            judged: 0,
            unexpected: 0,
            total: 0,
        }
    }

    pub fn observe(&mut self, event: Event) {
        match event {
            Event::Building { label, done, total } => {
                return self.progress.show("building", done, total, label);
            }
            Event::Settled(result) => return self.show(result),
            Event::Judging { cases } => self.total = cases,
            Event::Judged { unexpected } => {
                self.judged += 1;
                self.unexpected += usize::from(unexpected);
            }
        }
        let remark = if self.unexpected > 0 { format!("{} failed", self.unexpected) } else { String::new() };
        self.progress.show("judging", self.judged, self.total, &remark);
    }

    pub fn show(&mut self, result: &SolutionResult) {
        let mut lines =
            solution::lines(result, self.label_width, self.console.verbosity, &mut self.explanations_left);
        if !lines.is_empty() {
            let ends_paragraph = lines.pop_if(|line| line.is_empty()).is_some();
            if std::mem::replace(&mut self.gap_owed, ends_paragraph) {
                lines.insert(0, String::new());
            }
            self.progress.above(|| self.console.say(&lines.join("\n")));
        }
    }
}

/// Ends the text of a run with its notes, its errors and one line that sums it up.
pub fn conclude(console: &Console, report: &Report) {
    const MOST_ERRORS: usize = 30;
    let line = summary::line(report);
    if line.is_some() && console.verbosity > Verbosity::Quiet {
        console.say("");
    }
    report.notes.iter().for_each(|note| console.note(note));
    let shown = if console.verbosity == Verbosity::Verbose { report.errors.len() } else { MOST_ERRORS };
    report.errors.iter().take(shown).for_each(|error| console.error(error));
    if report.errors.len() > shown {
        console.error(&format!("and {} more; -v shows all", report.errors.len() - shown));
    }
    if let Some(line) = line.filter(|_| console.verbosity > Verbosity::Quiet || !report.passed()) {
        console.say(&line);
    }
}

/// The verdict in a column four wide, green if it is what was wanted.
pub fn badge(verdict: Verdict, as_expected: bool) -> ColoredString {
    let text = format!("{verdict:<4}");
    match verdict {
        Verdict::Skip => text.dimmed(),
        Verdict::Je => text.magenta().bold(),
        _ if as_expected => text.green().bold(),
        _ => text.red().bold(),
    }
}

pub fn column_width<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    texts.map(|text| printable(text).width()).filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
}

/// Any text, made safe and filled with spaces to `width` columns of a terminal.
pub fn padded(text: &str, width: usize) -> String {
    let text = printable(text);
    let spaces = " ".repeat(width.saturating_sub(text.width()));
    text + &spaces
}
