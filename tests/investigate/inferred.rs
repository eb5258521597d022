//! `spec`, and the commands that infer a spec where there is none.

use super::{LIST, SUM, problem, program};
use crate::support::Workspace;

const STATEMENT: &str =
    "## Input\n\nAn integer n (1 ≤ n ≤ 2·10^5), and then n integers a_i (1 ≤ a_i ≤ 10^9).\n";
const WRONG_FROM_FIVE: &str = "v[1..].iter().take(4).sum::<i64>()";

fn with_statement(programs: &[(&str, &str)]) -> Workspace {
    let workspace = problem("", programs);
    workspace.file("problems/p/README.md", STATEMENT).case("p/1", "2\r\n3 4\r\n", "7\n");
    workspace
}

#[test]
fn a_spec_is_printed_and_written_over_nothing() {
    let workspace = with_statement(&[("main", SUM)]);
    let spec = "# Inferred from 1 case and README.md\nn: int(1, 2e5)\nints(n, 1, 1e9)\n";
    assert_eq!(workspace.judge(&["spec", "p"]).exits(0).stdout, spec);
    assert!(workspace.judge(&["gen", "p", "--set", "n=3"]).exits(0).stdout.starts_with("3\n"));
    assert!(!workspace.path("problems/p/input.spec").exists());
    workspace.judge(&["spec", "p", "--write"]).exits(0);
    assert_eq!(workspace.read("problems/p/input.spec"), spec);
    workspace
        .file("problems/p/input.spec", "int(1, 2)")
        .judge(&["spec", "p", "--write"])
        .exits(2)
        .says("left as it is");
    assert_eq!(workspace.read("problems/p/input.spec"), "int(1, 2)");
}

#[test]
fn a_statement_in_html_gives_its_bounds() {
    let workspace = problem("", &[("main", SUM)]);
    let page = "<p><strong>Constraints:</strong></p>\n<ul>\n<li><code>1 &lt;= nums1.length &lt;= 10<sup>5</sup></code></li>\n\
                <li><code>0 &lt;= nums1[i] &lt;= 99</code></li>\n</ul>\n";
    workspace
        .file("problems/p/README.md", page)
        .file("problems/p/problem.toml", "function = \"f\"\narguments = [\"nums1\"]")
        .case("p/1", "[3,3]\n", "6\n");
    workspace.judge(&["spec", "p"]).exits(0).says("int(1, 1e5)\nints(nums1_length, 0, 99)");
}

#[test]
fn without_a_statement_many_tests_still_shrink_to_one() {
    let workspace = problem("", &[("main", "!v.contains(&8)"), ("brute", "true")]);
    workspace.case("p/1", "3\n2\n5 9\n3\n6 7 9\n4\n5 5 6 7\n", "true\n");
    workspace.judge(&["stress", "p", "--seed", "1", "--runs", "500"]).exits(1);
    assert!(workspace.read("cases/p/_stress/1.in").starts_with("1\n1\n8\n"));
    workspace
        .judge(&["stress", "p", "--slowest", "--runs", "2"])
        .exits(2)
        .says("full size of n, a is not known");
}

#[test]
fn a_find_is_no_case_and_what_crashes_the_reference_is_dropped() {
    let picky = format!("assert!(v[0] != 1 && v[0] != 5); {SUM}");
    let workspace = with_statement(&[("main", WRONG_FROM_FIVE), ("brute", &picky)]);
    let found = workspace.judge(&["stress", "p", "--seed", "1", "--runs", "2000"]);
    found.exits(1).says("ints(n, 1, 1e9)").says("dropped as invalid").says("the spec is inferred");
    assert_eq!(workspace.read("cases/p/_stress/1.in"), "6\n1 1 1 1 1 1\n");
    assert!(!workspace.path("cases/p/stress").exists());
}

#[test]
fn a_file_where_it_lies_takes_its_reference_and_spec_from_flags() {
    let folder = Workspace::bare();
    folder
        .file("contest/a.rs", program(WRONG_FROM_FIVE))
        .file("contest/slow.rs", program(SUM))
        .file("contest/a.spec", LIST);
    let stress = |spec| {
        folder.judge(&[
            "stress",
            "contest/a.rs",
            "--brute",
            "contest/slow.rs",
            "--spec",
            spec,
            "--runs",
            "2000",
        ])
    };
    stress("contest/a.spec").exits(1).says("expected 5, found 4");
    stress("contest/b.spec").exits(2).says("--spec contest/b.spec: no such file");
}

#[test]
fn advice_for_a_file_where_it_lies_can_be_followed() {
    let folder = Workspace::bare();
    folder.file("a.rs", program(SUM)).file("b.rs", program(SUM)).file("list.spec", LIST);
    for command in ["stress", "gen", "validate"] {
        let refused = folder.judge(&[command, "a.rs"]);
        assert!(!refused.exits(2).says("/input.spec is missing").text().contains("problems/"));
    }
    folder
        .judge(&["stress", "a.rs", "--spec", "list.spec", "--runs", "3"])
        .exits(0)
        .says("add a slow, correct solution as tests/a/brute.*");
    let made = folder.judge(&["gen", "a.rs", "--spec", "list.spec", "--set", "n=3"]);
    assert!(made.exits(0).stdout.starts_with("3\n"));
    folder.judge(&["bench", "a.rs", "--spec", "list.spec", "--set", "n=3", "--runs", "1"]).exits(0);
    folder.file("a.in", "1\n0\n").file("a.out", "0\n");
    folder.judge(&["validate", "a.rs", "--spec", "list.spec"]).exits(1).says("below the lower bound 1");
    folder
        .file("own/main.rs", program(SUM))
        .judge(&["stress", "own/main.rs"])
        .exits(2)
        .says("own/input.spec is missing");
}

#[test]
fn the_advice_on_keeping_a_find_can_be_followed() {
    let folder = Workspace::bare();
    folder.file("a.rs", program("v[1]")).file("right.rs", program(SUM));
    folder.file("a.in", "2\n5 0\n").file("a.out", "5\n");
    let text = folder.judge(&["stress", "a.rs", "--brute", "right.rs", "--seed", "1"]).exits(1).text();
    let keep = text.split_once("keep │ judge ").unwrap().1.lines().next().unwrap();
    folder.judge_with_stdin(&keep.split(' ').collect::<Vec<_>>(), "1\n").exits(0);
    folder.judge(&["a.rs", "--no-explain"]).exits(1).says("1/2 cases").says("expected 1, found 0");
}

#[test]
fn a_miss_counts_only_the_different_inputs_that_were_compared() {
    let workspace = problem("int(1, 2)", &[("main", "v[0]"), ("validator", "assert_eq!(v[0], 1)")]);
    workspace.file("right.rs", program("1")).file("wrong.rs", program("0"));
    let passed = workspace.judge(&["stress", "p", "--solution", "right.rs", "--runs", "40", "--seed", "1"]);
    passed.exits(0).says("dropped as invalid").says("no failure in 1 different input of up to 1 value");
    workspace
        .judge(&["stress", "p", "--solution", "wrong.rs", "--runs", "40"])
        .exits(1)
        .says("wrong.rs and problems/p/main.rs disagree");
}

#[test]
fn what_a_spec_probably_does_not_mean_gets_a_note() {
    for (spec, note) in [("string(3, \"a–z\")", "write a-z"), ("choice(1,000, 2,000)", "write 1_000")] {
        problem(spec, &[("main", "0")]).judge(&["gen", "p", "--seed", "1"]).exits(0).says(note);
    }
}
