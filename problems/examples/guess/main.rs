//! Guess the number, by binary search: each reply halves the range that can hold the secret.
//!
//! At most floor(log2 n) + 1 guesses, which is 30 for n = 10^9; memory O(1).

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

const MAX_NUMBER: u32 = 1_000_000_000;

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
    let mut low = 1;
    let mut high = read_line()?
        .parse()
        .ok()
        .filter(|n| (1..=MAX_NUMBER).contains(n))
        .ok_or_else(|| format!("expected n, an integer from 1 to {MAX_NUMBER}"))?;
    let mut out = io::stdout().lock();
    while low <= high {
        let guess = low + (high - low) / 2;
        writeln!(out, "{guess}")?;
        // The interactor cannot reply to a guess that is still in our buffer.
        out.flush()?;
        match read_line()?.as_str() {
            "higher" => low = guess + 1,
            "lower" => high = guess - 1,
            "correct" => return Ok(()),
            _ => return Err("expected higher, lower or correct".into()),
        }
    }
    Err("the replies contradict each other".into())
}

fn read_line() -> io::Result<String> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    Ok(line.trim_ascii().to_owned())
}
