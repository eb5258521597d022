//! YAML as JSON values, built from a parser's events.
//!
//! A serde layer would take several times longer to compile. Stricter parsers refuse what real packages hold, such
//! as a tab after a colon, or a list in brackets whose lines are not indented.

use std::collections::HashMap;

use granit_parser::{Event, Parser, ScalarStyle, StrInput};
use serde_json::{Map, Value, json};

use super::error::{Error, Result};

const DEEPEST: usize = 64;
/// A few lines of aliases to aliases can stand for gigabytes.
const MOST_COPIED_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    Parsed,
    AsWritten,
}

/// A file without a document gives null.
pub fn parse(text: &str, numbers: Numbers) -> Result<Value> {
    let parser = Parser::new_from_str(text);
    let mut reader = YamlReader { parser, numbers, anchors: HashMap::new(), line: 1, bytes: 0, copied: 0 };
    let mut document = Value::Null;
    loop {
        match reader.next()? {
            Event::StreamEnd { .. } => return Ok(document),
            Event::StreamStart { .. } | Event::DocumentStart { .. } | Event::DocumentEnd { .. } => {}
            event => match reader.value(event, 0)? {
                Value::Null => {}
                value if document.is_null() => document = value,
                _ => return Err(Error::new(format!("a second document at line {}", reader.line))),
            },
        }
    }
}

struct YamlReader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    numbers: Numbers,
    anchors: HashMap<usize, Anchored>,
    line: usize,
    /// Roughly what the values so far take up, and how much of that is copies.
    bytes: usize,
    copied: usize,
}

struct Anchored {
    value: Value,
    bytes: usize,
}

impl<'a> YamlReader<'a> {
    fn next(&mut self) -> Result<Event<'a>> {
        let Some(next) = self.parser.next() else { return Err(Error::new("it ends too early")) };
        let (event, span) = next.map_err(|error| {
            let place = error.marker();
            Error::new(format!("{} at line {}, column {}", error.info(), place.line(), place.col() + 1))
        })?;
        self.line = span.start.line();
        Ok(event)
    }

    fn value(&mut self, event: Event, depth: usize) -> Result<Value> {
        let before = self.bytes;
        self.bytes += size_of::<Value>();
        self.check_depth(depth)?;
        let (value, anchor) = match event {
            Event::Scalar { value, style, anchor_id: anchor, tag, .. } => {
                let text = value.into_owned();
                self.bytes += text.len();
                let is_text = !matches!(style, ScalarStyle::Plain { .. })
                    || tag.is_some_and(|tag| tag.suffix() == "str");
                (if is_text { text.into() } else { plain(text, self.numbers) }, anchor)
            }
            Event::SequenceStart { anchor_id: anchor, .. } => (self.list(depth + 1)?.into(), anchor),
            // How serde writes a variant, as in `match: !Float`.
            Event::MappingStart { anchor_id: anchor, tag: Some(tag), .. } if tag.is_custom() => {
                (json!({ tag.suffix(): self.table(depth + 1)? }), anchor)
            }
            Event::MappingStart { anchor_id: anchor, .. } => (self.table(depth + 1)?.into(), anchor),
            Event::Alias { anchor_id, .. } => return self.alias(anchor_id, depth),
            _ => return Err(Error::new(format!("a value is missing at line {}", self.line))),
        };
        if anchor != 0 {
            let bytes = self.bytes - before;
            self.count_copy(bytes)?;
            self.anchors.insert(anchor, Anchored { value: Value::clone(&value), bytes });
        }
        Ok(value)
    }

    fn list(&mut self, depth: usize) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                Event::SequenceEnd { .. } => return Ok(items),
                event => items.push(self.value(event, depth)?),
            }
        }
    }

    fn table(&mut self, depth: usize) -> Result<Map<String, Value>> {
        let mut entries = Map::new();
        let mut merged = Vec::new();
        loop {
            let event = self.next()?;
            let line = self.line;
            let is_merge = matches!(event.scalar(), Some(("<<", ScalarStyle::Plain { .. })));
            let key = match event {
                Event::MappingEnd { .. } => break,
                Event::Scalar { value, anchor_id: 0, .. } => value.into_owned(),
                event => match self.value(event, depth)? {
                    Value::String(key) => key,
                    _ => return Err(Error::new(format!("the key at line {line} is not text"))),
                },
            };
            self.bytes += key.len();
            let event = self.next()?;
            match self.value(event, depth)? {
                Value::Array(tables) if is_merge => merged.extend(tables),
                table if is_merge => merged.push(table),
                _ if entries.contains_key(&key) => {
                    return Err(Error::new(format!("the key `{key}` comes again at line {line}")));
                }
                value => _ = entries.insert(key, value),
            }
        }
        for table in merged.into_iter().filter(|table| !table.is_null()) {
            let Value::Object(table) = table else {
                return Err(Error::new(format!("`<<` before line {} needs a table", self.line)));
            };
            for (key, value) in table {
                entries.entry(key).or_insert(value);
            }
        }
        Ok(entries)
    }

    fn alias(&mut self, anchor: usize, depth: usize) -> Result<Value> {
        let Some(Anchored { value, bytes }) = self.anchors.get(&anchor) else {
            return Err(Error::new(format!("the alias at line {} refers to itself", self.line)));
        };
        let value = value.clone();
        let bytes = *bytes;
        self.check_depth(depth + height(&value))?;
        self.count_copy(bytes)?;
        self.bytes += bytes;
        Ok(value)
    }

    fn check_depth(&self, depth: usize) -> Result<()> {
        if depth > DEEPEST {
            return Err(Error::new(format!("nested more than {DEEPEST} deep at line {}", self.line)));
        }
        Ok(())
    }

    fn count_copy(&mut self, bytes: usize) -> Result<()> {
        self.copied += bytes;
        if self.copied > MOST_COPIED_BYTES {
            return Err(Error::new(format!(
                "its aliases expand to more than {} MiB at line {}",
                MOST_COPIED_BYTES >> 20,
                self.line
            )));
        }
        Ok(())
    }
}

