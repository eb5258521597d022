//! `bench`: rankings and growth.

use super::{SUM, problem};

#[test]
fn solutions_are_ranked_and_a_wrong_one_is_not() {
    let slow = format!("spin(4_000_000); {SUM}");
    let workspace = problem("", &[("main", &slow), ("solutions/fast", SUM), ("solutions/wrong", "0")]);
    workspace.case("p/1", "1\n5\n", "5\n");
    let outcome = workspace.report(&["bench", "p", "--runs", "3"]);
    outcome
        .exits(1)
        .says(" 1. problems/p/solutions/fast.rs")
        .says("1.00x")
        .says("±")
        .says("expected 5, found 0");
    assert!(outcome.solution("main.rs")["ratio"].as_f64().unwrap() > 2.0);
    assert_eq!(outcome.solution("main.rs")["runs"], 3);
    assert!(outcome.gives("wrong.rs", "WA").solution("wrong.rs")["cpu_ms"].is_null());
    workspace.file("problems/p/problem.toml", "[expect]\n\"solutions/wrong.rs\" = \"WA\"\n");
    workspace.file("problems/p/solutions/wrong.rs", super::program("\"<b>\""));
    let page = workspace.judge(&["bench", "p", "--runs", "1", "--html", "-"]);
    assert!(page.exits(0).stdout.contains("&lt;b&gt;") && !page.stdout.contains("<b>"));
    assert!(page.stdout.contains(r#"<span class="badge warn">WA</span> as expected"#));
}

#[test]
fn a_report_never_replaces_a_loose_answer() {
    let folder = crate::support::Workspace::bare();
    folder.file("a.py", "print(3)\n").file("a.in", "1 2\n").file("a.out", "3\n");
    folder.judge(&["bench", "a.py", "--json", "a.out"]).exits(2).says("would overwrite");
    assert_eq!(folder.read("a.out"), "3\n");
}

#[test]
fn growth_finds_the_exponents_of_known_programs() {
    let programs = [
        ("main", "spin(v[0] * 200)"),
        ("solutions/square", "spin(v[0] * v[0])"),
        ("solutions/cube", "spin(v[0].pow(3))"),
    ];
    let workspace = problem("n: int(1, 200_000)", &programs);
    let outcome = workspace.report(&["bench", "p", "--growth", "n", "--html", "growth.html"]);
    assert_eq!(workspace.read("growth.html").matches("<polyline").count(), 3);
    assert!(workspace.read("growth.html").contains(">square.rs</text>"));
    outcome.exits(0).says("(log-log)").says("predicted at n = 200,000");
    for (source, exponent) in [("main.rs", 1.0), ("square.rs", 2.0), ("cube.rs", 3.0)] {
        let found = outcome.solution(source)["exponent"].as_f64().unwrap();
        assert!((found - exponent).abs() <= 0.25, "{source}:\n{}", outcome.text());
    }
    assert_eq!(outcome.solution("cube.rs")["model"], "n^3");
    assert!(outcome.solution("square.rs")["predicted_ms"].as_f64().unwrap() > 2000.0);
}

#[test]
fn growth_says_when_it_cannot_tell_and_when_a_size_crashes() {
    let spec = "t: int(1, 1e4)\nrepeat t {\nn: int(1, 4)\nints(n, 1, 9)\n}";
    let workspace =
        problem(spec, &[("main", "assert!(v[0] == 1)"), ("solutions/small", "[0; 4][v[1] as usize]")]);
    let outcome = workspace.report(&["bench", "p", "--growth", "n"]);
    outcome.exits(1).says("cannot tell").says("with t = 1").says("at n = 4").gives("small.rs", "RE");
    assert!(outcome.gives("main.rs", "AC").solution("main.rs")["model"].is_null());

    workspace.file("old.json", "{\"passed\": true}");
    workspace.judge(&["bench", "p", "--growth", "m", "--json", "old.json"]).exits(2).says("it has t, n");
    assert!(workspace.read("old.json").contains("\"passed\": false"));
}
