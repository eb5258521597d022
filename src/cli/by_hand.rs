//! The input of a program that `exec` or `debug` starts. It gets the same text, in the same place, as in a judged run.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::{env, fs};

use compare::clean::{Cleaned, read_text};
use process::Program;

use crate::model::Problem;
use crate::report::console::Console;
use crate::run::{BuiltSolution, OpenedFiles, Pool};
use crate::statement::named_arguments;
use crate::support::error::{Error, Result};
use crate::support::files::{staged, write_if_changed};
use crate::support::text::printable;
use crate::support::units::MIB;

/// Returns a temporary copy of a case's input. The copy also keeps the program from writing to the case.
pub fn cleaned_input(problem: &Problem, input: &Path) -> Result<File> {
    write_copy(problem, input).map_err(|error| Error::unreadable(problem.project.label(input), &error))
}

fn write_copy(problem: &Problem, input: &Path) -> io::Result<File> {
    let mut file = File::open(input)?;
    let mut copy = tempfile::tempfile()?;
    if problem.settings.function.is_some()
        && let Some(Ok(arguments)) = read_text(input, 16 * MIB).ok().as_deref().and_then(named_arguments)
    {
        copy.write_all(arguments.as_bytes())?;
    } else if problem.settings.comparison.raw {
        io::copy(&mut file, &mut copy)?;
    } else {
        io::copy(&mut Cleaned::new(file), &mut copy)?;
    }
    copy.rewind()?;
    Ok(copy)
}

/// Returns `None` for a program that reads stdin and prints its answer.
pub fn opened_files(pool: &Pool, solution: &BuiltSolution) -> Option<OpenedFiles> {
    let problem = solution.problem;
    if let Some(file) = &problem.settings.input_file {
        return Some(OpenedFiles { inputs: vec![file.into()], ..OpenedFiles::default() });
    }
    problem.loose.as_ref()?;
    // The trial needs some input, also while the problem has no case.
    let any_input = problem.project.state.join("by-hand").join("any.in");
    write_if_changed(&any_input, b"1\n").ok()?;
    pool.run_alone(|worker| worker.find_opened_files(solution, &any_input));
    solution.opened_files().cloned()
}

/// Moves the judge to a scratch folder that holds `input` under each name that `program` opens.
/// Returns the program as it is to be started there. The folder stays, since the program takes the judge's place.
pub fn enter_folder(
    console: &Console,
    solution: &BuiltSolution,
    opened: &OpenedFiles,
    program: &Program,
    input: impl Read,
) -> Result<Program> {
    let Some(built) = &solution.built else { return Ok(program.clone()) };
    let id = blake3::hash(built.source.path.as_os_str().as_encoded_bytes()).to_hex();
    let top = solution.problem.project.state.join("by-hand").join(&id[..16]);
    let copy = top.with_extension("in");
    let folder = opened.folder_with_input(built, program, &top, &copy);
    let _ = fs::remove_dir_all(&top);
    save(input, &copy)
        .and_then(|()| folder.fill())
        .and_then(|()| env::set_current_dir(&folder.path))
        .map_err(|error| Error::unwritable(top.display(), &error))?;
    let place = printable(folder.path.to_string_lossy().as_bytes());
    console.note(&match opened.inputs.first() {
        Some(name) => {
            let name = printable(name.to_string_lossy().as_bytes());
            format!("it gets its input as {name}; that and the files that it writes are in {place}")
        }
        None => format!("the files that it writes are in {place}"),
    });
    Ok(folder.program)
}

pub fn save(input: impl Read, path: &Path) -> io::Result<()> {
    staged(path, input)?.persist(path)?;
    Ok(())
}
