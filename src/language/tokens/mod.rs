//! Just enough lexing of each language to tell its code from comments and literals.

mod lengths;
mod syntax;

use std::ops::Range;

pub use lengths::line_length;
use lengths::{comment_length, token_length};
pub use syntax::{Syntax, is_name, is_word_character};

/// A word, a literal, a Rust inner doc comment or one mark of punctuation.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    /// How many braces enclose it. A brace itself counts as outside its block. In Python, its line's indent.
    pub depth: usize,
}

impl<'a> Token<'a> {
    /// What stands between the quotes. Returns `None` if it is no string.
    pub fn string(&self, syntax: Syntax) -> Option<&'a str> {
        let quotes: &[char] = match syntax {
            Syntax::Cpp | Syntax::CSharp | Syntax::Java | Syntax::Kotlin | Syntax::Rust => &['"'],
            Syntax::Go => &['"', '`'],
            Syntax::JavaScript | Syntax::Python | Syntax::Ruby | Syntax::Unknown => &['"', '\'', '`'],
        };
        // A raw string starts with letters, and in Rust it may have `#` on both sides.
        let quoted = self.text.trim_start_matches(is_word_character).trim_matches(['#', '@']);
        let quote = quoted.chars().next().filter(|first| quotes.contains(first))?;
        let inside = quoted.trim_matches(quote);
        if syntax == Syntax::Cpp && !self.text.starts_with('"') {
            return Some(inside.split_once('(')?.1.rsplit_once(')')?.0);
        }
        Some(inside)
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

pub fn is_inner_doc(text: &str) -> bool {
    text.starts_with("//!") || text.starts_with("/*!")
}

pub fn scan(text: &str, syntax: Syntax) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        if first.is_whitespace() {
            start += first.len_utf8();
            if syntax == Syntax::Python && matches!(first, '\n' | '\r') {
                depth = text[start..].bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
            }
            continue;
        }
        if let Some(length) = comment_length(rest, first, syntax) {
            if syntax == Syntax::Rust && is_inner_doc(rest) {
                tokens.push(Token { text: &rest[..length], start, depth });
            }
            start += length;
            continue;
        }
        let previous = tokens.last().map_or("", |token| token.text);
        let piece = &rest[..token_length(rest, first, previous, syntax)];
        if first == '}' && syntax != Syntax::Python {
            depth = depth.saturating_sub(1);
        }
        tokens.push(Token { text: piece, start, depth });
        if first == '{' && syntax != Syntax::Python {
            depth += 1;
        }
        start += piece.len();
    }
    tokens
}

/// The text of the token at `at`. It is empty after the last token.
pub fn word<'a>(tokens: &[Token<'a>], at: usize) -> &'a str {
    tokens.get(at).map_or("", |token| token.text)
}

/// The parenthesis that closes the one at `open`. If there is none at `open`, that place itself.
pub fn closing(tokens: &[Token], open: usize) -> usize {
    let mut nesting = 0;
    for (at, token) in tokens.iter().enumerate().skip(open) {
        match token.text {
            "(" => nesting += 1,
            ")" => nesting -= 1,
            _ => {}
        }
        if nesting <= 0 {
            return at;
        }
    }
    tokens.len() - 1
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
