//! The project that each source is built in: the nearest Cargo package or `judge.toml`, or else the defaults.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cargo::CargoPackage;
use super::crates;
use crate::formats::project::{find_root, find_workspace, outside_workspace};
use crate::language::{FileIndex, Outline, used_files};
use crate::model::{Problem, Project, Solution};
use crate::support::error::Result;
use crate::support::paths;

pub struct Projects {
    start: PathBuf,
    plain: Arc<Project>,
    /// By their roots.
    workspaces: BTreeMap<PathBuf, Arc<Project>>,
    packages: BTreeMap<PathBuf, Option<Arc<CargoPackage>>>,
    /// By a folder of sources. Finding one lists that folder, which may hold thousands of them.
    roots: BTreeMap<PathBuf, Option<PathBuf>>,
}

impl Projects {
    pub fn new(start: &Path) -> Self {
        let plain = outside_workspace(start);
        Self {
            start: start.to_owned(),
            plain,
            workspaces: BTreeMap::new(),
            packages: BTreeMap::new(),
            roots: BTreeMap::new(),
        }
    }

    pub fn root_above(&mut self, folder: &Path) -> Option<PathBuf> {
        self.roots.entry(folder.to_owned()).or_insert_with(|| find_root(folder).map(Path::to_owned)).clone()
    }

    /// A workspace lends its settings, but its builds too go to the user's cache.
    pub fn of_folder(&mut self, folder: &Path) -> Result<Arc<Project>> {
        let Some(root) = &self.root_above(folder) else { return Ok(self.plain.clone()) };
        if !self.workspaces.contains_key(root) {
            let project =
                Project { state: self.plain.state.clone(), ..Project::clone(&*find_workspace(root)?) };
            self.workspaces.insert(root.to_owned(), Arc::new(project));
        }
        Ok(self.workspaces[root].clone())
    }

    /// The project that builds `source`, and the Cargo package that it lies in, if it is in Rust.
    pub fn of_source(&mut self, source: &Path) -> Result<(Arc<Project>, Option<Arc<CargoPackage>>)> {
        let project = self.of_folder(paths::parent(source))?;
        if !project.config.languages.of(source, None).is_some_and(|language| language.definition.uses_crates)
        {
            return Ok((project, None));
        }
        let package = self.package_of(source)?;
        let project = with_crates(Project::clone(&project), package.as_deref());
        Ok((Arc::new(project), package))
    }

    fn package_of(&mut self, source: &Path) -> Result<Option<Arc<CargoPackage>>> {
        let mut above = source.ancestors().skip(1);
        let Some(root) = above.find(|folder| folder.join("Cargo.toml").is_file()) else { return Ok(None) };
        if !self.packages.contains_key(root) {
            self.packages.insert(root.to_owned(), CargoPackage::read(&self.start, root)?.map(Arc::new));
        }
        Ok(self.packages[root].clone())
    }
}

/// `project` for a Rust source, which takes its crates from the package if it lies in one.
fn with_crates(mut project: Project, package: Option<&CargoPackage>) -> Project {
    if let Some(package) = package {
        project.root.clone_from(&package.root);
        project.config.rust.clone_from(&package.rust);
    }
    let dependencies = &project.config.rust.dependencies;
    if package.is_some() || !dependencies.is_empty() {
        // The contests of an archive list the same crates, and so share one build of them.
        let is_local = dependencies.values().any(|entry| entry.get("path").is_some());
        let id = format!("{dependencies} {:?}", is_local.then_some(&project.root));
        project.state = project.state.join("cargo").join(&blake3::hash(id.as_bytes()).to_hex()[..16]);
    }
    project
}

/// Leaves each package with the crates that the chosen problems need.
pub fn drop_unused_crates(problems: &mut [Problem]) {
    let is_in_package = |problem: &Problem| problem.project.config.rust.cargo_lock.is_some();
    let mut index = FileIndex::default();
    let mut files = BTreeMap::<PathBuf, Vec<PathBuf>>::new();
    for problem in problems.iter().filter(|problem| is_in_package(problem)) {
        let helpers = &problem.helpers;
        let single = [&helpers.brute, &helpers.interactor, &helpers.generator].into_iter().flatten();
        let sources = problem.solutions.iter().filter_map(Solution::source).chain(single);
        let listed = files.entry(problem.project.state.clone()).or_default();
        for source in sources.chain(&helpers.checkers).chain(&helpers.validators) {
            if !Outline::read(&source.path).imports.is_empty() {
                listed.extend(used_files(&mut index, problem.project.info(), source, &|_| false).files);
            }
            listed.push(source.path.clone());
        }
    }
    let mut needed = BTreeMap::new();
    for problem in problems.iter_mut().filter(|problem| is_in_package(problem)) {
        let project = Arc::make_mut(&mut problem.project);
        let dependencies = &mut project.config.rust.dependencies;
        let kept = needed.entry(project.state.clone()).or_insert_with(|| {
            let mut files = files.remove(&project.state).unwrap_or_default();
            files.retain(|file| paths::extension(file) == "rs");
            files.sort();
            files.dedup();
            crates::needed(dependencies, &files)
        });
        dependencies.clone_from(kept);
    }
}
