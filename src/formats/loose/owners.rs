//! Who owns a file: decides which of a folder's material each of its sources gets.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::doubts::{self, Doubt};
use super::downloads;
use super::folder::{SourceFolder, lower_name, lower_stem};
use super::material::{Material, NamedMaterial};
use super::names;
use super::place_cases::PlaceCases;
use super::problem_files::ProblemFiles;
use crate::formats::file_kinds::is_main;
use crate::formats::tools::cph_ng;
use crate::language::Languages;
use crate::model::Case;
use crate::support::paths;

pub struct Owners {
    /// Messages give paths from here.
    root: PathBuf,
    pub folder: SourceFolder,
    pub material: Material,
    /// The approaches to each problem, by the stem that their names have in common.
    families: HashMap<String, Family>,
    /// How many families get the unnamed material.
    takers: usize,
    /// Whether a family with cases of its own gets it too.
    owner_takes_unnamed: bool,
    /// Whether several problems share the folder, and a browser has numbered their files.
    pub holds_downloads: bool,
    pub doubts: Vec<Doubt>,
}

#[derive(Default)]
struct Family {
    /// The stems of its sources that have cases of their own.
    stems_with_cases: Vec<String>,
    /// One of its sources has no cases of its own.
    lacks_cases: bool,
    /// One of its sources has cases of its own, but none like `a.in`.
    has_cases_elsewhere: bool,
}

impl Family {
    fn has_cases(&self) -> bool {
        !self.stems_with_cases.is_empty()
    }
}

/// All that one source gets.
#[derive(Default)]
pub struct Share {
    /// Where new cases go. Its cases are not among `places`.
    pub cases_folder: PathBuf,
    pub places: Vec<PlaceCases>,
    /// The inputs that may be another problem's.
    pub guessed_inputs: HashSet<PathBuf>,
    /// The source whose material it gets, because it has no cases and is named after that one.
    pub earlier_attempt: Option<PathBuf>,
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
    pub fn read(root: &Path, path: &Path, languages: &Languages) -> Self {
        let mut owners = Self::of(root, SourceFolder::read(path, languages, None), languages);
        owners.doubts = doubts::find(&owners, languages);
        owners
    }

    /// Who would own what if the sources of `stem` were not there.
    pub fn without(&self, stem: &str, languages: &Languages) -> Self {
        Self::of(&self.root, SourceFolder::read(&self.folder.path, languages, Some(stem)), languages)
    }

    fn of(root: &Path, folder: SourceFolder, languages: &Languages) -> Self {
        let material = Material::sort(root, &folder, languages);
        let mut owners = Self {
            root: root.to_owned(),
            folder,
            material,
            families: HashMap::new(),
            takers: 0,
            owner_takes_unnamed: false,
            holds_downloads: false,
            doubts: Vec::new(),
        };
        owners.families = owners.find_families();
        let with_cases = owners.families.values().filter(|family| family.has_cases()).count();
        // An absent source with cases counts as a second one, so that writing it takes nothing from the first.
        let is_contested =
            owners.has_waiting_cases() && owners.families.values().any(|family| !family.has_cases());
        owners.owner_takes_unnamed =
            with_cases == 1 && !(is_contested && owners.unnamed_cases().next().is_some());
        owners.takers = owners.families.values().filter(|family| owners.takes_unnamed(family)).count();
        if owners.takers > 1 {
            owners.material.set_aside_cases_of_several_problems(&owners.folder.path);
            let has_numbers = owners.unnamed_cases().any(|case| downloads::is_numbered(&case.input));
            owners.holds_downloads = has_numbers;
        }
        owners
    }

    fn find_families(&self) -> HashMap<String, Family> {
        let files = &self.material.unnamed_files;
        let has_unnamed =
            self.unnamed_cases().next().is_some() || files.settings.is_some() || !files.helpers.is_empty();
        let mut families = HashMap::<_, Family>::new();
        for (stem, sources) in &self.folder.sources {
            let has_cases = self.has_own_cases(stem);
            let is_module = has_unnamed && !has_cases && sources.iter().all(|it| self.folder.is_module(it));
            if self.is_tool(stem) || is_module {
                continue;
            }
            let family = families.entry(self.family_of(stem).to_owned()).or_default();
            if has_cases {
                family.stems_with_cases.push(stem.clone());
            }
            family.lacks_cases |= !has_cases && self.earlier_attempt(stem).is_none();
            family.has_cases_elsewhere |=
                has_cases && !self.material.named.get(stem).is_some_and(NamedMaterial::has_input_file);
        }
        families
    }

    fn has_own_cases(&self, stem: &str) -> bool {
        let mut sources = self.folder.sources.get(stem).into_iter().flatten();
        self.material.has_cases_for(stem)
            || sources
                .any(|source| !self.folder.probs_of(source).is_empty() || cph_ng::file_of(source).is_some())
    }

