//! What an import has read.

use tempfile::TempDir;

use crate::authoring::cases::NewCase;

#[derive(Default)]
pub struct Imported {
    pub cases: Vec<NewCase>,
    /// What the file says about judging, as keys of `problem.toml`.
    pub settings: toml::Table,
    pub notes: Vec<String>,
    /// Holds the files of an archive for as long as `cases` name them.
    pub(super) _unpacked: Option<TempDir>,
}
