//! Builds all that a command needs, in parallel and before anything is timed.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::{BuiltSolution, Helper, Pool};
use crate::build::{Builder, Built, Failure, Request, SandboxPolicy};
use crate::model::{Origin, Problem, Project, Source};
use crate::support::files::explain;

/// The flags that change how solutions are built and run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mode {
    pub checked: bool,
    pub sandbox: bool,
}

/// A source in its part: a solution is built by the mode and the problem's settings, a helper always plainly.
#[derive(Clone, Copy)]
struct Part<'a> {
    problem: &'a Problem,
    source: &'a Source,
    is_solution: bool,
}

type Key = (PathBuf, String, Option<String>, bool);

impl<'a> Part<'a> {
    fn key(self) -> Key {
        (
            self.source.path.clone(),
            self.source.language.id.clone(),
            self.function().map(str::to_owned),
            self.is_solution,
        )
    }

    fn function(self) -> Option<&'a str> {
        self.problem.settings.function.as_deref().filter(|_| self.is_solution)
    }

    fn request(self, mode: Mode, fence: Option<&'a SandboxPolicy>) -> Request<'a> {
        let checked = mode.checked && self.is_solution;
        Request {
            source: self.source,
            function: self.function(),
            checked,
            stack: match self.is_solution {
                true => super::built_solution::limits(self.problem, None, checked).stack,
                false => super::helper::STACK,
            },
            time_limit: self.problem.settings.build_time_limit,
            fence: fence.filter(|_| self.is_solution),
        }
    }
}

/// A list of what to build. What is named twice is built once.
pub struct BuildPlan<'a> {
    mode: Mode,
    parts: Vec<Part<'a>>,
    /// Where the problems keep their files.
    folders: BTreeSet<&'a Path>,
    positions: HashMap<Key, usize>,
}

pub struct Builds {
    fence: Option<SandboxPolicy>,
    positions: HashMap<Key, usize>,
    results: Vec<OnceLock<Result<Arc<Built>, Failure>>>,
    /// Keeps the programs on disk.
    _builder: Builder,
}

impl<'a> BuildPlan<'a> {
    pub fn new(mode: Mode) -> Self {
        Self { mode, parts: Vec::new(), folders: BTreeSet::new(), positions: HashMap::new() }
    }

    /// A solution or the reference, with the checkers and the interactor that judge it.
    pub fn entrant(&mut self, problem: &'a Problem, origin: &'a Origin) {
        self.solution(problem, origin);
        for helper in problem.helpers.checkers.iter().chain(&problem.helpers.interactor) {
            self.helper(problem, helper);
        }
    }

    /// A solution that is only to be run, not judged.
    pub fn solution(&mut self, problem: &'a Problem, origin: &'a Origin) {
        self.folders.extend(problem.folder.as_deref().into_iter().chain([problem.cases_folder.as_path()]));
        if let Origin::Source(source) = origin {
            self.add(Part { problem, source, is_solution: true });
        }
    }

    pub fn helper(&mut self, problem: &'a Problem, source: &'a Source) {
        self.add(Part { problem, source, is_solution: false });
    }

    fn add(&mut self, part: Part<'a>) {
        self.positions.entry(part.key()).or_insert_with(|| {
            self.parts.push(part);
            self.parts.len() - 1
        });
    }

    /// `starting` is told of each build as it starts: its label, its position and how many there are.
    pub fn build(
        self,
        pool: &Pool,
        project: &Project,
        starting: impl Fn(&str, usize, usize) + Sync,
    ) -> Builds {
        let builder = Builder::new(project);
        let fence = self.mode.sandbox.then(|| SandboxPolicy::new(project, self.folders.iter().copied()));
        let results: Vec<_> = self.parts.iter().map(|_| OnceLock::new()).collect();
        pool.for_each(results.len(), |worker, index| {
            let request = self.parts[index].request(self.mode, fence.as_ref());
            starting(&request.source.label, index, results.len());
            let launcher = worker.launcher().map_err(|error| Failure::Judge(explain(&error)));
            let _ = results[index]
                .set(launcher.and_then(|launcher| builder.build(launcher, request)).map(Arc::new));
        });
        Builds { fence, positions: self.positions, results, _builder: builder }
    }
}

impl Builds {
    /// Ready to be judged. It must have been named to `BuildPlan::entrant`.
    pub fn entrant<'a>(&self, problem: &'a Problem, origin: &Origin) -> Result<BuiltSolution<'a>, Failure> {
        let helpers = &problem.helpers;
        // A fault of the judge's outranks the solution's own.
        let checkers =
            helpers.checkers.iter().map(|source| self.helper(problem, source)).collect::<Result<_, _>>()?;
        let interactor =
            helpers.interactor.as_ref().map(|source| self.helper(problem, source)).transpose()?;
        Ok(BuiltSolution { checkers, interactor, ..self.solution(problem, origin)? })
    }

    /// Without the problem's helpers, so fit only to be run.
    pub fn solution<'a>(&self, problem: &'a Problem, origin: &Origin) -> Result<BuiltSolution<'a>, Failure> {
        Ok(match origin {
            Origin::Source(source) => {
                BuiltSolution::built(problem, self.get(Part { problem, source, is_solution: true })?)
            }
            Origin::Command { words, .. } => BuiltSolution::command(problem, words, self.fence.as_ref()),
        })
    }

    pub fn helper(&self, problem: &Problem, source: &Source) -> Result<Helper, Failure> {
        match self.get(Part { problem, source, is_solution: false }) {
            Ok(built) => Ok(Helper::new(&source.label, built, problem)),
            Err(Failure::Compile(message)) => {
                Err(Failure::Judge(format!("{} does not compile\n{message}", source.label)))
            }
            Err(Failure::Judge(message)) => Err(Failure::Judge(format!("{}: {message}", source.label))),
            Err(Failure::Cancelled) => Err(Failure::Cancelled),
        }
    }

    fn get(&self, part: Part) -> Result<Arc<Built>, Failure> {
        let result = self.positions.get(&part.key()).and_then(|&position| self.results[position].get());
        result.cloned().unwrap_or(Err(Failure::Cancelled))
    }
}
