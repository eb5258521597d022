//! The variables that a statement lists as its input, in order, and how a format block gives them.

use super::tokens::ProseToken;

#[derive(Clone, Debug, Default)]
pub struct Variable {
    /// It is empty for the values that a passage describes and does not name.
    pub name: String,
    /// What bounds may call it: `d1` is also a `d`.
    pub keys: Vec<String>,
    /// There are many of it, as of `a_i`.
    pub is_many: bool,
    pub is_string: bool,
    /// An inequality bounds it.
    pub is_number: bool,
    /// The names that seem to say how many, in lower case.
    pub counted_by: Vec<String>,
    /// The `n` of "a string s of length n".
    pub length: Option<String>,
    /// The position of the passage that gives it. A format block has no passages.
    pub passage: Option<usize>,
    /// It may be only a letter of an explanation.
    pub is_doubtful: bool,
}

#[rustfmt::skip]
const PROSE: &[&str] = &[
    "the", "is", "are", "of", "and", "contains", "each", "with", "for", "that", "line", "lines", "integers", "most",
    "<", "≤", "≥", "=",
];

/// The first run of lines that hold names and dots, and no sentence.
pub fn format_block(lines: &[Vec<ProseToken>]) -> Vec<ProseToken> {
    let start = lines.iter().position(|line| is_format_line(line) && line.iter().any(ProseToken::is_name));
    let Some(start) = start else { return Vec::new() };
    lines[start..].iter().take_while(|line| is_format_line(line)).flatten().cloned().collect()
}

fn is_format_line(line: &[ProseToken]) -> bool {
    let Some(last) = line.last() else { return false };
    let ends_sentence = line.len() > 1 && last.is(&["."]);
    !ends_sentence && !line.iter().any(is_prose)
}

fn is_prose(token: &ProseToken) -> bool {
    token.is_foreign_word() || token.is(PROSE)
}

pub fn from_format(block: &[ProseToken]) -> Vec<Variable> {
    let mut variables = Vec::new();
    let mut block = block.to_vec();
    // Beside `T1`, `TN` has lost its subscript.
    let numbered: Vec<_> =
        block.iter().filter(|token| token.index.is_some()).map(|token| token.text.clone()).collect();
    for token in block.iter_mut().filter(|token| token.is_name() && !numbered.contains(&token.text)) {
        let is_stem = |stem: &&String| token.text.starts_with(*stem) && token.text.len() <= stem.len() + 2;
        if let Some(stem) = numbered.iter().find(is_stem) {
            token.index = Some(token.text.split_off(stem.len()));
        }
    }
    let block = &block[..];
    for token in block.iter().filter(|token| token.is_name()) {
        let variable = enter(&mut variables, token, block);
        let words = token.index.iter().flat_map(|index| index.split(|c: char| !c.is_ascii_alphabetic()));
        variable
            .counted_by
            .extend(words.filter(|word| !matches!(*word, "" | "i" | "j")).map(str::to_lowercase));
    }
    variables
}

fn enter<'a>(variables: &'a mut Vec<Variable>, token: &ProseToken, all: &[ProseToken]) -> &'a mut Variable {
    let variable = described(token, all);
    let is_same = |known: &Variable| {
        known.name == variable.name || known.keys.contains(&variable.name) && is_few(token, all)
    };
    let position = variables.iter().position(is_same).unwrap_or(variables.len());
    if position == variables.len() {
        variables.push(variable);
    }
    &mut variables[position]
}

/// The variable that `token` stands for, judging by `all` mentions of its name.
pub fn described(token: &ProseToken, all: &[ProseToken]) -> Variable {
    let is_many = token.index.is_some() && !is_few(token, all) && !token.key().contains('_');
    let name = if is_many { token.text.clone() } else { token.key() };
    let keys = vec![name.clone(), token.text.clone()];
    Variable { name, keys, is_many, ..Variable::default() }
}

/// `x1 y1 x2 y2` are four variables, and `a_1 a_2 … a_n` are one.
fn is_few(token: &ProseToken, all: &[ProseToken]) -> bool {
    let mut numbers = Vec::new();
    let mut is_open = false;
    for (at, other) in all.iter().enumerate().filter(|(_, other)| other.text == token.text) {
        let Some(index) = other.index.as_deref() else { continue };
        numbers.extend(index.parse::<usize>());
        is_open |= other.key() == other.text && index != "i";
        is_open |= all[at + 1..].iter().take(2).any(|next| next.is(&["…"]));
    }
    numbers.sort_unstable();
    numbers.dedup();
    !is_open && numbers.len() <= 4 && numbers.last().is_some_and(|&last| last <= numbers.len())
}

/// Copied from a page, `a_i` becomes `ai`, and the last of `a1, …, an` likewise.
pub fn restore_subscripts(tokens: &mut [ProseToken], bounded: &[&str]) {
    for at in 0..tokens.len() {
        let ends_list = tokens[at.saturating_sub(2)..at].iter().any(|before| before.is(&["…"]));
        let token = &mut tokens[at];
        if !token.is_name() || token.index.is_some() {
            continue;
        }
        let name = token.text.strip_suffix("ij").or(token.text.strip_suffix(['i', 'j'])).unwrap_or_default();
        let length = match name.len() {
            _ if ends_list && token.text.len() == 2 => 1,
            length if length == 1 || length > 1 && bounded.contains(&token.text.as_str()) => length,
            _ => continue,
        };
        token.index = Some(token.text.split_off(length));
    }
}
