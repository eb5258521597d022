//! A problem's solutions as rows, and its groups of cases as columns.

use std::collections::HashSet;

use colored::Colorize;
use unicode_width::UnicodeWidthStr;

use crate::model::{Report, Scoring, SolutionResult};
use crate::report::console::{Console, Verbosity};
use crate::report::text::columns::{badge, column_width, padded};
use crate::report::text::solution::{NOT_CHECKED, score};
use crate::support::names::{is_within, natural_order};
use crate::support::text::printable;
use crate::support::units::show_millis;
use crate::verdict::Verdict;

/// If the names of the groups need more columns of the terminal than this, numbers are shown instead.
const WIDEST_HEADINGS: usize = 48;
/// If more loose problems than this have several approaches, their grids are shown only with `-v`.
const MOST_GRIDS: usize = 5;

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

pub(super) fn skip_line(result: &SolutionResult, name: &str, width: usize) -> Option<String> {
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

pub(super) fn groups_of<'a>(scoring: Option<&Scoring>, cases: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    cases.map(|case| group_of(scoring, case)).filter(|group| seen.insert(*group)).collect()
}

pub(super) fn short_name<'a>(result: &'a SolutionResult, home: &str) -> &'a str {
    let inside = result.source.strip_prefix(home).and_then(|rest| rest.strip_prefix('/'));
    let inside = inside.unwrap_or(&result.source);
    inside.strip_prefix("submissions/").unwrap_or(inside)
}

pub(super) fn rows(results: &[SolutionResult], groups: &[&str], home: &str) -> Vec<String> {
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

/// The verdict of a group, four columns wide. A single case counts as a group.
fn cell(result: &SolutionResult, group: &str) -> String {
    let position = result.deciding_case(|case| {
        let is_inside = case.name == group || group_of(result.scoring.as_ref(), &case.name) == group;
        is_inside && case.verdict != Verdict::Skip
    });
    let cell = match position.map(|position| &result.cases[position]) {
        None => "-   ".dimmed(),
        Some(case) if result.is_unexpected(case) => badge(case.verdict, false),
        Some(case) if case.verdict.is_failure() => format!("{:<4}", case.verdict).yellow(),
        Some(_) => "AC  ".green(),
    };
    cell.to_string()
}

fn ending(result: &SolutionResult) -> String {
    let slowest = if result.has_run() { show_millis(result.slowest_ms()) } else { "-".into() };
    let mut parts = vec![format!("{slowest:>7}")];
    parts.extend(result.is_unchecked().then(|| NOT_CHECKED.to_owned()));
    parts.extend(score(result).map(|score| format!("score {score}")));
    parts.extend(result.standard.as_ref().map(|standard| format!("as {standard}").dimmed().to_string()));
    parts.extend(result.cases.iter().any(|case| case.cached).then(|| "cached".dimmed().to_string()));
    // Of a student, nothing in particular is expected.
    let is_surprise = result.needs_fixing() && result.submission.is_none();
    parts.extend(is_surprise.then(|| format!("expected {}", result.expectation).red().to_string()));
    parts.join("  ")
}
