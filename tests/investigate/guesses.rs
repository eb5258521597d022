//! A search on samples alone: what it guesses, what it admits, and what the user can give it.

use super::{LIST, SUM, problem};
use crate::support::Workspace;

#[test]
fn one_sample_still_gives_many_inputs() {
    let workspace = problem("", &[("main", "v[0].max(7)"), ("brute", "v[0]")]);
    workspace.case("p/1", "7 10\n", "7\n");
    workspace.judge(&["stress", "p", "--runs", "30"]).exits(1).says("n: int(1, 7)  m: int(1, 10)");
    assert_eq!(workspace.read("cases/p/_stress/1.in"), "1 1\n");
}

#[test]
fn a_search_of_the_cases_alone_is_no_pass() {
    let workspace = problem("int(1, 2)", &[("main", "v[0]")]);
    workspace.case("p/1", "1\r\n", "1\n");
    workspace.judge(&["stress", "p", "--runs", "9"]).exits(0).says("in 2 different inputs");
    workspace.case("p/2", "2", "2\n").judge(&["stress", "p", "--runs", "9"]).exits(2).says("shows nothing");
}

#[test]
fn the_tiniest_inputs_come_first() {
    let workspace = problem("int(1, 1e18)", &[("main", "v[0] == 13"), ("brute", "spin(v[0]) < 0")]);
    workspace.judge(&["stress", "p", "--runs", "90"]).exits(1).says("after 13 different inputs");
}

#[test]
fn bounds_end_the_guessing() {
    let workspace = problem("", &[("main", SUM)]);
    workspace.case("p/1", "3\n1 2 3\n", "6\n");
    let slowest = |bounds| workspace.judge(&["stress", "p", "--slowest", "--runs", "2", "--bounds", bounds]);
    slowest("a<=9").exits(2).says("full size of n is not known").says("--bounds \"1<=n<=1000\"");
    slowest("n<=2e3").exits(2).says("2,001 values").says("full size of a is not known");
    slowest("n<=2e3, a<=9").exits(0).says("the lower bounds of n, a were guesses").says("1<=n, 1<=a");
    slowest("1 ≤ n, a < 10^3").exits(0).says("ints(n, 1, 999)").never_says("guess");
    slowest("-5<=a<=5; 2<=n<=4").exits(0).says("n: int(2, 4)").says("ints(n, -5, 5)");
    slowest("x<=5").exits(2).says("no number named `x`").says("it has n, a");
    for bad in ["n<=200,000", "n", "n<=", "", "5<=n<=2"] {
        slowest(bad).exits(2).says("--bounds");
    }
}

#[test]
fn a_chain_of_bounds_bounds_each_name_in_it() {
    let workspace = problem("", &[("main", SUM)]);
    workspace.case("p/1", "7 3\n", "3\n");
    let spec = |bounds| workspace.judge(&["spec", "p", "--bounds", bounds]);
    spec("1<=m<=n<=100").exits(0).says("n: int(1, 100)").says("m: int(1, n)").never_says("guess");
    spec("0 < m < n < 100").exits(0).says("n: int(2, 99)").says("m: int(1, n - 1)");
    spec("1<=n<m<=100").exits(0).says("n: int(1, 99)").says("m: int(n + 1, 100)");
    spec("m<=n<=100, 5<=m").exits(0).says("n: int(5, 100)").says("m: int(5, n)");
}

#[test]
fn a_saved_guess_stays_a_guess_until_its_comment_is_gone() {
    let workspace = problem("", &[("main", &format!("assert!(v[0] != 77); {SUM}"))]);
    workspace.case("p/1", "3\n1 2 3\n", "6\n").judge(&["spec", "p", "--write", "--bounds", "a<=9"]).exits(0);
    let slowest = ["stress", "p", "--slowest", "--runs", "2", "--no-save"];
    workspace
        .judge(&slowest)
        .exits(2)
        .says("full size of n is not known")
        .says("correct problems/p/input.spec");
    workspace.judge(&[&slowest[..], &["--bounds", "n<=50"]].concat()).exits(0);
    for (spec, code, words) in [
        ("n: int(1, 9)\nints(n, 1, 9)\n# not understood: n is odd", 2, "but the spec leaves out"),
        ("n: int(77, 77)\nints(n, 1, 9)\n# not understood: n is even", 2, "may be illegal"),
        ("n: int(77, 77)\nints(n, 1, 9)", 1, "Failed:"),
        ("# int(1, 5)  # guess: bounds of m\nn: int(1, 9)  k: int(1, n)  # guess: bounds of k", 0, "Passed:"),
    ] {
        workspace.file("problems/p/input.spec", spec).judge(&slowest).exits(code).says(words);
    }
}

