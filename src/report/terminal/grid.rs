//! A package's submissions by its groups of cases, and how far they are from the time limit.

use std::collections::HashSet;

use colored::Colorize;
use process::Limits;
use unicode_width::UnicodeWidthStr;

use super::Terminal;
use crate::model::{CaseResult, Event, ProblemResult, Report, Scoring, SolutionResult};
use crate::report::console::{Console, Verbosity};
use crate::report::text::columns::{badge, column_width, padded};
use crate::report::text::solution::{NOT_CHECKED, score};
use crate::support::names::{is_within, natural_order};
use crate::support::text::{count, printable};
use crate::support::units::{decimal, millis, show_duration, show_millis, show_size};
use crate::verdict::Verdict;

/// Beyond this many columns of the terminal, groups go by number.
const WIDEST_HEADINGS: usize = 48;
/// Of loose approaches, unless `-v` is given.
const MOST_GRIDS: usize = 5;

/// Shows progress, and the grid of each problem as that is finished.
pub struct Grids {
    console: Console,
    progress: Option<Terminal>,
    any_shown: bool,
}

impl Grids {
    pub fn new(console: Console) -> Self {
        Self { console, progress: None, any_shown: false }
    }

    pub fn observe(&mut self, event: Event) {
        match event {
            Event::Graded(_) => {}
            Event::Finished(grid) => {
                self.progress = None;
                show(self.console, &grid, !std::mem::replace(&mut self.any_shown, true));
            }
            _ => self
                .progress
                .get_or_insert_with(|| Terminal::new(self.console, [].into_iter()))
                .observe(event),
        }
    }
}

/// After a run in a workspace, or a merge: the grid of each problem that has scored groups.
pub fn show_subtasks(console: Console, report: &Report) {
    for results in report.solutions.chunk_by(SolutionResult::has_same_problem) {
        let SolutionResult { problem, scoring: Some(scoring), cases, .. } = &results[0] else { continue };
        let mut groups = groups_of(Some(scoring), cases.iter().map(|case| case.name.as_str()));
        // Subtasks stand as their setter listed them, after the cases that are in none.
        groups.sort_by_key(|group| scoring.groups.iter().position(|it| it.name == *group));
        let rows = rows(results, &groups, &format!("problems/{problem}"));
        console.say_unless_quiet(&format!("\n{}\n{}", printable(problem).bold(), rows.join("\n")));
    }
}

/// After a run: the loose sources that share their cases, side by side. An archive would have too many such grids.
pub fn show_approaches(console: Console, report: &Report) {
    let mut problems: Vec<_> = report.solutions.chunk_by(SolutionResult::has_same_problem).collect();
    problems.retain(|results| {
        let judged = results.iter().filter(|result| !result.is_skipped()).count();
        judged > 1 && results[1].approach_to.is_some() && results[0].scoring.is_none()
    });
    if problems.len() > MOST_GRIDS && console.verbosity < Verbosity::Verbose {
        return;
    }
    for results in problems {
        let mut names: Vec<_> =
            results.iter().flat_map(|result| &result.cases).map(|case| case.name.as_str()).collect();
        names.sort_by(|a, b| natural_order(a, b));
        names.dedup();
        if names.iter().map(|name| name.width().max(4) + 2).sum::<usize>() > WIDEST_HEADINGS {
            names = groups_of(None, names.into_iter());
        }
        let home = results[0].source.rsplit_once('/').map_or("", |(folder, _)| folder);
        let place = if home.is_empty() { String::new() } else { format!(" in {}", printable(home)) };
        let heading = format!("{} approaches{place}", results.len());
        console.say_unless_quiet(&format!(
            "\n{}\n{}",
            heading.bold(),
            rows(results, &names, home).join("\n")
        ));
    }
}

/// The grid, then the reasons for whatever was not as expected.
fn show(console: Console, grid: &ProblemResult, is_first: bool) {
    let lines = match console.verbosity {
        Verbosity::Quiet => {
            grid.results.iter().filter_map(|result| skip_line(result, &result.source, 0)).collect()
        }
        _ => {
            [Vec::from_iter((!is_first).then(String::new)), vec![grid.heading()], grid.rows(), grid.margins()]
                .concat()
        }
    };
    lines.iter().for_each(|line| console.say(line));
    let is_told = |result: &&SolutionResult| {
        !result.is_skipped() && (result.needs_fixing() || console.verbosity == Verbosity::Verbose)
    };
    let told: Vec<_> = grid.results.iter().filter(is_told).collect();
    if !told.is_empty() && console.verbosity > Verbosity::Quiet {
        console.say("");
    }
    let mut terminal = Terminal::new(console, told.iter().map(|result| result.source.as_str()));
    told.into_iter().for_each(|result| terminal.show(result));
}

fn skip_line(result: &SolutionResult, name: &str, width: usize) -> Option<String> {
    let reason = printable(result.message.as_ref()?);
    result.is_skipped().then(|| format!("{} {}  {}", "SKIP".yellow(), padded(name, width), reason.dimmed()))
}

/// The scored group without groups inside that holds a case, or else its folder.
fn group_of<'a>(scoring: Option<&Scoring>, case: &'a str) -> &'a str {
    let mut groups = scoring.iter().flat_map(|scoring| &scoring.groups);
    match groups.rfind(|group| group.groups.is_empty() && is_within(case, &group.name)) {
        Some(group) if group.name.len() < case.len() => &case[..group.name.len()],
        _ => case.rsplit_once('/').map_or("tests", |(group, _)| group),
    }
}

fn groups_of<'a>(scoring: Option<&Scoring>, cases: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    cases.map(|case| group_of(scoring, case)).filter(|group| seen.insert(*group)).collect()
}

