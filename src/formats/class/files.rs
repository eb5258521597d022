//! The files that one student handed in, with zips unpacked.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::entries::is_leftover;
use super::problem_names::{NamedAfter, ProblemNames};
use crate::formats::package::staging::unpacked;
use crate::model::Project;
use crate::support::error::{At, Error, Result};
use crate::support::paths;
use crate::support::units::MIB;

const MOST_FILES: usize = 10_000;
const LARGEST_ZIP: u64 = 256 * MIB;
/// A zip in a zip is a common mistake. More than that is not.
const ZIP_DEPTH: usize = 2;
const MOST_ZIPS: usize = 4;

/// What tools make, often with sources of their own.
const TOOL_FOLDERS: [&str; 5] = ["node_modules", "target", "venv", "site-packages", "CMakeFiles"];

pub struct HandedInFile {
    pub path: PathBuf,
    /// Where users see it, which may lead through a zip.
    pub shown: PathBuf,
}

/// By their names within the submission.
#[derive(Default)]
pub struct HandedIn(pub BTreeMap<String, HandedInFile>);

impl HandedIn {
    /// Adds a file, or what a folder holds, under `name`.
    pub fn add(&mut self, project: &Project, name: &str, path: &Path, shown: &Path) -> Result<()> {
        // Links are not followed: one could lead to the answers, or to a classmate's file.
        for entry in WalkDir::new(path).into_iter().filter_entry(is_wanted) {
            let entry = entry.map_err(|error| Error::new(format!("cannot be read: {error}")))?;
            if !(entry.file_type().is_file() || entry.depth() == 0 && path.is_file()) {
                continue;
            }
            let inside = entry.path().strip_prefix(path).unwrap_or(entry.path());
            let mut name = paths::label("".as_ref(), &paths::absolute(name.as_ref(), inside));
            // Notepad adds this unseen.
            if name.strip_suffix(".txt").is_some_and(|name| project.config.languages.is_code(name.as_ref())) {
                name.truncate(name.len() - ".txt".len());
            }
            let file = HandedInFile { shown: paths::absolute(shown, inside), path: entry.path().to_owned() };

            if self.0.get(&name).is_none_or(|known| paths::extension(&known.path) == "txt") {
                self.0.insert(name, file);
            }
            if self.0.len() > MOST_FILES {
                let cause = format!("it holds more than {MOST_FILES} files");
                return Err(Error::new(cause).advice("remove those that the program does not need"));
            }
        }
        Ok(())
    }

    /// A zip beside a source is taken for a backup, and stays closed. The files of other problems have no say.
    pub fn unpack_if_needed(&mut self, project: &Project, problems: &ProblemNames) -> Result<()> {
        for _ in 0..ZIP_DEPTH {
            let mut names: Vec<_> = self.0.keys().cloned().collect();
            names.retain(|name| problems.of_path(name) != NamedAfter::AnotherProblem);
            if names.iter().any(|name| project.config.languages.of(name.as_ref(), None).is_some()) {
                break;
            }
            names.retain(|name| is_zip(name.as_ref()));
            if names.len() > MOST_ZIPS {
                let cause = format!("it holds {} zips", names.len());
                return Err(Error::new(cause).advice("leave only the one with the program"));
            }
            if names.is_empty() {
                self.unpack_zips_of_other_problems(project);
            }
            for name in names {
                self.unpack(project, &name)?;
            }
        }
        Ok(())
    }

    /// `p1.zip` may hold `p2.py` too.
    fn unpack_zips_of_other_problems(&mut self, project: &Project) {
        let zips = self.0.keys().filter(|name| is_zip(name.as_ref())).take(MOST_ZIPS);
        for name in Vec::from_iter(zips.cloned()) {
            // A broken one is reported in the row of its own problem.
            let _ = self.unpack(project, &name);
        }
    }

    /// Puts what a zip holds in its place.
    fn unpack(&mut self, project: &Project, name: &str) -> Result<()> {
        let zip = &self.0[name];
        let shown = zip.shown.clone();
        let folder =
            unpacked(project, &zip.path, LARGEST_ZIP, || process::interruption().is_some()).at(name)?;
        self.0.remove(name);
        self.add(project, &name[..name.len() - ".zip".len()], &folder, &shown)
    }
}

fn is_wanted(entry: &DirEntry) -> bool {
    let name = paths::file_name(entry.path());
    let is_tool_folder =
        entry.file_type().is_dir() && (name.starts_with('.') || TOOL_FOLDERS.contains(&name.as_str()));
    entry.depth() == 0 || !(is_leftover(&name) || is_tool_folder)
}

pub fn is_zip(path: &Path) -> bool {
    paths::extension(path).eq_ignore_ascii_case("zip")
}
