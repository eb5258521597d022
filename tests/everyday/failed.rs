//! `--failed`.

use super::with_sum;

#[test]
fn runs_only_what_failed_until_it_passes() {
    let workspace = with_sum();
    workspace.case("sum/1", "1", "1").case("sum/2", "2", "0").case("sum/3", "3", "0");
    workspace.judge(&["--failed"]).exits(1).says("ran everything");
    workspace.judge(&["--case", "1"]).exits(0);
    workspace.case("sum/2", "2", "2");
    assert_eq!(workspace.report(&["--failed"]).exits(1).cases(), ["2 AC", "3 WA"]);
    workspace.case("sum/3", "3", "3");
    assert_eq!(workspace.report(&["--failed"]).exits(0).cases(), ["3 AC"]);
    workspace.judge(&["--failed"]).exits(0).says("nothing failed");
}

#[test]
fn a_solution_that_did_not_compile_has_failed_every_case() {
    let workspace = with_sum();
    workspace.case("sum/1", "1", "1").case("sum/2", "2", "2").file("problems/sum.rs", "broken");
    workspace.judge(&[]).exits(1);
    workspace.file("problems/sum.rs", crate::support::SUM);
    assert_eq!(workspace.report(&["--failed"]).exits(0).cases(), ["1 AC", "2 AC"]);
}
