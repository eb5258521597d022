//! What a word on the command line picks: a name, a group, a glob or a path.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Layout, Listing};
use crate::formats::pattern::Pattern;
use crate::model::Project;
use crate::support::names::is_within;
use crate::support::paths;

pub enum Filter {
    /// Problems, by name.
    Names(Pattern),
    /// The problems in or around this folder or file, given by its path under `problems/` or `cases/`.
    Folder(String),
    /// Solutions, by their paths.
    Sources(Vec<PathBuf>),
}

impl Filter {
    pub fn parse(text: &str, start: &Path, project: &Project, layout: &Layout) -> Result<Self> {
        let names = || layout.problems.iter().map(|problem| problem.name.as_str());
        let pattern = Pattern::new(text, names());
        if pattern.as_ref().is_ok_and(Pattern::is_name) {
            return pattern.map(Self::Names);
        }
        let solutions = || layout.problems.iter().flat_map(|problem| &problem.solutions);
        let bases = [start.to_owned(), project.root.clone(), project.problems_folder()];
        let tried = if text.is_empty() { &[][..] } else { &bases };
        for path in tried.iter().map(|base| paths::absolute(base, text.as_ref())) {
            let same = solutions().find(|solution| project.label(solution) == project.label(&path));
            let linked =
                || solutions().find(|solution| path.is_file() && paths::real(solution) == paths::real(&path));
            if let Some(solution) = same.or_else(linked) {
                return Ok(Self::Sources(vec![solution.clone()]));
            }
            // Judging the problem in its place would pass for a verdict on this file.
            if path.is_file() && project.config.languages.of(&path, None).is_some() {
                return Ok(Self::Sources(Vec::new()));
            }
            let is_named =
                |place: &Self| matches!(place, Self::Folder(place) if names().any(|name| name == place));
            if let Some(place) = Self::place(project, &path).filter(|place| path.exists() || is_named(place))
            {
                return Ok(place);
            }
        }
        let pattern = pattern?;
        // A glob over paths arrives as it is when quoted, and always on Windows.
        let fits =
            |solution: &&PathBuf| bases.iter().any(|base| pattern.matches(&paths::label(base, solution)));
        let by_path: Vec<_> = solutions().filter(fits).cloned().collect();
        let by_name = by_path.is_empty() || names().any(|name| pattern.matches(name));
        Ok(if by_name { Self::Names(pattern) } else { Self::Sources(by_path) })
    }

    pub fn place(project: &Project, path: &Path) -> Option<Self> {
        if path == project.root {
            return Some(Self::Folder(String::new()));
        }
        let tops = [project.problems_folder(), project.cases_folder()];
        let top = tops.iter().find(|top| path.starts_with(top))?;
        Some(Self::Folder(paths::label(top, path)))
    }

    /// Whether the filter takes the whole problem, or group, of this name.
    pub fn takes(&self, name: &str) -> bool {
        match self {
            Self::Names(pattern) => pattern.matches(name),
            Self::Folder(place) => is_within(name, place) || (!name.is_empty() && is_within(place, name)),
            Self::Sources(_) => false,
        }
    }

    pub fn takes_solution(&self, problem: &str, solution: &Path) -> bool {
        self.takes(problem)
            || matches!(self, Self::Sources(sources) if sources.iter().any(|source| source == solution))
    }

    /// Whether the filter takes the problem or any of its solutions.
    pub fn touches(&self, listing: &Listing) -> bool {
        self.takes(&listing.name)
            || listing.solutions.iter().any(|solution| self.takes_solution(&listing.name, solution))
    }
}
