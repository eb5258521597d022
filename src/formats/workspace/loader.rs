//! Lists a workspace's problems, and reads the chosen ones.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::{CaseFolders, Layout, Listing, given_cases, load_problem};
use crate::formats::Selection;
use crate::formats::assemble::expect_keys;
use crate::formats::file_kinds::is_in_another_language;
use crate::formats::inventory::{FoundProblem, Inventory, Loader, Wanted};
use crate::formats::project::unknown_language;
use crate::formats::selection::is_class;
use crate::model::{Plan, Problem, Project};
use crate::support::error::{Error, Result};
use crate::support::names::is_within;
use crate::support::paths;

pub struct WorkspaceLoader<'a> {
    pub project: Arc<Project>,
    selection: &'a Selection,
    layout: Layout,
    case_folders: CaseFolders,
    /// Whether the user gave filters for the workspace.
    has_words: bool,
    /// The problem that `--solution` and `--cases` make by themselves, if they are given for no other.
    own_problem: Option<Listing>,
}

impl<'a> WorkspaceLoader<'a> {
    pub fn scan(project: Arc<Project>, selection: &'a Selection) -> Self {
        let layout = Layout::scan(&project);
        let case_folders = CaseFolders::default();
        Self { project, selection, layout, case_folders, has_words: false, own_problem: None }
    }

    /// An inventory with just the problems, which is enough for looking up names and paths.
    pub fn list_problems(&self) -> Inventory {
        let project = &self.project;
        let mut inventory = Inventory {
            bases: vec![self.selection.start.clone(), project.root.clone(), project.problems_folder()],
            name_folders: vec![project.problems_folder(), project.cases_folder()],
            ..Inventory::default()
        };
        for listing in self.listings() {
            inventory.problems.push(FoundProblem {
                name: listing.name.clone(),
                place: listing.folder.clone(),
                solutions: Some(listing.solutions.clone()),
            });
        }
        inventory
    }

    /// The whole inventory, in which the filters `words` are wanted.
    pub fn find(&mut self, words: &[String]) -> Inventory {
        self.has_words = !words.is_empty();
        let mut wanted: Vec<_> = words.iter().cloned().map(Wanted::Word).collect();
        if wanted.is_empty() {
            wanted.extend(self.implied_name().map(Wanted::Name));
        }
        if wanted.is_empty() && self.selection.is_self_contained() {
            self.own_problem = Some(given_cases::listing(&self.project, self.selection));
            return self.list_problems();
        }
        self.case_folders = CaseFolders::scan(&self.project, &self.layout);
        let mut inventory = Inventory { wanted, ..self.list_problems() };
        self.add_errors(&mut inventory);
        self.add_unknown_files(&mut inventory);
        inventory
    }

    fn listings(&self) -> &[Listing] {
        if self.own_problem.is_some() { self.own_problem.as_slice() } else { &self.layout.problems }
    }

    /// Without a filter, the current folder or the file of `--solution` may show which problems are meant.
    fn implied_name(&self) -> Option<String> {
        let Selection { start, solutions, cases_folder, .. } = self.selection;
        let problems = &self.layout.problems;
        let top = self.project.problems_folder();
        if start.starts_with(&top) && *start != top {
            let place = paths::label(&top, start);
            let around = problems.iter().find(|listing| is_within(&place, &listing.name));
            return Some(around.map_or(place, |listing| listing.name.clone()));
        }
        let file = solutions.first()?;
        let mut owner = problems.iter().find(|it| it.solutions.contains(file) || it.others.contains(file));
        if owner.is_none() && cases_folder.is_none() {
            owner = problems.iter().find(|listing| listing.name == paths::stem(file));
        }
        if owner.is_none() && self.selection.has_class() {
            let top = self.project.cases_folder();
            owner = problems.iter().find(|listing| Some(top.join(&listing.name)) == *cases_folder);
        }
        owner.map(|listing| listing.name.clone())
    }

