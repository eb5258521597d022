//! atcoder-tools' `metadata.json`. The cases lie beside it as plain files.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::companion::limits;
use super::stored::{Stored, read_tool_file};
use crate::support::error::{Error, Result};

const SITE: &str = "https://atcoder.jp";
const ADVICE: &str = "fix it, or let atcoder-tools generate it again";

#[derive(Deserialize)]
struct Metadata {
    problem: Option<Task>,
    /// Older versions do not write this key.
    #[serde(default)]
    judge: Judging,
    timeout_ms: Option<f64>,
}

#[derive(Deserialize)]
struct Task {
    contest: Contest,
    problem_id: String,
}

#[derive(Deserialize)]
struct Contest {
    contest_id: String,
}

#[derive(Default, Deserialize)]
struct Judging {
    judge_type: Option<String>,
    /// Only a problem with real numbers has these two.
    error_type: Option<String>,
    diff: Option<f64>,
}

/// Other programs write a `metadata.json` too. One that is empty or damaged is known by the sample beside it.
pub fn is_its_file(file: &Path) -> bool {
    let text = read_tool_file(file).unwrap_or_default();
    if text.contains("\"sample_in_pattern\"") {
        return true;
    }
    let has_content = match serde_json::from_str(&text) {
        Ok(Value::Object(entries)) => !entries.is_empty(),
        Ok(Value::Array(items)) => !items.is_empty(),
        _ => false,
    };
    !has_content && file.is_file() && file.with_file_name("in_1.txt").is_file()
}

pub fn read(file: &Path) -> Result<Stored> {
    let text = read_tool_file(file)?;
    if text.trim_matches(|it: char| it.is_whitespace() || "{}".contains(it)).is_empty() {
        return Err(Error::new("it is empty, so the tolerance and the time limit are unknown").advice(ADVICE));
    }
    let metadata: Metadata = serde_json::from_str(&text)
        .map_err(|error| Error::new(format!("not a file of atcoder-tools ({error})")).advice(ADVICE))?;
    let mut stored = Stored { settings: limits(SITE, metadata.timeout_ms, None), ..Stored::default() };
    // The tool writes null if it finds no limit on the page.
    if text.contains("\"timeout_ms\"") && !stored.settings.contains_key("time_limit") {
        stored.notes.push("`timeout_ms` in metadata.json is not a time limit, so it is not used".into());
    }
    if let Some(Task { contest, problem_id }) = metadata.problem {
        let url = format!("{SITE}/contests/{}/tasks/{problem_id}", contest.contest_id);
        stored.settings.insert("url".into(), url.into());
    }
    if let Some((key, tolerance)) = tolerance(&metadata.judge)? {
        stored.settings.insert(key.into(), tolerance.into());
    }
    Ok(stored)
}

/// Returns the key of `problem.toml` with its value, or `None` if the answers are not real numbers.
fn tolerance(judging: &Judging) -> Result<Option<(&'static str, f64)>> {
    let key = match judging.error_type.as_deref() {
        Some("absolute") => "abs_tolerance",
        Some("relative") => "rel_tolerance",
        Some("absolute_or_relative") | None => "tolerance",
        Some(other) => {
            let advice = "write absolute, relative or absolute_or_relative";
            return Err(Error::new(format!("`error_type` cannot be {other}")).advice(advice));
        }
    };
    let needs_one = judging.error_type.is_some() || judging.judge_type.as_deref() == Some("decimal");
    if needs_one && judging.diff.is_none() {
        let cause = "the answers are real numbers, but `diff` gives no tolerance";
        return Err(Error::new(cause).advice("write a number there, such as 1e-6"));
    }
    Ok(judging.diff.map(|tolerance| (key, tolerance)))
}
