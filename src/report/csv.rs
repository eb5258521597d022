//! A row for each solution, for a spreadsheet.

use std::collections::HashMap;
use std::io::{self, Write};

use super::text::solution::NOT_CHECKED;
use crate::model::{CaseResult, Gradebook, Report, SolutionResult};
use crate::support::text::{clip, printable};
use crate::support::units::decimal;
use crate::verdict::Verdict;

/// Without the byte-order mark, Excel reads the file in the system's code page.
pub const OPENING: &str = "\u{feff}problem,submission,source,verdict,score,passed,cases,time_ms,memory_kib,";

const LONGEST_REASON: usize = 400;

/// The last columns. Each is there only if a row has something to put into it.
const CLASS_HEADINGS: [&str; 3] = ["total", "review", "upload"];

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut groups = Vec::new();
    for (group, _) in report.solutions.iter().flat_map(SolutionResult::group_scores) {
        if !groups.contains(&group) {
            groups.push(group);
        }
    }
    let class_cells = class_cells(report);
    let mut class_columns = Vec::from_iter(0..CLASS_HEADINGS.len());
    class_columns.retain(|&column| class_cells.iter().any(|cells| !cells[column].is_empty()));

    let mut headings: Vec<_> = groups.iter().map(|group| text(&format!("score {group}"))).collect();
    headings.push("reason".to_owned());
    headings.extend(class_columns.iter().map(|&column| CLASS_HEADINGS[column].to_owned()));
    write!(out, "{OPENING}{}\r\n", headings.join(","))?;
    for (solution, class_cells) in report.solutions.iter().zip(&class_cells) {
        let mut cells = cells(solution, &groups);
        cells.extend(class_columns.iter().map(|&column| class_cells[column].clone()));
        write!(out, "{}\r\n", cells.join(","))?;
    }
    // So that an incomplete run is not mistaken for a complete one.
    for error in &report.errors {
        let before = ",".repeat(5 + groups.len());
        let after = ",".repeat(class_columns.len());
        write!(out, ",,,error,{before}{}{after}\r\n", text(&error.to_string()))?;
    }
    Ok(())
}

/// A row up to its `reason`.
fn cells(solution: &SolutionResult, groups: &[&str]) -> Vec<String> {
    let mut cells = vec![
        text(&solution.problem),
        text(solution.submission.as_ref().unwrap_or(&solution.source)),
        if solution.not_handed_in { String::new() } else { text(&solution.source) },
        solution.verdict.to_string(),
        score_cell(solution.mark()),
        solution.count(Verdict::Ac).to_string(),
        solution.cases.len().to_string(),
    ];
    if solution.has_run() {
        cells.extend([decimal(solution.slowest_ms(), 1), solution.peak_memory_kib().to_string()]);
    } else {
        cells.extend([String::new(), String::new()]);
    }
    let scores = solution.group_scores();
    for group in groups {
        let found = scores.iter().find(|(name, _)| name == group);
        cells.push(score_cell(found.map(|(_, score)| *score)));
    }
    cells.push(text(&reason(solution)));
    cells
}

/// For each solution, its cells under `CLASS_HEADINGS`.
fn class_cells(report: &Report) -> Vec<[String; 3]> {
    let mut totals = HashMap::new();
    if let Some(gradebook) = Gradebook::of(report).filter(|gradebook| gradebook.problems.len() > 1) {
        for student in &gradebook.students {
            totals.extend(student.results.iter().flatten().map(|result| (result.index, student.total())));
        }
    }
    let mut rows = Vec::new();
    for solution in &report.solutions {
        rows.push([
            score_cell(totals.get(&solution.index).copied().flatten()),
            text(solution.review.as_deref().unwrap_or_default()),
            text(solution.upload.as_deref().unwrap_or_default()),
        ]);
    }
    rows
}

fn score_cell(score: Option<f64>) -> String {
    score.map_or(String::new(), |score| decimal(score, 6))
}

fn reason(solution: &SolutionResult) -> String {
    let failure = solution.cases.iter().find(|case| case.verdict.is_failure());
    match (&solution.message, failure) {
        (Some(message), _) => clip(&Vec::from_iter(message.lines().map(str::trim)).join(" "), LONGEST_REASON),
        (None, Some(case)) if solution.submission.is_some() => explained(case),
        (None, Some(case)) => format!("case {}: {}", case.name, case.message.as_deref().unwrap_or("")),
        (None, None) if solution.is_unchecked() => NOT_CHECKED.into(),
        (None, None) => String::new(),
    }
}

/// The failure with the first thing that was found out about it, since a student may get only this line.
fn explained(case: &CaseResult) -> String {
    let mut words = format!("case {}: {}", case.name, case.message.as_deref().unwrap_or(""));
    let mut findings = case.detail.iter().flat_map(|detail| &detail.findings);
    // The cause of a crash is often in the message already.
    if let Some(finding) = findings.find(|finding| !words.contains(&finding.text)) {
        words += &format!("; {}", finding.text);
    }
    if let Some(location) = &case.location {
        words += &format!(" (at {location})");
    }
    words
}

/// A cell that no spreadsheet takes for a formula.
fn text(text: &str) -> String {
    let text = printable(text);
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains([',', ';', '"']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
