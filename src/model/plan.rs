//! What to judge: which problems, which of their solutions, on which cases.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Problem, Project, Solution};
use crate::support::error::{Advice, Error};
use crate::support::paths;
use crate::support::text::{count, quoted};

const MOST_PARTS: usize = 10_000;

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

/// Part `part` of `parts`, counted from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub part: usize,
    pub parts: usize,
    /// The same in all parts of one run: a fingerprint of its sources, cases, settings and flags.
    pub run: String,
}

impl Shard {
    /// Whether the piece of work at this position, from 0, is this part's.
    pub fn takes(&self, position: usize) -> bool {
        position % self.parts == self.part - 1
    }

    /// Reads `K/N`.
    pub fn parse(text: &str) -> Result<Self, Advice> {
        let numbers = text
            .split_once('/')
            .and_then(|(part, parts)| part.trim().parse().ok().zip(parts.trim().parse().ok()));
        match numbers {
            Some((part, parts)) if (1..=parts).contains(&part) && parts <= MOST_PARTS => {
                Ok(Self { part, parts, run: String::new() })
            }
            _ => Err(Advice::new(format!(
                "write K/N, such as 2/3, with K from 1 to N and N at most {MOST_PARTS}"
            ))),
        }
    }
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
        problem.package.skipped.iter_mut().zip(indices).for_each(|(skipped, index)| skipped.index = index);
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

    /// Takes out the sources that lie outside a workspace and cannot be judged, and returns what to say of them.
    /// Those without cases share one line, unless `names_all`.
    pub fn set_aside_loose(&mut self, names_all: bool) -> Vec<String> {
        let mut said = Vec::new();
        let mut without_cases = Vec::new();
        for problem in &self.problems {
            match problem.loose.as_ref().map(|loose| loose.obstacle) {
                Some(Some(obstacle)) => said.push(format!("{}: not judged, since {obstacle}", problem.name)),
                Some(None) if problem.cases.is_empty() => without_cases.push(problem.name.as_str()),
                _ => {}
            }
        }
        match without_cases[..] {
            [] => {}
            [name] => said.push(format!(
                "{name}: no cases; save a pair beside it, such as {0}.in and {0}.ans, paste one into `judge add {1}`, \
                 or copy the problem's page and paste it into `judge add {1} --page -`",
                paths::stem(name.as_ref()),
                quoted(name)
            )),
            _ => said.push(format!(
                "{} have no cases (`judge add SOURCE --page FILE` takes some from a saved page), so they are not judged{}",
                count(without_cases.len(), "source"),
                if names_all { format!(": {}", without_cases.join(", ")) } else { "; -v names them".into() }
            )),
        }
        for task in &mut self.tasks {
            said.extend(set_aside_unanswered(&self.problems[task.problem], task));
        }
        said.dedup();
        self.tasks.retain(|task| {
            let problem = &self.problems[task.problem];
            problem.loose.as_ref().is_none_or(|loose| loose.obstacle.is_none() && !problem.cases.is_empty())
        });
        self.tasks.iter_mut().enumerate().for_each(|(index, task)| task.index = index);
        said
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

/// People keep an input just to see its output. Such a case is named, and the others are judged.
/// If the task has no other case, it stays, so that its output is shown.
fn set_aside_unanswered(problem: &Problem, task: &mut Task) -> Option<String> {
    let loose = problem.loose.as_ref().filter(|_| problem.settings.expected_files)?;
    let mut answered = Vec::new();
    let mut unanswered = Vec::new();
    for &position in &task.cases {
        let case = &problem.cases[position];
        match problem.file_holding(case) {
            Some(file) if case.expected.is_none() => unanswered.push(format!("{} in {file}", case.name)),
            _ if loose.scratch_inputs.contains(&case.input) => unanswered.push(paths::file_name(&case.input)),
            _ => answered.push(position),
        }
    }
    if unanswered.is_empty() || answered.is_empty() {
        return None;
    }
    task.cases = answered;
    let inputs = unanswered.join(", ");
    Some(format!("{}: not judged on {inputs}, since there is no expected output; add one", problem.name))
}
