//! JSON to and from the types in a solution's signature.

use std::collections::VecDeque;
use std::fmt::Write;

pub type Parsed<T> = Result<T, String>;

pub struct Reader {
    line: &'static str,
    rest: &'static str,
}

impl Reader {
    pub fn whole<T: FromJson>(line: &'static str) -> Parsed<T> {
        let mut reader = Reader { line, rest: line };
        let value = T::read_json(&mut reader)?;
        reader.rest = reader.rest.trim_ascii_start();
        if reader.rest.is_empty() { Ok(value) } else { Err(reader.expected("the end of the line")) }
    }

    pub fn expected(&self, what: &str) -> String {
        let rest = self.rest.trim_ascii_start();
        let column = self.line[..self.line.len() - rest.len()].chars().count() + 1;
        let found: String = rest.chars().take(24).collect();
        let found = if found.is_empty() { "the end of the line" } else { &found };
        format!("expected {what} at column {column}, found {found}")
    }

    pub fn is_at(&self, mark: char) -> bool {
        self.rest.trim_ascii_start().starts_with(mark)
    }

    pub fn skip(&mut self, word: &str) -> bool {
        self.rest.trim_ascii_start().strip_prefix(word).map(|rest| self.rest = rest).is_some()
    }

    fn require(&mut self, mark: &str, what: &str) -> Parsed<()> {
        if self.skip(mark) { Ok(()) } else { Err(self.expected(what)) }
    }

    /// Takes a number in JSON's grammar, if `parse` accepts it.
    fn number<T>(&mut self, what: &str, parse: fn(&str) -> Option<T>) -> Parsed<T> {
        let rest = self.rest.trim_ascii_start();
        let (number, rest) = rest.split_at(number_length(rest.as_bytes()).unwrap_or(0));
        let value = parse(number).ok_or_else(|| self.expected(what))?;
        self.rest = rest;
        Ok(value)
    }

    fn string(&mut self) -> Parsed<String> {
        self.require("\"", "a string")?;
        let mut text = String::new();
        loop {
            let plain = self.rest.bytes().take_while(|&b| b >= b' ' && b != b'"' && b != b'\\');
            let (plain, rest) = self.rest.split_at(plain.count());
            text += plain;
            self.rest = rest;
            if let Some(rest) = rest.strip_prefix('"') {
                self.rest = rest;
                return Ok(text);
            }
            let (character, length) =
                escape(rest).ok_or_else(|| self.expected("a JSON escape or a closing quote"))?;
            text.push(character);
            self.rest = &rest[length..];
        }
    }
}

/// The text of a value, to be read once its type is known.
pub struct Unread(pub &'static str);

impl FromJson for Unread {
    fn read_json(reader: &mut Reader) -> Parsed<Self> {
        let (start, mut depth) = (reader.rest, 0);
        loop {
            match reader.rest.chars().next().ok_or_else(|| reader.expected("]"))? {
                ',' | ']' if depth == 0 => return Ok(Self(&start[..start.len() - reader.rest.len()])),
                '"' => drop(reader.string()?),
                other => {
                    depth += i32::from(other == '[') - i32::from(other == ']');
                    reader.rest = &reader.rest[other.len_utf8()..];
                }
            }
        }
    }
}

fn number_length(text: &[u8]) -> Option<usize> {
    let digits = |from: usize| {
        let count = text[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then_some(from + count)
    };
    let start = usize::from(text.first() == Some(&b'-'));
    let mut end = digits(start).filter(|&end| text[start] != b'0' || end == start + 1)?;
    if text.get(end) == Some(&b'.') {
        end = digits(end + 1)?;
    }
    if matches!(text.get(end), Some(b'e' | b'E')) {
        end = digits(end + 1 + usize::from(matches!(text.get(end + 1), Some(b'+' | b'-'))))?;
    }
    Some(end)
}

/// The character that the escape at the start of `text` stands for, and the escape's length.
fn escape(text: &str) -> Option<(char, usize)> {
    let letter = text.strip_prefix('\\')?.chars().next()?;
    if let Some(index) = "\"\\/bfnrt".find(letter) {
        return Some((b"\"\\/\x08\x0c\n\r\t"[index].into(), 2));
    }
    let unit = |at: usize| {
        let hex = text.get(at..at + 6)?.strip_prefix("\\u").filter(|hex| !hex.starts_with('+'))?;
        u16::from_str_radix(hex, 16).ok()
    };
    let character = char::decode_utf16([unit(0)?, unit(6).unwrap_or(0)]).next()?.ok()?;
    Some((character, 6 * character.len_utf16()))
}

#[diagnostic::on_unimplemented(
    message = "judge driver: cannot pass an argument of type `{Self}`",
    note = "use integers, floats, bool, char, strings, and vectors or slices of them"
)]
pub trait FromJson: Sized {
    fn read_json(reader: &mut Reader) -> Parsed<Self>;

    /// An empty list or tree is `[]`, not `null`.
    fn read_option(reader: &mut Reader) -> Parsed<Option<Self>> {
        Self::read_json(reader).map(Some)
    }
}

