//! Reading and writing files so that a failure never leaves half of one.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use tempfile::NamedTempFile;

/// Replaces `path`, making its folder if need be. A reader sees the old content or the new.
pub fn write_atomic(path: &Path, content: &[u8]) -> io::Result<()> {
    staged(path, content)?.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Like `write_atomic`, but fails with `AlreadyExists` rather than replace a file.
pub fn write_new(path: &Path, content: impl Read) -> io::Result<()> {
    staged(path, content)?.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}

/// Leaves an equal file untouched, so that editors and Cargo see no change.
pub fn write_if_changed(path: &Path, content: &[u8]) -> io::Result<()> {
    if fs::read(path).is_ok_and(|old| old == content) { Ok(()) } else { write_atomic(path, content) }
}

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

/// Removes a folder even where a program took the permissions away.
pub fn remove_tree(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(_) if fs::symlink_metadata(folder).is_ok_and(|entry| !entry.is_dir()) => fs::remove_file(folder),
        Err(_) => {
            unlock(folder);
            fs::remove_dir_all(folder)
        }
        done => done,
    }
}

fn unlock(folder: &Path) {
    #[cfg(unix)]
    let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            unlock(&entry.path());
        }
    }
}

/// The system's error in plain words, with the next step where there is a usual one.
pub fn explain(error: &io::Error) -> String {
    let text = error.to_string();
    // The number means nothing to users.
    let number = error.raw_os_error().map(|number| format!(" (os error {number})"));
    let cause = text.trim_end_matches(&number.unwrap_or_default());
    format!("{cause}{}", next_step(error))
}

fn next_step(error: &io::Error) -> &'static str {
    #[cfg(unix)]
    match error.raw_os_error() {
        Some(libc::EMFILE | libc::ENFILE) => return "; raise `ulimit -n` or lower --jobs",
        Some(libc::ELOOP) => return "; remove the link that loops",
        _ => {}
    }
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "; free some disk space",
        io::ErrorKind::PermissionDenied => "; check its permissions",
        _ => "",
    }
}
