//! The keys that every settings file may hold.

use compare::AnyOrder;

use super::document::{Entry, number_in, one_of};
use super::generate::generate;
use super::limits::{
    parse_absolute_tolerance, parse_memory_limit, parse_relative_tolerance, parse_time_limit,
};
use super::subtasks::{self, Expect, path_name};
use super::{LimitTable, Mode, Named, Protocol, Settings, Site};
use crate::language::Languages;
use crate::support::error::{Advice, Result};
use crate::support::units::{parse_duration, parse_size};

const KEYS: &[&str] = &[
    "time_limit",
    "memory_limit",
    "stack_limit",
    "output_limit",
    "helper_time_limit",
    "build_time_limit",
    "site",
    "many_answers",
    "interactive",
    "compare",
    "ignore_case",
    "raw",
    "tolerance",
    "abs_tolerance",
    "rel_tolerance",
    "exact_integers",
    "protocol",
    "expected_files",
    "time_factor",
    "function",
    "arguments",
    "any_order",
    "grader",
    "input_file",
    "output_file",
    "title",
    "url",
    "language",
    "local",
    "checked",
    "sandbox",
    "expect",
    "groups",
    "generate",
    "languages",
    "rust",
    "include",
];

const MODES: &[(&str, Mode)] = &[
    ("lines", Mode::Lines),
    ("exact", Mode::Exact),
    ("tokens", Mode::Tokens),
    ("unordered", Mode::Unordered),
    ("json", Mode::Json),
    ("none", Mode::None),
];

const PROTOCOLS: &[(&str, Protocol)] = &[
    ("testlib", Protocol::Testlib),
    ("kattis", Protocol::Kattis),
    ("cms", Protocol::Cms),
    ("exit-code", Protocol::ExitCode),
];

