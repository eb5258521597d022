//! Lists the packages at the paths that `verify` was given, and reads the chosen ones.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::find::{PackagePlace, find, is_package};
use super::load::load;
use crate::formats::Selection;
use crate::formats::inventory::{FoundProblem, Inventory, Loader};
use crate::formats::project::{find_root, find_workspace, outside_workspace};
use crate::model::{Plan, Problem, Project};
use crate::support::error::{Error, Result};

pub struct PackageLoader<'a> {
    pub project: Arc<Project>,
    selection: &'a Selection,
    packages: Vec<PackagePlace>,
}

impl<'a> PackageLoader<'a> {
    pub fn find(selection: &'a Selection, is_interrupted: fn() -> bool) -> Result<(Self, Inventory)> {
        if selection.cases_folder.is_some() {
            let cause = "verify does not take --cases, since a package has its own cases";
            return Err(Error::new(cause).advice("leave it out"));
        }
        let start = &selection.start;
        let project = project_for(start)?;
        let mut inventory = Inventory {
            bases: vec![start.clone(), project.root.clone()],
            names_are_paths: true,
            ..Inventory::default()
        };
        let words = if selection.filters.is_empty() { &[".".to_owned()] } else { &selection.filters[..] };
        let mut packages = Vec::new();
        for word in words {
            let path = inventory.want_path(start, word);
            packages.extend(find(&project, &path, is_interrupted, &mut inventory));
        }
        make_distinct(&mut packages, &project);
        for package in &packages {
            inventory.problems.push(FoundProblem::unread(package.name.clone(), &package.shown));
        }
        Ok((Self { project, selection, packages }, inventory))
    }
}

impl Loader for PackageLoader<'_> {
    fn read(&mut self, chosen: &[usize], plan: &mut Plan) -> Result<Vec<(usize, Problem)>> {
        if let [first, second, ..] = *chosen
            && self.selection.has_stand_in()
        {
            let names = format!("{}, {}", self.packages[first].name, self.packages[second].name);
            let cause = format!("--solution and --command are for one package, but there are more ({names})");
            return Err(Error::new(cause).advice("name just one"));
        }
        let mut problems = Vec::new();
        for &position in chosen {
            match load(&self.project, &self.packages[position], &self.selection.flags) {
                Ok(problem) => problems.push((position, problem)),
                Err(error) => plan.errors.push(error),
            }
        }
        Ok(problems)
    }

    fn nothing_to_judge(&self) -> Error {
        Error::new("no package is left to judge here").advice("remove an --exclude")
    }
}

/// A workspace around `start` lends its languages. What the judge keeps must not land inside a package.
fn project_for(start: &Path) -> Result<Arc<Project>> {
    let outside = outside_workspace(start);
    let mut project = match find_root(start) {
        Some(_) => find_workspace(start)?,
        None => outside.clone(),
    };
    if project.state.ancestors().any(is_package) {
        Arc::make_mut(&mut project).state.clone_from(&outside.state);
    }
    if project.state.ancestors().any(is_package) {
        let cause = "the judge's cache folder lies inside the package, and the judge does not write there";
        return Err(Error::new(cause).advice("set XDG_CACHE_HOME"));
    }
    Ok(project)
}

/// Keeps each package once. Packages that share a name are named by their paths.
fn make_distinct(packages: &mut Vec<PackagePlace>, project: &Project) {
    let mut seen = HashSet::new();
    packages.retain(|package| seen.insert(package.shown.clone()));
    let mut counts = HashMap::<String, usize>::new();
    for package in packages.iter() {
        *counts.entry(package.name.clone()).or_default() += 1;
    }
    for package in packages {
        if counts[&package.name] > 1 && package.shown != project.root {
            package.name = project.label(&package.shown);
        }
    }
}
