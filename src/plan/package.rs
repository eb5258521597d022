//! Decides what `verify` judges: which packages, which of their submissions, on which cases.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::Selection;
use super::filter::Pattern;
use super::substitute::substitute;
use crate::formats::package::{self, Package, Site};
use crate::model::{Plan, Problem, Project, Role, Task};
use crate::support::paths;

/// What goes with each problem of the plan.
pub struct Entry {
    pub site: Site,
    /// Lists as skipped only what was chosen.
    pub package: Package,
    /// The position in the report of the first skipped program, before any shard was cut.
    pub first_skipped: usize,
    /// The package itself is to be checked, not just some solution against it.
    pub whole: bool,
}

/// The filters are paths to packages, to folders of them, or to submissions in them.
pub fn load_packages(selection: &Selection, is_interrupted: fn() -> bool) -> Result<(Plan, Vec<Entry>)> {
    if selection.cases_folder.is_some() {
        bail!("--cases does not go with verify, since a package has its own; leave it out");
    }
    let mut paths: Vec<_> =
        selection.filters.iter().map(|path| paths::absolute(&selection.start, path.as_ref())).collect();
    if paths.is_empty() {
        paths.push(selection.start.clone());
    }
    let project = workspace_for(&selection.start)?;
    let mut errors = Vec::new();
    let sites =
        paths.iter().flat_map(|path| package::find(&project, path, is_interrupted, &mut errors)).collect();
    let sites = distinct(sites, &project);
    let replaces = selection.solution.is_some() || selection.command.is_some();
    let excludes = selection.excludes.iter().map(|text| Pattern::new(text, [].into_iter()));
    let excludes = excludes.collect::<Result<Vec<_>, _>>()?;
    let is_excluded = |name: &str| {
        let mut endings = [0].into_iter().chain(name.match_indices('/').map(|(slash, _)| slash + 1));
        endings.any(|start| excludes.iter().any(|pattern| pattern.matches(&name[start..])))
    };
    let sites: Vec<_> = sites.into_iter().filter(|(site, _)| !is_excluded(&site.name)).collect();
    if let ([(first, _), (second, _), ..], true) = (&sites[..], replaces) {
        let names = format!("{}, {}", first.name, second.name);
        bail!("--solution and --command are for one package, but there are more ({names}); name just one");
    }

    let mut plan = Plan { project, problems: Vec::new(), tasks: Vec::new(), errors, programs: Vec::new() };
    let mut entries = Vec::new();
    let mut listed = 0;
    for (site, parts) in sites {
        let (mut problem, mut package) = match package::load(&plan.project, &site, &selection.overrides) {
            Ok(loaded) => loaded,
            Err(error) => {
                plan.errors.push(error.to_string());
                continue;
            }
        };
        let parts: Vec<_> = parts.iter().map(|part| plan.project.label(part)).collect();
        let is_chosen = |label: &str| {
            let is_part =
                |part: &String| Path::new(label).starts_with(part) || Path::new(part).starts_with(label);
            !replaces && !is_excluded(label) && (parts.is_empty() || parts.iter().any(is_part))
        };
        let whole = parts.is_empty() && !replaces;
        let mut chosen: Vec<_> =
            (0..problem.solutions.len()).filter(|&at| is_chosen(problem.solutions[at].label())).collect();
        package.skipped.retain(|skipped| match skipped.role {
            Role::Submission => is_chosen(&skipped.label),
            Role::InputValidator => whole && !is_excluded(&skipped.label),
            Role::Judge => true,
        });
        if replaces && !problem.cases.is_empty() {
            chosen.push(add_substitute(&plan.project, selection, &mut problem)?);
        }
        if chosen.is_empty() && package.skipped.is_empty() && excludes.is_empty() {
            let place = parts.first().unwrap_or(&site.name);
            plan.errors.push(format!(
                "{place}: no submission to judge here; add one, or give your own with --solution FILE"
            ));
        }
        for solution in chosen {
            let cases = (0..problem.cases.len()).collect();
            plan.tasks.push(Task { index: listed, problem: plan.problems.len(), solution, cases });
            listed += 1;
        }
        let first_skipped = listed;
        listed += package.skipped.len();
        entries.push(Entry { site, package, first_skipped, whole });
        plan.problems.push(problem);
    }
    super::cases::keep_chosen(&mut plan, selection)?;
    Ok((plan, entries))
}

/// The jury's submissions stay in the problem, since they may have to set its time limit.
fn add_substitute(project: &Project, selection: &Selection, problem: &mut Problem) -> Result<usize> {
    let jury = problem.solutions.clone();
    substitute(project, selection, problem)?;
    problem.solutions.splice(..0, jury);
    Ok(problem.solutions.len() - 1)
}

/// A workspace around `start` lends its languages. What the judge keeps must not land inside a package.
fn workspace_for(start: &Path) -> Result<Arc<Project>> {
    let outside = crate::formats::outside_workspace(start);
    let mut project = match crate::formats::find_root(start) {
        Some(_) => crate::formats::find_workspace(start)?,
        None => outside.clone(),
    };
    let is_in_package = |state: &Path| state.ancestors().any(package::is_package);
    if is_in_package(&project.state) {
        Arc::make_mut(&mut project).state.clone_from(&outside.state);
    }
    if is_in_package(&project.state) {
        bail!("the judge has nowhere to keep its builds but inside the package; set XDG_CACHE_HOME");
    }
    Ok(project)
}

/// Each package once, under a name of its own, with the parts of it that were named; none if it was named itself.
fn distinct(found: Vec<Site>, project: &Project) -> Vec<(Site, Vec<PathBuf>)> {
    let mut sites: Vec<(Site, Vec<PathBuf>)> = Vec::new();
    for site in found {
        match (sites.iter_mut().find(|(known, _)| known.shown == site.shown), site.part.clone()) {
            (None, part) => sites.push((site, Vec::from_iter(part))),
            (Some((_, parts)), Some(part)) if !parts.is_empty() => parts.push(part),
            (Some((_, parts)), _) => parts.clear(),
        }
    }
    let names: Vec<_> = sites.iter().map(|(site, _)| site.name.clone()).collect();
    for (site, _) in &mut sites {
        if names.iter().filter(|name| **name == site.name).count() > 1 && site.shown != project.root {
            site.name = project.label(&site.shown);
        }
    }
    sites
}
