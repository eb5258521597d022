//! The files of the crates that lie in folders.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use toml::Table;
use walkdir::WalkDir;

use super::text::text_of;
use crate::support::paths;

/// Of each dependency that has a `path`, and of those that it depends on in the same way.
pub fn crate_files(root: &Path, dependencies: &Table) -> Vec<PathBuf> {
    let mut due = folders_in(root, dependencies);
    let mut seen = BTreeSet::new();
    let mut files = Vec::new();
    while let Some(folder) = due.pop() {
        if !seen.insert(paths::real(&folder)) {
            continue;
        }
        let manifest: Table = text_of(&folder.join("Cargo.toml")).parse().unwrap_or_default();
        for kind in ["dependencies", "build-dependencies"] {
            if let Some(toml::Value::Table(table)) = manifest.get(kind) {
                due.extend(folders_in(&folder, table));
            }
        }
        // The crate's folder may be the workspace itself, so beside `src` only its loose files are taken.
        let beside = WalkDir::new(&folder).max_depth(1).follow_links(true).into_iter().flatten();
        let beside =
            beside.filter(|it| it.file_name() == "Cargo.toml" || paths::extension(it.path()) == "rs");
        let code = WalkDir::new(folder.join("src")).follow_links(true).into_iter();
        let code = code.filter_entry(|it| !it.file_name().to_string_lossy().starts_with('.')).flatten();
        files.extend(beside.chain(code).map(|entry| entry.into_path()).filter(|path| path.is_file()));
    }
    files
}

fn folders_in(base: &Path, dependencies: &Table) -> Vec<PathBuf> {
    let named = dependencies.values().filter_map(|entry| entry.get("path")?.as_str());
    named.map(|folder| paths::absolute(base, folder.as_ref())).collect()
}
