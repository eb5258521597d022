//! Records a trusted solution's output as a case's answer: in its expected file, or in `generated.lock`.

mod draft;
mod trust;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use compare::{Buffers, Diff, compare};

use crate::config::{Comparison, Mode};
use crate::formats::{free_expected_path_for, lock};
use crate::inputs::{CaseFault, CaseMaker};
use crate::model::{Case, CaseResult, Cause, Problem, Record};
use crate::programs::Builds;
use crate::run::{Pool, Worker};
use crate::stress::NamedSolution;
use crate::support::error::{Error, Result};
use crate::support::files::{hash_file, write_atomic, write_if_changed, write_new};
use crate::verdict::Verdict;

use draft::{BRUTE, DraftAnswer, MAIN};
use trust::Trust;

/// What `bless` did about the answer of one case.
pub enum AnswerUpdate {
    Written {
        file: String,
        empty: bool,
    },
    Replaced {
        file: String,
        change: Diff,
    },
    /// A generated case. `changed` says what of an older record was replaced.
    Recorded {
        case: String,
        changed: Option<&'static str>,
    },
    Unchanged,
    /// The run cannot be trusted, so nothing was written.
    Refused(Box<CaseResult>),
}

pub struct CaseUpdate<'a> {
    /// The label of the program whose output it was.
    pub program: &'a str,
    pub update: Result<AnswerUpdate>,
}

/// The cases of one problem that are to be blessed.
pub struct BlessJob<'a> {
    pub problem: &'a Problem,
    pub cases: Vec<&'a Case>,
    pub overwrite: bool,
    /// The brute force, if there is one, and then the main solution. Neither, if no answers are needed.
    pub programs: Vec<NamedSolution<'a>>,
}

pub struct BlessOutcome<'a> {
    pub cases: Vec<CaseUpdate<'a>>,
    pub warnings: Vec<String>,
}

/// What came of running the programs on one case.
enum Attempt {
    Answered(DraftAnswer),
    /// The program at this position failed.
    Failed(usize, CaseResult),
    AlreadyRecorded,
}

/// Why the problem takes no expected files from a run.
pub fn exemption(problem: &Problem) -> Option<&'static str> {
    if problem.is_unchecked() {
        return Some("its answers are not checked");
    } else if !problem.settings.expected_files {
        return Some("it has expected_files = false");
    }
    problem.helpers.interactor.as_ref().map(|_| "it is interactive, so a run has no answer to record")
}

impl<'a> BlessJob<'a> {
    /// Runs the programs on all cases, and only then writes the answers that can be trusted.
    /// `progress` is told the position of each case as that starts.
    pub fn run(
        &self,
        builds: &Builds,
        pool: &Pool,
        progress: impl Fn(usize) + Sync,
    ) -> Result<BlessOutcome<'a>> {
        let folder =
            tempfile::tempdir().map_err(|error| Error::file("a temporary folder", "made", &error))?;
        let mut maker = None;
        if self.cases.iter().any(|case| case.generated.is_some()) {
            maker = Some(CaseMaker::new(self.problem, builds)?);
        }
        let attempts = self.attempt_all(pool, maker.as_ref(), folder.path(), progress);

        let mut drafts = Vec::new();
        for (case, attempt) in &attempts {
            if let Attempt::Answered(draft) = attempt {
                drafts.push((*case, draft));
            }
        }
        let trust = pool
            .run_alone(|worker| Trust::assess(worker, self.problem, &self.programs, &drafts, self.overwrite));

