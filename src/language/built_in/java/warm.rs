//! Running a Java or Kotlin program in a JVM that has started already. The host decides which programs are fit.

use std::ffi::OsString;
use std::path::Path;

use crate::language::steps::{CommandLine, Run};
use crate::language::warm::{Fitness, Host};
use crate::support::paths;

const FILE: &str = "JudgeHost.java";

pub const HOST: Host = Host {
    file: (FILE, include_str!("hosts/JudgeHost.java")),
    compile: Some(compile),
    adjust_run,
    forks: false,
    may_judge: true,
    takes_arguments: true,
};

fn compile(java: &Path) -> Option<Vec<OsString>> {
    javac_command(java, FILE)
}

/// The compiler that came with `java` makes code that it can run.
pub fn javac_command(java: &Path, file: &str) -> Option<Vec<OsString>> {
    let beside = paths::real(java).with_file_name("javac");
    let javac = if beside.is_file() { beside } else { paths::find_program(java, "javac")? };
    Some(vec![javac.into(), "-J-XX:TieredStopAtLevel=1".into(), "-J-XX:-UsePerfData".into(), file.into()])
}

fn adjust_run(_: &Run, folder: &Path, command: &mut CommandLine) -> Fitness {
    let Some(at) = command.words.iter().position(|word| word == "-cp" || word == "-jar") else {
        return Fitness::Unfit;
    };
    // The second compiler would spend its time on classes that are thrown away after each run.
    let host = ["-XX:TieredStopAtLevel=1".into(), "-cp".into(), folder.into(), "JudgeHost".into()];
    command.words.splice(at..=at, host);
    Fitness::Fit
}
