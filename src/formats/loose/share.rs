//! Gathers all of a folder's material that one source gets.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::folder::{lower_name, lower_stem};
use super::owners::Owners;
use super::place_cases::PlaceCases;
use super::problem_files::ProblemFiles;
use super::{downloads, names};
use crate::formats::file_kinds::is_main;
use crate::model::EarlierAttempt;
use crate::support::paths;

/// All that one source gets.
#[derive(Default)]
pub struct Share {
    /// Where new cases go. Its cases are not among `places`.
    pub cases_folder: PathBuf,
    pub places: Vec<PlaceCases>,
    /// The inputs that may be another problem's.
    pub guessed_inputs: HashSet<PathBuf>,
    pub earlier_attempt: Option<EarlierAttempt>,
    /// The nearest to the source comes last.
    pub files: Vec<ProblemFiles>,
    /// A page other than the folder's own `README.md`.
    pub page: Option<PathBuf>,
    pub has_unnamed: bool,
    /// The folder's helpers, if they are not this source's.
    pub unowned_helpers: Vec<(&'static str, PathBuf)>,
    /// The folder that its settings name files from.
    pub home: Option<PathBuf>,
    /// Where its settings, page and helpers are written.
    pub own_folder: PathBuf,
}

impl Owners {
    /// `is_named` says that the user gave the file itself, which makes it a solution whatever it looks like.
    pub fn share_of(&self, source: &Path, is_named: bool) -> Share {
        let stem = lower_stem(source);
        let cases_folder = self.cases_folder_of(source);
        let mut share = Share { own_folder: cases_folder.clone(), cases_folder, ..Share::default() };

        let has_own_cases = self.has_own_cases(&stem);
        let is_tool = self.is_tool(&stem);
        let is_module = !is_tool && !has_own_cases && self.is_module(source);
        // An import must not hide that a solution fails, and a library with a test of its own must not be blamed.
        if is_module && self.folder.may_be_solution_too(source) {
            share.guessed_inputs.extend(self.material.unnamed_inputs());
        }
        let is_solution = is_named || !share.guessed_inputs.is_empty() || !(is_tool || is_module);
        // A tool or a module is in no family, even where it is judged.
        let otherwise = !has_own_cases || self.family_count() <= 1;
        share.has_unnamed = is_solution && self.family_gets_unnamed(&stem).unwrap_or(otherwise);
        if share.has_unnamed {
            self.add_unnamed_files(&mut share, source);
        } else {
            share.unowned_helpers.clone_from(&self.material.unnamed_files.helpers);
        }
        if is_solution && self.folder.served_by(&stem).is_none() {
            self.add_helpers_of_absent_sources(&mut share, &stem);
        }
        if let Some(earlier) = self.earlier_attempt(&stem).filter(|_| is_solution) {
            self.add_named(&mut share, earlier);
            share.earlier_attempt = self.folder.sources[earlier].first().map(|source| EarlierAttempt {
                source: source.clone(),
                cases_folder: self.cases_folder_of(source),
            });
            share.guessed_inputs.extend(share.places.iter().flat_map(PlaceCases::answered_inputs));
        }
        self.add_named(&mut share, &stem);
        if share.has_unnamed {
            self.add_unnamed_cases(&mut share, source, is_named);
        }
        if is_named {
            share.guessed_inputs.clear();
        }
        if share.has_unnamed && self.holds_downloads {
            downloads::narrow(&self.folder, source, &mut share.places, &mut share.guessed_inputs);
        }
        share
    }

    fn cases_folder_of(&self, source: &Path) -> PathBuf {
        let named = self.material.named.get(&lower_stem(source));
        let usual_folder = self.folder.path.join("tests").join(source.file_stem().unwrap_or_default());
        named.and_then(|named| named.folders.first().cloned()).unwrap_or(usual_folder)
    }

    /// Adds `sum_brute.py` for `sum_fast.py`, where there is no `sum.py`.
    fn add_helpers_of_absent_sources(&self, share: &mut Share, stem: &str) {
        for start in names::earlier_attempts(stem) {
            if let Some(named) = self.material.named.get(start)
                && !self.folder.sources.contains_key(start)
            {
                share.files.push(ProblemFiles { helpers: named.helpers.clone(), ..ProblemFiles::default() });
            }
        }
    }

