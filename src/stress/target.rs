//! The programs of one problem, and what each does with one input.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use process::{Limits, Warmth};

use crate::infer::Guesses;
use crate::inputs::{InputMaker, fresh_path};
use crate::model::{Case, CaseResult};
use crate::run::{BuiltSolution, Worker};
use crate::support::error::{Error, Result};
use crate::verdict::Verdict;

/// What the reference may take on a candidate. Only the first input can be much slower than that.
pub const BRUTE_LIMIT: Duration = Duration::from_secs(4);

#[derive(Clone)]
pub struct NamedSolution<'a> {
    pub label: &'a str,
    pub built: BuiltSolution<'a>,
}

pub struct StressTarget<'a> {
    pub inputs: InputMaker<'a>,
    pub solutions: Vec<NamedSolution<'a>>,
    pub brute: Option<NamedSolution<'a>>,
    /// Nobody has checked the spec, so it may allow an input that the problem does not.
    pub is_spec_inferred: bool,
    pub guesses: Guesses,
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
pub struct FailingInput {
    /// An index into `StressTarget::solutions`.
    pub solution_index: usize,
    pub reference: Reference,
    pub input: Vec<u8>,
    /// The reference's answer.
    pub expected: Option<Vec<u8>>,
    pub result: CaseResult,
}

/// An input that is staged at `path`, and the reference's answer if it gave one.
pub struct StagedInput<'a> {
    pub input: &'a [u8],
    pub path: &'a Path,
    pub answer: Option<(Reference, PathBuf)>,
}

impl NamedSolution<'_> {
    pub fn with_time_limit(&self, cpu: Duration) -> Self {
        let mut solution = self.clone();
        solution.built.limits = Limits { cpu, wall: Limits::wall_limit(cpu), ..self.built.limits };
        solution
    }

    /// Judges in full where there is something to judge by, and else only for crashes and limits.
    pub fn run(&self, worker: &mut Worker, input: &Path, expected: Option<&Path>) -> Result<CaseResult> {
        let problem = self.built.problem;
        if expected.is_none() && problem.settings.expected_files {
            let output = fresh_path(worker, "unjudged.out")?;
            return self.require_judged(worker.record(&self.built, input, &output));
        }
        self.require_judged(
            worker.judge(&self.built, &Case::new("", input.to_owned(), expected.map(Path::to_owned))),
        )
    }

    /// Returns the result, unless the judge failed or was interrupted.
    fn require_judged(&self, result: CaseResult) -> Result<CaseResult> {
        match result.verdict {
            Verdict::Skip => Err(Error::new("interrupted")),
            Verdict::Je => {
                Err(Error::new(format!("{} could not be judged: {}", self.label, result.in_full())))
            }
            _ => Ok(result),
        }
    }
}

