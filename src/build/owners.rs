//! Which source each entry of a folder of state was made for, so that it goes when its source does.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::model::Project;
use crate::support::files::write_atomic;

/// The ending of the list, which lies beside the folder. It is one file for all entries, since every run reads it.
const LIST: &str = "sources";

/// Failing only leaves the entry on disk for longer.
pub fn note_owner(project: &Project, folder: &Path, entry: &str, source: &Path) {
    // A workspace takes its own state along when it is moved.
    let is_own = project.tag().is_empty();
    let source = if is_own { source.strip_prefix(&project.root).unwrap_or(source) } else { source };
    let list = File::options().append(true).create(true).open(folder.with_extension(LIST));
    let _ = list.and_then(|mut list| list.write_all(line(entry, source).as_bytes()));
}

/// The entries whose sources are gone. They are taken off the list.
pub fn take_orphans(project: &Project, folder: &Path) -> Vec<String> {
    let text = fs::read_to_string(folder.with_extension(LIST)).unwrap_or_default();
    let mut owners: BTreeMap<String, PathBuf> = text.lines().flat_map(serde_json::from_str).collect();
    let orphans = owners.extract_if(.., |_, source| !project.root.join(source).exists());
    let orphans = orphans.map(|(entry, _)| entry).filter(|entry| !entry.contains(['/', '\\'])).collect();
    if owners.len() < text.lines().count() {
        let kept: String = owners.iter().map(|(entry, source)| line(entry, source)).collect();
        let _ = write_atomic(&folder.with_extension(LIST), kept.as_bytes());
    }
    orphans
}

fn line(entry: &str, source: &Path) -> String {
    serde_json::to_string(&(entry, source)).unwrap_or_default() + "\n"
}
