//! Reads the inequalities of a statement, such as `1 ≤ a, b ≤ n ≤ 2·10^5`.

use spec::Spec;

use super::formulas::{Formula, FormulaPart, MOST_PARTS};
use super::tokens::ProseToken;

/// `sides[i]` stands in the relation `marks[i]` to `sides[i + 1]`: `<`, `≤`, `=` or `≠`.
#[derive(Debug, Default)]
pub struct Inequality {
    pub sides: Vec<Vec<Formula>>,
    pub marks: Vec<char>,
    /// The position of the passage that has it.
    pub passage: Option<usize>,
}

impl Inequality {
    /// The names that it gives an upper bound.
    pub fn bounded_keys(&self) -> Vec<&str> {
        let sides = self.sides.iter().zip(&self.marks).filter(|(_, mark)| matches!(mark, '<' | '≤'));
        sides.flat_map(|(side, _)| side).filter_map(Formula::key).collect()
    }

    /// No integer of a spec reaches 10^100, so `x ≤ 10^100` becomes `1 ≤ |x| ≤ 100`. Returns the names that it is
    /// about, or none if it stays as it is.
    pub fn count_digits_if_huge(&mut self) -> Vec<String> {
        const MOST_DIGITS: i64 = 18;
        let [.., names, most] = &self.sides[..] else { return Vec::new() };
        let most = most[0].text(&|_| None).unwrap_or_default();
        let digits = most.strip_prefix("10^").and_then(Spec::number).filter(|&digits| digits > MOST_DIGITS);
        let keys: Vec<_> = names.iter().filter_map(Formula::key).map(str::to_owned).collect();
        let (Some(digits), Some('<' | '≤'), false) = (digits, self.marks.last(), keys.is_empty()) else {
            return Vec::new();
        };
        let lengths = keys.iter().map(|key| Formula(vec![FormulaPart::Key(format!("|{key}|"))])).collect();
        self.sides = vec![vec![Formula::number(1)], lengths, vec![Formula::number(digits)]];
        self.marks = vec!['≤', '≤'];
        keys
    }

    /// The number at its upper end.
    pub fn upper_value(&self) -> Option<i64> {
        self.marks.last().filter(|mark| matches!(mark, '<' | '≤'))?;
        self.sides.last()?.first()?.value()
    }
}

pub fn chains(mut tokens: &[ProseToken]) -> Vec<Inequality> {
    let mut chains = Vec::new();
    while !tokens.is_empty() {
        let mut rest = tokens;
        match chain(&mut rest) {
            Some(chain) => chains.push(chain),
            None => rest = &tokens[1..],
        }
        tokens = rest;
    }
    chains
}

fn mark(tokens: &[ProseToken]) -> Option<char> {
    tokens.first().filter(|token| token.is(&["<", "≤", ">", "≥", "=", "≠"]))?.text.chars().next()
}

fn chain(tokens: &mut &[ProseToken]) -> Option<Inequality> {
    let mut chain = Inequality { sides: vec![side(tokens, "<≤>≥")?], ..Inequality::default() };
    let mut has_dots = false;
    while let Some(mark) = mark(tokens) {
        let mut rest = &tokens[1..];
        if let [dots, _, after @ ..] = rest
            && dots.is(&["…"])
        {
            has_dots = true;
            rest = after;
        }
        let like_marks = match mark {
            '<' | '≤' => "<≤",
            '>' | '≥' => ">≥",
            _ => "",
        };
        let Some(side) = side(&mut rest, like_marks) else { break };
        chain.sides.push(side);
        chain.marks.push(mark);
        *tokens = rest;
    }
    if has_dots {
        // In `1 ≤ a_1 < … < a_n`, the first item stands for the whole list.
        for part in chain.sides.iter_mut().flatten().flat_map(|formula| &mut formula.0) {
            if let FormulaPart::Key(key) = part {
                key.truncate(key.trim_end_matches(char::is_numeric).len());
            }
        }
    }
    let falls = |mark: &char| ">≥".contains(*mark);
    if chain.marks.iter().any(falls) {
        if chain.marks.iter().any(|mark| "<≤".contains(*mark)) {
            return None;
        }
        chain.sides.reverse();
        chain.marks.reverse();
        for mark in chain.marks.iter_mut().filter(|mark| falls(mark)) {
            *mark = if *mark == '>' { '<' } else { '≤' };
        }
    }
    (!chain.marks.is_empty()).then_some(chain)
}

/// One formula, or a list of names if one of `marks` follows it. Any other comma ends the chain.
fn side(tokens: &mut &[ProseToken], marks: &str) -> Option<Vec<Formula>> {
    let mut list = vec![Formula::read(tokens)?];
    let mut rest = *tokens;
    while list.len() < MOST_PARTS && rest.first().is_some_and(|comma| comma.is(&[","])) {
        rest = &rest[1..];
        if rest.first().is_some_and(|dots| dots.is(&["…"])) {
            rest = &rest[1..];
        } else {
            list.extend(Formula::read(&mut rest));
        }
    }
    if list.iter().all(|formula| formula.key().is_some())
        && mark(rest).is_some_and(|mark| marks.contains(mark))
    {
        *tokens = rest;
    } else {
        list.truncate(1);
    }
    Some(list)
}
