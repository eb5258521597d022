//! Under GitHub Actions: annotations on failing files, and the step's summary.

use std::env;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::ci_escape::ci_escape;
use super::console::Console;
use super::markdown;
use super::plain::{label, why_failed};
use crate::model::{Report, SolutionResult};
use crate::support::error::Error;
use crate::support::paths;
use crate::support::text::{clip, count, printable};

/// The runner keeps this many errors of a step, and this many UTF-16 units of each.
const MOST_ANNOTATIONS: usize = 10;
const LONGEST_MESSAGE: usize = 4096;
/// A step whose summary is larger loses all of it.
const LARGEST_SUMMARY: u64 = 1 << 20;

/// The step of a workflow that the judge runs in.
pub struct WorkflowStep {
    pub summary: Option<PathBuf>,
    /// What reports' paths are relative to.
    root: PathBuf,
    /// What annotations' paths are relative to.
    checkout: PathBuf,
}

impl WorkflowStep {
    pub fn detect(start: &Path) -> Option<Self> {
        env::var_os("GITHUB_ACTIONS").filter(|value| value == "true")?;
        let path = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let root = paths::real(crate::formats::find_root(start).unwrap_or(start));
        let checkout = path("GITHUB_WORKSPACE").map_or_else(|| root.clone(), |folder| paths::real(&folder));
        Some(Self { summary: path("GITHUB_STEP_SUMMARY"), root, checkout })
    }

    /// Nothing that goes wrong here changes the result of the run.
    pub fn publish(&self, console: &Console, report: &Report) {
        for command in &self.annotations(report) {
            console.say_verbatim(command);
        }
        if let Some(path) = &self.summary
            && let Err(error) = append_summary(path, report)
        {
            let refusal = Error::system(&error).at("the step summary was not written").at(path.display());
            console.note(&refusal.to_string());
        }
    }

    fn annotations(&self, report: &Report) -> Vec<String> {
        let failing: Vec<_> = report.solutions.iter().filter(|solution| solution.needs_fixing()).collect();
        let most_errors = MOST_ANNOTATIONS - failing.len().min(MOST_ANNOTATIONS / 2);
        let errors = report.errors.iter().take(most_errors);
        let mut commands: Vec<_> = errors
            .map(|error| command("error", &[("title", "judge".into())], &error.to_string()))
            .chain(failing.iter().map(|solution| self.annotation(solution)))
            .take(MOST_ANNOTATIONS)
            .collect();
        if let left_out @ 1.. = report.errors.len() + failing.len() - commands.len() {
            let message = format!("{} in the log", count(left_out, "more failure"));
            commands.push(command("notice", &[("title", "judge".into())], &message));
        }
        commands
    }

    fn annotation(&self, solution: &SolutionResult) -> String {
        let mut properties = Vec::new();
        let mut failures = solution.cases.iter().filter(|case| solution.is_unexpected(case));
        let location = failures.find_map(|case| case.location.as_deref());
        let path = paths::absolute(&self.root, location.map_or(&solution.source, |it| &it.file).as_ref());
        // A ready command has no file, and a job that only merges may have no checkout.
        if path.starts_with(&self.checkout) && (path.is_file() || solution.source.starts_with("problems/")) {
            properties.push(("file", paths::label(&self.checkout, &path)));
            let line = line_in_message(solution.message.as_deref().unwrap_or(""), &paths::file_name(&path));
            properties.extend(location.map(|it| it.line).or(line).map(|line| ("line", line.to_string())));
        }
        properties.push(("title", clip(&format!("{} {}", solution.verdict, label(solution)), 200)));
        command("error", &properties, &why_failed(solution))
    }
}

/// The first line of `file` that a compiler's message points to.
fn line_in_message(text: &str, file: &str) -> Option<u32> {
    let in_traceback = numbers_after(text, &format!("{file}\", line ")).pop();
    in_traceback.or_else(|| numbers_after(text, &format!("{file}:")).first().copied())
}

/// Returns the line numbers that follow `marker` in `text`, where the marker is not the end of a longer name.
fn numbers_after(text: &str, marker: &str) -> Vec<u32> {
    let mut numbers = Vec::new();
    for (at, _) in text.match_indices(marker) {
        let is_whole_name = !text[..at].ends_with(|last: char| last.is_alphanumeric() || "_-".contains(last));
        let digits: String = text[at + marker.len()..].chars().take_while(char::is_ascii_digit).collect();
        if is_whole_name && let Ok(number @ 1..) = digits.parse() {
            numbers.push(number);
        }
    }
    numbers
}

fn command(name: &str, properties: &[(&str, String)], message: &str) -> String {
    let mut pairs = Vec::new();
    for (key, value) in properties {
        let value = ci_escape(&printable(value)).replace('%', "%25").replace(':', "%3A").replace(',', "%2C");
        pairs.push(format!("{key}={value}"));
    }
    let lines: Vec<_> = message.lines().map(printable).collect();
    // No character takes more than two units.
    let message = clip(&ci_escape(&lines.join("\n")), LONGEST_MESSAGE / 2);
    format!("::{name} {}::{}", pairs.join(","), message.replace('%', "%25").replace('\n', "%0A"))
}

/// Other commands of the step may have written to the file already.
fn append_summary(path: &Path, report: &Report) -> io::Result<()> {
    let mut file = File::options().append(true).create(true).open(path)?;
    let used = file.metadata()?.len();
    let gap = if used > 0 { "\n\n" } else { "" };
    let bytes_left = LARGEST_SUMMARY.saturating_sub(used + gap.len() as u64) as usize;
    if bytes_left < markdown::LEAST_BYTES {
        return Err(io::Error::other("it is at GitHub's limit of 1 MiB; run the judge in a step of its own"));
    }
    file.write_all(
        format!("{gap}{}", markdown::render(report, bytes_left.min(markdown::MOST_BYTES))).as_bytes(),
    )
}
