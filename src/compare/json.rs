//! `json`: the same values, however they are written.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use crate::comparison::{AnyOrder, Comparison};
use crate::json_diff::{not_json, point_at};
use crate::json_order::Sorter;
use crate::json_value::{JsonText, MAX_DEPTH, same_number, unescape};
use crate::mismatch::{Mismatch, cannot_judge};
use crate::text::{same_text, shared_start};
use crate::visible::quote;
use crate::{encoding, hint, number};

/// How many steps of a path are shown at each of its ends.
const PATH_END_STEPS: usize = 4;

/// A larger output is not sorted just for a hint.
const LARGEST_REORDERED: usize = 1 << 20;

pub fn compare(rules: &Comparison, expected: &[u8], found: &[u8]) -> io::Result<Option<Mismatch>> {
    let wanted = JsonText::parse(expected).map_err(|error| {
        let advice = encoding_note(rules, expected, found)
            .unwrap_or_else(|| "; correct it, or choose another comparison".into());
        cannot_judge(format!("the expected file is not valid JSON: {error}{advice}"))
    })?;
    let got = match JsonText::parse(found) {
        Ok(got) => got,
        Err(error) => {
            return Ok(Some(not_json(
                found,
                &error,
                &encoding_note(rules, expected, found).unwrap_or_default(),
            )));
        }
    };
    let mut strict = JsonWalk::new(*rules, &wanted, &got);
    let is_excusable = strict.streams(&wanted.values, &got.values)?;
    let Some(Difference { message, culprits, item }) = strict.first else { return Ok(None) };
    let mut hints = Vec::new();
    if is_excusable {
        hints.push(hint::describe(rules, &strict.loosened));
    } else if found.len() <= LARGEST_REORDERED {
        hints.extend(order_hint(rules, &wanted, &got));
    }
    Ok(Some(Mismatch { message, diff: point_at([expected, found], culprits), hints, item }))
}

fn encoding_note(rules: &Comparison, expected: &[u8], found: &[u8]) -> Option<String> {
    encoding::utf16_note(rules, expected, found).or_else(|| encoding::legacy_note(expected, found))
}

/// Names the first value of `any_order` under which the two texts would be equal.
fn order_hint(rules: &Comparison, expected: &JsonText, found: &JsonText) -> Option<String> {
    let orders =
        [(AnyOrder::Outer, "true"), (AnyOrder::Inner, "\"inner\""), (AnyOrder::Nested, "\"nested\"")];
    for (any_order, value) in orders {
        let mut walk = JsonWalk::new(Comparison { any_order, ..*rules }, expected, found);
        if walk.streams(&expected.values, &found.values).is_ok() && walk.first.is_none() {
            return Some(format!(
                "only the order differs; if the problem allows that, set any_order = {value}"
            ));
        }
    }
    None
}

struct Difference<'a> {
    message: String,
    culprits: Culprits<'a>,
    item: Option<usize>,
}

enum PathStep<'a> {
    Value(usize),
    Index(usize),
    Key(&'a str),
}

/// The value to point at in the expected file, and in the output.
type Culprits<'a> = [Option<&'a str>; 2];

/// Loosens the rules at each difference, as the comparison of streams does. Its methods return false at a
/// difference that no rules would accept.
struct JsonWalk<'a> {
    rules: Comparison,
    expected: &'a JsonText<'a>,
    found: &'a JsonText<'a>,
    loosened: Comparison,
    path: Vec<PathStep<'a>>,
    first: Option<Difference<'a>>,
}

impl<'a> JsonWalk<'a> {
    fn new(rules: Comparison, expected: &'a JsonText<'a>, found: &'a JsonText<'a>) -> Self {
        Self { rules, expected, found, loosened: rules, path: Vec::new(), first: None }
    }

    fn streams(&mut self, expected: &[&'a str], found: &[&'a str]) -> io::Result<bool> {
        match (expected, found) {
            ([expected], [found]) => self.value(expected, found),
            ([expected, ..], []) => Ok(self.reject([Some(expected), None], || {
                format!("expected {}, but the output is empty", name(expected))
            })),
            _ => self.sequence(expected, found, PathStep::Value, "value"),
        }
    }

    fn value(&mut self, expected: &'a str, found: &'a str) -> io::Result<bool> {
        let rules = self.rules;
        let wanted = expected.as_bytes();
        let got = found.as_bytes();
        let is_excusable = match (wanted[0], got[0]) {
            _ if wanted == got => return Ok(true),
            (b'[', b'[')
                if rules.any_order == AnyOrder::Nested
                    || rules.any_order == AnyOrder::Outer && self.path.is_empty()
                    || rules.any_order == AnyOrder::Inner && self.path.len() == 1 =>
            {
                return self.in_any_order(expected, found);
            }
            (b'[', b'[') => {
                let wanted = self.expected.children(expected)?;
                let got = self.found.children(found)?;
                return self.sequence(&wanted, &got, PathStep::Index, "item");
            }
            (b'{', b'{') => return self.object(expected, found),
            (b'"', b'"') => {
                let wanted = unescape(expected)?;
                let got = unescape(found)?;
                if same_text(&wanted, &got, rules.ignore_case) {
                    return Ok(true);
                }
                self.loosened.ignore_case = true;
                same_text(&wanted, &got, true)
            }
            (b'-' | b'0'..=b'9', b'-' | b'0'..=b'9') => {
                if number::is_close(&rules, wanted, got) || same_number(expected, found) {
                    return Ok(true);
                }
                hint::loosen_for_numbers(&rules, &mut self.loosened, wanted, got)
            }
            _ => false,
        };
        self.reject([Some(expected), Some(found)], || {
            let at = shared_start(wanted, got);
            format!(
                "expected {}, found {}{}",
                quote(wanted, at),
                quote(got, at),
                number::explain(&rules, wanted, got)
            )
        });
        Ok(is_excusable)
    }