    fn add_errors(&self, inventory: &mut Inventory) {
        for (name, error) in &self.layout.errors {
            if name.is_empty() {
                inventory.search_errors.push(error.clone());
            } else {
                inventory.errors.push((FoundProblem::named(name), error.clone()));
            }
        }
        if self.selection.cases_folder.is_none() {
            for (name, error) in &self.case_folders.errors {
                inventory.errors.push((FoundProblem::named(name), error.clone()));
            }
        }
        // Such an error may be about a solution in an unknown language, so it counts even if the others are excluded.
        for listing in &self.layout.problems {
            for error in &listing.errors {
                inventory.errors.push((FoundProblem::named(&listing.name), error.clone()));
            }
        }
    }

    /// Names each file that would be a problem if its language were known, unless an error is about it.
    fn add_unknown_files(&self, inventory: &mut Inventory) {
        if self.layout.unknown_files.is_empty() {
            return;
        }
        let mut known: HashSet<_> = self.layout.problems.iter().map(|listing| &listing.name).collect();
        known.extend(self.case_folders.errors.iter().map(|(name, _)| name));
        for (name, file) in &self.layout.unknown_files {
            if known.contains(name) {
                continue;
            }
            if is_in_another_language(file) {
                inventory
                    .unknown_sources
                    .push(FoundProblem { place: Some(file.clone()), ..FoundProblem::named(name) });
            } else if !["toml", "lock"].contains(&paths::extension(file)) {
                let note = unknown_language(&self.project, file).to_string();
                inventory.notes.push((FoundProblem::named(name), note));
            }
        }
    }

    /// An `[expect]` key that is written for many problems must still name a solution of one of them.
    fn idle_expectations(&self, problems: &[(usize, Problem)]) -> Vec<Error> {
        let mut idle = BTreeSet::new();
        for (_, problem) in problems {
            for entry in problem.settings.expect.iter().filter(|entry| entry.inherited) {
                idle.insert((&entry.name, &entry.place));
            }
        }
        for listing in &self.layout.problems {
            for solution in &listing.solutions {
                if idle.is_empty() {
                    return Vec::new();
                }
                let keys = expect_keys(&self.project, listing.folder.as_deref(), solution);
                idle.retain(|(name, _)| !keys.contains(name));
            }
        }
        let mut errors = Vec::new();
        for (name, place) in idle {
            let cause = format!("[expect] names no solution `{name}`");
            errors.push(Error::new(cause).at(place).advice("fix or remove the line"));
        }
        errors
    }
}

impl Loader for WorkspaceLoader<'_> {
    fn read(&mut self, chosen: &[usize], plan: &mut Plan) -> Result<Vec<(usize, Problem)>> {
        let selection = self.selection;
        // A class holds programs for many problems, and a file or a command is one program.
        let has_one_program =
            selection.command.is_some() || !selection.solutions.iter().all(|it| is_class(it));
        if chosen.len() > 1 && (selection.cases_folder.is_some() || (has_one_program && !self.has_words)) {
            let advice = format!("name it, as in `judge {} ...`", self.listings()[chosen[0]].name);
            return Err(Error::new(
                "--solution, --command and --cases are for one problem, but there are several",
            )
            .advice(advice));
        }
        plan.programs = self.layout.programs();
        let mut problems = Vec::new();
        for &position in chosen {
            let listing = &self.listings()[position];
            let cases_folder = match &selection.cases_folder {
                Some(folder) => folder.clone(),
                None => self.case_folders.of(&self.project, &listing.name),
            };
            let loaded =
                load_problem(&self.project, listing, cases_folder, &selection.flags, &mut plan.errors);
            if let Some(problem) = loaded {
                add_generators(plan, &problem);
                problems.push((position, problem));
            }
        }
        plan.errors.extend(self.idle_expectations(&problems));
        Ok(problems)
    }

    fn nothing_to_judge(&self) -> Error {
        if self.layout.problems.is_empty() {
            let advice = "add one such as problems/a.rs, with cases/a/1.in and 1.out";
            Error::new("no problems yet").at("problems/").advice(advice)
        } else {
            let advice = "remove an --exclude, or start from the workspace's root";
            Error::new("no problem is left to judge here").advice(advice)
        }
    }
}

/// Only the settings show that these files are programs, and not modules.
fn add_generators(plan: &mut Plan, problem: &Problem) {
    for generated in problem.cases.iter().filter_map(|case| case.generated.as_ref()) {
        if let Some(source) = generated.generator.source()
            && !plan.programs.contains(&source.path)
        {
            plan.programs.push(source.path.clone());
        }
    }
}