    fn family_of<'a>(&self, stem: &'a str) -> &'a str {
        let mut first = stem;
        while let Some(earlier) = names::earlier_attempts(first).into_iter().find(|it| self.is_solution(it)) {
            first = earlier;
        }
        names::common_stem(first)
    }

    fn is_solution(&self, stem: &str) -> bool {
        self.folder.sources.contains_key(stem) && !self.is_tool(stem)
    }

    /// A source such as `1000_brute.py` is a solution if it has cases of its own.
    fn is_tool(&self, stem: &str) -> bool {
        self.folder.is_tool(stem) && !(self.folder.served_by(stem).is_some() && self.has_own_cases(stem))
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

    /// The stem whose material `a_new` gets while it has no cases of its own.
    pub fn earlier_attempt<'a>(&self, stem: &'a str) -> Option<&'a str> {
        if self.has_own_cases(stem) {
            return None;
        }
        names::earlier_attempts(stem)
            .into_iter()
            .find(|it| self.is_solution(it) && self.material.has_cases_for(it))
    }

    fn takes_unnamed(&self, family: &Family) -> bool {
        family.lacks_cases || self.owner_takes_unnamed
    }

    /// Returns `None` if `stem` is not that of a solution.
    pub fn gets_unnamed(&self, stem: &str) -> Option<bool> {
        let family = self.families.get(self.family_of(stem)).filter(|_| self.is_solution(stem))?;
        Some(self.takes_unnamed(family))
    }

    /// The stems without each of which only one family would have cases of its own.
    pub fn second_owners(&self) -> Vec<&str> {
        let owners: Vec<_> = self.families.values().filter(|family| family.has_cases()).collect();
        let mut stems = Vec::new();
        for family in &owners {
            if let ([stem], 2) = (&family.stems_with_cases[..], owners.len()) {
                stems.push(stem.as_str());
            }
        }
        stems.sort_unstable();
        stems
    }

    pub fn unnamed_cases(&self) -> impl Iterator<Item = &Case> {
        self.material.unnamed_cases.iter().flat_map(|place| &place.cases)
    }

    fn has_waiting_cases(&self) -> bool {
        !self.material.waiting_files.is_empty() || !self.material.waiting_in_folders.is_empty()
    }

    pub fn has_solutions(&self) -> bool {
        !self.families.is_empty()
    }

    /// Whether a source that can be judged gets the unnamed material.
    pub fn is_unnamed_used(&self) -> bool {
        let has_unnamed_cases =
            self.unnamed_cases().next().is_some() || self.material.unnamed_files.page.is_some();
        self.families.values().any(|it| self.takes_unnamed(it) && (it.has_cases() || has_unnamed_cases))
    }

    /// Whether a solution is called `main`, or is judged on unnamed cases alone. Any case may then be its own.
    pub fn has_solution_for_any_case(&self) -> bool {
        let main_has_cases = ["main", "solution"].iter().any(|stem| self.has_own_cases(stem));
        main_has_cases
            || (self.unnamed_cases().next().is_some()
                && self.families.values().any(|family| family.lacks_cases))
    }

    /// Whether a solution has cases, but none like `a.in`. So `hay.in` may be its case too.
    pub fn names_cases_in_two_ways(&self) -> bool {
        self.families.values().any(|family| family.has_cases_elsewhere)
    }

    /// `is_named` says that the user gave the file itself, which makes it a solution whatever it looks like.
    pub fn share_of(&self, source: &Path, is_named: bool) -> Share {
        let stem = lower_stem(source);
        let own_folders = self.material.named.get(&stem).map_or(&[][..], |named| &named.folders);
        let usual_folder = self.folder.path.join("tests").join(source.file_stem().unwrap_or_default());
        let cases_folder = own_folders.first().cloned().unwrap_or(usual_folder);
        let mut share = Share { own_folder: cases_folder.clone(), cases_folder, ..Share::default() };

        let has_own_cases = self.has_own_cases(&stem);
        let is_tool = self.is_tool(&stem);
        let is_module = !is_tool && !has_own_cases && self.is_module(source);
        // An import must not hide that a solution fails, and a library with a test of its own must not be blamed.
        if is_module && self.folder.may_be_solution_too(source) {
            share.guessed_inputs.extend(self.material.unnamed_inputs());
        }
        let is_solution = is_named || !share.guessed_inputs.is_empty() || !(is_tool || is_module);
        share.has_unnamed = is_solution
            && match self.families.get(self.family_of(&stem)) {
                Some(family) => self.takes_unnamed(family),
                None => !has_own_cases || self.families.len() <= 1,
            };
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
            share.earlier_attempt = self.folder.sources[earlier].first().cloned();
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
        if self.families.len() <= 1 && (is_main(source) || is_named_as_the_folder || has_material) {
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
            let place = if self.families.len() <= 1 { paths::parent(file) } else { &self.folder.path };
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
            let family = self.family_of(&other);
            if family == self.family_of(stem) {
                return false;
            }
            has_other_owner |= self.families.get(family).is_some_and(|family| self.takes_unnamed(family));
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