#[test]
fn a_slow_program_gets_large_inputs_too() {
    let slow = "std::thread::sleep(std::time::Duration::from_millis(30)); assert!(v[0] < 10); 0";
    let workspace = problem("n: int(1, 1000)\nints(n, 1, 9)", &[("main", slow)]);
    // Its 200 tiniest inputs alone would take 6 s.
    workspace.judge(&["stress", "p", "--seed", "1", "--duration", "4s", "--shrink-duration", "1ms"]).exits(1);
}

#[test]
fn few_runs_reach_the_bounds_too() {
    let workspace = problem("n: int(1, 20_000)\nints(n, 1, 9)", &[("main", "assert!(v[0] < 10_000)")]);
    for runs in ["3", "200"] {
        let search = ["stress", "p", "--seed", "1", "--runs", runs, "--no-save", "--shrink-duration", "1ms"];
        workspace.judge(&search).exits(1).says("Found RE");
    }
}

#[test]
fn a_shape_that_fits_by_chance_gives_way_to_the_usual_one() {
    let table: [(&[&str], &str); 3] = [
        (&["3\n20\n63\n10\n"], "repeat n {"),
        (
            &["4 1\n1 2\n2 3\n2 4\n1 2\n", "3 2\n1 2\n2 3\n1 3\n1 2\n", "2 4\n1 2\n1 2\n2 1\n1 2\n1 1\n"],
            "tree(n)",
        ),
        (&["5\n1\n2\n3\n2\n3\n2\n1 3 3 6\n1 5 2 6\n"], "d: int("),
    ];
    for (samples, shape) in table {
        let workspace = Workspace::bare();
        workspace.file("problems/p/main.sh", "echo 0");
        for (number, sample) in samples.iter().enumerate() {
            workspace.case(&format!("p/{number}"), sample, "0\n");
        }
        workspace.judge(&["spec", "p"]).exits(0).says(shape);
    }
}

#[test]
fn a_pass_on_sorted_lists_alone_says_so() {
    let workspace = problem("", &[("main", SUM)]);
    workspace.case("p/1", "7\n2 3 3 5 8 8 9\n", "38\n");
    workspace.judge(&["stress", "p", "--runs", "3"]).exits(0).says("order of a").says("a was always sorted");
}

#[test]
fn bounds_replace_the_numbers_of_a_written_spec_and_keep_its_ties() {
    let workspace = problem("n: int(1, max(5, 6))  k: int(1, n) # n: int(1, 2)\n", &[("main", "0")]);
    let largest =
        |bounds| workspace.judge(&["gen", "p", "--max", "--bounds", bounds]).exits(0).stdout.clone();
    assert_eq!(largest("n<=2*10^5"), "200000 200000\n");
    assert_eq!(largest("k<=100"), "6 6\n");
    assert_eq!(largest("n=9, k<3"), "9 2\n");
    let workspace = problem(LIST, &[("main", "0"), ("generator", "1")]);
    workspace.judge(&["gen", "p", "--bounds", "n<=3"]).exits(2).says("the inputs come from");
}

#[test]
fn a_crash_on_a_guessed_shape_needs_a_reference() {
    let crashing = format!("assert!(v[0] != 2); {SUM}");
    let workspace = problem("", &[("main", &crashing)]);
    workspace.case("p/1", "3\n1 2 3\n", "6\n");
    workspace.judge(&["stress", "p", "--runs", "60"]).exits(2).says("may be illegal").never_says("Failed:");
    workspace.file("problems/p/brute.rs", super::program(SUM));
    workspace.judge(&["stress", "p", "--runs", "60"]).exits(1).says("Failed:");
}

#[test]
fn the_program_chooses_among_the_shapes_that_fit() {
    for (count, list) in [(0, "ints(n, "), (1, "ints(m, ")] {
        let workspace =
            problem("", &[("main", &format!("v[2..][..v[{count}] as usize].iter().sum::<i64>()"))]);
        workspace.case("p/1", "3 3\n4 5 6\n", "15\n");
        workspace.judge(&["spec", "p"]).exits(0).says(list);
        workspace.judge(&["stress", "p", "--runs", "30"]).exits(0).says(list);
    }
}
