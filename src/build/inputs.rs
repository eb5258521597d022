//! The files and variables that a compiler has read.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::makefile::prerequisites;
use super::recipe::Recipe;

/// What a compiler says it read.
#[derive(Default)]
pub struct CompilerInputs {
    pub files: BTreeSet<PathBuf>,
    /// The environment variables that it read, as for Rust's `option_env!`.
    pub variables: Vec<String>,
    /// The CPU time that it took.
    pub cpu: Duration,
}

/// Reads the makefile rule that the compiler left in `folder`.
pub fn listed_inputs(recipe: &Recipe, folder: &Path) -> CompilerInputs {
    let rule = fs::read(folder.join("program.d")).unwrap_or_default();
    let rule = String::from_utf8_lossy(&rule);
    let mut inputs = CompilerInputs::default();
    for name in prerequisites(&rule) {
        let file = recipe.working_folder().join(name);
        if !file.starts_with(folder) {
            inputs.files.insert(file);
        }
    }
    for line in rule.lines() {
        if let Some(assignment) = line.strip_prefix("# env-dep:") {
            inputs.variables.extend(assignment.split('=').next().map(str::to_owned));
        }
    }
    inputs
}
