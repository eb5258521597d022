//! From what the user asked for to a plan. These functions fail only if nothing at all can be planned.

use std::collections::HashSet;
use std::path::Path;

use super::inventory::Inventory;
use super::loose::{self, LooseLoader};
use super::package::PackageLoader;
use super::project::{find_root, find_workspace, outside_workspace};
use super::select::{self, Catalogue};
use super::workspace::WorkspaceLoader;
use super::{Selection, given};
use crate::model::{Plan, Problem};
use crate::support::error::{Error, Result};
use crate::support::paths;

pub fn load(selection: &Selection) -> Result<Plan> {
    let start = &selection.start;
    if let Some(folder) = &selection.cases_folder
        && !folder.is_dir()
    {
        let place = format!("--cases {}", paths::label(start, folder));
        return Err(Error::new("no such folder").at(place).advice("give the folder that holds the pairs"));
    }
    let is_outside = find_root(start).is_none();
    let plan = if is_outside && !selection.filters.is_empty() {
        let (loader, inventory) = LooseLoader::find(selection, &selection.filters);
        let mut plan = Plan::new(outside_workspace(start));
        add_loose(&mut plan, loader, &inventory, selection)?;
        plan
    } else if is_outside && selection.is_self_contained() {
        plan_problems(WorkspaceLoader::scan(outside_workspace(start), selection), &[], selection)?
    } else {
        load_in_workspace(selection)?
    };
    complete(plan, selection)
}

/// The filters are paths to packages, to folders of them, or to submissions in them.
pub fn load_packages(selection: &Selection, is_interrupted: fn() -> bool) -> Result<Plan> {
    let (mut loader, inventory) = PackageLoader::find(selection, is_interrupted)?;
    let mut plan = Plan::new(loader.project.clone());
    select::add_chosen(&mut plan, &mut loader, &inventory, selection)?;
    complete(plan, selection)
}

/// This is for commands that work on one problem, which is then `problems[0]`.
pub fn load_one(selection: &Selection) -> Result<Plan> {
    let mut plan = load(selection)?;
    if selection.joins_approaches {
        loose::join_approaches(&mut plan);
    }
    require_one_problem(&plan)?;
    Ok(plan)
}

pub fn require_one_problem(plan: &Plan) -> Result<()> {
    match (&plan.problems[..], plan.errors.first()) {
        ([_], _) => Ok(()),
        ([], Some(error)) => Err(error.clone()),
        ([], None) => Err(Error::new("no problem is chosen").advice("see `judge list`")),
        ([first, second, ..], _) => {
            let cause = format!("more than one problem fits ({}, {})", first.name, second.name);
            Err(Error::new(cause).advice("name just one"))
        }
    }
}

/// In a workspace, a filter chooses among its problems, or is a path to loose files.
fn load_in_workspace(selection: &Selection) -> Result<Plan> {
    let workspace = WorkspaceLoader::scan(find_workspace(&selection.start)?, selection);
    let (words, loose_paths) = split_filters(&workspace, selection);
    if loose_paths.is_empty() {
        let mut plan = plan_problems(workspace, &words, selection)?;
        plan.notes.extend(note_on_sources_in_the_root(selection, &plan));
        return Ok(plan);
    }
    let (mut loader, inventory) = LooseLoader::find(selection, &loose_paths);
    // In a folder that has no cases of its own, such as `docs/`, a `.` stands for all problems.
    let is_dot = selection.filters.iter().all(|word| Path::new(word) == Path::new("."));
    if is_dot && workspace.project.problems_folder().is_dir() && !loader.finds_any_case() {
        return plan_problems(workspace, &[], selection);
    }
    let mut plan = if words.is_empty() {
        Plan::new(outside_workspace(&selection.start))
    } else {
        plan_problems(workspace, &words, selection)?
    };
    add_loose(&mut plan, loader, &inventory, selection)?;
    Ok(plan)
}

/// Returns the filters for the workspace, and those that are paths to loose files.
/// A word that names a problem or a solution keeps that meaning, even if a loose file has the same name.
fn split_filters(workspace: &WorkspaceLoader, selection: &Selection) -> (Vec<String>, Vec<String>) {
    let project = &workspace.project;
    let mut words = Vec::new();
    let mut loose_paths = Vec::new();
    let mut outer = HashSet::new();
    for word in &selection.filters {
        let path = paths::absolute(&selection.start, word.as_ref());
        let is_inside = path == project.root
            || path.starts_with(project.problems_folder())
            || path.starts_with(project.cases_folder());
        if !word.is_empty() && !is_inside && path.exists() {
            outer.insert(word);
        }
    }
    if outer.is_empty() {
        return (selection.filters.clone(), loose_paths);
    }
    let inventory = workspace.list_problems();
    let catalogue = Catalogue::new(project, &inventory, &selection.start);
    for word in &selection.filters {
        if outer.contains(word) && !catalogue.knows(word) {
            loose_paths.push(word.clone());
        } else {
            words.push(word.clone());
        }
    }
    (words, loose_paths)
}

fn plan_problems(mut workspace: WorkspaceLoader, words: &[String], selection: &Selection) -> Result<Plan> {
    let mut plan = Plan::new(workspace.project.clone());
    let inventory = workspace.find(words);
    select::add_chosen(&mut plan, &mut workspace, &inventory, selection)?;
    Ok(plan)
}

fn add_loose(
    plan: &mut Plan,
    mut loader: LooseLoader,
    inventory: &Inventory,
    selection: &Selection,
) -> Result<()> {
    let first = plan.problems.len();
    select::add_chosen(plan, &mut loader, inventory, selection)?;
    loose::drop_unused_crates(&mut plan.problems[first..]);
    Ok(())
}

/// Before `judge init`, the same `judge .` judged these sources.
fn note_on_sources_in_the_root(selection: &Selection, plan: &Plan) -> Option<String> {
    let root = &plan.project.root;
    if selection.filters != ["."] || *root != selection.start {
        return None;
    }
    let sources = loose::files_in(root).filter(|file| plan.project.config.languages.of(file, None).is_some());
    let sources = paths::some_labels(root, &Vec::from_iter(sources))?;
    Some(format!("{sources}: not judged, since `.` here means problems/; name each to judge it"))
}

/// An interactor needs no expected files where there are none, or where they are the page's sample dialogues.
fn interactor_is_enough(problem: &Problem) -> bool {
    let settings = &problem.settings;
    let has_no_answers = problem.cases.iter().all(|case| case.expected.is_none());
    problem.helpers.interactor.is_some()
        && problem.helpers.checkers.is_empty()
        && problem.package.shown_at.is_none()
        && !settings.has_chosen_expected_files
        && (settings.interactive || has_no_answers)
}

/// Takes the last steps, which are the same for every layout.
fn complete(mut plan: Plan, selection: &Selection) -> Result<Plan> {
    for problem in &mut plan.problems {
        given::apply(problem, selection)?;
        problem.settings.expected_files &= !problem.is_unchecked();
        problem.settings.expected_files &= !interactor_is_enough(problem);
        super::accepted::attach_accepted(problem);
        plan.notes.extend(super::function_form::misdirected_functions(problem));
    }
    select::keep_chosen_cases(&mut plan, selection)?;
    // A faulty `defaults.toml` or `Cargo.toml` is met once for each problem under it.
    let mut seen = HashSet::new();
    plan.errors.retain(|error| seen.insert(error.clone()));
    Ok(plan)
}
