//! Judging as a site does.

use serde_json::json;

use super::echo::needs;
use crate::support::{Workspace, have};

#[test]
fn a_site_allows_its_spacing_and_two_more_things_each_with_a_remark() {
    needs!("cat");
    let codeforces = "url = 'https://m1.codeforces.com/contest/1/problem/A'";
    let rows = [
        (codeforces, "1\n2\n", "1 2\n", "AC", None),
        (codeforces, "Yes\nno\n", "YES\nNO\n", "AC", Some("letter case differs")),
        (codeforces, "No\n", "YES\n", "WA", None),
        (codeforces, "alice\n", "Alice\n", "WA", None),
        (codeforces, "3.5 2 1e-05 -0\n", "3.500 2.0 0.000010 0.0\n", "AC", Some("decimal places differ")),
        (codeforces, "3.0\n", "3\n", "WA", None),
        (codeforces, "0.1\n", "0.10000000000000000001\n", "WA", None),
        (codeforces, "35\n", "3.50\n", "WA", None),
        (codeforces, "-3.5\n", "3.50\n", "WA", None),
        ("url = 'https://notcodeforces.com/codeforces.com'", "Yes\n", "YES\n", "WA", None),
        ("url = 'https://codeforces.com/1'\nsite = 'none'", "1\n2\n", "1 2\n", "WA", None),
        ("site = 'codeforces'\ncompare = 'lines'", "Yes\n", "YES\n", "WA", None),
        ("site = 'codeforces'\nignore_case = false", "Yes\n", "YES\n", "WA", None),
        ("site = 'baekjoon'", "1\n2\n", "1 2\n", "WA", None),
        ("site = 'kattis'", "ALICE\nbob\n", "Alice Bob\n", "AC", None),
        ("site = 'kattis'\nignore_case = false", "ALICE\n", "Alice\n", "WA", None),
        ("abs_tolerance = 1e-6", "0.700001 1000.000001\n", "0.7 1000\n", "AC", None),
        ("abs_tolerance = 1e-6", "0.7000010001\n", "0.7\n", "WA", None),
        ("abs_tolerance = 0.5", "1000000000000000001\n", "1000000000000000000\n", "WA", None),
    ];
    let workspace = Workspace::new();
    for (index, (settings, output, expected, ..)) in rows.iter().enumerate() {
        workspace.problem(&index.to_string(), settings).case(&format!("{index}/1"), output, expected);
    }
    let outcome = workspace.echo(&[]);
    for (index, row) in rows.iter().enumerate() {
        let case = &outcome.problem(&index.to_string())["cases"][0];
        assert_eq!((case["verdict"].as_str(), case["remarks"][0].as_str()), (Some(row.3), row.4), "{row:?}");
    }
    workspace.judge(&["1", "--command", "cat"]).exits(0).says("letter case differs");
    workspace.judge(&["1", "--command", "cat", "--site", "none"]).exits(1);
    workspace.judge(&["3", "--command", "cat", "--ignore-case"]).exits(0);
    workspace.judge(&["3", "--site", "codeforce"]).exits(2).says("did you mean codeforces");
}

#[test]
fn a_site_adds_to_a_plain_limit_and_not_to_a_table_or_a_flag() {
    needs!("python3");
    let plain = "time_limit = 1\nmemory_limit = 128";
    let rows: [(&str, &[&str], u64, u64); 6] = [
        (plain, &[], 5, 288),
        (plain, &["-t", "3s", "-m", "200"], 3, 200),
        ("time_limit = 1\ntime_factor = 2\nmemory_limit = { default = 128 }", &[], 2, 128),
        ("time_limit = { default = 1, python = 6 }\nmemory_limit = { python = 300 }", &[], 6, 300),
        ("time_limit = { java = 9 }\nmemory_limit = 128", &[], 8, 288),
        (plain, &["--site", "usaco"], 2, 128),
    ];
    let workspace = Workspace::new();
    workspace.file("problems/p/main.py", "").case("p/1", "", "");
    for (settings, flags, seconds, mebibytes) in rows {
        workspace.file(
            "problems/p/problem.toml",
            format!("url = 'https://www.acmicpc.net/problem/1'\n{settings}"),
        );
        let solution = workspace.report(flags).solution("main.py");
        let limits = json!([solution["time_limit_ms"], solution["memory_limit_kib"]]);
        assert_eq!(limits, json!([seconds as f64 * 1000.0, mebibytes * 1024]), "{settings} {flags:?}");
    }
    workspace
        .file("problems/p/problem.toml", "time_limit = { pyton = 3 }")
        .judge(&[])
        .exits(2)
        .says("python");
}

