//! Matches the folders under `cases/` to problems, and finds cases that belong to none.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::Layout;
use crate::formats::cases::is_other_file;
use crate::formats::project::unknown_language;
use crate::formats::walk;
use crate::model::Project;
use crate::support::error::Error;
use crate::support::names::{MOST_SUGGESTIONS, is_within, suggest};
use crate::support::paths;

#[derive(Default)]
pub struct CaseFolders {
    by_problem: HashMap<String, PathBuf>,
    /// Each error with the name of the problem or group that it would belong to.
    pub errors: Vec<(String, Error)>,
}

struct ProblemNames<'a> {
    project: &'a Project,
    layout: &'a Layout,
    /// Problems by their name in lower case.
    problems: HashMap<String, Vec<&'a str>>,
    groups: HashSet<String>,
}

impl CaseFolders {
    pub fn scan(project: &Project, layout: &Layout) -> Self {
        let mut names = ProblemNames { project, layout, problems: HashMap::new(), groups: HashSet::new() };
        for problem in &layout.problems {
            let lower = problem.name.to_lowercase();
            names.groups.extend(lower.match_indices('/').map(|(end, _)| lower[..end].to_owned()));
            names.problems.entry(lower).or_default().push(&problem.name);
        }
        let mut folders = Self::default();
        if project.cases_folder().symlink_metadata().is_ok() {
            folders.add_group(&names, &project.cases_folder());
        }
        folders
    }

    /// Where the cases of a problem are, or would be.
    pub fn of(&self, project: &Project, problem: &str) -> PathBuf {
        self.by_problem.get(problem).cloned().unwrap_or_else(|| project.cases_folder().join(problem))
    }

    fn add_group(&mut self, names: &ProblemNames, group: &Path) {
        let project = names.project;
        let group_name = paths::label(&project.cases_folder(), group);
        let mut entries = match walk::list(group) {
            Ok(entries) => entries,
            Err(error) => {
                self.errors.push((group_name, Error::unreadable(project.label(group), &error)));
                return;
            }
        };
        entries.retain(|path| walk::is_visible(path));
        entries.sort();
        // A link to nothing counts as a folder, so that it is reported as its problem's.
        let (folders, mut files): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|path| path.is_dir() || !path.exists());
        files.retain(|file| !is_other_file(&paths::file_name(file)));
        if let Some(labels) = paths::some_labels(&project.root, &files) {
            let advice = names.advice_for_loose_cases(&group_name);
            self.errors.push((group_name, Error::new("belongs to no problem").at(labels).advice(advice)));
        }
        for folder in folders {
            self.add_folder(names, &folder);
        }
    }

    fn add_folder(&mut self, names: &ProblemNames, folder: &Path) {
        let project = names.project;
        let name = paths::label(&project.cases_folder(), folder);
        if let Some(problem) = names.problem_for(&name) {
            if let Some(twin) = self.by_problem.insert(problem.to_owned(), folder.to_owned()) {
                let both = format!("{} and {}", project.label(&twin), project.label(folder));
                let error = Error::new(format!("{both} both hold cases of {problem}")).advice("merge them");
                self.errors.push((problem.to_owned(), error));
            }
        } else if names.groups.contains(&name.to_lowercase()) {
            self.add_group(names, folder);
        } else if holds_cases(folder) {
            let advice = names.advice_for(&name, self.errors.len());
            self.errors.push((name, Error::new("no such problem").at(project.label(folder)).advice(advice)));
        }
    }
}

impl ProblemNames<'_> {
    /// The problem of this name, or the only one that differs from it in letter case.
    fn problem_for(&self, name: &str) -> Option<&str> {
        match self.problems.get(&name.to_lowercase())?.as_slice() {
            [only] => Some(only),
            several => several.iter().copied().find(|problem| *problem == name),
        }
    }

    /// A folder whose only source is not named `main` is a group, which is seldom what was meant.
    fn advice_for_loose_cases(&self, group: &str) -> String {
        let mut inside = self.layout.problems.iter().filter(|problem| is_within(&problem.name, group));
        match (inside.next().and_then(|only| only.solutions.first()), inside.next()) {
            (Some(source), None) if !group.is_empty() => format!(
                "if {} solves it, rename that to problems/{group}/main.{}",
                self.project.label(source),
                paths::extension(source)
            ),
            _ => "cases go in a folder named after their problem, such as cases/NAME/1.in".into(),
        }
    }

    fn advice_for(&self, name: &str, earlier_errors: usize) -> String {
        for (unknown, file) in &self.layout.unknown_files {
            if unknown.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest == "/main") {
                return unknown_language(self.project, file).to_string();
            }
        }
        let otherwise = format!("add problems/{name}.rs (or another language), or remove the folder");
        if earlier_errors >= MOST_SUGGESTIONS {
            return otherwise;
        }
        suggest(name, self.layout.problems.iter().map(|problem| problem.name.as_str()), &otherwise)
    }
}

fn holds_cases(folder: &Path) -> bool {
    let found = walk::visible_files(folder);
    !found.faults.is_empty()
        || found.files.iter().chain(&found.special).any(|file| !is_other_file(&paths::file_name(file)))
}
