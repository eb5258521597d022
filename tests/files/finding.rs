//! Which cases belong to which source.

use super::{SUM, everything_in, judge, listed, report};
use crate::support::{Workspace, have};

/// A name with a `|` stands for a pair: `a.in|out`, `in1.txt|out1.txt`.
fn folder_of(names: &str) -> Workspace {
    let folder = Workspace::bare();
    for name in names.split_whitespace() {
        match name.split_once('|') {
            Some((input, "out")) => folder.file(input, "1 2").file(&input.replace(".in", ".out"), "3"),
            Some((input, expected)) => folder.file(input, "1 2").file(expected, "3"),
            None => folder.file(name, SUM),
        };
    }
    folder
}

#[test]
fn cases_are_found_in_each_layout_and_go_to_no_other_source() {
    for (names, found) in [
        ("a.py b.py a.in|out a2.in|out A-3.in|out b.in1|b.ans1", "a.py: a A-3 a2 b.py: b1"),
        ("a.py a1.py a1.in|out a_input1.txt|a_output1.txt a2.in|out", "a.py: a1 a2 a1.py: a1"),
        ("1.py 2.py 1.in|out 12.in|out", "1.py: 1"),
        ("a.py b.py a/1.in|out tests/a/1.in|out cases/B/2.in|out", "a.py: 1 a/1 b.py: 2"),
        ("x/main.py x/tests/sample-1.in|out y/y.py y/test/1.in|out", "x/main.py: sample-1 y/y.py: 1"),
        (
            "sum.py gen.py tempCodeRunnerFile.py input.txt|output.txt samples/in/7|samples/out/7",
            "sum.py: 1 7",
        ),
        ("a.py a.in|out b.in|out tests/b/1.in|out", "a.py: a"),
        ("a.py b.py test/1.in|out 2.in|out", "a.py: 2 1 b.py: 2 1"),
        ("x.py y.py a.in|out b.in|out", ""),
        ("s1.py s2.py run.py 1.in|out tests/s1/7.in|out", "s1.py: 7 1 s2.py: 1"),
        ("a.py a_new.py a_plus_b.py a_brute.py b.py a.in|out b.in|out", "a.py: a a_new.py: a b.py: b"),
        ("main.py 10.py 11.py input.txt|output.txt 10.in|out 11.in|out", "10.py: 10 11.py: 11 main.py: 1"),
        (
            "sol.py tests/1.in|out tests/large/1.in|out tests/sol/stress/4.in|out",
            "sol.py: stress/4 1 large/1",
        ),
        ("main.py 1.in|out 2/input.txt|2/output.txt hidden/3.in|out input.spec", "main.py: 1 2 hidden/3"),
        ("a.py a.in|out input.txt requirements.in x/tidy.py x/notes.in", "a.py: a"),
        ("main.py b.py b.in|out tests/1.in|out", "b.py: b 1 main.py: 1"),
        ("sum_brute.py sum_fast.py spell_checker.py 1.in|out", "spell_checker.py: 1 sum_fast.py: 1"),
        ("a.py sample_input(1).txt|sample_output(1).txt input(2).txt|output(2).txt", "a.py: (2) sample(1)"),
        ("a.py b.py a.in|out tests/a1.in|out", "a.py: a tests/a1"),
    ] {
        assert_eq!(listed(&folder_of(names), "."), found, "{names}");
    }
}

#[test]
fn cases_that_seem_to_be_another_problems_are_named() {
    let folder = folder_of("a.py a.in|out big.in|out tests/a/1.in|out tests/d/1.in|out");
    judge(&folder, &["list", "a.py"]).exits(0).says("note: big.in, tests/d/1.in: left out");
    judge(&folder, &["tests/a/1.in"]).exits(2).says("this is a case file");
}

#[test]
fn pairs_that_no_source_owns_are_named() {
    for (names, unjudged) in [
        ("a.py b.py a.in|out b.in|out test/1.in|out input.txt|output.txt", "input.txt, test/1.in"),
        ("a.py b.py a.in|out b.in|out in/1|out/1 data/secret/1.in|out", "data/secret/1.in, in/1"),
        ("a.py 1.in|out extra/1.in|out", "extra/1.in"),
        ("a.py b.py a.in|out b.in|out b/1.in|out c/c.py c/1.in|out input.txt", ""),
    ] {
        let folder = folder_of(names);
        let text = judge(&folder, &["list", "a.py"]).exits(if unjudged.is_empty() { 0 } else { 2 }).text();
        let error = text.lines().find_map(|line| line.strip_prefix("error: ")?.split_once(": not judged"));
        assert_eq!(error.map_or("", |(files, _)| files), unjudged, "{names}");
        judge(&folder, &["list", "a.py", "--allow-skips"]).exits(0).says(unjudged);
    }
}

