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
    search().exits(0).says("of 300 ms").says("no crash or broken limit in 23 different inputs");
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
fn an_endless_loop_shrinks_to_a_tiny_input() {
    let workspace =
        problem("n: int(1, 2000)\nints(n, 1, 1)", &[("main", "spin(if v[0] > 2 { i64::MAX } else { 1 })")]);
    workspace.case("p/big", format!("500\n{}\n", ["1"; 500].join(" ")), "0\n");
    workspace.judge(&["shrink", "p", "big", "-t", "300ms", "--duration", "5min"]).exits(1).says("TLE");
    assert_eq!(workspace.read("cases/p/_stress/1.in"), "3\n1 1 1\n");
}
