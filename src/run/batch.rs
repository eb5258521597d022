//! Judging a solution that reads its input and then prints its answer.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use compare::clean::Cleaned;
use process::{Execution, Job, Launcher, Running, WarmRun};

use super::case_run::{CaseRun, RunOutcome, missing_expected};
use super::fault::fault_besides_lateness;
use super::opened_files::OpenedFiles;
use super::show::{self, Tee};
use super::{Worker, answers, checkers, excerpts};
use crate::build::Built;
use crate::model::{CaseResult, Cause};
use crate::support::files::describe_io_error;
use crate::support::paths;
use crate::support::text::printable;
use crate::support::units::{KIB, show_size};
use crate::verdict::Verdict;

pub fn judge(
    worker: &mut Worker,
    run: &CaseRun,
    stdin: File,
    expected: Option<File>,
) -> io::Result<RunOutcome> {
    let (launcher, buffers) = worker.launcher_and_buffers()?;
    match expected {
        Some(mut expected) if run.solution.checkers.is_empty() => {
            execute(launcher, run, stdin, |output| Ok(answers::compare(run, &mut expected, output, buffers)))
        }
        _ => {
            let output = launcher.temp_path("output");
            let mut outcome = record(launcher, run, stdin, &output)?;
            let shown = std::mem::take(&mut outcome.result.shown);
            if let Some(missing) = missing_expected(run.solution, run.case) {
                outcome.result = without_expected(run, &missing, &outcome.result, &output);
            } else if outcome.result.verdict == Verdict::Ac {
                let remarks = std::mem::take(&mut outcome.result.remarks);
                outcome.result = checkers::ask(launcher, run, &output)?;
                if outcome.result.verdict == Verdict::Ac {
                    outcome.result.remarks.extend(remarks);
                }
            }
            outcome.result.shown = shown;
            Ok(outcome)
        }
    }
}

/// The case is JE. It still shows what the run printed, and what else was wrong with it.
fn without_expected(run: &CaseRun, message: &str, recorded: &CaseResult, output: &Path) -> CaseResult {
    let mut result = CaseResult::judge_error(message);
    if let Some(fault) = &recorded.message {
        result = result
            .with_hint(&format!("with an expected file, the verdict would be {}: {fault}", recorded.verdict));
    }
    // An output file is not read after a faulty run.
    let has_output = run.solution.problem.settings.output_file.is_none() || recorded.message.is_none();
    result.with_excerpt(if has_output { excerpts::start_of_file("output", output) } else { None })
}

pub fn record(launcher: &mut Launcher, run: &CaseRun, stdin: File, path: &Path) -> io::Result<RunOutcome> {
    execute(launcher, run, stdin, |output| {
        let copied = save(output, path, run.solution.problem.settings.comparison.raw);
        copied.map_err(|error| {
            io::Error::other(format!(
                "cannot save the output in {}: {}",
                path.display(),
                describe_io_error(&error)
            ))
        })?;
        Ok(CaseResult::passed(""))
    })
}

fn save(output: &mut dyn Read, path: &Path, raw: bool) -> io::Result<()> {
    let mut file = io::BufWriter::with_capacity(64 * 1024, File::create(path)?);
    if raw {
        io::copy(output, &mut file)?;
    } else {
        io::copy(&mut Cleaned::new(output), &mut file)?;
    }
    file.flush()
}

/// Runs the solution and hands its answer to `take`, whose result stands unless the run itself was faulty.
fn execute(
    launcher: &mut Launcher,
    run: &CaseRun,
    stdin: File,
    take: impl FnOnce(&mut dyn Read) -> io::Result<CaseResult>,
) -> io::Result<RunOutcome> {
    if let (Some(opened), Some(built)) = (run.solution.opened_files(), &run.solution.built) {
        return execute_among_files(launcher, run, opened, built, stdin, take);
    }
    let settings = &run.solution.problem.settings;
    let mut files = run.files();
    files.extend(settings.input_file.as_deref().map(|name| (name, run.input)));
    // A site that gives a file gives nothing on stdin, so a solution that reads it must fail here too.
    let stdin = settings.input_file.is_none().then_some(stdin);
    let job = Job {
        stdin,
        args: run.args(),
        files: &files,
        is_repeatable: true,
        ..Job::new(&run.solution.program, run.limits)
    };
    let Some(name) = &settings.output_file else { return execute_with_stdout(launcher, run, job, take) };
    let mut running = launcher.start(job)?;
    let mut shown = Vec::new();
    if settings.show {
        shown.push(Tee::new(&mut running).finish("stdout")?);
    }
    let execution = running.finish()?;
    let path = launcher.run_folder().join(name);
    let result = match unfit_output_file(&path, name, run, &execution) {
        Some(fault) => fault,
        None => take(&mut File::open(path)?)?,
    };
    Ok(RunOutcome { result: CaseResult { shown, ..result }, execution })
}

