//! How long the comment or the token is with which a text starts.

use super::syntax::{Syntax, is_word_character};

/// Returns `None` if `rest` starts with no comment.
pub fn comment_length(rest: &str, first: char, syntax: Syntax) -> Option<usize> {
    match (first, syntax) {
        ('#', Syntax::Python | Syntax::Ruby | Syntax::Unknown) => Some(line_length(rest, syntax)),
        ('=', Syntax::Ruby) if rest.starts_with("=begin") => {
            Some(rest.find("\n=end").map_or(rest.len(), |at| at + "\n=end".len()))
        }
        ('/', Syntax::Python | Syntax::Ruby) => None,
        ('/', _) if rest.starts_with("//") => Some(line_length(rest, syntax)),
        ('/', _) if rest.starts_with("/*") => {
            Some(block_comment_length(rest, matches!(syntax, Syntax::Rust | Syntax::Kotlin)))
        }
        _ => None,
    }
}

/// Up to where a line comment, or a directive of C, would end.
pub fn line_length(rest: &str, syntax: Syntax) -> usize {
    let bytes = rest.as_bytes();
    let mut at = 0;
    while at < bytes.len() {
        match (bytes[at], syntax) {
            (b'\r', Syntax::Rust | Syntax::Go) => {}
            (b'\n' | b'\r', _) => break,
            // A backslash joins the next line to the comment.
            (b'\\', Syntax::Cpp) if bytes.get(at + 1) == Some(&b'\n') => at += 1,
            (b'\\', Syntax::Java) if bytes.get(at + 1) == Some(&b'\\') => at += 1,
            // Java decodes `\u000a` and `\u000d` before it looks for comments.
            (b'\\', Syntax::Java) if bytes.get(at + 1) == Some(&b'u') => {
                let digits = rest[at + 1..].trim_start_matches('u');
                if matches!(digits.get(..4), Some("000a" | "000A" | "000d" | "000D")) {
                    return rest.len() - digits.len() + 4;
                }
            }
            _ => {}
        }
        at += 1;
    }
    at
}

pub fn token_length(rest: &str, first: char, previous: &str, syntax: Syntax) -> usize {
    match (first, syntax) {
        ('@', Syntax::CSharp) if rest.starts_with("@\"") => 1 + unescaped_length(&rest[1..], "\""),
        ('"', Syntax::Kotlin | Syntax::CSharp) if rest.starts_with("\"\"\"") => {
            unescaped_length(rest, "\"\"\"")
        }
        ('"', Syntax::Java | Syntax::Python) if rest.starts_with("\"\"\"") => {
            quoted_length(rest, "\"\"\"", true)
        }
        ('"', _) => quoted_length(rest, "\"", syntax == Syntax::Rust),
        ('\'', Syntax::Python) if rest.starts_with("'''") => quoted_length(rest, "'''", true),
        ('\'', Syntax::Rust) if is_lifetime(rest) => 1,
        ('\'', _) => quoted_length(rest, "'", false),
        ('`', Syntax::Go | Syntax::Kotlin) => unescaped_length(rest, "`"),
        ('`', Syntax::JavaScript) => template_length(rest),
        ('/', Syntax::JavaScript | Syntax::Ruby) if value_can_follow(previous) => pattern_length(rest),
        _ if is_word_character(first) => {
            // C++ groups digits with apostrophes.
            let is_grouped = syntax == Syntax::Cpp && first.is_ascii_digit();
            let end = rest.find(|it| !(is_word_character(it) || (is_grouped && it == '\'')));
            let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
            word.len() + raw_string_length(word, after, syntax).unwrap_or(0)
        }
        _ => first.len_utf8(),
    }
}

/// Whether a slash after this token of JavaScript starts a regular expression rather than a division.
fn value_can_follow(previous: &str) -> bool {
    matches!(previous, "" | "(" | "[" | "{" | "," | ";" | ":" | "=" | ">" | "!" | "&" | "|" | "?" | "return")
}

/// A slash between square brackets does not end a regular expression.
fn pattern_length(rest: &str) -> usize {
    let mut is_in_brackets = false;
    let mut characters = rest.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '[' => is_in_brackets = true,
            ']' => is_in_brackets = false,
            '/' if !is_in_brackets => return at + 1,
            '\n' => return at,
            _ => {}
        }
    }
    rest.len()
}

/// A template of JavaScript can hold further templates inside `${...}`.
fn template_length(rest: &str) -> usize {
    // The backticks and braces that are not closed yet.
    let mut open = Vec::new();
    let mut characters = rest.char_indices();
    while let Some((at, character)) = characters.next() {
        match (character, open.last()) {
            ('\\', _) => _ = characters.next(),
            ('`', Some('`')) | ('}', Some('{')) => _ = open.pop(),
            ('`', _) | ('{', Some('{')) => open.push(character),
            ('$', Some('`')) if rest[at..].starts_with("${") => {
                characters.next();
                open.push('{');
            }
            _ => {}
        }
        if open.is_empty() {
            return at + 1;
        }
    }
    rest.len()
}

/// For a string in which a backslash has no meaning.
fn unescaped_length(rest: &str, quote: &str) -> usize {
    rest[quote.len()..].find(quote).map_or(rest.len(), |inside| inside + 2 * quote.len())
}

fn is_lifetime(rest: &str) -> bool {
    let mut after = rest.chars().skip(1);
    after.next().is_some_and(is_word_character) && after.next() != Some('\'')
}

fn block_comment_length(rest: &str, nests: bool) -> usize {
    let mut at = 2;
    let mut open = 1;
    while open > 0 && at < rest.len() {
        match &rest.as_bytes()[at..] {
            [b'*', b'/', ..] => {
                open -= 1;
                at += 2;
            }
            [b'/', b'*', ..] if nests => {
                open += 1;
                at += 2;
            }
            _ => at += 1,
        }
    }
    at
}

fn quoted_length(rest: &str, quote: &str, spans_lines: bool) -> usize {
    let mut escaped = false;
    for (at, character) in rest.char_indices().skip(quote.len()) {
        if !escaped && rest[at..].starts_with(quote) {
            return at + quote.len();
        }
        if !escaped && !spans_lines && character == '\n' {
            return at;
        }
        escaped = !escaped && character == '\\';
    }
    rest.len()
}

fn raw_string_length(prefix: &str, rest: &str, syntax: Syntax) -> Option<usize> {
    let (opening, closing) = match (syntax, prefix) {
        (Syntax::Rust, "r" | "br" | "cr") => {
            let hashes = &rest[..rest.find(|c| c != '#')?];
            rest[hashes.len()..].strip_prefix('"')?;
            (hashes.len() + 1, format!("\"{hashes}"))
        }
        (Syntax::Cpp, "R" | "LR" | "uR" | "UR" | "u8R") => {
            // The standard allows a delimiter of 16 characters.
            let length = rest.strip_prefix('"')?.bytes().take(17).position(|byte| byte == b'(')?;
            let delimiter = &rest[1..][..length];
            (delimiter.len() + 2, format!("){delimiter}\""))
        }
        _ => return None,
    };
    Some(rest[opening..].find(&closing).map_or(rest.len(), |at| opening + at + closing.len()))
}
