//! Explaining Java: stack traces, which Kotlin shares, a sampling thread, and jdb.

use std::path::Path;

use crate::language::steps::{CommandLine, Run};
use crate::language::trace::{
    FailureTools, Frame, NO_FILES, NO_TOOLS, Probe, Trace, between, with_plain_words,
};
use crate::support::error::{Error, Result};
use crate::support::paths;
use crate::support::text::count;

pub const TRACES: FailureTools = FailureTools { traces, ..NO_TOOLS };

pub const EXPLAIN: FailureTools = FailureTools {
    flags: |probe| (probe != Probe::Checks).then_some("-g"),
    files: &[("JudgeProbe.java", include_str!("probes/JudgeProbe.java"))],
    adjust_run,
    debugger,
    ..TRACES
};

const LIBRARIES: &[&str] = &["java.", "jdk.", "sun.", "kotlin."];

const SIGNS: &[(&str, &str)] = &[
    ("StackOverflowError", "the recursion goes too deep"),
    ("OutOfMemoryError", "the memory runs out here"),
    ("FileNotFoundException", NO_FILES),
    ("InputMismatchException", "the next word of the input is no number of this type"),
    ("NoSuchElementException", "there is nothing left to read or take"),
    ("ConcurrentModificationException", "a collection is changed inside a loop over it"),
];

fn adjust_run(probe: Probe, run: &Run, command: &mut CommandLine) {
    if let Some(class) = command.words.iter().rposition(|word| word == run.class)
        && probe == Probe::Samples
    {
        // A thread can be looked at only at a safepoint, and compiled loops have none by default.
        // With reserved pages, reporting a stack overflow takes six times the stack's memory.
        let words = ["-XX:+UseCountedLoopSafepoints", "-XX:StackReservedPages=0", "JudgeProbe"];
        command.words.splice(class..class, words.map(Into::into));
    }
}

fn debugger(run: &Run, command: &mut CommandLine, _: &Path) -> Result<&'static str> {
    let Some(jdb) = paths::find_program(".".as_ref(), "jdb") else {
        return Err(Error::new("`jdb` was not found on PATH").advice("install a JDK"));
    };
    let stack = command.words.iter().find(|word| word.to_string_lossy().starts_with("-Xss")).cloned();
    command.words =
        vec![jdb.into(), "-sourcepath".into(), run.folder.into(), "-classpath".into(), run.folder.into()];
    command.words.extend(stack);
    command.words.extend(["-DONLINE_JUDGE=true", "JudgeProbe", run.class].map(Into::into));
    Ok(
        "`stop at CLASS:LINE` sets a breakpoint, `catch java.lang.RuntimeException` stops at a crash, and `run` starts it",
    )
}

/// The exception that led to the others comes first.
fn traces(stderr: &str) -> Vec<Trace> {
    let Some(report) = stderr.split("Exception in thread \"").nth(1) else { return Vec::new() };
    let report = report.split_once("\" ").map_or(report, |(_, rest)| rest);
    let mut traces = Vec::new();
    for block in report.rsplit("\nCaused by: ") {
        let frames = block.lines().filter_map(frame).collect();
        traces.push(Trace::fatal(cause(block.lines().next().unwrap_or(block)), frames));
    }
    traces
}

/// Reads a line such as `at Main.main(Main.java:3)`, unless it is of a library.
fn frame(line: &str) -> Option<Frame> {
    let call = line.strip_prefix("\tat ")?;
    if LIBRARIES.iter().any(|library| call.starts_with(library)) {
        return None;
    }
    Frame::parse(call.split_once('(')?.1.strip_suffix(')')?)
}

fn cause(line: &str) -> String {
    let line = line.trim_start_matches("java.lang.").trim_start_matches("java.util.");
    bad_index(line).unwrap_or_else(|| with_plain_words(line, SIGNS))
}

fn bad_index(line: &str) -> Option<String> {
    let index = between(line, ": Index ", " out of bounds for length ")?;
    let length = count(line.rsplit(' ').next()?.parse().ok()?, "element");
    let what = if line.starts_with("Array") { "the array has" } else { "it has" };
    Some(format!("index {index}, but {what} {length}"))
}
