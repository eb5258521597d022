//! Card game, the reference: play out every one of the opponent's 9! orders.
//!
//! For n rounds: time O(n! x n) a test, memory O(n).

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

const MAX_TESTS: usize = 100;
const ROUNDS: usize = 9;
const CARDS: usize = 2 * ROUNDS;

type Hand = [usize; ROUNDS];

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
    let hands = parse(&io::read_to_string(io::stdin())?)?;
    let mut out = io::BufWriter::new(io::stdout().lock());
    for (test, hand) in (1..).zip(&hands) {
        let (wins, losses) = wins_and_losses(hand);
        writeln!(out, "#{test} {wins} {losses}")?;
    }
    Ok(out.flush()?)
}

fn parse(input: &str) -> Result<Vec<Hand>, String> {
    let mut tokens = input.split_ascii_whitespace();
    let tests = number(tokens.next(), "the number of tests", 1, MAX_TESTS)?;
    let mut hands = vec![[0; ROUNDS]; tests];
    for (test, hand) in (1..).zip(&mut hands) {
        for round in 0..ROUNDS {
            let card = number(tokens.next(), "a card", 1, CARDS)?;
            if hand.contains(&card) {
                return Err(format!("test {test} has card {card} twice"));
            }
            hand[round] = card;
        }
    }
    match tokens.next() {
        Some(_) => Err("unexpected text after the last test".into()),
        None => Ok(hands),
    }
}

fn number(token: Option<&str>, what: &str, low: usize, high: usize) -> Result<usize, String> {
    token
        .and_then(|text| text.parse().ok())
        .filter(|value| (low..=high).contains(value))
        .ok_or_else(|| format!("expected {what}, an integer from {low} to {high}"))
}

fn wins_and_losses(ours: &Hand) -> (u32, u32) {
    let mut theirs: Vec<usize> = (1..=CARDS).filter(|card| !ours.contains(card)).collect();
    let (mut wins, mut losses) = (0, 0);
    for_each_order(&mut theirs, 0, &mut |theirs| {
        let (our_total, their_total) = (total(ours, theirs), total(theirs, ours));
        wins += u32::from(our_total > their_total);
        losses += u32::from(our_total < their_total);
    });
    (wins, losses)
}

/// What `player` earns against `opponent`.
fn total(player: &[usize], opponent: &[usize]) -> usize {
    player.iter().zip(opponent).map(|(own, other)| if own > other { own + other } else { 0 }).sum()
}

/// Visits every order of `cards` that keeps the first `fixed` in place.
fn for_each_order(cards: &mut [usize], fixed: usize, visit: &mut impl FnMut(&[usize])) {
    if fixed == cards.len() {
        visit(cards);
    }
    for next in fixed..cards.len() {
        cards.swap(fixed, next);
        for_each_order(cards, fixed + 1, visit);
        cards.swap(fixed, next);
    }
}
