//! Building programs and making cases, for the commands that do not go through a whole run.

use crate::build::Failure;
use crate::language::compile_errors;
use crate::model::{Event, Problem, Report};
use crate::pipeline;
use crate::programs::{self, Builds, Need};
use crate::report::console::Console;
use crate::report::terminal::Terminal;
use crate::run::Pool;
use crate::support::error::{Error, Result};

/// Builds with a line of progress.
pub fn build(console: &Console, needs: &[(&Problem, Need)], pool: &Pool) -> Builds {
    let mut terminal = Terminal::for_progress(*console);
    programs::build(needs, pool, &mut |event| terminal.observe(event))
}

/// Makes the files of the generated cases among `positions`, for a command that reads them itself.
pub fn make_cases(
    console: &Console,
    problem: &Problem,
    positions: impl IntoIterator<Item = usize>,
    pool: &Pool,
) -> Result<()> {
    let due: Vec<_> = positions.into_iter().collect();
    let needs: Vec<_> = due.iter().map(|&case| (problem, Need::MakeCase(&problem.cases[case]))).collect();
    let mut terminal = Terminal::for_progress(*console);
    let mut observer = |event: Event| terminal.observe(event);
    let builds = programs::build(&needs, pool, &mut observer);
    match pipeline::make_cases(problem, due, &[], &builds, pool, &mut observer).faults.first() {
        Some((_, fault)) => {
            Err(Error::new(fault.in_full()).at(format!("{}, case {}", problem.name, fault.name)))
        }
        None => Ok(()),
    }
}

/// Tells why the one solution that a command is about was not built, and returns the exit code.
pub fn report_build_failure(console: &Console, label: &str, failure: Failure) -> u8 {
    let code = if matches!(failure, Failure::Compile(_)) { Report::FAILED } else { Report::INCOMPLETE };
    console.error(build_error(label, failure));
    code
}

/// Why a program that a command cannot do without was not built.
pub fn build_error(label: &str, failure: Failure) -> Error {
    match failure {
        Failure::Compile(message) => {
            Error::new(format!("{label} does not compile\n{}", compile_errors::shortened(&message)))
        }
        Failure::Judge(message) => Error::new(message),
        Failure::Cancelled => Error::new("interrupted"),
    }
}
