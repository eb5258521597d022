//! Card game, by counting over (set of the opponent's cards played, our score).
//!
//! The size of the set says which round is next, and the order in which its cards came matters only
//! through the score, so the 9! orders collapse into 512 x 172 states.
//!
//! For n rounds and P points in all: time O(2^n x n x P) a test, memory O(2^n x P).

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

const MAX_TESTS: usize = 100;
const ROUNDS: usize = 9;
const CARDS: usize = 2 * ROUNDS;
/// Every card goes to one of the totals. The sum is odd, so there is no draw.
const ALL_POINTS: usize = CARDS * (CARDS + 1) / 2;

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
    let theirs: Vec<usize> = (1..=CARDS).filter(|card| !ours.contains(card)).collect();
    // orders[played][score]: the orders of the cards in `played` that leave us with `score`.
    let mut orders = vec![[0_u32; ALL_POINTS + 1]; 1 << ROUNDS];
    orders[0][0] = 1;
    for played in 1..orders.len() {
        let our_card = ours[played.count_ones() as usize - 1];
        let (smaller_sets, rest) = orders.split_at_mut(played);
        for last in (0..ROUNDS).filter(|last| played & (1 << last) != 0) {
            let gain = if our_card > theirs[last] { our_card + theirs[last] } else { 0 };
            for (after, before) in rest[0][gain..].iter_mut().zip(&smaller_sets[played ^ (1 << last)]) {
                *after += before;
            }
        }
    }
    let (losses, wins) = orders[orders.len() - 1].split_at(ALL_POINTS / 2 + 1);
    (wins.iter().sum(), losses.iter().sum())
}
