//! Unpacks a zip that may be careless or hostile. It never makes a link, so no entry can lead out of the folder.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;
use zip::result::ZipError;

use super::error::{Error, Result};
use super::paths;
use super::text::{clip, thousands};
use super::units::show_size;

const MOST_ENTRIES: usize = 100_000;
const DEEPEST: usize = 32;
const LONGEST_LINK: u64 = 4096;
const UNPACK_BY_HAND: &str = "unpack it and give the folder";
const AVOID_LINKS: &str = "put the file itself into the archive, not a link";

pub struct Unpacking<'a> {
    /// Bytes in all files together.
    pub largest: u64,
    /// What to do about an archive that holds more.
    pub if_larger: &'a str,
    /// Asked about each part of an entry's name.
    pub ignores: fn(&str) -> bool,
    /// A link within the archive becomes a copy of its target. Otherwise it is refused.
    pub copies_links: bool,
    pub is_interrupted: fn() -> bool,
}

/// What may still be written.
struct Allowance {
    bytes: u64,
    files: usize,
}

/// A link in the archive, which becomes a copy of its target.
struct ArchivedLink {
    name: String,
    path: PathBuf,
    target: PathBuf,
}

impl Unpacking<'_> {
    /// The caller adds the archive's name to any error.
    pub fn extract(&self, zip: &Path, folder: &Path) -> Result<()> {
        self.extract_within(zip, folder, &mut self.allowance())
    }

    /// Also puts a folder in the place of each zip in it. The limits hold for all of them together.
    pub fn extract_with_inner_zips(&self, zip: &Path, folder: &Path) -> Result<()> {
        let mut allowance = self.allowance();
        self.extract_within(zip, folder, &mut allowance)?;
        let mut zips: Vec<_> =
            WalkDir::new(folder).sort_by_file_name().into_iter().flatten().map(DirEntry::into_path).collect();
        zips.retain(|file| paths::extension(file).eq_ignore_ascii_case("zip") && file.is_file());
        for inner in zips {
            let label = paths::label(folder, &inner);
            let mut place = inner.with_extension("");
            if place.exists() {
                place.as_mut_os_string().push("-zip");
            }
            if let Err(error) = self.extract_within(&inner, &place, &mut allowance) {
                return Err(Error {
                    advice: error.advice,
                    ..entry_error(&format!("{label}:"), &error.cause)
                });
            }
            fs::remove_file(&inner).map_err(|error| unwritable_entry(&label, &error))?;
        }
        Ok(())
    }

    fn allowance(&self) -> Allowance {
        Allowance { bytes: self.largest, files: MOST_ENTRIES }
    }

    fn extract_within(&self, zip: &Path, folder: &Path, allowance: &mut Allowance) -> Result<()> {
        let file = File::open(zip).map_err(|error| Error::cannot_be("read", &error))?;
        let mut archive = ZipArchive::new(BufReader::new(file)).map_err(|error| {
            Error::new(format!("not a readable zip ({error})")).advice("download it again")
        })?;
        if archive.len() > MOST_ENTRIES {
            return Err(too_many());
        } else if archive.has_duplicate_names() {
            return Err(Error::new("has two entries with the same name").advice(UNPACK_BY_HAND));
        } else if archive.decompressed_size().is_some_and(|size| size > self.largest.into()) {
            return Err(self.too_large());
        }
        let mut links = Vec::new();
        for index in 0..archive.len() {
            let mut entry = archive.by_index(index).map_err(unreadable_entry)?;
            // Many archivers write UTF-8 without saying so.
            let name = match str::from_utf8(entry.name_raw()) {
                Ok(name) => name.replace('\\', "/"),
                Err(_) => entry.name().map_err(unreadable_entry)?.replace('\\', "/"),
            };
            if entry.is_symlink() && !self.copies_links {
                return Err(entry_error(&name, "is a link").advice(AVOID_LINKS));
            }
            let inside = place_of(&name)?;
            if name.ends_with('/') || inside.iter().any(|part| (self.ignores)(&part.to_string_lossy())) {
                continue;
            } else if entry.is_symlink() {
                let target = io::read_to_string(entry.take(LONGEST_LINK)).unwrap_or_default();
                let path = folder.join(inside);
                let target = paths::absolute(paths::parent(&path), target.as_ref());
                links.push(ArchivedLink { name, path, target });
            } else {
                self.write(&name, &mut entry, &folder.join(inside), allowance)?;
            }
        }
        self.copy_links(links, folder, allowance)
    }

    fn copy_links(
        &self,
        mut links: Vec<ArchivedLink>,
        folder: &Path,
        allowance: &mut Allowance,
    ) -> Result<()> {
        // A link may lead to another, or to a folder that holds some, and then has to wait for those.
        for _ in 0..DEEPEST {
            let unfinished: HashSet<PathBuf> =
                links.iter().flat_map(|link| link.path.ancestors()).map(Path::to_owned).collect();
            let (ready, waiting): (Vec<_>, Vec<_>) = links.into_iter().partition(|link| {
                link.target.starts_with(folder) && link.target.exists() && !unfinished.contains(&link.target)
            });
            for link in &ready {
                self.copy_target(link, allowance)?;
            }
            links = waiting;
        }
        match links.first() {
            Some(link) => Err(entry_error(&link.name, "is a link that loops or leads out of the archive")
                .advice(AVOID_LINKS)),
            None => Ok(()),
        }
    }

    fn copy_target(&self, link: &ArchivedLink, allowance: &mut Allowance) -> Result<()> {
        for file in WalkDir::new(&link.target).into_iter().flatten() {
            if !file.file_type().is_file() {
                continue;
            }
            let inside = file.path().strip_prefix(&link.target).unwrap_or(&link.target);
            let mut content =
                File::open(file.path()).map_err(|error| unwritable_entry(&link.name, &error))?;
            self.write(&link.name, &mut content, &paths::absolute(&link.path, inside), allowance)?;
        }
        Ok(())
    }

    fn write(
        &self,
        name: &str,
        content: &mut dyn Read,
        path: &Path,
        allowance: &mut Allowance,
    ) -> Result<()> {
        if (self.is_interrupted)() {
            return Err(Error::new("interrupted while it was being unpacked"));
        }
        allowance.files = allowance.files.checked_sub(1).ok_or_else(too_many)?;
        // The sizes that an archive declares may be false.
        let size = fs::create_dir_all(paths::parent(path))
            .and_then(|()| io::copy(&mut content.take(allowance.bytes + 1), &mut File::create_new(path)?));
        let size = size.map_err(|error| unwritable_entry(name, &error))?;
        allowance.bytes = allowance.bytes.checked_sub(size).ok_or_else(|| self.too_large())?;
        Ok(())
    }

    fn too_large(&self) -> Error {
        Error::new(format!("unpacks to more than {}", show_size(self.largest))).advice(self.if_larger)
    }
}

