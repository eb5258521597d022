//! Explaining Rust: panics and their backtraces.

use crate::language::built_in::c;
use crate::language::trace::{FailureTools, Frame, NO_TOOLS, Probe, Trace, between, with_plain_words};
use crate::support::text::count;

pub const EXPLAIN: FailureTools = FailureTools {
    traces,
    flags: |probe| {
        Some(match probe {
            Probe::Checks => {
                "-Copt-level=1 -Coverflow-checks=on -Cdebug-assertions=on -Cdebuginfo=line-tables-only -Cstrip=none"
            }
            Probe::Samples => "-Cdebuginfo=line-tables-only -Cstrip=none",
            Probe::Debugger => "-Copt-level=0 -Cdebuginfo=2 -Cstrip=none",
        })
    },
    is_native: true,
    adjust_run: |_, _, command| command.set("RUST_BACKTRACE", "1"),
    debugger: |run, command, input| {
        c::explain::debugger(run, command, input)?;
        Ok(
            "`b FILE:LINE` sets a breakpoint, `b rust_panic` stops at a panic, `run` starts it, and `bt` shows the calls",
        )
    },
    ..NO_TOOLS
};

const SIGNS: &[(&str, &str)] = &[
    ("ParseIntError { kind: Empty", "an empty text is read as a number"),
    ("ParseIntError { kind: InvalidDigit", "a text that is no number of this type is read as one"),
    ("Overflow }", "a number in the input is too large for its type"),
];

/// Only the first panic counts, since a thread's leads to another where the thread is joined.
fn traces(stderr: &str) -> Vec<Trace> {
    let Some(report) = stderr.split(" panicked at ").nth(1) else { return Vec::new() };
    let mut lines = report.lines();
    let mut frames = Vec::from_iter(lines.next().and_then(|place| Frame::parse(place.strip_suffix(':')?)));
    let message = lines.next().unwrap_or("a panic");
    frames.extend(lines.filter_map(|line| Frame::parse(line.trim_start().strip_prefix("at ")?)));
    vec![Trace::fatal(bad_index(message).unwrap_or_else(|| with_plain_words(message, SIGNS)), frames)]
}

fn bad_index(message: &str) -> Option<String> {
    let length = between(message, "index out of bounds: the len is ", " ")?.parse().ok()?;
    Some(format!("index {}, but the slice has {}", message.rsplit(' ').next()?, count(length, "element")))
}
