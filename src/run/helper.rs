//! Running a checker, an interactor, a validator or a generator under limits of its own.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use process::{Captured, End, Execution, Job, Launcher, Limits, Program, Stop, WarmRun};

use super::excerpts;
use super::fault::fault_of;
use super::protocol::{self, CheckerFiles, CheckerVerdict, Decision, HelperReply, ValidatorVerdict};
use super::warm::WarmRuns;
use crate::build::Built;
use crate::config::Protocol;
use crate::language::crash::{self, Sign};
use crate::language::package::CHECKTESTDATA;
use crate::model::{CaseResult, Excerpt, Problem};
use crate::support::error::Result;
use crate::support::units::{GIB, MIB};
use crate::verdict::Verdict;

pub const HELPER_STACK: u64 = 512 * MIB;

#[derive(Clone)]
pub struct Helper {
    pub label: String,
    pub(super) program: Program,
    pub(super) limits: Limits,
    pub(super) built: Arc<Built>,
    warm: Option<Arc<WarmRuns>>,
    protocol: Protocol,
    bare_code: bool,
    runs_among_own_files: bool,
}

/// Whether a problem's helpers refuse nonsense, once that is known. Its clones share the answer.
#[derive(Clone, Default)]
pub struct HelperTrial(pub(super) Arc<Mutex<Option<bool>>>);

/// Why a helper gave no answer.
pub enum HelperFailure {
    Cancelled,
    /// It crashed, broke a limit, or answered outside its protocol.
    Fault {
        message: String,
        stderr: Option<Excerpt>,
    },
}

pub type HelperResult<T> = Result<T, HelperFailure>;

impl From<HelperFailure> for CaseResult {
    fn from(failure: HelperFailure) -> Self {
        match failure {
            HelperFailure::Cancelled => Self::default(),
            HelperFailure::Fault { message, stderr } => Self::judge_error(&message).with_excerpt(stderr),
        }
    }
}

impl Helper {
    pub fn new(label: &str, built: Arc<Built>, problem: &Problem) -> Self {
        let settings = &problem.settings;
        let cpu = settings.helper_time_limit;
        let memory = settings.memory_limit.max(2 * GIB);
        let wall = cpu + std::time::Duration::from_secs(1);
        let mut limits = Limits { cpu, wall, memory, stack: HELPER_STACK, output: GIB, file_size: GIB };
        let mut program = built.program(&mut limits);
        if settings.protocol == Protocol::TestlibOrExitCode && built.language.built_in {
            program.words.splice(1..1, built.language.definition.assertion_flag.map(OsString::from));
        }
        program.env.push(("JUDGE_HELPER".into(), "1".into()));
        Self {
            label: label.to_owned(),
            program,
            limits,
            warm: WarmRuns::of(&built),
            built,
            protocol: settings.protocol,
            bare_code: problem.package.rules.bare_exit_codes,
            runs_among_own_files: problem.package.rules.runs_among_own_files,
        }
    }

    /// Runs a generator, which must exit with 0.
    pub fn generate(
        &self,
        launcher: &mut Launcher,
        args: &[OsString],
        seed: Option<u64>,
        stdout: &mut dyn Write,
    ) -> io::Result<HelperResult<()>> {
        let mut stdin = None;
        if let Some(seed) = seed {
            let path = launcher.temp_path("seed");
            fs::write(&path, format!("{seed}\n"))?;
            stdin = Some(File::open(path)?);
        }
        let job = Job { args, stdin, ..Job::new(&self.program, self.limits) };
        if let Some(run) = self.try_warm(launcher, &job).filter(|run| run.execution.succeeded()) {
            return stdout.write_all(&run.stdout).map(Ok);
        }
        let execution = self.run_cold(launcher, job, stdout)?;
        Ok(self.exit_code(&execution).and_then(|code| match code {
            0 => Ok(()),
            _ => Err(self.failed(&format!("exited with {code}"), &execution)),
        }))
    }

    /// Asks a validator about an input, which must be clean already.
    pub fn validate(
        &self,
        launcher: &mut Launcher,
        input: &Path,
        args: &[OsString],
        case_files: &[(&str, &Path)],
    ) -> io::Result<HelperResult<ValidatorVerdict>> {
        let mut files = case_files.to_vec();
        if self.runs_among_own_files {
            files.extend(self.built.source.files_beside());
        }
        for (name, _) in &files[case_files.len()..] {
            if case_files.iter().any(|(other, _)| other == name) {
                return Err(io::Error::other(format!(
                    "the validator and the case both have a file called {name}; rename one"
                )));
            }
        }
        let args = if self.built.language.id == CHECKTESTDATA { &[] } else { args };
        let job = self.job(args, Some(input), &files)?;
        if let Some(run) = self.try_warm(launcher, &job)
            && let Ok(verdict) = self.validator_verdict(&run.execution, &text_of(&run.stdout), input)
            && verdict.accepted
        {
            return Ok(Ok(verdict));
        }
        let (execution, stdout) = self.run(launcher, job)?;
        Ok(self.validator_verdict(&execution, &stdout, input))
    }

    fn validator_verdict(
        &self,
        execution: &Execution,
        stdout: &str,
        input: &Path,
    ) -> HelperResult<ValidatorVerdict> {
        // A failed assertion is how many validators say no.
        let stderr = execution.stderr.text();
        if execution.stopped.is_none()
            && matches!(execution.end, End::Crashed { .. })
            && crash::shows(&stderr, Sign::FailedAssertion)
        {
            return Ok(ValidatorVerdict { accepted: false, message: stderr.trim().to_owned() });
        }
        let protocol =
            if self.built.language.id == CHECKTESTDATA { Protocol::ExitCode } else { self.protocol };
        self.read_answer(execution, stdout, Some(input), |answer| {
            protocol::validator_verdict(protocol, answer)
        })
    }