fn too_many() -> Error {
    Error::new(format!("has more than {} entries", thousands(MOST_ENTRIES as u64))).advice("split it")
}

fn entry_error(name: &str, cause: &str) -> Error {
    Error::new(format!("its entry {} {cause}", clip(name, 200)))
}

fn unreadable_entry(error: ZipError) -> Error {
    Error::new(format!("cannot be unpacked ({error})")).advice(UNPACK_BY_HAND)
}

fn unwritable_entry(name: &str, error: &io::Error) -> Error {
    if error.kind() == ErrorKind::AlreadyExists {
        return entry_error(name, "clashes with the name of another entry").advice("rename one");
    }
    let refusal = Error::cannot_be("unpacked", error);
    Error { advice: refusal.advice, ..entry_error(name, &refusal.cause) }
}

/// Returns the path of an entry inside the folder that it is unpacked in.
fn place_of(name: &str) -> Result<PathBuf> {
    let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let names_drive = |part: &&str| part.get(1..2) == Some(":") || (cfg!(windows) && part.contains(':'));
    if name.starts_with('/') || parts.contains(&"..") || parts.iter().any(names_drive) {
        Err(entry_error(name, "would be written outside the folder that it is unpacked in")
            .advice("do not trust this archive"))
    } else if parts.len() > DEEPEST {
        Err(entry_error(name, "is too many folders deep").advice("move it to a higher folder"))
    } else {
        Ok(parts.iter().collect())
    }
}
