//! Cleaning up after programs, and putting the system's errors into words.

use std::path::Path;
use std::{fs, io};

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
