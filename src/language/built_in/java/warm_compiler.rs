//! Compiling Java and Kotlin in a JVM that has loaded the compiler already.

use std::ffi::OsString;
use std::path::Path;

use super::warm::javac_command;
use crate::language::warm::{CompilerCall, WarmCompiler};
use crate::support::paths;

const FILE: &str = "JudgeCompiler.java";
const CLASS: &str = "JudgeCompiler";

pub const WARM_COMPILER: WarmCompiler =
    WarmCompiler { file: (FILE, include_str!("hosts/JudgeCompiler.java")), compile, split };

fn compile(java: &Path) -> Option<Vec<OsString>> {
    javac_command(java, FILE)
}

fn split(command: &[OsString], folder: &Path) -> Option<CompilerCall> {
    let (compiler, words) = command.split_first()?;
    let mut options = vec![OsString::from("-XX:+UseSerialGC")];
    let mut arguments = Vec::new();
    for word in words {
        // The launcher of `javac` would expand a `*` in the class path.
        let text = word.to_str().filter(|text| !text.contains('*'))?;
        match text.strip_prefix("-J") {
            Some(option) => options.push(option.into()),
            None => arguments.push(word.clone()),
        }
    }
    options.extend(["-cp".into(), folder.into(), CLASS.into()]);

    let mut host_words = Vec::new();
    if paths::stem(compiler.as_ref()) == "javac" {
        host_words.push(paths::real(compiler.as_ref()).with_file_name("java").into());
        host_words.extend(options);
    } else {
        // Only Kotlin's script knows its JDK and its jars. It puts the host before its own words for the JVM.
        host_words.push(compiler.clone());
        for option in options {
            host_words.push(OsString::from_iter(["-J".into(), option]));
        }
    }
    Some(CompilerCall { host_words, arguments })
}
