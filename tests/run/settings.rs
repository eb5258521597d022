//! Settings: their values, their precedence, and their errors.

use serde_json::json;

use super::echo::{assert_first_case, needs, utf16};
use crate::support::Workspace;

#[test]
fn flags_win_over_the_problem_then_its_groups_then_the_workspace() {
    needs!("cat");
    let workspace = Workspace::new();
    workspace.file("judge.toml", "time_limit = 3\nmemory_limit = 300");
    workspace
        .file("problems/g/defaults.toml", "time_limit = 4")
        .file("problems/g/h/defaults.toml", "time_limit = 5");
    workspace.passing("top", "").passing("g/a", "").passing("g/h/a", "").passing("g/h/own", "time_limit = 6");
    let (files, flags) = (workspace.echo(&[]), workspace.echo(&["-t", "7s", "-m", "100"]));
    for (problem, millis) in [("top", 3000.0), ("g/a", 4000.0), ("g/h/a", 5000.0), ("g/h/own", 6000.0)] {
        assert_eq!(files.problem(problem)["time_limit_ms"], millis);
        assert_eq!(files.problem(problem)["memory_limit_kib"], 300 * 1024);
        assert_eq!(flags.problem(problem)["time_limit_ms"], 7000.0);
        assert_eq!(flags.problem(problem)["memory_limit_kib"], 100 * 1024);
    }
}

#[test]
fn values_are_read_as_people_write_them() {
    needs!("cat");
    let rows = [
        ("", "time_limit_ms", json!(2000.0)),
        ("time_limit = '500ms'", "time_limit_ms", json!(500.0)),
        ("time_limit = '1.5s'", "time_limit_ms", json!(1500.0)),
        ("time_limit = 1.5", "time_limit_ms", json!(1500.0)),
        ("time_factor = 2.5", "time_limit_ms", json!(5000.0)),
        ("", "memory_limit_kib", json!(1 << 20)),
        ("memory_limit = '256MiB'", "memory_limit_kib", json!(256 << 10)),
        ("memory_limit = '256 MB'", "memory_limit_kib", json!(256 << 10)),
        ("memory_limit = 1_024", "memory_limit_kib", json!(1 << 20)),
        ("title = '주사위'", "title", json!("주사위")),
        ("url = 'https://example.com/a'", "url", json!("https://example.com/a")),
    ];
    let workspace = Workspace::new();
    for (index, (settings, ..)) in rows.iter().enumerate() {
        workspace.passing(&index.to_string(), settings);
    }
    let outcome = workspace.echo(&[]);
    for (index, (settings, field, value)) in rows.iter().enumerate() {
        assert_eq!(outcome.exits(0).problem(&index.to_string())[field], *value, "{settings}");
    }
}

