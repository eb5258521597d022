//! What failed when it last ran, for `--failed`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::conditions::Conditions;
use crate::model::{Plan, Problem, Project, SolutionResult, Task};
use crate::support::digest::digest;
use crate::support::files::write_if_changed;
use crate::support::locks::open_lock;
use crate::verdict::Verdict;

/// Each solution that was ever judged. A failure stays until that case passes, however many other runs come between.
#[derive(Default, Serialize, Deserialize)]
pub struct History(BTreeMap<String, SolutionHistory>);

#[derive(Default, Serialize, Deserialize)]
struct SolutionHistory {
    file: Option<PathBuf>,
    /// It did not build, or it missed an expectation that is about all its cases.
    whole: Outcomes,
    cases: BTreeMap<String, Outcomes>,
    /// A run of it ended without saying how it went.
    is_unknown: bool,
}

/// Whether it failed under each set of limits and flags that was tried since. A pass under looser ones does not count.
#[derive(Default, Serialize, Deserialize)]
struct Outcomes(BTreeMap<String, bool>);

/// A run that is under way. If it never gets to `finish`, its note stays behind and tells the next one.
pub struct Recording<'a> {
    plan: &'a Plan,
    note: Option<NamedTempFile>,
    /// The packages that were themselves checked, by their keys, and whether a fault was found.
    packages: Vec<(String, bool)>,
}

impl History {
    pub fn load(project: &Project) -> Self {
        let _lock = lock_history(project);
        Self::read(project).0
    }

    /// Also the notes of the runs that ended early.
    fn read(project: &Project) -> (Self, Vec<PathBuf>) {
        let stored = fs::read(folder(project).join(RECORD)).unwrap_or_default();
        let mut history: Self = serde_json::from_slice(&stored).unwrap_or_default();
        let notes = abandoned_notes(project);
        for note in &notes {
            let text = fs::read(note).unwrap_or_default();
            let keys: Vec<String> = serde_json::from_slice(&text).unwrap_or_default();
            for key in keys {
                history.0.entry(key).or_default().is_unknown = true;
            }
        }
        (history, notes)
    }

    /// Whether any of the plan's solutions was ever judged on its cases.
    pub fn knows(&self, plan: &Plan) -> bool {
        plan.tasks.iter().any(|task| self.0.contains_key(&key_of(plan, task)))
    }

    /// Narrows the tasks to what failed. Where that is gone, it may have been renamed, so its place is searched.
    pub fn keep_failed(&self, plan: &mut Plan) {
        let any_is_lost =
            self.0.values().any(|judged| judged.has_failed() && judged.is_gone(&plan.project.root));
        // A fault of a package itself may lie in its inputs or in any submission's results.
        for position in 0..plan.problems.len() {
            if self.0.get(&key(plan, &plan.problems[position], "")).is_none_or(|package| !package.is_unknown)
            {
                plan.problems[position].package.self_check = None;
            }
        }
        let mut tasks = std::mem::take(&mut plan.tasks);
        for task in &mut tasks {
            let problem = plan.problem_of(task);
            match self.0.get(&key_of(plan, task)) {
                _ if problem.package.self_check.is_some() => {}
                Some(judged) => judged.keep_failed(problem, &conditions(problem), &mut task.cases),
                None if any_is_lost => {}
                None => task.cases.clear(),
            }
        }
        tasks.retain(|task| !task.cases.is_empty());
        plan.tasks = tasks;
    }
}

impl<'a> Recording<'a> {
    pub fn begin(plan: &'a Plan) -> Self {
        Self {
            plan,
            packages: Vec::new(),
            note: if plan.tasks.is_empty() { None } else { write_note(plan).ok() },
        }
    }

    /// A shard sees only some of a package's faults, so it cannot clear them.
    pub fn checked(&mut self, package: &Problem, is_faulty: bool) {
        if is_faulty || self.plan.shard.is_none() {
            self.packages.push((key(self.plan, package, ""), is_faulty));
        }
    }

    pub fn finish(self, results: &[SolutionResult]) {
        let Self { plan, note, packages } = self;
        if plan.tasks.is_empty() && packages.is_empty() {
            return;
        }
        let project = &plan.project;
        let _lock = lock_history(project);
        let (mut history, notes) = History::read(project);
        let known = history.0.len();
        let tasks: HashMap<_, _> = plan.tasks.iter().map(|task| (task.index, task)).collect();
        for result in results.iter().filter(|result| result.verdict != Verdict::Skip) {
            let Some(task) = tasks.get(&result.index) else { continue };
            let judged = history.0.entry(key_of(plan, task)).or_default();
            judged.file = plan.solution_of(task).source().map(|source| project.label(&source.path).into());
            judged.update(result, &conditions(plan.problem_of(task)));
        }
        for (key, is_faulty) in packages {
            history.0.entry(key).or_default().is_unknown = is_faulty;
        }
        if history.0.len() > known {
            history.0.retain(|_, judged| judged.has_failed() || !judged.is_gone(&project.root));
        }
        let record = folder(project).join(RECORD);
        // An older record must not stand for this run.
        if write_if_changed(&record, &serde_json::to_vec(&history).unwrap_or_default()).is_ok()
            || fs::remove_file(&record).is_ok()
        {
            let own = note.map(|note| note.path().to_owned());
            for note in notes.iter().chain(&own) {
                drop(fs::remove_file(note));
            }
        }
    }
}

