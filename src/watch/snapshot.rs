//! A fingerprint, for each solution and case, of all that decides the verdict.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use crate::model::{Plan, Task};
use crate::run::Mode;
use crate::state::{Factors, UsedFiles};

/// By the solution's problem and label, then by the case's name.
pub type Snapshot = HashMap<(String, String), HashMap<String, u64>>;

#[derive(Default)]
pub struct Sources {
    used: UsedFiles,
    /// Every file that the last snapshot covers, other than cases.
    pub files: BTreeSet<PathBuf>,
}

impl Sources {
    /// `saved` are the paths that events have named since the last time.
    pub fn snapshot(&mut self, plan: &Plan, saved: &[PathBuf]) -> Snapshot {
        // A file that no source was known to use may be one that a source has been missing.
        let is_new = |path: &PathBuf| {
            path.exists() && !self.files.contains(path) && !path.starts_with(plan.project.cases_folder())
        };
        if saved.iter().any(is_new) {
            self.used = UsedFiles::default();
        }
        self.files.clear();
        let of_task = |task: &Task| {
            let (problem, solution) = (plan.problem_of(task), plan.solution_of(task));
            // The flags stay the same for as long as `watch` runs.
            let factors = Factors::of_solution(plan, problem, solution, Mode::default(), &mut self.used);
            self.files.extend(factors.files().cloned());
            let program = factors.by_stamp();
            let cases = task.cases.iter().map(|&case| &problem.cases[case]);
            let cases = cases.map(|case| (case.name.clone(), program ^ Factors::of_case(case).by_stamp()));
            ((problem.name.clone(), solution.label().to_owned()), cases.collect())
        };
        plan.tasks.iter().map(of_task).collect()
    }
}
