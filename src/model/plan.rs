//! What to judge: which problems, which of their solutions, on which cases.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};

use super::{Problem, Project, Solution};

const MOST_PARTS: usize = 10_000;

#[derive(Debug)]
pub struct Plan {
    pub project: Arc<Project>,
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

/// Part `part` of `parts`, counted from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub part: usize,
    pub parts: usize,
    /// The same in all parts of one run: a fingerprint of its sources, cases, settings and flags.
    pub run: String,
}

impl Shard {
    /// Reads `K/N`.
    pub fn parse(text: &str) -> Result<Self> {
        let numbers = text
            .split_once('/')
            .and_then(|(part, parts)| part.trim().parse().ok().zip(parts.trim().parse().ok()));
        match numbers {
            Some((part, parts)) if (1..=parts).contains(&part) && parts <= MOST_PARTS => {
                Ok(Self { part, parts, run: String::new() })
            }
            _ => Err(anyhow!("write K/N, such as 2/3, with K from 1 to N and N at most {MOST_PARTS}")),
        }
    }
}

impl Plan {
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
                let folder = self.project.label(&problem.cases_folder);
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
