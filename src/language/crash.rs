//! What a program's stderr says about how it ended.
//!
//! The signs of every language are tried, since a ready program or a user's own command may start any runtime.

use std::fs;
use std::path::Path;

use super::built_in::of_all;
pub use super::definition::Sign;
use super::source::Language;
use crate::support::text::clip;

const LONGEST_WORDS: usize = 240;

fn texts(wanted: Sign) -> impl Iterator<Item = &'static str> {
    of_all(|it| it.crashes).filter(move |(sign, _)| *sign == wanted).map(|(_, text)| text)
}

pub fn shows(stderr: &str, sign: Sign) -> bool {
    texts(sign).any(|text| stderr.contains(text))
}

/// Whether it was the runtime that showed the sign, and not a helper that repeats something of what it `read`.
pub fn traces(stderr: &str, sign: Sign, read: impl FnOnce() -> String) -> bool {
    if !shows(stderr, sign) {
        return false;
    }
    let read = read();
    opens_own_line(stderr, Sign::Frame, &read) || (opens_own_line(stderr, sign, &read) && !shows(&read, sign))
}

/// Whether the sign starts a line of `stderr` that is no copy of something in `read`.
fn opens_own_line(stderr: &str, sign: Sign, read: &str) -> bool {
    stderr.lines().any(|line| texts(sign).any(|text| line.starts_with(text)) && !read.contains(line))
}

/// Whether the signs tell a crash in this language from an exit code that was meant.
pub fn has_known_traces(language: &Language) -> bool {
    let crashes = language.definition.crashes;
    let is_script = language.compile.is_empty();
    crashes.iter().any(|(sign, _)| !is_script || *sign == Sign::Uncaught)
}

/// For any other language: whether its interpreter complains of the script at `path`.
pub fn blames_script(stderr: &str, path: &str) -> bool {
    let complaints =
        [":in ", "lua: ", "not found", "yntax error", "unbound variable", "terminated with exception"];
    stderr.lines().any(|line| line.contains(path) && complaints.iter().any(|words| line.contains(words)))
}

/// The last line of a Python helper that printed a traceback of its own accord.
pub const ALL_CAUGHT: &str = "judge: no exception was left uncaught";

/// How to raise the runtime's own limit on recursion, if that is what the program met.
pub fn recursion_hint(stderr: &str) -> Option<&'static str> {
    of_all(|it| it.crashes).find_map(|(sign, text)| match sign {
        Sign::RecursionLimit(hint) if stderr.contains(text) => Some(hint),
        _ => None,
    })
}

/// The line that says why the program gave up.
pub fn last_words(stderr: &str) -> Option<String> {
    if let Some(start) = texts(Sign::Panic).find_map(|text| stderr.find(text)) {
        return Some(clip(Vec::from_iter(stderr[start..].lines().take(2)).join(" ").trim(), LONGEST_WORDS));
    }
    for text in texts(Sign::DeadThread).chain(texts(Sign::LastWords)) {
        for line in stderr.lines() {
            let Some(at) = line.find(text) else { continue };
            // A template's long signature would push the reason out of sight.
            let words = if at > LONGEST_WORDS / 2 { &line[at..] } else { line };
            return Some(clip(words.trim(), LONGEST_WORDS));
        }
    }
    // Most interpreters end with `SomeError: text`.
    let line = stderr
        .lines()
        .rfind(|line| line.split([':', ' ']).next().is_some_and(|word| word.ends_with("Error")))?;
    Some(clip(line.trim(), LONGEST_WORDS))
}

/// Returns what the assertion said, if a failed one is what ended the program that was built from `source`.
pub fn failed_assertion(stderr: &str, source: &Path) -> Option<String> {
    if let Some(message) = assertion_at_panic(stderr, source) {
        return Some(message);
    }
    let words = last_words(stderr)?;
    let (_, message) = match words.split_once("AssertionError") {
        Some(parts) => parts,
        None => return is_native_assertion(&words).then_some(words),
    };
    if let Some((_, message)) = message.split_once(": ") {
        return Some(message.to_owned());
    }
    // Python shows the statement, which is all that an assertion without a message has to say.
    let statement = stderr.lines().map(str::trim).rfind(|line| line.contains("assert"));
    Some(format!("failed: {}", clip(statement.unwrap_or("an assertion"), LONGEST_WORDS)))
}

/// Rust prints only the message of `assert!(x, "message")`, so the place in the source tells it from another panic.
fn assertion_at_panic(stderr: &str, source: &Path) -> Option<String> {
    let (_, panic) = texts(Sign::Panic).find_map(|text| stderr.split_once(text))?;
    let (place, message) = panic.split_once(":\n")?;
    let (place, column) = place.rsplit_once(':')?;
    let (file, line) = place.rsplit_once(':')?;
    if Path::new(file).file_name() != source.file_name() {
        return None;
    }
    let text = fs::read_to_string(source).ok()?;
    let line = text.lines().nth(line.parse::<usize>().ok()?.checked_sub(1)?)?;
    let code: String = line.chars().skip(column.parse::<usize>().ok()?.checked_sub(1)?).collect();
    code.starts_with("assert!").then(|| clip(message.lines().next().unwrap_or_default(), LONGEST_WORDS))
}

/// In the words of C libraries and of Rust.
fn is_native_assertion(words: &str) -> bool {
    let is_failure = ["Assertion `", "Assertion failed", "assertion failed", "assertion `"]
        .iter()
        .any(|it| words.contains(it));
    // The standard library's own checks find faults of the program.
    is_failure && !words.contains("/include/")
}
