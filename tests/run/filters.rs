//! Choosing problems, solutions and cases, and judging something else in their place.

use super::echo::needs;
use crate::support::{Outcome, SUM, Workspace};

fn contest() -> Workspace {
    let workspace = Workspace::new();
    for file in [
        "abc/a.py",
        "abc/a.rs",
        "abc/b.py",
        "abcd.py",
        "d[1]/main.py",
        "d[1]/solutions/x.py",
        "d[1]/brute.py",
    ] {
        workspace.file(&format!("problems/{file}"), "");
    }
    for problem in ["abc/a", "abc/b", "abcd", "d[1]"] {
        workspace.case(&format!("{problem}/1"), "1\n", "1\n");
    }
    workspace
}

#[test]
fn filters_choose_problems_and_solutions() {
    let workspace = contest();
    let rows: &[(&[&str], &str)] = &[
        (&["abc/a"], "abc/a.py abc/a.rs"),
        (&["abc"], "abc/a.py abc/a.rs abc/b.py"),
        (&["abc/", "abc/b"], "abc/a.py abc/a.rs abc/b.py"),
        (&["ABCD"], "abcd.py"),
        (&["*/b", "abc?"], "abc/b.py abcd.py"),
        (&["d[1]"], "d[1]/main.py d[1]/solutions/x.py"),
        (&["problems/abc/a.rs"], "abc/a.rs"),
        (&["./problems/d[1]/solutions/x.py"], "d[1]/solutions/x.py"),
        (&["./problems/d[1]/solutions"], "d[1]/main.py d[1]/solutions/x.py"),
        (&["problems/abc/*.py"], "abc/a.py abc/b.py"),
        (&["cases/abcd"], "abcd.py"),
        (&["-C", "problems/abc", "b"], "abc/b.py"),
        (&["-C", "problems/abc", "a.rs"], "abc/a.rs"),
        (&["--exclude", "abc", "--exclude", "d*"], "abcd.py"),
        (&["abc", "--exclude", "problems/abc/a.py"], "abc/a.rs abc/b.py"),
        (&["--exclude", "*.py"], "abc/a.rs"),
    ];
    for (args, wanted) in rows {
        let listed = workspace.judge(&[&["list"], *args].concat());
        let sources: Vec<_> =
            listed.exits(0).stdout.lines().filter_map(|line| line.strip_prefix("  problems/")).collect();
        assert_eq!(sources.join(" "), *wanted, "{args:?}");
    }
}

#[test]
fn a_filter_that_matches_nothing_is_an_error_even_beside_one_that_does() {
    let workspace = contest();
    for (filter, error) in [
        ("abcf", "abcf: matches no problem; did you mean abc"),
        ("z*", "z*: matches no problem"),
        ("", "matches no problem"),
        ("a[", "not a valid glob"),
        ("problems/d[1]/brute.py", "not one of a problem's solutions"),
    ] {
        workspace.judge(&["list", "abcd", filter]).exits(2).says(error);
    }
    workspace.judge(&["abcd", "--exclude", "abcd"]).exits(2).says("remove an --exclude");
    workspace.judge(&["abcd", "--exclude", "problems/abcd.py"]).exits(2);
}

#[test]
fn case_chooses_by_name_group_or_glob() {
    needs!("cat");
    let workspace = Workspace::new();
    for name in ["1", "10", "large/1", "large/2", "x[1]"] {
        workspace.problem("p", "").case(&format!("p/{name}"), "", "");
    }
    for (pattern, wanted) in
        [("1", "1 AC"), ("1*", "1 AC,10 AC"), ("large", "large/1 AC,large/2 AC"), ("x[1]", "x[1] AC")]
    {
        assert_eq!(workspace.echo(&["--case", pattern]).exits(0).cases().join(","), wanted);
    }
    let outcome = workspace.echo(&["--case", "1", "--case", "larg/1"]);
    assert_eq!(outcome.exits(2).says("did you mean large/1?").cases(), ["1 AC"]);
}

#[test]
fn case_takes_a_file_of_the_case_and_a_path_picks_within_its_problem() {
    needs!("cat");
    let workspace = Workspace::new();
    for problem in ["p", "q"] {
        workspace.problem(problem, "").case(&format!("{problem}/1"), "", "");
        workspace.case(&format!("{problem}/large/1"), "", "");
    }
    for (file, wanted) in [
        ("1.in", "1 AC,1 AC"),
        ("cases/q/1.out", "1 AC"),
        ("cases/p/large", "large/1 AC"),
        ("l*/*.in", "large/1 AC,large/1 AC"),
        ("./cases/p/large/1.in", "large/1 AC"),
    ] {
        assert_eq!(workspace.echo(&["--case", file]).exits(0).cases().join(","), wanted);
    }
    workspace.echo(&["--exclude", "q", "--case", "cases/q/1.in"]).exits(2).says("no such case");
}

#[test]
fn a_solution_and_a_folder_of_cases_need_no_workspace_and_leave_nothing_behind() {
    let workspace = Workspace::bare();
    workspace.file("a.rs", SUM).file("tests/1.in", "1 2").file("tests/1.out", "3");
    let mut command = workspace.command(&["--solution", "a.rs", "--cases", "tests"]);
    Outcome::from(command.env("XDG_CACHE_HOME", workspace.temp()).output().unwrap())
        .exits(0)
        .says("AC   a.rs");
    assert_eq!(std::fs::read_dir(workspace.root()).unwrap().count(), 2);
}

#[test]
fn a_substitute_keeps_the_problems_settings() {
    needs!("python3");
    let workspace = Workspace::new();
    workspace
        .problem("p", "ignore_case = true\n[groups.g]\nscore = 1")
        .case("p/g/1", "", "YES")
        .passing("q", "");
    workspace.file("try.py", "print('yes')").file("more/7.in", "").file("more/7.out", "Yes");
    assert_eq!(workspace.report(&["p", "--solution", "try.py"]).exits(0).each("source"), ["try.py"]);
    assert_eq!(
        workspace.report(&["p", "--solution", "try.py", "--cases", "more"]).exits(0).cases(),
        ["7 AC"]
    );
    workspace.judge(&["--solution", "try.py"]).exits(2).says("are for one problem");
    workspace.judge(&["--cases", "more"]).exits(2).says("are for one problem");
}

#[test]
fn a_command_is_split_without_a_shell_and_its_files_are_found() {
    needs!("cat", "echo");
    let workspace = Workspace::bare();
    workspace.file("my answer.txt", "$HOME; a\n").file("t/1.in", "").file("t/1.out", "$HOME; a\n");
    for command in ["cat 'my answer.txt'", "echo $HOME; a"] {
        workspace.judge(&["--command", command, "--cases", "t"]).exits(0);
    }
}

#[test]
fn a_substitute_that_cannot_be_used_says_why() {
    let workspace = Workspace::new();
    workspace.passing("p", "").file("a.hs", "");
    for (flag, value, error) in [
        ("--solution", "gone.rs", "gone.rs: no such file"),
        ("--solution", "a.hs", "a.hs: not in a known language"),
        ("--command", "no-such-program", "was not found"),
        ("--command", "a 'b", "a quote is not closed"),
        ("--command", "", "is empty"),
        ("--cases", "gone", "gone: no such folder"),
    ] {
        workspace.judge(&[flag, value]).exits(2).says(error);
    }
}
