//! A launcher's private folders: one that programs run in, and one for the judge's temporary files.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::files::remove_tree;
use crate::io_error::describe_io_error;

pub struct Scratch {
    pub root: PathBuf,
    pub run: PathBuf,
    pub files: PathBuf,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        Self::make().map_err(|error| {
            let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
            io::Error::other(format!(
                "cannot make a scratch folder in {} (set by {variable}): {}",
                env::temp_dir().display(),
                describe_io_error(&error)
            ))
        })
    }

    fn make() -> io::Result<Self> {
        let private = &mut fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(private, 0o700);
        // Unlike `tempdir`, this passes on the system's error as it is.
        let made = tempfile::Builder::new()
            .prefix("judge-")
            .disable_cleanup(true)
            .make(|path| private.create(path))?;
        let root = made.path().to_owned();
        let root = dunce::canonicalize(&root).unwrap_or(root);
        let scratch = Self { run: root.join("run"), files: root.join("files"), root };
        fs::create_dir(&scratch.run)?;
        fs::create_dir(&scratch.files)?;
        Ok(scratch)
    }
}

/// Looking costs far less than making a new folder for each run, and most programs leave nothing.
pub fn make_empty(folder: &Path) -> io::Result<()> {
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
        return Ok(());
    }
    remove_tree(folder)?;
    fs::create_dir_all(folder)
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = remove_tree(&self.root);
    }
}
