//! cargo-compete's `.yml` test suite.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::stored::{Stored, TextCase, Unsupported};
use crate::config::{parse_absolute_tolerance, parse_relative_tolerance};
use crate::support::error::{Advice, Error, Result};
use crate::support::units::parse_duration;
use crate::support::yaml::{self, Numbers};

#[derive(Deserialize)]
struct SuiteFile {
    #[serde(rename = "type")]
    kind: String,
    timelimit: Option<String>,
    #[serde(rename = "match")]
    comparison: Option<SuiteMatch>,
    cases: Option<Vec<serde_json::Value>>,
    extend: Option<Vec<Extension>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum SuiteMatch {
    Named(String),
    Float {
        #[serde(rename = "Float")]
        errors: BTreeMap<String, Option<String>>,
    },
    Other(IgnoredAny),
}

#[derive(Deserialize)]
struct SuiteCase {
    name: Option<String>,
    #[serde(rename = "in")]
    input: String,
    out: Option<String>,
    timelimit: Option<IgnoredAny>,
    #[serde(rename = "match")]
    comparison: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Extension {
    path: Option<String>,
}

pub fn parse(text: &str) -> Result<Stored> {
    let value = yaml::parse(text, Numbers::AsWritten).map_err(not_a_suite)?;
    let suite = SuiteFile::deserialize(value).map_err(not_a_suite)?;
    let mut stored = Stored { settings: settings(&suite)?, ..Stored::default() };
    if matches!(suite.comparison, Some(SuiteMatch::Other(_))) {
        stored.unsupported = Some(Unsupported::Checker);
    }
    if suite.kind.eq_ignore_ascii_case("interactive") {
        return Ok(Stored { unsupported: Some(Unsupported::Interactive), ..stored });
    }
    for extension in suite.extend.into_iter().flatten() {
        match extension.path {
            Some(folder) => stored.folders.push(folder),
            None => {
                stored.notes.push("the system tests that cargo-compete keeps elsewhere are left out".into())
            }
        }
    }
    for (case, number) in suite.cases.into_iter().flatten().zip(1..) {
        let case = SuiteCase::deserialize(case)
            .map_err(|error| Error::new(error).at(format!("case {number}")).advice("fix it"))?;
        if case.timelimit.is_some() || case.comparison.is_some() {
            let error = Error::new("left out, since it has its own `timelimit` or `match`");
            stored
                .unread
                .push(error.at(format!("case {number}")).advice("set these only for the whole suite"));
            continue;
        }
        let name = case.name.unwrap_or_else(|| format!("sample-{number}"));
        stored.cases.push(TextCase { name, input: case.input, expected: case.out });
    }
    Ok(stored)
}

fn not_a_suite(error: impl Display) -> Error {
    let cause = format!("not a cargo-compete test suite ({error})");
    Error::new(cause).advice("fix it, or let cargo-compete fetch it again")
}

/// The suite's time limit and comparison, as keys of `problem.toml`.
fn settings(suite: &SuiteFile) -> Result<toml::Table> {
    let mut settings = toml::Table::new();
    if let Some(limit) = &suite.timelimit {
        // It writes 2.5 seconds as `2s 500ms`.
        let sum: Result<Duration, _> = limit.split_whitespace().map(parse_duration).sum();
        let sum = sum.map_err(|advice| bad_value("timelimit", limit, advice))?;
        settings.insert("time_limit".into(), format!("{}s", sum.as_secs_f64()).into());
    }
    match &suite.comparison {
        Some(SuiteMatch::Named(name)) => match name.as_str() {
            "Exact" => _ = settings.insert("compare".into(), "exact".into()),
            "SplitWhitespace" => _ = settings.insert("compare".into(), "tokens".into()),
            "Lines" => {}
            _ => return Err(bad_value("match", name, Advice::new("write Lines, Exact or SplitWhitespace"))),
        },
        Some(SuiteMatch::Float { errors }) => settings.extend(tolerances(errors)?),
        Some(SuiteMatch::Other(_)) | None => {}
    }
    Ok(settings)
}

fn tolerances(errors: &BTreeMap<String, Option<String>>) -> Result<toml::Table> {
    let mut settings = toml::Table::new();
    for (key, text) in errors {
        let Some(text) = text else { continue };
        let (setting, tolerance) = match key.as_str() {
            "absolute_error" => ("abs_tolerance", parse_absolute_tolerance(text)),
            "relative_error" => ("rel_tolerance", parse_relative_tolerance(text)),
            _ => {
                let advice = "write absolute_error or relative_error";
                return Err(Error::new(format!("`Float` has no key `{key}`")).advice(advice));
            }
        };
        let tolerance = tolerance.map_err(|advice| bad_value(key, text, advice))?;
        settings.insert(setting.into(), tolerance.into());
    }
    if settings.is_empty() {
        return Err(
            Error::new("`Float` gives no tolerance").advice("add a line such as `absolute_error: 1e-6`")
        );
    }
    Ok(settings)
}

fn bad_value(key: &str, text: &str, advice: Advice) -> Error {
    Error::new(format!("{key} cannot be {text}")).advice(advice)
}
