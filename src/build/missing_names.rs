//! The names that a toolchain could not find, and the siblings that may define them.

use crate::language::{Outline, Sibling, SiblingUse};

/// What compilers and linkers print before a name that nothing defines.
const BEFORE_MISSING_NAME: &[&str] = &[
    "undefined: ",
    "undefined reference to `",
    "undefined symbol: ",
    "has no field or method ",
    "unresolved reference: ",
    "unresolved reference '",
    "The name '",
    "namespace name '",
    "symbol:   class ",
    "symbol:   variable ",
];

const DECLARING_WORDS: &[&str] =
    &["class", "interface", "enum", "record", "object", "fun", "func", "type", "val"];

pub fn missing_names(message: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for prefix in BEFORE_MISSING_NAME {
        for rest in message.split(prefix).skip(1) {
            // Of `geometry::area(int)`, the name is `area`.
            let qualified = rest.split(['(', ')', '<', '[', '\'', '\n']).next().unwrap_or_default();
            let name = qualified.rsplit(|character| !is_name_character(character)).find(|it| !it.is_empty());
            names.extend(name.filter(|name| *name != "main" && !names.contains(name)));
        }
    }
    names
}

pub fn may_define(sibling: &Sibling, name: &str) -> bool {
    // Another program may well use the same name for something else.
    if sibling.has_main { declares(sibling, name) } else { Outline::read(&sibling.path).has(&[name]) }
}

fn declares(sibling: &Sibling, name: &str) -> bool {
    let outline = Outline::read(&sibling.path);
    DECLARING_WORDS.iter().any(|word| outline.has(&[word, name]))
}

/// The ways to supply the names that `message` misses, best first. Each lists the positions of siblings to bring back.
///
/// Two files that define the same name, such as `util.go` and `util_old.go`, cannot be built together.
/// So the first way has one file for each name, and the others try its rivals.
pub fn ways_to_supply(siblings: &[Sibling], message: &str) -> Vec<Vec<usize>> {
    let mut best = Vec::new();
    let mut rivals = Vec::new();
    for name in missing_names(message) {
        let candidates = candidates_for(siblings, name);
        if candidates.iter().any(|position| best.contains(position)) {
            continue;
        }
        let Some((first, others)) = candidates.split_first() else { continue };
        best.push(*first);
        rivals.extend(others.iter().map(|position| vec![*position]));
    }
    if best.is_empty() {
        return Vec::new();
    }
    rivals.insert(0, best);
    rivals
}

/// The positions of the siblings that are left out and may define the name. The likeliest comes first.
fn candidates_for(siblings: &[Sibling], name: &str) -> Vec<usize> {
    let mut positions = Vec::new();
    for (position, sibling) in siblings.iter().enumerate() {
        if sibling.usage == SiblingUse::LeftOut && may_define(sibling, name) {
            positions.push(position);
        }
    }
    // Another program is the last resort.
    if positions.iter().any(|&position| !siblings[position].has_main) {
        positions.retain(|&position| !siblings[position].has_main);
    }
    positions.sort_by_cached_key(|&position| !declares(&siblings[position], name));
    positions
}

pub fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