#[test]
fn a_source_that_fails_a_scratch_pair_is_blamed_only_if_it_is_named() {
    if !have("python3") {
        return;
    }
    let folder = folder_of("a.py input.txt|output.txt");
    folder.file("b.py", "print(7)");
    report(&folder, &["."]).exits(2).gives("a.py", "AC").gives("b.py", "SKIP").says("b.py: not judged");
    judge(&folder, &[".", "--allow-skips"]).exits(0).says("answer from output.txt");
    judge(&folder, &["b"]).exits(1);
    folder.file("a2.py", "print(7)");
    std::fs::remove_file(folder.path("b.py")).unwrap();
    report(&folder, &["."]).exits(1).gives("a2.py", "WA");
}

#[test]
fn what_is_found_and_not_used_fails_the_gate() {
    for (names, said) in [
        ("a.py b.py a.in|out b.in|out checker.py", "checker.py: not used"),
        ("b.py 1.in|out a_brute.py", "a_brute.py: not used"),
        ("1.py 3.py 1.in|out 2.in|out 3.in|out", "2.in: not judged"),
        ("a.py b.py c.py a.in|out b.in|out checker.py", "checker.py: not used"),
        ("main.py 1.in|out spj.py", "spj.py: not used"),
        ("a.py a.in|out b/main.hs b/1.in|out", "b/main.hs: not judged"),
        ("problems/a/main.py problems/a/fast.py cases/a/1.in|out", "fast.py: neither judged nor used"),
        ("problems/a/main.py problems/a/2.in|out cases/a/1.in|out", "2.in: not judged"),
    ] {
        let folder = folder_of(names);
        judge(&folder, &["list", ".", "--allow-skips"]).exits(0).says(said);
        judge(&folder, &["list", "."]).exits(2).says(said);
    }
}

#[test]
fn a_report_replaces_no_file_that_the_run_reads() {
    let folder = folder_of("a.py input.txt|output.txt tests/a/in2.txt");
    for path in ["output.txt", "input.txt", "tests/a/out2.txt"] {
        judge(&folder, &["a.py", "--markdown", path]).exits(2).says("a report there would overwrite");
    }
    assert_eq!(folder.read("output.txt"), "3");
    assert!(!folder.path("tests/a/out2.txt").exists());
}

#[test]
fn a_file_is_judged_and_nothing_is_written_beside_it() {
    if !have("python3") {
        return;
    }
    let folder = folder_of("a.py a.in|out deep/b.py deep/b.in|out");
    folder.file("deep/b.out", "4");
    let before = everything_in(&folder);
    judge(&folder, &["a.py"]).exits(0).says("AC   a.py");
    judge(&folder, &["."]).exits(1).says("judge deep/b.py --case b");
    assert_eq!(report(&folder, &[".", "--failed"]).cases(), ["b WA"]);
    judge(&folder, &[".", "--exclude", "deep/"]).exits(0);
    judge(&folder, &[]).exits(2).says("`judge .`");
    judge(&folder, &["a"]).exits(0).says("AC   a.py");
    judge(&folder, &["deep/b.in"]).exits(2).says("did you mean deep/b.py?");
    assert_eq!(everything_in(&folder), before);
}

#[test]
fn sources_without_cases_are_counted_but_modules_and_tools_are_not() {
    if !have("python3") {
        return;
    }
    let folder = folder_of("a.in|out b.py c.py brute.py _old.py venv/pyvenv.cfg venv/x.py");
    folder.file("a.py", "import util").file("util.py", SUM);
    judge(&folder, &["."]).exits(2).says("AC   a.py").says("2 sources have no cases").never_says("b.py");
    judge(&folder, &[".", "-v", "--allow-skips"]).exits(0).says("not judged: b.py, c.py\n");
    judge(&folder, &["b.py", "--allow-skips"]).exits(2).says("`judge add b.py`");
}

#[test]
fn what_a_source_made_itself_is_never_its_answer() {
    if !have("python3") {
        return;
    }
    let folder = folder_of("x/a.py x/a.in|out y/input.txt|y/output.txt z/a.py z/a.in1|z/a.ans1");
    folder.file("x/a.out", b"\x7fELF...").file("z/a.out1", "4");
    folder.file("y/a.py", format!("{SUM}# locally: open('output.txt', 'w')"));
    let outcome = report(&folder, &["."]);
    assert_eq!(outcome.says("add a.ans").cases(), ["a JE", "1 JE", "a1 AC"]);
}

