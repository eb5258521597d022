//! Folders and texts that were read once, so that searching for many sources costs no more than reading each.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::mentions::{Mentions, words};
use super::outline::Outline;
use crate::support::paths;
use crate::support::units::MIB;

/// A larger file is data.
const LARGEST_TEXT: u64 = 4 * MIB;
const LIBRARY_EXTENSIONS: &[&str] = &["a", "so", "dylib", "lib", "rlib", "jar", "class"];

/// It never looks again, so it is for one look at the files.
#[derive(Default)]
pub struct FileIndex {
    folders: HashMap<PathBuf, Arc<Folder>>,
    texts: HashMap<PathBuf, Arc<Mentions>>,
}

#[derive(Clone)]
pub struct IndexedFile {
    pub path: PathBuf,
    pub is_folder: bool,
}

#[derive(Default)]
pub struct Folder {
    pub real: PathBuf,
    /// Each entry under the most telling word of its name.
    pub by_word: HashMap<String, Vec<IndexedFile>>,
    /// Shared folders, and what has no word to be named by.
    pub unnamed: Vec<IndexedFile>,
    pub libraries: Vec<PathBuf>,
}

impl FileIndex {
    /// The names that a source gives as those of files or folders: in an import, or in quotes.
    pub fn names_in(&mut self, source: &Path) -> Vec<String> {
        let mentions = self.text(source);
        // A single letter in quotes is mostly an answer or a mode.
        let parts =
            mentions.strings.iter().filter(|text| text.len() > 1).flat_map(|text| text.split(['/', '\\']));
        parts.map(str::to_owned).chain(mentions.imported.iter().cloned()).collect()
    }

    pub(super) fn folder(&mut self, path: &Path) -> Arc<Folder> {
        self.folders.entry(path.to_owned()).or_insert_with(|| Arc::new(Folder::read(path))).clone()
    }

    pub(super) fn text(&mut self, path: &Path) -> Arc<Mentions> {
        self.texts.entry(path.to_owned()).or_insert_with(|| Arc::new(read_mentions(path))).clone()
    }
}

fn read_mentions(path: &Path) -> Mentions {
    if is_text(path) { Mentions::of(&Outline::read(path)) } else { Mentions::default() }
}

/// Whether it is neither a library nor a large file of data.
pub fn is_text(path: &Path) -> bool {
    let is_small = fs::metadata(path).is_ok_and(|file| file.len() <= LARGEST_TEXT);
    is_small && !LIBRARY_EXTENSIONS.contains(&paths::extension(path))
}

impl Folder {
    fn read(path: &Path) -> Self {
        let mut folder = Self { real: paths::real(path), ..Self::default() };
        for path in fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path()) {
            let name = paths::file_name(&path);
            let Ok(kind) = fs::metadata(&path) else { continue };
            if name.starts_with('.') || name == "__pycache__" || !(kind.is_file() || kind.is_dir()) {
                continue;
            }
            if kind.is_file() && LIBRARY_EXTENSIONS.contains(&paths::extension(&path)) {
                folder.libraries.push(path.clone());
            }
            let entry = IndexedFile { path, is_folder: kind.is_dir() };
            match most_telling_word(&name) {
                Some(word) if !entry.is_shared() => {
                    folder.by_word.entry(word.into()).or_default().push(entry)
                }
                _ => folder.unnamed.push(entry),
            }
        }
        folder
    }

    /// The entries that `words` may name. Takes time by the smaller of the two.
    pub fn candidates(&self, words: &HashSet<String>) -> Vec<IndexedFile> {
        let lists: Vec<_> = if words.len() < self.by_word.len() {
            words.iter().filter_map(|word| self.by_word.get(word)).collect()
        } else {
            self.by_word.iter().filter(|(word, _)| words.contains(*word)).map(|(_, list)| list).collect()
        };
        lists.into_iter().flatten().cloned().collect()
    }
}

impl IndexedFile {
    pub fn is_shared(&self) -> bool {
        let name = paths::file_name(&self.path);
        self.is_folder && (name.starts_with('_') || name == "node_modules")
    }
}

/// Names mostly differ in their numbers.
fn most_telling_word(name: &str) -> Option<&str> {
    words(first_part(name)).max_by_key(|word| (word.contains(|it: char| it.is_ascii_digit()), word.len()))
}

/// A file's name up to its first dot.
pub fn first_part(name: &str) -> &str {
    name.split('.').next().unwrap_or_default()
}