    /// Where there is nothing to share, this need not be known.
    fn is_module(&self, source: &Path) -> bool {
        let has_unnamed = self.unnamed_cases().next().is_some() || !self.material.unnamed_files.is_empty();
        has_unnamed && self.folder.is_module(source)
    }

    fn add_unnamed_files(&self, share: &mut Share, source: &Path) {
        let mut files = self.material.unnamed_files.clone();
        files.helpers.retain(|(_, helper)| helper != source);
        let is_named_as_the_folder = self.family_of(&lower_stem(source)) == lower_name(&self.folder.path);
        let has_cases = self.unnamed_cases().next().is_some() && !share.cases_folder.exists();
        let has_material = has_cases || files.settings.is_some();
        // A lone `a.cpp` may well get a `b.cpp` beside it, which must not get its page.
        if self.family_count() <= 1 && (is_main(source) || is_named_as_the_folder || has_material) {
            share.own_folder.clone_from(&self.folder.path);
        }
        share.home = Some(self.folder.path.clone());
        share.files.push(files);
    }

    fn add_named(&self, share: &mut Share, stem: &str) {
        let Some(named) = self.material.named.get(stem) else { return };
        for place in &named.folders {
            if *place != share.cases_folder {
                share.places.push(PlaceCases::in_folder(&self.root, place));
            }
        }
        for place in named.folders.iter().rev() {
            let files = ProblemFiles::in_folder(place);
            if !files.is_empty() {
                share.page = files.page.clone().or(share.page.take());
                share.home = Some(place.clone());
                if lower_name(place) == lower_name(&share.cases_folder) {
                    share.own_folder.clone_from(place);
                }
                share.files.push(files);
            }
        }
        share.files.push(ProblemFiles { helpers: named.helpers.clone(), ..ProblemFiles::default() });

        // Where `tests/` is one problem's, its name is no part of a case's.
        let mut by_place = vec![(self.folder.path.as_path(), Vec::new())];
        for file in &named.case_files {
            let place = if self.family_count() <= 1 { paths::parent(file) } else { &self.folder.path };
            match by_place.iter_mut().find(|(known, _)| *known == place) {
                Some((_, files)) => files.push(file.clone()),
                None => by_place.push((place, vec![file.clone()])),
            }
        }
        for (place, files) in by_place {
            share.places.push(PlaceCases::of_files(&self.root, &self.folder, place, files));
        }
    }

    /// A source that has the name of an input in a string, as in `open("s3_input.txt")`, shows whose input that is.
    fn is_opened_only_by_others(&self, input: &Path, stem: &str) -> bool {
        let mut has_other_owner = false;
        for source in self.folder.sources_naming(input) {
            let other = lower_stem(source.as_ref());
            if self.family_of(&other) == self.family_of(stem) {
                return false;
            }
            has_other_owner |= self.family_gets_unnamed(&other) == Some(true);
        }
        has_other_owner
    }

    fn add_unnamed_cases(&self, share: &mut Share, source: &Path, is_named: bool) {
        let stem = lower_stem(source);
        let mut answered = self.material.unnamed_inputs();
        let mut of_others = HashSet::new();
        if self.takers > 1 && answered.len() > 1 {
            of_others.extend(answered.extract_if(.., |input| self.is_opened_only_by_others(input, &stem)));
        }
        let has_other_cases =
            self.has_own_cases(&stem) || share.earlier_attempt.is_some() || !answered.is_empty();
        if self.takers > 1 && answered.len() == 1 {
            share.guessed_inputs.extend(answered);
        }
        for place in &self.material.unnamed_cases {
            let mut place = place.clone();
            place.cases.retain(|case| {
                if of_others.contains(&case.input) {
                    return false;
                }
                if case.expected.is_some() || paths::parent(&case.input) != self.folder.path {
                    return true;
                }
                // A lone `input.txt` is where people paste what they want to try.
                if has_other_cases && ["input", "in"].contains(&lower_stem(&case.input).as_str()) {
                    return false;
                }
                // No script is run just because some `NAME.in` lies beside it.
                let is_sure = self.takers == 1 && !names::file_names_a_problem(&lower_name(&case.input));
                is_sure || is_named || is_main(source) || has_other_cases
            });
            share.places.push(place);
        }
    }
}
