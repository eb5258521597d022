//! A problem with its solutions, helpers and cases, wherever it was loaded from.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Expectation, Scoring};
use crate::settings::{Language, Settings};

#[derive(Clone, Debug)]
pub struct Problem {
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
    pub fn new(name: impl Into<String>, input: PathBuf, expected: Option<PathBuf>) -> Self {
        Self { name: name.into(), input, expected }
    }
}
