//! The results of a run as text, shown as they come.

pub mod gradebook;
mod grid;
pub mod listing;
pub mod notes;
pub mod package;

use super::console::{Console, Verbosity};
use super::explained;
use super::progress::Progress;
use super::text::columns::column_width;
use super::text::{solution, summary};
use crate::model::{Event, Report, SolutionResult};

/// How many failures are explained in full, over all solutions.
const EXPLAINED_FAILURES: usize = 10;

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

    /// For work that grades no solution, such as a build.
    pub fn for_progress(console: Console) -> Self {
        Self::new(console, std::iter::empty())
    }

    pub fn observe(&mut self, event: Event) {
        match event {
            Event::Building { label, done, total } => {
                return self.progress.show("building", done, total, label);
            }
            Event::Generating { case, done, total } => {
                return self.progress.show("generating", done, total, case);
            }
            Event::Graded(result) => return self.show(result),
            Event::Finished(_) => return,
            Event::Explaining { label, done, total } => {
                return self.progress.show("explaining", done, total, label);
            }
            Event::Explained { label, case, findings } => {
                return self.progress.above(|| explained::show(&self.console, label, case, findings));
            }
            Event::Unexplained { solutions } => {
                return self.progress.above(|| explained::show_left_out(&self.console, solutions));
            }
            Event::Judging { cases } => {
                self.total = cases;
                self.judged = 0;
                self.unexpected = 0;
            }
            Event::Judged { unexpected } => {
                self.judged += 1;
                self.unexpected += usize::from(unexpected);
            }
        }
        let remark = if self.unexpected > 0 { format!("{} failed", self.unexpected) } else { String::new() };
        self.progress.show("judging", self.judged, self.total, &remark);
    }

    pub fn show(&mut self, result: &SolutionResult) {
        // Each student gets an explanation, however many have failed.
        if result.submission.is_some() && result.needs_fixing() {
            self.explanations_left = self.explanations_left.max(1);
        }
        let lines =
            solution::lines(result, self.label_width, self.console.verbosity, &mut self.explanations_left);
        let mut lines: Vec<_> = lines.iter().map(|line| self.console.fitted(line)).collect();
        if !lines.is_empty() {
            let ends_paragraph = lines.pop_if(|line| line.is_empty()).is_some();
            if std::mem::replace(&mut self.gap_owed, ends_paragraph) {
                lines.insert(0, String::new());
            }
            self.progress.above(|| self.console.say(&lines.join("\n")));
        }
    }
}

/// Shows the tables that compare solutions, for the problems that have any.
pub fn show_tables(console: Console, report: &Report) {
    grid::show_approaches(console, report);
    grid::show_subtasks(console, report);
    gradebook::show_gradebook(console, report);
}

/// Ends the text of a run with its notes, its errors and one line that sums it up.
pub fn conclude(console: &Console, report: &Report) {
    const MOST_ERRORS: usize = 30;
    let line = summary::line(report);
    if line.is_some() && console.verbosity > Verbosity::Quiet {
        console.say("");
    }
    notes::show(console, &report.notes);
    let shown = if console.verbosity == Verbosity::Verbose { report.errors.len() } else { MOST_ERRORS };
    for error in report.errors.iter().take(shown) {
        console.error(error);
    }
    if report.errors.len() > shown {
        console.error(format!("and {} more; -v shows all", report.errors.len() - shown));
    }
    if let Some(line) = line
        && (console.verbosity > Verbosity::Quiet || !report.passed())
    {
        console.say(&line.to_string());
    }
}
