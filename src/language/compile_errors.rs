//! Reads what a compiler said against a source: which lines of the user's it means, and what is only noise.

use std::collections::HashSet;
use std::path::Path;

use crate::support::paths;
use crate::support::text::clip;

/// An error at one of the user's own lines.
pub struct CompileError<'a> {
    pub place: SourcePlace<'a>,
    pub text: &'a str,
}

#[derive(Clone, Copy)]
pub struct SourcePlace<'a> {
    pub file: &'a str,
    pub line: u32,
    pub column: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Error,
    Warning,
    Note,
    /// The line that made a template be used.
    Use,
    /// It only says which function or header the next entry is in, or sums up.
    Frame,
    Unknown,
}

/// A line of the message, with the quoted code below it.
struct Block<'a> {
    kind: Kind,
    place: Option<SourcePlace<'a>>,
    text: &'a str,
    lines: Vec<&'a str>,
}

const FRAME_STARTS: &[&str] = &[
    "In file included from",
    "compilation terminated",
    "error: aborting due to",
    "Some errors have detailed",
    "For more information about",
];

/// Returns one error for each of the user's lines that has any.
pub fn own_errors(message: &str) -> Vec<CompileError<'_>> {
    let blocks = blocks(message);
    let mut errors = Vec::new();
    let mut seen = HashSet::new();
    for (position, block) in blocks.iter().enumerate() {
        if let Some(place) = blamed(&blocks, position).and_then(Block::own_place)
            && seen.insert((place.file, place.line))
        {
            errors.push(CompileError { place, text: block.text });
        }
    }
    errors
}

/// The message with one entry for each of the user's lines. A line that is not understood is always kept.
pub fn shortened(message: &str) -> String {
    if own_errors(message).is_empty() {
        return message.to_owned();
    }
    let blocks = blocks(message);
    let mut lines: Vec<String> = Vec::new();
    let mut seen = HashSet::new();
    let mut takes_note = false;
    for (position, block) in blocks.iter().enumerate() {
        let blamed = blamed(&blocks, position);
        match (block.kind, blamed, blamed.and_then(Block::own_place)) {
            (Kind::Error, Some(blamed), Some(place)) => {
                takes_note = seen.insert((place.file, place.line));
                if takes_note && block.own_place().is_some() {
                    lines.extend(block.lines.iter().map(|line| line.to_string()));
                } else if takes_note {
                    lines.push(format!("{place}: error: in the library: {}", block.text));
                    lines.extend(blamed.lines.iter().skip(1).map(|line| line.to_string()));
                }
            }
            (Kind::Error | Kind::Unknown, ..) => {
                lines.extend(block.lines.iter().map(|line| line.to_string()))
            }
            (Kind::Warning, ..) => takes_note = false,
            (Kind::Note, ..) if takes_note && block.own_place().is_some() && !is_about_a_candidate(block) => {
                takes_note = false;
                // GCC only quotes the same code again, but rustc shows the fix there.
                let kept = if block.lines[0].starts_with("help") { block.lines.len() } else { 1 };
                lines.extend(block.lines[..kept].iter().map(|line| line.to_string()));
            }
            _ => {}
        }
    }
    lines.retain(|line| !line.trim().is_empty());
    lines.join("\n")
}

/// A message that is short enough for a report. The library's notes go first, and then its end.
pub fn bounded(message: String) -> String {
    const LONGEST: usize = 128 * 1024;
    if message.len() <= LONGEST { message } else { clip(&shortened(&message), LONGEST) }
}

/// GCC indents the notes on why each of the library's candidates did not fit. Only a conflict says anything new.
fn is_about_a_candidate(note: &Block) -> bool {
    note.text.starts_with(' ') && !note.text.contains("conflicting types")
}

/// For the error at `position`, the block that names the user's line. Returns `None` for anything but an error.
fn blamed<'a, 'b>(blocks: &'b [Block<'a>], position: usize) -> Option<&'b Block<'a>> {
    let error = blocks.get(position).filter(|block| block.kind == Kind::Error)?;
    if error.own_place().is_some() || error.place.is_none() {
        return Some(error);
    }
    // Clang names the use after the first error that it causes in a library. GCC names it before them all.
    let mut later = blocks[position + 1..].iter().take_while(|block| block.kind == Kind::Note);
    let named_after = later.find(|note| note.is_own_use());
    named_after.or_else(|| blocks[..position].iter().rfind(|block| block.is_own_use()))
}

