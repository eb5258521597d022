//! Explaining C and C++: the extra builds, and gdb or lldb.

use std::path::Path;

use super::sanitizers::traces;
use super::warnings::warnings;
use crate::language::steps::{CommandLine, Run};
use crate::language::trace::{FailureTools, INPUT_VARIABLE, NO_TOOLS, Probe};
use crate::support::error::{Error, Result};
use crate::support::paths;

pub const EXPLAIN: FailureTools =
    FailureTools { traces, warnings, flags, is_native: true, adjust_run, debugger, ..NO_TOOLS };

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
        // GCC gives a call of a function that it has split a line inside that function. Clang ignores this spelling.
        Probe::Samples => with_warnings!("--param=partial-inlining-entry-probability=0"),
        Probe::Debugger => Some("-O0 -g -D_GLIBCXX_ASSERTIONS"),
    }
}

fn adjust_run(probe: Probe, _: &Run, command: &mut CommandLine) {
    if probe == Probe::Checks {
        // addr2line reads only the program, where the sanitizer would read every library too.
        let symbolize = u8::from(!cfg!(target_os = "linux"));
        // The last two move local arrays off the stack. Else a long `scanf("%s")` wipes out the way back to its line.
        command.set(
            "ASAN_OPTIONS",
            format!(
                "detect_leaks=0:print_legend=0:handle_abort=1:handle_sigill=1:verify_asan_link_order=0:\
                allocator_may_return_null=1:malloc_context_size=0:symbolize={symbolize}:\
                detect_stack_use_after_return=1:max_uar_stack_size_log=16"
            ),
        );
        command.set("UBSAN_OPTIONS", format!("print_stacktrace=1:symbolize={symbolize}"));
        command.set("GLIBCXX_DEBUG_MESSAGE_LENGTH", "0");
    }
}

pub fn debugger(_: &Run, command: &mut CommandLine, input: &Path) -> Result<&'static str> {
    let names = if cfg!(target_os = "macos") { ["lldb", "gdb"] } else { ["gdb", "lldb"] };
    let found = names.iter().find_map(|name| Some((*name, paths::find_program(".".as_ref(), name)?)));
    let Some((name, debugger)) = found else {
        return Err(Error::new("neither gdb nor lldb was found on PATH").advice("install one of them"));
    };
    let options = if name == "lldb" {
        let path = input.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"").replace('`', "\\`");
        vec!["-o".into(), format!("settings set target.input-path \"{path}\""), "--".into()]
    } else {
        // gdb hands the redirection to a shell, except on Windows.
        let path = if cfg!(windows) { input.display().to_string() } else { format!("${INPUT_VARIABLE}") };
        vec!["-q".into(), "-ex".into(), format!("set args < \"{path}\""), "--args".into()]
    };
    command.words.splice(..0, [debugger.into()].into_iter().chain(options.into_iter().map(Into::into)));
    Ok("`b FILE:LINE` sets a breakpoint, `run` starts it, and `bt` shows the calls")
}
