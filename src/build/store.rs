//! Builds on disk. Each has a folder of its own that never changes once it is complete, so judges that share
//! a workspace cannot disturb each other, and a failed build cannot leave an older program in use.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::compile::Consulted;
use super::recipe::Recipe;
use super::tool::stamp;
use crate::formats::walk;
use crate::model::Project;
use crate::support::files::{hash_file, remove_tree, write_atomic};
use crate::support::paths;

pub struct Store {
    root: PathBuf,
    folder: PathBuf,
    /// Holds an empty file for each build that no record names.
    stale: PathBuf,
    /// Shared among the judges at work. Only one that is alone removes stale builds.
    _lock: File,
}

pub struct Draft {
    pub folder: PathBuf,
    began: SystemTime,
}

pub struct Stored {
    pub folder: PathBuf,
    /// Of all that went into the build. Unknown if a file was saved while it ran.
    pub fingerprint: Option<blake3::Hash>,
}

/// The latest good build of one source.
#[derive(Serialize, Deserialize)]
struct Record {
    key: String,
    folder: String,
    /// The files that the compiler read, each with its fingerprint.
    inputs: Vec<(PathBuf, String)>,
    /// The environment variables that it read, each with its fingerprint.
    variables: Vec<(String, String)>,
    /// The files that it made, each with its size.
    outputs: Vec<(PathBuf, u64)>,
}

impl Record {
    fn stored_in(&self, folder: PathBuf) -> Stored {
        let ingredients = format!("{} {:?} {:?}", self.key, self.inputs, self.variables);
        Stored { folder, fingerprint: Some(blake3::hash(ingredients.as_bytes())) }
    }
}

impl Store {
    pub fn open(project: &Project) -> io::Result<Self> {
        let folder = project.state.join("build");
        let stale = folder.join("stale");
        fs::create_dir_all(&stale)?;
        let lock = File::create(folder.join("lock"))?;
        if lock.try_lock().is_ok() {
            for marker in fs::read_dir(&stale)?.flatten() {
                let _ = remove_tree(&folder.join(marker.file_name()))
                    .and_then(|()| fs::remove_file(marker.path()));
            }
            // Wine reports an error here although it has unlocked.
            let _ = lock.unlock();
        }
        // Where the file system has no locks, nothing is ever removed.
        let _ = lock.lock_shared();
        Ok(Self { root: project.root.clone(), folder, stale, _lock: lock })
    }

    pub fn find(&self, recipe: &Recipe) -> Option<Stored> {
        let record = self.record(recipe).filter(|record| record.key == recipe.key)?;
        let folder = self.folder.join(&record.folder);
        let whole = |(file, size): &(PathBuf, u64)| {
            fs::metadata(folder.join(file)).is_ok_and(|file| file.len() == *size)
        };
        let unchanged = |(file, print): &(PathBuf, String)| {
            self.fingerprint(recipe, &self.root.join(file)).as_ref() == Some(print)
        };
        let is_current = record.inputs.iter().all(unchanged)
            && record.variables.iter().all(|(name, print)| variable_fingerprint(name) == *print);
        (is_current && folder.is_dir() && record.outputs.iter().all(whole)).then(|| record.stored_in(folder))
    }

    pub fn begin(&self, recipe: &Recipe) -> io::Result<Draft> {
        let folder =
            tempfile::Builder::new().prefix(&format!("{}-", slot(recipe))).tempdir_in(&self.folder)?.keep();
        let marker = File::create(self.stale.join(paths::file_name(&folder)))?;
        // The file system's own clock, which is the one that stamps the sources.
        Ok(Draft { folder, began: marker.metadata()?.modified()? })
    }

    /// Records a finished build for reuse.
    pub fn keep(&self, draft: Draft, recipe: &Recipe, consulted: Consulted) -> io::Result<Stored> {
        let Consulted { files: inputs, variables } = consulted;
        let printed = |path: &PathBuf| {
            Some((path.strip_prefix(&self.root).unwrap_or(path).into(), self.fingerprint(recipe, path)?))
        };
        let prints: Option<Vec<_>> = inputs.iter().map(printed).collect();
        // Which version of a file went into the build is unknown if it was saved meanwhile.
        let during = draft.began..=SystemTime::now();
        let saved_meanwhile = |path: &PathBuf| {
            // The source was hashed before the clock was read, so a save in the same tick is not in doubt.
            let is_known = |time| time == draft.began && *path == recipe.request.source.path;
            path.metadata()
                .and_then(|file| file.modified())
                .is_ok_and(|time| during.contains(&time) && !is_known(time))
        };
        if inputs.iter().chain(&recipe.inputs).any(saved_meanwhile) || !recipe.source_is_unchanged() {
            return Ok(Stored { folder: draft.folder, fingerprint: None });
        }
        let Some(inputs) = prints else { return Ok(Stored { folder: draft.folder, fingerprint: None }) };

        let sized = |path: PathBuf| {
            Some((path.strip_prefix(&draft.folder).ok()?.to_owned(), path.metadata().ok()?.len()))
        };
        let outputs = walk::files(&draft.folder, |_| true).files.into_iter().filter_map(sized).collect();
        let variables = variables.iter().map(|name| (name.clone(), variable_fingerprint(name))).collect();
        let folder = paths::file_name(&draft.folder);
        let record = Record { key: recipe.key.clone(), folder, inputs, variables, outputs };
        let Ok(text) = serde_json::to_vec(&record) else {
            return Ok(Stored { folder: draft.folder, fingerprint: None });
        };
        let replaced = self.record(recipe);
        write_atomic(&self.record_path(recipe), &text)?;
        fs::remove_file(self.stale.join(&record.folder))?;
        if let Some(replaced) = replaced {
            File::create(self.stale.join(replaced.folder))?;
        }
        Ok(record.stored_in(draft.folder))
    }

    fn record_path(&self, recipe: &Recipe) -> PathBuf {
        self.folder.join(format!("{}.json", slot(recipe)))
    }

    fn record(&self, recipe: &Recipe) -> Option<Record> {
        let record: Record = serde_json::from_slice(&fs::read(self.record_path(recipe)).ok()?).ok()?;
        (record.folder.starts_with(&slot(recipe)) && !record.folder.contains(['/', '\\'])).then_some(record)
    }

    /// Content for the user's files, so that a fresh checkout keeps its builds; size and time for the system's many.
    fn fingerprint(&self, recipe: &Recipe, path: &Path) -> Option<String> {
        if !path.is_file() {
            return None;
        }
        if !path.starts_with(&self.root) {
            return Some(stamp(path));
        }
        Some(format!("{} {}", hash_file(path).ok()?, recipe.contenders(path)))
    }
}

/// A hash, since the value may be a secret.
fn variable_fingerprint(name: &str) -> String {
    blake3::hash(format!("{:?}", std::env::var_os(name)).as_bytes()).to_string()
}

/// Names what is built, whatever its content: a readable part, and a part that keeps namesakes apart.
fn slot(recipe: &Recipe) -> String {
    let request = recipe.request;
    let place = request.source.path.strip_prefix(&recipe.project.root).unwrap_or(&request.source.path);

    let what = format!(
        "{:?}",
        (
            place,
            recipe.project.tag(),
            &request.source.language.id,
            request.function,
            request.checked,
            request.sandbox.is_some()
        )
    );
    let readable: String =
        paths::stem(&request.source.path).chars().filter(char::is_ascii_alphanumeric).take(20).collect();
    format!("{readable}_{}", &blake3::hash(what.as_bytes()).to_hex()[..16])
}
