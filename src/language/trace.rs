//! What a language offers for explaining a failure, and what is read from its tools' output.

use super::steps::{CommandLine, Run};
use crate::support::error::{Error, Result};

/// Tells a sampler what to record: `time`, `idle`, `crash`, `memory` or `garbage`.
pub const SAMPLE_VARIABLE: &str = "JUDGE_SAMPLE";
/// The memory limit in bytes, for a sampler.
pub const MEMORY_VARIABLE: &str = "JUDGE_MEMORY";
/// Where a sampler writes, in the working folder.
pub const SAMPLE_FILE: &str = "judge-samples";
/// The file that a program under a debugger gets as its stdin.
pub const INPUT_VARIABLE: &str = "JUDGE_INPUT";

/// A build that is made to look into a failure, and never gives a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Probe {
    /// Reports overflows and bad accesses.
    Checks,
    /// The code that was judged, with its line numbers. A sampler records where it is.
    Samples,
    Debugger,
}

#[derive(Clone, Copy)]
pub struct FailureTools {
    /// Reads stderr. Where several reports could tell the cause, the best comes first.
    pub traces: fn(&str) -> Vec<Trace>,
    /// Reads the compiler's messages.
    pub warnings: fn(&str) -> Vec<Warning>,
    /// Goes after the compile command. Returns `None` if the language lacks the probe.
    pub flags: fn(Probe) -> Option<&'static str>,
    /// Laid into the build folder of a probe.
    pub files: &'static [(&'static str, &'static str)],
    /// Whether its programs are machine code, into which the judge's own sampler can be loaded.
    pub is_native: bool,
    /// Reads `SAMPLE_FILE`.
    pub samples: fn(&str) -> Vec<Trace>,
    pub adjust_run: fn(Probe, &Run, &mut CommandLine),
    /// Turns the command of a `Probe::Debugger` build into the debugger's. Returns what to type there.
    pub debugger: fn(&Run, &mut CommandLine, &std::path::Path) -> Result<&'static str>,
}

pub const NO_TOOLS: FailureTools = FailureTools {
    traces: |_| Vec::new(),
    warnings: |_| Vec::new(),
    flags: |_| None,
    files: &[],
    is_native: false,
    samples,
    adjust_run: |_, _, _| {},
    debugger: |_, _, _| {
        Err(Error::new("no debugger is known for this language")
            .advice("use `judge exec` to run it without one"))
    },
};

/// A file as a tool names it, which need not be the user's.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: String,
    pub line: u32,
    pub column: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Frame {
    Place(Place),
    /// In the program's own file.
    Address(u64),
}

/// A report of a fault, or one sample.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    pub cause: String,
    /// The innermost comes first.
    pub frames: Vec<Frame>,
    /// The program did not go on.
    pub is_fatal: bool,
    pub stream_fault: Option<StreamFault>,
    /// What a sample stands for: 1 for time, KiB for memory.
    pub weight: u64,
    /// That memory went to the stack.
    pub grew_stack: bool,
}

/// What went wrong with stdin or stdout. It shows only later, as any kind of failure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StreamFault {
    /// By this function. That is no fault if the line uses its result.
    FailedRead(&'static str),
    InputClosed,
    /// That is no fault if the problem has an output file.
    OutputToFile,
}

pub struct Warning {
    pub place: Place,
    pub text: String,
    /// It is a fault whenever its line is run. The others are often false alarms.
    pub is_certain: bool,
}

impl Place {
    /// From `FILE:LINE` or `FILE:LINE:COLUMN`.
    pub fn parse(text: &str) -> Option<Self> {
        fn split(text: &str) -> Option<(&str, u32)> {
            let (before, number) = text.rsplit_once(':')?;
            Some((before, number.parse().ok()?))
        }
        let (before, last) = split(text.trim())?;
        Some(match split(before) {
            Some((file, line)) => Self { file: file.to_owned(), line, column: (last > 0).then_some(last) },
            None => Self { file: before.to_owned(), line: last, column: None },
        })
    }
}

impl Frame {
    pub fn parse(text: &str) -> Option<Self> {
        match text.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok()) {
            Some(address) => Some(Self::Address(address)),
            None => Place::parse(text).map(Self::Place),
        }
    }
}

impl Trace {
    pub fn fatal(cause: impl Into<String>, frames: Vec<Frame>) -> Self {
        Self { cause: cause.into(), frames, is_fatal: true, ..Self::default() }
    }
}

/// A line for each: its weight or the word `crash`, then its frames, with tabs between.
fn samples(text: &str) -> Vec<Trace> {
    text.lines().filter_map(sample).collect()
}

fn sample(line: &str) -> Option<Trace> {
    let mut fields = line.split('\t');
    let first = fields.next()?;
    let is_fatal = first == "crash";
    let weight = if is_fatal { 0 } else { first.parse::<u32>().ok()?.into() };
    let frames = fields.map_while(Frame::parse).collect();
    Some(Trace { frames, is_fatal, weight, grew_stack: line.contains("\tstack "), ..Trace::default() })
}

/// `text`, after the plain words for the first sign that it holds.
pub(super) fn with_plain_words(text: &str, signs: &[(&str, &str)]) -> String {
    match signs.iter().find(|(sign, _)| text.contains(sign)) {
        Some((_, words)) => format!("{words} ({text})"),
        None => text.to_owned(),
    }
}

/// For a file that a solution fails to open.
pub(super) const NO_FILES: &str =
    "a solution runs in an empty folder; read stdin, or set `input_file` in problem.toml";

/// What stands between the first `start` and the `end` after it.
pub(super) fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