#[diagnostic::on_unimplemented(
    message = "judge driver: cannot return a result of type `{Self}`",
    note = "use integers, floats, bool, char, strings, and vectors or slices of them"
)]
pub trait ToJson {
    fn write_json(&self, json: &mut String);

    fn none() -> &'static str
    where
        Self: Sized,
    {
        "null"
    }
}

macro_rules! from_json {
    ($([$($generics:tt)*] $type:ty: |$reader:ident| $read:expr;)*) => {$(
        impl<$($generics)*> FromJson for $type {
            fn read_json($reader: &mut Reader) -> Parsed<Self> {
                $read
            }
        }
    )*};
}

macro_rules! to_json {
    ($([$($generics:tt)*] $type:ty: |$value:ident, $json:ident| $write:expr;)*) => {$(
        impl<$($generics)*> ToJson for $type {
            #[inline]
            fn write_json(&self, $json: &mut String) {
                let $value = self;
                let _ = $write;
            }
        }
    )*};
}

macro_rules! numbers {
    ($what:literal, $fits:expr, $($type:ty)*) => {$(
        from_json! {
            [] $type: |reader| {
                let what = concat!($what, " that fits ", stringify!($type));
                reader.number(what, |text| text.parse::<$type>().ok().filter($fits))
            };
        }
        to_json! { [] $type: |value, json| write!(json, "{value:?}"); }
    )*};
}

numbers!("an integer", |_| true, i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
numbers!("a number", |value| value.is_finite(), f32 f64);

// References are leaked, since the process ends with the call.
from_json! {
    [] bool: |reader| {
        if reader.skip("true") { Ok(true) } else { reader.require("false", "true or false").map(|()| false) }
    };
    [] String: |reader| reader.string();
    [] char: |reader| {
        let before = Reader { ..*reader };
        let character = reader.string().ok().and_then(|text| text.parse().ok());
        character.ok_or_else(|| before.expected("a string of one character"))
    };
    [T: FromJson] Vec<T>: |reader| {
        reader.require("[", "an array")?;
        let mut items = Vec::new();
        while !reader.skip("]") {
            if !items.is_empty() {
                reader.require(",", "a comma or ]")?;
            }
            items.push(T::read_json(reader)?);
        }
        Ok(items)
    };
    [T: FromJson, const N: usize] [T; N]: |reader| {
        let before = Reader { ..*reader };
        let items = Vec::read_json(reader)?;
        items.try_into().map_err(|_| before.expected(&format!("an array of {N}")))
    };
    [A: FromJson, B: FromJson] (A, B): |reader| {
        reader.require("[", "an array of 2")?;
        let first = A::read_json(reader)?;
        reader.require(",", "a comma")?;
        let second = B::read_json(reader)?;
        reader.require("]", "]").map(|()| (first, second))
    };
    [T: FromJson] VecDeque<T>: |reader| Vec::read_json(reader).map(Self::from);
    [T: FromJson] Option<T>: |reader| if reader.skip("null") { Ok(None) } else { T::read_option(reader) };
    [] &str: |reader| Ok(reader.string()?.leak());
    [T: FromJson] &T: |reader| Ok(Box::leak(Box::new(T::read_json(reader)?)));
    [T: FromJson] &mut T: |reader| Ok(Box::leak(Box::new(T::read_json(reader)?)));
    [T: FromJson] &[T]: |reader| Ok(Vec::read_json(reader)?.leak());
    [T: FromJson] &mut [T]: |reader| Ok(Vec::read_json(reader)?.leak());
}

to_json! {
    [] bool: |value, json| write!(json, "{value}");
    [] str: |value, json| write_string(value, json);
    [] String: |value, json| write_string(value, json);
    [] char: |value, json| write_string(value.encode_utf8(&mut [0; 4]), json);
    [T: ToJson] [T]: |value, json| write_array(value, json);
    [T: ToJson] Vec<T>: |value, json| write_array(value, json);
    [T: ToJson] VecDeque<T>: |value, json| write_array(value, json);
    [T: ToJson, const N: usize] [T; N]: |value, json| write_array(value, json);
    [A: ToJson, B: ToJson] (A, B): |value, json| write_array([&value.0 as &dyn ToJson, &value.1], json);
    [] (): |_value, json| json.push_str("null");
    [T: ToJson + ?Sized] &mut T: |value, json| T::write_json(value, json);
    [T: ToJson + ?Sized] &T: |value, json| T::write_json(value, json);
    [T: ToJson] Option<T>: |value, json| match value {
        Some(inner) => inner.write_json(json),
        None => json.push_str(T::none()),
    };
}

fn write_array(items: impl IntoIterator<Item = impl ToJson>, json: &mut String) {
    json.push('[');
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            json.push(',');
        }
        item.write_json(json);
    }
    json.push(']');
}

fn write_string(text: &str, json: &mut String) {
    json.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => json.extend(['\\', character]),
            '\0'..' ' => json.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => json.push(character),
        }
    }
    json.push('"');
}
