//! Countdown, by dynamic programming over scores.
//!
//! The best way to a score is the best way to a smaller score plus one dart, so a table filled from
//! 0 upward holds every answer.
//!
//! Time O(target x 61 throws), memory O(target).

use std::cmp::Reverse;
use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

const MAX_TARGET: usize = 100_000;
const BULL: usize = 50;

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

/// The fewest darts that score `target`, and the most singles or bulls among that many.
pub fn best_finish(target: usize) -> (u32, u32) {
    let throws = throws();
    // `Reverse` makes the smaller pair the better one: fewer darts first, then more singles.
    let mut best = vec![(u32::MAX, Reverse(0)); target + 1];
    best[0] = (0, Reverse(0));
    for score in 1..=target {
        best[score] = throws
            .iter()
            .filter(|&&(points, _)| points <= score)
            .map(|&(points, single)| {
                let (darts, Reverse(singles)) = best[score - points];
                (darts + 1, Reverse(singles + single))
            })
            .fold(best[score], Ord::min);
    }
    let (darts, Reverse(singles)) = best[target];
    (darts, singles)
}
