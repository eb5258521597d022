//! One problem's card: its solutions side by side, with time and memory drawn against the limits.

use std::io::{self, Write};

use super::tone::solution_tone;
use super::{failed_cases, subtasks};
use crate::model::{NOT_HANDED_IN, SolutionResult};
use crate::report::markup::{Lines, Text};
use crate::report::text::solution::{NOT_CHECKED, score};
use crate::support::text::{count, thousands};
use crate::support::units::{KIB, show_millis, show_size};
use crate::verdict::Verdict;

/// More cases than this get the card's whole width.
const CASES_IN_A_COLUMN: usize = 32;

pub fn write(solutions: &[SolutionResult], out: &mut dyn Write) -> io::Result<()> {
    let Some(first) = solutions.first() else { return Ok(()) };
    let cases = solutions.iter().map(|solution| solution.cases.len()).max().unwrap_or(0);
    let is_wide = cases > CASES_IN_A_COLUMN;
    write!(out, r#"<section class="card problem"><div class="heading"><h2>{}</h2>"#, Text(&first.problem))?;
    // Any other scheme, such as `javascript:`, could act on a click.
    let url = first.url.as_deref().filter(|url| url.starts_with("https://") || url.starts_with("http://"));
    match (url, first.title.as_deref()) {
        (Some(url), title) => {
            write!(
                out,
                r#"<a href="{}" rel="noreferrer">{}</a>"#,
                Text(url),
                Text(title.unwrap_or("Statement"))
            )?;
        }
        (None, title) => write!(out, "<span>{}</span>", Text(title.unwrap_or("")))?,
    }
    writeln!(out, r#"<span class="muted">{}</span></div>"#, count(cases, "case"))?;
    failed_cases::write(solutions, out)?;
    write!(out, "<table><thead><tr><th>Verdict</th><th>Solution</th>")?;
    write!(out, "<th>{}</th>", if is_wide { "" } else { "Cases" })?;
    writeln!(out, r#"<th class="number">Passed</th><th>Slowest case</th><th>Peak memory</th></tr></thead>"#)?;
    solutions.iter().try_for_each(|solution| write_solution(solution, is_wide, out))?;
    writeln!(out, "</table></section>")
}

fn write_solution(solution: &SolutionResult, is_wide: bool, out: &mut dyn Write) -> io::Result<()> {
    const STRIP: &str = r#"<div class="strip" role="toolbar" aria-label="Cases"></div>"#;
    let verdict = solution.verdict;
    let failing = solution.needs_fixing();
    let tone = solution_tone(solution);
    let faulty = if failing { " faulty" } else { "" };
    write!(out, r#"<tbody class="solution{faulty}" data-index="{}" tabindex="-1"><tr>"#, solution.index)?;
    write!(out, r#"<td><span class="badge {tone}">{verdict}</span></td><th scope="row">"#)?;
    let source = Text(&solution.source);
    let name = Text(short_name(solution));
    write!(
        out,
        r#"<code title="{source}">{name}</code> <small>{}</small></th>"#,
        Text(&remarks(solution).join(", "))
    )?;
    write!(out, "<td>{}</td>", if is_wide { "" } else { STRIP })?;
    if !solution.has_run() {
        let why = match &solution.message {
            _ if solution.not_handed_in => NOT_HANDED_IN,
            Some(reason) if solution.is_skipped() => reason,
            _ if verdict == Verdict::Ce => "does not compile",
            _ if verdict == Verdict::Je => "cannot be judged",
            _ => "not run",
        };
        write!(out, r#"<td></td><td colspan="2" class="muted">{}</td>"#, Text(why))?;
    } else {
        let passed = thousands(solution.count(Verdict::Ac) as u64);
        let all = thousands(solution.cases.len() as u64);
        write!(out, r#"<td class="number">{passed}/{all}</td>"#)?;
        write_gauge(solution.slowest_ms(), solution.time_limit_ms, show_millis, out)?;

        write_gauge(solution.peak_memory_kib() as f64, solution.memory_limit_kib as f64, show_kib, out)?;
    }
    writeln!(out, "</tr>")?;
    if is_wide {
        writeln!(out, r#"<tr class="under wide"><td></td><td colspan="5">{STRIP}</td></tr>"#)?;
    }
    subtasks::write(solution, out)?;
    if failing && !solution.not_handed_in {
        write!(out, r#"<tr class="under"><td></td><td colspan="5">"#)?;
        write_reason(solution, out)?;
        writeln!(out, "</td></tr>")?;
    }
    writeln!(out, "</tbody>")
}

fn remarks(solution: &SolutionResult) -> Vec<String> {
    let mut remarks = Vec::new();
    if solution.as_expected && solution.verdict.is_failure() {
        remarks.push("as expected".to_owned());
    }
    if solution.is_unchecked() {
        remarks.push(NOT_CHECKED.to_owned());
    }
    if let Some(score) = score(solution) {
        remarks.push(format!("score {score}"));
    }
    remarks.extend(solution.remarks().into_iter().map(str::to_owned));
    remarks.extend(solution.standard.iter().map(|standard| format!("as {standard}")));
    remarks.extend(solution.upload.clone());
    remarks
}

/// The name of the submission, or else the source's path from the problem's folder.
fn short_name(solution: &SolutionResult) -> &str {
    if let Some(submission) = &solution.submission {
        return submission;
    }
    let path = solution.source.strip_prefix("problems/").unwrap_or(&solution.source);
    let inside = path.strip_prefix(&solution.problem).and_then(|rest| rest.strip_prefix('/'));
    inside.unwrap_or(&solution.source)
}

fn show_kib(kib: f64) -> String {
    show_size(kib as u64 * KIB)
}

fn write_gauge(used: f64, limit: f64, show: fn(f64) -> String, out: &mut dyn Write) -> io::Result<()> {
    let share = if limit > 0.0 { used / limit } else { 0.0 };
    let tone = match share {
        ..0.5 => "calm",
        ..1.0 => "warn",
        _ => "bad",
    };
    write!(out, r#"<td>{} <small>of {}</small>"#, show(used), show(limit))?;
    write!(out, r#"<div class="bar {tone}" style="--share:{:.3}"></div></td>"#, share.min(1.0))
}

fn write_reason(solution: &SolutionResult, out: &mut dyn Write) -> io::Result<()> {
    if let Some(review) = &solution.review {
        write!(out, r#"<p class="review"><span class="badge warn">check</span> {}</p>"#, Text(review))?;
    }
    if let Some(message) = &solution.message {
        write!(out, r#"<pre class="message" tabindex="0">{}</pre>"#, Lines(message))?;
    }
    let mut failures = solution.cases.iter().enumerate().filter(|(_, case)| solution.is_unexpected(case));
    let Some((position, case)) = failures.next() else { return Ok(()) };
    write!(out, r#"<button type="button" class="reason" data-case="{position}">"#)?;
    write!(
        out,
        "<b>case {}:</b> {}</button>",
        Text(&case.name),
        Text(case.message.as_deref().unwrap_or(""))
    )?;
    match failures.count() {
        0 => Ok(()),
        more => write!(out, " <small>and {}</small>", count(more, "more failure")),
    }
}
