//! Judging a solution that talks with an interactor, and deciding who is to blame.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use process::{Execution, Job, Limits, Stop, pipe};

use super::case_run::{CaseRun, HelperFiles, RunOutcome};
use super::dialogue::{Dialogue, Participant, converse};
use super::fault::fault_besides_lateness;
use super::helper::HelperResult;
use super::protocol::{self, CheckerFiles, CheckerVerdict, Decision};
use super::transcript::Transcript;
use super::{Helper, Worker, answers, checkers, feedback};
use crate::config::Protocol;
use crate::model::{CaseResult, Cause};
use crate::verdict::Verdict;

const FLUSH_HINT: &str = "flush after each line that you print: stdout().flush(), cout << endl, fflush(stdout), print(..., flush=True)";

const LOG_HINT: &str = "the interactor accepted, and its log was compared as the output; \
    if the interactor alone decides, set expected_files = false";

const UNJUDGED_LOG: &str = "the interactor wrote a log, and no expected file or checker judges that; \
    add one, or set expected_files = false if the interactor alone decides";

pub fn judge(worker: &mut Worker, run: &CaseRun, interactor: &Helper) -> io::Result<RunOutcome> {
    let protocol = run.solution.problem.settings.protocol;
    let cancel = worker.cancel.clone();
    let [first, second] = worker.both_launchers()?;
    let HelperFiles { input, answer } = run.helper_files(second)?;
    let feedback = feedback::folder(second, run)?;
    let log = feedback.join("log");
    let outcome = feedback.join("outcome");
    let args = protocol::interactor_arguments(
        protocol,
        &CheckerFiles {
            input: &input,
            output: &log,
            answer: &answer,
            feedback: &feedback,
            flags: run.checker_args(),
        },
    );

    // Each waits for the other, so silence on both sides takes the place of the usual wall-clock limit.
    let wall = run.limits.wall * 5 + interactor.limits.cpu * 2;
    let (solution_stdin, to_solution) = pipe()?;
    let (interactor_stdin, to_interactor) = pipe()?;
    // A CMS interactor reads the input from a file of its own, and writes its outcome to another.
    let aside =
        if protocol == Protocol::Cms { Some([File::open(&input)?, File::create(&outcome)?]) } else { None };
    let interactor_job = Job {
        args: &args,
        stdin: Some(interactor_stdin),
        live: true,
        aside,
        ..Job::new(&interactor.program, Limits { wall: wall * 2, ..interactor.limits })
    };
    let files = run.files();
    let solution_job = Job {
        args: run.args(),
        files: &files,
        ..Job::new(&run.solution.program, Limits { wall, ..run.limits })
    };
    let running_interactor = Participant { running: second.start(interactor_job)?, stdin: to_interactor };
    let running_solution = Participant {
        running: first.start(Job { stdin: Some(solution_stdin), live: true, ..solution_job })?,
        stdin: to_solution,
    };

    let is_shown = run.solution.problem.settings.show;
    let transcript = if is_shown { Transcript::long() } else { Transcript::short() };
    let dialogue =
        converse(running_solution, running_interactor, transcript, run.limits.wall, &cancel, |end| {
            earns_something(&verdict_of(interactor, end, &feedback))
        })?;
    let mut result = if cancel.is_set() {
        CaseResult::default()
    } else {
        blame(&dialogue, verdict_of(interactor, &dialogue.interactor, &feedback), run, interactor, &feedback)
    };
    result.said = feedback::said(run, &feedback);
    if result.verdict == Verdict::Ac {
        result = check_log(worker, run, &dialogue.interactor, &log)?.unwrap_or(result);
    }
    if is_shown {
        result.shown.push(dialogue.transcript.excerpt());
    }
    if result.verdict.is_failure() {
        result = result.with_excerpt(Some(dialogue.transcript.end()));
    }
    Ok(RunOutcome { result, execution: dialogue.solution })
}

fn blame(
    dialogue: &Dialogue,
    decision: HelperResult<CheckerVerdict>,
    run: &CaseRun,
    interactor: &Helper,
    folder: &Path,
) -> CaseResult {
    if dialogue.stalled && was_ended(&dialogue.solution) {
        return if was_ended(&dialogue.interactor) {
            CaseResult::failed(
                Cause::Idle,
                "deadlock: the solution and the interactor are both idle, waiting for each other",
            )
            .with_hint(FLUSH_HINT)
        } else {
            CaseResult::failed(Cause::Idle, "idle: it did not exit after the interactor had finished")
        };
    }
    let solution_fault = fault_besides_lateness(&dialogue.solution, &run.limits)
        .filter(|fault| fault.verdict != Verdict::Skip);
    let decision = if was_ended(&dialogue.interactor) {
        Err(interactor.failed("does not exit after the solution has ended; fix it", &dialogue.interactor))
    } else {
        decision
    };
    // Whatever a solution does after being rejected or abandoned follows from that.
    let interactor_decides = dialogue.interactor_first && !earns_something(&decision);
    match solution_fault {
        Some(fault) if !interactor_decides => fault,
        _ => feedback::result_of(decision, run, folder, interactor, "interactor"),
    }
}

fn verdict_of(interactor: &Helper, end: &Execution, feedback: &Path) -> HelperResult<CheckerVerdict> {
    let outcome = protocol::feedback_file(feedback, "outcome").unwrap_or_default();
    interactor.decision(end, &outcome, feedback)
}

/// Whether the judge ended the program.
fn was_ended(execution: &Execution) -> bool {
    execution.stopped == Some(Stop::Cancelled)
}

fn earns_something(verdict: &HelperResult<CheckerVerdict>) -> bool {
    verdict.as_ref().is_ok_and(|verdict| verdict.decision != Decision::Rejected)
}

/// A testlib interactor may only copy the solution's answers to its log, and leave the judging to others.
fn check_log(
    worker: &mut Worker,
    run: &CaseRun,
    end: &Execution,
    log: &Path,
) -> io::Result<Option<CaseResult>> {
    let settings = &run.solution.problem.settings;
    let (launcher, buffers) = worker.launcher_and_buffers()?;
    let has_checker = !run.solution.checkers.is_empty();
    let has_log = log.is_file();
    let wanted = match settings.protocol {
        Protocol::Testlib => true,
        Protocol::TestlibOrExitCode => {
            has_checker || has_log || protocol::uses_testlibs_words(&end.stderr.text(), 0)
        }
        Protocol::ExitCode => has_checker || has_log,
        Protocol::Kattis | Protocol::Cms => false,
    };
    if !wanted {
        return Ok(None);
    }
    if !has_log {
        fs::write(log, "")?;
    }
    if has_checker {
        return checkers::ask(launcher, run, log).map(Some);
    }
    if let Some(expected) = run.case.expected.as_ref().filter(|_| settings.expected_files) {
        let result = answers::compare(run, &mut File::open(expected)?, &mut File::open(log)?, buffers);
        return Ok(Some(if result.verdict == Verdict::Wa { result.with_hint(LOG_HINT) } else { result }));
    }
    // Nobody has said that the interactor alone decides, and the answer may be in its log.
    let problem = run.solution.problem;
    let may_hold_answer = !settings.has_chosen_expected_files && problem.package.shown_at.is_none();
    Ok((may_hold_answer && log.metadata()?.len() > 0).then(|| CaseResult::judge_error(UNJUDGED_LOG)))
}
