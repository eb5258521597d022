//! Countdown, the reference: try one dart, then two, and so on until some sequence hits the target.
//!
//! For each count of darts, every throw is tried for every dart. Answers are remembered, and a
//! score that even triple twenties cannot finish is given up.
//!
//! Time O(target x 61 throws) hash lookups, memory O(target).

use std::collections::HashMap;
use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

const MAX_TARGET: usize = 100_000;
const BULL: usize = 50;
const TRIPLE_TWENTY: usize = 60;

/// The answers of `most_singles` so far, by (score, darts).
type Known = HashMap<(usize, usize), Option<u32>>;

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
    let target = parse(&io::read_to_string(io::stdin())?)?;
    let (darts, singles) = best_finish(target);
    Ok(writeln!(io::stdout(), "{darts} {singles}")?)
}

fn parse(input: &str) -> Result<usize, String> {
    input
        .trim_ascii()
        .parse()
        .ok()
        .filter(|target| (1..=MAX_TARGET).contains(target))
        .ok_or_else(|| format!("expected only the target, an integer from 1 to {MAX_TARGET}"))
}

/// Every throw as (points, 1 for a single or a bull and 0 otherwise).
fn throws() -> Vec<(usize, u32)> {
    (1..=20).flat_map(|sector| [(sector, 1), (2 * sector, 0), (3 * sector, 0)]).chain([(BULL, 1)]).collect()
}

fn best_finish(target: usize) -> (usize, u32) {
    let throws = throws();
    let mut known = Known::new();
    let mut darts = 1;
    loop {
        if let Some(singles) = most_singles(target, darts, &throws, &mut known) {
            return (darts, singles);
        }
        darts += 1;
    }
}

/// The most singles or bulls among exactly `darts` throws that add up to `score`, if any do.
fn most_singles(score: usize, darts: usize, throws: &[(usize, u32)], known: &mut Known) -> Option<u32> {
    if score > darts * TRIPLE_TWENTY {
        return None;
    }
    if darts == 0 {
        return Some(0);
    }
    if let Some(&answer) = known.get(&(score, darts)) {
        return answer;
    }
    let answer = throws
        .iter()
        .filter_map(|&(points, single)| {
            Some(most_singles(score.checked_sub(points)?, darts - 1, throws, known)? + single)
        })
        .max();
    known.insert((score, darts), answer);
    answer
}
