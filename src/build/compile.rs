//! Running a compiler under limits.

use std::env;
use std::path::Path;
use std::time::Instant;

use process::{End, Execution, Launcher, Program, Stop};

use super::inputs::{CompilerInputs, listed_inputs};
use super::machine_faults::machine_fault;
use super::precompiled::Header;
use super::recipe::Recipe;
use super::request::Failure;
use super::tool::{MEMORY, run_tool};
use super::{sanitizers, warm_compiler};
use crate::language::compile_errors;
use crate::support::error::Error;
use crate::support::files::write_atomic;
use crate::support::paths;
use crate::support::units::{show_duration, show_size};

/// The heap then grows in large pages, which takes a seventh off a small C build. Other C libraries ignore it.
const FEWER_PAGE_FAULTS: (&str, &str) =
    ("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304");

/// The file in the folder of a probe's build that holds what the compiler printed.
pub const MESSAGES: &str = "messages.txt";

/// Builds into `folder`, with a precompiled header if one is ready.
pub fn compile(launcher: &mut Launcher, recipe: &Recipe, folder: &Path) -> Result<CompilerInputs, Failure> {
    let Some(mut command) = recipe.compile_command(folder) else { return Ok(CompilerInputs::default()) };
    if let Some(driver_command) = recipe.driver_command(folder) {
        if !Path::new(&driver_command.words[0]).is_file() {
            let cause = format!("{} was not found", driver_command.words[0].display());
            return Err(Error::new(cause).advice(recipe.request.source.language.remedy()).into());
        }
        run_compiler(launcher, recipe, &driver_command, folder)?;
    }
    sanitizers::leave_out_if_broken(launcher, recipe, &mut command);
    let Some(header) = Header::of(recipe, &command, folder) else {
        return run_compiler(launcher, recipe, &command, folder);
    };
    if let Some(done) = compile_with_header(&header, launcher, recipe, &command, folder) {
        return done;
    }
    let started = Instant::now();
    let done = run_compiler(launcher, recipe, &command, folder);
    header.missed(launcher, started.elapsed(), recipe.request.builds_to_come);
    done
}

/// Returns `None` if the header is not ready, or may be why the compiler failed.
fn compile_with_header(
    header: &Header,
    launcher: &mut Launcher,
    recipe: &Recipe,
    command: &Program,
    folder: &Path,
) -> Option<Result<CompilerInputs, Failure>> {
    let header_inputs = header.usable()?;
    let mut command = command.clone();
    command.words.splice(1..1, header.include_flags());
    if let Some(confinement) = &mut command.confinement {
        confinement.readable.push(header.folder.clone());
    }
    let failure = match run_compiler(launcher, recipe, &command, folder) {
        Ok(mut read) => {
            read.files.retain(|file| !file.starts_with(&header.folder));
            read.files.extend(header_inputs);
            return Some(Ok(read));
        }
        Err(Failure::Cancelled) => return Some(Err(Failure::Cancelled)),
        Err(failure) => failure,
    };
    if !header.check_content() {
        return None;
    }
    let Failure::Compile(message) = failure else { return None };
    let name = paths::file_name(&header.folder);
    let mut lines: Vec<_> = message.lines().collect();
    lines.retain(|line| {
        !(line.contains("from ") && (line.contains(&name) || line.contains("<command-line>")))
    });
    let message = lines.join("\n");
    if [&name, "PCH", "precompiled"].iter().any(|word| message.contains(word)) {
        return None;
    }
    Some(Err(Failure::Compile(message)))
}

pub fn run_compiler(
    launcher: &mut Launcher,
    recipe: &Recipe,
    command: &Program,
    folder: &Path,
) -> Result<CompilerInputs, Failure> {
    let mut command = command.clone();
    let (variable, value) = FEWER_PAGE_FAULTS;
    if cfg!(target_os = "linux") && env::var_os(variable).is_none() {
        command.env.push((variable.into(), value.into()));
    }
    let (execution, stdout) = match warm_compiler::compile(launcher, recipe, &command, folder)? {
        Some(done) => done,
        None => run_tool(launcher, &command, recipe.working_folder(), recipe.request.time_limit)?,
    };
    if !execution.succeeded() {
        let output = compile_errors::bounded(execution.stderr.text() + &stdout);
        return Err(failure_of(recipe, &execution, recipe.with_own_paths(output.trim_end(), folder)));
    }
    // A confined linker may not change permissions.
    #[cfg(unix)]
    if command.confinement.is_some() {
        let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        let _ = std::fs::set_permissions(super::words::program_path(folder), executable);
    }
    if recipe.request.probe.is_some() {
        // A confined compiler may have left a link there.
        let _ = write_atomic(&folder.join(MESSAGES), &execution.stderr.bytes());
    }
    Ok(CompilerInputs { cpu: execution.cpu, ..listed_inputs(recipe, folder) })
}

fn failure_of(recipe: &Recipe, execution: &Execution, message: String) -> Failure {
    match (execution.stopped, &execution.end) {
        (Some(Stop::Memory), _) => {
            Failure::Compile(format!("the compiler needed more than {}", show_size(MEMORY)))
        }
        (Some(Stop::Cpu | Stop::Wall), _) => {
            let limit = show_duration(recipe.request.time_limit);
            Failure::Compile(format!(
                "the build took more than {limit}; raise build_time_limit to allow more"
            ))
        }
        (None, End::Crashed { name, .. }) => {
            Failure::with_output(Error::new(format!("the compiler was ended by {name}")), &message)
        }
        // These are a shell's codes for a program that it cannot start, as from a compiler's broken wrapper.
        (None, End::Exited(126 | 127)) => Failure::with_output(
            Error::new("the compiler did not start").advice("fix its installation"),
            &message,
        ),
        _ if message.is_empty() => Failure::Compile("the compiler failed and gave no message".into()),
        _ => match machine_fault(recipe, &message) {
            Some(error) => error.into(),
            None => Failure::Compile(message),
        },
    }
}
