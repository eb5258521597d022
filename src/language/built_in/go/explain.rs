//! Explaining Go: a panic and the stack of its goroutine.

use crate::language::trace::{FailureTools, Frame, NO_TOOLS, Trace};

pub const EXPLAIN: FailureTools = FailureTools { traces, ..NO_TOOLS };

fn traces(stderr: &str) -> Vec<Trace> {
    let Some((_, report)) = stderr.split_once("panic: ").or(stderr.split_once("fatal error: ")) else {
        return Vec::new();
    };
    let cause = report.lines().next().unwrap_or(report).trim_start_matches("runtime error: ");
    let stack = report.split("\ngoroutine ").nth(1).unwrap_or("");
    vec![Trace::fatal(cause, stack.lines().filter_map(frame).collect())]
}

/// Reads a line such as `\t/a/main.go:7 +0x1d`.
fn frame(line: &str) -> Option<Frame> {
    let place = line.strip_prefix('\t')?.split(" +0x").next()?;
    Frame::parse(place.split(" fp=").next()?)
}
