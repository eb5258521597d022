//! Which part of a C++ source can be compiled ahead of time without changing what it means.
//!
//! That is the standard headers which it starts with. A macro or a pragma before a header could change the header,
//! so the part ends at the first line that is anything else.

use std::ffi::OsString;
use std::path::Path;

use crate::language::built_in::standard_headers::STANDARD_HEADERS;
use crate::language::steps::Precompile;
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
const SEARCHED: &[&str] = &["-I", "-isystem", "-iquote"];

pub fn precompile(text: &str, entry: &Path, command: &[OsString]) -> Option<Precompile> {
    let compiler = paths::file_name(command[0].as_ref());
    if !["g++", "clang++", "c++"].iter().any(|known| compiler.contains(known)) {
        return None;
    }
    let mut plan = Precompile {
        extension: if compiler.contains("clang") { "pch" } else { "gch" },
        ..Precompile::default()
    };
    plan.header = leading_includes(text, |quoted| paths::parent(entry).join(quoted).exists())?;
    let mut sources = 0;
    let mut words = command[1..].iter();
    while let Some(word) = words.next() {
        let word = word.to_str()?;
        let starts = |flags: &[&'static str]| flags.iter().copied().find(|flag| word.starts_with(flag));
        if let Some(flag) = starts(SEARCHED) {
            plan.searched.push(if word == flag { words.next()?.into() } else { word[flag.len()..].into() });
        } else if ["-o", "-MF", "-x", "-idirafter"].contains(&word) {
            words.next();
        } else if !word.starts_with('-') {
            sources += 1;
        } else if starts(HARMLESS).is_none() && word != "-s" {
            // Such as `-include`, which would come before the header.
            starts(SHAPING)?;
            plan.flags.push(word.to_owned());
        }
    }
    plan.flags.extend(["-c", "-x", "c++-header"].map(String::from));
    // A second source would get headers that it did not ask for.
    (sources == 1).then_some(plan)
}

/// One `#include <NAME>` a line. `is_beside` tells whether a quoted name means a file of the user's.
fn leading_includes(text: &str, is_beside: impl Fn(&str) -> bool) -> Option<String> {
    let (mut rest, mut header) = (text.trim_start(), String::new());
    loop {
        let (line, next_line) = rest.split_once('\n').unwrap_or((rest, ""));
        rest = if let Some(comment) = rest.strip_prefix("/*") {
            let Some((comment, after)) = comment.split_once("*/") else { break };
            // A backslash before a line end joins the lines, which could end the comment sooner.
            if comment.contains("*\\") {
                break;
            }
            after
        } else if line.trim_end().ends_with('\\') || line.trim_end().contains('\r') {
            break;
        } else if line.starts_with("//") {
            next_line
        } else if let Some(name) = included(line, &is_beside) {
            header += &format!("#include <{name}>\n");
            next_line
        } else {
            break;
        }
        .trim_start();
    }
    (!header.is_empty()).then_some(header)
}

fn included(line: &str, is_beside: impl Fn(&str) -> bool) -> Option<&str> {
    let named = line.strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    let (name, after) = named.strip_prefix(['<', '"'])?.split_once(['>', '"'])?;
    let ends_line = after.trim().is_empty() || after.trim_start().starts_with("//");
    // Others may lack a guard, and the source includes each a second time.
    let stem = name.strip_suffix(".h").unwrap_or(name);
    let is_standard = ["bits/stdc++.h", "bits/extc++.h"].contains(&name)
        || name.starts_with("ext/pb_ds/") && !name.contains("..")
        || STANDARD_HEADERS
            .split_whitespace()
            .any(|known| known == name || (known.strip_prefix('c') == Some(stem) && stem != name));
    (ends_line && is_standard && !(named.starts_with('"') && is_beside(name))).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_header_ends_where_anything_could_change_a_meaning() {
        for (text, names) in [
            ("/* a\n b */ // c\n#include<vector> // d\r\n\n # include \"math.h\"\nint x;", "vector math.h"),
            ("#include <vector>\n#define N\n#include <map>\n", "vector"),
            ("#include <vector>\n#include <mine>\n#include <map>\n", "vector"),
            ("#include \"stdio.h\"\n", ""),
            ("#pragma GCC optimize(\"O3\")\n#include <vector>\n", ""),
            ("// a \\\n#include <vector>\n", ""),
            ("/*\n#include <vector>\n", ""),
            ("#if 0\n#include <vector>\n#endif\n", ""),
        ] {
            let wanted: String =
                names.split_whitespace().map(|name| format!("#include <{name}>\n")).collect();
            assert_eq!(
                leading_includes(text, |name| name == "stdio.h").unwrap_or_default(),
                wanted,
                "{text}"
            );
        }
    }

    #[test]
    fn only_a_command_that_is_understood_gets_a_header() {
        let flags = |command: &str| {
            let words: Vec<_> = command.split(' ').map(OsString::from).collect();
            Some(precompile("#include <map>", "a.cpp".as_ref(), &words)?.flags.join(" "))
        };
        assert_eq!(flags("g++-14 -O2 -DA -I lib -o a a.cpp -lm").unwrap(), "-O2 -DA -c -x c++-header");
        for command in ["g++ a.cpp b.cpp", "g++ -include x.h a.cpp", "g++ @flags a.cpp", "make a.cpp"] {
            assert_eq!(flags(command), None, "{command}");
        }
    }
}
