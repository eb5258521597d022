//! `judge bundle`.

use crate::support::{Workspace, have};

/// Judges the bundle in a folder that holds nothing else, and returns it.
#[track_caller]
fn passes_alone(workspace: &Workspace, file: &str, expected: &str) -> String {
    let bundle = workspace.judge(&["bundle", "a"]).exits(0).says("next:").stdout.clone();
    let elsewhere = Workspace::bare();
    elsewhere.file(file, &bundle).file("judge.toml", "").case("1", "", expected);
    elsewhere.judge(&["--solution", file, "--cases", "cases"]).exits(0);
    bundle
}

#[test]
fn inlines_rust_modules_wherever_rustc_finds_them() {
    let workspace = Workspace::new();
    let main = r##"// mod near;
#[allow(unused)]
#[path = "../_lib/shared.rs"]
pub(crate) mod lib;
mod near;
mod outer { pub mod r#type; }
#[cfg(test)]
mod absent;
include!("items.rs");
fn main() {
    let sum = lib::beside::A + near::deep::B + outer::r#type::C + D * include!("sum.rs");
    println!("{sum} {} {} {}", "mod near;", near::TEXT, include_str!("data.txt"));
}
"##;
    workspace
        .file("problems/a/main.rs", main)
        .file("problems/_lib/shared.rs", "//! Doc.\npub mod beside; // end");
    workspace.file("problems/_lib/beside.rs", "\u{feff}pub const A: i32 = 1;\r\n");
    workspace.file("problems/a/near.rs", "pub mod deep;\npub const TEXT: &str = \"x\ny\";");
    workspace.file("problems/a/near/deep/mod.rs", "pub const B: i32 = 20;");
    workspace.file("problems/a/outer/type.rs", "pub const C: i32 = 300;");
    workspace.file("problems/a/items.rs", "const D: i32 = 1000;").file("problems/a/sum.rs", "1 + 3");
    workspace.file("problems/a/data.txt", "\"가\"");
    let bundle = passes_alone(&workspace, "a.rs", "4321 mod near; x\ny \"가\"\n");
    assert!(!bundle.contains("#[path"), "{bundle}");
}

#[test]
fn inlines_each_local_header_as_the_preprocessor_would() {
    if !have("g++") {
        return;
    }
    let workspace = Workspace::new();
    workspace.file(
        "judge.toml",
        "[languages.cpp]\ncompile = [\"g++\", \"-I\", \"lib\", \"-o\", \"{program}\", \"{source}\"]",
    );
    let main = r#"#include <cstdio>
#ifdef LOCAL
#include "once.h"
#include "absent.h"
#endif
/*
#include "each.h"
*/
 #  include "once.h" // again
#include "../a/once.h"
#include <deep/guarded.h>
int main() {
    int n = once + guarded;
#include "each.h"
#include "each.h"
    std::printf("%d\n", n);
}
"#;
    workspace
        .file("problems/a/main.cpp", main)
        .file("problems/a/each.h", "#ifndef STEP\n#define STEP 100\n#endif\nn += STEP;");
    workspace.file("problems/a/once.h", "#pragma once\n#include <deep/guarded.h>\nint once = 1;");
    workspace.file(
        "lib/deep/guarded.h",
        "#ifndef G\n#define G\n#include \"guarded.h\"\nint guarded = 20;\n#endif",
    );
    assert!(passes_alone(&workspace, "a.cpp", "221").contains("#include <cstdio>"));
}

#[test]
fn names_the_crates_that_the_site_must_have() {
    let workspace = Workspace::new();
    workspace.file(
        "judge.toml",
        "[rust.dependencies]\nmy-lib = { path = \"my-lib\" }\nidle = { path = \"idle\" }",
    );
    for name in ["my-lib", "idle"] {
        workspace.file(
            &format!("{name}/Cargo.toml"),
            format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\n[lib]\nproc-macro = true"),
        );
        workspace.file(&format!("{name}/src/lib.rs"), "extern crate proc_macro; use proc_macro::TokenStream as T; #[proc_macro] pub fn f(t: T) -> T { t }");
    }
    workspace.file("problems/a.rs", "fn main() { let idle = my_lib::f!(()); idle } // idle::f");
    workspace.judge(&["bundle", "a"]).exits(0).says("the site must provide them: my-lib\n");
}

#[test]
fn prints_nothing_that_would_fail_on_the_site() {
    let workspace = Workspace::new();
    workspace.file("problems/_lib/x.rs", "#[path = \"x.rs\"] mod again;");
    for (file, text, code, words) in [
        ("missing.rs", "mod gone; fn main() {}", 1, "as one file, does not compile"),
        ("circle.rs", "#[path = \"_lib/x.rs\"] mod x;", 2, "includes itself"),
        ("again.c", "#ifndef N\n#include \"again.c\"\n#endif", 2, "includes itself"),
        ("node.js", "const f = require('./_lib/f');", 2, "imports a local file"),
    ] {
        let path = format!("problems/{file}");
        assert_eq!(workspace.file(&path, text).judge(&["bundle", &path]).exits(code).says(words).stdout, "");
    }
}

#[test]
fn a_function_is_bundled_without_its_driver() {
    let workspace = Workspace::new();
    workspace.file("problems/a/main.rs", "mod b;\nfn f(n: i32) -> i32 { n + b::B }\n");
    workspace
        .file("problems/a/b.rs", "pub const B: i32 = 1;")
        .file("problems/a/problem.toml", "function = \"f\"");
    let expected = "mod b {\npub const B: i32 = 1;\n}\nfn f(n: i32) -> i32 { n + b::B }\n";
    assert_eq!(workspace.judge(&["bundle", "a"]).exits(0).stdout, expected);
}

#[test]
fn headers_that_multiply_or_nest_without_end_are_refused() {
    let workspace = Workspace::new();
    for (copies, depth, words) in [(2, 40, "is larger than 16 MiB"), (1, 70, "64 includes deep")] {
        for level in 0..depth {
            let includes = format!("#include \"{}.h\"\n", level + 1).repeat(copies);
            workspace.file(&format!("problems/{level}.h"), includes + &" ".repeat(20_000));
        }
        workspace.file("problems/a.c", "#include \"0.h\"").judge(&["bundle", "a"]).exits(2).says(words);
    }
}

#[test]
fn leaves_out_what_only_local_includes() {
    if !have("gcc") {
        return;
    }
    let workspace = Workspace::bare();
    workspace.file("debug.h", "int in_header;\n");
    for (before, is_inlined) in [
        ("#ifdef LOCAL", false),
        ("#if defined(LOCAL) && 1 // mine", false),
        ("#ifndef LOCAL\n#else", false),
        ("#ifdef LOCAL\n#else", true),
        ("#if defined(LOCAL) || 1", true),
        ("#define LOCAL\n#ifdef LOCAL", true),
    ] {
        workspace.file("a.c", format!("{before}\n#include \"debug.h\"\n#endif\nint main() {{}}\n"));
        let outcome = workspace.judge(&["bundle", "a.c"]);
        assert_eq!(
            outcome.exits(0).never_says("not included").stdout.contains("in_header"),
            is_inlined,
            "{before}"
        );
    }
}

#[test]
fn leaves_ac_library_to_atcoder_and_warns_above_a_sites_limit() {
    if !have("g++") {
        return;
    }
    let workspace = Workspace::new();
    workspace.file("problems/_lib/atcoder/dsu", format!("int in_library; // {}\n", "x".repeat(70_000)));
    workspace.file("problems/a.cpp", "#include <atcoder/dsu>\nint main() { return in_library; }\n");
    let for_atcoder = workspace.judge(&["bundle", "a", "--site", "atcoder"]);
    for_atcoder.exits(0).says("#include <atcoder/dsu>").never_says("int in_library").never_says("warning");
    let for_codeforces = workspace.judge(&["bundle", "a", "--site", "codeforces"]);
    for_codeforces.exits(0).says("int in_library").says("Codeforces takes at most 65,535");
}

#[cfg(target_os = "linux")]
#[test]
fn copy_hands_the_bundle_to_a_clipboard_tool_or_says_that_there_is_none() {
    use std::os::unix::fs::PermissionsExt;
    let workspace = Workspace::bare();
    workspace.file("a.rs", "fn main() {}\n").file("../bin/wl-copy", "#!/bin/sh\ncat > copied\n");
    std::fs::set_permissions(workspace.path("../bin/wl-copy"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = workspace.command(&["bundle", "a.rs", "--copy"]);
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "TMUX", "WSL_DISTRO_NAME"] {
        command.env_remove(name);
    }
    crate::support::Outcome::from(command.output().unwrap()).exits(2).says("no clipboard was found");
    let path = format!("{}:{}", workspace.path("../bin").display(), std::env::var("PATH").unwrap());
    command.env("WAYLAND_DISPLAY", "none").env("PATH", path);
    crate::support::Outcome::from(command.output().unwrap())
        .exits(0)
        .says("copied to the clipboard")
        .never_says("fn main");
    assert_eq!(workspace.read("copied"), "fn main() {}\n");
}
