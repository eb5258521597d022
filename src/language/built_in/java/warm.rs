//! Running a Java or Kotlin program in a JVM that has started already.
//! The host decides most of which programs are fit.

use std::ffi::OsString;
use std::path::Path;

use super::identity::may_hash_by_identity;
use crate::language::steps::{CommandLine, Run};
use crate::language::text::text_of;
use crate::language::tokens::{self, Syntax};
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

fn adjust_run(run: &Run, folder: &Path, command: &mut CommandLine) -> Fitness {
    let Some(at) = command.words.iter().position(|word| word == "-cp" || word == "-jar") else {
        return Fitness::Unfit;
    };
    // The second compiler would spend its time on classes that are thrown away after each run.
    let host = ["-XX:TieredStopAtLevel=1".into(), "-cp".into(), folder.into(), "JudgeHost".into()];
    command.words.splice(at..=at, host);
    let syntax = if paths::extension(run.source) == "java" { Syntax::Java } else { Syntax::Kotlin };
    let varies = may_hash_by_identity(&tokens::scan(&text_of(run.source), syntax));
    if varies { Fitness::SearchOnly } else { Fitness::Fit }
}
