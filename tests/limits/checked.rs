//! `--checked`: mistakes that pass unnoticed become errors, under relaxed limits and apart from normal builds.

use crate::support::{Workspace, have};

#[test]
fn rust_overflow_becomes_a_crash() {
    let workspace = Workspace::new();
    let doubling = "fn main() {\n    let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\n    println!(\"{}\", n * 2);\n}";
    workspace.file("problems/p.rs", doubling).case("p/1", "2000000000\n", "4000000000\n");
    workspace.report(&[]).gives("p.rs", "WA");
    let checked = workspace.report(&["--checked"]);
    checked.gives("p.rs", "RE").says("problems/p.rs:3").says("attempt to multiply with overflow");
    checked.says("--checked --case 1");
    assert_eq!(checked.solution("p.rs")["time_limit_ms"], 10_000.0);
    workspace.report(&[]).gives("p.rs", "WA");
}

#[test]
fn c_and_cpp_get_sanitizers_and_library_assertions() {
    if !have("gcc") || !have("g++") {
        return;
    }
    let workspace = Workspace::new();
    let c = |body: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\nint main() {{ int n; scanf(\"%d\", &n); {body} puts(\"ok\"); }}"
        )
    };
    workspace
        .case("p/1", "4\n", "ok\n")
        .file("problems/p/problem.toml", "memory_limit = 64")
        .file("problems/p/main.c", c("volatile char *leaked = malloc(n << 20); leaked[0] = 1;"))
        .file("problems/p/solutions/past.c", c("volatile char *volatile bytes = malloc(n); bytes[n] = 1;"))
        .file("problems/p/solutions/wraps.c", c("volatile int big = 2147483647; big += n;"))
        .file(
            "problems/p/solutions/index.cpp",
            format!("#include <vector>\n{}", c("std::vector<int> v(n); v.reserve(9); v[n] = 1;")),
        );
    workspace.judge(&[]).exits(0);
    let checked = workspace.report(&["--checked"]);
    checked.gives("main.c", "AC").gives("past.c", "RE").gives("wraps.c", "RE").gives("index.cpp", "RE");
    checked.says("heap-buffer-overflow").says("signed integer overflow");
}
