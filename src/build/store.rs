//! Builds on disk. Each has a folder of its own that never changes once it is complete, so judges that share
//! a workspace cannot disturb each other, and a failed build cannot leave an older program in use.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::file_state::{content_hash, last_touched};
use super::inputs::CompilerInputs;
use super::owners::{note_owner, take_orphans};
use super::recipe::Recipe;
use super::request::Failure;
use crate::formats::walk;
use crate::language::Standard;
use crate::model::Project;
use crate::support::digest::digest;
use crate::support::error::Error;
use crate::support::files::{hash_file, remove_tree, stamp, write_atomic};
use crate::support::locks::open_lock;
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
    pub began: SystemTime,
}

/// The result of a try that worked.
pub struct Compiled {
    pub draft: Draft,
    pub inputs: CompilerInputs,
    pub standard: Option<Standard>,
}

pub struct StoredBuild {
    pub folder: PathBuf,
    /// Of all that went into the build. Unknown if a file was saved while it ran.
    pub fingerprint: Option<blake3::Hash>,
    pub older_standard: Option<String>,
}

/// The latest good build of one source.
#[derive(Serialize, Deserialize)]
struct LatestBuild {
    key: String,
    folder: String,
    /// The files that the compiler read, each with its fingerprint.
    inputs: Vec<(PathBuf, String)>,
    /// The environment variables that it read, each with its fingerprint.
    variables: Vec<(String, String)>,
    /// The files that it made, each with its fingerprint, so that a damaged one is never run.
    outputs: Vec<(PathBuf, String)>,
    older_standard: Option<String>,
    /// Where the judge cannot know all that the compiler read: a hash of what it made. It then runs every time.
    product: Option<String>,
}

impl LatestBuild {
    fn stored_in(&self, folder: PathBuf) -> StoredBuild {
        let inputs: Vec<_> = self.inputs.iter().map(|(file, then)| (path_bytes(file), then)).collect();
        StoredBuild {
            folder,
            fingerprint: Some(digest(&(&self.key, inputs, &self.variables, &self.product))),
            older_standard: self.older_standard.clone(),
        }
    }
}

impl Store {
    pub fn open(project: &Project) -> io::Result<Self> {
        let folder = project.state.join("build");
        let stale = folder.join("stale");
        fs::create_dir_all(&stale)?;
        let lock = open_lock(&folder.join("lock"))?;
        if lock.try_lock().is_ok() {
            remove_unused_builds(project, &folder, &stale)?;
            // Wine reports an error here although it has unlocked.
            let _ = lock.unlock();
        }
        // Where the file system has no locks, nothing is ever removed.
        let _ = lock.lock_shared();
        Ok(Self { root: project.root.clone(), folder, stale, _lock: lock })
    }

    pub fn find(&self, recipe: &Recipe) -> Option<StoredBuild> {
        let record = read_record(&self.folder, &slot(recipe))?;
        let folder = self.folder.join(&record.folder);
        if record.key != recipe.key || record.product.is_some() || !folder.is_dir() {
            return None;
        }
        for (file, fingerprint) in &record.inputs {
            if self.fingerprint(recipe, &self.root.join(file))? != *fingerprint {
                return None;
            }
        }
        let is_current = record.variables.iter().all(|(name, then)| variable_fingerprint(name) == *then)
            && record.outputs.iter().all(|(file, then)| output_fingerprint(&folder.join(file)) == *then);
        is_current.then(|| record.stored_in(folder))
    }

    pub fn begin(&self, recipe: &Recipe) -> io::Result<Draft> {
        let folder =
            tempfile::Builder::new().prefix(&format!("{}-", slot(recipe))).tempdir_in(&self.folder)?.keep();
        let marker = File::create(self.stale.join(paths::file_name(&folder)))?;
        // The file system's own clock, which is the one that stamps the sources.
        Ok(Draft { folder, began: marker.metadata()?.modified()? })
    }

    /// Records a finished build for reuse.
    pub fn keep(&self, compiled: Compiled, recipe: &Recipe) -> io::Result<StoredBuild> {
        let record = self.record_of(&compiled, recipe);
        let draft = compiled.draft;
        // A path that is not Unicode cannot be written as JSON.
        let (Some(record), Ok(text)) = (&record, serde_json::to_vec(&record)) else {
            let older_standard = recipe.name_if_older(compiled.standard).map(str::to_owned);
            return Ok(StoredBuild { folder: draft.folder, fingerprint: None, older_standard });
        };
        let slot = slot(recipe);
        let replaced = read_record(&self.folder, &slot);
        if let Some(old) = &replaced
            && record.product.is_some()
            && record.product == Some(product_of(&self.folder.join(&old.folder)))
        {
            remove_tree(&draft.folder)?;
            return Ok(record.stored_in(self.folder.join(&old.folder)));
        }
        note_owner(recipe.project, &self.folder, &slot, &recipe.request.source.path);
        write_atomic(&record_path(&self.folder, &slot), &text)?;
        fs::remove_file(self.stale.join(&record.folder))?;
        if let Some(replaced) = replaced {
            File::create(self.stale.join(replaced.folder))?;
        }
        Ok(record.stored_in(draft.folder))
    }