/// The same for a loose program that opens files of its own choice. It gets the input on stdin too.
fn execute_among_files(
    launcher: &mut Launcher,
    run: &CaseRun,
    opened: &OpenedFiles,
    built: &Built,
    stdin: File,
    take: impl FnOnce(&mut dyn Read) -> io::Result<CaseResult>,
) -> io::Result<RunOutcome> {
    let folder = opened.folder_with_input(built, &run.solution.program, launcher.run_folder(), run.input);
    let files: Vec<_> = folder.files.iter().map(|(name, path)| (name.as_str(), path.as_path())).collect();
    let job = Job {
        stdin: Some(stdin),
        folder: Some(&folder.path),
        files: &files,
        is_repeatable: true,
        ..Job::new(&folder.program, run.limits)
    };
    let stdout = launcher.temp_path("stdout");
    let execution = launcher.run(job, &mut File::create(&stdout)?)?;
    let answer_file = opened.answer_file(&folder, fs::metadata(&stdout)?.len() > 0);
    let answer = answer_file.as_deref().unwrap_or(&stdout);
    let mut result = match unfit_output_file(answer, &paths::file_name(answer), run, &execution) {
        Some(fault) => fault,
        None => take(&mut File::open(answer)?)?,
    };
    if result.verdict == Verdict::Ac {
        result.remarks.extend(opened.remarks(answer_file.as_deref()));
    } else if result.verdict == Verdict::Wa && answer_file.is_some() {
        result = result
            .with_hint(&format!("the output is what it wrote to {}", printable(paths::file_name(answer))));
    }
    if run.solution.problem.settings.show {
        result.shown.extend(show::file("stdout", &stdout));
    }
    Ok(RunOutcome { result, execution })
}

/// The same for a solution that prints its answer. Only such a one may run warm.
fn execute_with_stdout(
    launcher: &mut Launcher,
    run: &CaseRun,
    job: Job,
    take: impl FnOnce(&mut dyn Read) -> io::Result<CaseResult>,
) -> io::Result<RunOutcome> {
    let problem = run.solution.problem;
    let has_one_pass = run.pass == 1 && problem.package.rules.passes.is_none_or(|passes| passes == 1);
    let Some(warm) = run.solution.warm.as_ref().filter(|_| has_one_pass && !problem.settings.show) else {
        return take_stdout(launcher.start(job)?, run, take);
    };
    if let Some(WarmRun { execution, stdout, .. }) = warm.try_run(launcher, &job) {
        let result = match fault_besides_lateness(&execution, &run.limits) {
            Some(fault) => fault,
            None => take(&mut stdout.as_slice())?,
        };
        return Ok(RunOutcome { result, execution });
    }
    let outcome = take_stdout(launcher.start(job)?, run, take)?;
    warm.note_cold_run(&outcome.execution, outcome.result.verdict == Verdict::Wa);
    Ok(outcome)
}

/// Hands the stdout of a running solution to `take`, and waits for its end.
fn take_stdout(
    mut running: Running,
    run: &CaseRun,
    take: impl FnOnce(&mut dyn Read) -> io::Result<CaseResult>,
) -> io::Result<RunOutcome> {
    let mut shown = Vec::new();
    let taken = if run.solution.problem.settings.show {
        let mut tee = Tee::new(&mut running);
        let taken = take(&mut tee)?;
        shown.push(tee.finish("stdout")?);
        taken
    } else {
        take(&mut running)?
    };
    let printed = run.limits.output - running.drain()?;
    let execution = running.finish()?;
    let result = match fault_besides_lateness(&execution, &run.limits) {
        Some(fault) if fault.verdict == Verdict::Tle && execution.stopped.is_some() => {
            flood(run, printed).unwrap_or(fault)
        }
        Some(fault) => fault,
        None => taken,
    };
    Ok(RunOutcome { result: CaseResult { shown, ..result }, execution })
}

/// A loop that prints short lines runs out of time before it reaches the output limit, but its fault is the same.
fn flood(run: &CaseRun, printed: u64) -> Option<CaseResult> {
    // A checker may accept answers of any length, and a tolerance much longer numbers.
    let problem = run.solution.problem;
    if !run.solution.checkers.is_empty() || problem.is_unchecked() || problem.settings.many_answers {
        return None;
    }
    let expected = fs::metadata(run.case.expected.as_ref()?).ok()?.len();
    (printed > 16 * expected + 64 * KIB).then(|| {
        let [printed, expected] = [printed, expected].map(show_size);
        CaseResult::failed(
            Cause::TooMuchOutput,
            &format!("had printed {printed} when its time ran out; the expected file has {expected}"),
        )
    })
}

fn unfit_output_file(path: &Path, name: &str, run: &CaseRun, execution: &Execution) -> Option<CaseResult> {
    // A link could lead to the expected file, and a pipe could block the judge.
    let size = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
    if size.is_some_and(|size| size > run.limits.output) {
        return Some(CaseResult::failed(
            Cause::TooMuchOutput,
            &format!("{name} is larger than the limit of {}", show_size(run.limits.output)),
        ));
    }
    let fault = fault_besides_lateness(execution, &run.limits);
    if fault.is_some() || size.is_some() {
        return fault;
    }
    Some(CaseResult::failed(
        Cause::NoOutputFile,
        &format!("it did not write {name}, which output_file asks for"),
    ))
}
