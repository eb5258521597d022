//! Source files that are judged where they lie, and what a contestant needs around them.

mod everyday;
mod finding;
mod layouts;
mod libraries;
mod making;
mod opening;
mod random_folders;
mod tools;

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use crate::support::{Outcome, Workspace};

const SUM: &str = "print(sum(map(int, input().split())))\n";

/// Keeps the builds out of the real cache folder.
fn command(folder: &Workspace, args: &[&str]) -> Command {
    let mut command = folder.command(args);
    command.env("XDG_CACHE_HOME", folder.root().with_file_name("cache"));
    command
}

fn judge(folder: &Workspace, args: &[&str]) -> Outcome {
    command(folder, args).output().unwrap().into()
}

fn typed(folder: &Workspace, args: &[&str], stdin: &str) -> Outcome {
    let file = folder.temp().join("typed");
    fs::write(&file, stdin).unwrap();
    command(folder, args).stdin(File::open(file).unwrap()).output().unwrap().into()
}

fn report(folder: &Workspace, args: &[&str]) -> Outcome {
    judge(folder, &[args, &["--json", "-"]].concat())
}

fn everything_in(folder: &Workspace) -> Vec<PathBuf> {
    walkdir::WalkDir::new(folder.root())
        .sort_by_file_name()
        .into_iter()
        .map(|it| it.unwrap().into_path())
        .collect()
}

/// Each source that `judge list` finds, with the names of its cases.
fn listed(folder: &Workspace, path: &str) -> String {
    let outcome = judge(folder, &["list", path, "-v", "--allow-skips"]);
    let words = outcome.exits(0).stdout.lines().filter(|line| !line.starts_with("note:")).map(|line| {
        line.strip_prefix("  case ")
            .map_or_else(|| format!("{}:", line.split(' ').next().unwrap()), str::to_owned)
    });
    words.collect::<Vec<_>>().join(" ")
}