    /// Returns `None` if a file was saved during the build, since it is then unknown which version went into it.
    fn record_of(&self, compiled: &Compiled, recipe: &Recipe) -> Option<LatestBuild> {
        let draft = &compiled.draft;
        let mut inputs = Vec::new();
        for file in &compiled.inputs.files {
            let name = file.strip_prefix(&self.root).unwrap_or(file);
            inputs.push((name.to_owned(), self.fingerprint(recipe, file)?));
        }
        for file in compiled.inputs.files.iter().chain(&recipe.inputs) {
            if was_saved_since(file, draft.began, *file == recipe.request.source.path) {
                return None;
            }
        }
        if !recipe.source_is_unchanged() {
            return None;
        }
        let mut outputs = Vec::new();
        for file in walk::files(&draft.folder, |_| true).files {
            outputs.push((file.strip_prefix(&draft.folder).ok()?.to_owned(), output_fingerprint(&file)));
        }
        let mut variables = Vec::new();
        for name in &compiled.inputs.variables {
            variables.push((name.clone(), variable_fingerprint(name)));
        }
        let language = &recipe.request.source.language;
        let knows_inputs = (language.has_known_compiler() && language.listing_flags().is_none())
            || draft.folder.join("program.d").is_file();
        Some(LatestBuild {
            key: recipe.key.clone(),
            folder: paths::file_name(&draft.folder),
            inputs,
            variables,
            outputs,
            older_standard: recipe.name_if_older(compiled.standard).map(str::to_owned),
            product: (!knows_inputs).then(|| product_of(&draft.folder)),
        })
    }

    /// Content for the user's files, so that a fresh checkout keeps its builds; size and time for the system's many.
    fn fingerprint(&self, recipe: &Recipe, path: &Path) -> Option<String> {
        if !path.is_file() {
            return None;
        }
        if !path.starts_with(&self.root) && recipe.is_installed(path) {
            return Some(stamp(path));
        }
        Some(format!("{} {}", hash_file(path).ok()?, recipe.shadowing_files(path)))
    }
}

pub fn unwritable(project: &Project, error: &io::Error) -> Failure {
    Error::unwritable(project.label(&project.state), error).into()
}

/// A program that has lost its permission to run is damaged too.
fn output_fingerprint(file: &Path) -> String {
    format!("{} {}", content_hash(file), which::which(file).is_ok())
}

/// Removes the builds whose sources are gone, and those that failed or were replaced.
fn remove_unused_builds(project: &Project, folder: &Path, stale: &Path) -> io::Result<()> {
    for slot in take_orphans(project, folder) {
        if let Some(record) = read_record(folder, &slot) {
            let _ = File::create(stale.join(record.folder));
        }
        let _ = fs::remove_file(record_path(folder, &slot));
    }
    for marker in fs::read_dir(stale)?.flatten() {
        if remove_tree(&folder.join(marker.file_name())).is_ok() {
            let _ = fs::remove_file(marker.path());
        }
    }
    Ok(())
}

fn record_path(store: &Path, slot: &str) -> PathBuf {
    store.join(format!("{slot}.json"))
}

fn read_record(store: &Path, slot: &str) -> Option<LatestBuild> {
    let record: LatestBuild = serde_json::from_slice(&fs::read(record_path(store, slot)).ok()?).ok()?;
    (record.folder.starts_with(slot) && !record.folder.contains(['/', '\\'])).then_some(record)
}

fn product_of(folder: &Path) -> String {
    let mut files = walk::files(folder, |_| true).files;
    files.sort();
    let hashes: Vec<_> = files.iter().map(|file| (paths::label(folder, file), content_hash(file))).collect();
    digest(&hashes).to_string()
}

fn was_saved_since(file: &Path, began: SystemTime, is_source: bool) -> bool {
    let Ok(metadata) = file.metadata() else { return false };
    let now = SystemTime::now();
    // The source was hashed before the clock was read, so a save in the same tick is not in doubt.
    if let Ok(saved) = metadata.modified()
        && (began..=now).contains(&saved)
        && !(is_source && saved == began)
    {
        return true;
    }
    last_touched(file).is_some_and(|touched| began < touched && touched <= now)
}

/// A hash, since the value may be a secret.
fn variable_fingerprint(name: &str) -> String {
    digest(&variable_bytes(name)).to_string()
}

pub fn variable_bytes(name: &str) -> Option<Vec<u8>> {
    std::env::var_os(name).map(OsString::into_encoded_bytes)
}

fn path_bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

/// Names what is built, whatever its content: a readable part, and a part that keeps namesakes apart.
fn slot(recipe: &Recipe) -> String {
    let request = recipe.request;
    let place = request.source.path.strip_prefix(&recipe.project.root).unwrap_or(&request.source.path);

    let kind =
        (request.function, request.checked, request.sandbox.is_some(), request.probe, request.trusts_syntax);
    let what = digest(&(path_bytes(place), recipe.project.tag(), &request.source.language.id, kind));
    let readable: String =
        paths::stem(&request.source.path).chars().filter(char::is_ascii_alphanumeric).take(20).collect();
    format!("{readable}_{}", &what.to_hex()[..16])
}
