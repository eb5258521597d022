//! Sorts the cases, helpers and settings around a folder's sources by whose name they bear.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::folder::{SourceFolder, entries, files_in, lower_name, lower_stem};
use super::names::{self, GROUPING, SHARED};
use super::place_cases::PlaceCases;
use super::problem_files::ProblemFiles;
use crate::formats::cases::pair_files;
use crate::formats::file_kinds::{helper_stem, is_in_another_language};
use crate::formats::schemes::{FileRole, folder_marker, role_of_name};
use crate::formats::walk;
use crate::language::Languages;
use crate::model::Case;
use crate::support::paths;

/// What is named after the sources of one stem.
#[derive(Default)]
pub struct NamedMaterial {
    /// Such as `a1.in`, in the folder or directly in `tests/`.
    pub case_files: Vec<PathBuf>,
    /// Such as `tests/a/`. New cases go to the first.
    pub folders: Vec<PathBuf>,
    pub helpers: Vec<(&'static str, PathBuf)>,
    pub has_cases: bool,
}

impl NamedMaterial {
    pub fn has_input_file(&self) -> bool {
        self.case_files.iter().any(|file| role_of_name(file) == Some(FileRole::Input))
    }
}

#[derive(Default)]
pub struct Material {
    /// By the stem in lower case.
    pub named: HashMap<String, NamedMaterial>,
    pub unnamed_cases: Vec<PlaceCases>,
    pub unnamed_files: ProblemFiles,
    /// The inputs that are named after an absent source, by their own name or by their folder's.
    pub waiting_files: Vec<PathBuf>,
    pub waiting_in_folders: Vec<PathBuf>,
}

impl Material {
    /// Messages give paths from `root`.
    pub fn sort(root: &Path, folder: &SourceFolder, languages: &Languages) -> Self {
        let mut sorter = Sorter { root, folder, languages, material: Self::default() };
        sorter.take_named_folders();
        let beside = sorter.take_files_beside();
        let mut shared = Vec::new();
        for place in SHARED.iter().filter_map(|name| folder.subfolders.get(*name)) {
            shared.push((place, sorter.take_named_files(files_in(place).collect())));
        }
        sorter.mark_owners();

        let waiting = Waiting::of(folder, &sorter.material);
        sorter.add_unnamed(&folder.path, beside, &waiting);
        for (place, files) in shared {
            sorter.add_shared_folder(place, files, &waiting);
        }
        sorter.add_other_folders(&waiting);
        sorter.material
    }

    /// Lets `a.in` and `tests/b/` wait if they name several problems, since no source can solve them all.
    pub fn set_aside_cases_of_several_problems(&mut self, folder: &Path) {
        let mut problems = HashSet::new();
        for case in self.unnamed_cases.iter().flat_map(|place| &place.cases) {
            problems.extend(problem_named_by(case, folder));
        }
        if problems.len() < 2 {
            return;
        }
        for place in &mut self.unnamed_cases {
            let cases = place.cases.extract_if(.., |case| problem_named_by(case, folder).is_some());
            self.waiting_files.extend(cases.filter(|case| case.expected.is_some()).map(|case| case.input));
        }
    }

    /// The inputs of the whole pairs that are named after no source.
    pub fn unnamed_inputs(&self) -> Vec<PathBuf> {
        self.unnamed_cases.iter().flat_map(PlaceCases::answered_inputs).collect()
    }

