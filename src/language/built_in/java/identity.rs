//! Whether a Java or Kotlin source may use the hash code that the JVM gives to an object that has none of its own.
//!
//! A new JVM draws the same ones each time, and a warm run draws others. They decide the order of a `HashMap`.

use crate::language::tokens::{self, Token};
use crate::language::warm::is_listed;

/// Their hash code comes from their content.
const PLAIN_KEYS: &str = "Integer Int Long Short Byte Character Char Boolean Double Float String BigInteger \
    BigDecimal List ArrayList Pair Triple";
const HASHED_TYPES: &str = "HashMap HashSet Hashtable WeakHashMap ConcurrentHashMap hashMapOf hashSetOf";
/// A variable of these types says what the keys of a `new HashSet<>()` are.
const WIDER_TYPES: &str = "Map Set AbstractMap AbstractSet Collection Iterable MutableMap MutableSet";
/// These hash values of a type that is not written beside them.
const HASHING_CALLS: &str =
    "hashCode deepHashCode toSet toMap toHashSet toConcurrentMap groupingBy groupingByConcurrent newKeySet";

pub fn may_hash_by_identity(tokens: &[Token]) -> bool {
    let is_hashed = tokens.iter().any(|token| is_listed(token.text, HASHED_TYPES));
    for (at, token) in tokens.iter().enumerate() {
        let has_keys = is_listed(token.text, HASHED_TYPES) || is_hashed && is_listed(token.text, WIDER_TYPES);
        let is_objects_hash = token.text == "hash" && word_before(tokens, at, 2) == "Objects";
        if is_listed(token.text, HASHING_CALLS) || is_objects_hash || has_keys && !has_plain_keys(tokens, at)
        {
            return true;
        }
    }
    false
}

/// `at` is the name of a map or a set.
fn has_plain_keys(tokens: &[Token], at: usize) -> bool {
    match [tokens::word(tokens, at + 1), tokens::word(tokens, at + 2)] {
        // The keys are those of the variable or the parameter, unless they are inferred from what is copied.
        ["<", ">"] => {
            let is_assigned = word_before(tokens, at, 2) == "=";
            word_before(tokens, at, 4) != "var" && (is_assigned || tokens::word(tokens, at + 4) == ")")
        }
        ["<", _] => is_plain_type(&tokens[at + 2..]),
        [".", "Entry"] | ["[", _] => true,
        // It is imported.
        _ => word_before(tokens, at, 2) == "util" && word_before(tokens, at, 5) == "import",
    }
}

/// Whether the type argument at the start of `tokens` names only plain keys.
fn is_plain_type(tokens: &[Token]) -> bool {
    let mut depth = 0;
    for token in tokens {
        match token.text {
            "," | ">" if depth == 0 => return true,
            "<" => depth += 1,
            ">" => depth -= 1,
            word if word == "," || is_listed(word, PLAIN_KEYS) => {}
            _ => return false,
        }
    }
    false
}

fn word_before<'a>(tokens: &[Token<'a>], at: usize, distance: usize) -> &'a str {
    at.checked_sub(distance).map_or("", |before| tokens[before].text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::tokens::Syntax;

    #[test]
    fn only_keys_that_hash_by_content_are_plain() {
        let plain = [
            "import java.util.HashMap; Map<Integer, int[]> a = new HashMap<>(); Map.Entry<Integer, int[]> e;",
            "Set<List<Long>> a = new HashSet<>(b); c.add(new HashSet<>());",
            "Set<Node> a = new TreeSet<>(); long hash = 0;",
            "val a = hashMapOf<Pair<Int, Int>, Node>()",
        ];
        let by_identity = [
            "Map<Node, Integer> a = new HashMap<>();",
            "Set<int[]> a = new HashSet<>();",
            "HashSet<List<Node>> a;",
            "Collection<Color> a = new HashSet<>();",
            "Map a = new HashMap<>();",
            "var a = new HashSet<>();",
            "for (Node node : new HashSet<>(nodes)) {}",
            "nodes.stream().collect(Collectors.toSet());",
            "val a = hashSetOf(node)",
            "int a = Objects.hash(node);",
        ];
        for source in plain.iter().chain(&by_identity) {
            let varies = may_hash_by_identity(&tokens::scan(source, Syntax::Java));
            assert_eq!(varies, by_identity.contains(source), "{source}");
        }
    }
}
