//! From a path on the command line to the packages there: a folder, a zip, or a folder of either.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::folders::entries;
use super::staging;
use crate::formats::walk;
use crate::model::Project;
use crate::support::paths;

/// How far below a given folder packages are looked for.
const DEEPEST: usize = 4;

/// Where a package is.
#[derive(Clone, Debug)]
pub struct Site {
    pub name: String,
    /// Holds its files. For a zip, this is the unpacked copy.
    pub folder: PathBuf,
    /// Where users see it, which may lead through a zip.
    pub shown: PathBuf,
    /// The part of it that the path named, such as one submission, as users see it.
    pub part: Option<PathBuf>,
}

/// `path` is absolute. What cannot be used goes to `errors`.
pub fn find(
    project: &Project,
    path: &Path,
    is_interrupted: fn() -> bool,
    errors: &mut Vec<String>,
) -> Vec<Site> {
    let mut search = Search { project, top: path, is_interrupted, sites: Vec::new(), errors: Vec::new() };
    search.visit(path, path, 0);
    let around = path.ancestors().skip(1).find(|above| is_zip(above) || is_package(above));
    if let Some(above) = around
        && search.sites.is_empty()
        && search.errors.is_empty()
    {
        search.top = above;
        search.visit(above, above, 0);
        search.sites.retain_mut(|site| {
            let inside = path.strip_prefix(&site.shown).ok().filter(|inside| inside.iter().next().is_some());
            site.part = inside.map(|_| path.to_owned());
            inside.map_or(site.shown.starts_with(path), |inside| site.folder.join(inside).exists())
        });
    }
    if search.sites.is_empty() && search.errors.is_empty() {
        let cause = if path.is_file() && project.config.languages.of(path, None).is_some() {
            "not in a package; to judge it against one, use `judge verify PACKAGE --solution FILE`"
        } else if path.exists() {
            "no package here; give a folder with problem.yaml, problem.xml or info.toml, a zip of one, or a folder of those"
        } else {
            "no such file or folder; check the path"
        };
        let label = Some(project.label(path)).filter(|label| !label.is_empty());
        search.errors.push(format!("{}: {cause}", label.as_deref().unwrap_or(".")));
    }
    errors.append(&mut search.errors);
    search.sites
}

/// The files and folders of the packages at or around `named`, which no report may overwrite.
pub fn guarded_places(start: &Path, named: &[PathBuf]) -> Vec<PathBuf> {
    fn gather(path: &Path, depth: usize, places: &mut Vec<PathBuf>) {
        if is_zip(path) || is_package(path) {
            places.push(path.to_owned());
        } else if depth < DEEPEST && path.is_dir() {
            entries(path).iter().flatten().for_each(|entry| gather(entry, depth + 1, places));
        }
    }
    let mut places = Vec::new();
    for path in named.iter().map(PathBuf::as_path).chain(named.is_empty().then_some(start)) {
        gather(
            path.ancestors().find(|above| is_zip(above) || is_package(above)).unwrap_or(path),
            0,
            &mut places,
        );
    }
    places
}

struct Search<'a> {
    project: &'a Project,
    top: &'a Path,
    is_interrupted: fn() -> bool,
    sites: Vec<Site>,
    errors: Vec<String>,
}

impl Search<'_> {
    fn visit(&mut self, path: &Path, shown: &Path, depth: usize) {
        if let Err(cause) = self.try_visit(path, shown, depth) {
            self.errors.push(format!("{}: {cause}", self.project.label(shown)));
        }
    }

    fn try_visit(&mut self, path: &Path, shown: &Path, depth: usize) -> Result<()> {
        if is_package(path) {
            let below = if self.top.is_file() { None } else { shown.strip_prefix(self.top).ok() };
            let name = below.map(|below| paths::label("".as_ref(), below)).filter(|name| !name.is_empty());
            let name = name.unwrap_or_else(|| paths::file_name(shown));
            let name = name.strip_suffix(".zip").or(name.strip_suffix(".kpp")).unwrap_or(&name).to_owned();
            self.sites.push(Site { name, folder: path.to_owned(), shown: shown.to_owned(), part: None });
        } else if is_zip(path) && path == shown {
            // Only a zip on the user's disk is opened, never one inside another.
            self.visit(
                &staging::unpacked(self.project, path, staging::LARGEST_PACKAGE, self.is_interrupted)?,
                shown,
                0,
            );
        } else if ["tests", "solutions", "files"].iter().all(|part| path.join(part).is_dir()) {
            bail!("looks like a Polygon package, but has no problem.xml; download the full package");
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
