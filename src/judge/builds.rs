//! Builds all that a command needs, in parallel and before anything is timed.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::{Entrant, Helper, Pool};
use crate::build::{Builder, Built, Failure, Request};
use crate::support::files::explain;
use crate::workspace::{Origin, Problem, Source, Workspace};

/// The flags that change how solutions are built and run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mode {
    pub checked: bool,
}

type Key = (PathBuf, String, Option<String>, bool);

fn key(request: &Request) -> Key {
    let Request { source, function, checked, .. } = *request;
    (source.path.clone(), source.language.id.clone(), function.map(str::to_owned), checked)
}

fn solution_request<'a>(problem: &'a Problem, source: &'a Source, mode: Mode) -> Request<'a> {
    Request {
        function: problem.settings.function.as_deref(),
        checked: mode.checked,
        ..helper_request(problem, source)
    }
}

fn helper_request<'a>(problem: &Problem, source: &'a Source) -> Request<'a> {
    Request { source, function: None, checked: false, time_limit: problem.settings.build_time_limit }
}

/// A list of what to build. What is named twice is built once.
pub struct Wanted<'a> {
    mode: Mode,
    requests: Vec<Request<'a>>,
    positions: HashMap<Key, usize>,
}

pub struct Builds {
    mode: Mode,
    positions: HashMap<Key, usize>,
    results: Vec<OnceLock<Result<Arc<Built>, Failure>>>,
    /// Keeps the programs on disk.
    _builder: Builder,
}

impl<'a> Wanted<'a> {
    pub fn new(mode: Mode) -> Self {
        Self { mode, requests: Vec::new(), positions: HashMap::new() }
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
        if let Origin::Source(source) = origin {
            self.add(solution_request(problem, source, self.mode));
        }
    }

    pub fn helper(&mut self, problem: &'a Problem, source: &'a Source) {
        self.add(helper_request(problem, source));
    }

    fn add(&mut self, request: Request<'a>) {
        self.positions.entry(key(&request)).or_insert_with(|| {
            self.requests.push(request);
            self.requests.len() - 1
        });
    }

    /// `starting` is told of each build as it starts: its label, its position and how many there are.
    pub fn build(
        self,
        pool: &Pool,
        workspace: &Workspace,
        starting: impl Fn(&str, usize, usize) + Sync,
    ) -> Builds {
        let builder = Builder::new(workspace);
        let results: Vec<_> = self.requests.iter().map(|_| OnceLock::new()).collect();
        pool.for_each(results.len(), |worker, index| {
            let request = self.requests[index];
            starting(&request.source.label, index, results.len());
            let launcher = worker.launcher().map_err(|error| Failure::Judge(explain(&error)));
            let _ = results[index]
                .set(launcher.and_then(|launcher| builder.build(launcher, request)).map(Arc::new));
        });
        Builds { mode: self.mode, positions: self.positions, results, _builder: builder }
    }
}

impl Builds {
    /// Ready to be judged. It must have been named to `Wanted::entrant`.
    pub fn entrant<'a>(&self, problem: &'a Problem, origin: &Origin) -> Result<Entrant<'a>, Failure> {
        let helpers = &problem.helpers;
        // A fault of the judge's outranks the solution's own.
        let checkers =
            helpers.checkers.iter().map(|source| self.helper(problem, source)).collect::<Result<_, _>>()?;
        let interactor =
            helpers.interactor.as_ref().map(|source| self.helper(problem, source)).transpose()?;
        Ok(Entrant { checkers, interactor, ..self.solution(problem, origin)? })
    }

    /// Without the problem's helpers, so fit only to be run.
    pub fn solution<'a>(&self, problem: &'a Problem, origin: &Origin) -> Result<Entrant<'a>, Failure> {
        Ok(match origin {
            Origin::Source(source) => {
                Entrant::built(problem, self.get(&solution_request(problem, source, self.mode))?)
            }
            Origin::Command { words, .. } => Entrant::command(problem, words),
        })
    }

    pub fn helper(&self, problem: &Problem, source: &Source) -> Result<Helper, Failure> {
        match self.get(&helper_request(problem, source)) {
            Ok(built) => Ok(Helper::new(&source.label, &built, &problem.settings)),
            Err(Failure::Compile(message)) => {
                Err(Failure::Judge(format!("{} does not compile\n{message}", source.label)))
            }
            Err(Failure::Judge(message)) => Err(Failure::Judge(format!("{}: {message}", source.label))),
            Err(Failure::Cancelled) => Err(Failure::Cancelled),
        }
    }

    fn get(&self, request: &Request) -> Result<Arc<Built>, Failure> {
        let result = self.positions.get(&key(request)).and_then(|&position| self.results[position].get());
        result.cloned().unwrap_or(Err(Failure::Cancelled))
    }
}
