//! Perimeter: add up the distance from each point to the next, and from the last to the first.
//!
//! Time O(n), memory O(n).

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

const MAX_POINTS: i64 = 1_000;
const MAX_COORDINATE: i64 = 10_000;

type Point = (i64, i64);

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
    let points = parse(&io::read_to_string(io::stdin())?)?;
    Ok(writeln!(io::stdout(), "{:.9}", perimeter(&points))?)
}

fn parse(input: &str) -> Result<Vec<Point>, String> {
    let mut tokens = input.split_ascii_whitespace();
    let count = number(tokens.next(), "the number of points", 3, MAX_POINTS)?;
    let mut coordinate = || number(tokens.next(), "a coordinate", -MAX_COORDINATE, MAX_COORDINATE);
    let points = (0..count).map(|_| Ok((coordinate()?, coordinate()?))).collect::<Result<_, String>>()?;
    match tokens.next() {
        Some(_) => Err("unexpected text after the last point".into()),
        None => Ok(points),
    }
}

fn number(token: Option<&str>, what: &str, low: i64, high: i64) -> Result<i64, String> {
    token
        .and_then(|text| text.parse().ok())
        .filter(|value| (low..=high).contains(value))
        .ok_or_else(|| format!("expected {what}, an integer from {low} to {high}"))
}

fn perimeter(points: &[Point]) -> f64 {
    let following = points.iter().cycle().skip(1);
    points.iter().zip(following).map(|(a, b)| f64::hypot((a.0 - b.0) as f64, (a.1 - b.1) as f64)).sum()
}
