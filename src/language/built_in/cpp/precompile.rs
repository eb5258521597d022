//! The header that a C++ source can start from, and the flags that it is compiled with.

use std::path::{Path, PathBuf};

use super::ac_library::inline_declarations;
use super::opening_lines::{IncludeContext, OpeningLine, opening_lines};
use crate::language::steps::{Precompile, PrecompileRequest};
use crate::support::paths;

/// These can change what a header means, so it is compiled with them too.
const SHAPING: &[&str] = &[
    "-std=",
    "-stdlib=",
    "-O",
    "-D",
    "-U",
    "-f",
    "-m",
    "-g",
    "-W",
    "-w",
    "-pedantic",
    "-pthread",
    "--param=",
];
/// These only link, or say where files go.
const HARMLESS: &[&str] = &["-Wl,", "-l", "-L", "-static", "-MD", "-MMD", "-pipe"];
/// Its folder is searched after the system's.
const SEARCHED_LAST: &str = "-idirafter";
const SEARCHED: &[&str] = &["-I", "-isystem", "-iquote", SEARCHED_LAST];
/// A pragma changes these at the end of a precompiled header, where in a plain compile it might not.
const MACROS_OF_PRAGMAS: &str = "__OPTIMIZE__ __OPTIMIZE_SIZE__ __FAST_MATH__ __NO_MATH_ERRNO__ __SUPPORT_SNAN__ \
    __FINITE_MATH_ONLY__ __RECIPROCAL_MATH__ __NO_SIGNED_ZEROS__ __NO_TRAPPING_MATH__ __ASSOCIATIVE_MATH__ \
    __ROUNDING_MATH__";

/// What a compile command says about the meaning of headers.
#[derive(Default)]
struct HeaderFlags {
    shaping: Vec<String>,
    /// Each folder with the flag that names it.
    searched: Vec<(&'static str, PathBuf)>,
}

pub fn precompile(request: &PrecompileRequest) -> Option<Precompile> {
    let compiler = paths::file_name(request.command[0].as_ref());
    if !["g++", "clang++", "c++"].iter().any(|known| compiler.contains(known)) {
        return None;
    }
    let flags = header_flags(request)?;
    let mut ac_library = flags.searched.clone();
    ac_library.retain(|(_, folder)| folder.join("atcoder").is_dir());
    // The header is made outside the sandbox, so no stranger's file may go into it.
    let library = library_folder(&ac_library).filter(|_| !request.is_confined);
    let context = IncludeContext { flags: &flags.shaping, takes_ac_library: library.is_some() };
    let lines = opening_lines(request.text, request.entry, &context);
    if lines.is_empty() {
        return None;
    }

    let mut plan = header_of(&lines, library.as_deref());
    plan.extension = if compiler.contains("clang") { "pch" } else { "gch" };
    plan.flags = flags.shaping;
    if lines.iter().any(|line| matches!(line, OpeningLine::AtCoder(_))) {
        for (flag, folder) in ac_library {
            plan.flags.extend([flag.to_owned(), folder.to_str()?.to_owned()]);
            plan.libraries.push(folder.join("atcoder"));
        }
    }
    plan.flags.extend(["-c", "-x", "c++-header"].map(String::from));
    for (flag, folder) in flags.searched {
        if flag != SEARCHED_LAST {
            plan.searched.push(folder);
        }
    }
    Some(plan)
}

/// The first folder in which the compiler finds `<atcoder/all>`.
fn library_folder(searched: &[(&str, PathBuf)]) -> Option<PathBuf> {
    let mut folders = Vec::new();
    for wanted in ["-I", "-isystem", SEARCHED_LAST] {
        if wanted == SEARCHED_LAST {
            folders.extend(["/usr/local/include", "/usr/include"].map(PathBuf::from));
        }
        folders.extend(searched.iter().filter(|(flag, _)| *flag == wanted).map(|(_, folder)| folder.clone()));
    }
    folders.into_iter().find(|folder| folder.join("atcoder/all").is_file())
}

/// Returns `None` if the command has a flag that is not known, or more than one source.
fn header_flags(request: &PrecompileRequest) -> Option<HeaderFlags> {
    let mut flags = HeaderFlags::default();
    let mut sources = 0;
    let mut words = request.command[1..].iter();
    while let Some(word) = words.next() {
        let word = word.to_str()?;
        if let Some(flag) = starting(SEARCHED, word) {
            let folder = if word == flag { words.next()?.to_str()? } else { &word[flag.len()..] };
            flags.searched.push((flag, request.root.join(folder)));
        } else if ["-o", "-MF", "-x"].contains(&word) {
            words.next();
        } else if !word.starts_with('-') {
            sources += 1;
        } else if starting(HARMLESS, word).is_none() && word != "-s" {
            // Such as `-include`, which would come before the header.
            starting(SHAPING, word)?;
            flags.shaping.push(word.to_owned());
        }
    }
    // A second source would get headers that it did not ask for.
    (sources == 1).then_some(flags)
}

/// The one of `flags` that `word` starts with.
fn starting(flags: &[&'static str], word: &str) -> Option<&'static str> {
    flags.iter().copied().find(|flag| word.starts_with(flag))
}

fn header_of(lines: &[OpeningLine], library: Option<&Path>) -> Precompile {
    let mut header = String::new();
    for line in lines {
        match line {
            OpeningLine::Standard(name) => header += &format!("#include <{name}>\n"),
            OpeningLine::AtCoder(name) => {
                header.extend(library.map(|folder| inline_declarations(name, folder)));
                // The source includes it again. If a changed copy cannot bear that, no header is made.
                header += &format!("#include <{name}>\n").repeat(2);
            }
            OpeningLine::Repeatable(text) => header += &format!("{text}\n"),
        }
    }
    if !header.contains("pragma") {
        return Precompile { header, ..Precompile::default() };
    }
    // The pragmas are undone, since the source gives them again.
    let mut saving = String::new();
    let mut afterwards = String::new();
    for name in MACROS_OF_PRAGMAS.split_whitespace() {
        saving += &format!("#pragma push_macro(\"{name}\")\n");
        afterwards += &format!("#pragma pop_macro(\"{name}\")\n");
    }
    let header = format!("{saving}#pragma GCC push_options\n{header}#pragma GCC pop_options\n");
    Precompile { header, afterwards, ..Precompile::default() }
}

#[cfg(test)]
mod tests {
    use std::ffi::OsString;

    use super::*;

    fn flags(command: &str) -> Option<String> {
        let command: Vec<_> = command.split(' ').map(OsString::from).collect();
        let request = PrecompileRequest {
            text: "#include <map>",
            entry: "a.cpp".as_ref(),
            root: "".as_ref(),
            command: &command,
            is_confined: false,
        };
        Some(precompile(&request)?.flags.join(" "))
    }

    #[test]
    fn only_a_command_that_is_understood_gets_a_header() {
        assert_eq!(flags("g++-14 -O2 -DA -I lib -o a a.cpp -lm").unwrap(), "-O2 -DA -c -x c++-header");
        for command in ["g++ a.cpp b.cpp", "g++ -include x.h a.cpp", "g++ @flags a.cpp", "make a.cpp"] {
            assert_eq!(flags(command), None, "{command}");
        }
    }
}
