//! Judging a solution that reads its input and then prints its answer.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::case::{CaseRun, RunOutcome, open_clean, shown};
use super::fault::fault_of;
use super::helper::verdict_of;
use super::{Worker, excerpts, feedback};
use crate::compare::{Buffers, compare};
use crate::model::{CaseResult, Cause};
use crate::process::{Execution, Job, Launcher};
use crate::run::protocol::Files;
use crate::support::clean::Cleaned;
use crate::support::files::explain;
use crate::support::units::{KIB, show_size};
use crate::support::verdict::Verdict;

pub fn judge(
    worker: &mut Worker,
    trial: &CaseRun,
    stdin: File,
    expected: Option<File>,
) -> io::Result<RunOutcome> {
    let (launcher, buffers) = worker.launcher_and_buffers()?;
    match expected {
        Some(mut expected) if trial.entrant.checkers.is_empty() => {
            run(launcher, trial, stdin, |output| Ok(compared(trial, &mut expected, output, buffers)))
        }
        _ => {
            let output = launcher.temp_path("output");
            let (result, execution) = record(launcher, trial, stdin, &output)?;
            Ok((
                if result.verdict == Verdict::Ac { checked(launcher, trial, &output)? } else { result },
                execution,
            ))
        }
    }
}

pub fn record(launcher: &mut Launcher, trial: &CaseRun, stdin: File, path: &Path) -> io::Result<RunOutcome> {
    run(launcher, trial, stdin, |output| {
        let copied = File::create(path).and_then(|mut file| {
            let mut file = io::BufWriter::with_capacity(64 * 1024, &mut file);
            match trial.entrant.problem.settings.comparison.raw {
                true => io::copy(output, &mut file),
                false => io::copy(&mut Cleaned::new(output), &mut file),
            }?;
            io::Write::flush(&mut file)
        });
        copied.map_err(|error| {
            io::Error::other(format!("cannot save the output in {}: {}", path.display(), explain(&error)))
        })?;
        Ok(CaseResult::passed(""))
    })
}

/// Runs the solution and hands its answer to `take`, whose result stands unless the run itself was faulty.
fn run(
    launcher: &mut Launcher,
    trial: &CaseRun,
    stdin: File,
    take: impl FnOnce(&mut dyn Read) -> io::Result<CaseResult>,
) -> io::Result<RunOutcome> {
    let settings = &trial.entrant.problem.settings;
    let mut files = trial.files();
    files.extend(settings.input_file.as_deref().map(|name| (name, trial.input)));
    // A site that gives a file gives nothing on stdin, so a solution that reads it must fail here too.
    let stdin = settings.input_file.is_none().then_some(stdin);
    let mut running = launcher.start(Job {
        stdin,
        args: trial.args(),
        files: &files,
        ..Job::new(&trial.entrant.program, trial.limits)
    })?;
    let Some(name) = &settings.output_file else {
        let taken = take(&mut running)?;
        let printed = trial.limits.output - running.drain()?;
        let execution = running.finish()?;
        let fault = fault_of(&execution, &trial.limits).map(|fault| {
            let out_of_time = fault.verdict == Verdict::Tle && execution.stopped.is_some();
            out_of_time.then(|| flood(trial, printed)).flatten().unwrap_or(fault)
        });
        return Ok((fault.unwrap_or(taken), execution));
    };
    let execution = running.finish()?;
    let path = launcher.run_folder().join(name);
    let result = match unfit_output_file(&path, name, trial, &execution) {
        Some(fault) => fault,
        None => take(&mut File::open(path)?)?,
    };
    Ok((result, execution))
}

/// A loop that prints short lines runs out of time before it reaches the output limit, but its fault is the same.
fn flood(trial: &CaseRun, printed: u64) -> Option<CaseResult> {
    // A checker may accept answers of any length, and a tolerance much longer numbers.
    let expected = trial.case.expected.as_ref().filter(|_| trial.entrant.checkers.is_empty())?;
    let expected = fs::metadata(expected).ok()?.len();
    (printed > 16 * expected + 64 * KIB).then(|| {
        let [printed, expected] = [printed, expected].map(show_size);
        CaseResult::failed(
            Cause::TooMuchOutput,
            &format!("had printed {printed} when its time ran out; the expected file has {expected}"),
        )
    })
}

fn unfit_output_file(path: &Path, name: &str, trial: &CaseRun, execution: &Execution) -> Option<CaseResult> {
    // A link could lead to the expected file, and a pipe could block the judge.
    let size = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
    if size.is_some_and(|size| size > trial.limits.output) {
        return Some(CaseResult::failed(
            Cause::TooMuchOutput,
            &format!("{name} is larger than the limit of {}", show_size(trial.limits.output)),
        ));
    }
    let missing = || {
        CaseResult::failed(
            Cause::NoOutputFile,
            &format!("it did not write {name}, which output_file asks for"),
        )
    };
    fault_of(execution, &trial.limits).or_else(|| size.is_none().then(missing))
}

pub fn compared(
    trial: &CaseRun,
    expected: &mut File,
    output: &mut dyn Read,
    buffers: &mut Buffers,
) -> CaseResult {
    let own_rules = trial.case.options.as_ref().and_then(|options| options.comparison.as_ref());
    match compare(own_rules.unwrap_or(&trial.entrant.problem.settings.comparison), expected, output, buffers)
    {
        Ok(None) => CaseResult::passed(""),
        Ok(Some(mismatch)) => {
            let mut result = CaseResult::failed(Cause::Mismatch, &mismatch.message);
            let detail = result.detail_mut();
            (detail.diff, detail.hints) =
                (Some(mismatch.diff).filter(|diff| !diff.lines.is_empty()), mismatch.hints);
            result
        }
        Err(error) => {
            let file = shown(trial.entrant.problem, trial.case.expected.as_deref().unwrap_or(trial.input));
            CaseResult::judge_error(&format!("{file}: {}", explain(&error)))
        }
    }
}

/// Asks each checker about the file `output`, until one does not accept.
pub fn checked(launcher: &mut Launcher, trial: &CaseRun, output: &Path) -> io::Result<CaseResult> {
    let answer = answer_file(launcher, trial)?;
    let mut result = CaseResult::judge_error("there is neither an expected file nor a checker to judge by");
    for checker in &trial.entrant.checkers {
        let feedback = feedback::folder(launcher, trial)?;
        let files = Files {
            input: trial.input,
            output,
            answer: &answer,
            feedback: &feedback,
            flags: trial.checker_args(),
        };
        result = verdict_of(checker.check(launcher, &files)?, "checker");
        result = feedback::complete(result, trial, &feedback, &checker.label);
        if result.verdict != Verdict::Ac {
            let expected =
                trial.case.expected.as_ref().and_then(|_| excerpts::start_of_file("expected", &answer));
            return Ok(result.with_excerpt(excerpts::start_of_file("output", output)).with_excerpt(expected));
        }
    }
    Ok(result)
}

/// The expected file as helpers are to see it. They want one even where there is none, so that one is empty.
pub fn answer_file(launcher: &Launcher, trial: &CaseRun) -> io::Result<PathBuf> {
    match &trial.case.expected {
        Some(path) => {
            Ok(open_clean(launcher, trial.entrant, path, "answer")?.1.unwrap_or_else(|| path.clone()))
        }
        None => File::create(launcher.temp_path("answer")).map(|_| launcher.temp_path("answer")),
    }
}
