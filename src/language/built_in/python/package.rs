//! Which Python a contest package means.

use std::path::Path;

use crate::language::text::start_of;
use crate::language::tokens::{self, Syntax, Token, is_word_character};
use crate::support::paths;

/// The ID under which users may add Python 2.
pub const OLD: &str = "python2";
pub const OLD_ADVICE: &str = "port it, or add [languages.python2] to judge.toml";

pub fn is_python2(file: &Path) -> bool {
    match paths::extension(file) {
        "py2" => true,
        "py" => start_of(file).lines().next().is_some_and(asks_for_python2),
        _ => false,
    }
}

fn asks_for_python2(line: &str) -> bool {
    line.starts_with("#!") && (line.contains(OLD) || line.contains("pypy2"))
}

/// Contest systems run Python under PyPy, so that is what juries' times are for.
pub fn jury_language(root: &Path) -> Option<&'static str> {
    paths::find_program(root, "pypy3").map(|_| "pypy")
}

/// The `named` of Polygon's type of source, where the extension would mislead.
pub fn named_by_polygon(kind: &str) -> Option<&'static str> {
    matches!(kind, "python.2" | "python.pypy2").then_some(OLD)
}

pub fn preferred_by_polygon(kind: &str, root: &Path) -> Option<&'static str> {
    if kind.contains("pypy") { jury_language(root) } else { None }
}

/// In an old package, a script that does not ask for Python 3 may be Python 2. Returns that language if its code
/// shows so.
pub fn named_by_old_code(file: &Path) -> Option<&'static str> {
    if paths::extension(file) != "py" {
        return None;
    }
    let text = start_of(file);
    let asks_for_new =
        text.lines().next().is_some_and(|line| line.contains("python3") || line.contains("pypy3"));
    let tokens = tokens::scan(&text, Syntax::Python);
    let is_old =
        tokens.windows(2).any(|pair| is_old_syntax(&text, &pair[0], &pair[1])) || calls_old_function(&tokens);
    (is_old && !asks_for_new).then_some(OLD)
}

/// Whether Python 3 refuses these two tokens in a row.
fn is_old_syntax(text: &str, first: &Token, second: &Token) -> bool {
    const AFTER_A_VALUE: [&str; 8] = ["and", "as", "else", "for", "if", "in", "is", "or"];
    let starts_value = second.text.starts_with(is_word_character) || second.text.starts_with(['"', '\'']);
    let is_on_one_line = !text[first.span().end..second.start].contains('\n');
    match (first.text, second.text) {
        ("print" | "exec", word) => starts_value && is_on_one_line && !AFTER_A_VALUE.contains(&word),
        ("lambda", "(") | ("<", ">") => true,
        _ => false,
    }
}

/// A script for both versions defines these names, or asks for the version.
fn calls_old_function(tokens: &[Token]) -> bool {
    let mut is_called = false;
    for three in tokens.windows(3) {
        match [three[0].text, three[1].text, three[2].text] {
            [before, "raw_input" | "xrange", "("] if before != "def" && before != "." => is_called = true,
            [_, "raw_input" | "xrange" | "version_info" | "NameError", _] => return false,
            ["raw_input" | "xrange", "=", _] => return false,
            _ => {}
        }
    }
    is_called
}
