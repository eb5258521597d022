//! One package while it is being read.

use std::path::{Path, PathBuf};

use super::find::PackagePlace;
use super::folders;
use crate::model::{Expectation, Origin, Problem, Project, Role, SelfCheck, Skipped, Solution, Source};
use crate::support::error::{At, Result};
use crate::support::paths;

pub struct PackageReader<'a> {
    pub project: &'a Project,
    pub place: &'a PackagePlace,
    pub problem: Problem,
    pub self_check: SelfCheck,
    /// Why no submission can be judged, if that is so.
    pub obstacle: Option<String>,
}

impl PackageReader<'_> {
    /// A file of the package as users see it.
    pub fn label(&self, path: &Path) -> String {
        let inside = path.strip_prefix(&self.place.folder).unwrap_or(path);
        let label = self.project.label(&paths::absolute(&self.place.shown, inside));
        if label.is_empty() { ".".into() } else { label }
    }

    pub fn note(&mut self, path: &Path, text: &str) {
        let note = format!("{}: {text}", self.label(path));
        if !self.self_check.notes.contains(&note) {
            self.self_check.notes.push(note);
        }
    }

    pub fn skip(&mut self, path: &Path, role: Role, reason: &str) {
        let label = self.label(path);
        let skipped = &mut self.problem.package.skipped;
        if !skipped.iter().any(|known| known.label == label && known.reason == reason) {
            skipped.push(Skipped { label, reason: reason.to_owned(), role, index: 0 });
        }
    }

    /// A checker or an interactor. Without it, no submission can be judged.
    pub fn judge_program(&mut self, path: &Path, program: Result<Source>) -> Option<Source> {
        if let Err(reason) = &program {
            self.skip(path, Role::Judge, &reason.to_string());
            self.obstacle = Some(format!("it needs {}, which cannot run here", paths::file_name(path)));
        }
        program.ok()
    }

    pub fn add_validator(&mut self, path: &Path, program: Result<Source>) {
        match program {
            Ok(source) => self.problem.helpers.validators.push(source),
            Err(reason) => self.skip(path, Role::InputValidator, &reason.to_string()),
        }
    }

    pub fn add_submission(&mut self, path: &Path, program: Result<Source>, expectation: Expectation) {
        match program {
            Ok(source) => {
                self.problem.solutions.push(Solution { expectation, ..Solution::new(Origin::Source(source)) })
            }
            Err(reason) => self.skip(path, Role::Submission, &reason.to_string()),
        }
    }

    /// What lies directly in `folder`, in order, less what is hidden or temporary. A missing folder holds nothing.
    pub fn entries(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        folders::entries(folder).at(self.label(folder))
    }
}
