//! One's own library: found by `include`, and put into the bundle.

use super::{judge, report};
use crate::support::{Workspace, have};

/// Judges the solution, then its bundle in a folder that holds nothing else. Returns the bundle and what was said.
#[track_caller]
fn passes_here_and_alone(folder: &Workspace, source: &str, expected: &str) -> (String, String) {
    let name = source.rsplit('/').next().unwrap();
    folder.file("_cases/1.in", "").file("_cases/1.out", expected);
    judge(folder, &[source, "--cases", "_cases"]).exits(0);
    let outcome = judge(folder, &["bundle", source]);
    let elsewhere = Workspace::bare();
    elsewhere.file(name, &outcome.exits(0).stdout).file("1.in", "").file("1.out", expected);
    judge(&elsewhere, &[name]).exits(0);
    (outcome.stdout, outcome.stderr)
}

#[test]
fn headers_come_from_include_and_from_lib_which_hides_no_standard_one() {
    if !have("gcc") {
        return;
    }
    let folder = Workspace::new();
    folder.file("judge.toml", "include = [\"acl\"]").file("acl/atcoder/all", "#include \"atcoder/dsu.h\"");
    folder.file("acl/atcoder/dsu.h", "#define A 1").file("problems/_lib/mine.h", "#define B 20");
    folder.file("problems/_lib/stdio.h", "#error").file(
        "problems/a.c",
        "#ifndef AGAIN\n#define AGAIN\n#include <stdio.h>\n#include <atcoder/all>\n\
        #if __has_include(<mine.h>)\n#include <mine.h>\n#endif\n#ifdef LOCAL\n#include <dump.h>\n#endif\n\
        #include __FILE__\n#else\nint main() { printf(\"%d\", A + B); }\n#endif",
    );
    let (_, said) = passes_here_and_alone(&folder, "problems/a.c", "21");
    // Only `LOCAL` includes it, so the site does not have to provide it.
    assert!(said.contains("mine.h") && !said.contains("dump.h"), "{said}");
    report(folder.file("acl/atcoder/dsu.h", "#define A 2"), &["a", "--cases", "_cases"]).gives("a.c", "WA");
    judge(folder.file("judge.toml", "include = \"gone\""), &[])
        .exits(2)
        .says("judge.toml:1: include names gone");
}

#[test]
fn a_comment_in_a_legacy_encoding_is_bundled_as_it_is() {
    if !have("gcc") {
        return;
    }
    let (folder, source) = (Workspace::new(), b"// \x93\xfa\x96\x7b\nint main() {}\n");
    assert_eq!(
        folder.file("problems/a.c", source).command(&["bundle", "a"]).output().unwrap().stdout,
        source
    );
}

#[test]
fn python_modules_are_found_and_stay_modules_in_the_bundle() {
    if !have("python3") {
        return;
    }
    let folder = Workspace::new();
    folder.file("judge.toml", "include = [\"lib\"]").file("lib/algo/__init__.py", "from .base import N");
    folder.file("lib/algo/base.py", "N = len('\\n가\"\"\"')\nif __name__ == '__main__': print('own test')");
    folder
        .file("lib/algo/tree.py", "from . import base\nN = base.N * 10")
        .file("lib/algo/idle.py", "UNUSED = 1");
    folder.file("problems/_lib/mine.py", "N = 700").file("problems/_lib/heapq.py", "raise OSError");
    let main = "from __future__ import annotations\nimport heapq, mine\nfrom algo import (\n  N, tree)\n\
        if False: import numpy\nprint(N + tree.N + mine.N)";
    let (bundle, said) = passes_here_and_alone(folder.file("problems/a.py", main), "problems/a.py", "755");
    assert!(!bundle.contains("UNUSED") && said.contains("must provide them: numpy\n"), "{bundle}{said}");
    let cached = || report(&folder, &["a", "--cases", "_cases", "--cached"]);
    cached().gives("a.py", "AC");
    folder.file("lib/algo/base.py", "N = 0");
    cached().gives("a.py", "WA");
}

#[test]
fn a_java_source_that_needs_its_neighbour_is_not_bundled() {
    if !have("javac") {
        return;
    }
    let folder = Workspace::bare();
    folder.file("Main.java", "class Main { public static void main(String[] args) { Util.f(); } }");
    folder.file("Util.java", "class Util { static void f() {} }");
    judge(&folder, &["bundle", "Main.java"]).exits(1).says("cannot find symbol");
    folder.file("Main.java", "class Main { public static void main(String[] args) {} }");
    judge(&folder, &["bundle", "Main.java"]).exits(0);
}

#[test]
fn java_finds_its_helper_from_any_folder_and_nothing_else_beside_it() {
    if !have("javac") {
        return;
    }
    let class = |name: &str, body: &str| {
        format!("import java.util.*; class {name} {{ public static void main(String[] args) {{ {body} }} }}")
    };
    let folder = Workspace::bare();
    folder
        .file("p/A.java", class("A", "Queue<Long> q; System.out.println(Util.N);"))
        .file("p/A.in", "")
        .file("p/A.out", "1");
    folder.file("p/Util.java", "class Util { static int N = 1; }").file("p/Util.class", "stale");
    folder.file("p/Queue.class", "stale").file("p/B.java", class("B", "Stack<Long> s;"));
    folder.file("p/B.in", "").file("p/B.out", "");
    judge(&folder, &["p/A.java"]).exits(0);
    judge(&folder, &["-C", "p", "A.java"]).exits(0);
    folder.file("p/Stack.java", class("Stack", ""));
    judge(&folder, &["-C", "p", "B.java"]).exits(0);
    folder.file("p/Util.java", "class Util { static int N = 2; }");
    judge(&folder, &["p/A.java"]).exits(1).says("expected 1, found 2");
}

