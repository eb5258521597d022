//! A problem with its solutions, helpers and cases, wherever it was loaded from.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Case, Excuse, Expectation, Loose, Project, Scoring, SelfCheck, Skipped, Stopping, Timing};
use crate::config::Settings;
pub use crate::language::Source;

#[derive(Clone, Debug)]
pub struct Problem {
    pub project: Arc<Project>,
    pub name: String,
    /// The problem's own folder, if it has one.
    pub folder: Option<PathBuf>,
    /// Where users see `folder`, if that may be a copy, as it is of a zip.
    pub shown_at: Option<PathBuf>,
    /// Where its cases are, or would be.
    pub cases_folder: PathBuf,
    pub settings: Settings,
    /// The main solution comes first.
    pub solutions: Vec<Solution>,
    pub helpers: Helpers,
    pub cases: Vec<Case>,
    pub scoring: Option<Scoring>,
    pub rules: JudgingRules,
    pub timing: Timing,
    pub self_check: Option<SelfCheck>,
    /// Its programs that cannot run here.
    pub skipped: Vec<Skipped>,
    pub excuses: Vec<Excuse>,
    pub loose: Option<Loose>,
}

/// What a contest package asks for beyond the settings. The default asks for nothing.
#[derive(Clone, Debug, Default)]
pub struct JudgingRules {
    pub stopping: Stopping,
    /// For a multi-pass problem, how often a solution may be run on one case.
    pub passes: Option<u32>,
    /// A testlib helper need not print testlib's words: its exit code is enough.
    pub bare_exit_codes: bool,
    /// Texts that expectations look for in what a checker says.
    pub sought: Vec<String>,
    pub submissions: SubmissionRules,
}

/// What holds for every submission, also for one from outside the package.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SubmissionRules {
    /// Holds a folder for each language, and `default`, with files that are added to a submission.
    pub include: Option<PathBuf>,
    /// By the package's names. None means all.
    pub languages: Vec<String>,
    /// In bytes.
    pub code_limit: Option<u64>,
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

impl Problem {
    /// With no solution and no case yet.
    pub fn new(project: &Arc<Project>, name: &str, cases_folder: PathBuf, settings: Settings) -> Self {
        Self {
            project: project.clone(),
            name: name.to_owned(),
            folder: None,
            shown_at: None,
            cases_folder,
            settings,
            solutions: Vec::new(),
            helpers: Helpers::default(),
            cases: Vec::new(),
            scoring: None,
            rules: JudgingRules::default(),
            timing: Timing::default(),
            self_check: None,
            skipped: Vec::new(),
            excuses: Vec::new(),
            loose: None,
        }
    }

    /// The other tool's file that holds `case`, if the case's own files are only copies.
    pub fn keeper_of(&self, case: &Case) -> Option<&str> {
        let file = self.loose.as_ref()?.kept_in.as_deref()?;
        case.input.starts_with(self.project.state.join("cases")).then_some(file)
    }

    /// Returns its position.
    pub fn add_solution(&mut self, solution: Solution) -> usize {
        self.solutions.push(solution);
        self.solutions.len() - 1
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
