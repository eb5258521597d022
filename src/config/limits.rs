//! Limits and tolerances as users write them, in a settings file or as a flag.
//!
//! A value that is most likely a mistake is refused, since it would let a wrong or slow solution pass.

use std::time::Duration;

use super::document::number_in;
use crate::support::error::Advice;
use crate::support::units::{parse_duration, parse_size};

/// Contest sites give time limits in milliseconds, so a bare number from here on may be meant as those.
const DOUBTFUL_SECONDS: f64 = 100.0;
/// Sites also give memory limits in KiB or in bytes.
const DOUBTFUL_MIB: f64 = 16_384.0;

pub fn parse_time_limit(text: &str) -> Result<Duration, Advice> {
    if let Some(number) = bare_number_from(DOUBTFUL_SECONDS, text) {
        return Err(Advice::new(format!(
            r#"a number without a unit is in seconds, so write the unit: "{number}ms", or "{number}s" if you mean that"#
        )));
    }
    parse_duration(text)
}

pub fn parse_memory_limit(text: &str) -> Result<u64, Advice> {
    if let Some(number) = bare_number_from(DOUBTFUL_MIB, text) {
        return Err(Advice::new(format!(
            r#"a number without a unit is in MiB, so write the unit: "{number}KiB", "{number}B" or "{number}MiB""#
        )));
    }
    parse_size(text)
}

/// Returns the number if `text` has no unit and is `least` or more.
fn bare_number_from(least: f64, text: &str) -> Option<f64> {
    let number: f64 = text.trim().parse().ok()?;
    // Past this, no unit gives a limit that can be used, and the usual message says what the range is.
    (least..1e13).contains(&number).then_some(number)
}

pub fn parse_absolute_tolerance(text: &str) -> Result<f64, Advice> {
    number_in(text, 0.0..=f64::MAX, "write a number that is not negative, like 1e-6")
}

/// Also reads `tolerance`, which is both relative and absolute.
pub fn parse_relative_tolerance(text: &str) -> Result<f64, Advice> {
    let tolerance = parse_absolute_tolerance(text)?;
    if tolerance >= 1.0 {
        return Err(Advice::new(
            "a relative error of 1 or more accepts 0 for every number, so write a small one like 1e-6, \
                or set abs_tolerance in problem.toml",
        ));
    }
    Ok(tolerance)
}
