//! The cases that lie in one place around a loose source.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::folder::SourceFolder;
use super::lone_answer::pair_lone_answer;
use super::outputs::why_made;
use crate::formats::cases::{Paired, find_cases, pair_files};
use crate::formats::schemes::{FileRole, role_of_name};
use crate::model::Case;
use crate::support::error::Error;

#[derive(Clone, Default)]
pub struct PlaceCases {
    pub place: PathBuf,
    pub cases: Vec<Case>,
    pub errors: Vec<Error>,
    /// Files with an answer's name, each with the reason why it is none.
    pub no_answers: HashMap<PathBuf, String>,
}

impl PlaceCases {
    pub fn in_folder(root: &Path, folder: &Path) -> Self {
        let Paired { cases, errors, .. } = find_cases(root, folder);
        Self { place: folder.to_owned(), cases, errors, ..Self::default() }
    }

    /// Pairs `files`, which lie under `place`, less those beside the sources that a program may have made.
    pub fn of_files(root: &Path, folder: &SourceFolder, place: &Path, mut files: Vec<PathBuf>) -> Self {
        let mut no_answers = HashMap::new();
        if place == folder.path {
            if !files.iter().any(|file| role_of_name(file) == Some(FileRole::Input)) {
                files.clear();
            }
            let why_written = folder.output_check(None);
            for file in files.iter().filter(|file| role_of_name(file) == Some(FileRole::Expected)) {
                if let Some(reason) = why_made(file).or_else(|| why_written(file)) {
                    no_answers.insert(file.clone(), reason);
                }
            }
            files.retain(|file| !no_answers.contains_key(file));
        }
        let Paired { mut cases, mut errors, .. } = pair_files(root, place, files.clone());
        if place == folder.path && pair_lone_answer(folder, &files, &mut cases) {
            errors.clear();
        }
        Self { place: place.to_owned(), cases, errors, no_answers }
    }

    /// The inputs of its whole pairs.
    pub fn answered_inputs(&self) -> Vec<PathBuf> {
        self.cases.iter().filter(|case| case.expected.is_some()).map(|case| case.input.clone()).collect()
    }
}
