//! The package's files as a whole: what would otherwise be left out without a word.

use std::path::Path;

use walkdir::WalkDir;

use crate::formats::package::PackageReader;
use crate::formats::package::folders::{is_ignored, is_link_to_build_product};
use crate::support::error::{Error, Result};
use crate::support::names::nearest;
use crate::support::paths;

/// The folders that have a say in verdicts.
const JUDGED: [&str; 8] = [
    "data",
    "include",
    "input_format_validators",
    "input_validators",
    "output_validator",
    "output_validators",
    "static_validator",
    "submissions",
];
const OTHERS: [&str; 5] =
    ["answer_validators", "input_generators", "input_visualizer", "output_visualizer", "solution"];

const NOT_CHECKED: &str = "not checked in Kattis packages: statements, attachments, generators, visualizers, credits, \
    licences, line ends, encodings, whether a submission writes files, and its stderr's share of the output limit";

pub fn check(package: &mut PackageReader) -> Result<()> {
    package.self_check.notes.push(NOT_CHECKED.into());
    for entry in package.entries(&package.place.folder)? {
        let name = paths::file_name(&entry);
        if JUDGED.contains(&name.as_str()) {
            check_files(package, &entry)?;
        } else if entry.is_dir()
            && misspelt(&entry, &[&JUDGED[..], &OTHERS].concat()).is_some_and(|it| JUDGED.contains(&it))
        {
            unread(package, &entry, &JUDGED, "")?;
        }
    }
    Ok(())
}

fn check_files(package: &mut PackageReader, folder: &Path) -> Result<()> {
    let home = paths::real(&package.place.folder);
    let mut walk = WalkDir::new(folder).follow_root_links(folder.exists()).sort_by_file_name().into_iter();
    let mut has_odd_name = false;
    let mut has_outer_link = false;
    while let Some(entry) = walk.next() {
        // Whoever reads that folder says why it cannot be read.
        let Ok(entry) = entry else { continue };
        let path = entry.path();
        let name = paths::file_name(entry.path());
        let is_program = package.project.config.languages.of(path, None).is_some();
        if is_ignored(path) {
            let is_lock = name.starts_with("._") || name.starts_with(".#");
            if !is_lock && (is_program || paths::extension(path) == "in" || name.starts_with('-')) {
                package.note(
                    path,
                    "left out, since the format ignores names that start with this character; rename it",
                );
            }
            if entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
        } else if !path.exists() && !is_link_to_build_product(path) {
            let cause = "a symbolic link that leads to nothing";
            return Err(Error::new(cause).at(package.label(path)).advice("fix or remove it"));
        } else if !has_outer_link
            && entry.path_is_symlink()
            && path.exists()
            && !paths::real(path).starts_with(&home)
        {
            has_outer_link = true;
            package.note(path, "a link out of the package, which the format forbids; it is followed anyway");
        } else if !has_odd_name
            && name.contains(|it: char| !it.is_ascii_alphanumeric() && !"_.-+".contains(it))
        {
            has_odd_name = true;
            package.note(path, "contest systems ignore a name with such characters; it is used anyway");
        }
    }
    Ok(())
}

/// A file or folder that nothing reads. If it was meant to be one of `names`, judging without it would mislead.
pub fn unread(package: &mut PackageReader, path: &Path, names: &[&str], note: &str) -> Result<()> {
    if let Some(name) = misspelt(path, names) {
        let advice = format!("did you mean {name}?");
        return Err(Error::new("the format has no such name").at(package.label(path)).advice(advice));
    }
    if !note.is_empty() {
        package.note(path, note);
    }
    Ok(())
}

/// The one of `names` that is nearly that of `path`, and is missing beside it.
fn misspelt<'a>(path: &Path, names: &[&'a str]) -> Option<&'a str> {
    let given = paths::file_name(path).to_lowercase();
    let name = nearest(&given, names.iter().copied())?;
    let is_near = name.len().abs_diff(given.len()) <= 2 && given.chars().next() == name.chars().next();
    (is_near && !path.with_file_name(name).exists()).then_some(name)
}
