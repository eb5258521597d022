//! Where a problem lives: a workspace, or any other folder that holds problems.

use std::path::{Path, PathBuf};

use crate::config::Config;
use crate::language::ProjectInfo;
use crate::support::paths;

#[derive(Clone, Debug)]
pub struct Project {
    /// Paths are shown from here, and compilers start here.
    pub root: PathBuf,
    /// Its languages, its crates and its problems' defaults.
    pub config: Config,
    /// Where builds, passes and the history go. Safe to delete.
    pub state: PathBuf,
}

impl Project {
    /// Tells this project's entries apart from others' where `state` is shared. Empty where it is not.
    pub fn tag(&self) -> String {
        if self.state == self.root.join("target").join("judge") {
            return String::new();
        }
        format!("-{}", &blake3::hash(self.root.as_os_str().as_encoded_bytes()).to_hex()[..16])
    }

    /// Projects that agree in this build their sources in the same way.
    pub fn id(&self) -> [PathBuf; 2] {
        [self.root.clone(), self.state.clone()]
    }

    pub fn info(&self) -> ProjectInfo<'_> {
        ProjectInfo { root: &self.root, rust: &self.config.rust }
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
