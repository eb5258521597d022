//! Unpacks a zip that may be careless or hostile into a temporary folder.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::ZipArchive;

use crate::process::interruption;
use crate::support::files::explain;
use crate::support::names::is_passed_over;
use crate::support::paths;
use crate::support::text::{clip, thousands};
use crate::support::units::show_size;

const MOST_ENTRIES: usize = 100_000;
const DEEPEST: usize = 32;

pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"PK\x03\x04"
}

pub fn unpack(path: &Path, largest: u64) -> Result<TempDir, String> {
    let file = File::open(path).map_err(|error| format!("cannot be read: {}", explain(&error)))?;
    let mut archive = ZipArchive::new(BufReader::new(file))
        .map_err(|error| format!("not a readable zip ({error}); download it again"))?;
    let too_large =
        || format!("unpacks to more than {}; if that is right, raise --max-size", show_size(largest));
    if archive.len() > MOST_ENTRIES {
        return Err(format!("has more than {} entries; split it", thousands(MOST_ENTRIES as u64)));
    } else if archive.has_duplicate_names() {
        return Err("has two entries of one name; unpack it and import the folder".into());
    } else if archive.decompressed_size().is_some_and(|size| size > largest.into()) {
        return Err(too_large());
    }

    let folder = tempfile::Builder::new().prefix("judge-import-").tempdir();
    let folder = folder.map_err(|error| format!("there is no temporary folder: {}", explain(&error)))?;
    let mut room = largest;
    for index in 0..archive.len() {
        if interruption().is_some() {
            return Err("interrupted; nothing was added".into());
        }
        let unreadable = |error| format!("cannot be unpacked ({error}); unpack it and import the folder");
        let mut entry = archive.by_index(index).map_err(unreadable)?;
        // Many archivers write UTF-8 without saying so.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name().map_err(unreadable)?.replace('\\', "/"),
        };
        let about = |fault: &str| format!("its entry {} {fault}", clip(&name, 200));
        if entry.is_symlink() {
            return Err(about("is a link; make the archive with the file itself"));
        }
        let inside = place_of(&name).map_err(about)?;
        if name.ends_with('/') || inside.iter().any(|part| is_passed_over(&part.to_string_lossy())) {
            continue;
        }
        // The sizes that an archive declares may be false.
        let size = extract(&mut entry.by_ref().take(room + 1), &folder.path().join(inside));
        let size = size.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => about("clashes with another; rename one"),
            _ => about(&format!("cannot be unpacked: {}", explain(&error))),
        })?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(folder)
}

fn place_of(name: &str) -> Result<PathBuf, &'static str> {
    let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let names_drive = |part: &&str| part.get(1..2) == Some(":") || (cfg!(windows) && part.contains(':'));
    if name.starts_with('/') || parts.contains(&"..") || parts.iter().any(names_drive) {
        Err("would land outside the problem's cases; do not trust this archive")
    } else if parts.len() > DEEPEST {
        Err("lies too many folders deep; move it up")
    } else {
        Ok(parts.iter().collect())
    }
}

fn extract(content: &mut impl Read, path: &Path) -> io::Result<u64> {
    fs::create_dir_all(paths::parent(path))?;
    io::copy(content, &mut File::create_new(path)?)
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
