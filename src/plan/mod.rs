//! Decides what to judge: which problems, which of their solutions, on which cases.

mod cases;
mod filter;
mod package;
mod select;
mod shard;
mod substitute;

use std::path::PathBuf;

pub use package::Entry;
pub use shard::Shard;

use anyhow::{Result, anyhow};

use crate::config::Overrides;
use crate::formats::{Problem, Solution, Workspace};

/// What the user asked for. Paths are absolute.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The folder that the judge was started in.
    pub start: PathBuf,
    pub filters: Vec<String>,
    pub excludes: Vec<String>,
    pub case_patterns: Vec<String>,
    pub cases_folder: Option<PathBuf>,
    pub solution: Option<PathBuf>,
    pub command: Option<String>,
    pub overrides: Overrides,
}

#[derive(Debug)]
pub struct Plan {
    pub workspace: Workspace,
    /// Each with all its cases and solutions, whether chosen or not.
    pub problems: Vec<Problem>,
    /// In the order of the report.
    pub tasks: Vec<Task>,
    /// What is wrong with the chosen problems. Any of these fails the gate.
    pub errors: Vec<String>,
    /// Every program under `problems/`, chosen or not.
    pub programs: Vec<PathBuf>,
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
    /// Fails only where nothing at all can be planned.
    pub fn make(selection: &Selection) -> Result<Self> {
        let mut plan = select::choose(selection)?;
        cases::keep_chosen(&mut plan, selection)?;
        plan.tasks.iter_mut().enumerate().for_each(|(index, task)| task.index = index);
        Ok(plan)
    }

    /// For commands that work on one problem, which is then `problems[0]`.
    pub fn for_one_problem(selection: &Selection) -> Result<Self> {
        let mut plan = Self::make(selection)?;
        match &plan.problems[..] {
            [_] => Ok(plan),
            [] => Err(anyhow!(
                plan.errors
                    .drain(..)
                    .next()
                    .unwrap_or_else(|| "no problem is chosen; see `judge list`".into())
            )),
            [first, second, ..] => {
                Err(anyhow!("more than one problem fits ({}, {}); name just one", first.name, second.name))
            }
        }
    }

    pub fn problem_of(&self, task: &Task) -> &Problem {
        &self.problems[task.problem]
    }

    pub fn solution_of(&self, task: &Task) -> &Solution {
        &self.problem_of(task).solutions[task.solution]
    }

    /// Adds an error for each problem that has nothing to judge, or nothing to judge it on.
    pub fn require_solutions_and_cases(&mut self) {
        for problem in &self.problems {
            let name = &problem.name;
            if problem.solutions.is_empty() {
                let advice = "add main.rs (or main.py, ...) there, or rename the solution to that";
                self.errors.push(format!("problems/{name}: no solution; {advice}"));
            }
            if problem.cases.is_empty() {
                let folder = self.workspace.label(&problem.cases_folder);
                self.errors.push(format!(
                    "{folder}: no cases for problem {name}; add a pair there, such as 1.in and 1.out"
                ));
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
