//! Changes keys of a `problem.toml`, and leaves its comments and its other lines as they are.

use std::ops::Range;
use std::path::PathBuf;
use std::{fs, io};

use toml::de::DeTable;
use toml::{Table, Value};

use crate::config::{Flags, Settings};
use crate::formats::walk;
use crate::model::Problem;
use crate::support::error::{At, Error, Result};
use crate::support::files::write_atomic;
use crate::support::paths;

pub struct WrittenSettings {
    pub file: PathBuf,
    /// Each as `key = value`.
    pub lines: Vec<String>,
}

/// Each of `assignments` is `KEY=VALUE`. The file changes only if all of them are valid.
pub fn set(problem: &Problem, assignments: &[String]) -> Result<WrittenSettings> {
    let folder = problem.own_folder();
    let file = walk::settings_file(&folder, "problem.toml").unwrap_or_else(|| folder.join("problem.toml"));
    let label = problem.project.label(&file);
    let old = match fs::read_to_string(&file) {
        Ok(text) => text,
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        Err(error) => return Err(Error::unreadable(&label, &error).advice("save it as UTF-8")),
    };
    let mut text = old.trim_start_matches('\u{feff}').to_owned();
    let mark = &old[..old.len() - text.len()];

    let mut settings = problem.settings.clone();
    let mut lines = Vec::new();
    for assignment in assignments {
        let Some((key, word)) = assignment.split_once('=') else {
            return Err(Error::new("has no value")
                .at(assignment)
                .advice("write KEY=VALUE, as in time_limit=3s"));
        };
        let keys: Vec<_> = key.split('.').map(str::trim).collect();
        let table: Table =
            text.parse().map_err(|error: toml::de::Error| Error::new(error.message()).at(&label))?;
        let (value, wanted) =
            valid_value(problem, &mut settings, &table, &keys, word.trim()).at(assignment)?;
        let Some(edited) =
            edits(&text, &keys, &value).into_iter().find(|it| it.parse().as_ref() == Ok(&wanted))
        else {
            return Err(Error::new(format!("{key} cannot be changed automatically"))
                .at(label)
                .advice("edit the file"));
        };
        text = edited;
        lines.push(line(&keys, &value));
    }
    settings.resolve(&Flags::default()).at(&label)?;

    let written = fs::create_dir_all(paths::parent(&file))
        .and_then(|()| write_atomic(&file, [mark, &text].concat().as_bytes()));
    written.map_err(|error| Error::unwritable(&label, &error))?;
    Ok(WrittenSettings { file, lines })
}

/// Reads `word` as TOML or else as text, since a shell takes the quotes away. Also returns `table` with that value.
fn valid_value(
    problem: &Problem,
    settings: &mut Settings,
    table: &Table,
    keys: &[&str],
    word: &str,
) -> Result<(Value, Table)> {
    let mut first_error = None;
    for value in word.parse::<Value>().into_iter().chain([Value::from(word)]) {
        let mut wanted = table.clone();
        insert(&mut wanted, keys, value.clone())?;
        let mut changed = wanted.clone();
        changed.retain(|key, _| key == keys[0]);
        match settings.apply_table(&changed, "", &problem.project.config.languages) {
            Ok(()) => return Ok((value, wanted)),
            Err(error) => first_error = first_error.or(Some(Error { place: None, ..error })),
        }
    }
    Err(first_error.unwrap_or_else(|| Error::new("has no value")))
}

fn insert(table: &mut Table, keys: &[&str], value: Value) -> Result<()> {
    let [key, inner_keys @ ..] = keys else { return Ok(()) };
    if inner_keys.is_empty() {
        table.insert((*key).to_owned(), value);
        return Ok(());
    }
    match table.entry(*key).or_insert(Table::new().into()) {
        Value::Table(inner) => insert(inner, inner_keys, value),
        _ => Err(Error::new(format!("{key} has one value, and is not a table"))
            .advice(format!("set {key} as a whole"))),
    }
}

/// The texts that may result: with the old value replaced, or with a new line under a heading or at the top.
fn edits(text: &str, keys: &[&str], value: &Value) -> Vec<String> {
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut edits = Vec::new();
    for (depth, span) in spans(text, keys).into_iter().enumerate().rev() {
        let inner_keys = &keys[depth + 1..];
        let before = &text[..span.start];
        let after = &text[span.end..];
        if inner_keys.is_empty() {
            edits.push(format!("{before}{value}{after}"));
            continue;
        }
        let new_line = line(inner_keys, value);
        let end = span.end + after.find(['\r', '\n']).unwrap_or(after.len());
        edits.push(format!("{}{line_end}{new_line}{}", &text[..end], &text[end..]));
        if let Some(inline) = text[span].strip_suffix('}') {
            edits.push(format!("{before}{}, {new_line} }}{after}", inline.trim_end()));
        }
    }
    let new_line = line(keys, value);
    edits.push(format!("{new_line}{line_end}{text}"));
    edits.push(format!("{text}{line_end}[{}]{line_end}{}{line_end}", keys[0], line(&keys[1..], value)));
    edits
}

/// Where the values of the first key, of the second inside it and so on are, as far as they exist.
fn spans(text: &str, keys: &[&str]) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let Ok(top) = DeTable::parse(text) else { return spans };
    let mut table = Some(top.get_ref());
    for key in keys {
        let Some(value) = table.and_then(|table| table.get(*key)) else { break };
        spans.push(value.span());
        table = value.get_ref().as_table();
    }
    spans
}

fn line(keys: &[&str], value: &Value) -> String {
    let mut written = Vec::new();
    for key in keys {
        let is_bare = key.chars().all(|it| it.is_ascii_alphanumeric() || it == '_' || it == '-');
        written.push(if is_bare { (*key).to_owned() } else { Value::from(*key).to_string() });
    }
    format!("{} = {value}", written.join("."))
}
