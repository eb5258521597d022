//! Whether a pass was luck: the checked build runs the cases that passed.

use super::checks::faults;
use super::failure::Explainer;
use super::investigation::Investigation;
use crate::model::{Case, PassCheck, Problem, Solution};

impl Explainer<'_> {
    /// Stops at the first fault in the user's own lines. No verdict changes.
    pub fn check_pass(&self, problem: &Problem, solution: &Solution, cases: &[&Case]) -> PassCheck {
        let Ok(built) = self.builds.to_judge(problem, &solution.origin) else { return PassCheck::Unknown };
        let mut outcome = PassCheck::Clean;
        for case in cases {
            let of_case = self
                .pool
                .run_alone(|worker| check_case(&mut Investigation::new(worker, self.builds, &built, case)));
            match of_case {
                None => return PassCheck::Unknown,
                Some(PassCheck::Clean) => {}
                Some(PassCheck::Unknown) => outcome = PassCheck::Unknown,
                Some(fault) => return fault,
            }
        }
        outcome
    }
}

/// Returns `None` if there is no checked build, or the run was cancelled.
fn check_case(investigation: &mut Investigation) -> Option<PassCheck> {
    let checked = investigation.check()?;
    Some(match faults(investigation, &checked).into_iter().next() {
        Some(fault) => PassCheck::Fault { case: investigation.case.name.clone(), finding: fault.finding },
        None if checked.rerun.execution.succeeded() => PassCheck::Clean,
        None => PassCheck::Unknown,
    })
}
