//! What the user asked to have loaded.

use std::path::{Path, PathBuf};

use crate::config::Flags;
use crate::support::paths;

/// Paths are absolute.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The folder that the judge was started in.
    pub start: PathBuf,
    pub filters: Vec<String>,
    pub excludes: Vec<String>,
    pub case_patterns: Vec<String>,
    pub cases_folder: Option<PathBuf>,
    /// Source files, and folders or zips of submissions.
    pub solutions: Vec<PathBuf>,
    /// The names of the submissions to take from those folders. None means all.
    pub submissions: Vec<String>,
    /// Where this run's reports go. They are no submissions, even in a folder of those.
    pub reports: Vec<PathBuf>,
    pub command: Option<String>,
    /// Keep all that each run reads and writes, to be shown.
    pub show: bool,
    /// Loose approaches count as the solutions of one problem.
    pub joins_approaches: bool,
    pub flags: Flags,
}

impl Selection {
    /// Whether something else is to be judged in place of the problems' own solutions.
    pub fn has_stand_in(&self) -> bool {
        !self.solutions.is_empty() || self.command.is_some()
    }

    pub fn has_class(&self) -> bool {
        self.solutions.iter().any(|path| is_class(path))
    }

    /// The helpers that the flags give.
    pub fn helper_paths(&self) -> Vec<PathBuf> {
        let Flags { checker, interactor, files, .. } = &self.flags;
        let given = [checker, interactor, &files.brute, &files.inputs.generator];
        given.into_iter().flatten().map(|path| paths::absolute(&self.start, path)).collect()
    }

    /// Whether the flags give both a program and its cases, so that no problem is needed.
    pub fn is_self_contained(&self) -> bool {
        self.has_stand_in() && self.cases_folder.is_some()
    }
}

/// Whether a path of `--solution` is a folder or a zip of submissions.
pub fn is_class(path: &Path) -> bool {
    path.is_dir() || paths::extension(path).eq_ignore_ascii_case("zip") && path.is_file()
}
