//! Which problems lie under `problems/`, and which files are their solutions.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::file_kinds::{helper_stem, is_main, is_no_source, is_solutions_folder, is_source};
use super::misplaced;
use crate::formats::project::unknown_language;
use crate::formats::walk;
use crate::model::Project;
use crate::support::names::{is_within, natural_order};
use crate::support::paths;

/// A problem as the folders show it, before any settings or cases are read.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub name: String,
    pub folder: Option<PathBuf>,
    pub solutions: Vec<PathBuf>,
    /// The other files of its own folder.
    pub others: Vec<PathBuf>,
    /// Each `defaults.toml` above it, outermost first.
    pub defaults: Vec<PathBuf>,
    pub errors: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Layout {
    /// In natural order.
    pub problems: Vec<Listing>,
    /// Loose files in no known language, with the name that each would have as a problem.
    pub unknown_files: Vec<(String, PathBuf)>,
    /// Errors that belong to no problem, with the name of where they are.
    pub errors: Vec<(String, String)>,
}

#[derive(Default)]
struct Folder {
    files: Vec<PathBuf>,
    folders: BTreeMap<PathBuf, Folder>,
}

impl Layout {
    pub fn scan(project: &Project) -> Self {
        let top = project.problems_folder();
        let mut layout = Self::default();
        if top.symlink_metadata().is_err() {
            return layout;
        }
        let mut found = walk::visible_files(&top);
        found.files.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
        let mut tree = Folder::default();
        for file in found.files {
            let mut above: Vec<_> = file.ancestors().skip(1).take_while(|folder| *folder != top).collect();
            above.reverse();
            let folder = above
                .into_iter()
                .fold(&mut tree, |folder, path| folder.folders.entry(path.into()).or_default());
            folder.files.push(file);
        }
        layout.add_group(project, &tree, Vec::new());
        layout.problems.sort_by(|a, b| natural_order(&a.name, &b.name));

        let special =
            found.special.into_iter().map(|path| (path, "not a regular file; replace it with one".into()));
        for (path, cause) in found.faults.into_iter().chain(special) {
            let name = paths::label(&top, &path.with_extension(""));
            let error = format!("{}: {cause}", project.label(&path));
            match layout.problems.iter_mut().find(|problem| is_within(&name, &problem.name)) {
                Some(problem) => problem.errors.push(error),
                None => layout.errors.push((name, error)),
            }
        }
        layout
    }

    /// Every solution and helper.
    pub fn programs(&self) -> Vec<PathBuf> {
        let programs =
            self.problems.iter().flat_map(|problem| problem.solutions.iter().chain(problem.helpers()));
        programs.cloned().collect()
    }

    fn add_group(&mut self, project: &Project, group: &Folder, mut defaults: Vec<PathBuf>) {
        let name_of = |path: &Path| paths::label(&project.problems_folder(), path);
        defaults.extend(group.file_named("defaults.toml").cloned());
        let mut listings: BTreeMap<String, Listing> = BTreeMap::new();
        let earlier = self.unknown_files.len();
        for file in &group.files {
            let name = name_of(&file.with_extension(""));
            if is_source(project, file) {
                listings.entry(name).or_default().solutions.push(file.clone());
            } else if !is_no_source(file) {
                let renamed = paths::extension(file) == "txt";
                let name = if renamed { name_of(&file.with_extension("").with_extension("")) } else { name };
                self.unknown_files.push((name, file.clone()));
            }
        }
        for (name, file) in &self.unknown_files[earlier..] {
            if let Some(listing) = listings.get_mut(name) {
                listing.errors.push(misplaced::beside_solution(project, name, file));
            }
        }
        let misplaced: Vec<_> = group
            .files
            .iter()
            .filter_map(|file| misplaced::unread_settings(project, file, "defaults.toml"))
            .collect();
        let first_inside = self.problems.len();
        for (path, folder) in &group.folders {
            let name = name_of(path);
            if listings.contains_key(&name) || folder.is_a_problem(project) {
                listings.entry(name).or_default().add_folder(project, path, folder);
            } else {
                self.add_group(project, folder, defaults.clone());
            }
        }
        for (name, listing) in listings {
            self.problems.push(Listing { name, defaults: defaults.clone(), ..listing });
        }
        // Settings that were meant for these problems would be missed whichever of them is judged.
        for problem in &mut self.problems[first_inside..] {
            problem.errors.extend(misplaced.iter().cloned());
        }
    }
}

impl Folder {
    fn file_named(&self, name: &str) -> Option<&PathBuf> {
        self.files.iter().find(|file| walk::is_named(&paths::file_name(file), name))
    }

    fn is_a_problem(&self, project: &Project) -> bool {
        let only_approaches = self.folders.keys().any(|path| is_solutions_folder(path))
            && self.files.iter().all(|file| !is_source(project, file) || helper_stem(file).is_some());
        self.files.iter().any(|file| is_main(file))
            || self.file_named("problem.toml").is_some()
            || only_approaches
    }

    fn all_files(&self) -> Vec<&PathBuf> {
        self.files.iter().chain(self.folders.values().flat_map(Self::all_files)).collect()
    }
}

impl Listing {
    /// The files of its own folder that are named as a checker, a generator and so on.
    pub fn helpers(&self) -> impl Iterator<Item = &PathBuf> {
        self.others
            .iter()
            .filter(|file| file.parent() == self.folder.as_deref() && helper_stem(file).is_some())
    }

    fn add_folder(&mut self, project: &Project, path: &Path, folder: &Folder) {
        self.folder = Some(path.to_owned());
        for file in folder.all_files() {
            let inside = paths::parent(file);
            let is_approaches = |folder: &Path| is_solutions_folder(folder) && paths::parent(folder) == path;
            let meant_as_solution = (is_main(file)
                && (inside == path || is_approaches(paths::parent(inside))))
                || (is_approaches(inside) && !is_no_source(file));
            if !meant_as_solution {
                self.others.push(file.clone());
            } else if is_source(project, file) {
                self.solutions.push(file.clone());
            } else {
                self.errors.push(unknown_language(project, file));
            }
        }
        let misplaced =
            folder.files.iter().filter_map(|file| misplaced::unread_settings(project, file, "problem.toml"));
        self.errors.extend(misplaced);
    }
}
