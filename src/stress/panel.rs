//! The programs of one problem, and what they make of one input.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{anyhow, bail};

use super::inputs::{Inputs, fresh_path};
use super::{Done, account};
use crate::model::{Case, CaseResult};
use crate::process::Limits;
use crate::run::{BuiltSolution, Worker};
use crate::support::files::explain;
use crate::support::verdict::Verdict;

#[derive(Clone)]
pub struct Runner<'a> {
    pub label: &'a str,
    pub entrant: BuiltSolution<'a>,
}

pub struct StressTarget<'a> {
    pub inputs: Inputs<'a>,
    pub solutions: Vec<Runner<'a>>,
    pub brute: Option<Runner<'a>>,
    /// How often a solution or the reference was run.
    pub runs: AtomicU64,
}

/// Whose answer a solution is compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    Brute,
    Solution(usize),
    /// A checker or interactor that needs no answer judges. Without one, only crashes and limits count.
    Nobody,
}

#[derive(Clone)]
pub struct Failure {
    /// An index into `StressTarget::solutions`.
    pub suspect: usize,
    pub witness: Reference,
    pub input: Vec<u8>,
    /// The witness's answer.
    pub expected: Option<Vec<u8>>,
    pub result: CaseResult,
}

/// An input that is staged at `path`, and the witness's answer if it gave one.
pub struct StagedInput<'a> {
    pub input: &'a [u8],
    pub path: &'a Path,
    pub answer: Option<(Reference, PathBuf)>,
}

impl Runner<'_> {
    pub fn with_time_limit(&self, cpu: Duration) -> Self {
        let mut runner = self.clone();
        runner.entrant.limits = Limits { cpu, wall: Limits::backstop(cpu), ..self.entrant.limits };
        runner
    }

    /// Judges in full where there is something to judge by, and else only the soundness of the run.
    pub fn run(&self, worker: &mut Worker, input: &Path, expected: Option<&Path>) -> Done<CaseResult> {
        let problem = self.entrant.problem;
        if expected.is_none() && problem.settings.expected_files {
            let output = fresh_path(worker, "unjudged.out")?;
            return Ok(worker.record(&self.entrant, input, &output));
        }
        Ok(worker.judge(&self.entrant, &Case::new("", input.to_owned(), expected.map(Path::to_owned))))
    }

    /// A result that is the solution's own doing.
    pub fn verdict(&self, result: CaseResult) -> Done<CaseResult> {
        match result.verdict {
            Verdict::Skip => Err(anyhow!(account(&result))),
            Verdict::Je => Err(anyhow!("{} could not be judged: {}", self.label, account(&result))),
            _ => Ok(result),
        }
    }
}

impl StressTarget<'_> {
    /// The best witness that the problem has.
    pub fn witness(&self) -> Reference {
        if self.brute.is_some() {
            Reference::Brute
        } else if self.solutions.len() > 1 && self.inputs.problem.settings.expected_files {
            Reference::Solution(0)
        } else {
            Reference::Nobody
        }
    }

    pub fn runner(&self, witness: Reference) -> Option<&Runner<'_>> {
        match witness {
            Reference::Brute => self.brute.as_ref(),
            Reference::Solution(index) => self.solutions.get(index),
            Reference::Nobody => None,
        }
    }

    /// Has the witness answer the exhibit, which keeps the answer only if the run was sound. The reference gets
    /// `brute_limit`: running past it, or out of memory or stack, leaves no answer, and any other crash is an error.
    pub fn ask(
        &self,
        worker: &mut Worker,
        witness: Reference,
        brute_limit: Duration,
        exhibit: &mut StagedInput,
    ) -> Done<Option<CaseResult>> {
        exhibit.answer = None;
        let Some(runner) = self.runner(witness) else { return Ok(None) };
        let limited = (witness == Reference::Brute).then(|| runner.with_time_limit(brute_limit));
        let answer = fresh_path(worker, "witness.out")?;
        self.runs.fetch_add(1, Ordering::Relaxed);
        let result = worker.record(&limited.as_ref().unwrap_or(runner).entrant, exhibit.path, &answer);
        let result = runner.verdict(result)?;
        let too_big = matches!(result.verdict, Verdict::Tle | Verdict::Mle) || result.is_out_of_stack();
        if witness == Reference::Brute && result.verdict != Verdict::Ac && !too_big {
            let advice = "fix it, or tighten input.spec if this input is not a legal one";
            bail!("the reference {} failed; {advice}\n{}", runner.label, account(&result));
        }
        exhibit.answer = (result.verdict == Verdict::Ac).then_some((witness, answer));
        Ok(Some(result))
    }

    pub fn try_solution(
        &self,
        worker: &mut Worker,
        suspect: usize,
        exhibit: &StagedInput,
    ) -> Done<Option<Failure>> {
        self.runs.fetch_add(1, Ordering::Relaxed);
        let runner = &self.solutions[suspect];
        let answer = exhibit.answer.as_ref().map(|(_, path)| path.as_path());
        let result = runner.run(worker, exhibit.path, answer)?;
        exhibit.failure(suspect, runner.verdict(result)?)
    }

    /// The first solution that fails, once `ask` has been called with `witness` and has given `asked`.
    pub fn try_all(
        &self,
        worker: &mut Worker,
        witness: Reference,
        asked: Option<CaseResult>,
        exhibit: &mut StagedInput,
    ) -> Done<Option<Failure>> {
        if let (Reference::Solution(index), Some(result), None) = (witness, asked, &exhibit.answer) {
            return exhibit.failure(index, result);
        }
        for suspect in (0..self.solutions.len()).filter(|&index| witness != Reference::Solution(index)) {
            match (self.try_solution(worker, suspect, exhibit), witness) {
                (Ok(None), _) => {}
                // A checker gives up when the answer that it was handed is the wrong one, so change the roles.
                (Err(error), Reference::Solution(first)) => {
                    self.ask(worker, Reference::Solution(suspect), Duration::ZERO, exhibit)?;
                    return self.try_solution(worker, first, exhibit)?.ok_or(error).map(Some);
                }
                (outcome, _) => return outcome,
            }
        }
        Ok(None)
    }
}

impl StagedInput<'_> {
    pub fn expected(&self) -> Done<Option<Vec<u8>>> {
        self.answer
            .as_ref()
            .map(|(_, path)| fs::read(path).map_err(|error| explain(&error)))
            .transpose()
            .map_err(anyhow::Error::msg)
    }

    pub fn failure(&self, suspect: usize, result: CaseResult) -> Done<Option<Failure>> {
        if result.verdict == Verdict::Ac {
            return Ok(None);
        }
        let witness = self.answer.as_ref().map_or(Reference::Nobody, |(witness, _)| *witness);
        Ok(Some(Failure { suspect, witness, input: self.input.to_vec(), expected: self.expected()?, result }))
    }
}

impl Failure {
    /// A crash or a broken limit shows without anyone's answer.
    pub fn needs_witness(&self) -> bool {
        self.result.verdict == Verdict::Wa && self.witness != Reference::Nobody
    }
}
