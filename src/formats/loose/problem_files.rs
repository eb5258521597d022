//! The files of a loose problem that are no cases: its settings, page, spec and helpers.

use std::path::{Path, PathBuf};

use super::folder::files_in;
use crate::formats::file_kinds::helper_stem;
use crate::formats::walk;
use crate::support::paths;

#[derive(Clone, Default)]
pub struct ProblemFiles {
    pub settings: Option<PathBuf>,
    pub spec: Option<PathBuf>,
    pub page: Option<PathBuf>,
    pub helpers: Vec<(&'static str, PathBuf)>,
    pub modules: Vec<PathBuf>,
}

impl ProblemFiles {
    /// Those in a source's own folder of cases.
    pub fn in_folder(folder: &Path) -> Self {
        let mut files = Self::default();
        for file in files_in(folder) {
            if paths::is_header(&file) {
                files.modules.push(file);
            } else {
                files.add(&file);
            }
        }
        files
    }

    pub fn add(&mut self, file: &Path) {
        let name = paths::file_name(file);
        if walk::is_named(&name, "problem.toml") {
            self.settings.get_or_insert(file.to_owned());
        } else if walk::is_named(&name, "input.spec") {
            self.spec.get_or_insert(file.to_owned());
        } else if name.eq_ignore_ascii_case("README.md") {
            self.page = Some(file.to_owned());
        } else if let Some(role) = helper_stem(file) {
            self.helpers.push((role, file.to_owned()));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.settings.is_none() && self.spec.is_none() && self.page.is_none() && self.helpers.is_empty()
    }
}