    pub fn has_cases_for(&self, stem: &str) -> bool {
        self.named.get(stem).is_some_and(|named| named.has_cases)
    }
}

/// How this folder names cases after their sources. What is named in the same way waits for its source.
#[derive(Default)]
struct Waiting {
    by_word: bool,
    by_number: bool,
    /// A numbered source is one of many, as `1.py` is beside `2.py`, so even a small number names a problem.
    by_any_number: bool,
    by_folder: bool,
}

impl Waiting {
    fn of(folder: &SourceFolder, material: &Material) -> Self {
        let mut waiting = Self::default();
        let numbered = folder.sources.keys().filter(|stem| names::starts_with_digit(stem)).count();
        let owners = material.named.values().filter(|named| named.has_cases).count();
        let is_one_of_many = numbered > 1 || owners > 1;
        for (stem, named) in
            material.named.iter().filter(|(stem, _)| !["main", "solution"].contains(&stem.as_str()))
        {
            waiting.by_folder |= named.has_cases;
            waiting.by_any_number |=
                named.has_input_file() && names::starts_with_digit(stem) && is_one_of_many;
            waiting.by_word |= named.has_input_file();
            waiting.by_number |= named.has_input_file() && names::starts_with_problem_number(stem);
        }
        waiting
    }

    fn takes_file(&self, name: &str) -> bool {
        (self.by_word && names::file_names_a_problem(name))
            || (self.by_number && names::starts_with_problem_number(name))
            || (self.by_any_number && names::starts_with_digit(name))
    }
}

struct Sorter<'a> {
    root: &'a Path,
    folder: &'a SourceFolder,
    languages: &'a Languages,
    material: Material,
}