#[test]
fn an_output_is_known_however_its_name_is_spelled_and_the_answer_gets_another() {
    if !have("python3") {
        return;
    }
    for (code, output, answer) in [
        (r#"freopen("./output.txt", "w", stdout);"#, "output.txt", "ans.txt"),
        (r#"freopen("C:\\cp\\Output.txt", "w", stdout);"#, "output.txt", "ans.txt"),
        (r#"#include "lib/files.h""#, "output.txt", "ans.txt"),
        (r#"string task = "sum"; freopen((task + ".out").c_str(), "w", stdout);"#, "sum.out", "sum.ans"),
        (r#"sprintf(path, "%s.out", "sum");"#, "sum.out", "sum.ans"),
        ("#define files(x) freopen(#x \".out\", \"w\", stdout)\nfiles(sum);", "sum.out", "sum.ans"),
    ] {
        let folder = folder_of("sum.py");
        folder
            .file("sum.cpp", code)
            .file("lib/files.h", "#include <deep.h>")
            .file("judge.toml", "include = ['lib']");
        folder.file("lib/deep.h", r#"freopen("output.txt", "w", stdout);"#);
        folder.file(&output.replace("out", "in"), "1 2").file(output, "3");
        judge(&folder, &["sum.py"]).exits(2).says("sum.cpp names").says(&format!("add {answer}"));
        judge(&folder, &["bless", "sum.py"]).exits(0).says(answer);
        judge(&folder, &["sum.py"]).exits(0);
    }
    let folder = folder_of("a.py tests/1.in|out tests/2.in|out");
    folder.file("a.cpp", r#"freopen("tests/1.out", "w", stdout); freopen("2.out", "w", stderr);"#);
    for flags in [&["a.py"][..], &["a.py", "--cases", "tests"]] {
        assert_eq!(report(&folder, flags).says("a.cpp names tests/1.out").cases(), ["1 JE", "2 AC"]);
    }
    let folder = folder_of("a.py a.in|out");
    folder.file("a.cpp", r#"void files(string s) { open(s + ".out"); } int f(int c) { return c - 'a'; }"#);
    judge(&folder, &["a.py"]).exits(0);
}

#[test]
fn a_folder_of_one_problem_has_its_settings_and_its_checker() {
    if !have("python3") {
        return;
    }
    let folder = folder_of("main.py test/1.in|out");
    folder.file("problem.toml", "time_limit = 7\nprotocol = \"exit-code\"").file("checker.py", "exit(1)");
    judge(&folder, &["."]).exits(1).says("WA   main.py").says("of 7 s");
}

#[test]
fn a_workspace_lends_its_settings_and_keeps_its_names() {
    if !have("python3") {
        return;
    }
    let folder = folder_of("w/problems/a.py w/cases/a/1.in|out w/a/x.py w/round/b.py w/round/b.in|out");
    folder.file("w/judge.toml", "time_limit = 7");
    let outcome = report(&folder, &["-C", "w", "a", "round"]);
    outcome.exits(0).gives("problems/a.py", "AC");
    assert_eq!(outcome.solution("round/b.py")["time_limit_ms"], 7000.0);
    assert_eq!(report(&folder, &["-C", "w/round", "."]).cases(), ["b AC"]);
    report(&folder, &["-C", "w/a", "."]).exits(0).gives("problems/a.py", "AC");
    folder.file("w/c.py", SUM);
    judge(&folder, &["-C", "w", "."]).exits(0).says("note: c.py: not judged");
    judge(&folder, &["w/problems/a.py"]).exits(2).says("`judge -C w`");
    judge(&folder, &["list", "."]).exits(2).says("w/problems: belongs to a workspace");
}

#[test]
fn add_and_bless_write_where_the_next_run_looks() {
    if !have("python3") {
        return;
    }
    let folder = folder_of("a.py b.py b/1.in|out _new");
    folder.file("_new", "4 5\n").file("a.in", "1 1");
    judge(&folder, &["add", "a.py", "--input", "_new"]).exits(0).says("judge bless a.py");
    judge(&folder, &["add", "b.py", "--input", "_new"]).exits(0);
    judge(&folder, &["bless", "."]).exits(0);
    assert_eq!(["tests/a/1.out", "a.out", "b/2.out"].map(|file| folder.read(file)), ["9\n", "2\n", "9\n"]);
    assert_eq!(report(&folder, &["."]).cases(), ["1 AC", "a AC", "1 AC", "2 AC"]);
}

#[test]
fn the_advice_on_keeping_an_inferred_spec_can_be_followed() {
    let folder = folder_of("a.py a.in|out b.py one/main.py one/1.in|out");
    judge(&folder, &["gen", "a.py"]).exits(0).says("`judge spec a.py --write`");
    judge(&folder, &["spec", "a.py", "--write"]).exits(0).says("tests/a/input.spec");
    judge(&folder, &["gen", "a.py"]).exits(0).never_says("there is no input.spec");
    judge(&folder, &["gen", "one/main.py"]).exits(0).says("`judge spec one/main.py --write`");
    judge(&folder, &["spec", "one/main.py", "--write"]).exits(0).says("one/input.spec");
}

#[test]
fn approaches_stand_side_by_side() {
    if !have("python3") {
        return;
    }
    let folder = folder_of("x/s1.py x/1.in|out x/tests/s1/7.in|out y/b.py y/b.in|out");
    folder.file("x/s2.py", "print(3)").file("x/2.in", "2 2").file("x/2.out", "4");
    let outcome = judge(&folder, &[".", "--no-explain", "--html", "_page.html"]);
    outcome.exits(1).says("2 approaches in x\n").says("  1     2     7     slowest\n");
    outcome.says("AC   s1.py  AC    AC    AC  ").says("WA   s2.py  AC    WA    -   ");
    assert_eq!(folder.read("_page.html").matches("<section class=\"card problem\">").count(), 2);
    report(&folder, &["bench", "x", "--runs", "1"]).exits(1).gives("s1.py", "AC").gives("s2.py", "WA");
    judge(&folder, &["bench", "."]).exits(2).says("more than one problem fits");
}
