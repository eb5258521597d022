//! Just enough lexing of each language with a driver to find declarations outside comments and literals.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Cpp,
    Java,
    JavaScript,
    Python,
    Rust,
}

/// A word, a literal, a Rust inner doc comment or one mark of punctuation.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    /// How many braces enclose it. A brace itself counts as outside its block. In Python, its line's indent.
    pub depth: usize,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

pub fn is_name(text: &str) -> bool {
    !text.is_empty() && !text.starts_with(char::is_numeric) && text.chars().all(is_word_character)
}

pub fn is_inner_doc(text: &str) -> bool {
    text.starts_with("//!") || text.starts_with("/*!")
}

pub fn scan(text: &str, syntax: Syntax) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let (mut start, mut depth) = (0, 0_usize);
    while let Some(first) = text[start..].chars().next() {
        let piece = &text[start..start + length(&text[start..], first, syntax)];
        let is_comment = piece.starts_with(line_comment(syntax)) || piece.starts_with("/*");
        if syntax == Syntax::Python && piece == "\n" {
            depth = text[start + 1..].bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        }
        if !(first.is_whitespace() || is_comment) || (syntax == Syntax::Rust && is_inner_doc(piece)) {
            let has_braces = syntax != Syntax::Python;
            depth = depth.saturating_sub(usize::from(has_braces && piece == "}"));
            tokens.push(Token { text: piece, start, depth });
            depth += usize::from(has_braces && piece == "{");
        }
        start += piece.len();
    }
    tokens
}

pub fn starts_with(tokens: &[Token], words: &[&str]) -> bool {
    tokens.iter().take(words.len()).map(|token| token.text).eq(words.iter().copied())
}

/// Where `words` first follow each other, starting at this depth.
pub fn find(tokens: &[Token], depth: usize, words: &[&str]) -> Option<usize> {
    (0..tokens.len()).find(|&at| tokens[at].depth == depth && starts_with(&tokens[at..], words))
}

/// The inside of the block that belongs to the declaration with which `tokens` start.
pub fn body<'a, 'b>(tokens: &'a [Token<'b>]) -> &'a [Token<'b>] {
    let Some(open) = tokens.iter().position(|token| matches!(token.text, "{" | ";")) else {
        return &[];
    };
    let rest = &tokens[open + 1..];
    &rest[..rest.iter().take_while(|token| token.depth > tokens[open].depth).count()]
}

/// Applies replacements that are in order and do not overlap.
pub fn edit(text: &str, edits: &[(Range<usize>, String)]) -> String {
    let mut edited = String::new();
    let mut done = 0;
    for (span, replacement) in edits {
        edited += &text[done..span.start];
        edited += replacement;
        done = span.end;
    }
    edited + &text[done..]
}

/// An edit that removes `span` and keeps the lines and columns of what follows.
pub fn blank(text: &str, span: Range<usize>) -> (Range<usize>, String) {
    let spaces = text[span.clone()].chars().map(|c| if c == '\n' { c } else { ' ' }).collect();
    (span, spaces)
}

fn line_comment(syntax: Syntax) -> &'static str {
    if syntax == Syntax::Python { "#" } else { "//" }
}

fn length(rest: &str, first: char, syntax: Syntax) -> usize {
    if rest.starts_with(line_comment(syntax)) {
        rest.find('\n').unwrap_or(rest.len())
    } else if rest.starts_with("/*") && syntax != Syntax::Python {
        block_comment_length(rest, syntax == Syntax::Rust)
    } else if matches!(syntax, Syntax::Java | Syntax::Python) && rest.starts_with("\"\"\"")
        || syntax == Syntax::Python && rest.starts_with("'''")
    {
        quoted_length(rest, &rest[..3], true)
    } else if syntax == Syntax::JavaScript && first == '`' {
        quoted_length(rest, "`", true)
    } else if first == '"' {
        quoted_length(rest, "\"", syntax == Syntax::Rust)
    } else if first == '\'' && !(syntax == Syntax::Rust && is_lifetime(rest)) {
        quoted_length(rest, "'", false)
    } else if is_word_character(first) {
        // C++ groups digits with apostrophes.
        let grouped = syntax == Syntax::Cpp && first.is_ascii_digit();
        let word = rest.find(|c| !(is_word_character(c) || (grouped && c == '\'')));
        let (word, after) = rest.split_at(word.unwrap_or(rest.len()));
        word.len() + raw_string_length(word, after, syntax).unwrap_or(0)
    } else {
        first.len_utf8()
    }
}

fn is_lifetime(rest: &str) -> bool {
    let mut after = rest.chars().skip(1);
    after.next().is_some_and(is_word_character) && after.next() != Some('\'')
}

fn block_comment_length(rest: &str, nests: bool) -> usize {
    let (mut at, mut open) = (2, 1);
    while open > 0 && at < rest.len() {
        match &rest.as_bytes()[at..] {
            [b'*', b'/', ..] => (at, open) = (at + 2, open - 1),
            [b'/', b'*', ..] if nests => (at, open) = (at + 2, open + 1),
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
            let (delimiter, _) = rest.strip_prefix('"')?.split_once('(')?;
            (delimiter.len() + 2, format!("){delimiter}\""))
        }
        _ => return None,
    };
    Some(rest[opening..].find(&closing).map_or(rest.len(), |at| opening + at + closing.len()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    fn top_level_words(text: &str, syntax: Syntax) -> String {
        let tokens = scan(text, syntax);
        let words = tokens.iter().filter(|t| t.depth == 0 && t.text.chars().all(char::is_alphabetic));
        words.map(|token| token.text).collect()
    }

    #[test]
    fn braces_and_words_in_literals_and_comments_do_not_count() {
        let cpp = "a 1'000 b '{' \"\\\"{\" R\"x()\" { )x\" /* /* { */ c // {\n { no } d";
        assert_eq!(top_level_words(cpp, Syntax::Cpp), "abcd");
        let java = "a '\\'' \"\"\"\n \" { \"\"\" b { no } c";
        assert_eq!(top_level_words(java, Syntax::Java), "abc");
        let rust = "a &'b '{' r#\"\" { \"# /* /* */ { */ \"\n{\" c { no } d";
        assert_eq!(top_level_words(rust, Syntax::Rust), "abcd");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn tokens_of_any_text_are_in_order_and_in_place(text in "[rR#\"'\\\\/*!(){}\n 1é가]{0,40}") {
            for syntax in [Syntax::Cpp, Syntax::Java, Syntax::JavaScript, Syntax::Python, Syntax::Rust] {
                let tokens = scan(&text, syntax);
                let same: Vec<_> = tokens.iter().map(|t| (t.span(), t.text.to_owned())).collect();
                prop_assert_eq!(&edit(&text, &same), &text);
            }
        }
    }
}
