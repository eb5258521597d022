//! The commands from `init` to `bundle`, through the real binary.

mod add;
mod bless;
mod bundle;
mod failed;
mod help;
mod import;
mod listen;
mod making;
pub mod running;
mod walk;
#[cfg(target_os = "linux")]
mod warm_compilers;
mod watch;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::support::{SUM, Workspace};

/// A workspace whose one problem, `sum`, has no cases yet.
fn with_sum() -> Workspace {
    let workspace = Workspace::new();
    workspace.file("problems/sum.rs", SUM);
    workspace
}

/// Every file and folder under `folder` but the judge's own, with its content.
fn tree(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder).min_depth(1).into_iter();
    let entries = entries.filter_entry(|entry| entry.file_name() != "target").map(Result::unwrap);
    entries.map(|entry| (entry.path().to_owned(), std::fs::read(entry.path()).unwrap_or_default())).collect()
}

/// The files under a folder of the workspace, sorted and joined by spaces.
fn files(workspace: &Workspace, folder: &str) -> String {
    let top = workspace.path(folder);
    let files = tree(&top).into_keys().filter(|path| path.is_file());
    let names = files.map(|path| path.strip_prefix(&top).unwrap().to_string_lossy().replace('\\', "/"));
    names.collect::<Vec<_>>().join(" ")
}

/// Asserts that the command fails with these words and changes no file.
#[track_caller]
fn refuses(workspace: &Workspace, args: &[&str], words: &str) {
    let around = workspace.root().parent().unwrap();
    let before = tree(around);
    workspace.judge(args).exits(2).says(words);
    assert_eq!(tree(around), before, "{args:?} left something behind");
}
