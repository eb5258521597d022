//! What another tool has stored about a problem.

use std::path::{Path, PathBuf};

use compare::clean::read_text;

use crate::support::error::{Error, Result};
use crate::support::paths;
use crate::support::units::MIB;

pub const LARGEST_FILE: u64 = 32 * MIB;

#[derive(Default)]
pub struct Stored {
    pub cases: Vec<TextCase>,
    /// Each names a case that cannot be read, and says why.
    pub unread: Vec<Error>,
    /// What it says about judging, as keys of `problem.toml`.
    pub settings: toml::Table,
    /// Where further cases may lie, from the file's own folder.
    pub folders: Vec<String>,
    /// Each with its role, such as "checker".
    pub helpers: Vec<(&'static str, PathBuf)>,
    pub unsupported: Option<Unsupported>,
    /// What else it says and the judge does not follow.
    pub notes: Vec<String>,
}

pub struct TextCase {
    pub name: String,
    pub input: String,
    pub expected: Option<String>,
}

/// What makes the stored answers unfit to compare an output with.
#[derive(Clone, Copy, PartialEq)]
pub enum Unsupported {
    /// Its samples show a dialogue, so they are not among the cases.
    Interactive,
    /// It is missing, or is called in a way of the tool's own.
    Checker,
}

impl Stored {
    /// `file` is `None` if the helper cannot be found. Without a checker or an interactor, nothing can be judged.
    pub(super) fn add_helper(&mut self, role: &'static str, file: Option<PathBuf>) {
        match (file, role) {
            (Some(file), _) => self.helpers.push((role, file)),
            (None, "checker") => self.unsupported = Some(Unsupported::Checker),
            (None, "interactor") => self.unsupported = Some(Unsupported::Interactive),
            (None, _) => self
                .notes
                .push(format!("the file of another tool names a {role}, but that program is missing")),
        }
    }
}

impl TextCase {
    /// A case from an editor's two boxes. A box with nothing in it, not even a line end, was never filled in.
    pub(super) fn typed(name: String, input: String, answer: String) -> Option<Self> {
        let expected = Some(answer).filter(|answer| !answer.is_empty());
        (expected.is_some() || !input.is_empty()).then_some(Self { name, input, expected })
    }
}

pub fn read_tool_file(path: &Path) -> Result<String> {
    Ok(read_text(path, LARGEST_FILE)?)
}

/// Finds a file whose full path a tool saved when `source` was at `old_source`, maybe on another system.
/// The file that has moved with the source comes first.
pub(super) fn find_moved(saved: &str, old_source: &str, source: &Path) -> Option<PathBuf> {
    let saved_parts: Vec<_> = saved.split(['/', '\\']).collect();
    let mut old_folder: Vec<_> = old_source.split(['/', '\\']).collect();
    old_folder.pop();
    // Windows writes the letter of a drive in either case.
    let shared = saved_parts.iter().zip(&old_folder).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let mut from_source = PathBuf::from_iter(std::iter::repeat_n("..", old_folder.len() - shared));
    from_source.extend(&saved_parts[shared..]);
    let home = paths::parent(source);
    let places = [paths::absolute(home, &from_source), paths::absolute(home, saved.as_ref())];
    places.into_iter().find(|file| file.is_file())
}
