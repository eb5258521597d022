//! Running a compiler under limits, and learning what it read.

use std::fs;
use std::path::{Path, PathBuf};

use process::{End, Launcher, Program, Stop};

use super::confine;
use super::recipe::Recipe;
use super::request::Failure;
use super::tool::{MEMORY, run_tool};
use crate::language::of_all;
use crate::support::paths;
use crate::support::units::{show_duration, show_size};

/// What any compiler says when the machine, not the source, is at fault; and the next step.
const MACHINE_FAULTS: &[(&str, &str)] = &[
    ("No space left on device", "free some disk space"),
    ("Disk quota exceeded", "free some disk space"),
    ("Too many open files", "raise `ulimit -n` or lower --jobs"),
];

/// What a compiler says it read.
#[derive(Default)]
pub struct Consulted {
    pub files: Vec<PathBuf>,
    /// Of the environment, as by Rust's `option_env!`.
    pub variables: Vec<String>,
}

/// Builds into `folder`.
pub fn compile(launcher: &mut Launcher, recipe: &Recipe, folder: &Path) -> Result<Consulted, Failure> {
    let Some(command) = recipe.compile_command(folder) else { return Ok(Consulted::default()) };
    let confinement = recipe.confinement().map(|usual| confine::for_building(usual, recipe.project, folder));
    let command = Program { confinement, ..command };
    let (root, time) = (&recipe.project.root, recipe.request.time_limit);
    let (execution, stdout) = run_tool(launcher, &command, root, time)?;
    if execution.succeeded() {
        // A confined linker may not change permissions.
        #[cfg(unix)]
        if command.confinement.is_some() {
            let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
            let _ = fs::set_permissions(super::recipe::program_path(folder), executable);
        }
        let rule = fs::read(folder.join("program.d")).unwrap_or_default();
        let rule = String::from_utf8_lossy(&rule);
        let files = prerequisites(&rule).into_iter().map(|path| paths::absolute(root, path.as_ref()));
        let variables = rule.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next());
        return Ok(Consulted {
            files: files.filter(|path| !path.starts_with(folder)).collect(),
            variables: variables.map(str::to_owned).collect(),
        });
    }
    let message = recipe.with_own_paths(format!("{}{stdout}", execution.stderr.text()).trim_end(), folder);
    Err(match (execution.stopped, execution.end) {
        (Some(Stop::Memory), _) => {
            Failure::Compile(format!("the compiler needed more than {}", show_size(MEMORY)))
        }
        (Some(Stop::Cpu | Stop::Wall), _) => Failure::Compile(format!(
            "the build took more than {}; build_time_limit sets that",
            show_duration(time)
        )),
        (None, End::Crashed { name, .. }) => {
            Failure::Judge(format!("the compiler was ended by {name}\n{message}"))
        }
        // A shell's codes for a program that it cannot start, as from a compiler's broken wrapper.
        (None, End::Exited(126 | 127)) => {
            Failure::Judge(format!("the compiler did not start; fix its installation\n{message}"))
        }
        _ => match MACHINE_FAULTS
            .iter()
            .copied()
            .chain(of_all(|it| it.machine_faults))
            .find(|(sign, _)| message.contains(sign))
        {
            Some((sign, next_step)) => Failure::Judge(format!("the build failed: {sign}; {next_step}")),
            None if message.is_empty() => Failure::Compile("the compiler failed and gave no message".into()),
            None => Failure::Compile(message),
        },
    })
}

/// The files after the colon of a makefile's first rule.
fn prerequisites(makefile: &str) -> Vec<String> {
    let joined = makefile.replace("\\\r\n", " ").replace("\\\n", " ").replace("$$", "$");
    let rule = joined.lines().next().and_then(|rule| rule.split_once(": ")).map_or("", |(_, files)| files);
    let mut files = vec![String::new()];
    let mut characters = rule.chars().peekable();
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|next| character == '\\' && matches!(next, ' ' | '#'));
        match (escaped, files.last_mut()) {
            (None, _) if character == ' ' => files.push(String::new()),
            (_, Some(file)) => file.push(escaped.unwrap_or(character)),
            (_, None) => {}
        }
    }
    files.retain(|file| !file.is_empty());
    files
}

#[cfg(test)]
mod tests {
    #[test]
    fn reads_escaped_and_continued_prerequisites() {
        let rule = "C:\\out/program: a\\ b.c \\\n C:\\inc\\x.h \\#1/$$y.h\n\nother: z\n";
        assert_eq!(super::prerequisites(rule), ["a b.c", "C:\\inc\\x.h", "#1/$y.h"]);
    }
}
