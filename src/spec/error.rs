//! Mistakes in a spec, each with its place and its fix.

use std::fmt;

/// A place in a spec, counted in characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// A mistake before it is tied to a file.
#[derive(Clone, Debug)]
pub struct Mistake {
    pub at: Position,
    pub problem: String,
    pub fix: String,
}

impl Mistake {
    pub fn new(at: Position, problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { at, problem: problem.into(), fix: fix.into() }
    }

    pub fn in_file(self, file: &str, source: &str) -> SpecError {
        let line = source.lines().nth(self.at.line - 1).unwrap_or_default();
        SpecError { file: file.to_owned(), line: line.to_owned(), mistake: self }
    }
}

#[derive(Debug)]
pub struct SpecError {
    file: String,
    line: String,
    mistake: Mistake,
}

impl fmt::Display for SpecError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const CONTEXT: usize = 50;
        let Mistake { at, problem, fix } = &self.mistake;
        writeln!(f, "{}:{}:{}: {problem}", self.file, at.line, at.column)?;
        let skipped = (at.column - 1).saturating_sub(CONTEXT);
        let printable = self.line.chars().map(|c| if c.is_control() { ' ' } else { c });
        let shown: String = printable.skip(skipped).take(2 * CONTEXT).collect();
        if !shown.trim().is_empty() {
            let before: String = shown.chars().take(at.column - 1 - skipped).collect();
            let indent = unicode_width::UnicodeWidthStr::width(before.as_str());
            writeln!(f, "    {}\n    {:indent$}^", shown.trim_end(), "")?;
        }
        write!(f, "  fix: {fix}")
    }
}

impl std::error::Error for SpecError {}

/// Users' text inside a message: short, and free of control characters.
pub fn quoted(text: &str) -> String {
    const MOST: usize = 30;
    let escape = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    let shown: String = text.chars().take(MOST).map(escape).collect();
    format!("`{shown}{}`", if text.chars().nth(MOST).is_some() { "..." } else { "" })
}
