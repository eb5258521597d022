//! Reads how many there are of something: the `n - 1` of "n - 1 lines", and the 4 of "a string of length four".

use super::formulas::Formula;
use super::tokens::{ProseToken, ProseTokenKind};

#[rustfmt::skip]
const COUNTED: &[&str] = &[
    "lines", "integers", "numbers", "space", "positive", "non", "distinct", "rows", "strings", "words", "pairs",
    "elements", "characters", "values", "test", "queries", "different",
];
#[rustfmt::skip]
const NUMBER_WORDS: [&[&str]; 8] = [
    &["two", "두"], &["three", "세"], &["four", "네"], &["five", "다섯"], &["six", "여섯"], &["seven", "일곱"],
    &["eight", "여덟"], &["nine", "아홉"],
];
/// No count takes more tokens than `2 * (n - 1)` and its like.
const LONGEST_COUNT: usize = 9;

/// Whether the name before these tokens says how many there are of something: "n - 1 lines".
pub fn counts(after: &[ProseToken]) -> bool {
    let mut words = after
        .iter()
        .take(4)
        .filter(|token| token.kind != ProseTokenKind::Number && !token.is(&["-", "+", ")"]));
    words.next().is_some_and(is_counted)
}

fn is_counted(word: &ProseToken) -> bool {
    word.is(COUNTED) || word.is(&["개", "개의", "개줄에", "명의"]) || word.text.starts_with('줄')
}

/// Returns the formula that `tokens` end with, and where it starts.
pub fn formula_at_end(tokens: &[ProseToken]) -> Option<(usize, Formula)> {
    let is_word = |token: &ProseToken| token.kind == ProseTokenKind::Word && !token.is_short_name();
    let length = tokens.iter().rev().take(LONGEST_COUNT).take_while(|token| !is_word(token)).count();
    for start in tokens.len() - length..tokens.len() {
        let mut rest = &tokens[start..];
        if let Some(formula) = Formula::read(&mut rest).filter(|_| rest.is_empty()) {
            return Some((start, formula));
        }
    }
    None
}

/// The formulas that count lines or values.
pub fn stated_counts(tokens: &[ProseToken]) -> Vec<Formula> {
    let nouns = (0..tokens.len()).filter(|&at| is_counted(&tokens[at]));
    let mut formulas: Vec<_> = nouns.filter_map(|at| Some(formula_at_end(&tokens[..at])?.1)).collect();
    formulas.retain(|formula| formula.keys().next().is_some());
    formulas
}

/// The exact lengths of strings, as in "of length n - 1" and "two characters".
pub fn stated_lengths(tokens: &[ProseToken]) -> Vec<Formula> {
    let mut lengths = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let before = &tokens[..at];
        let mut after = &tokens[at + 1..];
        if token.is(&["length"]) {
            lengths.extend(after.first().and_then(number_word).map(constant));
            lengths.extend(Formula::read(&mut after));
        } else if token.is(&["characters", "letters", "digits"]) {
            // A word or two may stand before the noun, as in "of three uppercase letters".
            for pair in before.windows(2).rev().take(3) {
                if pair[0].is(&["of", "exactly", "contains", "contain", "with"]) {
                    lengths.extend(number_word(&pair[1]).map(constant));
                }
            }
        }
    }
    lengths
}

/// The 4 of "four non-negative integers".
pub fn stated_width(tokens: &[ProseToken]) -> Option<usize> {
    for (at, token) in tokens.iter().enumerate() {
        let mut near = tokens[at + 1..].iter().take(if token.text.is_ascii() { 5 } else { 2 });
        if let Some(width) = number_word(token)
            && near.any(is_noun_for_numbers)
        {
            return Some(width);
        }
    }
    None
}

fn is_noun_for_numbers(word: &ProseToken) -> bool {
    word.is(&["integers", "numbers", "values"])
        || ["정수", "자연수", "수가", "숫자", "번호"].iter().any(|noun| word.text.starts_with(noun))
}

/// The 12 of "at most 12 decimals" and of "12 digits after the decimal point".
pub fn stated_decimals(tokens: &[ProseToken]) -> Option<usize> {
    for (at, token) in tokens.iter().enumerate() {
        let is_meant = match &tokens[at + 1..] {
            [noun, ..] if noun.is(&["decimals", "decimal"]) => true,
            [noun, after, ..] => noun.is(&["digits"]) && after.is(&["after"]),
            _ => false,
        };
        if is_meant && let Some(digits) = token.text.parse().ok().or(number_word(token)) {
            return Some(digits);
        }
    }
    None
}

fn number_word(token: &ProseToken) -> Option<usize> {
    NUMBER_WORDS.iter().position(|words| token.is(words)).map(|position| position + 2)
}

fn constant(value: usize) -> Formula {
    Formula::number(value as i64)
}