fn short_name<'a>(result: &'a SolutionResult, home: &str) -> &'a str {
    let inside = result.source.strip_prefix(home).and_then(|rest| rest.strip_prefix('/'));
    let inside = inside.unwrap_or(&result.source);
    inside.strip_prefix("submissions/").unwrap_or(inside)
}

fn rows(results: &[SolutionResult], groups: &[&str], home: &str) -> Vec<String> {
    let mut headings: Vec<_> =
        groups.iter().map(|group| printable(group.strip_prefix("secret/").unwrap_or(group))).collect();
    let mut legend = None;
    if headings.iter().map(|heading| heading.width() + 2).sum::<usize>() > WIDEST_HEADINGS {
        let mut entries = Vec::new();
        for (heading, number) in headings.iter_mut().zip(1..) {
            entries.push(format!("{number} {heading}"));
            *heading = format!("{number}");
        }
        legend = Some(format!("     groups: {}", entries.join(", ")).dimmed().to_string());
    }
    let widths: Vec<_> = headings.iter().map(|heading| heading.width().max(4)).collect();
    let name_width = column_width(results.iter().map(|result| short_name(result, home)));
    let mut lines = Vec::new();
    if results.iter().any(|result| result.verdict != Verdict::Skip) {
        let headings: String =
            headings.iter().zip(&widths).map(|(heading, &width)| padded(heading, width + 2)).collect();
        lines.push(format!("     {:name_width$}  {headings}slowest", "").dimmed().to_string());
    }
    for result in results {
        let name = short_name(result, home);
        if let Some(line) = skip_line(result, name, name_width) {
            lines.push(line);
            continue;
        }
        let mut cells = String::new();
        for (group, width) in groups.iter().zip(&widths) {
            // A cell is four wide, and two spaces stand between columns.
            cells += &cell(result, group);
            cells += &" ".repeat(width - 2);
        }
        let badge = badge(result.verdict, result.as_expected);
        lines.push(format!("{badge} {}  {cells}{}", padded(name, name_width), ending(result)));
    }
    lines.extend(legend);
    lines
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

    fn margins(&self) -> Vec<String> {
        let by_time = |a: &&SolutionResult, b: &&SolutionResult| a.slowest_ms().total_cmp(&b.slowest_ms());
        let accepted = self
            .results
            .iter()
            .filter(|result| result.verdict == Verdict::Ac && result.expectation.is_all_ac());
        let too_slow = self.results.iter().filter(|result| result.expectation.requires_timeout());
        // One that only waits says nothing about the limit.
        let too_slow = too_slow
            .filter(|result| result.verdict == Verdict::Ac || result.slowest_ms() > result.time_limit_ms);
        let mut lines = Vec::new();
        if let Some(slowest) = accepted.max_by(by_time) {
            let share =
                format!("{}% of the limit", decimal(100.0 * slowest.slowest_ms() / slowest.time_limit_ms, 1));
            lines.push(format!(
                "     slowest accepted: {}, {share} ({})",
                show_millis(slowest.slowest_ms()),
                printable(short_name(slowest, &self.home()))
            ));
        }
        if let Some(fastest) = too_slow.min_by(by_time) {
            let ratio = fastest.slowest_ms() / fastest.time_limit_ms;
            let limits = Limits { cpu: self.problem.settings.time_limit, ..Default::default() };
            let was_stopped = fastest.slowest_ms() >= millis(limits.cpu_cutoff());
            let at_least = if was_stopped || fastest.count(Verdict::Skip) > 0 { "at least " } else { "" };
            let mut line = format!(
                "     fastest too slow: {at_least}{}, {} × the limit ({})",
                show_millis(fastest.slowest_ms()),
                decimal(ratio, 2),
                printable(short_name(fastest, &self.home()))
            );
            if let Some(margin) =
                self.problem.package.timing.safety_margin.filter(|margin| !was_stopped && ratio < *margin)
            {
                let doubt = if at_least.is_empty() { "" } else { ", which --all-cases may show" };
                line +=
                    &format!("; the package asks for {} ×{doubt}", decimal(margin, 2)).yellow().to_string();
            }
            lines.push(line);
        }
        lines
    }
}

/// Four columns wide: the group's first failure that is not as expected, or else its first failure.
/// A single case counts as a group.
fn cell(result: &SolutionResult, group: &str) -> String {
    let mut cases: Vec<&CaseResult> = result.cases.iter().collect();
    cases.retain(|case| {
        case.verdict != Verdict::Skip
            && (case.name == group || group_of(result.scoring.as_ref(), &case.name) == group)
    });
    if let Some(case) = cases.iter().find(|case| result.is_unexpected(case)) {
        badge(case.verdict, false).to_string()
    } else if let Some(case) = cases.iter().find(|case| case.verdict.is_failure()) {
        format!("{:<4}", case.verdict).yellow().to_string()
    } else if cases.is_empty() {
        "-   ".dimmed().to_string()
    } else {
        "AC  ".green().to_string()
    }
}

fn ending(result: &SolutionResult) -> String {
    let ran = result.count(Verdict::Skip) < result.cases.len();
    let mut parts = vec![format!("{:>7}", if ran { show_millis(result.slowest_ms()) } else { "-".into() })];
    parts.extend(result.is_unchecked().then(|| NOT_CHECKED.to_owned()));
    parts.extend(score(result).map(|score| format!("score {score}")));
    parts.extend(result.standard.as_ref().map(|standard| format!("as {standard}").dimmed().to_string()));
    parts.extend(result.cases.iter().any(|case| case.cached).then(|| "cached".dimmed().to_string()));
    // Of a student, nothing in particular is expected.
    let is_surprise = result.needs_fixing() && result.submission.is_none();
    parts.extend(is_surprise.then(|| format!("expected {}", result.expectation).red().to_string()));
    parts.join("  ")
}
