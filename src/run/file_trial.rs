//! Finds out whether a loose program uses files in place of stdin and stdout, by one trial run.
//!
//! The trial offers no file, and gives the input on stdin, as a site would. Many templates use `input.txt` only if
//! it exists. Those read stdin in the trial, and so they are never given a file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use compare::clean::Cleaned;
use process::{Job, Limits, Seen, sandbox_support};

use super::observing::is_shell;
use super::opened_files::{OpenedFiles, WorkingFolder, is_data_name, may_be_input};
use super::{BuiltSolution, Worker};
use crate::build::Built;
use crate::language::Outline;
use crate::model::Problem;
use crate::support::paths;

/// Programs open their files as they start. One that finds no input may then run without end.
const LONGEST_TRIAL: Duration = Duration::from_secs(1);
/// How many `..` an input's path may start with.
const TRIAL_DEPTH: usize = 4;

/// What a program did in the trial.
struct Trial {
    has_read_stdin: bool,
    has_printed: bool,
}

impl Worker {
    /// Fills in `solution.opened_files` at the first call. `input` is used if the problem has no case yet.
    pub fn find_opened_files(&mut self, solution: &BuiltSolution, input: &Path) {
        // If the trial cannot be made, the program is judged as on the site.
        solution.opened_files.get_or_init(|| self.try_solution(solution, input).ok().flatten());
    }

    fn try_solution(&mut self, solution: &BuiltSolution, input: &Path) -> io::Result<Option<OpenedFiles>> {
        let Some(built) = solution.built.as_deref() else { return Ok(None) };
        if !may_use_files(solution.problem) || is_shell(&solution.program) {
            return Ok(None);
        }
        let outline = Outline::read(&built.source.path);
        let names: Vec<_> = outline.strings.iter().filter(|string| is_data_name(string)).collect();
        if names.is_empty() {
            return Ok(None);
        }
        // Without confinement, nothing would keep the program from writing to such a path.
        if names.iter().any(|name| Path::new(name).has_root()) && sandbox_support().is_err() {
            return Ok(None);
        }
        let mut opened = OpenedFiles {
            inputs: Vec::new(),
            runs_from_copy: built.language.compile.is_empty() && outline.asks_for_its_own_path(),
            error_files: outline.stderr_files(),
        };

        // The observer leaves out what lies in a launcher's own folders, so the trial has another.
        let top = tempfile::Builder::new().prefix("judge-").tempdir()?;
        let input = smallest_input(solution.problem).unwrap_or(input);
        let folder = trial_folder(&opened, solution, built, &paths::real(top.path()))?;
        let (trial, seen) = self.observing_if_possible(|worker| worker.run_trial(solution, &folder, input));
        let trial = trial?;
        if !trial.has_read_stdin {
            opened.inputs = match seen {
                Some(seen) => missing_inputs(&seen, &folder.path),
                None => spelled_inputs(&outline.strings, &built.source.path),
            };
        }
        let uses_files =
            !opened.inputs.is_empty() || opened.answer_file(&folder, trial.has_printed).is_some();
        Ok(uses_files.then_some(opened))
    }

    /// Stdin is a pipe here, since what is left in a pipe shows whether the program has read from it.
    fn run_trial(
        &mut self,
        solution: &BuiltSolution,
        folder: &WorkingFolder,
        input: &Path,
    ) -> io::Result<Trial> {
        let (mut unread, mut writer) = process::pipe()?;
        let mut input = Cleaned::new(File::open(input)?);
        let feeder = thread::Builder::new().spawn(move || io::copy(&mut input, &mut writer))?;
        let cpu = solution.limits.cpu.min(LONGEST_TRIAL);
        let limits = Limits { cpu, wall: Limits::wall_limit(cpu), ..solution.limits };
        let mut running = self.launcher()?.start(Job {
            stdin: Some(unread.try_clone()?),
            folder: Some(&folder.path),
            ..Job::new(&folder.program, limits)
        })?;
        let has_printed = running.drain()? < limits.output;
        running.finish()?;
        let left = io::copy(&mut unread, &mut io::sink())?;
        let sent = feeder.join().unwrap_or(Ok(0))?;
        Ok(Trial { has_read_stdin: left < sent, has_printed })
    }
}

