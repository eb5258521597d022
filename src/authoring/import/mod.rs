//! Reads cases from a zip, a folder or another tool's file. Touches nothing in the problem.

mod archive;
mod imported;

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::cases::{Content, NewCase};
use super::names;
use crate::formats::tools::{Stored, Unsupported, cargo_compete, cph, read_tool_file};
use crate::formats::{Paired, find_cases};
use crate::support::error::{Error, Result};
use crate::support::names::is_ignored;
use crate::support::paths;

pub use imported::Imported;

const ERRORS_SHOWN: usize = 10;

/// The caller adds the path to any error.
pub fn read(path: &Path, largest: u64) -> Result<Imported> {
    let kind = fs::metadata(path).map_err(|error| Error::system(&error).advice("check the path"))?;
    let mut imported = match paths::extension(path).to_lowercase().as_str() {
        _ if kind.is_dir() => refuse_links(path).and_then(|()| from_folder(path))?,
        "prob" => from_tool(cph::parse(&read_tool_file(path)?, None)?)?,
        "yml" | "yaml" => from_tool(cargo_compete::parse(&read_tool_file(path)?)?)?,
        extension if kind.is_file() && (extension == "zip" || archive::is_zip(path)) => {
            let unpacked = archive::unpack(path, largest)?;
            let imported = from_folder(&archive::top(unpacked.path()))?;
            Imported { _unpacked: Some(unpacked), ..imported }
        }
        _ => {
            return Err(Error::new("not a zip, a folder, a cph .prob file or a cargo-compete .yml")
                .advice("unpack other archives first, and use `judge add` for a single case"));
        }
    };
    if imported.cases.is_empty() {
        let advice = "name files in pairs such as 1.in and 1.out";
        return Err(
            Error::new("holds no cases").advice(imported.notes.first().map_or(advice, String::as_str))
        );
    }
    for case in &mut imported.cases {
        case.name = names::repaired(&case.name);
    }
    Ok(imported)
}

fn from_tool(stored: Stored) -> Result<Imported> {
    let Stored { cases, unread, settings, folders, unsupported, mut notes, .. } = stored;
    notes.splice(..0, unread.iter().map(Error::to_string));
    match unsupported {
        Some(Unsupported::Interactive) => {
            return Err(Error::new("the problem is interactive, so its samples cannot be used as cases")
                .advice("write an interactor.* and cases for it"));
        }
        Some(Unsupported::Checker) => notes.push("its checker was not imported; add a checker.*".into()),
        None => {}
    }
    notes.extend(folders.iter().map(|folder| format!("if its folder {folder} has cases, import that too")));
    Ok(Imported { cases: NewCase::from_texts(cases), settings, notes, ..Imported::default() })
}

fn from_folder(folder: &Path) -> Result<Imported> {
    let paired = find_cases(folder, folder);
    let mut notes = Vec::from_iter(paired.note(folder));
    if let Some(labels) = archive::archives_in(folder) {
        notes.push(format!("{labels}: not unpacked; if it holds cases, import it too"));
    }
    let Paired { cases, errors, .. } = paired;
    if !errors.is_empty() {
        let shown = Error::joined(&errors[..errors.len().min(ERRORS_SHOWN)]);
        return Err(Error::new(format!(
            "some files are not in a pair of input and answer, so nothing was imported\n{shown}"
        )));
    }
    let cases = cases.into_iter().map(|case| NewCase {
        name: case.name,
        input: Content::File(case.input),
        expected: case.expected.map(Content::File),
    });
    Ok(Imported { cases: cases.collect(), notes, ..Imported::default() })
}

/// A link in someone else's folder could copy any file of the user's into the workspace.
fn refuse_links(folder: &Path) -> Result<()> {
    let walk = WalkDir::new(folder).min_depth(1).into_iter();
    let visible = walk.filter_entry(|entry| !is_ignored(&paths::file_name(entry.path())));
    match visible.flatten().find(walkdir::DirEntry::path_is_symlink) {
        Some(link) => Err(Error::new(format!("{} is a link", paths::label(folder, link.path())))
            .advice("replace it with the file itself")),
        None => Ok(()),
    }
}