#[test]
fn a_mistake_gives_file_line_and_the_nearest_spelling() {
    let rows = [
        ("time_limt = 1", "unknown key `time_limt`; did you mean time_limit?"),
        ("compare = 'token'", "did you mean tokens?"),
        ("protocol = 'katis'", "did you mean kattis?"),
        ("language = 'pipy'", "did you mean pypy?"),
        ("time_factor = { pyton = 3 }", "did you mean python?"),
        ("expect = { 'main.rs' = 'TL' }", "did you mean TLE?"),
        ("expect = { 'main.rs' = 'JE' }", "cannot be expected"),
        ("expect = { 'main.rs' = ['WA', 'SKIP'] }", "cannot be expected"),
        ("expect = { 'main.rs' = [] }", "list at least one verdict"),
        ("expect = { main.rs = 'WA' }", "put the file name in quotes"),
        ("expect = { 'mian.rs' = 'WA' }", "names no solution `mian.rs`; did you mean main.rs?"),
        ("groups.a = { scor = 1 }", "did you mean score?"),
        ("groups.a = { score = 1 }", "group `a` has no cases"),
        ("time_limit = 0", "between 1 ms and 24 hours"),
        ("time_limit = 'fast'", "write a time like"),
        ("time_limit = 2s", "not valid TOML"),
        ("raw =\u{a0}true", "not a plain space"),
        ("raw = true\rtitle = 'A'", "LF or CRLF"),
        ("title = “A”", "use straight quotes"),
        ("memory_limit = 268435456", "a number without a unit is in MiB"),
        ("tolerance = -1", "not negative"),
        ("tolerance = nan", "not negative"),
        ("time_factor = 0", "from 0.01 to 1000"),
        ("raw = 'yes'", "write true or false"),
        ("input_file = '../x'", "without a folder"),
        ("function = 'f()'", "only the function's name"),
        ("rust.edition = 2021", "move it to judge.toml"),
    ];
    let workspace = Workspace::new();
    for (index, (settings, _)) in rows.iter().enumerate() {
        workspace.passing(&index.to_string(), &format!("# A comment.\n{settings}\n"));
    }
    let outcome = workspace.judge(&["list"]);
    for (index, (_, advice)) in rows.iter().enumerate() {
        let place = format!("error: problems/{index}/problem.toml:2: ");
        let line = outcome.exits(2).stderr.lines().find(|line| line.starts_with(&place));
        assert!(line.is_some_and(|line| line.contains(advice)), "{place}{advice}\n{}", outcome.stderr);
    }
}