/// A workspace, a class and a site that is known to use stdin are strict. Settings that name the files are too.
fn may_use_files(problem: &Problem) -> bool {
    let settings = &problem.settings;
    let mut stand_ins = problem.solutions.iter().filter_map(|solution| solution.stand_in.as_ref());
    problem.loose.is_some()
        && !stand_ins.any(|stand_in| stand_in.submission.is_some())
        && settings.site().allows_files()
        && settings.input_file.is_none()
        && settings.output_file.is_none()
        && settings.function.is_none()
        && problem.helpers.interactor.is_none()
}

/// The trial's result must not depend on which case comes first. An empty input would not show a read.
fn smallest_input(problem: &Problem) -> Option<&Path> {
    let mut sizes = Vec::new();
    for case in &problem.cases {
        if let Ok(size @ 1..) = fs::metadata(&case.input).map(|file| file.len()) {
            sizes.push((size, case.input.as_path()));
        }
    }
    sizes.into_iter().min().map(|(_, input)| input)
}

/// Makes a working folder under `top` that holds no input.
fn trial_folder(
    opened: &OpenedFiles,
    solution: &BuiltSolution,
    built: &Built,
    top: &Path,
) -> io::Result<WorkingFolder> {
    let mut folder = opened.working_folder(built, &solution.program, top, TRIAL_DEPTH);
    folder.fill()?;
    if let Some(confinement) = &mut folder.program.confinement {
        confinement.writable.push(top.to_owned());
    }
    Ok(folder)
}

/// The inputs that the program looked for in vain, as seen from its working `folder`.
fn missing_inputs(seen: &Seen, folder: &Path) -> Vec<PathBuf> {
    let mut inputs = Vec::new();
    for access in seen.accesses.keys() {
        let path = paths::absolute(folder, &access.path);
        if path.exists() || !may_be_input(&path) {
            continue;
        }
        let mut way_up = PathBuf::new();
        for above in folder.ancestors().take(TRIAL_DEPTH + 1) {
            if let Ok(rest) = path.strip_prefix(above) {
                inputs.push(way_up.join(rest));
                break;
            }
            way_up.push("..");
        }
    }
    inputs.sort();
    inputs.dedup();
    inputs
}

/// The inputs that a source's strings name, for systems on which a run cannot be observed.
/// An ending such as `.in` is joined with each plain word, as `setIO("hay")` does.
fn spelled_inputs(strings: &[String], source: &Path) -> Vec<PathBuf> {
    let mut words = vec![paths::stem(source)];
    words.extend(strings.iter().filter(|it| it.len() > 1 && it.chars().all(char::is_alphanumeric)).cloned());
    let mut inputs = Vec::new();
    for string in strings.iter().filter(|string| string.contains('.') && !string.contains(':')) {
        let name = string.replace("\\\\", "/");
        match name.rsplit_once('.') {
            Some((start, ending)) if start.is_empty() || start.contains(['%', '{']) => {
                inputs.extend(words.iter().map(|word| PathBuf::from(format!("{word}.{ending}"))));
            }
            _ => inputs.push(name.into()),
        }
    }
    inputs.retain(|path| may_be_input(path) && !path.has_root());
    inputs.sort();
    inputs.dedup();
    inputs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_name_the_inputs_where_nothing_is_observed() {
        let table: [(&[&str], &[&str]); 4] = [
            (&["input.txt", "r", "output.txt", "%.2f"], &["input.txt"]),
            (&[".in", "r", ".out", "hay"], &["a.in", "hay.in"]),
            (&["res\\\\sample_input.txt"], &["res/sample_input.txt"]),
            (&["/home/me/input.txt", "C:\\\\cp\\\\input.txt"], &[]),
        ];
        for (strings, expected) in table {
            let strings: Vec<_> = strings.iter().map(|it| it.to_string()).collect();
            let expected: Vec<_> = expected.iter().map(PathBuf::from).collect();
            assert_eq!(spelled_inputs(&strings, "a.cpp".as_ref()), expected);
        }
    }
}
