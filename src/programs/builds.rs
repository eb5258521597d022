//! Builds all that a command needs, in parallel and before anything is timed.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use process::Launcher;

use super::need::Need;
use crate::build::{BuildRequest, Builder, Built, Failure, SandboxPolicy};
use crate::config::{NO_SITE, Site};
use crate::language::Function;
use crate::language::trace::Probe;
use crate::model::{Event, EventSink, Origin, Problem, Project, Source};
use crate::run::{BuiltSolution, HELPER_STACK, Helper, HelperTrial, Pool, Worker, limits};
use crate::support::files::describe_io_error;
use crate::support::locks::lock;
use crate::support::text::quoted;

/// A solution is built by the problem's settings, a helper always plainly.
#[derive(Clone, Copy)]
struct Target<'a> {
    problem: &'a Problem,
    source: &'a Source,
    is_solution: bool,
}

/// Targets with the same key are built once.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    path: PathBuf,
    language: String,
    function: Option<Function>,
    /// For a solution, its settings `checked`, `local` and `sandbox`.
    solution: Option<[bool; 3]>,
    site: &'static str,
}

/// By the id of a project, its builder and the sandbox for its solutions.
type Builders = BTreeMap<[PathBuf; 2], (Builder, Option<SandboxPolicy>)>;

pub struct Builds {
    /// There is one for each project. They keep the programs on disk.
    builders: Builders,
    results: HashMap<Key, Result<Arc<Built>, Failure>>,
    /// By project and problem, since all its solutions share one.
    trials: Mutex<HashMap<([PathBuf; 2], String), HelperTrial>>,
}

pub fn build(needs: &[(&Problem, Need)], pool: &Pool, observer: &mut EventSink) -> Builds {
    let builders = builders_for(needs);
    let targets = targets_of(needs);
    let observer = Mutex::new(observer);
    let results = pool.map(targets.len(), |worker, done| {
        let (target, trusts_syntax) = targets[done];
        lock(&observer)(Event::Building { label: &target.source.label, done, total: targets.len() });
        let (builder, sandbox) = &builders[&target.problem.project.id()];
        let launcher = worker.launcher().map_err(|error| Failure::Judge(describe_io_error(&error)))?;
        let request = target.request(sandbox.as_ref(), targets.len() - done - 1);
        builder.build(launcher, BuildRequest { trusts_syntax, ..request }).map(Arc::new)
    });
    let keys = targets.iter().map(|(target, _)| target.key());
    Builds { builders, results: keys.zip(results).collect(), trials: Mutex::default() }
}

/// Lists each target once, and with it whether the check of its syntax may wait.
fn targets_of<'a>(needs: &[(&'a Problem, Need<'a>)]) -> Vec<(Target<'a>, bool)> {
    let mut targets = Vec::new();
    for &(problem, need) in needs {
        if let Some(source) = need.solution(problem) {
            let trusts_syntax =
                matches!(need, Need::JudgeWithLateSyntaxCheck(_)) && !problem.lacks_interactor();
            targets.push((Target { problem, source, is_solution: true }, trusts_syntax));
        }
        for source in need.helpers(problem) {
            targets.push((Target { problem, source, is_solution: false }, false));
        }
    }
    let mut seen = HashSet::new();
    targets.retain(|(target, _)| seen.insert(target.key()));
    targets
}

fn builders_for(needs: &[(&Problem, Need)]) -> Builders {
    // The sandbox is told of the folders that hold the problems and their cases.
    let mut projects = BTreeMap::<_, (&Project, BTreeSet<&Path>)>::new();
    for (problem, _) in needs {
        let (_, folders) =
            projects.entry(problem.project.id()).or_insert((&problem.project, BTreeSet::new()));
        folders.extend(problem.folder.as_deref());
        folders.insert(&problem.cases_folder);
    }
    let is_any_confined = needs.iter().any(|(problem, _)| problem.settings.sandbox);
    let mut builders = Builders::new();
    for (id, (project, folders)) in projects {
        let sandbox = is_any_confined.then(|| SandboxPolicy::new(project, folders.into_iter()));
        builders.insert(id, (Builder::new(project), sandbox));
    }
    builders
}

impl<'a> Target<'a> {
    fn key(self) -> Key {
        let Source { path, language, .. } = self.source;
        let settings = &self.problem.settings;
        Key {
            path: path.clone(),
            language: language.id.clone(),
            function: self.function().cloned(),
            solution: self.is_solution.then_some([settings.checked, settings.local, settings.sandbox]),
            site: self.site().id,
        }
    }

    fn site(self) -> &'static Site {
        if self.is_solution { self.problem.settings.site() } else { &NO_SITE }
    }

    fn function(self) -> Option<&'a Function> {
        if self.is_solution { self.problem.settings.function.as_ref() } else { None }
    }

    fn request(self, sandbox: Option<&'a SandboxPolicy>, builds_to_come: usize) -> BuildRequest<'a> {
        let settings = &self.problem.settings;
        let wants_checks = settings.checked || (self.site().sanitizes && self.source.language.is_c_or_cpp());
        let stack =
            if self.is_solution { limits(self.problem, None, settings.checked).stack } else { HELPER_STACK };
        BuildRequest {
            source: self.source,
            function: self.function(),
            checked: self.is_solution && wants_checks,
            site: self.site(),
            local: settings.local,
            trusts_syntax: false,
            probe: None,
            stack,
            time_limit: settings.build_time_limit,
            sandbox: sandbox.filter(|_| self.is_solution && settings.sandbox),
            builds_to_come,
        }
    }
}

