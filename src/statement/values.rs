//! Values as sites write them, to JSON: `nums = [2, 7], s = 'a'`. Numbers keep their digits.

use serde::de::IgnoredAny;

use crate::support::error::{Error, Result};
use crate::support::text::clip;

pub struct Argument {
    pub name: Option<String>,
    pub json: String,
}

/// A function's input with one JSON value a line. One that cannot be read so stays as it is, for its reader to refuse.
pub fn without_names(input: Vec<u8>) -> Vec<u8> {
    match str::from_utf8(&input).ok().and_then(named_arguments) {
        Some(Ok(arguments)) => arguments.into(),
        _ => input,
    }
}

/// The arguments in a case file that names them, as one JSON value a line.
/// Returns `None` if the file does not start with a name.
pub fn named_arguments(text: &str) -> Option<Result<String>> {
    let mut cursor = ValueCursor(text.trim_start().strip_prefix("Input:").unwrap_or(text));
    ValueCursor(cursor.0).name()?;
    Some(cursor.arguments().and_then(|arguments| {
        if !cursor.0.trim().is_empty() {
            return Err(Error::new(format!("`{}` is not an argument", shown(cursor.0))));
        }
        Ok(arguments.into_iter().map(|argument| argument.json + "\n").collect())
    }))
}

/// All of `text` as one value.
pub fn whole(text: &str) -> Option<String> {
    let mut cursor = ValueCursor(text);
    let value = cursor.value().ok()?;
    cursor.skip_space();
    cursor.0.is_empty().then_some(value)
}

pub fn shown(text: &str) -> String {
    clip(text.trim_start().lines().next().unwrap_or_default(), 60)
}

/// The text that is still to be read.
pub struct ValueCursor<'a>(pub &'a str);

impl<'a> ValueCursor<'a> {
    /// Reads as far as a line that starts with neither a name nor a value.
    pub fn arguments(&mut self) -> Result<Vec<Argument>> {
        let mut arguments = Vec::new();
        loop {
            let name = self.name();
            arguments.push(Argument { name, json: self.value()? });
            let ends_line = self.rest_of_line().is_empty();
            self.skip_space();
            if let Some(rest) = self.0.strip_prefix([',', ';', '，']) {
                self.0 = rest;
                self.skip_space();
            }
            let goes_on = ValueCursor(self.0).name().is_some() || self.0.starts_with(['[', '"']);
            if self.0.is_empty() || ends_line && !goes_on && !ValueCursor(self.0).is_lone_value() {
                return Ok(arguments);
            }
        }
    }

    fn is_lone_value(&mut self) -> bool {
        self.value().is_ok() && self.rest_of_line().is_empty()
    }

    /// Without Markdown's marks and a full stop.
    pub fn rest_of_line(&self) -> &'a str {
        let rest = self.0.trim_start_matches([' ', '\t', '\r', '`', '*', '.', '\\']);
        if rest.starts_with('\n') { "" } else { rest }
    }

    fn skip_space(&mut self) {
        self.0 = self.0.trim_start_matches(|it: char| it.is_whitespace() || matches!(it, '`' | '*' | '>'));
    }

    fn name(&mut self) -> Option<String> {
        self.skip_space();
        let rest = self.0.trim_start_matches(|it: char| it.is_alphanumeric() || matches!(it, '_' | '\\'));
        let name = &self.0[..self.0.len() - rest.len()];
        if !name.starts_with(|first: char| first.is_alphabetic() || first == '_') {
            return None;
        }
        self.0 = rest.trim_start_matches([' ', '`', '*']).strip_prefix('=')?;
        Some(name.replace('\\', ""))
    }

    pub fn value(&mut self) -> Result<String> {
        self.skip_space();
        let start = self.0;
        let json = self.tokens().filter(|json| serde_json::from_str::<IgnoredAny>(json).is_ok());
        json.ok_or_else(|| match start {
            "" => Error::new("a value is missing"),
            _ => Error::new(format!("`{}` is not a value", shown(start))),
        })
    }

    /// Copies tokens until the brackets are closed. Whether they make sense is left to the JSON parser.
    fn tokens(&mut self) -> Option<String> {
        let mut json = String::new();
        let mut depth = 0_usize;
        loop {
            self.skip_space();
            self.0 = self.0.strip_prefix('\\').unwrap_or(self.0);
            let first = self.0.chars().next()?;
            let after = &self.0[first.len_utf8()..];
            match first {
                '[' | '{' | ']' | '}' | ',' | ':' => {
                    match first {
                        '[' | '{' => depth += 1,
                        ']' | '}' => depth = depth.checked_sub(1)?,
                        _ => {}
                    }
                    json.push(first);
                    self.0 = after;
                }
                // Without a comma, `[1 2]` would become `[12]`.
                _ if !json.is_empty() && !json.ends_with(['[', '{', ',', ':']) => return None,
                '"' => self.string(after, &['"'], &mut json)?,
                '\'' => self.string(after, &['\''], &mut json)?,
                '“' | '”' => self.string(after, &['“', '”'], &mut json)?,
                '‘' => self.string(after, &['’'], &mut json)?,
                _ => self.word(depth > 0, &mut json)?,
            }
            if depth == 0 {
                return Some(json);
            }
        }
    }

    fn string(&mut self, inside: &'a str, closing: &[char], json: &mut String) -> Option<()> {
        json.push('"');
        let mut characters = inside.chars();
        loop {
            match characters.next()? {
                '\n' => return None,
                '\\' => match characters.next()? {
                    // Markdown's escapes, which JSON lacks.
                    mark @ ('_' | '*' | '[' | ']' | '|' | '#' | '<' | '>' | '\'') => json.push(mark),
                    other => json.extend(['\\', other]),
                },
                last if closing.contains(&last) => break,
                '"' => *json += "\\\"",
                other => json.push(other),
            }
        }
        json.push('"');
        self.0 = characters.as_str();
        Some(())
    }

    fn word(&mut self, in_array: bool, json: &mut String) -> Option<()> {
        let rest = self.0.trim_start_matches(|it: char| it.is_alphanumeric() || "+-−._".contains(it));
        let word = self.0[..self.0.len() - rest.len()].trim_end_matches('.');
        self.0 = &self.0[word.len()..];
        match word.to_lowercase().as_str() {
            "" => return None,
            lower @ ("true" | "false" | "null") => *json += lower,
            "none" => *json += "null",
            // A browser leaves out the quotes that a style sheet drew.
            _ if in_array && word.starts_with(char::is_alphabetic) => json.extend(["\"", word, "\""]),
            _ => *json += &word.replace('−', "-"),
        }
        Some(())
    }
}
