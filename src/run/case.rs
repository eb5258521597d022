//! One case from start to verdict. Every command judges through here.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use compare::clean::Cleaned;
use process::{Disturbed, Execution, Warmth};

use super::case_run::{CaseRun, RunOutcome, missing_expected, open, open_clean, shown};
use super::observing::is_shell;
use super::{
    BuiltSolution, Worker, answers, batch, checkers, excerpts, feedback, function, interactive, own_code,
    show,
};
use crate::config::Protocol;
use crate::language::crash::{self, Sign};
use crate::model::{Case, CaseResult, Checked};
use crate::support::files::describe_io_error;
use crate::support::paths;
use crate::support::units::millis;
use crate::verdict::Verdict;

/// After this many runs that say nothing, a case is JE.
const MOST_DISTURBANCES: usize = 10;

impl Worker {
    pub fn judge(&mut self, solution: &BuiltSolution, case: &Case) -> CaseResult {
        // An interactor is given the expected file, so without it there is no run to show.
        if let Some(message) = missing_expected(solution, case)
            && solution.interactor.is_some()
        {
            return CaseResult { name: case.name.clone(), ..CaseResult::judge_error(&message) };
        }
        self.find_opened_files(solution, &case.input);
        if is_shell(&solution.program) {
            return self.judging_before_observing(|worker| worker.run_case(solution, case, None));
        }
        self.observing_case(|worker| worker.run_case(solution, case, None))
    }

    /// Runs a solution on `input` and keeps its cleaned answer at `output`. AC says only that the run was sound.
    pub fn record(&mut self, solution: &BuiltSolution, input: &Path, output: &Path) -> CaseResult {
        let case = Case::new(paths::stem(input), input.to_owned(), None);
        self.find_opened_files(solution, input);
        self.observing_case(|worker| worker.run_case(solution, &case, Some(output)))
    }

    /// One run for its facts alone. Where there is no interactor, the answer is kept at `output`.
    pub fn observe(&mut self, solution: &BuiltSolution, case: &Case, output: &Path) -> io::Result<Execution> {
        self.find_opened_files(solution, &case.input);
        let record = solution.interactor.is_none().then_some(output);
        Ok(self.run_pass(solution, case, &case.input, 1, record)?.execution)
    }

    /// Judges the file `output` as if a solution had printed it.
    pub fn judge_output(&mut self, solution: &BuiltSolution, case: &Case, output: &Path) -> CaseResult {
        let run = CaseRun { solution, case, input: &case.input, limits: solution.limits, pass: 1 };
        let judged = self.launcher_and_buffers().and_then(|(launcher, buffers)| match &case.expected {
            Some(expected) if solution.checkers.is_empty() => Ok(answers::compare(
                &run,
                &mut open(solution, expected)?,
                &mut open(solution, output)?,
                buffers,
            )),
            _ => checkers::ask(launcher, &run, output),
        });
        judged.unwrap_or_else(|error| CaseResult::judge_error(&describe_io_error(&error)))
    }

    fn run_case(&mut self, solution: &BuiltSolution, case: &Case, record: Option<&Path>) -> CaseResult {
        let exclusive = self.exclusive.clone();
        let outcome =
            exclusive.run_fairly(&solution.limits, || self.run_until_undisturbed(solution, case, record));
        let result = outcome.map_or_else(
            |error| CaseResult::judge_error(&describe_io_error(&error)),
            |outcome| outcome.result,
        );
        let mut result = CaseResult { checked: Checked(!solution.problem.is_unchecked()), ..result };
        if record.is_none() {
            result = self.unless_nonsense_passes(solution, case, result);
            result = self.in_shared_process(solution, case, result);
        }
        if let (Some(loose), Some(answer)) = (&solution.problem.loose, &case.expected)
            && result.verdict == Verdict::Ac
            && loose.editor_outputs.contains(answer)
        {
            result.remarks.push(format!("answer from {}", paths::file_name(answer)));
        }
        CaseResult { name: case.name.clone(), ..result }
    }

    pub(super) fn run_until_undisturbed(
        &mut self,
        solution: &BuiltSolution,
        case: &Case,
        record: Option<&Path>,
    ) -> io::Result<RunOutcome> {
        for _ in 0..MOST_DISTURBANCES {
            match self.run_and_confirm(solution, case, record) {
                Err(error) if Disturbed::is_cause_of(&error) => {}
                outcome => return outcome,
            }
        }
        self.run_and_confirm(solution, case, record)
    }

    /// A warm run can only pass. Anything else is decided by a new process.
    fn run_and_confirm(
        &mut self,
        solution: &BuiltSolution,
        case: &Case,
        record: Option<&Path>,
    ) -> io::Result<RunOutcome> {
        let first = self.run_all_passes(solution, case, record)?;
        if !first.result.warm || first.result.verdict == Verdict::Ac {
            return Ok(first);
        }
        let second =
            self.with_warmth(Warmth::Cold, |worker| worker.run_all_passes(solution, case, record))?;
        if let Some(warm) = &solution.warm
            && second.result.verdict != first.result.verdict
        {
            warm.give_up();
        }
        Ok(second)
    }

