//! A TOML file whose every error names the file and the line.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;

use compare::clean::read_text;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::support::error::{Advice, At, Error, Result};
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
        let text = read_text(path, MIB).at(label)?;
        Ok(Self { label: label.to_owned(), text })
    }

    pub fn parse(&self) -> Result<DeTable<'_>> {
        DeTable::parse(&self.text).map(Spanned::into_inner).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = self.text.lines().nth(self.line(offset) - 1).unwrap_or("").trim();
            let advice = if line.contains(['“', '”', '‘', '’']) {
                "use straight quotes"
            } else if line.contains(|space: char| space.is_whitespace() && !space.is_ascii()) {
                "type its spaces again, since one of them is not a plain space"
            } else if line.contains('\r') {
                "save it with LF or CRLF line ends"
            } else {
                r#"write each setting like time_limit = "2s""#
            };
            let cause = format!("not valid TOML ({}) in `{}`", error.message(), clip(line, 60));
            Error::new(cause).at(self.place(offset)).advice(advice)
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

    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(cause).at(self.place())
    }

    pub fn bad_value(&self, advice: impl Display) -> Error {
        let written = self.document.text.get(self.value.span()).unwrap_or("");
        self.error(format!("{} cannot be {}", self.key, clip(written, 60))).advice(advice)
    }

    pub fn unknown_key(&self, known: &[&str]) -> Error {
        let advice = suggest(self.key, known.iter().copied(), &format!("the keys are {}", known.join(", ")));
        self.error(format!("unknown key `{}`", clip(self.key, 60))).advice(advice)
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
        let items = items.ok_or_else(|| self.error(format!("write [[{}]], with two brackets", self.key)))?;
        Ok(items.iter().map(|value| Entry { offset: value.span().start, value, ..*self }).collect())
    }

    pub fn whole_number(&self, range: RangeInclusive<u64>) -> Result<u64> {
        match self.text().parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => {
                Err(self.bad_value(format!("write a whole number from {} to {}", range.start(), range.end())))
            }
        }
    }

    /// A table of names and whole numbers, which are written as in `input.spec`.
    pub fn numbers(&self) -> Result<Vec<(String, i64)>> {
        let mut numbers = Vec::new();
        for entry in self.table()? {
            let number =
                spec::Spec::number(entry.text()).ok_or_else(|| entry.bad_value("write a whole number"))?;
            numbers.push((entry.key.to_owned(), number));
        }
        Ok(numbers)
    }

    /// One string, or an array of them.
    pub fn word_or_words(&self) -> Result<Vec<String>> {
        self.string().map(|word| vec![word]).or_else(|_| self.words())
    }

    /// A string or a number, read by the parser that also reads the matching flag.
    pub fn parsed<T, E: Display>(&self, parse: impl Fn(&str) -> Result<T, E>) -> Result<T> {
        parse(self.text()).map_err(|advice| self.bad_value(advice))
    }

    /// Returns a string or a decimal number as text. Any other value gives an empty text, which no parser takes.
    fn text(&self) -> &str {
        match self.value.get_ref() {
            DeValue::String(text) => text,
            DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
            DeValue::Float(number) => number.as_str(),
            _ => "",
        }
    }
}

pub fn number_in(text: &str, range: RangeInclusive<f64>, advice: &str) -> Result<f64, Advice> {
    match text.trim().parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(Advice::new(advice)),
    }
}

pub fn one_of<T: Copy>(word: &str, choices: &[(&str, T)]) -> Result<T, Advice> {
    if let Some((_, value)) = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim())) {
        return Ok(*value);
    }
    let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
    let otherwise = format!("choose from {}", names.join(", "));
    Err(Advice::new(suggest(word, names, &otherwise)))
}
