//! What the rest of the judge may know about the text of a source. Comments and strings never count as code.

mod c_functions;
mod first_comment;
mod imports;
pub mod line;
mod no_output;
mod own_files;
mod start;
mod strings;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use super::text::start_of;
use super::tokens::{self, Syntax, Token};
use crate::support::paths;
pub use imports::{Import, ImportKind};

pub struct Outline {
    /// Whether it defines `main`. For a script: whether it tests that it was started rather than imported.
    pub has_main: bool,
    /// What it includes, imports or requires, in the order of the text.
    pub imports: Vec<Import>,
    /// Its string literals as they are written, without the quotes.
    pub strings: Vec<String>,
    /// The strings of code that is commented out, such as a `freopen`. Quotes in prose are not among them.
    pub disabled_strings: Vec<String>,
    text: String,
    /// Where the tokens of its code are in `text`.
    code: Vec<Range<usize>>,
}

impl Outline {
    /// The extension tells the language. A file that cannot be read has an empty outline; its build reports it.
    pub fn read(path: &Path) -> Self {
        Self::of(&start_of(path), syntax_of(path))
    }

    pub(super) fn of(text: &str, syntax: Syntax) -> Self {
        let all = tokens::scan(text, syntax);
        let code = if syntax == Syntax::Cpp { without_if_zero(&all) } else { all.clone() };
        Self {
            has_main: start::has_main(text, &code, syntax),
            imports: imports::find(text, &code, syntax),
            strings: strings::in_code(text, &all, syntax),
            disabled_strings: strings::in_comments(text, &all, syntax),
            text: text.to_owned(),
            code: code.iter().map(Token::span).collect(),
        }
    }

    /// Whether a program in the language of this file starts from `main`, and not from its first line.
    pub fn needs_main(path: &Path) -> bool {
        matches!(syntax_of(path), Syntax::Cpp | Syntax::Go | Syntax::Java | Syntax::Kotlin | Syntax::Rust)
    }

    /// Whether it has `main`, or reads the input as a script does.
    pub fn looks_like_a_program(&self) -> bool {
        self.has_main || self.reads_stdin_as_a_script()
    }

    pub fn reads_stdin_as_a_script(&self) -> bool {
        self.has(&["input", "("]) || self.has(&["sys", ".", "stdin"])
    }

    /// Whether it has only comments and white space.
    pub fn is_empty(&self) -> bool {
        self.code.is_empty()
    }

    /// Whether these tokens follow each other in its code, as `["exit", "("]` do in `exit (0)`.
    pub fn has(&self, words: &[&str]) -> bool {
        self.count(words) > 0
    }

    pub fn count(&self, words: &[&str]) -> usize {
        let mut count = 0;
        for spans in self.code.windows(words.len()) {
            if spans.iter().zip(words).all(|(span, word)| self.text[span.clone()] == **word) {
                count += 1;
            }
        }
        count
    }

    /// The words, strings and marks of its code.
    pub(super) fn tokens(&self) -> impl Iterator<Item = &str> {
        self.code.iter().map(|span| &self.text[span.clone()])
    }

    /// The imports that are written as paths, in quotes or in angle brackets.
    pub fn imported_paths(&self) -> Vec<String> {
        let by_path = self.imports.iter().filter(|import| import.kind != imports::ImportKind::Module);
        by_path.map(|import| import.name.clone()).collect()
    }

    /// The stems, in lower case, of the user's files and folders that its imports may mean.
    pub fn imported_stems(&self) -> HashSet<String> {
        self.imports.iter().flat_map(Import::stems).collect()
    }
}

pub(super) fn syntax_of(path: &Path) -> Syntax {
    if paths::is_header(path) {
        return Syntax::Cpp;
    }
    match paths::extension(path).to_lowercase().as_str() {
        "c" | "cpp" | "cc" | "cxx" | "c++" => Syntax::Cpp,
        "cs" => Syntax::CSharp,
        "go" => Syntax::Go,
        "java" => Syntax::Java,
        "js" | "mjs" | "cjs" | "ts" => Syntax::JavaScript,
        "kt" => Syntax::Kotlin,
        "py" | "py2" | "py3" => Syntax::Python,
        "rb" => Syntax::Ruby,
        "rs" => Syntax::Rust,
        _ => Syntax::Unknown,
    }
}

/// `#if 0` is the usual way to comment out code that has comments.
fn without_if_zero<'a>(all: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut code = Vec::new();
    // The number of open `#if`s, counted from the `#if 0`.
    let mut open = 0;
    for (at, token) in all.iter().enumerate() {
        let directive = if token.text == "#" { tokens::word(all, at + 1) } else { "" };
        match directive {
            "if" | "ifdef" | "ifndef" if open > 0 => open += 1,
            "if" if tokens::word(all, at + 2) == "0" && tokens::word(all, at + 3) != "|" => open = 1,
            "endif" if open > 0 => open -= 1,
            "else" | "elif" if open == 1 => open = 0,
            _ => {}
        }
        if open == 0 {
            code.push(*token);
        }
    }
    code
}
