//! Finds problems and pairs their case files. Knows nothing of running them.

mod case_folders;
mod cases;
mod expectation;
mod layout;
mod load;
pub mod package;
mod problem;
mod schemes;
mod scoring;
mod strays;
pub mod walk;

use std::path::{Path, PathBuf};

pub use case_folders::CaseFolders;
pub use cases::find_cases;
pub use expectation::{Expectation, Rule, Stopping};
pub use layout::{Layout, Listing, is_main};
pub use problem::{Case, CaseOptions, Helpers, JudgingRules, Origin, Problem, ScorePolicy, Solution, Source};
pub use schemes::expected_path_for;
pub use scoring::{Acceptance, Aggregate, Earned, Scoring};

use anyhow::{Result, anyhow};

use crate::config::Config;
use crate::support::paths;

#[derive(Clone, Debug)]
pub struct Workspace {
    pub root: PathBuf,
    pub config: Config,
    /// Where builds and memories go. Safe to delete.
    pub state: PathBuf,
}

impl Workspace {
    /// The nearest folder, from `start` upward, that is a workspace's root.
    pub fn find_root(start: &Path) -> Option<&Path> {
        start.ancestors().find(|folder| {
            walk::settings_file(folder, "judge.toml").is_some()
                || (folder.join("problems").is_dir() && folder.join("cases").is_dir())
        })
    }

    /// The workspace that `start` lies in.
    pub fn find(start: &Path) -> Result<Self> {
        let root = Self::find_root(start).ok_or_else(|| {
            anyhow!(
                "{}: no workspace here or above (a folder with judge.toml, or with both problems/ and cases/); \
                 make one with `judge init`, or judge one file with --solution FILE --cases DIR",
                start.display()
            )
        })?;
        let config = match walk::settings_file(root, "judge.toml") {
            Some(path) => Config::read(&path, &paths::label(root, &path))?,
            None => Config::default(),
        };
        Ok(Self { root: root.to_owned(), config, state: root.join("target").join("judge") })
    }

    /// For judging outside any workspace. Builds go to the user's cache, so that `folder` stays as it is.
    pub fn improvised(folder: &Path) -> Self {
        let from = |name: &str| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let cache = from("XDG_CACHE_HOME")
            .or_else(|| from("LOCALAPPDATA"))
            .or_else(|| Some(from("HOME")?.join(".cache")));
        let state = cache.unwrap_or_else(|| folder.join("target")).join("judge");
        Self { root: folder.to_owned(), config: Config::default(), state }
    }

    /// Tells this workspace's entries apart from others' where `state` is shared. Empty where it is not.
    pub fn tag(&self) -> String {
        if self.state == self.root.join("target").join("judge") {
            return String::new();
        }
        format!("-{}", &blake3::hash(self.root.as_os_str().as_encoded_bytes()).to_hex()[..16])
    }

    pub fn problems_folder(&self) -> PathBuf {
        self.root.join("problems")
    }

    pub fn cases_folder(&self) -> PathBuf {
        self.root.join("cases")
    }

    /// How `path` is shown to users and written in reports.
    pub fn label(&self, path: &Path) -> String {
        paths::label(&self.root, path)
    }
}
