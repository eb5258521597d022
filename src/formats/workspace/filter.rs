//! What a word on the command line picks: a name, a group, a glob or a path.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Layout, Listing};
use crate::formats::pattern::Pattern;
use crate::model::Project;
use crate::support::names::with_folders;
use crate::support::paths;

pub enum Filter {
    /// Problems, by name.
    Names(Pattern),
    /// The problems in or around this folder or file, given by its path under `problems/` or `cases/`.
    Folder(String),
    /// Solutions, by their paths.
    Sources(Vec<PathBuf>),
}

/// A workspace's problems and solutions, for looking up any number of filters.
pub struct Catalogue<'a> {
    project: &'a Project,
    layout: &'a Layout,
    names: HashSet<&'a str>,
    names_and_groups: HashSet<&'a str>,
    by_label: OnceCell<HashMap<String, &'a PathBuf>>,
    by_target: OnceCell<HashMap<PathBuf, &'a PathBuf>>,
}

/// What some filters take together.
#[derive(Default)]
pub struct Taken {
    /// With all that is below them.
    names: HashSet<String>,
    /// The folders around a path.
    around: HashSet<String>,
    sources: HashSet<PathBuf>,
    globs: Vec<Pattern>,
}

impl<'a> Catalogue<'a> {
    pub fn new(project: &'a Project, layout: &'a Layout) -> Self {
        let names: HashSet<_> = layout.problems.iter().map(|problem| problem.name.as_str()).collect();
        let names_and_groups = names.iter().flat_map(|name| with_folders(name)).collect();
        Self {
            project,
            layout,
            names,
            names_and_groups,
            by_label: OnceCell::new(),
            by_target: OnceCell::new(),
        }
    }

    pub fn parse(&self, text: &str, start: &Path) -> Result<Filter> {
        let project = self.project;
        let pattern = Pattern::new(text, |name| self.names_and_groups.contains(name));
        if pattern.as_ref().is_ok_and(Pattern::is_name) {
            return pattern.map(Filter::Names);
        }
        let bases = [start.to_owned(), project.root.clone(), project.problems_folder()];
        let tried = if text.is_empty() { &[][..] } else { &bases };
        for path in tried.iter().map(|base| paths::absolute(base, text.as_ref())) {
            if let Some(solution) = self.solution_at(&path) {
                return Ok(Filter::Sources(vec![solution.clone()]));
            }
            // Judging the problem in its place would pass for a verdict on this file.
            if path.is_file() && project.config.languages.of(&path, None).is_some() {
                return Ok(Filter::Sources(Vec::new()));
            }
            let is_named =
                |place: &Filter| matches!(place, Filter::Folder(place) if self.names.contains(&**place));
            if let Some(place) =
                Filter::place(project, &path).filter(|place| path.exists() || is_named(place))
            {
                return Ok(place);
            }
        }
        let pattern = pattern?;
        // A glob over paths arrives as it is when quoted, and always on Windows.
        let fits =
            |solution: &&PathBuf| bases.iter().any(|base| pattern.matches(&paths::label(base, solution)));
        let by_path: Vec<_> = self.solutions().filter(fits).cloned().collect();
        let by_name = by_path.is_empty() || self.names.iter().any(|name| pattern.matches(name));
        Ok(if by_name { Filter::Names(pattern) } else { Filter::Sources(by_path) })
    }

    /// Whether the filter takes any problem or solution.
    pub fn has_match(&self, filter: &Filter) -> bool {
        match filter {
            Filter::Names(pattern) => {
                pattern.is_name() || self.names.iter().any(|name| pattern.matches(name))
            }
            Filter::Folder(place) => {
                self.names_and_groups.contains(&**place)
                    || with_folders(place).any(|it| self.names.contains(it))
            }
            Filter::Sources(sources) => !sources.is_empty(),
        }
    }

    fn solutions(&self) -> impl DoubleEndedIterator<Item = &'a PathBuf> + use<'a> {
        self.layout.problems.iter().flat_map(|problem| &problem.solutions)
    }

    fn solution_at(&self, path: &Path) -> Option<&'a PathBuf> {
        let by_label =
            self.by_label.get_or_init(|| self.solutions().map(|it| (self.project.label(it), it)).collect());
        let same = by_label.get(&self.project.label(path));
        if same.is_some() || !path.is_file() {
            return same.copied();
        }
        let by_target =
            self.by_target.get_or_init(|| self.solutions().rev().map(|it| (paths::real(it), it)).collect());
        by_target.get(&paths::real(path)).copied()
    }
}

impl Filter {
    pub fn place(project: &Project, path: &Path) -> Option<Self> {
        if path == project.root {
            return Some(Self::Folder(String::new()));
        }
        let tops = [project.problems_folder(), project.cases_folder()];
        let top = tops.iter().find(|top| path.starts_with(top))?;
        Some(Self::Folder(paths::label(top, path)))
    }
}

impl Taken {
    pub fn by<'a>(filters: impl IntoIterator<Item = &'a Filter>) -> Self {
        let mut taken = Self::default();
        for filter in filters {
            match filter {
                Filter::Names(pattern) if pattern.is_name() => taken.names.extend([pattern.text.clone()]),
                Filter::Names(pattern) => taken.globs.push(pattern.clone()),
                Filter::Folder(place) => {
                    taken.names.insert(place.clone());
                    taken.around.extend(with_folders(place).filter(|it| !it.is_empty()).map(str::to_owned));
                }
                Filter::Sources(sources) => taken.sources.extend(sources.iter().cloned()),
            }
        }
        taken
    }

    /// Whether the whole problem, or group, of this name is taken.
    pub fn has(&self, name: &str) -> bool {
        self.around.contains(name)
            || with_folders(name).any(|name| self.names.contains(name))
            || self.globs.iter().any(|glob| glob.matches(name))
    }

    pub fn has_solution(&self, problem: &str, solution: &Path) -> bool {
        self.sources.contains(solution) || self.has(problem)
    }

    /// Whether the problem or any of its solutions is taken.
    pub fn touches(&self, listing: &Listing) -> bool {
        self.has(&listing.name) || listing.solutions.iter().any(|solution| self.sources.contains(solution))
    }
}