pub fn apply(settings: &mut Settings, entry: &Entry, languages: &Languages) -> Result<()> {
    let rules = &mut settings.comparison;
    match entry.key {
        "time_limit" => {
            settings.time_table = limits(entry, &mut settings.time_limit, parse_time_limit, languages)?
        }
        "helper_time_limit" => settings.helper_time_limit = entry.parsed(parse_duration)?,
        "build_time_limit" => settings.build_time_limit = entry.parsed(parse_duration)?,
        "memory_limit" => {
            settings.memory_table = limits(entry, &mut settings.memory_limit, parse_memory_limit, languages)?
        }
        "stack_limit" => settings.stack_limit = Some(entry.parsed(parse_size)?),
        "output_limit" => settings.output_limit = Some(entry.parsed(parse_size)?),
        "site" => settings.chosen_site = Some(entry.parsed(Site::parse)?),
        "many_answers" => settings.many_answers = entry.boolean()?,
        "interactive" => settings.interactive = entry.boolean()?,
        "compare" => settings.chosen_mode = Some(entry.parsed(parse_mode)?),
        "ignore_case" => settings.chosen_ignore_case = Some(entry.boolean()?),
        "raw" => rules.raw = entry.boolean()?,
        "tolerance" => {
            rules.abs_tolerance = Some(entry.parsed(parse_relative_tolerance)?);
            rules.rel_tolerance = rules.abs_tolerance;
        }
        "abs_tolerance" => rules.abs_tolerance = Some(entry.parsed(parse_absolute_tolerance)?),
        "rel_tolerance" => rules.rel_tolerance = Some(entry.parsed(parse_relative_tolerance)?),
        "exact_integers" => rules.exact_integers = entry.boolean()?,
        "protocol" => settings.protocol = entry.parsed(|word| one_of(word, PROTOCOLS))?,
        "expected_files" => {
            settings.expected_files = entry.boolean()?;
            settings.has_chosen_expected_files = true;
        }
        "time_factor" => settings.time_factors.extend(time_factors(entry, languages)?),
        "function" => match entry.boolean() {
            Ok(false) => settings.function = None,
            Ok(true) => settings.function.get_or_insert_default().name = None,
            Err(_) => settings.function.get_or_insert_default().name = Some(entry.parsed(parse_identifier)?),
        },
        "arguments" => settings.function.get_or_insert_default().arguments = entry.words()?,
        "any_order" => {
            rules.any_order = match (entry.boolean(), entry.string().as_deref()) {
                (Ok(false), _) => AnyOrder::No,
                (Ok(true), _) => AnyOrder::Outer,
                (_, Ok("nested")) => AnyOrder::Nested,
                (_, Ok("inner")) => AnyOrder::Inner,
                _ => return Err(entry.bad_value(r#"write true, false, "nested" or "inner""#)),
            }
        }
        "grader" => settings.graders = entry.word_or_words()?,
        "input_file" => settings.input_file = Some(entry.parsed(parse_file_name)?),
        "output_file" => settings.output_file = Some(entry.parsed(parse_file_name)?),
        "title" => settings.title = Some(entry.string()?),
        "url" => settings.url = Some(entry.string()?),
        "language" => settings.language = Some(entry.parsed(|id| languages.by_id(id))?.id.clone()),
        "local" => settings.local = entry.boolean()?,
        "checked" => settings.checked = entry.boolean()?,
        "sandbox" => settings.sandbox = entry.boolean()?,
        "expect" => merge(&mut settings.expect, entry, expectation)?,
        "groups" => merge(&mut settings.groups, entry, subtasks::group)?,
        "generate" => settings.generate = entry.tables()?.iter().map(generate).collect::<Result<_>>()?,
        "flags" => {
            let advice = "move it to judge.toml, under a heading such as [languages.cpp]";
            return Err(entry.error("flags is set for a language").advice(advice));
        }
        "include" => {
            return Err(entry
                .error("include applies to the whole workspace")
                .advice("move it to judge.toml"));
        }
        "languages" | "rust" => {
            let cause = format!("[{}] applies to the whole workspace", entry.key);
            return Err(entry.error(cause).advice("move it to judge.toml"));
        }
        _ => return Err(entry.unknown_key(KEYS)),
    }
    Ok(())
}

pub fn parse_mode(word: &str) -> Result<Mode, Advice> {
    one_of(word, MODES)
}

pub fn mode_name(mode: Mode) -> &'static str {
    MODES.iter().find(|(_, known)| *known == mode).map_or("", |(name, _)| name)
}

fn parse_identifier(name: &str) -> Result<String, Advice> {
    let valid = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|character| character.is_alphanumeric() || character == '_');
    if valid {
        Ok(name.to_owned())
    } else {
        Err(Advice::new(r#"give only the function's name, like "solution""#))
    }
}

fn parse_file_name(name: &str) -> Result<String, Advice> {
    let valid = !matches!(name, "" | "." | "..") && !name.contains(['/', '\\', ':', '\0']);
    if valid {
        Ok(name.to_owned())
    } else {
        Err(Advice::new(r#"give a file name without a folder, like "input.txt""#))
    }
}

/// Reads a plain limit into `plain`, or else a table, whose `default` goes there.
fn limits<T: Default>(
    entry: &Entry,
    plain: &mut T,
    parse: fn(&str) -> Result<T, Advice>,
    languages: &Languages,
) -> Result<LimitTable<T>> {
    let mut table = LimitTable::default();
    if !entry.is_table() {
        *plain = entry.parsed(parse)?;
        return Ok(table);
    }
    for row in entry.table()? {
        if row.key == "default" {
            *plain = row.parsed(parse)?;
            table.has_default = true;
        } else {
            table.by_language.push((language_of(&row, languages)?, row.parsed(parse)?));
        }
    }
    Ok(table)
}

/// The id of the language that the key of `row` names.
fn language_of(row: &Entry, languages: &Languages) -> Result<String> {
    match languages.by_id(row.key) {
        Ok(language) => Ok(language.id.clone()),
        Err(advice) => Err(row.error(format!("unknown language `{}`", row.key)).advice(advice)),
    }
}

/// Returns each factor with the id of its language, or with `None` if it holds for all.
fn time_factors(entry: &Entry, languages: &Languages) -> Result<Vec<(Option<String>, f64)>> {
    if !entry.is_table() {
        return Ok(vec![(None, entry.parsed(parse_time_factor)?)]);
    }
    let mut factors = Vec::new();
    for row in entry.table()? {
        factors.push((Some(language_of(&row, languages)?), row.parsed(parse_time_factor)?));
    }
    Ok(factors)
}

fn parse_time_factor(text: &str) -> Result<f64, Advice> {
    number_in(text, 0.01..=1000.0, "write a number from 0.01 to 1000")
}

fn merge<T>(into: &mut Vec<Named<T>>, table: &Entry, read: fn(&Entry) -> Result<T>) -> Result<()> {
    for entry in table.table()? {
        let name = path_name(entry.key);
        into.retain(|old| old.name != name);
        into.push(Named { name, value: read(&entry)?, place: entry.place(), inherited: false });
    }
    Ok(())
}

fn expectation(entry: &Entry) -> Result<Expect> {
    if KEYS.contains(&entry.key) {
        return Err(entry
            .error(format!("{} is under [expect]", entry.key))
            .advice("move it above that line"));
    }
    subtasks::expect(entry)
}
