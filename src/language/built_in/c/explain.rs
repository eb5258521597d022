//! Explaining C and C++: the sanitizers' reports, the compiler's warnings, and gdb or lldb.

use std::path::Path;

use anyhow::{Context as _, Result};

use crate::language::steps::{Command, Run};
use crate::language::trace::{
    Explain, Frame, INPUT_VARIABLE, NOTHING, Place, Probe, Trace, Warning, between,
};
use crate::support::paths;
use crate::support::text::count;

pub const EXPLAIN: Explain =
    Explain { traces, warnings, flags, is_native: true, adjust_run, debugger, ..NOTHING };

/// Without the optimiser and the rarer checks, a C++ build takes a fraction of the time.
fn flags(probe: Probe) -> Option<&'static str> {
    macro_rules! with_warnings {
        ($flags:literal) => {
            Some(concat!($flags, " -g1 -Wno-error -Wreturn-type -Wuninitialized -Wformat -Wmain"))
        };
    }
    match probe {
        // MinGW-w64 has no sanitizer libraries.
        Probe::Checks if cfg!(windows) => with_warnings!("-O0 -D_GLIBCXX_DEBUG"),
        Probe::Checks => with_warnings!(
            "-O0 -fsanitize=address,signed-integer-overflow,shift,bounds,integer-divide-by-zero,return,vla-bound,\
            unreachable,float-cast-overflow,builtin -fno-sanitize-address-use-after-scope -D_GLIBCXX_DEBUG \
            -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"
        ),
        Probe::Samples => with_warnings!(""),
        Probe::Debugger => Some("-O0 -g -D_GLIBCXX_ASSERTIONS"),
    }
}

fn adjust_run(probe: Probe, _: &Run, command: &mut Command) {
    if probe == Probe::Checks {
        // addr2line reads only the program, where the sanitizer would read every library too.
        let symbolize = u8::from(!cfg!(target_os = "linux"));
        command.set(
            "ASAN_OPTIONS",
            format!(
                "detect_leaks=0:print_legend=0:handle_abort=1:handle_sigill=1:verify_asan_link_order=0:\
                allocator_may_return_null=1:malloc_context_size=0:symbolize={symbolize}"
            ),
        );
        command.set("UBSAN_OPTIONS", format!("print_stacktrace=1:symbolize={symbolize}"));
        command.set("GLIBCXX_DEBUG_MESSAGE_LENGTH", "0");
    }
}

pub fn debugger(_: &Run, command: &mut Command, input: &Path) -> Result<&'static str> {
    let names = if cfg!(target_os = "macos") { ["lldb", "gdb"] } else { ["gdb", "lldb"] };
    let found = names.iter().find_map(|name| Some((*name, paths::find_program(".".as_ref(), name)?)));
    let (name, debugger) = found.context("neither gdb nor lldb was found on PATH; install one of them")?;
    let options = if name == "lldb" {
        let path = input.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"").replace('`', "\\`");
        vec!["-o".into(), format!("settings set target.input-path \"{path}\""), "--".into()]
    } else {
        // gdb hands the redirection to a shell, except on Windows.
        let path = if cfg!(windows) { input.display().to_string() } else { format!("${INPUT_VARIABLE}") };
        vec!["-q".into(), "-ex".into(), format!("set args < \"{path}\""), "--args".into()]
    };
    command.words.splice(..0, [debugger.into()].into_iter().chain(options.into_iter().map(Into::into)));
    Ok("`break FILE:LINE` sets a stop, `run` starts it, and `bt` shows the calls")
}

