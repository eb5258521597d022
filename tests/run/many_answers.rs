//! Problems with several right answers and no checker, and `judge accept`.

use super::echo::needs;
use crate::support::Workspace;

#[test]
fn another_answer_may_be_right_until_it_is_accepted_for_that_input() {
    needs!("python3");
    let workspace = Workspace::new();
    workspace.file("problems/p/problem.toml", "many_answers = true");
    workspace.file("problems/p/main.py", "print(1, int(input()) - 1)");
    workspace.case("p/1", "4\n", "2 2\n").case("p/2", "2\n", "1 1\n").case("p/3", "6\n", "3 3\n");
    let outcome = workspace.report(&[]);
    assert_eq!(outcome.exits(2).cases(), ["1 JE", "2 AC", "3 JE"]);
    outcome.says("may be right").says("judge accept problems/p/main.py --case 1").says("--helper checker");

    workspace.judge(&["accept", "p", "--case", "1"]).exits(0).says("cases/p/_accepted/");
    let outcome = workspace.report(&["--cached"]);
    assert_eq!(outcome.says("an answer that you accepted").cases(), ["1 AC", "2 AC", "3 JE"]);
    assert_eq!(workspace.read("cases/p/1.out"), "2 2\n");
    workspace.judge(&["accept", "p"]).exits(0).says("case 1 already");
    workspace.judge(&["--cached"]).exits(0);

    // An answer belongs to its input, and can be taken back.
    assert_eq!(
        workspace.case("p/3", "6 \n", "3 3\n").report(&["--cached"]).cases(),
        ["1 AC", "2 AC", "3 JE"]
    );
    std::fs::remove_dir_all(workspace.path("cases/p/_accepted")).unwrap();
    assert_eq!(workspace.report(&["--cached"]).cases(), ["1 JE", "2 AC", "3 JE"]);
}

#[test]
fn accept_keeps_nothing_from_a_crash_or_unasked() {
    needs!("python3");
    let workspace = Workspace::new();
    workspace.file("problems/p/main.py", "print(1)").case("p/1", "", "2\n");
    workspace.judge(&["accept", "p"]).exits(2).says("many_answers");
    workspace.file("problems/p/problem.toml", "many_answers = true");
    workspace.file("problems/p/main.py", "").judge(&["accept", "p"]).exits(2).says("prints nothing");
    workspace.file("problems/p/main.py", "print(1); exit(3)").judge(&["accept", "p"]).exits(2).says("RE");
    assert_eq!(workspace.report(&[]).exits(1).cases(), ["1 RE"]);
    assert!(!workspace.path("cases/p/_accepted").exists());
}

#[test]
fn a_loose_source_keeps_its_answers_among_its_cases() {
    needs!("python3");
    let folder = Workspace::bare();
    folder.file("a.py", "print(1)").file("a.in", "1").file("a.out", "2");
    folder.file("b.py", "print(1)").file("b.in", "1").file("b.out", "3");
    folder.judge(&["accept", "a.py", "--case", "*"]).exits(0);
    folder.report(&["."]).gives("a.py", "AC").gives("b.py", "WA");
}

#[test]
fn stress_neither_blames_nor_clears_an_answer_that_may_be_right() {
    needs!("python3");
    let workspace = Workspace::new();
    workspace.file("problems/p/problem.toml", "many_answers = true").case("p/1", "2\n", "1 1\n");
    workspace.file("problems/p/input.spec", "n: int(2, 9)");
    workspace.file("problems/p/main.py", "print(1, int(input()) - 1)");
    workspace.file("problems/p/brute.py", "print(int(input()) - 1, 1)");
    let outcome = workspace.judge(&["stress", "p", "--seed", "1", "--runs", "20"]);
    outcome.exits(2).says("may be right").says("--helper checker").never_says("WA");
    assert_eq!(std::fs::read_dir(workspace.path("cases/p")).unwrap().count(), 2);
}

#[test]
fn a_pages_advice_to_write_a_checker_is_not_repeated_on_each_run() {
    needs!("python3");
    let folder = Workspace::bare();
    folder.file("a.py", "print(2, 2)");
    let page = "Output\nIf there are several answers, print any.\nSample Input\n4\nSample Output\n2 2\n";
    folder.judge_with_stdin(&["add", "a.py", "--page", "-"], page).exits(0).says("only a checker");
    folder.judge(&["a.py"]).exits(0).never_says("checker");
}
