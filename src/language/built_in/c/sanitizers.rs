//! The reports of the sanitizers and of the C and C++ libraries' own checks, in plain words.

use crate::language::trace::{Frame, Place, StreamFault, Trace, between, with_plain_words};
use crate::support::text::count;

/// How the judge's own reports (explain/streams.c) begin, and what is added to each.
const STREAM_FAULTS: &[(&str, StreamFault, &str)] = &[
    ("scanf cannot", StreamFault::FailedRead("scanf"), ""),
    (
        "freopen cannot",
        StreamFault::InputClosed,
        ", since a solution runs in an empty folder; put each freopen inside `#ifndef ONLINE_JUDGE` \
        and leave out --local, or set `input_file` and `output_file` in problem.toml",
    ),
    (
        "freopen sends",
        StreamFault::OutputToFile,
        "; put it inside `#ifndef ONLINE_JUDGE` and leave out --local, or set `output_file` in problem.toml",
    ),
];

pub fn traces(stderr: &str) -> Vec<Trace> {
    let lines: Vec<_> = stderr.lines().collect();
    let mut traces = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        if let Some((place, message)) = line.split_once(": runtime error: ") {
            let mut frames = Vec::from_iter(Frame::parse(place));
            frames.extend(stack(lines[at + 1..].iter().copied()));
            let is_fatal = message.starts_with("execution reached");
            let told = STREAM_FAULTS.iter().find(|(start, ..)| message.starts_with(start));
            let cause = undefined_behaviour(message) + told.map_or("", |(.., advice)| advice);
            let stream_fault = told.map(|&(_, fault, _)| fault);
            traces.push(Trace { is_fatal, stream_fault, ..Trace::fatal(cause, frames) });
        } else if let Some((_, kind)) = line.split_once("ERROR: AddressSanitizer: ") {
            let cause = if kind.starts_with("ABRT") {
                let reason = abort_reason(&lines[..at]);
                with_plain_words(reason.as_deref().unwrap_or("the program aborted"), LIBRARY_SIGNS)
            } else {
                bad_access(kind, &lines[at..].join("\n"))
            };
            let frames = lines[at..].iter().copied().skip_while(|line| !is_frame(line));
            traces.push(Trace::fatal(cause, stack(frames)));
            return traces;
        }
    }
    // The C library's `assert` names its line: `program: FILE:LINE: FUNCTION: Assertion ...`.
    if let Some(last) = lines.last().filter(|line| line.contains(": Assertion `")) {
        let frames = last.split(": ").take(2).filter_map(Frame::parse).collect();
        traces.extend(abort_reason(&lines).map(|cause| Trace::fatal(cause, frames)));
    }
    traces
}

fn is_frame(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

fn stack<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Frame> {
    lines.take_while(|line| is_frame(line)).filter_map(frame).collect()
}

/// Reads a line such as `#1 0x55 in main a.c:4:7` or `#1 0x55 (/build/program+0x4d)`.
fn frame(line: &str) -> Option<Frame> {
    if let Some((_, offset)) = line.split_once("/program+") {
        return Frame::parse(offset.split(')').next()?);
    }
    // The file follows the function, whose name has spaces only in C++, up to its last bracket.
    let (_, named) = line.split_once(" in ")?;
    let (_, place) = named.rsplit_once(") const ").or(named.rsplit_once(") ")).or(named.split_once(' '))?;
    Place::parse(place).map(Frame::Place)
}

fn undefined_behaviour(message: &str) -> String {
    if message.contains("end of a value-returning function") {
        return "this function ends without a `return`".into();
    }
    if let Some(rest) = message.strip_prefix("index ")
        && let Some((index, array)) = rest.split_once(" out of bounds for type ")
        && let Some(length) = between(array, "[", "]")
    {
        return match length.parse() {
            Ok(length) => format!("index {index}, but the array has {}", count(length, "element")),
            Err(_) => format!("index {index} is outside the array"),
        };
    }
    message
        .replace("signed integer overflow", "overflow")
        .replace("cannot be represented in type", "does not fit in")
}

fn bad_access(kind: &str, report: &str) -> String {
    let writes = report.contains("WRITE of size") || report.contains("a WRITE memory access");
    let verb = if writes { "writes" } else { "reads" };
    let name = kind.split([' ', ':']).next().unwrap_or(kind);
    match name {
        "SEGV" | "BUS" if report.contains("points to the zero page") => {
            format!("{verb} through a null pointer")
        }
        "SEGV" | "BUS" => "a bad memory access, such as an index far out of range or a bad pointer".into(),
        "FPE" => "an integer division or remainder by zero".into(),
        "ILL" => "a failed check, or an instruction that this CPU lacks".into(),
        "stack-overflow" => "the stack overflows".into(),
        "heap-use-after-free" => {
            format!("{verb} memory that was freed, for example by a vector that has grown")
        }
        "attempting" => "frees memory that is not allocated, or frees it twice".into(),
        "negative-size-param" => "passes a negative size".into(),
        _ if name.ends_with("param-overlap") => "copies between ranges that overlap".into(),
        _ if name.starts_with("stack-use-after") => format!("{verb} a local variable that no longer exists"),
        _ if name.ends_with("flow") || name == "unknown-crash" => {
            format!("{verb} {}", overrun(report).unwrap_or_else(|| "outside an array".into()))
        }
        _ => format!("a bad memory access ({name})"),
    }
}

/// Which end of which array.
fn overrun(report: &str) -> Option<String> {
    match between(report, " at offset ", " in frame") {
        Some(offset) => overrun_on_stack(report, offset.parse().ok()?),
        None => overrun_elsewhere(report),
    }
}

fn side(is_before: bool) -> &'static str {
    if is_before { "before the start" } else { "past the end" }
}