fn blocks(message: &str) -> Vec<Block<'_>> {
    let lines: Vec<_> = message.lines().collect();
    let mut blocks: Vec<Block> = Vec::new();
    for (index, &line) in lines.iter().enumerate() {
        // javac quotes code as it is, above a caret.
        let is_above_caret = lines.get(index + 1).is_some_and(|next| next.trim() == "^");
        match blocks.last_mut() {
            Some(block) if is_above_caret || is_continuation(line) => {
                if let Some(place) = line.trim_start().strip_prefix("--> ") {
                    block.place = block.place.or(SourcePlace::parse(place));
                }
                block.lines.push(line);
            }
            _ => blocks.push(Block::starting_with(line)),
        }
    }
    blocks
}

fn is_continuation(line: &str) -> bool {
    let behind_number = line.trim_start_matches(|character: char| character.is_ascii_digit());
    line.is_empty()
        || behind_number.starts_with(char::is_whitespace)
        || line.starts_with(['^', '|'])
        || line == "..."
}

impl<'a> Block<'a> {
    fn starting_with(line: &'a str) -> Self {
        let (place, rest) = match split_place(line) {
            Some((place, rest)) => (Some(place), rest),
            None => (None, line),
        };
        let (word, text) = rest.split_once(": ").unwrap_or(("", rest));
        // rustc adds a code, as in `error[E0425]`.
        let kind = match word.split('[').next().unwrap_or_default() {
            _ if FRAME_STARTS.iter().any(|start| line.starts_with(start)) => Kind::Frame,
            "error" | "fatal error" => Kind::Error,
            "warning" => Kind::Warning,
            "note" | "help" => Kind::Note,
            _ if place.is_some() && rest.starts_with(' ') => Kind::Use,
            // Go names no kind.
            _ if place.is_some_and(|place| place.file.ends_with(".go")) => {
                return Self { kind: Kind::Error, place, text: rest, lines: vec![line] };
            }
            _ if line.ends_with(':') && (line.contains(": In ") || line.contains(": At ")) => Kind::Frame,
            _ => Kind::Unknown,
        };
        Self { kind, place, text, lines: vec![line] }
    }

    /// Whether it names the user's line that made a template be used.
    fn is_own_use(&self) -> bool {
        let is_use =
            self.kind == Kind::Use || (self.kind == Kind::Note && self.text.ends_with("requested here"));
        is_use && self.own_place().is_some()
    }

    fn own_place(&self) -> Option<SourcePlace<'a>> {
        self.place.filter(|place| !is_library(place.file))
    }
}

fn is_library(file: &str) -> bool {
    let has_library_folder =
        ["/include/c++/", "/lib/gcc/", "/rustlib/", "/.cargo/"].iter().any(|it| file.contains(it));
    has_library_folder || file.starts_with("/rustc/") || paths::is_system(Path::new(file))
}

/// Reads `file:line: rest` or `file:line:column: rest`.
fn split_place(line: &str) -> Option<(SourcePlace<'_>, &str)> {
    let (place, rest) = line.split_once(": ")?;
    Some((SourcePlace::parse(place)?, rest))
}

impl<'a> SourcePlace<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (before, last) = text.rsplit_once(':')?;
        let last = last.parse().ok()?;
        let with_column = before.rsplit_once(':').and_then(|(file, line)| Some((file, line.parse().ok()?)));
        Some(match with_column {
            Some((file, line)) => Self { file, line, column: Some(last) },
            None => Self { file: before, line: last, column: None },
        })
    }
}

impl std::fmt::Display for SourcePlace<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}:{}", self.file, self.line)?;
        self.column.map_or(Ok(()), |column| write!(out, ":{column}"))
    }
}

/// The crates that rustc could not find.
pub fn missing_crates(message: &str) -> Vec<&str> {
    const BEFORE_NAME: &[&str] =
        &["can't find crate for `", "unlinked crate `", "undeclared crate or module `", "missing crate `"];
    let mut names = Vec::new();
    for start in BEFORE_NAME {
        for rest in message.split(start).skip(1) {
            names.extend(rest.split('`').next().filter(|name| !names.contains(name)));
        }
    }
    names
}
