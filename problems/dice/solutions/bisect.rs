//! Dice, by backtracking over the choices and binary search.
//!
//! For each choice, list the sums of all rolls on both sides and sort B's. The rolls that one of
//! A's sums beats are then a prefix of that list.
//!
//! For R = 6^(n/2) rolls a side: time O(C(n, n/2) x R log R), memory O(R).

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
fn best_choice(dice: &[Die]) -> Vec<usize> {
    // Choices come in lexicographic order, so only a strictly better one replaces the first.
    let (mut best, mut most_wins) = ((0..dice.len() / 2).collect(), 0);
    for_each_choice(dice.len(), &mut Vec::new(), &mut |a| {
        let wins = wins(dice, a);
        if wins > most_wins {
            (best, most_wins) = (a.to_vec(), wins);
        }
    });
    best
}

/// Visits every way to extend the ascending list `chosen` to half of `0..count`.
fn for_each_choice(count: usize, chosen: &mut Vec<usize>, visit: &mut impl FnMut(&[usize])) {
    if chosen.len() == count / 2 {
        visit(chosen);
        return;
    }
    for index in chosen.last().map_or(0, |last| last + 1)..count {
        chosen.push(index);
        for_each_choice(count, chosen, visit);
        chosen.pop();
    }
}

/// The outcomes in which the dice `a` add up to more than the others.
fn wins(dice: &[Die], a: &[usize]) -> usize {
    let b: Vec<usize> = (0..dice.len()).filter(|index| !a.contains(index)).collect();
    let mut b_sums = sums(dice, &b);
    b_sums.sort_unstable();
    sums(dice, a).iter().map(|a_sum| b_sums.partition_point(|b_sum| b_sum < a_sum)).sum()
}

/// The sum of every roll of the chosen dice, repeats included.
fn sums(dice: &[Die], chosen: &[usize]) -> Vec<u16> {
    chosen.iter().fold(vec![0], |sums, &index| {
        sums.iter().flat_map(|sum| dice[index].map(|face| sum + face as u16)).collect()
    })
}
