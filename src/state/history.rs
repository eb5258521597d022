//! What failed when it last ran, for `--failed`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::model::{Project, SolutionResult};
use crate::support::files::write_if_changed;
use crate::support::verdict::Verdict;

/// By problem, then by solution. A failure stays until that case passes, however many other runs come between.
#[derive(Default, Serialize, Deserialize)]
pub struct History(BTreeMap<String, BTreeMap<String, Failed>>);

#[derive(Default, Serialize, Deserialize)]
struct Failed {
    /// It did not build, or it missed an expectation that is about all its cases.
    whole: bool,
    cases: BTreeSet<String>,
}

impl History {
    /// Nothing if no run is remembered.
    pub fn load(project: &Project) -> Option<Self> {
        serde_json::from_slice(&fs::read(path(project)).ok()?).ok()
    }

    pub fn has_failed(&self, problem: &str, solution: &str, case: &str) -> bool {
        let failed = self.0.get(problem).and_then(|solutions| solutions.get(solution));
        failed.is_some_and(|failed| failed.whole || failed.cases.contains(case))
    }

    pub fn update(project: &Project, results: &[SolutionResult]) {
        let judged: Vec<_> = results.iter().filter(|result| result.verdict != Verdict::Skip).collect();
        if judged.is_empty() {
            return;
        }
        let mut history = Self::load(project).unwrap_or_default();
        for result in judged {
            history
                .0
                .entry(result.problem.clone())
                .or_default()
                .entry(result.source.clone())
                .or_default()
                .update(result);
        }
        history.0.retain(|_, solutions| {
            solutions.retain(|_, failed| failed.whole || !failed.cases.is_empty());
            !solutions.is_empty()
        });
        // An older record must not stand for this run.
        if write_if_changed(&path(project), &serde_json::to_vec(&history).unwrap_or_default()).is_err() {
            let _ = fs::remove_file(path(project));
        }
    }
}

impl Failed {
    fn update(&mut self, result: &SolutionResult) {
        let mut any_failed = false;
        for case in result.cases.iter().filter(|case| case.verdict != Verdict::Skip) {
            if result.expectation.permits(&case.name, case.verdict) {
                self.cases.remove(&case.name);
            } else {
                self.cases.insert(case.name.clone());
                any_failed = true;
            }
        }
        let saw_all = result.build_verdict.is_some()
            || result.cases.len() - result.count(Verdict::Skip) == result.total_cases;
        if saw_all {
            self.whole = !result.as_expected && !any_failed;
        }
    }
}

fn path(project: &Project) -> PathBuf {
    project.state.join(format!("failed{}.json", project.tag()))
}
