//! Unpacks a zip of cases into a temporary folder.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use process::interruption;
use tempfile::TempDir;

use crate::formats::walk;
use crate::support::archive::Unpacking;
use crate::support::error::{Error, Result};
use crate::support::names::is_ignored;
use crate::support::paths;

pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"PK\x03\x04"
}

pub fn unpack(path: &Path, largest: u64) -> Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("judge-import-").tempdir();
    let folder = folder.map_err(|error| Error::file("a temporary folder", "made", &error))?;
    let unpacking = Unpacking {
        largest,
        if_larger: "if that is right, raise --max-size",
        ignores: is_ignored,
        copies_links: false,
        is_interrupted: || interruption().is_some(),
    };
    unpacking.extract_with_inner_zips(path, folder.path())?;
    if let Some(labels) = archives_in(folder.path()) {
        return Err(Error::new(format!("holds {labels}, which may hold cases and cannot be unpacked"))
            .advice("unpack both archives yourself, and give the folder"));
    }
    Ok(folder)
}

/// Names some of the archives under `folder`, if it has any.
pub fn archives_in(folder: &Path) -> Option<String> {
    let mut archives = walk::visible_files(folder).files;
    archives.retain(|file| {
        ["zip", "7z", "rar", "tar", "gz"].contains(&paths::extension(file).to_lowercase().as_str())
    });
    archives.sort();
    paths::some_labels(folder, &archives)
}

/// The folder that was zipped, where the archive holds nothing else. It is no group of cases.
pub fn top(unpacked: &Path) -> PathBuf {
    let entries: Vec<_> = fs::read_dir(unpacked).into_iter().flatten().flatten().take(2).collect();
    match &entries[..] {
        [only] if only.path().is_dir() && !paths::stem(&only.path()).eq_ignore_ascii_case("in") => {
            only.path()
        }
        _ => unpacked.to_owned(),
    }
}
