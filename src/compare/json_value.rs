//! Looks into JSON one level at a time, so that numbers keep their digits and values their place.

use std::fmt;

use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Result};

use super::number;

/// Checks the syntax of all of `text`, without recursion, and splits it into its values.
pub fn values(text: &[u8]) -> Result<Vec<&RawValue>> {
    Deserializer::from_slice(text).into_iter().collect()
}

pub fn items(array: &RawValue) -> Result<Vec<&RawValue>> {
    serde_json::from_str(array.get())
}

/// Keys and values in their order, with repeated keys kept.
pub fn members(object: &RawValue) -> Result<Vec<(&RawValue, &RawValue)>> {
    struct Members;
    impl<'a> Visitor<'a> for Members {
        type Value = Vec<(&'a RawValue, &'a RawValue)>;
        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("an object")
        }
        fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> std::result::Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }
    Deserializer::from_str(object.get()).deserialize_map(Members)
}

/// The string with its escapes resolved, as bytes, because it may hold half a surrogate pair.
pub fn unescape(string: &RawValue) -> Result<Vec<u8>> {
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
    Deserializer::from_str(string.get()).deserialize_bytes(Bytes)
}

/// Whole numbers are equal exactly. Fractions are equal as doubles, since languages print those differently.
pub fn same_number(expected: &str, found: &str) -> bool {
    let (Some(left), Some(right)) = (Decimal::new(expected), Decimal::new(found)) else { return false };
    let double = |text: &str| number::parse(text.as_bytes()).filter(|value| value.is_normal());
    let are_fractions = left.exponent < 0 && right.exponent < 0;
    left == right || are_fractions && double(expected).is_some_and(|value| Some(value) == double(found))
}

/// `digits` times ten to the `exponent`, in the one form that each value has.
#[derive(Default, PartialEq)]
struct Decimal {
    is_negative: bool,
    digits: String,
    exponent: i128,
}

impl Decimal {
    fn new(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let padded = [whole, fraction].concat();
        let padded = padded.trim_start_matches(['-', '0']);
        let digits = padded.trim_end_matches('0');
        if digits.is_empty() {
            return Some(Self::default());
        }
        let shift = (padded.len() - digits.len()) as i128 - fraction.len() as i128;
        let exponent = exponent.parse::<i128>().ok()?.checked_add(shift)?;
        Some(Self { is_negative: text.starts_with('-'), digits: digits.into(), exponent })
    }
}
