//! Splits the prose on the input into passages. Each is about one line of the input, or one run of like lines.
//!
//! A passage starts where the prose turns to other lines: "The next n lines", "Line 2:" or "둘째 줄에는".

use super::counts::{formula_at_end, stated_width};
use super::formulas::Formula;
use super::phrases::mentions;
use super::tokens::ProseToken;

const FIRST: &[&str] = &["first", "첫", "첫째"];
const LATER: &[&str] = &[
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "last",
    "final",
    "next",
    "following",
    "subsequent",
    "remaining",
    "다음",
    "마지막",
];
/// With no more tokens than this between them, two mentions of lines are one: "둘째 줄부터 N개의 줄에".
const LONGEST_GAP: usize = 2;

#[derive(Default)]
pub struct Passage {
    /// Its tokens, by the lines of the page.
    pub lines: Vec<Vec<ProseToken>>,
    /// The names that say how many lines it is about, in lower case.
    pub counted_by: Vec<String>,
    /// How many lines it is about, where it gives the numbers of the first and the last one.
    pub count: Option<Formula>,
    pub is_one_line: bool,
    /// It is about "the first line", so what stands before it is a preface.
    pub is_first_line: bool,
    /// How many numbers each line is said to have.
    pub width: Option<usize>,
    /// Its words in lower case.
    text: String,
}

/// The words with which a passage starts.
#[derive(Default)]
struct Opening {
    /// The position of its first token.
    start: usize,
    counted_by: Vec<String>,
    is_one_line: bool,
    /// `counted_by` is from the number of a line, as in "from line N + 2", and counts the lines before it.
    is_offset: bool,
    /// The numbers of the lines that it names.
    numbers: Vec<Formula>,
}

impl Passage {
    pub fn mentions(&self, phrases: &[&str]) -> bool {
        mentions(&self.text, phrases)
    }
}

/// Returns at least one passage.
pub fn split(lines: &[Vec<ProseToken>]) -> Vec<Passage> {
    let mut passages = vec![Passage::default()];
    for line in lines {
        let mut taken = 0;
        for opening in openings(line) {
            let last = passages.len() - 1;
            passages[last].lines.push(line[taken..opening.start].to_vec());
            taken = opening.start;
            passages.push(Passage {
                counted_by: if opening.is_offset { Vec::new() } else { opening.counted_by },
                count: number_of_lines(&opening.numbers),
                is_one_line: opening.is_one_line,
                is_first_line: line[taken].is(FIRST),
                ..Passage::default()
            });
        }
        let last = passages.len() - 1;
        passages[last].lines.push(line[taken..].to_vec());
    }
    for passage in &mut passages {
        let tokens = passage.lines.concat();
        passage.width = stated_width(&tokens);
        passage.text = tokens.iter().map(|token| format!(" {}", token.text.to_lowercase())).collect();
    }
    passages
}

fn openings(line: &[ProseToken]) -> Vec<Opening> {
    let mut found: Vec<Opening> = Vec::new();
    let mut previous_end = 0;
    for at in 0..line.len() {
        let Some(mut opening) = english(line, at).or_else(|| korean(line, at)) else { continue };
        match found.last_mut() {
            Some(previous) if opening.start <= previous_end + LONGEST_GAP => {
                if previous.is_offset {
                    opening.counted_by.retain(|name| !previous.counted_by.contains(name));
                }
                let is_one_line = opening.is_one_line && !previous.is_one_line;
                let numbers = [&previous.numbers[..], &opening.numbers].concat();
                *previous = Opening { start: previous.start, is_one_line, numbers, ..opening };
            }
            _ => found.push(opening),
        }
        previous_end = at + 1;
    }
    found
}

/// Returns the opening whose noun is at `at`.
fn english(line: &[ProseToken], at: usize) -> Option<Opening> {
    let before = &line[..at];
    let noun = &line[at];
    if noun.is(&["test", "testcase", "case"]) {
        let [earlier @ .., each] = before else { return None };
        let starts_sentence = earlier.last().is_none_or(|token| token.is(&[".", "for"]));
        return (each.is(&["each"]) && starts_sentence)
            .then(|| Opening { start: at - 1, ..Opening::default() });
    }
    if !noun.is(&["line", "lines"]) {
        return None;
    }
    let is_one_line = noun.is(&["line"]);
    if let Some(opening) = numbered_lines(&line[at + 1..]) {
        return Some(Opening { start: at, is_one_line, ..opening });
    }
    if !is_one_line && let Some((start, count)) = formula_at_end(before) {
        let is_repeated = before[..start].last().is_some_and(|word| word.is(&["these", "those"]));
        return (!is_repeated).then(|| Opening { start, counted_by: names(&count), ..Opening::default() });
    }
    let word = before.last()?;
    (word.is(FIRST) || word.is(LATER)).then(|| Opening { start: at - 1, is_one_line, ..Opening::default() })
}

/// Reads the rest of USACO's "Lines 2+N..1+N+M:".
fn numbered_lines(mut tokens: &[ProseToken]) -> Option<Opening> {
    let first = Formula::read(&mut tokens)?;
    let mut opening = Opening::default();
    if tokens.first()?.is(&["…", "to"]) {
        tokens = &tokens[1..];
        let last = Formula::read(&mut tokens)?;
        opening.counted_by = names(&last);
        opening.counted_by.retain(|name| !names(&first).contains(name));
        opening.numbers = vec![first, last];
    }
    tokens.first()?.is(&[":"]).then_some(opening)
}

fn number_of_lines(line_numbers: &[Formula]) -> Option<Formula> {
    let [first, last] = line_numbers else { return None };
    Some(first.count_up_to(last))
}

fn korean(line: &[ProseToken], at: usize) -> Option<Opening> {
    let word = &line[at].text;
    if word.starts_with("테스트") && line[..at].last()?.is(&["각", "각각의"]) {
        return Some(Opening { start: at - 1, ..Opening::default() });
    }
    let (joined, particle) = word.split_once('줄').or(word.split_once("행에"))?;
    // The word before the noun is written with or without a space.
    let start = if joined.is_empty() { at.checked_sub(1)? } else { at };
    let before = if joined.is_empty() { line[start].text.as_str() } else { joined };
    let is_one_line = !particle.starts_with("부터") && !particle.starts_with("까지");
    if before == "번째"
        && let Some((start, number)) = formula_at_end(&line[..start])
    {
        let counted_by = names(&number);
        let is_any_line = counted_by.iter().any(|name| name == "i" || name == "j");
        let is_offset = !particle.starts_with("까지");
        let numbers = vec![number];
        return (!is_any_line).then_some(Opening { start, counted_by, is_one_line, is_offset, numbers });
    }
    if before.ends_with('째') || FIRST.contains(&before) || LATER.contains(&before) {
        let start = if before == "번째" { start.saturating_sub(1) } else { start };
        return Some(Opening { start, is_one_line, ..Opening::default() });
    }
    let end = if matches!(before, "개" | "개의") { start } else { at };
    let (start, count) = formula_at_end(&line[..end])?;
    Some(Opening { start, counted_by: names(&count), ..Opening::default() })
}

fn names(formula: &Formula) -> Vec<String> {
    formula.keys().map(str::to_lowercase).collect()
}
