//! Which files a source may take in, for those who must know before it is built: `watch`, the shards, and the key
//! of a build whose compiler does not say what it read. What a program opens when it runs is observed instead.
//!
//! Any way of importing a file has to name it. So a file counts when its name is a word in the code of one that counts,
//! and it lies in a folder that is above the source, is shared (`_lib`), is on a search path, or is named in
//! the same way. That errs toward too many, which only costs a rebuild.

use std::collections::{BTreeSet, HashSet};
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::built_in::of_all;
use super::file_index::{FileIndex, Folder, IndexedFile, first_part, is_text};
use super::local_crates::crate_files;
use super::mentions::{Mentions, words};
use super::searched_paths::{existing_paths_in, missing_search_paths, searched_paths};
use super::source::{Language, Source};
use super::steps::ProjectInfo;
use super::text::text_of;
use crate::support::paths;

/// The search gives up on a larger library.
const MOST_FILES: usize = 2_000;

#[derive(Clone, Default)]
pub struct Used {
    /// The source itself, what it could include or import, what its commands name, and its local crates.
    pub files: BTreeSet<PathBuf>,
    /// Where a new file could be one of them.
    pub folders: BTreeSet<PathBuf>,
    /// The paths that an import or a command names, and at which there is nothing yet.
    pub missing: BTreeSet<PathBuf>,
}

/// Programs have names like `main` and `a`, which occur in any source without meaning the file. So a file for which
/// `is_program` holds counts only if a statement imports it.
pub fn used_files(
    index: &mut FileIndex,
    project: ProjectInfo,
    source: &Source,
    is_program: &dyn Fn(&Path) -> bool,
) -> Used {
    let root = project.root;
    let language = &*source.language;
    let implied = of_all(|it| it.implied_files).map(str::to_owned).collect();
    let mut search = Search {
        index,
        root,
        language,
        searched: Vec::new(),
        used: Used::default(),
        texts: vec![Arc::new(Mentions { words: implied, ..Mentions::default() })],
        folders: Vec::new(),
        opened: HashSet::new(),
        candidates: Vec::new(),
        due: language.grader.iter().chain([&source.path]).cloned().collect(),
    };
    search.opened.extend(["target", "cases"].map(|name| paths::real(&root.join(name))));
    let home = paths::parent(&source.path);
    for above in home.ancestors().take_while(|above| above.starts_with(root)) {
        search.open(above);
    }
    for path in searched_paths(project, language) {
        if path.is_dir() {
            search.searched.push(path.clone());
        }
        search.follow_argument(path);
    }
    search.used.missing = missing_search_paths(project, language);
    if !language.compile.is_empty() {
        // They may be compiled with it.
        search.due.extend(source.modules.iter().filter(|module| is_written_in(language, module)).cloned());
    }
    search.run(is_program);
    let mut used = search.used;
    if language.definition.uses_crates {
        used.files.extend(crate_files(root, &project.rust.dependencies));
    }
    used
}

/// What a path in a source may mean, if the source lies in one of `homes`.
fn places_of(path: &str, homes: &[&Path; 2]) -> BTreeSet<PathBuf> {
    // After a variable that holds the file's own folder, a path starts with a slash.
    let below = path.trim_start_matches('/');
    let mut places = BTreeSet::from(homes.map(|home| paths::absolute(home, below.as_ref())));
    let at_home = path.strip_prefix("~/").and_then(|rest| Some(env::home_dir()?.join(rest)));
    places.insert(at_home.unwrap_or_else(|| paths::absolute(homes[0], path.as_ref())));
    places
}

fn is_written_in(language: &Language, file: &Path) -> bool {
    language.extensions.iter().any(|known| known == paths::extension(file))
}

struct Search<'a> {
    index: &'a mut FileIndex,
    root: &'a Path,
    language: &'a Language,
    /// The folders in which the language looks for what a source imports.
    searched: Vec<PathBuf>,
    used: Used,
    texts: Vec<Arc<Mentions>>,
    folders: Vec<Arc<Folder>>,
    /// By their real paths.
    opened: HashSet<PathBuf>,
    /// Entries of open folders of whose names some word was seen.
    candidates: Vec<IndexedFile>,
    /// Files that count, and are still to be read.
    due: Vec<PathBuf>,
}