impl Drop for Builds {
    /// Headers are precompiled only now, since that would disturb the timing of cases.
    fn drop(&mut self) {
        crate::build::precompile_missed();
    }
}

impl Builds {
    /// Returns what `Need::Judge` asked for.
    pub fn to_judge<'a>(&self, problem: &'a Problem, origin: &Origin) -> Result<BuiltSolution<'a>, Failure> {
        let helpers = &problem.helpers;
        // A fault of the judge's outranks the solution's own.
        let checkers = self.helpers(problem, &helpers.checkers)?;
        let interactor = self.helpers(problem, helpers.interactor.as_slice())?.pop();
        let solution = self.to_run(problem, origin)?;
        if problem.lacks_interactor() {
            return Err(Failure::Judge(format!(
                "it is built, but the problem is interactive, and a sample dialogue cannot judge it\n\
                `judge new {} --helper interactor` writes the outline of an interactor",
                quoted(&problem.name)
            )));
        }
        let trial =
            lock(&self.trials).entry((problem.project.id(), problem.name.clone())).or_default().clone();
        Ok(BuiltSolution { checkers, interactor, trial, ..solution })
    }

    /// Returns what `Need::Run` asked for.
    pub fn to_run<'a>(&self, problem: &'a Problem, origin: &Origin) -> Result<BuiltSolution<'a>, Failure> {
        Ok(match origin {
            Origin::Source(source) => {
                BuiltSolution::built(problem, self.get(Target { problem, source, is_solution: true })?)
            }
            Origin::Command { words, .. } => {
                let (_, sandbox) = self.builder_of(problem)?;
                BuiltSolution::command(problem, words, sandbox.as_ref().filter(|_| problem.settings.sandbox))
            }
            Origin::Unusable { reason, .. } => return Err(Failure::Judge(reason.clone())),
        })
    }

    /// A helper that does not compile is a fault of the problem, not of a solution.
    pub fn helpers(&self, problem: &Problem, sources: &[Source]) -> Result<Vec<Helper>, Failure> {
        sources.iter().map(|source| self.helper(problem, source)).collect()
    }

    fn helper(&self, problem: &Problem, source: &Source) -> Result<Helper, Failure> {
        match self.get(Target { problem, source, is_solution: false }) {
            Ok(built) => Ok(Helper::new(&source.label, built, problem)),
            Err(Failure::Compile(message)) => {
                Err(Failure::Judge(format!("{} does not compile\n{message}", source.label)))
            }
            Err(Failure::Judge(message)) => Err(Failure::Judge(format!("{}: {message}", source.label))),
            Err(Failure::Cancelled) => Err(Failure::Cancelled),
        }
    }

    /// Changes with the build and with how it is run. Returns `None` if that is unknown.
    pub fn fingerprint(&self, problem: &Problem, source: &Source, is_solution: bool) -> Option<blake3::Hash> {
        self.get(Target { problem, source, is_solution }).ok()?.fingerprint()
    }

    /// Does the check that `Need::JudgeWithLateSyntaxCheck` left out.
    pub fn check_syntax(&self, worker: &mut Worker, solution: &BuiltSolution) -> Result<(), Failure> {
        let Some(built) = solution.built.as_ref().filter(|built| built.trusts_syntax) else { return Ok(()) };
        let (builder, sandbox) = self.builder_of(solution.problem)?;
        let launcher = worker.launcher().map_err(|error| Failure::Judge(describe_io_error(&error)))?;
        let target = Target { problem: solution.problem, source: &built.source, is_solution: true };
        builder.build(launcher, target.request(sandbox.as_ref(), 0)).map(drop)
    }

    /// Another build of a solution, confined if the first was.
    pub fn probe(
        &self,
        launcher: &mut Launcher,
        problem: &Problem,
        source: &Source,
        probe: Probe,
        time_limit: Duration,
    ) -> Result<Built, Failure> {
        let (builder, sandbox) = self.builder_of(problem)?;
        let request = Target { problem, source, is_solution: true }.request(sandbox.as_ref(), 0);
        builder.build(launcher, BuildRequest { checked: false, probe: Some(probe), time_limit, ..request })
    }

    /// A program of the judge's own.
    pub fn tool(
        &self,
        launcher: &mut Launcher,
        problem: &Problem,
        source: &Source,
    ) -> Result<Built, Failure> {
        let (builder, _) = self.builder_of(problem)?;
        builder.build(launcher, Target { problem, source, is_solution: false }.request(None, 0))
    }

    fn builder_of(&self, problem: &Problem) -> Result<&(Builder, Option<SandboxPolicy>), Failure> {
        self.builders.get(&problem.project.id()).ok_or(Failure::Cancelled)
    }

    fn get(&self, target: Target) -> Result<Arc<Built>, Failure> {
        self.results.get(&target.key()).cloned().unwrap_or(Err(Failure::Cancelled))
    }
}
