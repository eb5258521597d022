//! `stress --slowest`, and shrinking an input that breaks the time limit.

use super::{SUM, problem};

#[test]
fn the_one_shape_that_is_slow_is_found() {
    let slow_if_sorted = "spin(if v[0] == 2000 && v[1..].is_sorted() { i64::MAX } else { 1 })";
    let workspace = problem("n: int(1, 2000)\nints(n, 1, 1e9)", &[("main", slow_if_sorted)]);
    let search =
        || workspace.judge(&["stress", "p", "--slowest", "--seed", "1", "--runs", "30", "-t", "300ms"]);
    search().exits(1).says("TLE").says("on 2,001 values");
    assert!(workspace.read("cases/p/_stress/1.in").starts_with("2000\n"));
    workspace.file("problems/p/main.rs", super::program(SUM));
    search().exits(0).says("of 300 ms").says("no crash or broken limit in 2");
}

#[test]
fn equal_values_before_a_larger_one_are_among_the_first_inputs() {
    let is_slow = "v[0] == 50 && v[1..50].iter().all(|x| *x == v[1]) && v[50] > v[1]";
    let workspace = problem("n: int(1, 50)\nints(n, 1, 1e9)", &[("main", &format!("assert!(!({is_slow}))"))]);
    workspace.judge(&["stress", "p", "--slowest", "--runs", "20"]).exits(1).says("on 51 values");
}

#[test]
fn a_tiny_size_beside_a_full_one_is_tried() {
    let spec = "n: int(1, 500)  k: int(0, n)\nincreasing repeat k { int(1, n) }";
    let workspace = problem(spec, &[("main", "assert!(v[0] < 500 || v[1] != 2)")]);
    workspace.judge(&["stress", "p", "--slowest", "--runs", "22"]).exits(1).says("500 2");
}

#[test]
fn a_crash_at_a_guessed_bound_blames_nobody_and_the_search_goes_on() {
    let body = "assert!(v[1] < 9); spin(if v[0] == 7 { i64::MAX } else { 1 })";
    let spec = "n: int(1, 7)\nk: int(9, 9)  # guess: lower bound of k\n";
    let workspace = problem(spec, &[("main", body)]);
    let search =
        ["stress", "p", "--slowest", "--seed", "1", "--runs", "48", "-t", "100ms", "--no-save", "-j1"];
    workspace.judge(&search).exits(2).says("may be illegal");
    workspace.file("problems/p/input.spec", spec.replace("int(9, 9)", "int(1, 9)"));
    workspace.judge(&search).exits(1).says("TLE").says("also crashed");
    workspace.file("problems/p/input.spec", "n: int(7, 7)\nint(1, 1)\n# not understood: n is even");
    workspace.judge(&search).exits(2).says("TLE").says("may be illegal");
}

#[test]
#[cfg(target_os = "linux")]
fn a_near_miss_or_a_few_inputs_are_no_pass() {
    // The first number in this file is the CPU time so far, in nanoseconds.
    let busy = r#"while std::fs::read_to_string("/proc/self/schedstat").unwrap().split(' ').next().unwrap().parse::<i64>().unwrap() < v[0] {}"#;
    let workspace = problem("n: int(1, 7e8)", &[("main", busy)]);
    let slowest =
        |flags: &[&str]| workspace.judge(&[&["stress", "p", "--slowest", "-t", "1s"], flags].concat());
    slowest(&["--runs", "1"]).exits(2).says("main.rs came close to the time limit");
    slowest(&["--duration", "1ms", "--bounds", "n<=9"]).exits(2).says("too few to be sure");
}

#[test]
fn a_generator_must_reach_full_size() {
    let workspace = problem("", &[("main", SUM)]);
    for (count, code) in [("3", 2), ("size", 0), ("20_000", 0)] {
        let generator = format!(
            r#"fn main() {{
                let [seed, size] = [1, 2].map(|at| std::env::args().nth(at).unwrap().parse::<usize>().unwrap());
                println!("{{}}\n{{}}{{}}", {count}, "1 ".repeat({count} - 1), (seed + size) % 10);
            }}"#
        );
        workspace.file("problems/p/generator.rs", generator);
        let outcome = workspace.judge(&["stress", "p", "--slowest", "--runs", "4"]);
        outcome.exits(code);
        if code == 2 {
            outcome.says("generator.rs may never make an input of full size");
        }
    }
}

#[test]
fn an_endless_loop_shrinks_to_a_tiny_input() {
    let workspace =
        problem("n: int(1, 2000)\nints(n, 1, 1)", &[("main", "spin(if v[0] > 2 { i64::MAX } else { 1 })")]);
    workspace.case("p/big", format!("500\n{}\n", ["1"; 500].join(" ")), "0\n");
    workspace.judge(&["shrink", "p", "big", "-t", "150ms", "--duration", "5min"]).exits(1).says("TLE");
    assert_eq!(workspace.read("cases/p/_stress/1.in"), "3\n1 1 1\n");
}