    fn run_all_passes(
        &mut self,
        solution: &BuiltSolution,
        case: &Case,
        record: Option<&Path>,
    ) -> io::Result<RunOutcome> {
        let mut outcome = self.run_pass(solution, case, &case.input, 1, record)?;
        let has_helper = solution.interactor.is_some() || !solution.checkers.is_empty();
        let may_go_on =
            has_helper && record.is_none() && solution.problem.settings.protocol == Protocol::Kattis;
        let mut pass = 1;
        while may_go_on && outcome.result.verdict == Verdict::Ac {
            let input = if solution.interactor.is_some() {
                feedback::take_next_input(self.both_launchers()?[1])?
            } else {
                feedback::take_next_input(self.launcher()?)?
            };
            let Some(input) = input else { break };
            pass += 1;
            let next = self.run_pass(solution, case, &input, pass, record)?;
            outcome = RunOutcome { result: next.result.after(&outcome.result, pass), ..next };
        }
        Ok(outcome)
    }

    /// One run of the solution.
    fn run_pass(
        &mut self,
        solution: &BuiltSolution,
        case: &Case,
        input: &Path,
        pass: u32,
        record: Option<&Path>,
    ) -> io::Result<RunOutcome> {
        let cleaned = open_clean(self.launcher()?, solution, input, "input")?;
        let (stdin, copy) =
            function::as_json(self.launcher()?, solution, input, &cleaned.0)?.unwrap_or(cleaned);
        let expected = case.expected.as_deref().map(|path| open(solution, path)).transpose()?;
        let expected_size = match &expected {
            Some(file) => file.metadata()?.len(),
            None => 0,
        };
        let limits = solution.limits_for(expected_size);
        let run = CaseRun { solution, case, input: copy.as_deref().unwrap_or(input), limits, pass };
        let RunOutcome { result, execution } = match (record, &solution.interactor) {
            (Some(output), _) => batch::record(self.launcher()?, &run, stdin, output)?,
            (None, Some(interactor)) => interactive::judge(self, &run, interactor)?,
            (None, None) => batch::judge(self, &run, stdin, expected)?,
        };

        let mut result = CaseResult {
            cpu_ms: millis(execution.cpu),
            wall_ms: millis(execution.wall),
            memory_kib: execution.memory_kib,
            warm: execution.is_warm,
            ..function::driver_verdict(solution, &execution).unwrap_or(result)
        };
        // Most sites look only at the exit code, which such a crash does not change.
        if result.verdict == Verdict::Ac && crash::shows(&execution.stderr.text(), Sign::DeadThread) {
            result.remarks.push("a thread crashed".into());
        }
        if solution.problem.settings.show {
            result.shown.splice(..0, show::file("input", run.input));
            result.shown.extend(show::stderr(&execution.stderr));
            result.shown.extend(show::written_files(&run, self.launcher()?.run_folder()));
        }
        if result.verdict.is_failure() || execution.cpu > limits.cpu {
            add_details(&mut result, &run, &execution);
        }
        Ok(RunOutcome { result, execution })
    }
}

/// Adds to a failure what the run itself shows: the line of a crash, the input, stderr and some hints.
fn add_details(result: &mut CaseResult, run: &CaseRun, execution: &Execution) {
    let solution = run.solution;
    own_code::locate_crash(result, solution, &execution.stderr.text());
    let is_wrong_answer = result.verdict == Verdict::Wa || result.may_be_right();
    let detail = result.detail_mut();

    let input = function::named_input(run)
        .unwrap_or_else(|| Vec::from_iter(excerpts::start_of_file("input", run.input)));
    detail.excerpts.splice(..0, input);
    detail.excerpts.extend(excerpts::end_of("stderr", &execution.stderr));

    if !is_wrong_answer && let Some(name) = &solution.problem.settings.input_file {
        detail.hints.push(format!("this problem's input is in the file {name}, and stdin is empty"));
    }
    if has_old_line_ends(&run.case.input) {
        let file = shown(solution.problem, &run.case.input);
        detail.hints.push(format!("the lines of {file} end in CR alone; save it with LF or CRLF"));
    }
    if is_wrong_answer && solution.built.as_ref().is_some_and(|built| built.is_garbled) {
        let hint = "the source is not UTF-8; if its strings are not all ASCII, save it as UTF-8";
        detail.hints.push(hint.into());
    }
}

/// Whether lines end in CR alone, as on the classic Mac OS. Most languages read all of such a file as one line.
fn has_old_line_ends(file: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(file).and_then(|file| Cleaned::new(file).take(4096).read_to_end(&mut start));
    let start = start.trim_ascii_end();
    start.contains(&b'\r') && !start.contains(&b'\n')
}
