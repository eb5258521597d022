//! What making an input and making an answer share.

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::Mutex;

use tempfile::NamedTempFile;

use super::made;
use crate::inputs::fault::CaseFault;
use crate::inputs::specs::Specs;
use crate::model::{Generator, Problem, Source};
use crate::programs::Builds;
use crate::run::Helper;
use crate::state::{Factors, of_inputs};
use crate::support::digest::digest;
use crate::support::error::Error;
use crate::support::files::hash_file;
use crate::support::locks::lock;
use crate::support::units::GIB;

pub struct CaseMaker<'a> {
    /// With limits that only stop a runaway, since `-t` and `-m` are not meant for making answers.
    pub(super) problem: Problem,
    /// With the limits that solutions are judged by.
    pub(super) strict: &'a Problem,
    pub(super) builds: &'a Builds,
    pub(super) specs: Specs,
    pub(super) validators: Vec<Helper>,
    /// Of the spec and the validators.
    pub(super) rules: Option<blake3::Hash>,
    /// By the label of a source and by whether it is built as a solution.
    fingerprints: Mutex<HashMap<(String, bool), Option<blake3::Hash>>>,
}

impl<'a> CaseMaker<'a> {
    pub fn new(problem: &'a Problem, builds: &'a Builds) -> Result<Self, CaseFault> {
        let strict = problem;
        let mut problem = problem.clone();
        let specs = Specs::load(&problem)?;
        let settings = &mut problem.settings;
        settings.fix_time_limit(settings.time_limit.max(settings.helper_time_limit));
        settings.fix_memory_limit(settings.memory_limit.max(2 * GIB));
        settings.output_limit = Some(GIB);
        let validators = builds.helpers(&problem, &problem.helpers.validators)?;
        let rules = rules_fingerprint(builds, &problem);
        Ok(Self { problem, strict, builds, specs, validators, rules, fingerprints: Mutex::default() })
    }

    pub(super) fn fingerprint(&self, source: &Source, is_solution: bool) -> Option<blake3::Hash> {
        let mut known = lock(&self.fingerprints);
        let entry = known.entry((source.label.clone(), is_solution));
        *entry.or_insert_with(|| fingerprint(self.builds, &self.problem, source, is_solution))
    }

    pub(super) fn label(&self, generator: &Generator) -> String {
        generator
            .source()
            .map_or_else(|| self.problem.project.label(generator.file()), |source| source.label.clone())
    }

    pub(super) fn hash(&self, file: &Path) -> Result<String, CaseFault> {
        made::sha256(file).map_err(|error| self.unwritable(file, &error))
    }

    pub(super) fn keep(&self, file: NamedTempFile, path: &Path) -> Result<(), CaseFault> {
        file.persist(path).map(drop).map_err(|failure| self.unwritable(path, &failure.error))
    }

    pub(super) fn unwritable(&self, path: &Path, error: &io::Error) -> CaseFault {
        Error::unwritable(self.problem.project.label(path), error).into()
    }
}

/// Changes with the spec and the validators. Returns `None` if one of them is unknown.
fn rules_fingerprint(builds: &Builds, problem: &Problem) -> Option<blake3::Hash> {
    let mut fingerprints = Vec::new();
    for validator in &problem.helpers.validators {
        fingerprints.push(fingerprint(builds, problem, validator, false)?);
    }
    if let Some(spec) = &problem.helpers.spec {
        fingerprints.push(hash_file(spec).ok()?);
    }
    Some(digest(&(env!("CARGO_PKG_VERSION"), fingerprints, of_inputs(problem))))
}

/// Of the build and of what the source says that it takes in. Returns `None` if the build is unknown.
fn fingerprint(
    builds: &Builds,
    problem: &Problem,
    source: &Source,
    is_solution: bool,
) -> Option<blake3::Hash> {
    let built = builds.fingerprint(problem, source, is_solution)?;
    Some(digest(&(built, Factors::of_program(problem, source).of_readable_files().by_content()?)))
}