fn height(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(height).max().unwrap_or(0),
        Value::Object(entries) => 1 + entries.values().map(height).max().unwrap_or(0),
        _ => 0,
    }
}

/// What a value without quotes stands for.
fn plain(text: String, numbers: Numbers) -> Value {
    if matches!(text.as_str(), "" | "~" | "null" | "Null" | "NULL") {
        return Value::Null;
    }
    if numbers == Numbers::AsWritten || text.starts_with('_') || text.ends_with('_') {
        return text.into();
    }
    // Packages are written for YAML 1.1, which allows 1_000.
    let digits = text.replace('_', "");
    let (digits, radix) = match digits.split_at_checked(2) {
        Some(("0x", rest)) => (rest, 16),
        Some(("0o", rest)) => (rest, 8),
        Some(("0b", rest)) => (rest, 2),
        _ => (digits.as_str(), 10),
    };
    if let Ok(number) = i64::from_str_radix(digits, radix) {
        return number.into();
    }
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() && text.contains(['.', 'e', 'E']) => number.into(),
        _ => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_parsed_only_on_request() {
        let text = "[007, 1.10, 1_000, '1_000', NO, ~, 18446744073709551615]";
        let long = "18446744073709551615";
        let as_written = json!(["007", "1.10", "1_000", "1_000", "NO", null, long]);
        assert_eq!(parse(text, Numbers::AsWritten).unwrap(), as_written);
        assert_eq!(parse(text, Numbers::Parsed).unwrap(), json!([7, 1.1, 1000, "1_000", "NO", null, long]));
    }

    #[test]
    fn aliases_and_merges_are_followed() {
        let value = parse("a: &x {p: 1, q: 2}\nb: {q: 3, <<: *x}\n07: *x\n---\n", Numbers::Parsed).unwrap();
        assert_eq!(value, json!({"a": {"p": 1, "q": 2}, "b": {"p": 1, "q": 3}, "07": {"p": 1, "q": 2}}));
    }

    #[test]
    fn loose_layout_and_tagged_tables_are_read() {
        let text = "a:\tb\nc: [\n0x10,\n2]\nd: \"e\nf\"\ng: !Float {h: 1}";
        let value = json!({"a": "b", "c": [16, 2], "d": "e f", "g": {"Float": {"h": 1}}});
        assert_eq!(parse(text, Numbers::Parsed).unwrap(), value);
    }

    #[test]
    fn ambiguous_or_unbounded_files_are_refused() {
        let chain = |item: fn(usize) -> String| {
            (1..100).fold("- &a0 x\n".to_owned(), |text, n| format!("{text}- &a{n} [{}]\n", item(n - 1)))
        };
        for (text, cause) in [
            ("a: 1\na: 2", "`a` comes again at line 2"),
            ("a: 1\n---\nb: 2", "second document"),
            ("&a [*a]", "refers to itself"),
            (&"- ".repeat(10_000), "nested more than"),
            (&chain(|n| format!("*a{n}")), "nested more than"),
            (&chain(|n| format!("*a{n}, *a{n}")), "aliases expand to more"),
        ] {
            let error = parse(text, Numbers::Parsed).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
