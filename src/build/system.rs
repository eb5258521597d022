//! What Rust, C and C++ builds need on Windows and macOS to behave as they do on Linux.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use super::Request;
use super::toolchain::Toolchain;
use crate::config::Family;
use crate::support::paths;
use crate::support::units::{GIB, KIB, MIB};

/// A multiple of every page size.
const STACK_STEP: u64 = 64 * KIB;

const STANDARD_HEADERS: &str = "algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat \
    charconv chrono cinttypes climits cmath compare complex concepts condition_variable cstdarg cstddef \
    cstdint cstdio cstdlib cstring ctime deque exception format forward_list fstream functional future \
    initializer_list iomanip iostream iterator limits list locale map memory mutex numbers numeric optional \
    queue random ranges ratio regex set span sstream stack stdexcept string string_view thread tuple \
    type_traits typeinfo unordered_map unordered_set utility valarray variant vector";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Linker {
    Apple,
    MinGw,
    Microsoft,
}

/// They go before the command's own words, so that those win.
pub fn flags(request: &Request, toolchain: &Toolchain) -> Vec<String> {
    let linker = match std::env::consts::OS {
        "macos" => Linker::Apple,
        "windows" if toolchain.identity.contains("windows-msvc") => Linker::Microsoft,
        "windows" => Linker::MinGw,
        _ => return Vec::new(),
    };
    let compiler = toolchain.compiler.as_deref().filter(|_| request.source.language.family.is_native());
    compiler.map_or_else(Vec::new, |compiler| link_flags(linker, &paths::stem(compiler), request.stack))
}

/// Windows takes the stack's size from the program's file. macOS allows only 64 MiB unless it is there.
fn link_flags(linker: Linker, compiler: &str, stack: u64) -> Vec<String> {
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

fn takes_gcc_options(compiler: &str) -> bool {
    let named = |names: &[&str]| compiler.split('-').any(|part| names.contains(&part));
    named(&["gcc", "g++", "cc", "c++", "clang", "clang++"]) && !named(&["cl"])
}

/// Apple's library lacks `<bits/stdc++.h>`, which most contest programs include.
fn lacks_all_in_one(request: &Request, toolchain: &Toolchain) -> bool {
    cfg!(target_os = "macos")
        && request.source.language.family == Family::Cpp
        && toolchain.compiler.as_deref().is_some_and(|compiler| takes_gcc_options(&paths::stem(compiler)))
}

/// Last in the search, so that a compiler's own headers come first.
pub fn header_flags(request: &Request, toolchain: &Toolchain, folder: &Path) -> Vec<OsString> {
    match lacks_all_in_one(request, toolchain) {
        true => vec!["-idirafter".into(), folder.join("include").into()],
        false => Vec::new(),
    }
}

pub fn write_headers(request: &Request, toolchain: &Toolchain, folder: &Path) -> io::Result<()> {
    if !lacks_all_in_one(request, toolchain) {
        return Ok(());
    }
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let bits = folder.join("include/bits");
    fs::create_dir_all(&bits)?;
    fs::write(bits.join("stdc++.h"), STANDARD_HEADERS.split_whitespace().map(include).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linker_is_asked_for_the_stack_in_its_own_words() {
        let words = |linker, compiler, stack| link_flags(linker, compiler, stack).join(" ");
        assert_eq!(words(Linker::Apple, "g++-14", GIB), "-Wl,-stack_size,0x20000000");
        assert_eq!(words(Linker::Apple, "rustc", MIB + 1), "-Clink-arg=-Wl,-stack_size,0x110000");
        assert_eq!(words(Linker::MinGw, "x86_64-w64-mingw32-gcc", 3 * GIB), "-Wl,--stack,1073741824 -static");
        assert_eq!(words(Linker::Microsoft, "rustc", MIB), "-Clink-arg=/STACK:1048576");
        assert_eq!(words(Linker::Microsoft, "clang++", MIB), "-Wl,/STACK:1048576");
    }

    #[test]
    fn an_unknown_compiler_gets_no_flags() {
        for compiler in ["cl", "clang-cl", "make", "zig"] {
            assert!(link_flags(Linker::MinGw, compiler, GIB).is_empty(), "{compiler}");
        }
    }
}