impl StressTarget<'_> {
    /// The best reference that the problem has.
    pub fn best_reference(&self) -> Reference {
        if self.brute.is_some() {
            Reference::Brute
        } else if self.solutions.len() > 1 && self.inputs.problem.settings.expected_files {
            Reference::Solution(0)
        } else {
            Reference::Nobody
        }
    }

    /// Whether a generated input may fail only because it is illegal: the spec is unsure, and no reference read it.
    pub fn is_unconfirmed(&self, reference: Reference, verdict: Verdict) -> bool {
        let guesses = &self.guesses;
        match verdict {
            _ if reference != Reference::Nobody => false,
            Verdict::Wa => false,
            _ if guesses.lacks_rule => true,
            Verdict::Re => guesses.shape || !guesses.names.is_empty(),
            // With the user's own bounds, a broken limit is what the user looks for.
            _ => guesses.shape && !guesses.sizes.is_empty(),
        }
    }

    pub fn program_of(&self, reference: Reference) -> Option<&NamedSolution<'_>> {
        match reference {
            Reference::Brute => self.brute.as_ref(),
            Reference::Solution(index) => self.solutions.get(index),
            Reference::Nobody => None,
        }
    }

    /// Puts the answer of `reference` into `staged` if its run succeeds. The brute force gets `brute_limit`, but at
    /// most `helper_time_limit`. If it runs out of time, memory or stack, there is no answer. Any other crash is an
    /// error unless the spec is inferred.
    pub fn run_reference(
        &self,
        worker: &mut Worker,
        reference: Reference,
        brute_limit: Duration,
        staged: &mut StagedInput,
    ) -> Result<Option<CaseResult>> {
        staged.answer = None;
        let Some(solution) = self.program_of(reference) else { return Ok(None) };
        let brute_limit = brute_limit.min(self.inputs.problem.settings.helper_time_limit);
        let limited = (reference == Reference::Brute).then(|| solution.with_time_limit(brute_limit));
        let answer = fresh_path(worker, "reference.out")?;
        self.runs.fetch_add(1, Ordering::Relaxed);
        let result = worker.record(&limited.as_ref().unwrap_or(solution).built, staged.path, &answer);
        let result = solution.require_judged(result)?;
        if reference == Reference::Brute && is_crash(&result) && !self.is_spec_inferred {
            let advice = match &self.inputs.generator {
                Some(generator) => format!("fix it, or fix {} if this input is illegal", generator.label),
                None => "fix it, or make input.spec stricter if this input is illegal".into(),
            };
            let error = Error::new(format!("the reference {} failed", solution.label));
            return Err(error.advice(format!("{advice}\n{}", result.in_full())));
        }
        staged.answer = (result.verdict == Verdict::Ac).then_some((reference, answer));
        Ok(Some(result))
    }

    /// Why an input is taken for an illegal one, given what `run_reference` gave for it.
    pub fn refusal(&self, reference: Reference, run: Option<&CaseResult>) -> Option<String> {
        match (reference, &self.brute, run) {
            (Reference::Brute, Some(brute), Some(run)) if is_crash(run) => Some(format!(
                "{} fails on it: {}",
                brute.label,
                run.message.as_deref().unwrap_or("it crashed")
            )),
            _ => None,
        }
    }

    pub fn try_solution(
        &self,
        worker: &mut Worker,
        solution_index: usize,
        staged: &StagedInput,
    ) -> Result<Option<FailingInput>> {
        self.runs.fetch_add(1, Ordering::Relaxed);
        let solution = &self.solutions[solution_index];
        let answer = staged.answer.as_ref().map(|(_, path)| path.as_path());
        staged.failure(solution_index, solution.run(worker, staged.path, answer)?)
    }

    /// The first solution that fails, after `run_reference` has given `reference_run`.
    pub fn try_all(
        &self,
        worker: &mut Worker,
        reference: Reference,
        reference_run: Option<CaseResult>,
        staged: &mut StagedInput,
    ) -> Result<Option<FailingInput>> {
        let is_answer_warm = reference_run.as_ref().is_some_and(|run| run.warm);
        let failure = self.first_failure(worker, reference, reference_run, staged)?;
        let Some(found) = failure.as_ref().filter(|_| is_answer_warm) else { return Ok(failure) };
        // No solution is blamed on the word of a warm run.
        worker.with_warmth(Warmth::Cold, |worker| {
            let cold_run = self.run_reference(worker, reference, BRUTE_LIMIT, staged)?;
            if staged.expected()? == found.expected {
                return Ok(failure.clone());
            }
            if let Some(warm) = self.program_of(reference).and_then(|program| program.built.warm.as_ref()) {
                warm.give_up();
            }
            self.first_failure(worker, reference, cold_run, staged)
        })
    }

    fn first_failure(
        &self,
        worker: &mut Worker,
        reference: Reference,
        reference_run: Option<CaseResult>,
        staged: &mut StagedInput,
    ) -> Result<Option<FailingInput>> {
        if let (Reference::Solution(index), Some(result), None) = (reference, reference_run, &staged.answer) {
            return staged.failure(index, result);
        }
        for index in 0..self.solutions.len() {
            if reference == Reference::Solution(index) {
                continue;
            }
            match (self.try_solution(worker, index, staged), reference) {
                (Ok(None), _) => {}
                // A checker gives up when the answer that it was handed is the wrong one, so change the roles.
                (Err(error), Reference::Solution(first)) => {
                    self.run_reference(worker, Reference::Solution(index), Duration::ZERO, staged)?;
                    let failure = self.try_solution(worker, first, staged)?;
                    return if failure.is_some() { Ok(failure) } else { Err(error) };
                }
                (outcome, _) => return outcome,
            }
        }
        Ok(None)
    }
}

/// It failed, and not because the input is too big for it.
fn is_crash(run: &CaseResult) -> bool {
    !matches!(run.verdict, Verdict::Ac | Verdict::Tle | Verdict::Mle) && !run.is_out_of_stack()
}

impl StagedInput<'_> {
    pub fn expected(&self) -> Result<Option<Vec<u8>>> {
        let Some((_, path)) = &self.answer else { return Ok(None) };
        fs::read(path).map(Some).map_err(|error| Error::unreadable("the reference's answer", &error))
    }

    pub fn failure(&self, solution_index: usize, result: CaseResult) -> Result<Option<FailingInput>> {
        if result.verdict == Verdict::Ac {
            return Ok(None);
        }
        let reference = self.answer.as_ref().map_or(Reference::Nobody, |(reference, _)| *reference);
        Ok(Some(FailingInput {
            solution_index,
            reference,
            input: self.input.to_vec(),
            expected: self.expected()?,
            result,
        }))
    }
}

impl FailingInput {
    /// A crash or a broken limit shows without anyone's answer.
    pub fn needs_reference(&self) -> bool {
        self.result.verdict == Verdict::Wa && self.reference != Reference::Nobody
    }
}
