//! A package's YAML files as tables, whose errors name the file and the key.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use compare::clean::read_text;
use serde_json::{Map, Value};

use crate::formats::package::Loader;
use crate::formats::package::staging::{Constants, with_constants};
use crate::support::names::suggest;
use crate::support::units::MIB;
use crate::support::yaml::{self, Numbers};

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The file's label, and the keys that lead here.
    place: String,
    entries: Arc<Map<String, Value>>,
}

/// Lists whose items are words, even those that look like numbers: `007` must not become `7`.
const WORD_LISTS: [&str; 3] = ["args", "input_validator_args", "output_validator_args"];

impl Table {
    pub fn read(loader: &Loader, path: &Path, constants: Option<&Constants>) -> Result<Self> {
        let place = loader.label(path);
        let text = read_text(path, MIB).map_err(|error| anyhow!("{place}: {error:#}"))?;
        let text = with_constants(text.as_bytes(), constants).map_err(|error| anyhow!("{place}: {error}"))?;
        let text = String::from_utf8_lossy(&text);
        let parse =
            |numbers| yaml::parse(&text, numbers).map_err(|error| anyhow!("{place}: {error}; fix the YAML"));
        let mut entries = match parse(Numbers::Parsed)? {
            Value::Null => Map::new(),
            Value::Object(entries) => entries,
            _ => bail!("{place}: must hold lines of the form `key: value`; fix it"),
        };
        let as_written = parse(Numbers::AsWritten)?;
        for key in WORD_LISTS.into_iter().filter(|key| as_written[key].is_array()) {
            entries.insert(key.to_owned(), as_written[key].clone());
        }
        Ok(Self { place, entries: entries.into() })
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    /// A key with no value counts as absent.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.entries.get(key).filter(|value| !value.is_null())
    }

    pub fn error(&self, key: &str, cause: &str) -> anyhow::Error {
        anyhow!("{}: {key}: {cause}", self.place)
    }

    pub fn table(&self, key: &str) -> Result<Self> {
        let entries = self.get(key).map_or(Some(Map::new()), |value| value.as_object().cloned());
        let entries =
            entries.ok_or_else(|| self.error(key, "must hold indented lines of the form `key: value`"))?;
        Ok(Self { place: format!("{}: {key}", self.place), entries: entries.into() })
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        self.get(key)
            .map(|value| scalar(value).ok_or_else(|| self.error(key, "must be a single value")))
            .transpose()
    }

    /// A list, or one text with spaces between its words.
    pub fn words(&self, key: &str) -> Result<Option<Vec<String>>> {
        let words = |value: &Value| match value {
            Value::Array(items) => items.iter().map(scalar).collect(),
            _ => Some(scalar(value)?.split_whitespace().map(str::to_owned).collect()),
        };
        self.get(key)
            .map(|value| words(value).ok_or_else(|| self.error(key, "must be a list of words")))
            .transpose()
    }

    pub fn number(&self, key: &str, least: f64, most: f64) -> Result<Option<f64>> {
        let parse = |text: String| {
            let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
            number
                .ok_or_else(|| self.error(key, &format!("`{text}` must be a number from {least} to {most}")))
        };
        self.text(key)?.map(parse).transpose()
    }

    /// The value that goes with the word at `key`.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        self.text(key)?.map(|word| self.choose(key, &word, choices)).transpose()
    }

    pub fn choose<T: Copy>(&self, key: &str, word: &str, choices: &[(&str, T)]) -> Result<T> {
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|(_, value)| *value).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
            let advice = suggest(word, names.iter().copied(), &format!("use one of {}", names.join(", ")));
            self.error(key, &format!("unknown value `{word}`; {advice}"))
        })
    }

    /// `known` holds the keys with spaces between them.
    pub fn note_unknown_keys(&self, loader: &mut Loader, known: &str) {
        for key in self.keys().filter(|key| !known.split_whitespace().any(|known| known == *key)) {
            let advice = suggest(key, known.split_whitespace(), "remove it");
            self.note(loader, key, &format!("unknown key, ignored; {advice}"));
        }
    }

    pub fn note(&self, loader: &mut Loader, key: &str, text: &str) {
        loader.self_check.notes.push(self.error(key, text).to_string());
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