        let cases = self.write_all(attempts, &trust, maker.as_ref())?;
        Ok(BlessOutcome { cases, warnings: trust.warnings })
    }

    /// Keeps the outputs in `folder`. After Ctrl-C, the cases that did not start are left out.
    fn attempt_all(
        &self,
        pool: &Pool,
        maker: Option<&CaseMaker>,
        folder: &Path,
        progress: impl Fn(usize) + Sync,
    ) -> Vec<(&'a Case, Attempt)> {
        pool.map(self.cases.len(), |worker, index| {
            progress(index);
            let case = self.cases[index];
            match self.attempt(worker, maker, case, folder.join(index.to_string())) {
                Ok(attempt) => (case, attempt),
                Err(fault) => (case, Attempt::Failed(BRUTE, *fault)),
            }
        })
    }

    /// Makes the input if the case is generated, and then gets an answer into `file`.
    fn attempt(
        &self,
        worker: &mut Worker,
        maker: Option<&CaseMaker>,
        case: &Case,
        file: PathBuf,
    ) -> Result<Attempt, CaseFault> {
        let mut draft =
            DraftAnswer { input_hash: None, program: BRUTE, file, is_unchecked: false, dispute: None };
        if let Some((generated, maker)) = case.generated.as_ref().zip(maker) {
            let is_recorded = generated
                .record
                .as_ref()
                .is_some_and(|record| record.answer.is_some() || case.expected.is_none());
            if is_recorded && !self.overwrite {
                return maker.make(worker, case, &[]).map(|_| Attempt::AlreadyRecorded);
            }
            let input = maker.input(worker, case, &generated.generator)?;
            maker.require_repeatable(worker, case, &generated.generator, &input)?;
            draft.input_hash = Some(input);
        }
        let Some(first) = self.programs.first() else { return Ok(Attempt::Answered(draft)) };
        let mut result = record_answer(worker, first, case, &draft.file);
        if let Some(main) = self.programs.get(MAIN) {
            if is_too_large_for_brute(case, &result) {
                draft.program = MAIN;
                draft.is_unchecked = true;
                result = record_answer(worker, main, case, &draft.file);
            } else if result.verdict == Verdict::Ac {
                cross_check(worker, main, case, &mut draft);
            }
        }
        if result.verdict == Verdict::Ac {
            Ok(Attempt::Answered(draft))
        } else {
            Ok(Attempt::Failed(draft.program, result))
        }
    }

    /// Writes the expected files, and `generated.lock` if there is a `maker`.
    fn write_all(
        &self,
        attempts: Vec<(&Case, Attempt)>,
        trust: &Trust,
        maker: Option<&CaseMaker>,
    ) -> Result<Vec<CaseUpdate<'a>>> {
        let mut records = if maker.is_some() { lock::read(self.problem)? } else { lock::Records::new() };
        let mut updates = Vec::new();
        for (case, attempt) in attempts {
            let (position, update) = match attempt {
                Attempt::AlreadyRecorded => continue,
                Attempt::Failed(position, result) => (position, Ok(refused(case, result))),
                Attempt::Answered(draft) => {
                    if let Some((position, result)) = trust.refusal(case, &draft) {
                        (position, Ok(refused(case, result)))
                    } else if let Some((maker, input)) = maker.zip(draft.input_hash.as_ref()) {
                        (draft.program, self.record(maker, case, &draft, input, &mut records))
                    } else {
                        (draft.program, write_expected(self.problem, case, &draft.file))
                    }
                }
            };
            let program = self.programs.get(position).map_or("", |program| program.label);
            updates.push(CaseUpdate { program, update });
        }
        if !records.is_empty() {
            let path = lock::path(self.problem);
            write_if_changed(&path, lock::text(self.problem, &records).as_bytes())
                .map_err(|error| Error::unwritable(self.problem.project.label(&path), &error))?;
        }
        Ok(updates)
    }

    /// Enters the hashes of a generated case in `records`. `input` is that of its input.
    fn record(
        &self,
        maker: &CaseMaker,
        case: &Case,
        draft: &DraftAnswer,
        input: &str,
        records: &mut lock::Records,
    ) -> Result<AnswerUpdate> {
        let mut record = Record { input: input.to_owned(), ..Record::default() };
        if let Some((expected, program)) = case.expected.as_ref().zip(self.programs.get(draft.program)) {
            let Some(source) = self.problem.answerers().find(|source| source.label == program.label) else {
                let cause = "its answer is made again when needed, so it must come from brute.* or a solution that is expected to pass";
                return Err(Error::new(cause)
                    .at(format!("{}, case {}", self.problem.name, case.name))
                    .advice(format!("move {} into the problem's solutions/", program.label)));
            };
            record.answer = Some(maker.keep_answer(expected, &draft.file, input, source)?);
            record.by = Some(self.problem.own_label(source));
        }
        let changed = match records.insert(case.name.clone(), record.clone()) {
            Some(old) if old.input != record.input => Some("input"),
            Some(old) if old.answer != record.answer => Some("answer"),
            Some(_) => return Ok(AnswerUpdate::Unchanged),
            None => None,
        };
        Ok(AnswerUpdate::Recorded { case: case.name.clone(), changed })
    }
}

