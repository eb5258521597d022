//! `[expect]` and `[groups]`.

use super::echo::needs;
use crate::support::Workspace;

/// Prints its input, or crashes if that is a question mark.
const PARROT: &str = "word = input()\nassert word != '?'\nprint(word)";

/// A problem whose cases get these verdicts.
fn getting(verdicts: &[&str], settings: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.file("problems/p/solutions/x.py", PARROT).file("problems/p/problem.toml", settings);
    for (index, verdict) in verdicts.iter().enumerate() {
        workspace.case(&format!("p/{index}"), if *verdict == "RE" { "?" } else { verdict }, "AC");
    }
    workspace
}

#[test]
fn a_solution_must_fail_in_the_listed_way_and_no_other() {
    needs!("python3");
    let rows: &[(&str, &[&str], i32, &str)] = &[
        ("'WA'", &["AC", "WA"], 0, "as expected"),
        ("'WA'", &["AC"], 1, "expected WA, but no case got that"),
        ("'WA'", &["WA", "RE"], 1, "expected WA, but case 1 got RE"),
        ("['WA', 'RE']", &["RE"], 0, "as expected"),
        ("['AC', 'WA']", &["AC"], 0, "Passed"),
        ("'CE'", &["AC"], 1, "expected CE"),
    ];
    for (listed, verdicts, code, words) in rows {
        getting(verdicts, &format!("[expect]\n'solutions/x.py' = {listed}"))
            .judge(&[])
            .exits(*code)
            .says(words);
    }
}

#[test]
fn a_failure_is_required_only_of_all_cases_and_does_not_stop_a_run() {
    needs!("python3");
    let workspace = getting(&["WA", "AC"], "[expect]\n'solutions/x.py' = 'WA'");
    workspace.judge(&["--case", "1"]).exits(0);
    assert_eq!(workspace.report(&["--fail-fast", "-j1"]).exits(0).cases(), ["0 WA", "1 AC"]);
    workspace.file("cases/p/2.in", "AC").judge(&[]).exits(2);
}

#[test]
fn a_compile_error_passes_only_where_it_is_listed() {
    needs!("python3");
    for (listed, code) in [("'WA'", 1), ("['WA', 'CE']", 0)] {
        let workspace = getting(&["AC"], &format!("[expect]\n'main.py' = {listed}"));
        workspace.file("problems/p/main.py", "(").report(&[]).exits(code).gives("main.py", "CE");
    }
}

#[test]
fn an_expectation_for_a_group_holds_where_it_names_a_solution() {
    needs!("python3");
    let workspace = getting(&["WA"], "");
    workspace.file("problems/defaults.toml", "[expect]\n'solutions/x.py' = 'WA'");
    workspace.file("problems/q.py", PARROT).case("q/1", "1", "1");
    workspace.judge(&[]).exits(0);
    workspace.judge(&["q"]).exits(0);
}

#[test]
fn a_group_scores_when_all_its_cases_pass() {
    needs!("cat");
    let workspace = Workspace::new();
    workspace.problem("p", "[groups.sub1]\nscore = 30\n[groups.sub10]\nscore = 70");
    workspace.case("p/sub1/1", "1", "1").case("p/sub10/1", "1", "1").case("p/sub10/deep/2", "1", "2");
    assert_eq!(workspace.echo(&[]).exits(1).says("score 30/100").problem("p")["score"], 30.0);
    assert!(workspace.echo(&["--case", "*/1"]).exits(0).problem("p")["score"].is_null());
    workspace.case("p/sub10/deep/2", "2", "2");
    assert_eq!(workspace.echo(&[]).exits(0).problem("p")["score"], 100.0);
}
