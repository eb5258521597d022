//! C, and what C++ shares with it.

mod bundle;
pub mod explain;
mod sanitizers;
pub mod warm;
mod warnings;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::standard_headers::is_standard_header;
use crate::language::definition::{Definition, PLAIN, Sign, Template};
use crate::language::linker::takes_gcc_options;
use crate::language::outline::{ImportKind, Outline};
use crate::language::siblings::{Names, Sibling, SiblingUse, leave_out_unrelated};
use crate::language::steps::{CommandLine, Compile, Original, Run, Staged, short_path};
use crate::language::tokens::Syntax;
use crate::support::error::Result;
use crate::support::paths;
use bundle::includes_itself;

pub const C: Definition = Definition {
    id: "c",
    extensions: "c",
    compile: "gcc -std=gnu17 -O2 -pipe -w -DONLINE_JUDGE -MD -MF {dir}/program.d -o {program} -x c {source} \
        -lm -pthread",
    syntax: Syntax::Cpp,
    template: Some(Template {
        file: "main.c",
        text: include_str!("main.c.in"),
        sum: "long long a, b;\nif (scanf(\"%lld %lld\", &a, &b) != 2) return 1;\nprintf(\"%lld\\n\", a + b);",
    }),
    bundle: bundle::inline,
    install: "GCC (the package gcc, the Xcode command line tools, or MinGW-w64)",
    version_flags: &[("gcc", "--version"), ("clang", "--version")],
    stage,
    compile_flags,
    checked_flags: if cfg!(windows) {
        // MinGW-w64 has no sanitizer libraries, and these checks need none.
        "-g -O1 -fsanitize=undefined -fsanitize-undefined-trap-on-error -D_GLIBCXX_ASSERTIONS"
    } else {
        "-g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS \
        -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"
    },
    machine_faults: &[(
        "cannot find -lasan",
        "install the sanitizer libraries (libasan, libubsan), which --checked and LeetCode's problems need",
    )],
    inputs_are_known: true,
    shadowing_files,
    build_variables: &["CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH"],
    env: &[("MALLOC_PERTURB_", ""), ("UBSAN_OPTIONS", "")],
    adjust_run,
    crashes: &[
        (Sign::MissingLibrary, ": No such file or directory"),
        (Sign::MissingLibrary, "' file not found"),
        (Sign::StackOverflow, "AddressSanitizer: stack-overflow"),
        (Sign::CannotStart, ": error while loading shared libraries: "),
        (Sign::CannotStart, "' not found (required by "),
        (Sign::CannotStart, "dyld: Library not loaded"),
        (Sign::CannotStart, "/usr/bin/env: "),
        (Sign::CannotStart, "ReserveShadowMemoryRange failed"),
        (Sign::CannotStart, "Shadow memory range interleaves"),
        (Sign::CannotStart, "ASan runtime does not come first"),
        (Sign::LastWords, "SUMMARY: "),
        (Sign::LastWords, "runtime error: "),
        (Sign::LastWords, "Assertion"),
        (Sign::FailedAssertion, "ssertion"),
    ],
    links_units: true,
    explain: explain::EXPLAIN,
    host: Some(warm::HOST),
    ..PLAIN
};

pub fn stage(source: &Original, staged: &mut Staged) -> Result<()> {
    if source.units.is_empty() {
        return Ok(());
    }
    staged.siblings = Sibling::among(source.units);
    // The linker must never take `main` from another program.
    if !Outline::read(source.path).has_main {
        staged.siblings.retain(|sibling| !sibling.has_main);
    }
    // A source that another file includes is part of that one already.
    let mut imports = Outline::read(source.path).imports;
    for module in source.modules {
        imports.extend(Outline::read(module).imports);
    }
    for sibling in &mut staged.siblings {
        if imports.iter().any(|import| sibling.path.ends_with(&import.name)) {
            sibling.usage = SiblingUse::LeftOut;
        }
    }
    leave_out_unrelated(source.path, &mut staged.siblings, names_of);
    Ok(())
}

/// A shared word ties no files together; only a function and its prototype do. The linker tells if more is missing.
fn names_of(outline: &Outline) -> Names {
    let functions = outline.c_functions();
    // Through a header or `extern`, a file can register itself with the program when it starts.
    let has_own_header = outline
        .imports
        .iter()
        .any(|import| import.kind == ImportKind::Path && !is_standard_header(&import.name));
    Names {
        declared: functions.defined,
        mentioned: functions.needed,
        is_always_tied: has_own_header || outline.has(&["extern"]),
    }
}

/// The source's folder and `_lib` come last in the search, so that a file there cannot pass for a standard header.
pub fn compile_flags(&Compile { root, source, compiler, search, built_in, .. }: &Compile) -> Vec<OsString> {
    if !built_in && !compiler.is_some_and(|compiler| takes_gcc_options(&paths::stem(compiler))) {
        return Vec::new();
    }
    let mut last = Vec::from_iter(built_in.then(|| paths::parent(source)));
    last.extend(search.last.as_deref());
    // That name is the path by which the compiler was given the file.
    if includes_itself(source) {
        last.push(root);
    }
    let mut flags = Vec::new();
    for folder in &search.first {
        flags.extend(["-I".into(), short_path(root, folder).into()]);
    }
    for folder in last {
        flags.extend(["-idirafter".into(), short_path(root, folder).into()]);
    }
    flags
}

/// For the names in `#include` and `__has_include`. GCC reads `NAME.gch` in a header's place, and lists neither.
fn shadowing_files(file: &Path, searched: &[PathBuf]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for import in Outline::read(file).imports {
        for folder in searched.iter().map(PathBuf::as_path).chain([paths::parent(file)]) {
            let header = folder.join(&import.name);
            files.extend([header.with_added_extension("gch"), header]);
        }
    }
    files
}

fn adjust_run(run: &Run, command: &mut CommandLine) {
    if run.checked {
        // Contest programs do not free their memory.
        command.set("ASAN_OPTIONS", "detect_leaks=0:print_legend=0");
    }
}
