//! Finds problems and pairs their case files. Knows nothing of running them.

mod case_folders;
mod cases;
mod layout;
mod load;
pub mod package;
mod schemes;
mod strays;
pub mod walk;

use std::path::Path;
use std::sync::Arc;

pub use case_folders::CaseFolders;
pub use cases::find_cases;
pub use layout::{Layout, Listing, is_main};
pub use load::{expect_keys, load_problem, source};
pub use schemes::expected_path_for;

use anyhow::{Result, anyhow};

use crate::config::Config;
use crate::model::Project;
use crate::support::paths;

/// The nearest folder, from `start` upward, that is a workspace's root.
pub fn find_root(start: &Path) -> Option<&Path> {
    start.ancestors().find(|folder| {
        walk::settings_file(folder, "judge.toml").is_some()
            || (folder.join("problems").is_dir() && folder.join("cases").is_dir())
    })
}

/// The workspace that `start` lies in.
pub fn find_workspace(start: &Path) -> Result<Arc<Project>> {
    let root = find_root(start).ok_or_else(|| {
        anyhow!(
            "{}: no workspace here or above (a folder with judge.toml, or with both problems/ and cases/); \
                 make one with `judge init`, or judge one file with --solution FILE --cases DIR",
            start.display()
        )
    })?;
    let config = match walk::settings_file(root, "judge.toml") {
        Some(path) => Config::read(&path, &paths::label(root, &path))?,
        None => Config::default(),
    };
    Ok(Arc::new(Project { root: root.to_owned(), config, state: root.join("target").join("judge") }))
}

/// For judging outside any workspace. Builds go to the user's cache, so that `folder` stays as it is.
pub fn outside_workspace(folder: &Path) -> Arc<Project> {
    let cache = paths::user_cache();
    let state = cache.unwrap_or_else(|| folder.join("target")).join("judge");
    Arc::new(Project { root: folder.to_owned(), config: Config::default(), state })
}
