//! What the way a run ended says against a program, before its output is looked at.

use crate::model::{CaseResult, Cause};
use crate::process::{Crash, End, Execution, Limits, Stop};
use crate::support::text::clip;
use crate::support::units::{KIB, show_duration, show_size};

/// What runtimes print when an allocation fails or their heap, sized by the limit, is full.
const OUT_OF_MEMORY: &[&str] = &[
    "java.lang.OutOfMemoryError: Java heap space",
    "java.lang.OutOfMemoryError: GC overhead",
    "JavaScript heap out of memory",
    "\nMemoryError",
    "std::bad_alloc",
    "memory allocation of ",
    "fatal error: runtime: out of memory",
];

const STACK_OVERFLOW: &[&str] = &[
    "has overflowed its stack",
    "StackOverflowError",
    "Maximum call stack size exceeded",
    "goroutine stack exceeds",
    "AddressSanitizer: stack-overflow",
];

/// Lines of stderr that say why a program gave up, most telling first.
const LAST_WORDS: &[&str] = &[
    "Exception in thread ",
    "SUMMARY: ",
    "runtime error: ",
    "Assertion",
    "  what():",
    "terminate called",
    "panic: ",
];

/// Limits come before the exit status, since a kill is the result of a limit.
pub fn fault_of(execution: &Execution, limits: &Limits) -> Option<CaseResult> {
    let memory = execution.memory_kib * KIB;
    let (cpu, limit) = (|| show_duration(execution.cpu), || show_duration(limits.cpu));
    let (cause, message) = match execution.stopped {
        Some(Stop::Cancelled) => return Some(CaseResult::default()),
        Some(Stop::Output) => {
            (Cause::TooMuchOutput, format!("printed more than the limit of {}", show_size(limits.output)))
        }
        _ if memory > limits.memory => {
            let verb = if execution.stopped.is_some() { "stopped at" } else { "used" };
            (
                Cause::TooMuchMemory,
                format!("{verb} {} of memory; the limit is {}", show_size(memory), show_size(limits.memory)),
            )
        }
        Some(_) if execution.cpu > limits.cpu => {
            (Cause::TooSlow, format!("still computing after {} of CPU time; the limit is {}", cpu(), limit()))
        }
        Some(_) => {
            let wall = show_duration(execution.wall);
            (
                Cause::Idle,
                format!("idle (sleeping or blocked): stopped after {wall}, with {} of CPU time used", cpu()),
            )
        }
        None if execution.cpu > limits.cpu => (
            Cause::TooSlow,
            format!("finished computing after {} of CPU time; the limit is {}", cpu(), limit()),
        ),
        None if execution.end == End::Exited(0) => return None,
        None => return Some(crash(execution, limits)),
    };
    Some(CaseResult::failed(cause, &message))
}

/// Whether a second run, with the machine to itself, might pass.
pub fn is_doubtful(execution: &Execution, limits: &Limits) -> bool {
    match execution.stopped {
        None => execution.cpu > limits.cpu,
        Some(Stop::Wall) => execution.starved && execution.cpu <= limits.cpu,
        Some(_) => false,
    }
}

fn crash(execution: &Execution, limits: &Limits) -> CaseResult {
    let stderr = execution.stderr.text();
    let says = |signs: &[&str]| signs.iter().any(|sign| stderr.contains(sign));
    let (how, kind) = match execution.end {
        End::Exited(code) => (format!("exit code {code}"), None),
        End::Crashed { name, kind } => (format!("ended by {name}"), Some(kind)),
    };
    if kind == Some(Crash::FileTooLarge) {
        return CaseResult::failed(
            Cause::TooMuchOutput,
            &format!("wrote a file larger than {}", show_size(limits.file_size)),
        );
    }
    if says(OUT_OF_MEMORY) {
        return CaseResult::failed(
            Cause::TooMuchMemory,
            &format!("ran out of memory; the limit is {}", show_size(limits.memory)),
        );
    }
    let stack_was_full =
        kind == Some(Crash::BadMemoryAccess) && execution.memory_kib * KIB >= limits.stack / 10 * 9;
    let cause = match kind {
        _ if says(STACK_OVERFLOW) => {
            Some(format!("stack overflow (the stack is {})", show_size(limits.stack)))
        }
        _ if stack_was_full => {
            Some(format!("likely a stack overflow (the stack is {})", show_size(limits.stack)))
        }
        _ => last_words(&stderr).or_else(|| kind.and_then(usual_cause).map(str::to_owned)),
    };
    let by_pythons_count = stderr.contains("RecursionError");
    let message = cause.as_ref().map_or_else(|| how.clone(), |cause| format!("{how}: {cause}"));
    let out_of_stack = says(STACK_OVERFLOW) || stack_was_full || by_pythons_count;
    let crash = crate::model::Crash { end: how, reason: cause, out_of_stack };
    let result = CaseResult::failed(Cause::Crash(crash), &message);
    match by_pythons_count {
        true => {
            result.with_hint("a stack overflow by Python's own count; sys.setrecursionlimit(10**6) raises it")
        }
        false => result,
    }
}

fn usual_cause(kind: Crash) -> Option<&'static str> {
    match kind {
        Crash::BadMemoryAccess => {
            Some("a bad memory access, such as an index out of range, a null pointer or a stack overflow")
        }
        Crash::Abort => Some("aborted, as by a failed assertion or a corrupted heap"),
        Crash::Arithmetic => Some("an integer division or remainder by zero"),
        Crash::IllegalInstruction => {
            Some("undefined behaviour such as a missing return, or an instruction this CPU lacks")
        }
        Crash::Killed => {
            Some("sent by the program itself or from outside, as when the machine is out of memory")
        }
        Crash::FileTooLarge | Crash::Other => None,
    }
}

fn last_words(stderr: &str) -> Option<String> {
    let lines: Vec<_> = stderr.lines().collect();
    let panic = lines.iter().position(|line| line.contains("panicked at ")).and_then(|at| {
        let place = lines[at].split_once("panicked at ")?.1;
        Some(format!("panicked at {place} {}", lines.get(at + 1).unwrap_or(&"")))
    });
    let signed = || LAST_WORDS.iter().find_map(|sign| lines.iter().find(|line| line.contains(sign)));
    // Python and Node end with `SomeError: text`.
    let names_error =
        |line: &&&str| line.split([':', ' ']).next().is_some_and(|word| word.ends_with("Error"));
    let line = || signed().or_else(|| lines.iter().rfind(names_error)).map(|line| line.trim().to_owned());
    panic.or_else(line).map(|words| clip(words.trim(), 240))
}
