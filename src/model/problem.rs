//! A problem with its solutions, helpers and cases, wherever it was loaded from.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Case, Expectation, Generated, Loose, PackageInfo, Project, Record, Scoring};
use crate::config::{Mode, Settings};
pub use crate::language::Source;
use crate::support::error::Error;
use crate::support::paths;

#[derive(Clone, Debug)]
pub struct Problem {
    pub project: Arc<Project>,
    pub name: String,
    /// The problem's own folder, if it has one.
    pub folder: Option<PathBuf>,
    /// Where its cases are, or would be.
    pub cases_folder: PathBuf,
    pub settings: Settings,
    /// The main solution comes first.
    pub solutions: Vec<Solution>,
    pub helpers: Helpers,
    pub cases: Vec<Case>,
    pub scoring: Option<Scoring>,
    pub package: PackageInfo,
    /// About its files that were ignored.
    pub notes: Vec<String>,
    /// About its cases, helpers, settings and solutions that are not used.
    pub unused: Vec<Error>,
    pub loose: Option<Loose>,
}

#[derive(Clone, Debug, Default)]
pub struct Helpers {
    pub brute: Option<Source>,
    /// All must accept.
    pub checkers: Vec<Source>,
    pub interactor: Option<Source>,
    pub generator: Option<Source>,
    /// All must accept.
    pub validators: Vec<Source>,
    /// One at most for each language.
    pub graders: Vec<Source>,
    pub spec: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub origin: Origin,
    pub expectation: Expectation,
    pub stand_in: Option<StandIn>,
}

/// How `--solution` or `--command` gave a solution.
#[derive(Clone, Debug, Default)]
pub struct StandIn {
    /// Which `--solution` it comes from, counted from 0.
    pub given: usize,
    /// Its name in a folder of submissions.
    pub submission: Option<String>,
    /// These three go into its `SolutionResult`.
    pub not_handed_in: bool,
    pub upload: Option<String>,
    pub review: Option<String>,
    /// Why its file may be meant for another problem.
    pub doubt_of_problem: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Origin {
    Source(Source),
    /// A ready program. The first word is an absolute path.
    Command {
        label: String,
        words: Vec<OsString>,
    },
    /// A submission that cannot be judged. It still has its place in every report.
    Unusable {
        label: String,
        reason: String,
    },
}

impl Helpers {
    /// Those that are built as programs of their own, which a grader is not.
    pub fn programs(&self) -> impl Iterator<Item = &Source> {
        let single = [&self.brute, &self.interactor, &self.generator].into_iter().flatten();
        single.chain(&self.checkers).chain(&self.validators)
    }
}

impl Problem {
    /// With no solution and no case yet.
    pub fn new(project: &Arc<Project>, name: &str, cases_folder: PathBuf, settings: Settings) -> Self {
        Self {
            project: project.clone(),
            name: name.to_owned(),
            folder: None,
            cases_folder,
            settings,
            solutions: Vec::new(),
            helpers: Helpers::default(),
            cases: Vec::new(),
            scoring: None,
            package: PackageInfo::default(),
            notes: Vec::new(),
            unused: Vec::new(),
            loose: None,
        }
    }

    /// Where its `problem.toml`, `README.md`, `input.spec` and helpers are written. The folder may not exist yet.
    pub fn own_folder(&self) -> PathBuf {
        match (&self.folder, &self.loose) {
            (_, Some(loose)) => loose.own_folder.clone(),
            (Some(folder), None) => folder.clone(),
            (None, None) => self.project.problems_folder().join(&self.name),
        }
    }

    pub fn lacks_interactor(&self) -> bool {
        self.settings.interactive && self.helpers.interactor.is_none()
    }

    /// Whether any answer passes, so that only limits and crashes count.
    pub fn is_unchecked(&self) -> bool {
        let helpers = &self.helpers;
        self.settings.comparison.mode == Mode::None
            && helpers.checkers.is_empty()
            && helpers.interactor.is_none()
    }

    /// The other tool's file that holds `case`, if the case's own files are only copies.
    pub fn file_holding(&self, case: &Case) -> Option<&str> {
        let file = self.loose.as_ref()?.kept_in.as_deref()?;
        case.input.starts_with(self.project.state.join("cases")).then_some(file)
    }

    /// Returns its position.
    pub fn add_solution(&mut self, mut solution: Solution) -> usize {
        if let Origin::Source(source) = &mut solution.origin {
            source.take_grader(&self.helpers.graders);
        }
        self.solutions.push(solution);
        self.solutions.len() - 1
    }

    /// Its files go to the judge's own folder.
    pub fn add_generated(&mut self, name: String, generated: Generated) {
        let place = blake3::hash(self.project.label(&self.cases_folder).as_bytes()).to_hex();
        let slot = format!("{}-{}{}", paths::file_name(self.name.as_ref()), &place[..8], self.project.tag());
        let folder = self.project.state.join("generated").join(slot);
        let input = folder.join(format!("{name}.in"));
        let expected = self.settings.expected_files.then(|| folder.join(format!("{name}.out")));
        self.cases.push(Case { generated: Some(Arc::new(generated)), ..Case::new(name, input, expected) });
    }

    /// The programs that may give the answers of generated cases, the main solution first.
    pub fn answerers(&self) -> impl Iterator<Item = &Source> {
        let own = self.solutions.iter().filter(|solution| solution.stand_in.is_none());
        own.filter(|solution| solution.expectation.is_all_ac())
            .filter_map(Solution::source)
            .chain(&self.helpers.brute)
    }

    /// The program that gave the recorded answer. If that is gone, the main solution has to give the same.
    pub fn answerer(&self, record: &Record) -> Option<&Source> {
        let recorded = self.answerers().find(|source| record.by == Some(self.own_label(source)));
        recorded.or_else(|| self.answerers().next())
    }

    /// A name for one of its programs that stays the same when the problem is moved.
    pub fn own_label(&self, source: &Source) -> String {
        let home = self.folder.as_deref().filter(|folder| source.path.starts_with(folder));
        paths::label(home.unwrap_or(paths::parent(&source.path)), &source.path)
    }

    /// Whether outputs that differ in more than spacing can both be right.
    pub fn has_many_answers(&self) -> bool {
        let rules = &self.settings.comparison;
        !self.helpers.checkers.is_empty()
            || self.settings.many_answers
            || rules.abs_tolerance.or(rules.rel_tolerance).is_some()
            || rules.ignore_case
            || !matches!(rules.mode, Mode::Lines | Mode::Exact | Mode::Tokens)
    }

    /// The positions of the solutions that `is_wanted` picks.
    pub fn solutions_where(&self, is_wanted: impl Fn(&Solution) -> bool) -> Vec<usize> {
        (0..self.solutions.len()).filter(|&position| is_wanted(&self.solutions[position])).collect()
    }
}

impl Solution {
    /// A solution that is expected to pass.
    pub fn new(origin: Origin) -> Self {
        Self { origin, expectation: Expectation::default(), stand_in: None }
    }

    pub fn label(&self) -> &str {
        match &self.origin {
            Origin::Source(source) => &source.label,
            Origin::Command { label, .. } | Origin::Unusable { label, .. } => label,
        }
    }

    pub fn source(&self) -> Option<&Source> {
        match &self.origin {
            Origin::Source(source) => Some(source),
            Origin::Command { .. } | Origin::Unusable { .. } => None,
        }
    }
}
