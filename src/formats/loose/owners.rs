//! Who owns a file: sorts a folder's solutions into families, and decides which of them get its unnamed material.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::downloads;
use super::folder::SourceFolder;
use super::material::{Material, NamedMaterial};
use super::names;
use crate::formats::tools::cph_ng;
use crate::model::{Case, Project};

pub struct Owners {
    /// Messages give paths from here.
    pub root: PathBuf,
    project: Arc<Project>,
    pub folder: SourceFolder,
    pub material: Material,
    /// The approaches to each problem, by the stem that their names have in common.
    families: HashMap<String, Family>,
    /// How many families get the unnamed material.
    pub takers: usize,
    /// Whether a family with cases of its own gets it too.
    owner_takes_unnamed: bool,
    /// Whether several problems share the folder, and a browser has numbered their files.
    pub holds_downloads: bool,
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

impl Owners {
    pub fn read(root: &Path, path: &Path, project: &Arc<Project>) -> Self {
        Self::of(root, SourceFolder::read(path, &project.config.languages, None), project)
    }

    /// Who would own what if the sources of `stem` were not there.
    pub fn without(&self, stem: &str) -> Self {
        let folder = SourceFolder::read(&self.folder.path, &self.project.config.languages, Some(stem));
        Self::of(&self.root, folder, &self.project)
    }

    fn of(root: &Path, folder: SourceFolder, project: &Arc<Project>) -> Self {
        let material = Material::sort(root, &folder, &project.config.languages);
        let mut owners = Self {
            project: project.clone(),
            root: root.to_owned(),
            folder,
            material,
            families: HashMap::new(),
            takers: 0,
            owner_takes_unnamed: false,
            holds_downloads: false,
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

    pub fn has_own_cases(&self, stem: &str) -> bool {
        let mut sources = self.folder.sources.get(stem).into_iter().flatten();
        self.material.has_cases_for(stem)
            || sources
                .any(|source| !self.folder.probs_of(source).is_empty() || cph_ng::file_of(source).is_some())
    }

    pub fn family_of<'a>(&self, stem: &'a str) -> &'a str {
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
    pub fn is_tool(&self, stem: &str) -> bool {
        self.folder.is_tool(stem) && !(self.folder.served_by(stem).is_some() && self.has_own_cases(stem))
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
        self.family_gets_unnamed(stem).filter(|_| self.is_solution(stem))
    }

    /// Returns `None` if no family has the name that `stem` would be in.
    pub fn family_gets_unnamed(&self, stem: &str) -> Option<bool> {
        Some(self.takes_unnamed(self.families.get(self.family_of(stem))?))
    }

    pub fn family_count(&self) -> usize {
        self.families.len()
    }

    /// If exactly `count` families have cases of their own, returns each stem that is its family's only one with cases.
    pub fn only_stems_with_cases(&self, count: usize) -> Vec<&str> {
        let owners: Vec<_> = self.families.values().filter(|family| family.has_cases()).collect();
        let mut stems = Vec::new();
        for family in &owners {
            if let [stem] = &family.stems_with_cases[..]
                && owners.len() == count
            {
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
}
