//! What the screen knows: every solution with its last result, and which of them is shown.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::snapshot::{Snapshot, Sources};
use crate::model::{Case, CaseResult, PassCheck, Plan, Problem, Solution, SolutionResult};
use crate::support::error::Error;
use crate::support::names::natural_order;

#[derive(Default)]
pub struct Board {
    pub entries: Vec<Entry>,
    pub current: usize,
    /// Why the problems, or some of them, could not be listed.
    pub errors: Vec<Error>,
}

/// One solution.
#[derive(Default)]
pub struct Entry {
    /// Its problem's name, or its own where the problem has several solutions.
    pub name: String,
    pub label: String,
    pub path: PathBuf,
    saved: Option<SystemTime>,
    /// Whether it is still the template. This is `None` until the file has been read.
    pub is_untouched: Option<bool>,
    /// A plan for this solution alone, once it has been shown.
    pub plan: Option<Arc<Plan>>,
    pub errors: Vec<Error>,
    pub sources: Sources,
    /// How its files were when they were last judged. This is `None` if that run did not end.
    pub judged: Option<Snapshot>,
    pub result: Option<SolutionResult>,
    pub pass_check: PassCheck,
    /// What is being done with it now.
    pub stage: Option<Stage>,
    /// The name of the case that is shown.
    pub shown_case: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Building,
    Running,
    Explaining,
    Checking,
}

impl Board {
    pub fn entry(&self) -> Option<&Entry> {
        self.entries.get(self.current)
    }

    pub fn entry_mut(&mut self) -> Option<&mut Entry> {
        self.entries.get_mut(self.current)
    }

    pub fn position_of(&self, path: &Path) -> Option<usize> {
        self.entries.iter().position(|entry| entry.path == path)
    }

    /// Takes in the plan's solutions, and keeps what is known of them. The newest of the new ones is shown.
    /// The sources in `hidden` are left out.
    pub fn list(&mut self, plan: &Plan, hidden: &HashSet<PathBuf>) {
        let shown = self.entry().map(|entry| entry.path.clone());
        let mut known = std::mem::take(&mut self.entries);
        known.retain(|entry| !hidden.contains(&entry.path));
        known.reverse();
        let mut new = HashSet::new();
        for task in &plan.tasks {
            let problem = plan.problem_of(task);
            let Some(source) = plan.solution_of(task).source() else { continue };
            if hidden.contains(&source.path) {
                continue;
            }
            let mut entry = match known.iter().rposition(|entry| entry.path == source.path) {
                Some(position) => known.remove(position),
                None => {
                    new.insert(source.path.clone());
                    Entry { path: source.path.clone(), saved: time_saved(&source.path), ..Entry::default() }
                }
            };
            entry.label = source.label.clone();
            let sources = problem.solutions.iter().filter_map(Solution::source);
            entry.name = match sources.filter(|source| !hidden.contains(&source.path)).count() {
                1 => problem.name.clone(),
                _ => source.label.trim_start_matches("problems/").to_owned(),
            };
            self.entries.push(entry);
        }
        // A problem with a broken setting is in no plan. It stays, and shows its error.
        known.retain(|entry| !plan.errors.is_empty() && entry.path.is_file());
        if !known.is_empty() {
            self.entries.append(&mut known);
            self.entries.sort_by(|a, b| natural_order(&a.name, &b.name));
        }
        self.errors = plan.errors.clone();
        let new = (0..self.entries.len()).filter(|&position| new.contains(&self.entries[position].path));
        let as_before = shown.and_then(|path| self.position_of(&path));
        self.current = self.newest(new).or(as_before).or(self.newest(0..self.entries.len())).unwrap_or(0);
    }

    /// Shows the solution among `paths` that was saved last. Returns whether there was one.
    pub fn follow_save(&mut self, paths: &[PathBuf]) -> bool {
        let mut saved = Vec::new();
        for (position, entry) in self.entries.iter_mut().enumerate() {
            if !paths.contains(&entry.path) {
                continue;
            }
            let time = time_saved(&entry.path);
            if time.is_some() && time != entry.saved {
                entry.saved = time;
                entry.is_untouched = None;
                saved.push(position);
            }
        }
        let newest = self.newest(saved);
        self.current = newest.unwrap_or(self.current);
        newest.is_some()
    }

    /// Of those that were saved at the same moment, the first counts.
    fn newest(&self, positions: impl IntoIterator<Item = usize>) -> Option<usize> {
        positions.into_iter().min_by_key(|&position| std::cmp::Reverse(self.entries[position].saved))
    }

    pub fn step(&mut self, by: isize) {
        self.current = stepped(self.current, by, self.entries.len());
    }
}

impl Entry {
    pub fn problem(&self) -> Option<&Problem> {
        self.plan.as_ref()?.problems.first()
    }

    /// The cases that the filters choose.
    pub fn cases(&self) -> Vec<&Case> {
        let Some(plan) = &self.plan else { return Vec::new() };
        let Some(task) = plan.tasks.first() else { return Vec::new() };
        task.cases.iter().map(|&position| &plan.problem_of(task).cases[position]).collect()
    }

    /// The position among `cases` of the one that is shown.
    pub fn case_position(&self) -> usize {
        self.cases().iter().position(|case| Some(&case.name) == self.shown_case.as_ref()).unwrap_or(0)
    }

    pub fn case(&self) -> Option<&Case> {
        self.cases().get(self.case_position()).copied()
    }

    pub fn result_of(&self, case: &Case) -> Option<&CaseResult> {
        let result = self.result.as_ref().filter(|result| result.build_verdict.is_none())?;
        result.cases.iter().find(|result| result.name == case.name)
    }

    pub fn step_case(&mut self, by: isize) {
        let cases = self.cases();
        let next = cases.get(stepped(self.case_position(), by, cases.len()));
        self.shown_case = next.map(|case| case.name.clone());
    }

    /// Takes in a new result, and turns to its first failure unless the shown case still fails.
    pub fn take_result(&mut self, result: SolutionResult) {
        let failures: Vec<_> = result.cases.iter().filter(|case| result.is_unexpected(case)).collect();
        let still_fails = failures.iter().any(|case| Some(&case.name) == self.shown_case.as_ref());
        if let Some(failure) = failures.first().filter(|_| !still_fails) {
            self.shown_case = Some(failure.name.clone());
        }
        self.result = Some(result);
    }

    /// Drops a verdict that no longer holds.
    pub fn forget_result(&mut self) {
        self.judged = None;
        self.result = None;
        self.pass_check = PassCheck::Unknown;
    }
}

/// A position in a circle of `count`.
fn stepped(position: usize, by: isize, count: usize) -> usize {
    (position as isize + by).rem_euclid(count.max(1) as isize) as usize
}

fn time_saved(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}
