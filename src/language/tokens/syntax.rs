//! The ways of writing that the lexer knows, and what counts as a word in all of them.

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// Also C.
    Cpp,
    CSharp,
    Go,
    Java,
    /// Also TypeScript.
    JavaScript,
    Kotlin,
    Python,
    Ruby,
    Rust,
    /// Of a language that `judge.toml` adds. The comments of both C and Python count as comments.
    Unknown,
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

pub fn is_name(text: &str) -> bool {
    !text.is_empty() && !text.starts_with(char::is_numeric) && text.chars().all(is_word_character)
}
