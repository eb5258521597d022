//! Dice, by histograms of sums.
//!
//! Five dice roll in 7,776 ways but make at most 500 sums. Convolving the faces gives the number of
//! rolls for each sum, and a prefix sum of B's histogram says how many of B's rolls each sum beats.
//!
//! For sums up to S: time O(C(n, n/2) x n x 6 x S), memory O(S).

use std::cmp::Reverse;
use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

const MAX_DICE: usize = 10;
const MAX_FACE: usize = 100;

type Die = [usize; 6];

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
    let dice = parse(&io::read_to_string(io::stdin())?)?;
    let numbers: Vec<String> = best_choice(&dice).iter().map(|index| (index + 1).to_string()).collect();
    Ok(writeln!(io::stdout(), "{}", numbers.join(" "))?)
}

fn parse(input: &str) -> Result<Vec<Die>, String> {
    let mut tokens = input.split_ascii_whitespace();
    let count = number(tokens.next(), "the number of dice", 2, MAX_DICE)?;
    if count % 2 == 1 {
        return Err(format!("{count} dice cannot be split in half"));
    }
    let mut dice = vec![Die::default(); count];
    for face in dice.iter_mut().flatten() {
        *face = number(tokens.next(), "a face", 1, MAX_FACE)?;
    }
    match tokens.next() {
        Some(_) => Err("unexpected text after the last die".into()),
        None => Ok(dice),
    }
}

fn number(token: Option<&str>, what: &str, low: usize, high: usize) -> Result<usize, String> {
    token
        .and_then(|text| text.parse().ok())
        .filter(|value| (low..=high).contains(value))
        .ok_or_else(|| format!("expected {what}, an integer from {low} to {high}"))
}

/// The indices of A's dice: the most wins, and among equals the lexicographically smallest.
pub fn best_choice(dice: &[Die]) -> Vec<usize> {
    (0..1_usize << dice.len())
        .filter(|set| set.count_ones() as usize == dice.len() / 2)
        .map(|set| {
            let (a, b): (Vec<usize>, Vec<usize>) = (0..dice.len()).partition(|index| set & (1 << index) != 0);
            (Reverse(wins(dice, &a, &b)), a)
        })
        .min()
        .map_or_else(Vec::new, |(_, a)| a)
}

/// The outcomes in which the dice `a` add up to more than the dice `b`: at most 6^10.
fn wins(dice: &[Die], a: &[usize], b: &[usize]) -> u32 {
    let (mut wins, mut b_rolls_below) = (0, 0);
    for (a_rolls, b_rolls) in histogram(dice, a).into_iter().zip(histogram(dice, b)) {
        wins += a_rolls * b_rolls_below;
        b_rolls_below += b_rolls;
    }
    wins
}

/// For each sum, the number of rolls of the chosen dice that make it.
fn histogram(dice: &[Die], chosen: &[usize]) -> Vec<u32> {
    chosen.iter().fold(vec![1], |rolls, &index| {
        let mut next = vec![0; rolls.len() + MAX_FACE];
        for face in dice[index] {
            for (after, before) in next[face..].iter_mut().zip(&rolls) {
                *after += before;
            }
        }
        next
    })
}
