//! `generated.lock`: the hashes that generated cases must have. One line a case, so that it merges well.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use compare::clean::read_text;
use toml::Value;

use crate::model::{Problem, Record};
use crate::support::units::MIB;

pub const NAME: &str = "generated.lock";
const HEADER: &str = "# The SHA-256 of each generated case. Written by `judge bless`; commit it.\n";

pub type Records = BTreeMap<String, Record>;

pub fn path(problem: &Problem) -> PathBuf {
    problem.cases_folder.join(NAME)
}

pub fn read(problem: &Problem) -> Result<Records> {
    let path = path(problem);
    if !path.exists() {
        return Ok(Records::new());
    }
    let label = problem.project.label(&path);
    let damaged = |cause: &str| anyhow!("{label}: {cause}; restore it, or delete it and run `judge bless`");
    let text = read_text(&path, 64 * MIB).map_err(|error| anyhow!("{label}: {error:#}"))?;
    let table: toml::Table = text
        .parse()
        .map_err(|error: toml::de::Error| damaged(&format!("not valid TOML ({})", error.message())))?;
    let mut records = Records::new();
    for (case, row) in table {
        let field = |key: &str| Some(row.get(key)?.as_str()?.to_owned());
        let input = field("input").ok_or_else(|| damaged(&format!("case {case} has no `input`")))?;
        records.insert(case, Record { input, answer: field("answer"), by: field("by") });
    }
    Ok(records)
}

/// In the order of the problem's cases. Records of cases that are gone are left out.
pub fn text(problem: &Problem, records: &Records) -> String {
    let mut text = String::from(HEADER);
    for case in problem.cases.iter().filter(|case| case.generated.is_some()) {
        let Some(Record { input, answer, by }) = records.get(&case.name) else { continue };
        let fields = [("input", Some(input)), ("answer", answer.as_ref()), ("by", by.as_ref())];
        let field =
            |(key, value): (&str, Option<&String>)| Some(format!("{key} = {}", Value::from(value?.as_str())));
        let fields: Vec<_> = fields.into_iter().filter_map(field).collect();
        text += &format!("{} = {{ {} }}\n", Value::from(case.name.as_str()), fields.join(", "));
    }
    text
}