#[test]
fn absurd_limits_and_tolerances_are_refused_in_every_settings_file() {
    for (setting, advice) in [
        ("time_limit = 100", r#""100ms", or "100s""#),
        ("time_limit = ' 5e2 '", r#""500ms""#),
        ("time_limit = 200_000", r#""200000ms""#),
        ("memory_limit = 16384", r#""16384KiB""#),
        ("tolerance = 1", "abs_tolerance"),
        ("rel_tolerance = 1e6", "like 1e-6"),
    ] {
        for file in ["judge.toml", "problems/g/defaults.toml", "problems/g/p/problem.toml"] {
            let workspace = Workspace::new();
            workspace.passing("g/p", "").file(file, setting);
            workspace.judge(&["list"]).exits(2).says(&format!("{file}:1: ")).says(advice);
        }
    }
}

#[test]
fn absurd_limits_and_tolerances_are_refused_as_flags() {
    let workspace = Workspace::new();
    workspace.passing("p", "");
    for command in ["run", "stress", "bench", "bless"] {
        workspace.judge(&[command, "p", "-t", "100"]).exits(2).says("100ms");
        workspace.judge(&[command, "p", "-m", "262144"]).exits(2).says("262144KiB");
        workspace.judge(&[command, "p", "--tolerance", "1"]).exits(2).says("abs_tolerance");
    }
}

#[test]
fn large_limits_with_a_unit_and_large_absolute_tolerances_are_taken() {
    let workspace = Workspace::new();
    workspace
        .passing("a", "time_limit = 99.9\nmemory_limit = 16383\ntolerance = 0.99")
        .passing("b", "time_limit = '500s'\nmemory_limit = '16384MiB'\nabs_tolerance = 1e6")
        .passing("c", "build_time_limit = 300\nhelper_time_limit = 100");
    workspace.judge(&["list"]).exits(0).says("99.9 s").says("500 s");
}

#[test]
fn a_mistake_in_the_workspaces_settings_stops_everything() {
    for (settings, advice) in [
        ("[rust]\nedition = 2020", "choose from 2015"),
        ("[rust]\ndependancies = {}", "did you mean dependencies?"),
        ("\n[languages.lua]", "needs `extensions` and `run`"),
        ("[languages.c]\ncompile = 'gcc a.c'", "write an array of words"),
        ("[languages.c]\nrun = ['{progam}']", "did you mean {program}?"),
        ("[expect]\ntime_limit = 'WA'", "move it above that line"),
        ("[expect]\n'none.py' = 'WA'", "names no solution"),
    ] {
        let workspace = Workspace::new();
        workspace.passing("p", "").file("judge.toml", settings);
        workspace.judge(&["list"]).exits(2).says("judge.toml:2: ").says(advice);
    }
}

#[test]
fn settings_that_cannot_work_together_are_refused() {
    let rows: [(&str, &[&str], &str); 5] = [
        ("expected_files = false", &[], "add a checker.* or an interactor.*"),
        ("tolerance = 0.1\ncompare = 'unordered'", &[], "cannot be combined"),
        ("function = 'f'\ninput_file = 'a'", &[], "cannot be combined"),
        ("output_file = 'a'", &["interactor"], "an interactor talks over stdin and stdout"),
        ("protocol = 'kattis'", &["interactor", "checker"], "the checker would never run"),
    ];
    for (settings, helpers, advice) in rows {
        let workspace = Workspace::new();
        for helper in helpers {
            workspace.file(&format!("problems/p/{helper}.rs"), "");
        }
        workspace.passing("p", settings).judge(&[]).exits(2).says("problems/p/problem.toml: ").says(advice);
    }
}

#[test]
fn a_settings_file_is_read_however_it_was_saved() {
    let text = "# 설정\ntime_limit = \"3s\"\n";
    for name in
        ["judge.toml", "problems/defaults.toml", "problems/p/problem.toml", "problems/p/Problem.TOML.txt"]
    {
        for bytes in
            [utf16(text), format!("\u{feff}{text}").into_bytes(), text.replace('\n', "\r\n").into_bytes()]
        {
            let workspace = Workspace::new();
            workspace.file("problems/p.rs", "").case("p/1", "", "").file(name, bytes);
            workspace.judge(&["list"]).exits(0).says("3 s");
        }
    }
}

#[test]
fn output_limit_bounds_what_is_printed() {
    needs!("cat");
    let workspace = Workspace::new();
    let (fits, over) = ("x\n".repeat(512), "x\n".repeat(513));
    workspace.problem("p", "output_limit = '1KiB'").case("p/fits", &fits, &fits).case("p/over", &over, &over);
    assert_eq!(workspace.echo(&[]).exits(1).cases(), ["fits AC", "over OLE"]);
}

#[cfg(unix)]
#[test]
fn stack_limit_is_the_memory_limit_unless_set() {
    let workspace = Workspace::new();
    workspace.problem("memory", "memory_limit = 32").case("memory/1", "", "32768");
    workspace.problem("own", "stack_limit = 16").case("own/1", "", "16384");
    workspace.judge(&["*", "--command", "sh -c 'ulimit -s'"]).exits(0).says("2 cases in");
}

#[test]
fn named_files_take_the_place_of_the_streams() {
    needs!("cp", "cat", "sh");
    let workspace = Workspace::new();
    workspace.passing("p", "input_file = 'a.in'\noutput_file = 'a.out'").case("p/2", utf16("2"), "2\n");
    workspace.judge(&["--command", "cp a.in a.out"]).exits(0);
    assert_first_case(
        &workspace.report(&["--command", "cat a.in"]).problem("p"),
        "WA",
        "did not write a.out",
    );
    workspace.judge(&["--command", "sh -c 'cat > a.out'"]).exits(1);

    // Neither an earlier case's answer nor a write to the input may last.
    workspace.case("p/2", "2\n", "1\n");
    let only_the_first = "sh -c 'grep -q 1 a.in && cat a.in > a.out; echo 9 > a.in; true'";
    assert_eq!(workspace.report(&["-j1", "--command", only_the_first]).cases(), ["1 AC", "2 WA"]);
    assert_eq!(workspace.read("cases/p/1.in"), "1\n");
}

#[test]
fn a_crash_is_told_that_stdin_is_empty_where_the_input_is_a_file() {
    needs!("python3");
    let workspace = Workspace::new();
    workspace.file("judge.toml", "input_file = 'a.in'").file("problems/p.py", "input()").case("p/1", "1", "");
    workspace.judge(&["--no-explain"]).exits(1).says("the file a.in, and stdin is empty");
}
