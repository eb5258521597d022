//! `[[generate]]`: cases that are made on demand.

use spec::Size;

use super::document::Entry;
use super::subtasks::path_name;
use crate::support::error::Result;

const KEYS: &[&str] = &["name", "count", "seed", "run", "set", "size", "max"];

#[derive(Clone, Debug)]
pub struct Generate {
    pub name: String,
    /// Without one there is a single case, whose name has no number.
    pub count: Option<u64>,
    /// That of the first case. Without one, each case's name decides.
    pub seed: Option<u64>,
    /// A generator and its arguments. Empty for cases that are made as by `judge gen`.
    pub run: Vec<String>,
    pub set: Vec<(String, i64)>,
    pub size: Size,
    /// `FILE:LINE`.
    pub place: String,
}

pub fn generate(table: &Entry) -> Result<Generate> {
    let mut generate = Generate {
        name: String::new(),
        count: None,
        seed: None,
        run: Vec::new(),
        set: Vec::new(),
        size: Size::Scale(20),
        place: table.place(),
    };
    let entries = table.table()?;
    for entry in &entries {
        match entry.key {
            "name" => generate.name = case_name(entry)?,
            "count" => generate.count = Some(entry.whole_number(1..=10_000)?),
            "seed" => generate.seed = Some(entry.whole_number(0..=2_000_000_000)?),
            "run" => generate.run = entry.word_or_words()?,
            "set" => generate.set = entry.numbers()?,
            "size" => generate.size = Size::Scale(entry.whole_number(1..=100)? as u8),
            "max" if entry.boolean()? => generate.size = Size::Largest,
            "max" => {}
            _ => return Err(entry.unknown_key(KEYS)),
        }
    }
    let keys: Vec<&str> = entries.iter().map(|entry| entry.key).collect();
    check_combination(table, &keys, &generate)?;
    Ok(generate)
}

/// Refuses a table whose `keys` are each valid, but do not make sense together.
fn check_combination(table: &Entry, keys: &[&str], generate: &Generate) -> Result<()> {
    if !keys.contains(&"name") {
        return Err(table
            .error("[[generate]] has no name")
            .advice(r#"add a line like name = "large/random""#));
    }
    if keys.contains(&"run") {
        if generate.run.is_empty() {
            return Err(table
                .error("run is empty")
                .advice(r#"write it like ["generators/random.py", "{seed}"]"#));
        }
        if keys.iter().any(|key| matches!(*key, "set" | "size" | "max")) {
            let cause = "set, size and max are for input.spec, and cannot be used with run";
            return Err(table.error(cause).advice("give the generator arguments instead"));
        }
        if generate.count > Some(1) && !generate.run.iter().any(|word| word.contains("{seed}")) {
            let advice = r#"add "{seed}" to run, or remove count"#;
            return Err(table.error("all these cases would be the same").advice(advice));
        }
    }
    if keys.contains(&"size") && keys.contains(&"max") {
        return Err(table.error("size and max cannot be used together").advice("remove one"));
    }
    Ok(())
}

/// The name becomes a path, so it must be valid on every system.
fn case_name(entry: &Entry) -> Result<String> {
    let name = path_name(&entry.string()?);
    if name.len() > 200 || !name.split('/').all(is_plain_name) {
        return Err(entry.bad_value(r#"use letters, digits and dashes, like "large/random""#));
    }
    Ok(name)
}

fn is_plain_name(part: &str) -> bool {
    part.starts_with(char::is_alphanumeric)
        && part.chars().all(|character| character.is_alphanumeric() || "-_.+=".contains(character))
}