impl Search<'_> {
    fn run(&mut self, is_program: &dyn Fn(&Path) -> bool) {
        loop {
            while let Some(file) = self.due.pop() {
                self.read(file);
                if self.used.files.len() > MOST_FILES {
                    return;
                }
            }
            let mut rest = std::mem::take(&mut self.candidates);
            rest.retain(|entry| !self.used.files.contains(&entry.path));
            let named: Vec<_> = rest.extract_if(.., |entry| self.is_named(entry, is_program)).collect();
            self.candidates = rest;
            if named.is_empty() {
                return;
            }
            for IndexedFile { path, is_folder } in named {
                if is_folder { self.open(&path) } else { self.due.push(path) }
            }
        }
    }

    fn is_installed(&self, path: &Path) -> bool {
        paths::is_system(path) && !path.starts_with(self.root)
    }

    /// Whether the language could load such a file by its name alone.
    fn is_loadable(&self, file: &Path) -> bool {
        is_written_in(self.language, file)
            || self.language.definition.importable.contains(&paths::extension(file))
    }

    fn is_code(&self, file: &Path) -> bool {
        self.is_loadable(file) || paths::is_header(file)
    }

    fn open(&mut self, path: &Path) {
        if self.is_installed(path) || path.parent().is_none() {
            return;
        }
        let folder = self.index.folder(path);
        if !self.opened.insert(folder.real.clone()) {
            return;
        }
        self.candidates.extend(folder.unnamed.iter().cloned());
        self.candidates.extend(self.texts.iter().flat_map(|text| folder.candidates(&text.words)));
        let is_above_source = self.used.files.is_empty();
        if self.language.definition.imports_folders && !is_above_source {
            let files = folder.by_word.values().flatten().filter(|entry| !entry.is_folder);
            let files = files.filter(|entry| is_written_in(self.language, &entry.path));
            self.due.extend(files.map(|entry| entry.path.clone()));
        }
        self.used.folders.insert(path.to_owned());
        self.folders.push(folder);
    }

    fn read(&mut self, file: PathBuf) {
        if self.used.files.contains(&file) {
            return;
        }
        // Runtimes look beside a link's target.
        let real = if file.is_symlink() { paths::real(&file) } else { file.clone() };
        let homes = [paths::parent(&file), paths::parent(&real)];
        homes.iter().for_each(|home| self.open(home));
        self.used.files.insert(file.clone());
        if self.is_installed(&file) {
            return;
        }
        let text = self.index.text(&file);
        self.note_missing_imports(&text, &homes);
        self.candidates.extend(self.folders.iter().flat_map(|folder| folder.candidates(&text.words)));
        self.texts.push(text.clone());
        for path in &text.imported_paths {
            for place in places_of(path, &homes) {
                self.follow(place, true);
            }
        }
        for path in text.paths_in_strings() {
            for place in places_of(path, &homes) {
                self.follow(place, false);
            }
        }
    }

    fn note_missing_imports(&mut self, text: &Mentions, homes: &[&Path]) {
        for import in &text.imported_paths {
            for folder in homes.iter().copied().chain(self.searched.iter().map(PathBuf::as_path)) {
                let path = paths::absolute(folder, import.as_ref());
                if !path.exists() && !self.is_installed(&path) {
                    self.used.missing.insert(path);
                }
            }
        }
    }

    /// A path that a text spells out.
    fn follow(&mut self, path: PathBuf, is_imported: bool) {
        if path.is_dir() {
            return self.open(&path);
        }
        let is_wanted = self.is_code(&path) || (is_imported && !self.is_installed(&path));
        let language = self.language;
        let endings = language
            .extensions
            .iter()
            .map(String::as_str)
            .chain(language.definition.importable.iter().copied());
        let mut files: Vec<_> = endings.map(|ending| path.with_added_extension(ending)).collect();
        if is_wanted && !path.starts_with(self.root.join("cases")) {
            files.push(path);
        }
        self.due.extend(files.into_iter().filter(|file| file.is_file()));
    }

    /// A path that a command is given. A script or a file of flags may give further ones.
    fn follow_argument(&mut self, path: PathBuf) {
        if self.is_installed(&path) {
            self.used.files.extend(path.is_file().then_some(path));
            return;
        }
        let mut named = vec![path.clone()];
        if path.is_file() && !self.is_code(&path) && is_text(&path) {
            let text = text_of(&path);
            let further = text.split_whitespace().flat_map(|word| existing_paths_in(self.root, word));
            named.extend(
                further.filter(|path| path.is_dir() || self.is_code(path) || path.starts_with(self.root)),
            );
        }
        for path in named {
            if path.is_file() {
                self.due.push(path);
            } else if !self.is_installed(&path) {
                self.open(&path);
                self.due.extend(self.index.folder(&path).libraries.iter().cloned());
            }
        }
    }

    /// Whether each word of `name` is somewhere in the texts that were read.
    fn has_words_of(&self, name: &str) -> bool {
        words(name).all(|word| self.texts.iter().any(|text| text.words.contains(word)))
    }

    /// Whether a string or the path of an import holds the whole file name.
    fn is_spelt_out(&self, name: &str) -> bool {
        let mut strings = self.texts.iter().flat_map(|text| text.strings.iter().chain(&text.imported_paths));
        strings.any(|string| string.contains(name))
    }

    fn is_imported(&self, name: &str) -> bool {
        words(first_part(name)).all(|word| self.texts.iter().any(|text| text.imported.contains(word)))
    }

    /// Whether the texts may mean this file or folder. Another program needs the strongest sign.
    fn is_named(&self, entry: &IndexedFile, is_program: &dyn Fn(&Path) -> bool) -> bool {
        let path = &entry.path;
        let name = paths::file_name(path);
        if entry.is_folder {
            entry.is_shared() || self.has_words_of(&name)
        } else if is_written_in(self.language, path) && !is_program(path) {
            self.has_words_of(&paths::stem(path))
        } else if is_program(path) {
            self.is_spelt_out(&name) || (self.is_loadable(path) && self.is_imported(&name))
        } else if self.is_loadable(path) || paths::stem(path) == "package" {
            self.has_words_of(first_part(&name))
        } else if self.language.definition.id.is_empty() && name.contains('.') && self.is_imported(&name) {
            // Nothing is known of how this language names its modules.
            true
        } else {
            // Elsewhere it is more likely a file that the program writes.
            self.has_words_of(&name)
                && (path.starts_with(self.root) || self.is_code(path) || name == "go.mod")
        }
    }
}
