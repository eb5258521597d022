//! What explaining may cost and change, and where its result goes.

use super::{explained, first_case};
use crate::support::{Outcome, Workspace, have};

#[test]
fn extra_runs_are_made_only_for_a_few_unexpected_failures() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    let log = serde_json::Value::from(workspace.path("runs").to_str().unwrap());
    let solution = |answer: u8| format!("open({log}, 'a').write('.')\nprint({answer})\n");
    let runs = |args: &[&str], code| {
        explained(workspace.file("runs", ""), args).exits(code);
        workspace.read("runs").len()
    };
    workspace.file("problems/p/main.py", solution(1)).case("p/1", "", "1\n");
    assert_eq!(runs(&[], 0), 1);
    for name in 0..6 {
        workspace.file(&format!("problems/p/solutions/{name}.py"), solution(2));
    }
    assert_eq!([runs(&["--no-explain"], 1), runs(&[], 1), runs(&["-v"], 1)], [7, 7 + 5, 7 + 6]);
    let expected: String = (0..6).map(|name| format!("\"solutions/{name}.py\" = \"WA\"\n")).collect();
    workspace.file("problems/p/problem.toml", format!("[expect]\n{expected}"));
    assert_eq!(runs(&[], 0), 7);
}

#[test]
fn the_location_reaches_every_report() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace
        .file("problems/p/main.py", "import shapes\nshapes.area([])\n")
        .file("problems/p/shapes.py", "def area(sides):\n    return sides[0] < 1\n")
        .case("p/1", "", "1\n");
    let mut command = workspace.command(&["--junit", "r.xml", "--html", "r.html"]);
    let outcome: Outcome =
        command.env("GITHUB_ACTIONS", "true").env_remove("GITHUB_WORKSPACE").output().unwrap().into();
    outcome
        .says("::error file=problems/p/shapes.py,line=2,")
        .says("called by │ problems/p/main.py:2: shapes.area([])");
    assert!(workspace.read("r.xml").contains("problems/p/shapes.py:2: IndexError"));
    assert!(workspace.read("r.html").contains(r#""location":{"file":"problems/p/shapes.py","line":2}"#));
}

#[test]
fn a_trace_that_names_no_file_of_the_solution_gives_no_line() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    let trace = r#"Traceback (most recent call last):\n  File "cases/p/1.out", line 1\nValueError"#;
    workspace.file("problems/p.py", format!("import sys\nsys.exit('{trace}')\n")).case(
        "p/1",
        "",
        "the answer\n",
    );
    let outcome = explained(&workspace, &[]);
    assert!(first_case(outcome.gives("p.py", "RE").never_says("the answer"))["location"].is_null());
}
