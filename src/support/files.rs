//! Reading and writing files so that a failure never leaves half of one.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::UNIX_EPOCH;

use process::hold_interrupts;
pub use process::{describe_io_error, remove_tree};
use tempfile::NamedTempFile;

/// Replaces `path`, making its folder if need be. A reader sees the old content or the new.
pub fn write_atomic(path: &Path, content: &[u8]) -> io::Result<()> {
    let _hold = hold_interrupts();
    staged(path, content)?.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Like `write_atomic`, but fails with `AlreadyExists` rather than replace a file.
pub fn write_new(path: &Path, content: impl Read) -> io::Result<()> {
    let _hold = hold_interrupts();
    staged(path, content)?.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}

/// Leaves an equal file untouched, so that editors and Cargo see no change.
pub fn write_if_changed(path: &Path, content: &[u8]) -> io::Result<()> {
    if fs::read(path).is_ok_and(|old| old == content) { Ok(()) } else { write_atomic(path, content) }
}

/// Writes `content` to a temporary file beside `path`, ready to be renamed to it.
pub fn staged(path: &Path, mut content: impl Read) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Opened by hand to get the usual permissions, not those of a private temporary file.
    let mut file =
        tempfile::Builder::new().prefix(".judge-").make_in(folder, |path| File::create_new(path))?;
    io::copy(&mut content, file.as_file_mut())?;
    Ok(file)
}

pub fn hash_file(path: &Path) -> io::Result<blake3::Hash> {
    Ok(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize())
}

/// A file's size and time of change. Empty if it is not there.
pub fn stamp(path: &Path) -> String {
    let Ok(file) = fs::metadata(path) else { return String::new() };
    match file.modified().map(|time| time.duration_since(UNIX_EPOCH)) {
        Ok(Ok(time)) => format!("{} {time:?}", file.len()),
        _ => String::new(),
    }
}
