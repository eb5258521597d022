//! Looks into JSON one level at a time, so that numbers keep their digits and values their place.

use std::cell::OnceCell;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer as _, Visitor};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Result};

use crate::decimal::Decimal;
use crate::number;
use crate::text::{is_space, leading};

/// The deepest nesting that is looked into.
pub const MAX_DEPTH: usize = 256;

/// An array or object shorter than this is parsed again, which is cheaper than remembering its end.
const MIN_INDEXED_BYTES: u32 = 32;

/// A valid JSON text, shorter than 4 GiB. A value is the part of the text that spells it.
pub struct JsonText<'a> {
    pub values: Vec<&'a str>,
    text: &'a [u8],
    /// Where arrays and objects are, in order. Without it each level would parse all the levels inside it.
    containers: OnceCell<Vec<Range<u32>>>,
}

impl<'a> JsonText<'a> {
    /// Checks the syntax of all of `text`, without recursion, and splits it into its values.
    pub fn parse(text: &'a [u8]) -> Result<Self> {
        let values = Deserializer::from_slice(text).into_iter().map(|value| value.map(RawValue::get));
        Ok(Self { values: values.collect::<Result<_>>()?, text, containers: OnceCell::new() })
    }

    /// The items of an array, or the keys and values of an object in turn, with repeated keys kept.
    pub fn children(&self, container: &'a str) -> Result<Vec<&'a str>> {
        let is_separator = |byte| is_space(byte) || byte == b',' || byte == b':';
        let mut children = Vec::new();
        let mut rest = &container[1..container.len() - 1];
        loop {
            rest = &rest[leading(rest.as_bytes(), is_separator)..];
            if rest.is_empty() {
                return Ok(children);
            }
            let length = match self.indexed_length(rest) {
                Some(length) => length,
                None if !rest.starts_with(['"', '[', '{']) => {
                    leading(rest.as_bytes(), |byte| !is_separator(byte))
                }
                None => <&RawValue>::deserialize(&mut Deserializer::from_str(rest))?.get().len(),
            };
            children.push(&rest[..length]);
            rest = &rest[length..];
        }
    }

    /// The length of the array or object that `rest` starts with.
    fn indexed_length(&self, rest: &str) -> Option<usize> {
        if !rest.starts_with(['[', '{']) {
            return None;
        }
        let start = (rest.as_ptr().addr() - self.text.as_ptr().addr()) as u32;
        let containers = self.containers.get_or_init(|| find_containers(self.text));
        let index = containers.binary_search_by_key(&start, |range| range.start).ok()?;
        Some(containers[index].len())
    }
}

fn find_containers(text: &[u8]) -> Vec<Range<u32>> {
    let mut containers = Vec::new();
    let mut open = Vec::new();
    let mut depth = 0;
    let mut in_string = false;
    let mut bytes = text.iter().zip(0..);
    while let Some((byte, at)) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => _ = bytes.next(),
            b'[' | b'{' if !in_string => {
                depth += 1;
                if depth <= MAX_DEPTH {
                    open.push(containers.len());
                    containers.push(at..at);
                }
            }
            b']' | b'}' if !in_string => {
                if depth <= MAX_DEPTH
                    && let Some(index) = open.pop()
                {
                    containers[index].end = at + 1;
                    if at - containers[index].start < MIN_INDEXED_BYTES {
                        containers.truncate(index);
                    }
                }
                depth -= 1;
            }
            _ => {}
        }
    }
    containers
}

/// The string with its escapes resolved, as bytes, because it may hold half a surrogate pair.
pub fn unescape(string: &str) -> Result<Vec<u8>> {
    struct Bytes;
    impl Visitor<'_> for Bytes {
        type Value = Vec<u8>;
        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a string")
        }
        fn visit_bytes<E>(self, bytes: &[u8]) -> std::result::Result<Vec<u8>, E> {
            Ok(bytes.to_vec())
        }
    }
    Deserializer::from_str(string).deserialize_bytes(Bytes)
}

/// Whole numbers are equal exactly. Fractions are equal as doubles, since languages print those differently.
pub fn same_number(expected: &str, found: &str) -> bool {
    let (Some(left), Some(right)) = (Decimal::new(expected), Decimal::new(found)) else { return false };
    let double = |text: &str| number::parse(text.as_bytes()).filter(|value| value.is_normal());
    let are_fractions = !left.is_whole() && !right.is_whole();
    left == right || are_fractions && double(expected).is_some_and(|value| Some(value) == double(found))
}