impl Sorter<'_> {
    fn named(&mut self, stem: &str) -> &mut NamedMaterial {
        self.material.named.entry(stem.to_owned()).or_default()
    }

    fn has_source(&self, place: &Path) -> bool {
        self.folder.sources.contains_key(&lower_name(place))
    }

    fn take_named_folders(&mut self) {
        let mut places: Vec<_> = self.folder.subfolders.values().cloned().collect();
        for group in GROUPING.iter().filter_map(|name| self.folder.subfolders.get(*name)) {
            places.extend(entries(group));
        }
        for place in places {
            if self.has_source(&place) && place.is_dir() {
                self.named(&lower_name(&place)).folders.push(place);
            }
        }
    }

    /// Returns the case files that are named after no source.
    fn take_files_beside(&mut self) -> Vec<PathBuf> {
        let folder = self.folder;
        let mut case_files = Vec::new();
        for file in &folder.files {
            let stem = lower_stem(file);
            let is_code = self.is_code(file);
            if let Some((served, role)) =
                folder.served_by(&stem).filter(|_| is_code && !paths::is_header(file))
            {
                self.named(served).helpers.push((role, file.clone()));
            } else if is_code || helper_stem(file).is_none() {
                self.material.unnamed_files.add(file);
            }
            if !is_code && role_of_name(file).is_some() && !names::is_build_template(&lower_name(file)) {
                case_files.push(file.clone());
            }
        }
        self.take_named_files(case_files)
    }

    /// A case file goes to the source with the longest name that fits. Returns the other files.
    fn take_named_files(&mut self, files: Vec<PathBuf>) -> Vec<PathBuf> {
        let mut others = Vec::new();
        for file in files {
            let name = lower_name(&file);
            let owner = names::starts(&name).into_iter().find(|it| self.folder.sources.contains_key(*it));
            match owner {
                Some(stem) if role_of_name(&file).is_some() => self.named(stem).case_files.push(file),
                _ => others.push(file),
            }
        }
        others
    }

    fn mark_owners(&mut self) {
        for named in self.material.named.values_mut() {
            named.has_cases = named.has_input_file() || named.folders.iter().any(|it| holds_cases(it));
        }
    }

    fn add_unnamed(&mut self, place: &Path, files: Vec<PathBuf>, waiting: &Waiting) {
        let (others, own): (Vec<_>, Vec<_>) = files
            .into_iter()
            .partition(|file| file.parent() == Some(place) && waiting.takes_file(&lower_name(file)));
        let others = PlaceCases::of_files(self.root, self.folder, place, others);
        self.material.waiting_files.extend(others.answered_inputs());
        self.material.unnamed_cases.push(PlaceCases::of_files(self.root, self.folder, place, own));
    }

    /// `files` are those directly in `place` that are named after no source.
    fn add_shared_folder(&mut self, place: &Path, mut files: Vec<PathBuf>, waiting: &Waiting) {
        let found = walk::visible_files(place);
        files.extend(self.take_inner_folders(place, found.files, waiting));
        self.add_unnamed(place, files, waiting);
        let Some(added) = self.material.unnamed_cases.last_mut() else { return };
        for (path, error) in found.faults {
            added.errors.push(error.at(paths::label(self.root, &path)));
        }
    }

    /// Of the files in the folders of `place`, returns those whose folder is named after no problem.
    fn take_inner_folders(&mut self, place: &Path, files: Vec<PathBuf>, waiting: &Waiting) -> Vec<PathBuf> {
        let is_grouping = GROUPING.contains(&lower_name(place).as_str());
        let mut unnamed = Vec::new();
        let mut others = Vec::new();
        for file in files {
            let Some(inner) = file.ancestors().skip(1).find(|it| it.parent() == Some(place)) else {
                continue;
            };
            let name = lower_name(inner);
            if is_grouping && self.has_source(inner) && !names::is_tool(&name) {
                continue;
            }
            if waiting.by_folder && names::folder_names_a_problem(&name) {
                others.push(file);
            } else {
                unnamed.push(file);
            }
        }
        self.add_waiting_folder(place, others);
        unnamed
    }

    fn add_waiting_folder(&mut self, place: &Path, files: Vec<PathBuf>) {
        let found = PlaceCases::of_files(self.root, self.folder, place, files);
        self.material.waiting_in_folders.extend(found.answered_inputs());
    }

    /// A folder with code is another problem's. The rest may hold anything, so only their whole pairs count.
    fn add_other_folders(&mut self, waiting: &Waiting) {
        let folder = self.folder;
        let mut files = Vec::new();
        for (name, place) in &folder.subfolders {
            if SHARED.contains(&name.as_str()) || self.has_source(place) {
                continue;
            }
            let inside: Vec<_> = files_in(place).collect();
            if inside.iter().any(|file| self.is_code(file) && !names::is_tool(&lower_stem(file))) {
                continue;
            }
            if names::folder_names_a_problem(name) {
                // It is not searched further, since a source may lie in the user's home.
                self.add_waiting_folder(place, inside);
                continue;
            }
            let below = walk::files(place, |path| walk::is_visible(path) && !self.holds_code(path));
            files.extend(self.take_inner_folders(place, below.files, waiting));
            files.extend(inside);
        }
        files.retain(|file| role_of_name(file).is_some() || is_in_marked_folder(&folder.path, file));
        let mut cases = pair_files(self.root, &folder.path, files).cases;
        cases.retain(|case| case.expected.is_some());
        self.material.unnamed_cases.push(PlaceCases {
            place: folder.path.clone(),
            cases,
            ..PlaceCases::default()
        });
    }

    fn holds_code(&self, path: &Path) -> bool {
        path.is_dir() && files_in(path).any(|file| self.is_code(&file))
    }

    fn is_code(&self, file: &Path) -> bool {
        self.languages.is_code(file) || is_in_another_language(file)
    }
}

fn problem_named_by(case: &Case, folder: &Path) -> Option<String> {
    let name = case.name.to_lowercase();
    if let Some((group, _)) = name.split_once('/') {
        return names::folder_names_a_problem(group).then(|| group.to_owned());
    }
    let is_named =
        paths::parent(&case.input) == folder && names::file_names_a_problem(&lower_name(&case.input));
    is_named.then(|| names::first_word(&name).to_owned())
}

fn is_in_marked_folder(top: &Path, file: &Path) -> bool {
    paths::label(top, paths::parent(file)).split('/').any(|name| folder_marker(name).is_some())
}

/// What `stress` has found does not count, since it adds to the cases that a source had before.
fn holds_cases(folder: &Path) -> bool {
    entries(folder).filter(|entry| walk::is_visible(entry)).any(|entry| {
        let name = lower_name(&entry);
        if entry.is_dir() {
            return name != "stress";
        }
        name == "readme.md" || (name != "input.spec" && role_of_name(&entry).is_some())
    })
}
