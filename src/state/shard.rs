//! What tells the parts of one sharded run from those of another.

use super::{Factors, UsedFiles};
use crate::model::Plan;
use crate::run::Mode;

/// The same on every machine that was given the same work.
pub fn run_id(plan: &Plan, mode: Mode) -> String {
    let mut hasher = blake3::Hasher::new();
    let mut add = |part: &dyn std::fmt::Debug| {
        hasher.update(format!("{part:?}\0").as_bytes());
    };
    add(&env!("CARGO_PKG_VERSION"));
    let mut used = UsedFiles::default();
    for task in &plan.tasks {
        let (problem, solution) = (plan.problem_of(task), plan.solution_of(task));
        add(&(&problem.name, solution.label(), &solution.expectation, &task.cases));
        add(&Factors::of_solution(plan, problem, solution, mode, &mut used).of_readable_files().by_content());
    }
    for problem in &plan.problems {
        add(&(&problem.scoring, problem.rules.stopping));
        problem.cases.iter().for_each(|case| add(&(&case.name, Factors::of_case(case).by_content())));
    }
    hasher.finalize().to_hex()[..32].to_owned()
}
