//! Exit codes and the JSON report: nothing passes by default.

use serde_json::{Value, json};

use super::echo::needs;
use crate::support::Workspace;

#[test]
fn having_nothing_to_judge_is_an_error_with_its_fix() {
    Workspace::bare().judge(&[]).exits(2).says("no workspace here or above").says("judge init");
    Workspace::bare().file("judge.toml", "").judge(&[]).exits(2).says("no problems yet");
    Workspace::new().judge(&[]).exits(2).says("no problems yet");
    Workspace::new().problem("p", "").judge(&[]).exits(2).says("cases/p: no cases for problem p; add a pair");
    Workspace::new()
        .case("p/1", "", "")
        .judge(&[])
        .exits(2)
        .says("cases/p: no such problem; add problems/p.rs");
}

#[test]
fn an_error_outranks_a_failure_and_the_rest_is_still_judged() {
    needs!("cat");
    let workspace = Workspace::new();
    workspace.passing("dice", "").echo(&[]).exits(0);
    workspace.case("dice/2", "3\n", "4\n").echo(&[]).exits(1);
    let outcome = workspace.case("dise/1", "", "").echo(&[]);
    assert_eq!(outcome.exits(2).cases(), ["1 AC", "2 WA"]);
    assert_eq!(outcome.json()["errors"], json!(["cases/dise: no such problem; did you mean dice?"]));
}

#[test]
fn the_first_failure_is_the_verdict_but_a_later_je_still_exits_2() {
    needs!("cat");
    let workspace = Workspace::new();
    workspace.passing("p", "").case("p/2", "3\n", "4\n").file("cases/p/3.in", "");
    assert_eq!(workspace.echo(&[]).exits(2).gives("cat", "WA").cases(), ["1 AC", "2 WA", "3 JE"]);
}

#[test]
fn every_verdict_of_a_run_fails_the_gate_and_stderr_does_not() {
    needs!("python3");
    let rows = [
        ("AC", "import sys; print(1); print('error!', file=sys.stderr)"),
        ("WA", "print(2)"),
        ("RE", "print(1, flush=True); raise SystemExit(3)"),
        ("TLE", "print(1, flush=True)\nwhile True: pass"),
        ("CE", "print(1"),
    ];
    let workspace = Workspace::new();
    workspace.case("p/1", "", "1\n").file("problems/p/problem.toml", "time_limit = 0.5");
    for (verdict, source) in rows {
        let path = format!("problems/p/solutions/{verdict}.py");
        workspace.file(&path, source).report(&[&path]).exits((verdict != "AC").into()).gives(&path, verdict);
    }
}

#[test]
fn the_report_has_the_promised_shape_and_stdout_to_itself() {
    needs!("python3");
    let workspace = Workspace::new();
    workspace.file("problems/dice/main.py", "print('1 3')").case("dice/sample-1", "", "1 4\n");
    let outcome = workspace.report(&[]);
    let holds = |found: &Value, wanted: Value| {
        wanted
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(key, value)| assert_eq!(found.get(key), Some(value), "{key}"));
    };
    holds(&outcome.exits(1).json(), json!({"schema": 1, "passed": false, "errors": []}));
    let solution = outcome.problem("dice");
    holds(&solution, json!({"source": "problems/dice/main.py", "verdict": "WA", "as_expected": false}));
    holds(&solution, json!({"score": null, "message": null}));
    let case = &solution["cases"][0];
    holds(
        case,
        json!({"name": "sample-1", "cached": false, "message": "line 1, column 3: expected 4, found 3"}),
    );
    for measure in ["cpu_ms", "wall_ms", "memory_kib"] {
        assert!(case[measure].as_f64().unwrap() > 0.0, "{measure}");
    }
    assert!(outcome.stderr.contains("WA   problems/dice/main.py"));
}

#[test]
fn no_stale_pass_remains_in_a_report_file() {
    needs!("cat");
    let workspace = Workspace::new();
    let passed = |args: &[&str]| {
        workspace.judge(&[&["--json", "report.json", "--command", "cat"], args].concat());
        serde_json::from_str::<Value>(&workspace.read("report.json")).unwrap()["passed"] == true
    };
    workspace.passing("p", "");
    assert!(passed(&[]) && !passed(&["nothing"]) && passed(&[]));
    workspace.file("judge.toml", "nonsense");
    assert!(!passed(&[]));
}

#[test]
fn a_report_never_replaces_a_users_file() {
    let workspace = Workspace::new();
    workspace.passing("p", "raw = true").file("judge.toml", "raw = true");
    for path in ["problems/p/main.rs", "problems/p/problem.toml", "judge.toml", "cases/p/1.out"] {
        let before = workspace.read(path);
        workspace.judge(&["--json", path]).exits(2).says("would overwrite");
        assert_eq!(workspace.read(path), before);
    }
}

#[test]
fn fail_fast_skips_the_rest_without_passing_it() {
    needs!("cat");
    let workspace = Workspace::new();
    workspace.passing("p", "").case("p/2", "3\n", "4\n").case("p/3", "", "").passing("q", "");
    let outcome = workspace.echo(&["--fail-fast", "-j1"]);
    assert_eq!(outcome.exits(1).cases(), ["1 AC", "2 WA", "3 SKIP", "1 SKIP"]);
    assert_eq!(outcome.each("verdict"), ["WA", "SKIP"]);
    assert_eq!(outcome.problem("q")["as_expected"], false);
}

#[test]
fn a_bad_flag_exits_2() {
    let workspace = Workspace::new();
    for (flag, value) in
        [("-j", "0"), ("-t", "soon"), ("-m", "0"), ("--compare", "line"), ("--tolerance", "x")]
    {
        workspace.judge(&[flag, value]).exits(2).says(&format!("invalid value '{value}'"));
    }
}
