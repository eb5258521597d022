//! `--show`, `--local`, `exec --case`, `flags`, `compare = "none"`, and an input without an answer.

use super::{SUM, judge, report};
use crate::support::{Workspace, have};

#[test]
fn show_prints_all_that_a_run_read_and_wrote_even_for_a_cached_pass() {
    if !have("python3") {
        return;
    }
    let folder = Workspace::bare();
    let noisy =
        "import sys; print('\\x1b[2Jthinking', file=sys.stderr); print('noted', file=open('log', 'w'))";
    folder.file("a.py", format!("{SUM}{noisy}")).file("a.in", "1 2").file("a.out", "3");
    judge(&folder, &["a.py", "--cached"]).exits(0).never_says("thinking");
    let outcome = judge(&folder, &["a.py", "--cached", "--show"]);
    outcome
        .exits(0)
        .says("input │ 1 2")
        .says("stdout │ 3")
        .says("stderr │ \\x1b[2Jthinking")
        .says("log │ noted");
}

#[test]
fn an_input_without_an_answer_is_run_and_shown_but_is_no_pass() {
    if !have("python3") {
        return;
    }
    let folder = Workspace::bare();
    folder.file("a.py", SUM).file("a1.in", "20 22").file("a2.in", "x");
    judge(&folder, &["a.py"]).exits(2).says("JE   case a1").says("output │ 42").says("time │ ");
    judge(&folder, &["a.py", "--case", "a2"]).exits(2).says("the verdict would be RE").says("ValueError");
}

#[test]
fn without_a_comparison_only_crashes_count_and_every_report_says_so() {
    if !have("python3") {
        return;
    }
    let folder = Workspace::new();
    folder.file("judge.toml", "compare = \"none\"").file("problems/a.py", SUM);
    folder.case("a/1", "1 2", "wrong").file("cases/a/2.in", "1 1");
    let files = ["--junit", "r.xml", "--html", "r.html", "--markdown", "r.md", "--csv", "r.csv"];
    let outcome = report(&folder, &files);
    assert_eq!(outcome.exits(0).says("1 not checked").solution("a.py")["cases"][0]["checked"], false);
    for file in ["r.xml", "r.html", "r.md", "r.csv"] {
        assert!(folder.read(file).contains("not checked"), "{file}");
    }
    assert_eq!(report(folder.file("cases/a/3.in", "x"), &[]).exits(1).cases(), ["1 AC", "2 AC", "3 RE"]);
    let outcome = report(&folder, &["--compare", "lines", "--case", "1"]);
    assert_eq!(outcome.never_says("not checked").solution("a.py")["cases"][0]["checked"], true);
}

#[test]
fn local_swaps_the_macros_and_exec_reads_a_case() {
    if !have("gcc") {
        return;
    }
    let folder = Workspace::bare();
    let source = "#include <stdio.h>\nint main() { int c, n = 0; while ((c = getchar()) >= 0) n++;\n\
        #ifdef LOCAL\nn += 10;\n#endif\n#ifdef ONLINE_JUDGE\nn += 100;\n#endif\nprintf(\"%d\", n); }";
    folder
        .file("a.c", source)
        .file("a1.in", "ab\r\n")
        .file("a1.out", "103")
        .file("a2.in", "")
        .file("a2.out", "100");
    judge(&folder, &["a.c", "--cached"]).exits(0);
    judge(&folder, &["a.c", "--cached", "--local"]).exits(1).says("found 13").says("a.c --local --case a1");
    assert_eq!(judge(&folder, &["exec", "a.c", "--case", "a1", "--local"]).exits(0).stdout, "13");
    judge(&folder, &["exec", "a.c", "--case", "a*"]).exits(2).says("more than one case");
    judge(&folder, &["exec", "a.c", "--case", "a3"]).exits(2).says("no such case");
}

#[test]
fn flags_are_added_to_the_built_in_command() {
    if !have("gcc") {
        return;
    }
    let folder = Workspace::new();
    folder
        .file("problems/a.c", "#include <stdio.h>\nint main() { int idle; printf(\"%d\", N); }")
        .case("a/1", "", "7");
    let verdict =
        |flags: &str| report(folder.file("judge.toml", format!("languages.c.flags = [{flags}]")), &[]);
    verdict("'-DN=7'").gives("a.c", "AC");
    verdict("'-DN=7', '-Wall', '-Werror'").gives("a.c", "CE").says("idle");
}

#[test]
fn a_search_does_not_pass_over_a_helper_that_may_be_another_problems() {
    if !have("python3") {
        return;
    }
    let folder = Workspace::bare();
    for name in ["a", "b"] {
        folder.file(&format!("{name}.py"), "print(int(input()) % 100)");
        folder.file(&format!("{name}.in"), "3").file(&format!("{name}.out"), "3");
    }
    folder.file("gen.py", "print(500 + int(input()) % 2)").file("brute.py", "print(input())");
    let search = |flags: &[&str]| judge(&folder, &[&["stress", "a.py", "--runs", "9"], flags].concat());
    search(&[]).exits(2).says("gen.py: may belong to another problem").says("--gen gen.py");
    search(&["--gen", "gen.py"]).exits(2).says("brute.py: may belong to another problem");
    search(&["--gen", "gen.py", "--brute", "brute.py"]).exits(1).says("WA");
}
