//! `--solution` and `--command`: judging something else in place of a problem's own solutions.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context as _, Result, anyhow, bail};

use super::Selection;
use super::project::source;
use crate::model::{Origin, Problem, Solution};
use crate::support::paths;

pub fn stand_in(selection: &Selection, problem: &Problem) -> Result<Option<Solution>> {
    let project = &problem.project;
    let origin = if let Some(file) = &selection.solution {
        if !file.is_file() {
            bail!("--solution {}: no such file; check the path", project.label(file));
        }
        let own = problem.solutions.iter().filter_map(Solution::source).find(|source| source.path == *file);
        Origin::Source(own.cloned().map_or_else(|| source(project, file, &problem.settings, [].into()), Ok)?)
    } else if let Some(command) = &selection.command {
        Origin::Command { label: command.clone(), words: words_of(command, &selection.start)? }
    } else {
        return Ok(None);
    };
    Ok(Some(Solution { is_stand_in: true, ..Solution::new(origin) }))
}

/// Splits as a shell would, without running one. The program runs elsewhere, so files get their full path.
fn words_of(command: &str, start: &Path) -> Result<Vec<OsString>> {
    let escaped = if cfg!(windows) { command.replace('\\', r"\\") } else { command.to_owned() };
    let words = shlex::split(&escaped)
        .ok_or_else(|| anyhow!("--command {command}: a quote is not closed; close it"))?;
    let (first, arguments) =
        words.split_first().context("--command is empty; give a program and its arguments")?;
    let program =
        paths::find_program(start, first).or_else(|| paths::find_program(start, &format!("./{first}")));
    let program = program.ok_or_else(|| {
        if start.join(first).is_file() {
            anyhow!("--command: {first} is not executable; for a source file use --solution {first}")
        } else {
            anyhow!("--command: `{first}` was not found; check its path, or install it")
        }
    })?;
    let argument = |word: &String| {
        let path = paths::absolute(start, word.as_ref());
        // A bare word such as `run` is far likelier a subcommand than the folder of that name.
        let names_folder = path.is_dir() && (word.contains(std::path::is_separator) || word == ".");
        if path.is_file() || names_folder { path.into() } else { word.into() }
    };
    Ok([program.into()].into_iter().chain(arguments.iter().map(argument)).collect())
}