impl SolutionHistory {
    fn has_failed(&self) -> bool {
        !self.whole.0.is_empty() || !self.cases.is_empty()
    }

    fn is_gone(&self, root: &Path) -> bool {
        self.file.as_ref().is_some_and(|file| !root.join(file).exists())
    }

    fn keep_failed(&self, problem: &Problem, conditions: &str, cases: &mut Vec<usize>) {
        let failed = self.cases.iter().filter(|(_, failure)| failure.stands(conditions));
        let failed: HashSet<_> = failed.map(|(name, _)| name).collect();
        let still_there = problem.cases.iter().filter(|case| failed.contains(&case.name)).count();
        if !self.is_unknown && !self.whole.stands(conditions) && still_there == failed.len() {
            cases.retain(|&case| failed.contains(&problem.cases[case].name));
        }
    }

    fn update(&mut self, result: &SolutionResult, conditions: &str) {
        let mut any_failed = false;
        for case in result.cases.iter().filter(|case| case.verdict != Verdict::Skip) {
            let failed = !result.expectation.permits(&case.name, case.verdict);
            any_failed |= failed;
            if failed || self.cases.contains_key(&case.name) {
                self.cases.entry(case.name.clone()).or_default().update(conditions, failed);
            }
        }
        let all_chosen = result.cases.len() == result.total_cases;
        let saw_all = all_chosen && (result.count(Verdict::Skip) == 0 || result.as_expected);
        if saw_all || result.build_verdict.is_some() {
            // One that has to fail somewhere cannot be seen to do as expected from a few cases.
            let cases_tell = any_failed && result.expectation.is_all_ac();
            self.whole.update(conditions, !result.as_expected && !cases_tell);
            self.is_unknown = false;
        }
        if saw_all {
            let names: HashSet<_> = result.cases.iter().map(|case| &case.name).collect();
            self.cases.retain(|name, _| names.contains(name));
        }
        self.cases.retain(|_, failure| !failure.0.is_empty());
    }
}

impl Outcomes {
    /// Whether the failure still counts under `conditions`.
    fn stands(&self, conditions: &str) -> bool {
        !self.0.is_empty() && self.0.get(conditions) != Some(&false)
    }

    fn update(&mut self, conditions: &str, failed: bool) {
        if failed {
            self.0.retain(|_, failed| *failed);
        }
        self.0.insert(conditions.to_owned(), failed);
        if !self.0.values().any(|failed| *failed) {
            self.0.clear();
        }
    }
}

const RECORD: &str = "failed.json";
const NOTE: &str = "running-";

/// Cases from another folder are other cases, whatever their names.
fn key(plan: &Plan, problem: &Problem, solution: &str) -> String {
    let cases = match &problem.package.shown_at {
        Some(folder) => plan.project.label(folder),
        None => plan.project.label(&problem.cases_folder),
    };
    let quoted = [&problem.name, solution, &cases].map(|part| serde_json::json!(part).to_string());
    format!("({})", quoted.join(", "))
}

fn key_of(plan: &Plan, task: &Task) -> String {
    key(plan, plan.problem_of(task), plan.solution_of(task).label())
}

fn conditions(problem: &Problem) -> String {
    digest(&Conditions::of(problem)).to_hex()[..16].to_owned()
}

/// The note names the solutions of a run. It stays locked for as long as the run is under way.
fn write_note(plan: &Plan) -> io::Result<NamedTempFile> {
    let _lock = lock_history(&plan.project)?;
    let mut note = tempfile::Builder::new().prefix(NOTE).tempfile_in(folder(&plan.project))?;
    let _ = note.as_file().lock();
    let keys: Vec<_> = plan.tasks.iter().map(|task| key_of(plan, task)).collect();
    note.write_all(&serde_json::to_vec(&keys)?)?;
    note.disable_cleanup(true);
    Ok(note)
}

/// A note that nobody has locked belongs to a run that was killed. NFS locks only a file that is open for writing.
fn abandoned_notes(project: &Project) -> Vec<PathBuf> {
    let mut notes = Vec::new();
    for entry in fs::read_dir(folder(project)).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(NOTE)
            && let Ok(note) = File::options().read(true).write(true).open(entry.path())
            && note.try_lock().is_ok()
        {
            notes.push(entry.path());
        }
    }
    notes
}

fn folder(project: &Project) -> PathBuf {
    project.state.join(format!("history{}", project.tag()))
}

/// Judges that end together must not overwrite each other's failures.
fn lock_history(project: &Project) -> io::Result<File> {
    fs::create_dir_all(folder(project))?;
    let file = open_lock(&folder(project).join("lock"))?;
    let _ = file.lock();
    Ok(file)
}
