//! Lists the sources at the paths that the user gave, and reads the chosen ones.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::folder::lower_stem;
use super::owners::Owners;
use super::problem::LooseProblem;
use super::projects::Projects;
use super::{approaches, search, unused};
use crate::formats::Selection;
use crate::formats::inventory::{FoundProblem, Inventory, Loader};
use crate::language::Outline;
use crate::model::{Plan, Problem};
use crate::support::error::{Error, Result};
use crate::support::paths;

pub struct LooseLoader<'a> {
    selection: &'a Selection,
    words: Vec<String>,
    sources: Vec<PathBuf>,
    /// The paths that the user gave. A source among them is a solution, whatever its name suggests.
    named: HashSet<PathBuf>,
    projects: Projects,
    /// The folders that have been listed, by their paths.
    folders: BTreeMap<PathBuf, Owners>,
}

impl<'a> LooseLoader<'a> {
    /// Finds each source that `words` name, or that lies under a folder that they name.
    pub fn find(selection: &'a Selection, words: &[String]) -> (Self, Inventory) {
        let start = &selection.start;
        let mut inventory = Inventory { bases: vec![start.clone()], ..Inventory::default() };
        let mut projects = Projects::new(start);
        let mut named = HashSet::new();
        let mut sources = Vec::new();
        for word in words {
            let word = &search::with_extension(start, word, &mut projects);
            let path = inventory.want_path(start, word);
            match search::sources_at(start, &path, word, &mut projects, &mut inventory) {
                Ok(found) => sources.extend(found),
                Err(error) => inventory.search_errors.push(error),
            }
            named.insert(path);
        }
        let mut seen = HashSet::new();
        sources.retain(|source| seen.insert(source.clone()));
        for source in &sources {
            inventory.problems.push(FoundProblem {
                name: paths::label(start, source),
                place: Some(source.clone()),
                solutions: Some(vec![source.clone()]),
            });
        }
        let loader =
            Self { selection, words: words.to_vec(), sources, named, projects, folders: BTreeMap::new() };
        (loader, inventory)
    }

    /// Whether any of the sources has cases.
    pub fn finds_any_case(&mut self) -> bool {
        let has_cases = (0..self.sources.len())
            .any(|position| self.find_problem(position).is_ok_and(|it| it.has_cases()));
        // Notes are given for each listed folder, and these folders may not be chosen.
        self.folders.clear();
        has_cases
    }

    fn find_problem(&mut self, position: usize) -> Result<LooseProblem> {
        let source = &self.sources[position];
        let path = paths::parent(source);
        let project = self.projects.of_folder(path)?;
        let folder = self
            .folders
            .entry(path.to_owned())
            .or_insert_with(|| Owners::read(&self.selection.start, path, &project));
        LooseProblem::find(self.selection, &mut self.projects, folder, source, self.named.contains(source))
    }

    /// A source that only the search has found is no solution if it serves one.
    fn drop_tools_and_modules(&self, problems: &mut Vec<(usize, Problem)>, plan: &mut Plan) {
        let mut serving: HashSet<PathBuf> = self.selection.helper_paths().into_iter().collect();
        let mut helpers = HashSet::new();
        for (_, problem) in problems.iter() {
            helpers.extend(problem.helpers.programs().map(|helper| helper.path.clone()));
            let generators =
                problem.cases.iter().filter_map(|case| case.generated.as_ref()?.generator.source());
            serving.extend(generators.chain(&problem.helpers.graders).map(|source| source.path.clone()));
        }
        let mut idle = Vec::new();
        problems.retain(|(position, problem)| {
            let source = &self.sources[*position];
            if self.named.contains(source) {
                return true;
            } else if serving.contains(source) {
                return false;
            } else if !problem.cases.is_empty() {
                return true;
            }
            if !helpers.contains(source) && self.serves_absent_source(source) {
                idle.push(source.clone());
            }
            !helpers.contains(source) && !self.serves_another(problem, source)
        });
        if let Some(labels) = paths::some_labels(&self.selection.start, &idle) {
            let cause = "not used, since it is named as the helper of a source that is not there";
            plan.unused
                .push(Error::new(cause).at(labels).advice("if it is a solution, rename it or give its path"));
        }
    }

    fn serves_absent_source(&self, helper: &Path) -> bool {
        let folder = &self.folders[paths::parent(helper)].folder;
        folder.served_by(&lower_stem(helper)).is_some_and(|(served, _)| !folder.sources.contains_key(served))
    }

    fn serves_another(&self, problem: &Problem, source: &Path) -> bool {
        let folder = &self.folders[paths::parent(source)].folder;
        folder.is_tool(&lower_stem(source)) || folder.is_module(source) || is_cargo_library(problem, source)
    }
}

impl Loader for LooseLoader<'_> {
    fn read(&mut self, chosen: &[usize], plan: &mut Plan) -> Result<Vec<(usize, Problem)>> {
        let mut problems = Vec::new();
        for &position in chosen {
            plan.programs.push(self.sources[position].clone());
            match self.find_problem(position) {
                Ok(found) => {
                    if let Some(problem) = found.read(&self.selection.flags, plan) {
                        problems.push((position, problem));
                    }
                }
                Err(error) => plan.errors.push(error),
            }
        }
        self.drop_tools_and_modules(&mut problems, plan);
        approaches::bring_together(&mut problems);
        unused::report(self.selection, self.folders.values(), &problems, &self.named, plan);
        if problems.len() > 1 && self.selection.has_stand_in() {
            let cause = "--solution and --command are for one problem, but there are several";
            return Err(Error::new(cause).advice("name one source file"));
        }
        Ok(problems)
    }

    fn nothing_to_judge(&self) -> Error {
        Error::new("no solution here").at(self.words.join(", ")).advice("check the path and --exclude")
    }
}

fn is_cargo_library(problem: &Problem, source: &Path) -> bool {
    let is_in_package = problem.project.config.rust.cargo_lock.is_some();
    is_in_package && (source.ends_with("build.rs") || !Outline::read(source).has_main)
}
