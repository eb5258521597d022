//! Holds the secret and replies to guesses. Called by the testlib protocol: `interactor INPUT LOG`.
//!
//! Stdin is what the solution prints, and stdout is what it reads. The exit code gives the verdict,
//! and stderr starts with the words that testlib uses for it.

use std::cmp::Ordering;
use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, fs};

const MAX_GUESSES: u32 = 30;

enum Rejection {
    WrongAnswer(String),
    WrongFormat(String),
    /// The case or the call is at fault, not the solution.
    Fail(String),
}

fn main() -> ExitCode {
    let (code, prefix, message) = match interact() {
        Ok(guesses) => (0, "ok", format!("found with guess {guesses} of {MAX_GUESSES}")),
        Err(Rejection::WrongAnswer(message)) => (1, "wrong answer", message),
        Err(Rejection::WrongFormat(message)) => (2, "wrong output format", message),
        Err(Rejection::Fail(message)) => (3, "FAIL", message),
    };
    eprintln!("{prefix} {message}");
    ExitCode::from(code)
}

fn interact() -> Result<u32, Rejection> {
    let (n, secret) = open_case().map_err(Rejection::Fail)?;
    say(&n.to_string());
    for guesses in 1..=MAX_GUESSES {
        match secret.cmp(&read_guess(n)?) {
            Ordering::Greater => say("higher"),
            Ordering::Less => say("lower"),
            Ordering::Equal => {
                say("correct");
                return Ok(guesses);
            }
        }
    }
    Err(Rejection::WrongAnswer(format!("did not find {secret} in {MAX_GUESSES} guesses")))
}

/// Reads `n` and the secret. The log stays empty, since no checker needs it after the dialogue.
fn open_case() -> Result<(u32, u32), String> {
    let (Some(input), Some(log)) = (env::args_os().nth(1), env::args_os().nth(2)) else {
        return Err("usage: interactor INPUT LOG".into());
    };
    fs::File::create(log).map_err(|error| format!("cannot create LOG: {error}"))?;
    let input = fs::read_to_string(input).map_err(|error| format!("cannot read INPUT: {error}"))?;
    let numbers: Result<Vec<u32>, _> = input.split_ascii_whitespace().map(str::parse).collect();
    match numbers.as_deref() {
        Ok(&[n, secret]) if (1..=n).contains(&secret) => Ok((n, secret)),
        _ => Err("the input is not n and a secret from 1 to n".into()),
    }
}

fn read_guess(n: u32) -> Result<u32, Rejection> {
    match io::stdin().lines().next() {
        None => Err(Rejection::WrongFormat("the solution ended before it found the secret".into())),
        Some(line) => line
            .ok()
            .and_then(|line| line.trim_ascii().parse().ok())
            .filter(|guess| (1..=n).contains(guess))
            .ok_or_else(|| Rejection::WrongFormat(format!("expected a line with one guess from 1 to {n}"))),
    }
}

fn say(line: &str) {
    let mut out = io::stdout().lock();
    // A write fails when the solution has gone, which the next read reports as the solution's fault.
    let _ = writeln!(out, "{line}").and_then(|()| out.flush());
}
