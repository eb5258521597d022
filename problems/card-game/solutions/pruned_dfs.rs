//! Card game, by a search over the opponent's orders that stops as soon as the game is decided.
//!
//! Whoever passes 85 of the 171 points has won, however the k cards that are left are played, so
//! that branch counts for k! orders at once.
//!
//! For n rounds: time O(n!) a test at worst, memory O(n).

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

const MAX_TESTS: usize = 100;
const ROUNDS: usize = 9;
const CARDS: usize = 2 * ROUNDS;
/// Every card goes to one of the totals. The sum is odd, so there is no draw.
const ALL_POINTS: usize = CARDS * (CARDS + 1) / 2;
const FACTORIAL: [u32; ROUNDS + 1] = [1, 1, 2, 6, 24, 120, 720, 5_040, 40_320, 362_880];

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
    let theirs = (1..=CARDS).filter(|card| !ours.contains(card)).fold(0, |set, card| set | (1 << card));
    let wins = count_wins(ours, theirs, 0, 0);
    (wins, FACTORIAL[ROUNDS] - wins)
}

/// The orders of `theirs`, a set with one bit for each card, that we win by playing `ours` in order.
fn count_wins(ours: &[usize], theirs: u32, our_score: usize, their_score: usize) -> u32 {
    if our_score > ALL_POINTS / 2 {
        return FACTORIAL[ours.len()];
    }
    if their_score > ALL_POINTS / 2 {
        return 0;
    }
    // Neither has half of the points yet, so a round is left.
    let (our_card, later) = (ours[0], &ours[1..]);
    let mut wins = 0;
    let mut untried = theirs;
    while untried != 0 {
        let their_card = untried.trailing_zeros() as usize;
        untried &= untried - 1;
        let (rest, points) = (theirs ^ (1 << their_card), our_card + their_card);
        wins += if our_card > their_card {
            count_wins(later, rest, our_score + points, their_score)
        } else {
            count_wins(later, rest, our_score, their_score + points)
        };
    }
    wins
}