    fn child(&mut self, step: PathStep<'a>, expected: &'a str, found: &'a str) -> io::Result<bool> {
        if self.path.len() >= MAX_DEPTH {
            return Err(cannot_judge(format!(
                "the expected JSON is nested more than {MAX_DEPTH} deep, which is the limit; use `tokens` or a checker"
            )));
        }
        self.path.push(step);
        let is_excusable = self.value(expected, found)?;
        self.path.pop();
        Ok(is_excusable)
    }

    fn sequence(
        &mut self,
        expected: &[&'a str],
        found: &[&'a str],
        step: fn(usize) -> PathStep<'a>,
        noun: &str,
    ) -> io::Result<bool> {
        for (index, (wanted, got)) in expected.iter().zip(found).enumerate() {
            if !self.child(step(index), wanted, got)? {
                return Ok(false);
            }
        }
        let shared = expected.len().min(found.len());
        let (value, fault) = match (expected.get(shared), found.get(shared)) {
            (Some(missing), _) => (missing, "missing"),
            (_, Some(extra)) => (extra, "extra"),
            _ => return Ok(true),
        };
        let culprits = [expected, found].map(|side| side.get(shared).or(side.last()).copied());
        let wanted = expected.len();
        let got = found.len();
        let plural = if expected.len() == 1 { "" } else { "s" };
        Ok(self.reject(culprits, || {
            format!("expected {wanted} {noun}{plural}, found {got}; the first one {fault} is {}", name(value))
        }))
    }

    /// Sorts both and pairs them off. Where a pair differs, the lesser of the two has no partner.
    fn in_any_order(&mut self, expected: &'a str, found: &'a str) -> io::Result<bool> {
        let is_nested = self.rules.any_order == AnyOrder::Nested;
        let ignore_case = self.rules.ignore_case;
        let sorted =
            |document, array| Sorter { document, is_nested, ignore_case }.sorted(array, self.path.len());
        let wanted = sorted(self.expected, expected)?;
        let got = sorted(self.found, found)?;
        let mut shared = 0;
        while shared < wanted.len().min(got.len()) {
            self.child(PathStep::Index(shared), wanted[shared].1, got[shared].1)?;
            if self.first.take().is_some() {
                break;
            }
            shared += 1;
        }
        let (culprits, fault) = match (wanted.get(shared), got.get(shared)) {
            (None, None) => return Ok(true),
            (Some(missing), other) if other.is_none_or(|other| missing <= other) => {
                ([Some(missing.1), Some(found)], format!("{} is missing", name(missing.1)))
            }
            (_, extra) => {
                let extra = extra.map_or(found, |extra| extra.1);
                ([Some(expected), Some(extra)], format!("the result has an extra {}", name(extra)))
            }
        };
        Ok(self.reject(culprits, || format!("in any order, {fault}")))
    }

    fn object(&mut self, expected: &'a str, found: &'a str) -> io::Result<bool> {
        let mut unmatched = BTreeMap::new();
        for &[key, value] in self.found.children(found)?.as_chunks().0 {
            if unmatched.insert(unescape(key)?, (key, value)).is_some() {
                return Ok(
                    self.reject([Some(expected), Some(key)], || format!("found the key {} twice", name(key)))
                );
            }
        }
        let mut seen = BTreeSet::new();
        for &[key, wanted] in self.expected.children(expected)?.as_chunks().0 {
            let text = unescape(key)?;
            let partner = unmatched.remove(&text);
            if !seen.insert(text) {
                return Err(cannot_judge(format!(
                    "the expected file repeats the key {} in an object; remove one",
                    name(key)
                )));
            }
            let Some((_, got)) = partner else {
                return Ok(
                    self.reject([Some(key), Some(found)], || format!("the key {} is missing", name(key)))
                );
            };
            if !self.child(PathStep::Key(key), wanted, got)? {
                return Ok(false);
            }
        }
        let Some((key, _)) = unmatched.into_values().next() else { return Ok(true) };
        Ok(self.reject([Some(expected), Some(key)], || {
            format!("found the key {}, which is not expected", name(key))
        }))
    }

    /// Notes the difference if it is the first, and returns false.
    fn reject(&mut self, culprits: Culprits<'a>, what: impl FnOnce() -> String) -> bool {
        let item = if let Some(PathStep::Index(index)) = self.path.first() { Some(*index) } else { None };
        self.first.get_or_insert_with(|| Difference {
            message: name_path(&self.path) + &what(),
            culprits,
            item,
        });
        false
    }
}

fn name(value: &str) -> String {
    quote(value.as_bytes(), 0)
}

fn name_path(path: &[PathStep]) -> String {
    let mut steps: Vec<_> = path
        .iter()
        .map(|step| match step {
            PathStep::Value(index) => format!("value {} ", index + 1),
            PathStep::Index(index) => format!("[{index}]"),
            PathStep::Key(key) => format!("[{}]", name(key)),
        })
        .collect();
    if steps.len() > 2 * PATH_END_STEPS {
        steps.splice(PATH_END_STEPS..steps.len() - PATH_END_STEPS, ["…".to_owned()]);
    }
    if steps.is_empty() { String::new() } else { format!("at {}: ", steps.concat().trim_end()) }
}