fn traces(stderr: &str) -> Vec<Trace> {
    let lines: Vec<_> = stderr.lines().collect();
    let mut traces = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        if let Some((place, message)) = line.split_once(": runtime error: ") {
            let mut frames = Vec::from_iter(Frame::parse(place));
            frames.extend(stack(lines[at + 1..].iter().copied()));
            let is_fatal = message.starts_with("execution reached");
            traces.push(Trace { is_fatal, ..Trace::fatal(undefined_behaviour(message), frames) });
        } else if let Some((_, kind)) = line.split_once("ERROR: AddressSanitizer: ") {
            let cause = if kind.starts_with("ABRT") {
                abort_reason(&lines[..at]).unwrap_or_else(|| "the program aborted".into())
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

/// Of lines such as `#1 0x55 in main a.c:4:7` and `#1 0x55 (/build/program+0x4d)`.
fn stack<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Frame> {
    let frame = |line: &str| match line.split_once("/program+") {
        Some((_, offset)) => Frame::parse(offset.split(')').next()?),
        // The file follows the function, whose name has spaces only in C++, up to its last bracket.
        None => {
            let named = line.split_once(" in ")?.1;
            let (_, place) =
                named.rsplit_once(") const ").or(named.rsplit_once(") ")).or(named.split_once(' '))?;
            Place::parse(place).map(Frame::Place)
        }
    };
    lines.take_while(|line| is_frame(line)).filter_map(frame).collect()
}

fn undefined_behaviour(message: &str) -> String {
    let index = || {
        let (index, array) = message.strip_prefix("index ")?.split_once(" out of bounds for type ")?;
        Some(match between(array, "[", "]")?.parse() {
            Ok(length) => format!("index {index}, but the array has {}", count(length, "element")),
            Err(_) => format!("index {index} is outside the array"),
        })
    };
    if message.contains("end of a value-returning function") {
        return "this function ends without a `return`".into();
    }
    let plain = message.replace("signed integer overflow", "overflow");
    index().unwrap_or_else(|| plain.replace("cannot be represented in type", "does not fit in"))
}

fn bad_access(kind: &str, report: &str) -> String {
    let writes = report.contains("WRITE of size") || report.contains("a WRITE memory access");
    let verb = if writes { "writes" } else { "reads" };
    let name = kind.split([' ', ':']).next().unwrap_or(kind);
    match name {
        "SEGV" | "BUS" if report.contains("points to the zero page") => {
            format!("{verb} through a null pointer")
        }
        "SEGV" | "BUS" => "a bad memory access, as by an index far out of range or a bad pointer".into(),
        "FPE" => "an integer division or remainder by zero".into(),
        "ILL" => "a failed check, or an instruction that this CPU lacks".into(),
        "stack-overflow" => "the stack overflows".into(),
        "heap-use-after-free" => {
            format!("{verb} memory that was freed, or that a container has moved away from")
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
    let side = |is_before| if is_before { "before the start" } else { "past the end" };
    if let Some(line) = report.lines().find(|line| line.contains("<== Memory access")) {
        let [start, end] = [("[", ","), (", ", ")")].map(|(a, b)| between(line, a, b)?.parse::<usize>().ok());
        let (name, size) = (between(line, "'", "'")?, count(end?.checked_sub(start?)?, "byte"));
        return Some(format!("{} of `{name}`, which has {size}", side(line.contains("underflows"))));
    }
    // Between two globals, both are named. The nearer one was meant.
    let distance =
        |line: &&str| between(line, "is located ", " ").and_then(|bytes| bytes.parse::<u64>().ok());
    let line = report.lines().filter(|line| distance(line).is_some()).min_by_key(distance)?;
    let side = side(line.contains("to the left of") || line.contains("bytes before"));
    Some(match between(line, "global variable '", "'") {
        Some(name) if name.starts_with(['*', '<']) => format!("{side} of a string constant"),
        Some(name) => format!("{side} of `{name}`, which has {} bytes", line.rsplit_once("of size ")?.1),
        None => {
            format!("{side} of a block of {} bytes", line.split_once("-byte region")?.0.rsplit(' ').next()?)
        }
    })
}

/// What a library said just before it aborted.
fn abort_reason(before: &[&str]) -> Option<String> {
    let text = before[before.len().saturating_sub(40)..].join("\n") + "\n";
    if let Some(error) = between(&text, "\nError: ", ".\n") {
        let container = between(&text, "type = std::", "<").and_then(|name| name.rsplit("::").next());
        let container = container.unwrap_or("container");
        return Some(
            match (between(error, "out-of-bounds index ", ","), between(error, "only holds ", " ")) {
                (Some(index), Some(size)) => {
                    format!("index {index}, but the {container} has {}", count(size.parse().ok()?, "element"))
                }
                _ => error
                    .replace("a past-the-end iterator", "end()")
                    .replace("empty container", &format!("empty {container}")),
            },
        );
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

/// Each is a warning's option, a part of its text, and whether it is certain. GCC's and Clang's words differ.
const TELLING: &[(&str, &str, bool)] = &[
    ("[-Wreturn-type]", "non-void", false),
    ("[-Wuninitialized]", "", true),
    ("[-Wmaybe-uninitialized]", "", false),
    ("[-Wsometimes-uninitialized]", "", false),
    ("[-Wformat=]", "expects a", true),
    ("[-Wformat]", "but the argument has type", true),
    ("[-Wmain]", "return type", false),
];

fn warnings(messages: &str) -> Vec<Warning> {
    let warning = |line: &str| {
        let (place, text) = line.split_once(": warning: ")?;
        let (option, _, is_certain) =
            TELLING.iter().find(|(option, part, _)| text.ends_with(option) && text.contains(part))?;
        let text = text.strip_suffix(option)?.trim_end().to_owned();
        Some(Warning { place: Place::parse(place)?, text, is_certain: *is_certain })
    };
    messages.lines().filter_map(warning).collect()
}
