//! Leaves out the modules of a library that a solution does not reach, since sites limit a source's size.
//!
//! It goes by names, so it keeps too much rather than too little. The bundle is compiled to make sure.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::language::tokens::{Syntax, Token, body, edit, is_inner_doc, is_name, scan, starts_with};

const ITEM_WORDS: [&str; 9] = ["fn", "struct", "enum", "union", "trait", "const", "static", "type", "mod"];

/// A module, or a `pub use` of what one has.
struct Part<'a> {
    /// Of its tokens, with its attributes.
    range: Range<usize>,
    /// It is needed once any of these is named.
    names: Vec<&'a str>,
    /// It can matter without being named, as a module of `impl`s does.
    is_always_needed: bool,
}

pub struct Trimmed {
    pub text: String,
    pub modules_left_out: usize,
}

/// `library` without what `solution` does not need.
pub fn trim(solution: &str, library: &str) -> Trimmed {
    let tokens = scan(library, Syntax::Rust);
    let parts = parts(&tokens);
    // The innermost part that each token is in. Parts come before those inside them.
    let mut owners = vec![None; tokens.len()];
    let mut parents = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        parents.push(owners[part.range.start]);
        owners[part.range.clone()].fill(Some(index));
    }
    let mut named: HashSet<_> = scan(solution, Syntax::Rust).iter().map(|token| token.text).collect();
    let mut kept = vec![false; parts.len()];
    let is_due = |index: usize, kept: &[bool], named: &HashSet<&str>| {
        let part = &parts[index];
        !kept[index]
            && parents[index].is_none_or(|parent: usize| kept[parent])
            && (part.is_always_needed || part.names.iter().any(|name| named.contains(name)))
    };
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for index in 0..parts.len() {
            if is_due(index, &kept, &named) {
                let own = parts[index].range.clone().filter(|&at| owners[at] == Some(index));
                named.extend(own.map(|at| tokens[at].text));
                (kept[index], has_grown) = (true, true);
            }
        }
    }

    let is_cut = |&index: &usize| !kept[index] && parents[index].is_none_or(|parent| kept[parent]);
    let cuts: Vec<_> = (0..parts.len()).filter(is_cut).map(|index| &parts[index].range).collect();
    // From the token before, so that its doc comment goes too.
    let end_before = |at: usize| at.checked_sub(1).map_or(0, |at| tokens[at].span().end);
    let edits: Vec<_> =
        cuts.iter().map(|range| (end_before(range.start)..end_before(range.end), String::new())).collect();
    let modules_left_out = cuts.iter().filter(|range| tokens[range.end - 1].text == "}").count();
    Trimmed { text: edit(library, &edits), modules_left_out }
}

fn parts<'a>(tokens: &[Token<'a>]) -> Vec<Part<'a>> {
    // What a glob of a module, or a trait, lets code use without naming the module or the trait.
    let mut offers = HashMap::<&str, Vec<&str>>::new();
    let (mut modules, mut exports, mut open) = (Vec::new(), Vec::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        open.pop_if(|depth| token.text == "}" && token.depth == *depth);
        let rest = &tokens[at..];
        match rest {
            // Deeper than its modules, it is in a function or a macro.
            _ if token.depth != open.len() => {}
            [word, name, brace, ..] if word.text == "mod" && brace.text == "{" => {
                open.push(token.depth);
                offers.entry(name.text).or_default().extend(declared(body(rest)));
                modules.push(at);
            }
            [word, name, ..] if word.text == "trait" => {
                offers.entry(name.text).or_default().extend(declared(body(rest)))
            }
            [word, ..] if word.text == "use" && at > 0 && matches!(tokens[at - 1].text, "pub" | ")") => {
                exports.push(at)
            }
            _ => {}
        }
    }

    let module_names: HashSet<_> = modules.iter().map(|&at| tokens[at + 1].text).collect();
    let mut parts = Vec::new();
    for &at in &modules {
        let (inside, start) = (body(&tokens[at..]), item_start(tokens, at));
        let is_test = tokens[start..at].windows(4).any(|it| starts_with(it, &["cfg", "(", "test", ")"]));
        let macros =
            inside.windows(3).filter(|it| starts_with(it, &["macro_rules", "!"])).map(|it| it[2].text);
        let names = if is_test { Vec::new() } else { macros.chain([tokens[at + 1].text]).collect() };
        let is_always_needed = !is_test && inside.iter().all(|it| !matches!(it.text, "pub" | "macro_rules"));
        parts.push(Part { range: start..(at + 4 + inside.len()).min(tokens.len()), names, is_always_needed });
    }
    for at in exports {
        let Some(length) = tokens[at..].iter().position(|it| it.text == ";") else { continue };
        let statement = &tokens[at..=at + length];
        let is_own = statement.iter().any(|it| module_names.contains(it.text) || it.text == "crate");
        let (mut names, mut is_always_needed) = (Vec::new(), !is_own);
        for (position, pair) in statement.windows(2).enumerate() {
            if pair[1].text == "*" {
                let offered = position.checked_sub(2).and_then(|at| offers.get(statement[at].text));
                is_always_needed |= offered.is_none_or(|names| names.contains(&"use"));
                names.extend(offered.into_iter().flatten());
            } else if is_name(pair[0].text) && matches!(pair[1].text, "," | "}" | ";" | "as") {
                is_always_needed |= pair[0].text == "self";
                names.push(pair[0].text);
                names.extend(offers.get(pair[0].text).into_iter().flatten());
            }
        }
        parts.push(Part { range: item_start(tokens, at)..at + length + 1, names, is_always_needed });
    }
    parts.sort_by_key(|part| part.range.start);
    parts
}

/// The names of the items in a block and of its traits' methods, and `use` if it passes on names from elsewhere.
fn declared<'a>(block: &[Token<'a>]) -> Vec<&'a str> {
    let depth = block.first().map_or(0, |token| token.depth);
    let mut names = Vec::new();
    for (at, pair) in block.windows(2).enumerate().filter(|(_, pair)| pair[0].depth == depth) {
        if ITEM_WORDS.contains(&pair[0].text) && !ITEM_WORDS.contains(&pair[1].text) {
            names.push(pair[1].text);
        }
        if pair[0].text == "trait" {
            names.extend(declared(body(&block[at..])));
        } else if pair[1].text == "use" && matches!(pair[0].text, "pub" | ")") {
            names.push("use");
        }
    }
    names
}

/// The first token of the item whose keyword is at `at`: that of its visibility or its outer attributes.
fn item_start(tokens: &[Token], at: usize) -> usize {
    let ends_item = |it: &Token| matches!(it.text, ";" | "{" | "}") || is_inner_doc(it.text);
    let mut start = tokens[..at].iter().rposition(ends_item).map_or(0, |at| at + 1);
    while starts_with(&tokens[start..at], &["#", "!"]) {
        let Some(close) = tokens[start..at].iter().position(|it| it.text == "]") else { break };
        start += close + 1;
    }
    start
}
