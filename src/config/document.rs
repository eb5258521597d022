//! A TOML file whose every complaint names the file and the line.

use std::path::Path;

use anyhow::{Result, anyhow};
use compare::clean::read_text;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::support::names::suggest;
use crate::support::text::clip;
use crate::support::units::MIB;

pub struct Document {
    pub label: String,
    pub text: String,
}

/// One `key = value`.
pub struct Entry<'a> {
    document: &'a Document,
    pub key: &'a str,
    offset: usize,
    value: &'a Spanned<DeValue<'a>>,
}

impl Document {
    pub fn read(path: &Path, label: &str) -> Result<Self> {
        let text = read_text(path, MIB).map_err(|error| anyhow!("{label}: {error:#}"))?;
        Ok(Self { label: label.to_owned(), text })
    }

    pub fn parse(&self) -> Result<DeTable<'_>> {
        DeTable::parse(&self.text).map(Spanned::into_inner).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = self.text.lines().nth(self.line(offset) - 1).unwrap_or("").trim();
            let advice = if line.contains(['“', '”', '‘', '’']) {
                "use straight quotes"
            } else if line.contains(|space: char| space.is_whitespace() && !space.is_ascii()) {
                "retype its spaces, since one is not a plain space"
            } else if line.contains('\r') {
                "save it with LF or CRLF line ends"
            } else {
                r#"write each setting like time_limit = "2s""#
            };
            anyhow!(
                "{}: not valid TOML ({}) in `{}`; {advice}",
                self.place(offset),
                error.message(),
                clip(line, 60)
            )
        })
    }

    /// The entries in the order they were written, but `tolerance` first, since narrower keys refine it.
    pub fn entries<'a>(&'a self, table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
        let mut entries: Vec<_> = table
            .iter()
            .map(|(key, value)| Entry { document: self, key: key.get_ref(), offset: key.span().start, value })
            .collect();
        entries.sort_by_key(|entry| (entry.key != "tolerance", entry.offset));
        entries
    }

    fn line(&self, offset: usize) -> usize {
        memchr::memchr_iter(b'\n', &self.text.as_bytes()[..offset.min(self.text.len())]).count() + 1
    }

    fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.label, self.line(offset))
    }
}

impl<'a> Entry<'a> {
    pub fn place(&self) -> String {
        self.document.place(self.offset)
    }

    pub fn error(&self, cause: &str) -> anyhow::Error {
        anyhow!("{}: {cause}", self.place())
    }

    pub fn bad_value(&self, advice: &str) -> anyhow::Error {
        let written = self.document.text.get(self.value.span()).unwrap_or("");
        self.error(&format!("{} cannot be {}; {advice}", self.key, clip(written, 60)))
    }

    pub fn unknown_key(&self, known: &[&str]) -> anyhow::Error {
        let advice = suggest(self.key, known.iter().copied(), &format!("the keys are {}", known.join(", ")));
        self.error(&format!("unknown key `{}`; {advice}", clip(self.key, 60)))
    }

    pub fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn table(&self) -> Result<Vec<Entry<'a>>> {
        let table = self.value.get_ref().as_table();
        Ok(self.document.entries(table.ok_or_else(|| self.bad_value("it must be a table"))?))
    }

    pub fn boolean(&self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.bad_value("write true or false, without quotes"))
    }

    pub fn string(&self) -> Result<String> {
        let text = self.value.get_ref().as_str();
        text.map(str::to_owned).ok_or_else(|| self.bad_value("write text in quotes"))
    }

    /// An array of strings.
    pub fn words(&self) -> Result<Vec<String>> {
        let items = self.value.get_ref().as_array();
        items
            .and_then(|items| items.iter().map(|item| item.get_ref().as_str().map(str::to_owned)).collect())
            .ok_or_else(|| self.bad_value(r#"write an array of words, like ["one", "two"]"#))
    }

    /// The tables of a `[[key]]`, each placed at its own heading.
    pub fn tables(&self) -> Result<Vec<Entry<'a>>> {
        let items = self.value.get_ref().as_array();
        let items = items.ok_or_else(|| self.error(&format!("write [[{}]], with two brackets", self.key)))?;
        Ok(items.iter().map(|value| Entry { offset: value.span().start, value, ..*self }).collect())
    }

    pub fn whole_number(&self, range: std::ops::RangeInclusive<u64>) -> Result<u64> {
        let advice = || anyhow!("write a whole number from {} to {}", range.start(), range.end());
        self.parsed(|text| text.parse().ok().filter(|number| range.contains(number)).ok_or_else(advice))
    }

    /// A table of names and whole numbers, which are written as in `input.spec`.
    pub fn numbers(&self) -> Result<Vec<(String, i64)>> {
        let number = |text: &str| spec::Spec::number(text).ok_or_else(|| anyhow!("write a whole number"));
        self.table()?.iter().map(|entry| Ok((entry.key.to_owned(), entry.parsed(number)?))).collect()
    }

    /// One string, or an array of them.
    pub fn word_or_words(&self) -> Result<Vec<String>> {
        self.string().map(|word| vec![word]).or_else(|_| self.words())
    }

    /// A string or a number, read by the parser that also reads the matching flag.
    pub fn parsed<T>(&self, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
        let text = match self.value.get_ref() {
            DeValue::String(text) => text,
            DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
            DeValue::Float(number) => number.as_str(),
            _ => "",
        };
        parse(text).map_err(|advice| self.bad_value(&advice.to_string()))
    }
}

pub fn number_in(text: &str, range: std::ops::RangeInclusive<f64>, advice: &str) -> Result<f64> {
    text.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| anyhow!(advice.to_owned()))
}

pub fn one_of<T: Copy>(word: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
    found.map(|(_, value)| *value).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
        anyhow!(suggest(word, names.iter().copied(), &format!("choose from {}", names.join(", "))))
    })
}
