//! `judge list` and `judge exec`.

use super::echo::needs;
use crate::support::{SUM, Workspace};

#[test]
fn list_shows_what_would_be_judged_without_building() {
    let workspace = Workspace::new();
    let settings =
        "title = 'Dice'\ntime_limit = 1.5\nmemory_limit = 256\ntolerance = 1e-6\nexpect.'main.rs' = 'TLE'";
    workspace.passing("dice", settings).case("dice/large/7", "", "");
    let shown =
        "dice  2 cases, 1.5 s, 256 MiB, tokens within 1e-6  Dice\n  problems/dice/main.rs  expects TLE\n";
    assert_eq!(workspace.judge(&["list"]).exits(0).stdout, shown);
    workspace.judge(&["list", "-v"]).says("case large/7");
    assert!(!workspace.path("target/judge/build").exists());
}

#[test]
fn list_counts_the_cases_of_a_problem_with_no_solution() {
    let workspace = Workspace::new();
    workspace.file("problems/p/problem.toml", "").case("p/1", "", "");
    workspace.judge(&["list"]).exits(2).says("p  1 case");
}

#[test]
fn exec_builds_and_hands_over_the_streams_even_without_cases() {
    let workspace = Workspace::new();
    workspace.file("problems/p/main.rs", SUM).file("problems/p/solutions/other.rs", "broken");
    let outcome = workspace.judge_with_stdin(&["exec", "p"], "20 22");
    assert_eq!(outcome.exits(0).text(), "42\n");
    assert_eq!(workspace.judge_with_stdin(&["-C", "problems/p", "exec"], "1").stdout, "1\n");
    workspace.judge_with_stdin(&["exec", "p"], "x").exits(101).says("panicked");
    workspace.judge(&["exec", "problems/p/solutions/other.rs"]).exits(1).says("other.rs does not compile");
}

#[test]
fn exec_says_which_of_several_equal_solutions_it_runs() {
    needs!("python3");
    let workspace = Workspace::new();
    workspace
        .file("problems/p.py", "print('python')")
        .file("problems/p.rs", "")
        .file("judge.toml", "input_file = 'a.in'");
    assert_eq!(
        workspace.judge(&["exec", "p"]).says("running problems/p.py").says("uses a.in").stdout,
        if cfg!(windows) { "python\r\n" } else { "python\n" }
    );
}

#[test]
fn exec_never_runs_another_program_than_the_one_named() {
    let workspace = Workspace::new();
    workspace.problem("a", "").problem("b", "").file("problems/a/brute.rs", "");
    workspace.judge(&["exec"]).exits(2).says("more than one problem fits");
    workspace.judge(&["exec", "c"]).exits(2).says("matches no problem");
    workspace.judge(&["exec", "problems/a/brute.rs"]).exits(2).says("not one of a problem's solutions");
}
