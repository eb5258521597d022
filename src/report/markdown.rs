//! The Markdown report: failures first, and never too long for a comment on a pull request.

use super::ci_escape::ci_escape;
use super::plain::{conclusion, label, why_failed};
use super::text::solution::{NOT_CHECKED, score};
use crate::model::{Report, SolutionResult};
use crate::support::text::{clip, count, printable};
use crate::support::units::{KIB, show_millis, show_size};
use crate::verdict::Verdict;

/// Lets a script find its earlier comment.
pub const MARKER: &str = "<!-- judge report -->";
/// GitHub takes 65,536 characters in a comment.
pub const MOST_BYTES: usize = 60_000;
/// What a conclusion and the remarks on what was left out need.
pub const LEAST_BYTES: usize = 2_000;

const EXPLAINED_SOLUTIONS: usize = 10;
/// A longer table of passes is folded away.
const UNFOLDED_ROWS: usize = 20;

/// At most `most_bytes` long, which is at least `LEAST_BYTES`.
pub fn render(report: &Report, most_bytes: usize) -> String {
    let sign = match report.exit_code() {
        Report::PASSED => "✅",
        Report::FAILED => "❌",
        _ => "⚠️",
    };
    let mut page =
        MarkdownText { text: format!("{MARKER}\n## {sign} {}\n", conclusion(report)), bytes_left: 0 };
    let (failing, others): (Vec<_>, Vec<_>) =
        report.solutions.iter().partition(|result| result.needs_fixing());
    // Each section may take a share of what is left, so that none crowds out the rest.
    page.bytes_left = most_bytes - LEAST_BYTES;
    page.add(4, "error", report.errors.iter().map(|error| fenced(&format!("error: {error}"))));
    page.add(8, "note", report.notes.iter().map(|note| fenced(&format!("note: {note}"))));
    page.add_table(3, &failing);
    let explained = failing.iter().take(EXPLAINED_SOLUTIONS);
    page.add(
        1,
        "explanation",
        explained.map(|result| {
            format!("\n### {} {}\n{}", result.verdict, code(&label(result)), fenced(&why_failed(result)))
        }),
    );
    let is_folded = !others.is_empty() && (!failing.is_empty() || others.len() > UNFOLDED_ROWS);
    if is_folded {
        let noun = if failing.is_empty() { "solution" } else { "other solution" };
        page.text += &format!("\n<details><summary>{}</summary>\n", count(others.len(), noun));
    }
    page.add_table(1, &others);
    if is_folded {
        page.text += "\n</details>\n";
    }
    page.text
}

struct MarkdownText {
    text: String,
    bytes_left: usize,
}

impl MarkdownText {
    /// Adds blocks while they fit into one `share` of what is left, then says how many did not.
    fn add(&mut self, share: usize, noun: &str, blocks: impl ExactSizeIterator<Item = String>) {
        let reserved = self.bytes_left - self.bytes_left / share;
        let mut left = blocks.len();
        for block in blocks {
            let block = ci_escape(&block);
            let Some(bytes_left) =
                self.bytes_left.checked_sub(block.len()).filter(|&bytes_left| bytes_left >= reserved)
            else {
                break;
            };
            self.text += &block;
            self.bytes_left = bytes_left;
            left -= 1;
        }
        if left > 0 {
            let left = count(left, &format!("more {noun}"));
            self.text += &format!("\n… and {left}; `--html` and `--json` show everything.\n");
        }
    }

    fn add_table(&mut self, share: usize, solutions: &[&SolutionResult]) {
        if solutions.is_empty() {
            return;
        }
        let has_scores = solutions.iter().any(|solution| solution.score.is_some());
        let (title, rule) = if has_scores { (" Score |", "--:|") } else { ("", "") };
        self.text += &format!("\n| Verdict | Solution | Cases | Slowest | Memory |{title}\n");
        self.text += &format!("|---|---|--:|--:|--:|{rule}\n");
        self.add(share, "solution", solutions.iter().map(|solution| row(solution, has_scores)));
    }
}

fn row(solution: &SolutionResult, with_score: bool) -> String {
    let verdict = match solution.verdict {
        verdict if solution.has_judge_error() => format!("⚠️ **{verdict}**"),
        Verdict::Ac if solution.needs_fixing() => "❌ **AC**, not as expected".into(),
        verdict if solution.needs_fixing() => format!("❌ **{verdict}**"),
        _ if solution.is_skipped() => {
            format!("➖ skipped: {}", code(solution.message.as_deref().unwrap_or("")))
        }
        _ if !solution.as_expected => "➖ not finished".into(),
        Verdict::Ac if solution.is_unchecked() => format!("✅ AC, {NOT_CHECKED}"),
        Verdict::Ac => "✅ AC".into(),
        verdict => format!("✅ {verdict}, as expected"),
    };
    let mut cells = vec![verdict, code(&label(solution))];
    if solution.has_run() {
        let cached = solution.cases.iter().filter(|case| case.cached).count();
        let cached = if cached > 0 { format!(" ({cached} cached)") } else { String::new() };
        let [peak, limit] = [solution.peak_memory_kib(), solution.memory_limit_kib].map(|kib| kib * KIB);
        cells.extend([
            format!("{}/{}{cached}", solution.count(Verdict::Ac), solution.cases.len()),
            format!("{} of {}", show_millis(solution.slowest_ms()), show_millis(solution.time_limit_ms)),
            format!("{} of {}", show_size(peak), show_size(limit)),
        ]);
    }
    cells.resize(5, String::new());
    cells.extend(with_score.then(|| score(solution).unwrap_or_default()));
    format!("| {} |\n", cells.join(" | "))
}

/// Any text as code within a line, where it can neither end a cell, nor link, nor mention anyone.
fn code(text: &str) -> String {
    let text = clip(&printable(text), 200);
    if !text.trim().is_empty() && !text.contains(['`', '|', '<', '\\']) {
        return format!("`{text}`");
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if character.is_ascii_punctuation() {
            escaped += &format!("&#{};", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    format!("<code>{escaped}</code>")
}

/// Any text as a block of code, behind a fence that nothing in it can close.
fn fenced(text: &str) -> String {
    const MOST_LINES: usize = 80;
    let mut lines: Vec<_> = text.lines().take(MOST_LINES).map(|line| clip(&printable(line), 400)).collect();
    lines.extend(text.lines().nth(MOST_LINES).map(|_| "…".to_owned()));
    let text = lines.join("\n");
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("\n{fence}text\n{text}\n{fence}\n")
}