    pub(super) fn check(
        &self,
        launcher: &mut Launcher,
        files: &CheckerFiles,
    ) -> io::Result<HelperResult<CheckerVerdict>> {
        let (args, stdin) = protocol::checker_call(self.protocol, files);
        let job = self.job(&args, stdin, &[])?;
        // What an earlier pass left there could not be told from the leftovers of a warm run.
        if is_empty(files.feedback) {
            if let Some(run) = self.try_warm(launcher, &job)
                && let Ok(verdict) = self.checker_verdict(&run.execution, &text_of(&run.stdout), files)
                && matches!(verdict.decision, Decision::Accepted(_))
            {
                return Ok(Ok(verdict));
            }
            if !is_empty(files.feedback) {
                process::remove_tree(files.feedback)?;
                fs::create_dir(files.feedback)?;
            }
        }
        let (execution, stdout) = self.run(launcher, job)?;
        Ok(self.checker_verdict(&execution, &stdout, files))
    }

    fn checker_verdict(
        &self,
        execution: &Execution,
        stdout: &str,
        files: &CheckerFiles,
    ) -> HelperResult<CheckerVerdict> {
        if let Some(verdict) = self.aborted_assertion(execution) {
            return Ok(verdict);
        }
        self.read_answer(execution, stdout, Some(files.output), |answer| {
            protocol::checker_verdict(self.protocol, answer, files.feedback)
        })
    }

    /// Reads the verdict of an interactor that has ended.
    pub(super) fn decision(
        &self,
        execution: &Execution,
        stdout: &str,
        feedback: &Path,
    ) -> HelperResult<CheckerVerdict> {
        if let Some(verdict) = self.aborted_assertion(execution) {
            return Ok(verdict);
        }
        self.read_answer(execution, stdout, None, |answer| {
            protocol::checker_verdict(self.protocol, answer, feedback)
        })
    }

    /// Without a protocol, a failed assertion rejects the output. In C and C++ it ends the program by a signal.
    fn aborted_assertion(&self, execution: &Execution) -> Option<CheckerVerdict> {
        let has_crashed = execution.stopped.is_none() && matches!(execution.end, End::Crashed { .. });
        if self.protocol != Protocol::TestlibOrExitCode || !has_crashed {
            return None;
        }
        let message = crash::failed_assertion(&execution.stderr.text(), &self.built.source.path)?;
        Some(CheckerVerdict { decision: Decision::Rejected, message })
    }

    fn job<'a>(
        &'a self,
        args: &'a [OsString],
        stdin: Option<&Path>,
        files: &'a [(&'a str, &'a Path)],
    ) -> io::Result<Job<'a>> {
        let stdin = stdin.map(File::open).transpose()?;
        Ok(Job { args, files, stdin, ..Job::new(&self.program, self.limits) })
    }

    fn try_warm(&self, launcher: &mut Launcher, job: &Job) -> Option<WarmRun> {
        self.warm.as_ref()?.try_run(launcher, job)
    }

    fn run_cold(&self, launcher: &mut Launcher, job: Job, stdout: &mut dyn Write) -> io::Result<Execution> {
        let execution = launcher.run(job, stdout)?;
        if let Some(warm) = &self.warm {
            warm.note_cold_run(&execution, false);
        }
        Ok(execution)
    }

    fn run(&self, launcher: &mut Launcher, job: Job) -> io::Result<(Execution, String)> {
        let mut stdout = Captured::default();
        Ok((self.run_cold(launcher, job, &mut stdout)?, stdout.text()))
    }

    fn read_answer<T>(
        &self,
        execution: &Execution,
        stdout: &str,
        judged: Option<&Path>,
        read: impl Fn(&HelperReply) -> Result<T>,
    ) -> HelperResult<T> {
        let code = self.exit_code(execution)?;
        let stderr = execution.stderr.text();
        let source = &self.built.source;
        if !crash::has_known_traces(&source.language)
            && crash::blames_script(&stderr, &source.path.to_string_lossy())
        {
            return Err(self.failed("stopped with an error; fix it", execution));
        }
        let own_words = stderr.trim_end().strip_suffix(crash::ALL_CAUGHT);
        let caught_all = own_words.is_some();
        let stderr = own_words.unwrap_or(&stderr);
        let answer = HelperReply {
            code,
            stdout,
            stderr,
            source: &source.path,
            bare_code: self.bare_code,
            judged,
            caught_all,
        };
        read(&answer).map_err(|cause| self.failed(&cause.to_string(), execution))
    }

    fn exit_code(&self, execution: &Execution) -> HelperResult<i32> {
        if execution.stopped == Some(Stop::Cancelled) {
            return Err(HelperFailure::Cancelled);
        }
        match (fault_of(execution, &self.limits), execution.end) {
            (None, _) => Ok(0),
            (Some(fault), End::Exited(code)) if fault.verdict == Verdict::Re => Ok(code),
            (Some(fault), _) => {
                let advice =
                    if fault.verdict == Verdict::Tle { "; fix it, or raise helper_time_limit" } else { "" };
                Err(self.failed(&format!("failed: {}{advice}", fault.message.unwrap_or_default()), execution))
            }
        }
    }

    pub(super) fn failed(&self, cause: &str, execution: &Execution) -> HelperFailure {
        HelperFailure::Fault {
            message: format!("{} {cause}", self.label),
            stderr: excerpts::end_of("its stderr", &execution.stderr),
        }
    }
}

/// Keeps the two ends, as for a new process.
fn text_of(stdout: &[u8]) -> String {
    let mut captured = Captured::default();
    captured.push(stdout);
    captured.text()
}

fn is_empty(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none())
}
