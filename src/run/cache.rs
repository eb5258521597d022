//! Passes that need not be run again, for `--cached`. Keys are made of content, never of paths or times.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};
use std::{env, fs};

use super::{BuiltSolution, Mode};
use crate::model::{Case, CaseOptions, CaseResult, JudgingRules, Project, Stopping};
use crate::support::files::{hash_file, write_if_changed};
use crate::support::locks::{into_inner, lock};
use crate::support::verdict::Verdict;

type Passes = HashMap<String, CaseResult>;

/// The passes of one solution.
pub struct Cache<'a> {
    project: &'a Project,
    entrant: &'a BuiltSolution<'a>,
    mode: Mode,
    path: PathBuf,
    /// Of all that goes into a verdict but the case.
    key: blake3::Hash,
    known: Passes,
    /// The cases of this run, each with its pass if it had one.
    seen: Mutex<Vec<(String, Option<CaseResult>)>>,
}

impl<'a> Cache<'a> {
    /// Nothing where the program's content is unknown, as that of a `--command` is.
    pub fn open(
        project: &'a Project,
        entrant: &'a BuiltSolution,
        solution: &str,
        mode: Mode,
    ) -> Option<Self> {
        let (key, path) =
            (entrant_key(project, entrant, mode)?, path(project, &entrant.problem.name, solution, mode));
        let bytes = fs::read(&path).unwrap_or_default();
        // The first line vouches for the rest and for the key, so a damaged or outdated file is simply empty.
        let sound = bytes.split_at_checked(SEAL).filter(|(head, body)| *head == seal(&key, body).as_bytes());
        let known = sound.and_then(|(_, body)| serde_json::from_slice(body).ok()).unwrap_or_default();
        Some(Self { project, entrant, mode, path, key, known, seen: Mutex::default() })
    }

    /// For a solution that was seen to fail: its earlier passes may have been luck.
    pub fn forget(project: &Project, problem: &str, solution: &str, mode: Mode) {
        let _ = fs::remove_file(path(project, problem, solution, mode));
    }

    /// The remembered pass of `case`, or else what `judge` finds.
    pub fn recall_or(&self, case: &Case, judge: impl FnOnce() -> CaseResult) -> CaseResult {
        let Some(key) = case_key(case) else { return judge() };
        let (result, fresh_pass) = match self.known.get(&key) {
            Some(pass) => (CaseResult { name: case.name.clone(), cached: true, ..pass.clone() }, None),
            None => {
                let result = judge();
                // A file that was saved during the run leaves it unknown which version passed.
                let passed = result.verdict == Verdict::Ac && case_key(case).as_ref() == Some(&key);
                let pass = passed.then(|| CaseResult { name: String::new(), ..result.clone() });
                (result, pass)
            }
        };
        lock(&self.seen).push((key, fresh_pass));
        result
    }

    /// Failing to write only costs time.
    pub fn save(mut self) {
        let seen = into_inner(self.seen);
        if seen.iter().all(|(_, pass)| pass.is_none())
            || entrant_key(self.project, self.entrant, self.mode) != Some(self.key)
        {
            return;
        }
        // After a whole run, what was not asked for belongs to cases that are gone.
        let mut kept =
            if seen.len() == self.entrant.problem.cases.len() { Passes::new() } else { self.known.clone() };
        kept.extend(
            seen.into_iter()
                .filter_map(|(key, pass)| pass.or_else(|| self.known.remove(&key)).map(|pass| (key, pass))),
        );
        let body = serde_json::to_vec(&kept).unwrap_or_default();
        let _ = write_if_changed(&self.path, &[seal(&self.key, &body).as_bytes(), &body].concat());
    }
}

const SEAL: usize = 2 * blake3::OUT_LEN + 1;

fn seal(key: &blake3::Hash, body: &[u8]) -> String {
    format!("{}\n", blake3::keyed_hash(key.as_bytes(), body))
}

fn path(project: &Project, problem: &str, solution: &str, mode: Mode) -> PathBuf {
    let name = blake3::hash(format!("{:?}", (problem, solution, mode)).as_bytes());
    project.state.join("passes").join(&name.to_hex()[..32])
}

fn entrant_key(project: &Project, entrant: &BuiltSolution, mode: Mode) -> Option<blake3::Hash> {
    // The program itself, since two builds of one version may judge differently.
    static JUDGE: OnceLock<Option<blake3::Hash>> = OnceLock::new();
    let judge = (*JUDGE.get_or_init(|| hash_file(&env::current_exe().ok()?).ok()))?;
    let helpers = entrant.checkers.iter().chain(&entrant.interactor).map(|helper| &helper.built);
    let programs =
        [entrant.built.as_ref()?].into_iter().chain(helpers).map(|built| built.fingerprint(project));
    let programs = programs.collect::<Option<Vec<_>>>()?;
    // When to stop has no bearing on any one case.
    let rules = JudgingRules { stopping: Stopping::Never, ..entrant.problem.rules.clone() };
    let parts = (
        judge,
        programs,
        entrant.interactor.is_some(),
        &entrant.problem.settings,
        rules,
        entrant.limits,
        mode,
    );
    Some(blake3::hash(format!("{parts:?}").as_bytes()))
}

fn case_key(case: &Case) -> Option<String> {
    let mut key = blake3::Hasher::new();
    for file in [&case.input].into_iter().chain(&case.expected) {
        key.update(hash_file(file).ok()?.as_bytes());
    }
    if let Some(options) = &case.options {
        key.update(options_fingerprint(options)?.as_bytes());
    }
    Some(key.finalize().to_hex()[..32].to_owned())
}

pub fn options_fingerprint(options: &CaseOptions) -> Option<blake3::Hash> {
    let files = options.files.iter().map(|(name, path)| Some((name, hash_file(path).ok()?)));
    let parts = (CaseOptions { files: Vec::new(), ..options.clone() }, files.collect::<Option<Vec<_>>>()?);
    Some(blake3::hash(format!("{parts:?}").as_bytes()))
}
