//! Accepts any pair with the right sum. Called by the testlib protocol: `checker INPUT OUTPUT ANSWER`.
//!
//! The exit code gives the verdict, and stderr starts with the words that testlib uses for it.

use std::process::ExitCode;
use std::{env, fs};

enum Rejection {
    WrongAnswer(String),
    WrongFormat(String),
    /// The case or the call is at fault, not the solution.
    Fail(String),
}

fn main() -> ExitCode {
    let (code, prefix, message) = match check() {
        Ok(message) => (0, "ok", message),
        Err(Rejection::WrongAnswer(message)) => (1, "wrong answer", message),
        Err(Rejection::WrongFormat(message)) => (2, "wrong output format", message),
        Err(Rejection::Fail(message)) => (3, "FAIL", message),
    };
    eprintln!("{prefix} {message}");
    ExitCode::from(code)
}

fn check() -> Result<String, Rejection> {
    let input = read_argument(1, "INPUT")?;
    let output = read_argument(2, "OUTPUT")?;
    let pair_exists = read_argument(3, "ANSWER")?.trim_ascii() != "NONE";

    let numbers: Result<Vec<i64>, _> = input.split_ascii_whitespace().map(str::parse).collect();
    let Ok([_count, target, values @ ..]) = numbers.as_deref() else {
        return Err(Rejection::Fail("the input is not a count, a target and the values".into()));
    };

    match output.split_ascii_whitespace().collect::<Vec<_>>()[..] {
        ["NONE"] if pair_exists => Err(Rejection::WrongAnswer("printed NONE, but there is a pair".into())),
        ["NONE"] => Ok("there is no pair".into()),
        [first, second] => {
            check_pair(position(first, values.len())?, position(second, values.len())?, values, *target)?;
            if !pair_exists {
                return Err(Rejection::Fail("the solution found a pair, but the answer says NONE".into()));
            }
            Ok(format!("positions {first} and {second} add up to {target}"))
        }
        _ => Err(Rejection::WrongFormat("expected two positions, or NONE".into())),
    }
}

fn check_pair(first: usize, second: usize, values: &[i64], target: i64) -> Result<(), Rejection> {
    if first == second {
        return Err(Rejection::WrongAnswer(format!("position {first} is used twice")));
    }
    let (a, b) = (values[first - 1], values[second - 1]);
    if a.checked_add(b) != Some(target) {
        return Err(Rejection::WrongAnswer(format!("{a} + {b} is not {target}")));
    }
    Ok(())
}

fn position(token: &str, count: usize) -> Result<usize, Rejection> {
    token
        .parse()
        .ok()
        .filter(|position| (1..=count).contains(position))
        .ok_or_else(|| Rejection::WrongFormat(format!("expected a position from 1 to {count}")))
}

/// Bytes that are not UTF-8 are replaced, so that they count against the solution and not the checker.
fn read_argument(index: usize, name: &str) -> Result<String, Rejection> {
    let path = env::args_os().nth(index).ok_or_else(|| Rejection::Fail(format!("{name} was not given")))?;
    let bytes = fs::read(path).map_err(|error| Rejection::Fail(format!("cannot read {name}: {error}")))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
