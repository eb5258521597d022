//! What Rust, C and C++ builds need on Windows and macOS to behave as they do on Linux.

use std::path::Path;

use crate::support::paths;
use crate::support::units::{GIB, KIB, MIB};

/// A multiple of every page size.
const STACK_STEP: u64 = 64 * KIB;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Linker {
    Apple,
    MinGw,
    Microsoft,
}

/// They go before the command's own words, so that those win. `version` is what the compiler says of itself.
pub fn link_flags(compiler: &Path, version: &str, stack: u64) -> Vec<String> {
    let linker = match std::env::consts::OS {
        "macos" => Linker::Apple,
        "windows" if version.contains("windows-msvc") => Linker::Microsoft,
        "windows" => Linker::MinGw,
        _ => return Vec::new(),
    };
    flags_for(linker, &paths::stem(compiler), stack)
}

/// Windows takes the stack's size from the program's file. macOS allows only 64 MiB unless it is there.
fn flags_for(linker: Linker, compiler: &str, stack: u64) -> Vec<String> {
    let ceiling = if linker == Linker::Apple { 512 * MIB } else { GIB };
    let stack = stack.clamp(STACK_STEP, ceiling).next_multiple_of(STACK_STEP);
    let option = match linker {
        Linker::Apple => format!("-Wl,-stack_size,{stack:#x}"),
        Linker::MinGw => format!("-Wl,--stack,{stack}"),
        Linker::Microsoft if compiler == "rustc" => format!("/STACK:{stack}"),
        Linker::Microsoft => format!("-Wl,/STACK:{stack}"),
    };
    match compiler {
        "rustc" => vec![format!("-Clink-arg={option}")],
        _ if !takes_gcc_options(compiler) => Vec::new(),
        // Or the program would load whichever libstdc++ comes first on PATH, which is often Git's.
        _ if linker == Linker::MinGw => vec![option, "-static".into()],
        _ => vec![option],
    }
}

pub fn takes_gcc_options(compiler: &str) -> bool {
    let parts: Vec<_> = compiler.split('-').collect();
    let is_known = ["gcc", "g++", "cc", "c++", "clang", "clang++"].iter().any(|name| parts.contains(name));
    is_known && !parts.contains(&"cl")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linker_is_asked_for_the_stack_in_its_own_words() {
        let words = |linker, compiler, stack| flags_for(linker, compiler, stack).join(" ");
        assert_eq!(words(Linker::Apple, "g++-14", GIB), "-Wl,-stack_size,0x20000000");
        assert_eq!(words(Linker::Apple, "rustc", MIB + 1), "-Clink-arg=-Wl,-stack_size,0x110000");
        assert_eq!(words(Linker::MinGw, "x86_64-w64-mingw32-gcc", 3 * GIB), "-Wl,--stack,1073741824 -static");
        assert_eq!(words(Linker::Microsoft, "rustc", MIB), "-Clink-arg=/STACK:1048576");
        assert_eq!(words(Linker::Microsoft, "clang++", MIB), "-Wl,/STACK:1048576");
    }

    #[test]
    fn an_unknown_compiler_gets_no_flags() {
        for compiler in ["cl", "clang-cl", "make", "zig"] {
            assert!(flags_for(Linker::MinGw, compiler, GIB).is_empty(), "{compiler}");
        }
    }
}