/// A brute force may also refuse a large input by crashing. In a case that was written by hand, a crash more likely
/// shows a typo.
fn is_too_large_for_brute(case: &Case, result: &CaseResult) -> bool {
    matches!(result.verdict, Verdict::Tle | Verdict::Mle)
        || result.is_out_of_stack()
        || (result.verdict == Verdict::Re && case.generated.is_some())
}

/// Compares the main solution's answer with the brute force's, which `draft` holds.
fn cross_check(worker: &mut Worker, main: &NamedSolution, case: &Case, draft: &mut DraftAnswer) {
    let output = draft.file.with_extension("main");
    if worker.record(&main.built, &case.input, &output).verdict != Verdict::Ac {
        return;
    }
    if !is_same(&output, &draft.file) {
        let judged = worker.judge(&main.built, &with_answer(case, &draft.file));
        draft.dispute = matches!(judged.verdict, Verdict::Wa | Verdict::Je).then_some(judged);
    } else if case.generated.is_some() {
        // The quicker of the two is to make the answer again.
        draft.program = MAIN;
    }
}

/// Keeps the output at `answer`. Gives AC if the run broke no limit, the checker takes it, and it can be made again.
fn record_answer(worker: &mut Worker, program: &NamedSolution, case: &Case, answer: &Path) -> CaseResult {
    let built = &program.built;
    let again = answer.with_extension("again");
    let mut result = worker.record(built, &case.input, answer);
    if result.verdict == Verdict::Ac && !built.checkers.is_empty() {
        result = worker.judge(built, &with_answer(case, answer));
    }
    if result.verdict == Verdict::Ac && case.generated.is_some() && built.problem.has_many_answers() {
        result = worker.record(built, &case.input, &again);
        if result.verdict == Verdict::Ac && !is_same(answer, &again) {
            return CaseResult::failed(
                Cause::Rejected,
                "it prints another answer on each run, so no hash can be recorded",
            );
        }
    }
    result
}

fn with_answer(case: &Case, answer: &Path) -> Case {
    Case { expected: Some(answer.to_owned()), ..case.clone() }
}

fn refused(case: &Case, result: CaseResult) -> AnswerUpdate {
    AnswerUpdate::Refused(Box::new(CaseResult { name: case.name.clone(), ..result }))
}

fn is_same(one: &Path, other: &Path) -> bool {
    hash_file(one).is_ok_and(|hash| Some(hash) == hash_file(other).ok())
}

fn write_expected(problem: &Problem, case: &Case, answer: &Path) -> Result<AnswerUpdate> {
    if let Some(file) = problem.file_holding(case) {
        let cause = format!("holds case {}, and the judge does not change that file", case.name);
        return Err(Error::new(cause).at(file).advice("write the answer there"));
    }
    let path =
        case.expected.clone().unwrap_or_else(|| free_expected_path_for(&problem.cases_folder, &case.input));
    let file = problem.project.label(&path);
    let answer = fs::read(answer).map_err(|error| Error::unwritable(&file, &error))?;
    if case.expected.is_none() {
        write_new(&path, answer.as_slice()).map_err(|error| Error::unwritable(&file, &error))?;
        return Ok(AnswerUpdate::Written { file, empty: answer.trim_ascii().is_empty() });
    }
    let exactly =
        Comparison { mode: Mode::Exact, raw: problem.settings.comparison.raw, ..Comparison::default() };
    let old = File::open(&path);
    let difference =
        old.and_then(|mut old| compare(&exactly, &mut old, &mut &answer[..], &mut Buffers::default()));
    match difference.map_err(|error| Error::unreadable(&file, &error))? {
        None => Ok(AnswerUpdate::Unchanged),
        Some(difference) => {
            write_atomic(&path, &answer).map_err(|error| Error::unwritable(&file, &error))?;
            Ok(AnswerUpdate::Replaced { file, change: difference.diff })
        }
    }
}
