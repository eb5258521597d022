//! Paths as users see them and as programs need them.

use std::env;
use std::path::{Component, Path, PathBuf};

use etcetera::BaseStrategy;

use super::names::composed;

/// `path` with `/`, relative to `root` if it lies inside.
pub fn label(root: &Path, path: &Path) -> String {
    let text = composed(path.strip_prefix(root).unwrap_or(path));
    if cfg!(windows) { text.replace('\\', "/") } else { text }
}

/// The labels of the first few of `paths`, and how many follow. Returns `None` if there are no paths.
pub fn some_labels(root: &Path, paths: &[PathBuf]) -> Option<String> {
    const SHOWN: usize = 10;
    let labels: Vec<_> = paths.iter().take(SHOWN).map(|path| label(root, path)).collect();
    let rest = if paths.len() > SHOWN { format!(" and {} more", paths.len() - SHOWN) } else { String::new() };
    (!labels.is_empty()).then(|| labels.join(", ") + &rest)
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
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// Like `real`, but it also resolves the folder of a file that does not exist yet.
pub fn real_even_if_missing(path: &Path) -> PathBuf {
    match path.file_name() {
        Some(name) if !path.exists() => real(parent(path)).join(name),
        _ => real(path),
    }
}

/// Finds a program as a shell would: from `base` if the word has a folder in it, else on `PATH`.
pub fn find_program(base: &Path, word: &str) -> Option<PathBuf> {
    let found = which::which_in(word, env::var_os("PATH"), base).ok()?;
    Some(absolute(base, &found))
}

/// `XDG_CACHE_HOME` on every system, else `~/.cache`, or `LOCALAPPDATA` on Windows.
pub fn user_cache() -> Option<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    if chosen.is_some() {
        return chosen;
    }
    let usual = etcetera::choose_base_strategy().ok()?.cache_dir();
    usual.is_absolute().then_some(usual)
}

/// Whether it lies where the system installs programs and libraries.
pub fn is_system(path: &Path) -> bool {
    const FOLDERS: &str = "/usr /bin /lib /lib64 /etc /dev /proc /sys /nix /Library /System /Applications";
    FOLDERS.split(' ').any(|folder| path.starts_with(folder))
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

pub fn is_header(path: &Path) -> bool {
    ["h", "hh", "hpp", "hxx", "inc"].iter().any(|known| known.eq_ignore_ascii_case(extension(path)))
}
