//! What to judge: which problems, which of their solutions, on which cases.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Problem, Project, Shard, Solution};
use crate::support::error::Error;

#[derive(Debug)]
pub struct Plan {
    pub project: Arc<Project>,
    /// Each with all its cases and solutions, whether chosen or not.
    pub problems: Vec<Problem>,
    /// In the order of the report.
    pub tasks: Vec<Task>,
    /// What is wrong with the chosen problems. Any of these fails the gate.
    pub errors: Vec<Error>,
    /// What was found and is not used. These fail the gate too, unless skips are allowed.
    pub unused: Vec<Error>,
    pub allows_skips: bool,
    /// Every program under `problems/`, chosen or not.
    pub programs: Vec<PathBuf>,
    /// One of the errors is about a name that matches no problem.
    pub has_unknown_name: bool,
    pub notes: Vec<String>,
    /// The part of the work that is left in `tasks`.
    pub shard: Option<Shard>,
    /// There was work, but none of it is due this time.
    pub may_be_empty: bool,
    /// How many positions in the report are given out.
    pub listed: usize,
}

/// One solution and the cases to judge it on, as positions in the plan and in the problem.
#[derive(Clone, Debug)]
pub struct Task {
    /// Its own position, before any shard was cut.
    pub index: usize,
    pub problem: usize,
    pub solution: usize,
    pub cases: Vec<usize>,
}

impl Plan {
    pub fn new(project: Arc<Project>) -> Self {
        Self {
            project,
            problems: Vec::new(),
            tasks: Vec::new(),
            errors: Vec::new(),
            unused: Vec::new(),
            allows_skips: false,
            programs: Vec::new(),
            has_unknown_name: false,
            notes: Vec::new(),
            shard: None,
            may_be_empty: false,
            listed: 0,
        }
    }

    /// Adds a problem, with a task on all its cases for each of the `chosen` solutions.
    pub fn add(&mut self, mut problem: Problem, chosen: Vec<usize>) {
        let mut indices = self.listed..;
        self.listed += chosen.len() + problem.package.skipped.len();
        for (solution, index) in chosen.into_iter().zip(&mut indices) {
            let cases = (0..problem.cases.len()).collect();
            self.tasks.push(Task { index, problem: self.problems.len(), solution, cases });
        }
        for (skipped, index) in problem.package.skipped.iter_mut().zip(indices) {
            skipped.index = index;
        }
        self.notes.append(&mut problem.notes);
        self.unused.append(&mut problem.unused);
        self.problems.push(problem);
    }

    pub fn problem_of(&self, task: &Task) -> &Problem {
        &self.problems[task.problem]
    }

    pub fn solution_of(&self, task: &Task) -> &Solution {
        &self.problem_of(task).solutions[task.solution]
    }

    /// The positions of the cases of a problem that some task is to run.
    pub fn cases_due(&self, problem: usize) -> BTreeSet<usize> {
        self.tasks
            .iter()
            .filter(|task| task.problem == problem)
            .flat_map(|task| &task.cases)
            .copied()
            .collect()
    }

    /// Adds an error for each problem that has nothing to judge, or nothing to judge it on.
    pub fn require_solutions_and_cases(&mut self) {
        for problem in self.problems.iter().filter(|problem| problem.loose.is_none()) {
            let name = &problem.name;
            if problem.solutions.is_empty() {
                let advice = "add main.rs (or main.py, ...) there, or rename the solution to that";
                self.errors.push(Error::new("no solution").at(format!("problems/{name}")).advice(advice));
            }
            if problem.cases.is_empty() {
                let folder = self.project.label(&problem.cases_folder);
                let error = Error::new(format!("no cases for problem {name}")).at(folder);
                self.errors.push(error.advice("add a pair there, such as 1.in and 1.out"));
            }
        }
    }

    /// Narrows the tasks to the cases that `keep` accepts, and drops those that lose all of theirs.
    pub fn retain_cases(&mut self, mut keep: impl FnMut(&Problem, &Solution, &str) -> bool) {
        self.tasks.retain_mut(|task| {
            let problem = &self.problems[task.problem];
            task.cases
                .retain(|&case| keep(problem, &problem.solutions[task.solution], &problem.cases[case].name));
            !task.cases.is_empty()
        });
    }
}
