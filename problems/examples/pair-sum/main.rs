//! Pair sum, in one pass: each number looks for its complement among the numbers before it.
//!
//! Time O(n) expected, memory O(n).

use std::collections::HashMap;
use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

const MAX_COUNT: i64 = 100_000;
const MAX_VALUE: i64 = 1_000_000_000;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let (target, values) = parse(&io::read_to_string(io::stdin())?)?;
    match find_pair(target, &values) {
        Some((first, second)) => writeln!(io::stdout(), "{first} {second}")?,
        None => writeln!(io::stdout(), "NONE")?,
    }
    Ok(())
}

fn parse(input: &str) -> Result<(i64, Vec<i64>), String> {
    let mut tokens = input.split_ascii_whitespace();
    let count = number(tokens.next(), "the count", 2, MAX_COUNT)?;
    let target = number(tokens.next(), "the target", 2, 2 * MAX_VALUE)?;
    let values =
        (0..count).map(|_| number(tokens.next(), "a value", 1, MAX_VALUE)).collect::<Result<_, _>>()?;
    match tokens.next() {
        Some(_) => Err("unexpected text after the last value".into()),
        None => Ok((target, values)),
    }
}

fn number(token: Option<&str>, what: &str, low: i64, high: i64) -> Result<i64, String> {
    token
        .and_then(|text| text.parse().ok())
        .filter(|value| (low..=high).contains(value))
        .ok_or_else(|| format!("expected {what}, an integer from {low} to {high}"))
}

/// Two positions, from 1, whose values add up to `target`.
fn find_pair(target: i64, values: &[i64]) -> Option<(usize, usize)> {
    let mut position_of = HashMap::new();
    for (position, &value) in (1..).zip(values) {
        if let Some(&earlier) = position_of.get(&(target - value)) {
            return Some((earlier, position));
        }
        position_of.insert(value, position);
    }
    None
}
