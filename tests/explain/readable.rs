//! Failures that can be read: short compile errors, clean debug output, and lines for editors.

use crate::support::{Workspace, have};

fn folder(name: &str, source: &str) -> Workspace {
    let workspace = Workspace::bare();
    workspace.file(name, source).file("a.in", "1\n").file("a.ans", "1\n");
    workspace
}

#[test]
fn a_compile_error_has_one_entry_for_each_of_the_users_lines() {
    if !have("g++") {
        return;
    }
    let source = "#include <algorithm>\nstruct P {} p[2];\nint main() {\n    std::max(1, 1LL);\n    \
                  std::sort(p, p + 2);\n    one = two;\n}\n";
    let workspace = folder("a.cpp", source);
    let short = workspace.judge(&["a.cpp"]);
    short.exits(1).never_says("/include/").says("a.cpp:4:").says("a.cpp:5:").says("a.cpp:6:");
    assert_eq!(short.stdout.matches(": error: ").count(), 3, "{}", short.stdout);
    let whole = workspace.judge(&["a.cpp", "-v", "--diagnostics"]);
    whole.exits(1).says("/include/").never_says("more line");
    assert_eq!(whole.stdout.lines().filter(|line| line.starts_with("a.cpp:")).count(), 3);
}

#[test]
fn no_error_is_lost_among_many_notes() {
    if have("g++") {
        let lines = "    std::cout << P{};\n".repeat(8);
        let source = format!("#include <iostream>\nstruct P {{}};\nint main() {{\n{lines}}}\n");
        let outcome = folder("a.cpp", &source).judge(&["a.cpp", "--diagnostics"]);
        let located =
            outcome.exits(1).never_says("/include").stdout.lines().filter(|it| it.starts_with("a.cpp:"));
        assert_eq!(located.count(), 8);
    }
}

#[test]
fn names_an_invisible_character_and_the_setting_for_a_crate() {
    let workspace = folder("a.rs", "fn main() {\n\u{a0}\n}\n");
    workspace.judge(&["a.rs"]).exits(1).says("line 2 has the invisible character U+00A0, a no-break space");
    workspace.file("a.rs", "use proconio::input;\nfn main() {}\n");
    let outcome = workspace.judge(&["a.rs", "--diagnostics"]);
    outcome
        .exits(1)
        .says("`proconio = \"*\"` under [rust.dependencies]")
        .says("\na.rs:1:5: error: unresolved");
    workspace.file("a.rs", "fn main() { nothing }\n");
    workspace.judge(&["a.rs"]).exits(1).never_says("hint:").never_says("aborting");
}

#[test]
fn show_prints_a_failure_once_without_its_colours() {
    if !have("python3") {
        return;
    }
    let source = "import sys\nprint('\\033[1;91mred\\033[0m \\033[2J', file=sys.stderr)\nprint(2)\n";
    let outcome = folder("a.py", source).judge(&["a.py", "--show"]);
    outcome.exits(1).says("stderr │ red \\x1b[2J").says("diff │").never_says("\x1b");
    for words in ["expected 1, found 2", "input │", "stderr │"] {
        assert_eq!(outcome.stdout.matches(words).count(), 1, "{}", outcome.stdout);
    }
}

#[test]
fn a_crash_goes_to_the_editor_and_unexplained_solutions_are_counted() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    for name in 1..=7 {
        workspace.file(&format!("problems/p{name}.py"), "x = 0\nprint(1 // x)\n").case(
            &format!("p{name}/1"),
            "",
            "1\n",
        );
    }
    let mut command = workspace.command(&["--diagnostics"]);
    let outcome = crate::support::Outcome::from(command.env("JUDGE_EXPLAIN", "1").output().unwrap());
    outcome
        .exits(1)
        .says("did not look for the cause in 2 more failing solutions")
        .says("\nproblems/p7.py:2:");
    workspace
        .judge(&["-C", "problems", "p1", "--diagnostics"])
        .says("\np1.py:2:")
        .says(": error: RE on case 1: ");
}
