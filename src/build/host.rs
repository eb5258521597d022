//! Building the host in which a program runs warm. One build serves all programs of a runtime.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use process::{Job, Launcher, Limits, Program};

use crate::language::{CommandLine, HostCompiler, Language};
use crate::model::Project;
use crate::support::digest::digest;
use crate::support::paths;
use crate::support::units::{GIB, MIB};

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(30),
    memory: 2 * GIB,
    stack: 8 * MIB,
    output: MIB,
    file_size: MIB,
};

pub fn hosts_are_on() -> bool {
    cfg!(target_os = "linux") && env::var_os("JUDGE_WARM").is_none_or(|value| value != "0")
}

pub fn hosts_folder(project: &Project) -> PathBuf {
    project.state.join("hosts")
}

/// Returns the host's folder inside `hosts`, or `None` if it cannot be built. `runtime` is what a run starts.
pub fn build_host(
    file: (&str, &str),
    compile: Option<HostCompiler>,
    language: &Language,
    runtime: &Path,
    hosts: &Path,
    launcher: &mut Launcher,
) -> Option<PathBuf> {
    let words = match compile {
        Some(compile) => compile(runtime)?,
        None => Vec::new(),
    };
    let compiler = words.first().map(|compiler| paths::real(compiler.as_ref()));
    let folder = hosts.join(&digest(&(file, &words, compiler)).to_hex()[..16]);
    if folder.is_dir() {
        return Some(folder);
    }

    fs::create_dir_all(hosts).ok()?;
    let draft = tempfile::tempdir_in(hosts).ok()?;
    let (name, text) = file;
    fs::write(draft.path().join(name), text).ok()?;
    if !words.is_empty() {
        let CommandLine { words, env } = CommandLine::new(words, language.definition.env);
        let compiler = Program { env, ..Program::new(words) };
        let job = Job { folder: Some(draft.path()), ..Job::new(&compiler, LIMITS) };
        if !launcher.run(job, &mut io::sink()).ok()?.succeeded() {
            return None;
        }
    }
    // Another judge may have been first.
    let _ = fs::rename(draft.path(), &folder);
    folder.is_dir().then_some(folder)
}
