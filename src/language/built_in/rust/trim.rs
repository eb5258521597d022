//! Leaves out the modules of a library that a solution does not reach, since sites limit a source's size.
//!
//! It goes by names, so it keeps too much rather than too little. The bundle is compiled to make sure.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::language::tokens::{Syntax, Token, body, edit, is_inner_doc, is_name, scan, starts_with, word};

const ITEM_WORDS: [&str; 9] = ["fn", "struct", "enum", "union", "trait", "const", "static", "type", "mod"];

/// A module, or a `pub use` of what one has.
struct LibraryPart<'a> {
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
    let named = scan(solution, Syntax::Rust).iter().map(|token| token.text).collect();
    let kept = needed_parts(&parts, &tokens, named);

    let mut edits = Vec::new();
    let mut modules_left_out = 0;
    let mut cut_until = 0;
    for (part, is_kept) in parts.iter().zip(kept) {
        let Range { start, end } = part.range;
        if is_kept || start < cut_until {
            continue;
        }
        // The cut starts after the token before, so that the doc comment goes too.
        let from = if start == 0 { 0 } else { tokens[start - 1].span().end };
        edits.push((from..tokens[end - 1].span().end, String::new()));
        modules_left_out += usize::from(tokens[end - 1].text == "}");
        cut_until = end;
    }
    Trimmed { text: edit(library, &edits), modules_left_out }
}

/// For each part, whether the code that is kept names it. `named` grows by the words of each part that is kept.
fn needed_parts<'a>(parts: &[LibraryPart], tokens: &[Token<'a>], mut named: HashSet<&'a str>) -> Vec<bool> {
    // The innermost part that each token is in. Parts come before those inside them.
    let mut owners = vec![None; tokens.len()];
    let mut parents = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        parents.push(owners[part.range.start]);
        owners[part.range.clone()].fill(Some(index));
    }
    let mut kept = vec![false; parts.len()];
    let mut has_grown = true;
    while has_grown {
        has_grown = false;
        for (index, part) in parts.iter().enumerate() {
            if kept[index] || parents[index].is_some_and(|parent: usize| !kept[parent]) {
                continue;
            }
            if part.is_always_needed || part.names.iter().any(|name| named.contains(name)) {
                let own_tokens = part.range.clone().filter(|&at| owners[at] == Some(index));
                named.extend(own_tokens.map(|at| tokens[at].text));
                kept[index] = true;
                has_grown = true;
            }
        }
    }
    kept
}

/// By the name of a module or a trait: what a glob of it lets code use without naming it.
type Offers<'a> = HashMap<&'a str, Vec<&'a str>>;

fn parts<'a>(tokens: &[Token<'a>]) -> Vec<LibraryPart<'a>> {
    let mut parts = Vec::new();
    let mut offers = Offers::new();
    let mut module_names = HashSet::new();
    let mut exports = Vec::new();
    // The depths of the modules around the token.
    let mut open = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        open.pop_if(|depth| token.text == "}" && token.depth == *depth);
        let name = word(tokens, at + 1);
        match token.text {
            // Deeper than its modules, it is in a function or a macro.
            _ if token.depth != open.len() => {}
            "mod" if word(tokens, at + 2) == "{" => {
                open.push(token.depth);
                offers.entry(name).or_default().extend(declared(body(&tokens[at..])));
                module_names.insert(name);
                parts.push(module_part(tokens, at));
            }
            "trait" => offers.entry(name).or_default().extend(declared(body(&tokens[at..]))),
            "use" if at > 0 && matches!(tokens[at - 1].text, "pub" | ")") => exports.push(at),
            _ => {}
        }
    }
    for at in exports {
        parts.extend(export_part(tokens, at, &offers, &module_names));
    }
    parts.sort_by_key(|part| part.range.start);
    parts
}

/// The module whose `mod` is at `at`.
fn module_part<'a>(tokens: &[Token<'a>], at: usize) -> LibraryPart<'a> {
    let inside = body(&tokens[at..]);
    let start = item_start(tokens, at);
    // Besides its inside, it has `mod`, its name and two braces.
    let range = start..(at + 4 + inside.len()).min(tokens.len());
    if tokens[start..at].windows(4).any(|it| starts_with(it, &["cfg", "(", "test", ")"])) {
        return LibraryPart { range, names: Vec::new(), is_always_needed: false };
    }
    let macros = inside.windows(3).filter(|it| starts_with(it, &["macro_rules", "!"])).map(|it| it[2].text);
    let names = macros.chain([tokens[at + 1].text]).collect();
    let is_always_needed = inside.iter().all(|it| !matches!(it.text, "pub" | "macro_rules"));
    LibraryPart { range, names, is_always_needed }
}

/// The `pub use` whose `use` is at `at`.
fn export_part<'a>(
    tokens: &[Token<'a>],
    at: usize,
    offers: &Offers<'a>,
    module_names: &HashSet<&str>,
) -> Option<LibraryPart<'a>> {
    let length = tokens[at..].iter().position(|it| it.text == ";")?;
    let statement = &tokens[at..=at + length];
    let is_from_library = statement.iter().any(|it| module_names.contains(it.text) || it.text == "crate");
    let mut is_always_needed = !is_from_library;
    let mut names = Vec::new();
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
    Some(LibraryPart { range: item_start(tokens, at)..at + length + 1, names, is_always_needed })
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
    let mut start = tokens[..at].iter().rposition(ends_item).map_or(0, |at| at + 1);
    while starts_with(&tokens[start..at], &["#", "!"]) {
        let Some(close) = tokens[start..at].iter().position(|it| it.text == "]") else { break };
        start += close + 1;
    }
    start
}

fn ends_item(token: &Token) -> bool {
    matches!(token.text, ";" | "{" | "}") || is_inner_doc(token.text)
}
