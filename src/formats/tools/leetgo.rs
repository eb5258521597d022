//! leetgo's `testcases.txt`: after `input:` one argument a line, and after `output:` the result.

use super::stored::{Stored, TextCase};
use crate::support::error::{Error, Result};

const INPUT_MARK: &str = "input:";
const OUTPUT_MARK: &str = "output:";

/// People give that name to files of their own too. Older versions of leetgo start with the case to run.
pub fn is_its_file(text: &str) -> bool {
    matches!(text.split_whitespace().next(), Some(INPUT_MARK | "target_case:"))
}

pub fn parse(text: &str) -> Result<Stored> {
    let mut cases: Vec<TextCase> = Vec::new();
    let mut is_in_output = false;
    for line in text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()) {
        if line == INPUT_MARK {
            let name = format!("sample-{}", cases.len() + 1);
            cases.push(TextCase { name, input: String::new(), expected: None });
            is_in_output = false;
        } else if line == OUTPUT_MARK {
            is_in_output = true;
        } else if let Some(case) = cases.last_mut() {
            if !is_in_output {
                case.input += &format!("{line}\n");
            } else if case.expected.replace(line.to_owned()).is_some() {
                let cause = format!("the output of case {} has more than one line", cases.len());
                return Err(Error::new(cause).advice("write it on one line, as leetgo does"));
            }
        }
    }
    cases.retain(|case| !case.input.is_empty());
    let function = cases.first().and_then(class_name).map_or(true.into(), toml::Value::from);
    let mut settings = toml::Table::new();
    settings.insert("function".into(), function);
    settings.insert("site".into(), "leetcode".into());
    let mut notes = Vec::new();
    for expected in cases.iter_mut().filter_map(|case| case.expected.as_mut()) {
        if has_two_parts(expected) {
            // As a string it is shown beside what the function returns.
            *expected = serde_json::Value::from(expected.as_str()).to_string();
            settings.insert("many_answers".into(), true.into());
            notes = vec!["its results have two parts, and only the site's checker can judge those".into()];
        }
    }
    Ok(Stored { cases, settings, notes, ..Stored::default() })
}

/// Whether it is like `2, nums = [2,2,_,_]`, which describes what the site's checker accepts.
fn has_two_parts(result: &str) -> bool {
    result.split_once(',').is_some_and(|(first, rest)| first.parse::<i64>().is_ok() && rest.contains('='))
}

/// A design problem lists its calls. The first is the constructor, whose result is null.
fn class_name(case: &TextCase) -> Option<String> {
    let calls: Vec<String> = serde_json::from_str(case.input.lines().next()?).ok()?;
    let is_class = case.input.lines().count() == 2 && case.expected.as_ref()?.starts_with("[null");
    calls.into_iter().next().filter(|_| is_class)
}