fn overrun_on_stack(report: &str, offset: usize) -> Option<String> {
    // The variable that the report marks can be the one that a long write ends at. The nearest to its start was meant.
    let variables = report.lines().filter_map(local_variable);
    let (start, end, name) =
        variables.min_by_key(|&(start, end, _)| offset.abs_diff(offset.clamp(start, end.max(start))))?;
    Some(format!(
        "{} of `{name}`, which has {}",
        side(offset < start),
        count(end.checked_sub(start)?, "byte")
    ))
}

/// Reads the start, the end and the name from a line such as `    [32, 72) 'a' (line 4)`.
fn local_variable(line: &str) -> Option<(usize, usize, &str)> {
    let start = between(line, "    [", ",")?.parse().ok()?;
    let end = between(line, ", ", ")")?.parse().ok()?;
    Some((start, end, between(line, "'", "'")?))
}

fn distance(line: &str) -> Option<u64> {
    between(line, "is located ", " ")?.parse().ok()
}

fn overrun_elsewhere(report: &str) -> Option<String> {
    // Between two globals, both are named. The nearer one was meant.
    let line = report.lines().filter(|line| distance(line).is_some()).min_by_key(|line| distance(line))?;
    let side = side(line.contains("to the left of") || line.contains("bytes before"));
    Some(match between(line, "global variable '", "'") {
        Some(name) if name.starts_with(['*', '<']) => format!("{side} of a string constant"),
        Some(name) => format!("{side} of `{name}`, which has {} bytes", line.rsplit_once("of size ")?.1),
        None => {
            format!("{side} of a block of {} bytes", line.split_once("-byte region")?.0.rsplit(' ').next()?)
        }
    })
}

/// The C++ library's words, and what a contestant would say.
const LIBRARY_SIGNS: &[(&str, &str)] = &[
    ("singular iterator", "uses an iterator that is no longer valid, as after an erase or a push_back"),
    ("irreflexive", "the comparison is true for equal elements; use < and not <="),
    ("not partitioned", "a binary search in a range that is not sorted"),
    ("decrement end()", "steps back from the end of an empty container"),
    ("larger than max_size()", "a size that is negative or far too large"),
    ("map::at", "this key is missing"),
    ("invalid_argument was thrown: sto", "a text that is no number is read as one"),
    ("out_of_range was thrown: sto", "a number is too large for its type"),
];

/// What a library said just before it aborted.
fn abort_reason(before: &[&str]) -> Option<String> {
    let text = before[before.len().saturating_sub(40)..].join("\n") + "\n";
    if let Some(error) = between(&text, "\nError: ", ".\n") {
        return container_fault(error, &text);
    }
    if let Some(thrown) = between(&text, "after throwing an instance of '", "'") {
        let what = between(&text, "what():  ", "\n").filter(|what| *what != thrown);
        return Some(format!(
            "{thrown} was thrown{}",
            what.map_or(String::new(), |what| format!(": {what}"))
        ));
    }
    let condition = text.rsplit_once("Assertion ")?.1.split_once(" failed")?.0.trim_matches(['`', '\'']);
    Some(match condition {
        "__pos <= size()" | "__pos < size()" => "an index past the end of a string".into(),
        "__n < this->size()" => "an index past the end of a container".into(),
        "!empty()" | "!this->empty()" => "takes an element of an empty container".into(),
        _ => format!("the assertion `{condition}` does not hold"),
    })
}

/// Rewords an `error` of the library's debug mode. Its whole `report` names the container.
fn container_fault(error: &str, report: &str) -> Option<String> {
    let container = between(report, "type = std::", "<").and_then(|name| name.rsplit("::").next());
    let container = container.unwrap_or("container");
    if let Some(index) = between(error, "out-of-bounds index ", ",")
        && let Some(size) = between(error, "only holds ", " ")
    {
        return Some(format!(
            "index {index}, but the {container} has {}",
            count(size.parse().ok()?, "element")
        ));
    }
    let error = error.replace("a past-the-end iterator", "end()");
    Some(error.replace("empty container", &format!("empty {container}")))
}
