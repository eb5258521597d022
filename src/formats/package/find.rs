//! From a path on the command line to the packages there: a folder, a zip, or a folder of either.

use std::path::{Path, PathBuf};

use super::folders::entries;
use super::staging;
use crate::formats::inventory::{FoundProblem, Inventory};
use crate::formats::walk;
use crate::model::Project;
use crate::support::error::{Error, Result};
use crate::support::paths;

/// How far below a given folder packages are looked for.
const DEEPEST: usize = 4;

/// Where a package is.
#[derive(Clone, Debug)]
pub struct PackagePlace {
    pub name: String,
    /// Holds its files. For a zip, this is the unpacked copy.
    pub folder: PathBuf,
    /// Where users see it, which may lead through a zip.
    pub shown: PathBuf,
}

/// Returns the packages at or under `path`, or else the one that it lies in. `path` is absolute.
/// What cannot be used goes to the inventory's errors.
pub fn find(
    project: &Project,
    path: &Path,
    is_interrupted: fn() -> bool,
    inventory: &mut Inventory,
) -> Vec<PackagePlace> {
    let mut search =
        PackageSearch { project, top: path, is_interrupted, places: Vec::new(), errors: Vec::new() };
    search.visit(path, path, 0);
    if search.is_empty()
        && let Some(above) = path.ancestors().skip(1).find(|above| is_zip(above) || is_package(above))
    {
        search.top = above;
        search.visit(above, above, 0);
        search.places.retain(|place| match path.strip_prefix(&place.shown) {
            Ok(inside) => place.folder.join(inside).exists(),
            Err(_) => place.shown.starts_with(path),
        });
    }
    if search.is_empty() {
        inventory.search_errors.push(no_package(project, path));
    }
    for (shown, error) in search.errors {
        let label = project.label(&shown);
        let error = error.at(&label);
        if path.starts_with(&shown) || search.top != path {
            inventory.search_errors.push(error);
        } else {
            inventory.errors.push((FoundProblem::unread(search_name(path, &shown), &shown), error));
        }
    }
    search.places
}

fn no_package(project: &Project, path: &Path) -> Error {
    let error = if path.is_file() && project.config.languages.of(path, None).is_some() {
        let advice = "to judge it against one, use `judge verify PACKAGE --solution FILE`";
        Error::new("not in a package").advice(advice)
    } else if path.exists() {
        let advice =
            "give a folder with problem.yaml, problem.xml or info.toml, a zip of one, or a folder of those";
        Error::new("no package here").advice(advice)
    } else {
        Error::new("no such file or folder").advice("check the path")
    };
    let label = project.label(path);
    error.at(if label.is_empty() { "." } else { &label })
}

/// A package is named by its path below the folder `top` that was searched, or else by its file name.
fn search_name(top: &Path, shown: &Path) -> String {
    let is_below = !top.is_file() && shown != top && shown.starts_with(top);
    let name = if is_below { paths::label(top, shown) } else { paths::file_name(shown) };
    name.strip_suffix(".zip").or(name.strip_suffix(".kpp")).unwrap_or(&name).to_owned()
}

/// The files and folders of the packages at or around `named`, which no report may overwrite.
pub fn guarded_places(start: &Path, named: &[PathBuf]) -> Vec<PathBuf> {
    let mut places = Vec::new();
    for path in named.iter().map(PathBuf::as_path).chain(named.is_empty().then_some(start)) {
        let around = path.ancestors().find(|above| is_zip(above) || is_package(above));
        add_places_under(around.unwrap_or(path), 0, &mut places);
    }
    places
}

fn add_places_under(path: &Path, depth: usize, places: &mut Vec<PathBuf>) {
    if is_zip(path) || is_package(path) {
        places.push(path.to_owned());
    } else if depth < DEEPEST && path.is_dir() {
        for entry in entries(path).unwrap_or_default() {
            add_places_under(&entry, depth + 1, places);
        }
    }
}

struct PackageSearch<'a> {
    project: &'a Project,
    top: &'a Path,
    is_interrupted: fn() -> bool,
    places: Vec<PackagePlace>,
    /// Each error with the place that it is about, as users see it.
    errors: Vec<(PathBuf, Error)>,
}

impl PackageSearch<'_> {
    fn is_empty(&self) -> bool {
        self.places.is_empty() && self.errors.is_empty()
    }

    fn visit(&mut self, path: &Path, shown: &Path, depth: usize) {
        if let Err(error) = self.try_visit(path, shown, depth) {
            self.errors.push((shown.to_owned(), error));
        }
    }

    fn try_visit(&mut self, path: &Path, shown: &Path, depth: usize) -> Result<()> {
        if is_package(path) {
            let name = search_name(self.top, shown);
            self.places.push(PackagePlace { name, folder: path.to_owned(), shown: shown.to_owned() });
        } else if is_zip(path) && path == shown {
            // Only a zip on the user's disk is opened, never one inside another.
            self.visit(
                &staging::unpacked(self.project, path, staging::LARGEST_PACKAGE, self.is_interrupted)?,
                shown,
                0,
            );
        } else if ["tests", "solutions", "files"].iter().all(|part| path.join(part).is_dir()) {
            let cause = "looks like a Polygon package, but has no problem.xml";
            return Err(Error::new(cause).advice("download the full package"));
        } else if path.is_dir() && depth < DEEPEST {
            for entry in entries(path)?.iter().filter(|entry| **entry != self.project.state) {
                self.visit(entry, &shown.join(entry.file_name().unwrap_or_default()), depth + 1);
            }
        }
        Ok(())
    }
}

fn is_zip(path: &Path) -> bool {
    matches!(paths::extension(path).to_lowercase().as_str(), "zip" | "kpp") && path.is_file()
}

/// Every key of `problem.yaml` has a default, so old packages may come without one.
pub fn is_package(folder: &Path) -> bool {
    folder.is_dir()
        && (kattis_file(folder).is_some()
            || polygon_file(folder).is_some()
            || library_checker_file(folder).is_some()
            || (folder.join("data").join("secret").is_dir() && folder.join("submissions").is_dir()))
}

pub fn kattis_file(folder: &Path) -> Option<PathBuf> {
    walk::settings_file(folder, "problem.yaml").or_else(|| walk::settings_file(folder, "problem.yml"))
}

pub fn polygon_file(folder: &Path) -> Option<PathBuf> {
    walk::settings_file(folder, "problem.xml")
}

/// The name alone is too common to go by.
pub fn library_checker_file(folder: &Path) -> Option<PathBuf> {
    let has_programs = folder.join("gen").is_dir() || folder.join("sol").is_dir();
    if has_programs { walk::settings_file(folder, "info.toml") } else { None }
}
