//! Which problems lie under `problems/`, and which files are their solutions.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::misplaced;
use crate::formats::file_kinds::{helper_stem, is_main, is_no_source, is_solutions_folder, is_source};
use crate::formats::project::unknown_language;
use crate::formats::walk;
use crate::model::Project;
use crate::support::error::Error;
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
    pub errors: Vec<Error>,
}

#[derive(Debug, Default)]
pub struct Layout {
    /// In natural order.
    pub problems: Vec<Listing>,
    /// Loose files in no known language, with the name that each would have as a problem.
    pub unknown_files: Vec<(String, PathBuf)>,
    /// Errors that belong to no problem, with the name of where they are.
    pub errors: Vec<(String, Error)>,
}

#[derive(Default)]
struct FolderTree {
    files: Vec<PathBuf>,
    folders: BTreeMap<PathBuf, FolderTree>,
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
        let mut tree = FolderTree::default();
        for file in found.files {
            tree.insert(&top, file);
        }
        layout.add_group(project, &tree, Vec::new());
        layout.problems.sort_by(|a, b| natural_order(&a.name, &b.name));

        for path in found.special {
            found.faults.push((path, Error::new("not a regular file").advice("replace it with one")));
        }
        for (path, error) in found.faults {
            let name = paths::label(&top, &path.with_extension(""));
            let error = error.at(project.label(&path));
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

    /// Adds the problems in a folder that is no problem itself. `defaults` are the settings files above it.
    fn add_group(&mut self, project: &Project, group: &FolderTree, mut defaults: Vec<PathBuf>) {
        defaults.extend(group.file_named("defaults.toml").cloned());
        let first_unknown = self.unknown_files.len();
        let mut listings = self.one_file_problems(project, group);
        let unknown = first_unknown..self.unknown_files.len();
        let misplaced: Vec<_> = group
            .files
            .iter()
            .filter_map(|file| misplaced::unread_settings(project, file, "defaults.toml"))
            .collect();
        let first_inside = self.problems.len();
        for (path, folder) in &group.folders {
            let name = name_of(project, path);
            if listings.contains_key(&name) || folder.is_a_problem(project) {
                listings.entry(name).or_default().add_folder(project, path, folder);
            } else {
                self.add_group(project, folder, defaults.clone());
            }
        }
        for (name, file) in &self.unknown_files[unknown] {
            if let Some(listing) = listings.get_mut(name) {
                listing.errors.push(misplaced::beside_solution(project, name, file));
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

    /// Returns the problems of the sources directly in `group`, by their names, and adds its unknown files.
    fn one_file_problems(&mut self, project: &Project, group: &FolderTree) -> BTreeMap<String, Listing> {
        let mut listings: BTreeMap<String, Listing> = BTreeMap::new();
        for file in &group.files {
            let mut stem = file.with_extension("");
            if is_source(project, file) {
                listings.entry(name_of(project, &stem)).or_default().solutions.push(file.clone());
            } else if !is_no_source(file) {
                // An editor has saved `a.py` as `a.py.txt`.
                if paths::extension(file) == "txt" {
                    stem.set_extension("");
                }
                self.unknown_files.push((name_of(project, &stem), file.clone()));
            }
        }
        listings
    }
}

fn name_of(project: &Project, path: &Path) -> String {
    paths::label(&project.problems_folder(), path)
}

impl FolderTree {
    /// Adds a file that lies under `top`, which is this tree's own path.
    fn insert(&mut self, top: &Path, file: PathBuf) {
        let above: Vec<_> = file.ancestors().skip(1).take_while(|folder| *folder != top).collect();
        let mut tree = self;
        for folder in above.into_iter().rev() {
            tree = tree.folders.entry(folder.to_owned()).or_default();
        }
        tree.files.push(file);
    }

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

    fn add_folder(&mut self, project: &Project, path: &Path, folder: &FolderTree) {
        self.folder = Some(path.to_owned());
        for file in folder.all_files() {
            if !is_meant_as_solution(file, path) {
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

/// In the folder of a `problem`, the solutions are `main.*`, `solutions/NAME.*` and `solutions/NAME/main.*`.
fn is_meant_as_solution(file: &Path, problem: &Path) -> bool {
    let folder = paths::parent(file);
    if folder == problem {
        return is_main(file);
    }
    let outer = paths::parent(folder);
    if outer == problem {
        return is_solutions_folder(folder) && !is_no_source(file);
    }
    paths::parent(outer) == problem && is_solutions_folder(outer) && is_main(file)
}
