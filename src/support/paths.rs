//! Paths as users see them and as programs need them.

use std::env;
use std::path::{Component, Path, PathBuf};

use super::names::composed;

/// `path` with `/`, relative to `root` if it lies inside.
pub fn label(root: &Path, path: &Path) -> String {
    let text = composed(path.strip_prefix(root).unwrap_or(path));
    if cfg!(windows) { text.replace('\\', "/") } else { text }
}

/// `path` as seen from `base`, with `.` and `..` resolved.
pub fn absolute(base: &Path, path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in base.join(path).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => {
                // The parent of a link is the parent of its target.
                if resolved.is_symlink() {
                    resolved = real(&resolved);
                }
                resolved.pop();
            }
            _ => resolved.push(part),
        }
    }
    resolved
}

/// `path` with links resolved where it exists, without the `\\?\` that compilers on Windows refuse.
pub fn real(path: &Path) -> PathBuf {
    let Ok(resolved) = path.canonicalize() else { return path.to_owned() };
    match resolved.to_str().and_then(|text| text.strip_prefix(r"\\?\")) {
        Some(plain) if plain.get(1..2) == Some(":") => plain.into(),
        _ => resolved,
    }
}

/// Finds a program as a shell would: from `base` if the word has a folder in it, else on `PATH`.
pub fn find_program(base: &Path, word: &str) -> Option<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".cmd", ".bat", ""] } else { &[""] };
    let in_folder = |folder: &Path| {
        let mut candidates =
            endings.iter().map(|ending| absolute(folder, format!("{word}{ending}").as_ref()));
        candidates.find(|candidate| is_executable(candidate))
    };
    if word.contains(std::path::is_separator) {
        return in_folder(base);
    }
    env::split_paths(&env::var_os("PATH")?).find_map(|folder| in_folder(&base.join(folder)))
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| {
        #[cfg(unix)]
        if std::os::unix::fs::PermissionsExt::mode(&file.permissions()) & 0o111 == 0 {
            return false;
        }
        file.is_file()
    })
}

pub fn file_name(path: &Path) -> String {
    composed(path.file_name().unwrap_or_default())
}

pub fn stem(path: &Path) -> String {
    composed(path.file_stem().unwrap_or_default())
}

pub fn extension(path: &Path) -> &str {
    path.extension().and_then(|extension| extension.to_str()).unwrap_or("")
}

pub fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