#[test]
fn a_site_gives_its_compiler_flags() {
    needs!("gcc");
    let workspace = Workspace::new();
    let source = "#include <stdio.h>\nint main() {\n#ifdef ATCODER\nputs(\"1\");\n#endif\n}";
    workspace.file("problems/p.c", source).case("p/1", "", "1\n");
    workspace.judge(&[]).exits(1);
    workspace.judge(&["--site", "atcoder"]).exits(0);
    workspace.judge(&["--site", "atcoder", "--local"]).exits(1);
}

#[test]
fn leetcode_has_the_sanitizers_and_one_process_for_all_cases() {
    let sources = [
        (
            "python3",
            "py",
            "class Solution:\n seen = []\n def f(self, n):\n  RESET\n  self.seen.append(n)\n  return sum(self.seen)",
            "self.seen = []",
        ),
        ("node", "js", "let sum = 0; var f = function (n) { RESET; return sum += n; };", "sum = 0"),
        (
            "javac",
            "java",
            "class Solution { static int sum; int own; public int f(int n) { RESET; return (sum += n) + own++; } }",
            "sum = 0",
        ),
        ("g++", "cpp", "#include <cstdio>\nint sum; int f(int n) { RESET; return sum += n; }", "sum = 0"),
        (
            "rustc",
            "rs",
            "static mut SUM: i32 = 0; fn f(n: i32) -> i32 { unsafe { RESET; SUM += n; SUM } }",
            "SUM = 0",
        ),
        ("go", "go", "var sum int\nfunc f(n int) int { RESET; sum += n; return sum }", "sum = 0"),
    ];
    let workspace = Workspace::new();
    workspace.file("problems/p/problem.toml", "site = 'leetcode'\nfunction = 'f'");
    workspace.case("p/1", "n = 3", "3").case("p/2", "4", "4");
    let sources: Vec<_> = sources.into_iter().filter(|(tool, ..)| have(tool)).collect();
    for (_, extension, source, reset) in &sources {
        workspace.file(&format!("problems/p/solutions/leaks/main.{extension}"), source.replace("RESET", ""));
        workspace
            .file(&format!("problems/p/solutions/resets/main.{extension}"), source.replace("RESET", reset));
    }
    if sources.is_empty() {
        return;
    }
    let outcome = workspace.report(&[]);
    for (_, extension, ..) in &sources {
        outcome
            .gives(&format!("resets/main.{extension}"), "AC")
            .gives(&format!("leaks/main.{extension}"), "WA");
    }
    outcome.says("after case 1").says("all cases in one process").says("(then, in the same process)");

    needs!("g++");
    workspace
        .case("p/2", "2147483647", "0")
        .file("overflows.cpp", "#include <cstdio>\nint f(int n) { return n < 4 ? n : (n + 1) & 1; }");
    workspace.report(&["p", "--solution", "overflows.cpp"]).gives("overflows.cpp", "RE");
}

#[test]
fn a_function_is_pointed_to_the_problem_that_takes_it() {
    needs!("python3");
    let workspace = Workspace::new();
    workspace.passing("p", "").passing("p-function", "function = 'solution'");
    workspace.file("f.py", "def solution(n):\n    return n\n");
    workspace.judge(&["p", "--solution", "f.py"]).exits(1).says("`judge p-function --solution f.py`");
    workspace.judge(&["p-function", "--solution", "f.py"]).exits(0).never_says("note");
}

#[test]
fn countdown_and_dice_point_a_function_to_their_other_forms() {
    needs!("python3");
    let workspace = Workspace::new();
    workspace.file("f.py", "def solution(n):\n    return n\n");
    let problems = concat!(env!("CARGO_MANIFEST_DIR"), "/problems");
    for name in ["countdown", "dice"] {
        for form in [name.to_owned(), format!("{name}-function")] {
            let settings = std::fs::read(format!("{problems}/{form}/problem.toml")).unwrap();
            workspace.file(&format!("problems/{form}/problem.toml"), settings).case(
                &format!("{form}/1"),
                "1",
                "1",
            );
        }
        let outcome = workspace.judge(&[name, "--solution", "f.py"]);
        outcome.exits(1).says(&format!("`judge {name}-function --solution f.py`"));
    }
}

#[test]
fn atcoder_clis_file_names_the_site() {
    needs!("python3");
    let folder = Workspace::bare();
    folder
        .file("d/main.py", "print(3.5)")
        .file("d/test/sample-1.in", "")
        .file("d/test/sample-1.out", "3.500");
    folder.judge(&["d"]).exits(1);
    let tasks = r#"{"tasks":[{"url":"https://atcoder.jp/contests/a/tasks/d","directory":{"path":"d"}}]}"#;
    folder.file("contest.acc.json", tasks).judge(&["d"]).exits(0).says("decimal places differ");
}
