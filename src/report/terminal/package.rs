//! What `judge verify` shows of each package: its limits, its grid, and how far its submissions are from the time limit.

use colored::Colorize;
use process::Limits;

use super::Terminal;
use super::grid::{groups_of, rows, short_name, skip_line};
use crate::model::{Event, ProblemResult};
use crate::report::console::{Console, Verbosity};
use crate::support::text::{count, printable};
use crate::support::units::{decimal, millis, show_duration, show_millis, show_size};
use crate::verdict::Verdict;

/// Shows progress, and the grid of each problem as that is finished.
pub struct PackageGrids {
    console: Console,
    progress: Option<Terminal>,
    any_shown: bool,
}

impl PackageGrids {
    pub fn new(console: Console) -> Self {
        Self { console, progress: None, any_shown: false }
    }

    pub fn observe(&mut self, event: Event) {
        match event {
            Event::Graded(_) => {}
            Event::Finished(grid) => {
                self.progress = None;
                if self.any_shown {
                    self.console.say_unless_quiet("");
                }
                self.any_shown = true;
                show(self.console, &grid);
            }
            _ => self.progress.get_or_insert_with(|| Terminal::for_progress(self.console)).observe(event),
        }
    }
}

/// The grid, then the reasons for whatever was not as expected.
fn show(console: Console, grid: &ProblemResult) {
    let mut lines = Vec::new();
    if console.verbosity == Verbosity::Quiet {
        lines.extend(grid.results.iter().filter_map(|result| skip_line(result, &result.source, 0)));
    } else {
        lines.push(grid.heading());
        lines.extend(grid.rows());
        lines.extend(grid.slowest_accepted());
        lines.extend(grid.fastest_too_slow());
    }
    for line in &lines {
        console.say(line);
    }

    let shows_all = console.verbosity == Verbosity::Verbose;
    let mut detailed = Vec::from_iter(grid.results);
    detailed.retain(|result| !result.is_skipped() && (shows_all || result.needs_fixing()));
    if !detailed.is_empty() {
        console.say_unless_quiet("");
    }
    let mut terminal = Terminal::new(console, detailed.iter().map(|result| result.source.as_str()));
    for result in detailed {
        terminal.show(result);
    }
}

impl ProblemResult<'_> {
    fn heading(&self) -> String {
        let problem = self.problem;
        let settings = &self.problem.settings;
        let limit = show_duration(settings.time_limit);
        let mut parts =
            Vec::from_iter(settings.title.as_ref().filter(|title| **title != problem.name).map(printable));
        if !problem.cases.is_empty() {
            parts.push(count(problem.cases.len(), "case"));
            parts.extend((self.valid_inputs > 0).then(|| count(self.valid_inputs, "valid input")));
            parts.push(show_size(settings.memory_limit));
            parts.extend(match (&self.problem.package.timing.derivation, self.slowest_ms) {
                (Some(derivation), Some(pace)) => {
                    let factor = decimal(derivation.multiplier, 2);
                    let pace = show_millis(pace);
                    Some(format!("time limit {limit} (derived: {factor} × {pace}, rounded up)"))
                }
                (Some(_), None) => None,
                (None, _) => Some(format!("time limit {limit}")),
            });
        }
        format!("{}  {}", printable(&problem.name).bold(), parts.join(", "))
    }

    /// Where its submissions lie, as users see it.
    fn home(&self) -> String {
        let folder = self.problem.package.shown_at.as_ref().or(self.problem.folder.as_ref());
        folder.map(|path| self.problem.project.label(path)).unwrap_or_default()
    }

    fn rows(&self) -> Vec<String> {
        let cases = self.problem.cases.iter().map(|case| case.name.as_str());
        rows(self.results, &groups_of(self.problem.scoring.as_ref(), cases), &self.home())
    }

    fn slowest_accepted(&self) -> Option<String> {
        let accepted =
            self.results.iter().filter(|it| it.verdict == Verdict::Ac && it.expectation.is_all_ac());
        let slowest = accepted.max_by(|a, b| a.slowest_ms().total_cmp(&b.slowest_ms()))?;
        let time = show_millis(slowest.slowest_ms());
        let percent = decimal(100.0 * slowest.slowest_ms() / slowest.time_limit_ms, 1);
        let name = printable(short_name(slowest, &self.home()));
        Some(format!("     slowest accepted: {time}, {percent}% of the limit ({name})"))
    }

    fn fastest_too_slow(&self) -> Option<String> {
        let too_slow = self.results.iter().filter(|it| it.expectation.requires_timeout());
        // One that only waits says nothing about the limit.
        let too_slow = too_slow.filter(|it| it.verdict == Verdict::Ac || it.slowest_ms() > it.time_limit_ms);
        let fastest = too_slow.min_by(|a, b| a.slowest_ms().total_cmp(&b.slowest_ms()))?;

        let ratio = fastest.slowest_ms() / fastest.time_limit_ms;
        let limits = Limits { cpu: self.problem.settings.time_limit, ..Default::default() };
        let was_stopped = fastest.slowest_ms() >= millis(limits.cpu_cutoff());
        let has_skipped_cases = fastest.count(Verdict::Skip) > 0;
        let at_least = if was_stopped || has_skipped_cases { "at least " } else { "" };
        let time = show_millis(fastest.slowest_ms());
        let name = printable(short_name(fastest, &self.home()));
        let mut line =
            format!("     fastest too slow: {at_least}{time}, {} × the limit ({name})", decimal(ratio, 2));
        if let Some(margin) = self.problem.package.timing.safety_margin
            && !was_stopped
            && ratio < margin
        {
            let doubt = if has_skipped_cases { ", which --all-cases may show" } else { "" };
            line += &format!("; the package asks for {} ×{doubt}", decimal(margin, 2)).yellow().to_string();
        }
        Some(line)
    }
}
