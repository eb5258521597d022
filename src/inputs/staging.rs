//! The temporary files through which a worker's programs get an input and leave an output.

use std::fs;
use std::path::PathBuf;

use crate::run::Worker;
use crate::support::error::{Error, Result};

/// Returns a path in the worker's own temporary folder at which there is no file.
pub fn fresh_path(worker: &mut Worker, name: &str) -> Result<PathBuf> {
    let path = worker.launcher().map_err(|error| Error::system(&error))?.temp_path(name);
    // ext4 flushes a file that was truncated and written again, which costs more than a whole run.
    let _ = fs::remove_file(&path);
    Ok(path)
}

/// Puts an input where this worker's programs can read it, until the next one is staged.
pub fn stage(worker: &mut Worker, input: &[u8]) -> Result<PathBuf> {
    let path = fresh_path(worker, "staged.in")?;
    fs::write(&path, input).map_err(|error| Error::unwritable(path.display(), &error))?;
    Ok(path)
}
