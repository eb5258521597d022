//! C++, where it differs from C.

mod ac_library;
mod driver;
mod lambdas;
mod opening_lines;
mod precompile;

use std::ffi::OsString;

use super::c::{self, C};
use super::standard_headers::STANDARD_HEADERS;
use crate::language::definition::{Definition, Driver, Sign, Standard, Template};
use crate::language::linker::takes_gcc_options;
use crate::language::steps::{Compile, Original, Staged};
use crate::support::error::Result;
use crate::support::paths;

pub const CPP: Definition = Definition {
    id: "cpp",
    extensions: "cpp cc cxx c++ C",
    compile: "g++ -std={standard} -O2 -w -DONLINE_JUDGE -MD -MF {dir}/program.d -o {program} -x c++ {source} -pthread",
    template: Some(Template {
        file: "main.cpp",
        text: include_str!("main.cpp.in"),
        sum: "long long a, b;\ncin >> a >> b;\ncout << a + b << '\\n';",
    }),
    driver: Some(Driver { wrap: driver::wrap, starter: ("main.cpp", STARTER) }),
    install: "G++ (the package g++, the Xcode command line tools, or MinGW-w64)",
    version_flags: &[("g++", "--version"), ("clang++", "--version")],
    standards: &[
        // GCC 11 and Clang 12 know C++23 only by this name.
        Standard { word: "gnu++2b", name: "C++23" },
        Standard { word: "gnu++20", name: "C++20" },
        Standard { word: "gnu++17", name: "C++17" },
    ],
    stage,
    compile_flags,
    precompile: Some(precompile::precompile),
    build_variables: &["CPLUS_INCLUDE_PATH"],
    crashes: &[
        (Sign::OutOfMemory, "std::bad_alloc"),
        (Sign::LastWords, "  what():"),
        (Sign::LastWords, "terminate called"),
    ],
    ..C
};

const STARTER: &str =
    "#include <string>\n#include <vector>\n\nusing namespace std;\n\nint NAME(int n) {\n    return n;\n}\n";

/// Apple's library lacks `<bits/stdc++.h>`, which most contest programs include.
const LACKS_ALL_IN_ONE: bool = cfg!(target_os = "macos");

fn stage(source: &Original, staged: &mut Staged) -> Result<()> {
    if LACKS_ALL_IN_ONE {
        let mut header = String::new();
        for name in STANDARD_HEADERS.split_whitespace() {
            header += &format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
        }
        staged.add("include/bits/stdc++.h", header);
    }
    c::stage(source, staged)
}

fn compile_flags(compile: &Compile) -> Vec<OsString> {
    let mut flags = c::compile_flags(compile);
    if cfg!(target_os = "macos") && compile.built_in {
        // GCC, which contest sites use, only warns of it.
        flags.push("-Wno-c++11-narrowing".into());
    }
    if LACKS_ALL_IN_ONE && compile.compiler.is_some_and(|compiler| takes_gcc_options(&paths::stem(compiler)))
    {
        // A compiler's own headers still come first.
        flags.splice(..0, ["-idirafter".into(), compile.folder.join("include").into()]);
    }
    flags
}
