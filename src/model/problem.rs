//! A problem with its solutions, helpers and cases, wherever it was loaded from.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Expectation, Project, Scoring, Stopping};
use crate::config::{Comparison, Language, Settings};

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
    pub rules: JudgingRules,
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
}

#[derive(Clone, Debug)]
pub enum Origin {
    Source(Source),
    /// A ready program. The first word is an absolute path.
    Command {
        label: String,
        words: Vec<OsString>,
    },
}

#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    /// The path as users see it.
    pub label: String,
    pub language: Arc<Language>,
    /// The files around it that are neither solutions nor helpers.
    pub modules: Arc<[PathBuf]>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
    pub options: Option<Arc<CaseOptions>>,
}

/// What a contest package sets for one case.
#[derive(Clone, Debug, Default)]
pub struct CaseOptions {
    /// For the solution.
    pub args: Vec<OsString>,
    /// For the checkers or the interactor, after those of the protocol.
    pub checker_args: Vec<OsString>,
    /// For each of the problem's validators.
    pub validator_args: Vec<Vec<OsString>>,
    /// Takes the place of the problem's.
    pub comparison: Option<Comparison>,
    /// Laid into the working folder: each file's name there, and where it is.
    pub files: Vec<(String, PathBuf)>,
    pub score_policy: ScorePolicy,
}

/// What score a checker may give to a case that it accepts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ScorePolicy {
    #[default]
    Nothing,
    /// It may give one, and nothing is made of it.
    Ignored,
    /// At most this, which is also what the case earns if the checker gives none.
    UpTo(f64),
    /// Any number, and it must give one.
    Required,
}

impl Solution {
    /// A solution that is expected to pass.
    pub fn new(origin: Origin) -> Self {
        Self { origin, expectation: Expectation::default() }
    }

    pub fn label(&self) -> &str {
        match &self.origin {
            Origin::Source(source) => &source.label,
            Origin::Command { label, .. } => label,
        }
    }

    pub fn source(&self) -> Option<&Source> {
        match &self.origin {
            Origin::Source(source) => Some(source),
            Origin::Command { .. } => None,
        }
    }
}

impl Case {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.input].into_iter().chain(&self.expected)
    }

    pub fn new(name: impl Into<String>, input: PathBuf, expected: Option<PathBuf>) -> Self {
        Self { name: name.into(), input, expected, options: None }
    }
}
