//! The letters that a statement allows in a string.

use std::collections::BTreeSet;

use super::phrases::{DIGITS, LETTERS, LOWER_CASE, UPPER_CASE};
use super::tokens::{ProseToken, ProseTokenKind};

const NOUNS: &[&str] =
    &["character", "characters", "digit", "digits", "letter", "letters", "symbols", "set", "only", "either"];

/// Letters in quotes, and those of "characters 0, 1 and ?" or "a letter from a to h".
pub fn named(tokens: &[ProseToken]) -> BTreeSet<char> {
    let mut letters = BTreeSet::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.kind == ProseTokenKind::Quoted {
            letters.extend(single(token));
        } else if token.is(&["binary", "zeros", "zeroes"]) && !tokens[at.saturating_sub(1)].is(&["leading"]) {
            letters.extend(['0', '1']);
        } else if token.is(NOUNS) {
            letters.extend(listed(&tokens[at + 1..]));
        }
    }
    letters
}

fn single(token: &ProseToken) -> Option<char> {
    token.text.parse().ok().filter(|_| token.index.is_none())
}

/// The result is empty unless there are two or more.
fn listed(tokens: &[ProseToken]) -> Vec<char> {
    let mut rest =
        tokens.iter().skip_while(|token| token.is(&["from", "is", "either", "of", ":", "(", "{"])).peekable();
    let mut letters = Vec::from_iter(rest.next().and_then(single));
    while let (Some(&last), Some(joint)) =
        (letters.last(), rest.next_if(|token| token.is(&[",", "and", "or", "to", "-"])))
    {
        while rest
            .next_if(|token| token.is(&["and", "or"]) || token.is(&["/"]) && !token.follows_space)
            .is_some()
        {}
        let Some(letter) = rest.next().and_then(single) else { break };
        let is_range =
            joint.is(&["to", "-"]) && last.is_ascii_alphanumeric() && letter.is_ascii_alphanumeric();
        letters.extend(if is_range { last } else { letter }..=letter);
    }
    if letters.len() > 1 { letters } else { Vec::new() }
}

/// For a string in which the cases have the letters `seen`. `says` looks for phrases in the statement.
pub fn stated(
    named: &BTreeSet<char>,
    says: impl Fn(&[&str]) -> bool,
    seen: &BTreeSet<char>,
) -> BTreeSet<char> {
    let mut letters = named.clone();
    if seen.is_subset(&letters) {
        return letters;
    }
    if says(&["ascii"]) {
        return ('!'..='~').collect();
    }
    let unnamed = seen - &letters;
    if seen.is_disjoint(&letters) {
        letters.clear();
    }
    let has_both_cases =
        says(LOWER_CASE) && says(UPPER_CASE) && unnamed.iter().any(char::is_ascii_alphabetic);
    for (phrases, first, last) in [(LOWER_CASE, 'a', 'z'), (UPPER_CASE, 'A', 'Z'), (DIGITS, '0', '9')] {
        let is_seen = unnamed.range(first..=last).next().is_some();
        let is_letter = first != '0';
        // A map of zeros and ones is also said to consist of digits.
        if !is_letter && seen.iter().all(|digit| matches!(digit, '0' | '1')) {
            continue;
        }
        if is_seen && (says(phrases) || is_letter && says(LETTERS)) || is_letter && has_both_cases {
            letters.extend(first..=last);
        }
    }
    letters
}

/// Samples that show this many letters of an alphabet are words, which may have any of its letters.
const LETTERS_OF_WORDS: usize = 7;

/// The letters to allow where the statement does not say.
pub fn guessed(seen: &BTreeSet<char>) -> BTreeSet<char> {
    let mut letters = seen.clone();
    if seen.iter().filter(|letter| letter.is_ascii_alphabetic()).count() >= LETTERS_OF_WORDS {
        for alphabet in ['a'..='z', 'A'..='Z'] {
            if seen.range(alphabet.clone()).next().is_some() {
                letters.extend(alphabet);
            }
        }
    }
    letters
}
