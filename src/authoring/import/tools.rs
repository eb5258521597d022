//! The files in which cph and cargo-compete keep their cases.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, bail};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::imported::Imported;
use crate::authoring::cases::{Content, NewCase};
use crate::authoring::companion::Message;
use crate::config::parse_tolerance;
use crate::support::units::parse_duration;
use crate::support::yaml::{self, Numbers};

/// cph stores what Competitive Companion sent, with the cases that the user added.
pub fn from_cph(text: &str) -> Result<Imported> {
    let mut message: Message = serde_json::from_str(text)
        .map_err(|error| anyhow!("not a cph problem file ({error}); look for it in the .cph folder"))?;
    // There an empty box means that nothing was typed into it.
    message.tests.retain(|test| !(test.input.is_empty() && test.output.is_empty()));
    let mut cases = message.samples();
    for (case, test) in cases.iter_mut().zip(&message.tests) {
        case.expected.take_if(|_| test.output.trim().is_empty());
    }
    Ok(Imported { cases, settings: message.limits(), ..Imported::default() })
}

#[derive(Deserialize)]
struct Suite {
    #[serde(rename = "type")]
    kind: String,
    timelimit: Option<String>,
    #[serde(rename = "match")]
    comparison: Option<Comparison>,
    cases: Option<Vec<serde_json::Value>>,
    extend: Option<Vec<Extension>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Comparison {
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
}

#[derive(Deserialize)]
struct Extension {
    path: Option<String>,
}

pub fn from_cargo_compete(text: &str) -> Result<Imported> {
    let suite = yaml::parse(text, Numbers::AsWritten).and_then(|value| Ok(Suite::deserialize(value)?));
    let suite = suite.map_err(|error| {
        anyhow!("not a cargo-compete test suite ({error}); look for it in the testcases folder")
    })?;
    if !suite.kind.eq_ignore_ascii_case("batch") {
        bail!("its type is {}, and only a Batch suite has cases", suite.kind);
    }
    let mut imported = Imported::default();
    let mut set = |key: &str, value: toml::Value| imported.settings.insert(key.into(), value);
    // It writes 2.5 seconds as `2s 500ms`.
    let parts = suite.timelimit.iter().flat_map(|limit| limit.split_whitespace().map(parse_duration));
    if let Some(limit) = parts.sum::<Result<std::time::Duration, _>>().ok().filter(|limit| !limit.is_zero()) {
        set("time_limit", format!("{}s", limit.as_secs_f64()).into());
    }
    match suite.comparison {
        Some(Comparison::Named(name)) if name == "Exact" => drop(set("compare", "exact".into())),
        Some(Comparison::Named(name)) if name == "SplitWhitespace" => drop(set("compare", "tokens".into())),
        Some(Comparison::Float { errors }) => {
            for (theirs, ours) in [("absolute_error", "abs_tolerance"), ("relative_error", "rel_tolerance")] {
                if let Some(Some(error)) = errors.get(theirs)
                    && let Ok(error) = parse_tolerance(error)
                {
                    set(ours, error.into());
                }
            }
        }
        Some(Comparison::Other(_)) => {
            imported.notes.push("its checker was not imported; add a checker.*".into())
        }
        _ => {}
    }
    let folders = suite.extend.into_iter().flatten().filter_map(|extension| extension.path);
    imported.notes.extend(folders.map(|folder| format!("if its folder {folder} has cases, import that too")));
    for (case, number) in suite.cases.into_iter().flatten().zip(1..) {
        let case = SuiteCase::deserialize(case).map_err(|error| anyhow!("case {number}: {error}; fix it"))?;
        imported.cases.push(NewCase {
            name: case.name.unwrap_or_else(|| format!("sample-{number}")),
            input: Content::text(case.input),
            expected: case.out.map(Content::text),
        });
    }
    Ok(imported)
}