#[test]
fn java_and_node_search_the_include_folders() {
    let folder = Workspace::new();
    folder.file("judge.toml", "include = [\"lib\"]").case("a/1", "", "5");
    folder.file("lib/algo/Five.java", "package algo; public class Five { public static int N = 5; }");
    folder.file("lib/five.js", "module.exports = 5;");
    let java = "class A { public static void main(String[] a) { System.out.print(algo.Five.N); } }";
    for (tool, file, text) in [("javac", "a.java", java), ("node", "a.js", "console.log(require('five'))")] {
        if have(tool) {
            judge(folder.file(&format!("problems/{file}"), text), &[&format!("problems/{file}")]).exits(0);
        }
    }
}

const LIBRARY: &str = r#"#![allow(dead_code)]
/// Never called.
pub mod flow { pub fn unused_flow() {} }
pub mod graph {
    pub mod near { pub fn one() -> i32 { crate::math::ONE } }
    pub mod far { pub fn unused_path() {} }
}
mod math { pub const ONE: i32 = base::ONE; }
mod twice { pub trait Twice { fn doubled(self) -> i32; } impl Twice for i32 { fn doubled(self) -> i32 { self * 2 } } }
mod sets { pub struct UnusedSet; }
pub use sets::UnusedSet;
pub use twice::*;
mod macros { #[macro_export] macro_rules! plus_one { ($n:expr) => { $n + $crate::graph::near::one() }; } }
pub struct Pair;
mod orphan { pub fn other() {} impl Default for crate::Pair { fn default() -> Self { Self } } }
#[cfg(test)]
mod tests { fn unused_test() {} }
"#;

#[test]
fn a_path_crate_is_bundled_with_only_the_modules_that_are_used() {
    let folder = Workspace::new();
    folder.file("judge.toml", "rust.dependencies.my-lib.path = \"lib\"").file("lib/src/lib.rs", LIBRARY);
    folder.file(
        "lib/Cargo.toml",
        "package = { name = \"my-lib\", edition = \"2021\" }\ndependencies.base.path = \"../base\"",
    );
    folder
        .file("base/Cargo.toml", "package.name = \"base\"")
        .file("base/src/lib.rs", "pub const ONE: i32 = 1;");
    let main = "use my_lib::{self as _, plus_one};\nuse my_lib::*;\nmod inner { pub fn f() -> i32 { ::my_lib::graph::near::one() } }\n\
        fn main() { println!(\"{}\", plus_one!(inner::f()).doubled()); }";
    let (bundle, said) = passes_here_and_alone(folder.file("problems/a.rs", main), "problems/a.rs", "4");
    assert!(!bundle.to_lowercase().contains("unused_") && !bundle.contains("UnusedSet"), "{bundle}");
    assert!(!bundle.contains("Never called") && said.contains("without 5 unused modules"), "{bundle}{said}");

    // Nothing names the module with the `impl`, so the whole library goes in.
    let main = "#[macro_use] extern crate my_lib;\nfn main() { my_lib::Pair::default(); print!(\"{}\", plus_one!(1)); }";
    passes_here_and_alone(folder.file("problems/a.rs", main), "problems/a.rs", "2");
}

#[test]
fn a_library_may_name_the_alloc_crate() {
    let folder = Workspace::new();
    folder.file("judge.toml", "[rust.dependencies]\nmine = { path = \"mine\" }");
    folder.file("mine/Cargo.toml", "[package]\nname = \"mine\"\nversion = \"0.1.0\"\nedition = \"2021\"");
    folder.file(
        "mine/src/lib.rs",
        "#![no_std]\n#[macro_use]\nextern crate alloc;\nextern crate core as base;\n\
         pub mod list { pub fn make() -> alloc::vec::Vec<i32> { vec![base::cmp::max(1, 2)] } }",
    );
    for start in ["", "extern crate alloc;"] {
        folder.file(
            "problems/a.rs",
            format!("{start} fn main() {{ print!(\"{{}}\", mine::list::make()[0]); }}"),
        );
        passes_here_and_alone(&folder, "problems/a.rs", "2");
    }
}

#[test]
fn a_script_whose_lines_end_in_cr_is_bundled() {
    if have("python3") {
        let folder = Workspace::bare();
        folder.file("a.py", "# A comment.\rimport util\rprint(util.N)\r").file("util.py", "N = 3");
        passes_here_and_alone(&folder, "a.py", "3");
    }
}

#[test]
fn a_bundle_takes_no_file_that_only_prose_or_a_standard_module_names() {
    if !have("python3") {
        return;
    }
    let folder = Workspace::bare();
    let source =
        "\"\"\"\nfrom __future__ import nothing\nimport old\n\"\"\"\nimport html, queue, util\nprint(util.N)";
    folder.file("a.py", source).file("util.py", "N = 3");
    for name in ["old.py", "html.py", "queue.py"] {
        folder.file(name, "print('another problem')");
    }
    let (bundle, _) = passes_here_and_alone(&folder, "a.py", "3");
    assert!(!bundle.contains("another problem"), "{bundle}");
}
