//! What every command is given.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use crate::build::Failure;
use crate::formats::Selection;
use crate::model::{Event, Problem, Report};
use crate::pipeline::{self, Builds, Need};
use crate::report::console::Console;
use crate::report::terminal::Terminal;
use crate::run::Mode;
use crate::run::Pool;
use crate::support::files::explain;
use crate::support::paths;
use crate::support::text::quoted;

/// The exit code, or the reason why the command could not do its job.
pub type Outcome = Result<u8>;

/// What every command is given.
pub struct Context {
    /// The folder that paths on the command line start from.
    pub start: PathBuf,
    /// As given to `-C`.
    folder_flag: Option<PathBuf>,
    pub console: Console,
    /// Describes the whole command line, for shell completions.
    pub command_line: fn() -> clap::Command,
}

impl Context {
    pub fn new(
        folder_flag: Option<PathBuf>,
        console: Console,
        command_line: fn() -> clap::Command,
    ) -> Result<Self> {
        let start = match &folder_flag {
            Some(folder) if !folder.is_dir() => {
                bail!("-C {}: no such folder; check the path", folder.display());
            }
            Some(folder) => paths::real(folder),
            None => std::env::current_dir()
                .map_err(|error| anyhow!("the current folder cannot be read: {}", explain(&error)))?,
        };
        Ok(Self { start, folder_flag, console, command_line })
    }

    pub fn absolute(&self, path: &Path) -> PathBuf {
        paths::absolute(&self.start, path)
    }

    pub fn select(&self, filters: &[String]) -> Selection {
        Selection { start: self.start.clone(), filters: filters.to_vec(), ..Selection::default() }
    }

    /// The judge with these arguments, as this user would type it next.
    pub fn command<S: AsRef<str>>(&self, words: &[S]) -> String {
        let by_cargo = std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME"))
            && std::env::var_os("CARGO_MANIFEST_DIR")
                .zip(std::env::current_dir().ok())
                .is_some_and(|(root, here)| here.starts_with(root));
        let mut command = String::from(if by_cargo { "cargo run --bin judge --" } else { "judge" });
        if let Some(folder) = &self.folder_flag {
            command += &format!(" -C {}", quoted(&folder.to_string_lossy()));
        }
        words.iter().fold(command, |command, word| format!("{command} {}", quoted(word.as_ref())))
    }
}

/// Builds with a line of progress.
pub fn build(console: &Console, needs: &[(&Problem, Need)], pool: &Pool, mode: Mode) -> Builds {
    let mut terminal = Terminal::new(*console, [].into_iter());
    pipeline::build(needs, pool, mode, &mut |event| terminal.observe(event))
}

/// For a command that reads the files of cases itself. Costs nothing unless one of those is generated.
pub fn make_cases(
    console: &Console,
    problem: &Problem,
    positions: impl IntoIterator<Item = usize>,
    pool: &Pool,
    mode: Mode,
) -> Result<()> {
    let due: Vec<_> = positions.into_iter().collect();
    let needs: Vec<_> = due.iter().map(|&case| (problem, Need::MakeCase(&problem.cases[case]))).collect();
    let mut terminal = Terminal::new(*console, [].into_iter());
    let mut observer = |event: Event| terminal.observe(event);
    let builds = pipeline::build(&needs, pool, mode, &mut observer);
    match pipeline::make_cases(problem, due.into_iter(), &[], &builds, pool, &mut observer).faults.first() {
        Some((_, fault)) => bail!("{}, case {}: {}", problem.name, fault.name, fault.in_full()),
        None => Ok(()),
    }
}

/// Tells why the one solution that a command is about was not built, and returns the exit code.
pub fn give_up(console: &Console, label: &str, failure: Failure) -> u8 {
    let code = if matches!(failure, Failure::Compile(_)) { Report::FAILED } else { Report::INCOMPLETE };
    console.error(unbuilt(label, failure));
    code
}

/// Why a program that a command cannot do without was not built.
pub fn unbuilt(label: &str, failure: Failure) -> anyhow::Error {
    match failure {
        Failure::Compile(message) => anyhow!("{label} does not compile\n{message}"),
        Failure::Judge(message) => anyhow!(message),
        Failure::Cancelled => anyhow!("interrupted"),
    }
}
