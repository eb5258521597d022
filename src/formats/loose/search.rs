//! Finding the sources under a folder.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use crate::formats::project::find_root;
use crate::formats::walk;
use crate::language::Languages;
use crate::support::names::{is_ignored, natural_order};
use crate::support::paths;
use crate::support::text::quoted;

/// Each marks a folder that a tool fills: Cargo's `target`, a virtual environment, CMake's build.
const TOOL_MARKS: [&str; 3] = ["CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt"];

/// In natural order. Messages give paths from `start`.
pub fn sources(start: &Path, top: &Path, languages: &Languages, errors: &mut Vec<String>) -> Vec<PathBuf> {
    let workspaces = RefCell::new(Vec::new());
    let found = walk::files(top, |path| {
        let name = paths::file_name(path);
        if name == "problems" && path.is_dir() && find_root(path) == path.parent() {
            workspaces.borrow_mut().push(in_workspace(start, path, paths::parent(path)));
            return false;
        }
        !(is_ignored(&name) || path.is_dir() && TOOL_MARKS.iter().any(|mark| path.join(mark).is_file()))
    });
    errors.extend(workspaces.take());
    errors.extend(found.faults.iter().map(|(path, cause)| format!("{}: {cause}", paths::label(start, path))));
    let mut files = found.files;
    files.retain(|file| languages.of(file, None).is_some());
    files.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
    files
}

/// Its checkers and limits would be missed if its files were judged where they lie.
pub fn in_workspace(start: &Path, path: &Path, root: &Path) -> String {
    let root = paths::label(start, root);
    let command = if root.is_empty() { "judge".into() } else { format!("judge -C {}", quoted(&root)) };
    format!("{}: belongs to a workspace; judge that with `{command}`", paths::label(start, path))
}
