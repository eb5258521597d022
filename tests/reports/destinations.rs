//! Where reports go, and that no stale pass outlives a run.

use super::fixture;
use crate::support::Workspace;

const ALL: [&str; 8] =
    ["--json", "r/a.json", "--junit", "r/a.xml", "--html", "r/a.html", "--markdown", "r/a.md"];

#[track_caller]
fn assert_all_say(workspace: &Workspace, words: &str) {
    for name in ALL.iter().skip(1).step_by(2) {
        assert!(workspace.read(name).contains(words), "{name}: {}", workspace.read(name));
    }
}

#[test]
fn an_error_replaces_an_earlier_pass_in_every_format() {
    let workspace = fixture::passing(1);
    workspace.judge(&ALL).exits(0);
    assert_all_say(&workspace, "problems/echo/main.toy");
    workspace.file("judge.toml", "tiem_limit = 1").judge(&ALL).exits(2);
    assert_all_say(&workspace, "tiem_limit");
    assert_eq!(std::fs::read_dir(workspace.path("r")).unwrap().count(), 4);
}

#[test]
fn a_killed_judge_leaves_reports_that_say_so() {
    let workspace = fixture::passing(1);
    workspace.judge(&ALL).exits(0);
    workspace.file("problems/echo/main.toy", "wait");
    let mut judge = workspace.command(&ALL).args(["-q", "-t", "60"]).spawn().unwrap();
    crate::support::eventually("the earlier pass was gone", || {
        !workspace.read("r/a.md").contains("Passed") || judge.try_wait().unwrap().is_some()
    });
    judge.kill().unwrap();
    judge.wait().unwrap();
    assert_all_say(&workspace, "the run did not finish");
    workspace.judge(&["merge", "r/a.json"]).exits(2).says("r/a.json: has no results");
}

#[test]
fn two_reports_cannot_share_a_place() {
    let workspace = fixture::passing(1);
    let outcome = workspace.judge(&["--json", "-", "--junit", "-"]);
    assert_eq!(outcome.exits(2).says("both go to stdout").json()["passed"], false);
    workspace
        .judge(&["--json", "a", "--html", "./r/../a"])
        .exits(2)
        .says("two reports cannot go to one file");
    assert_eq!(fixture::read_json(&workspace, "a")["passed"], false);
}

#[test]
fn a_users_file_is_never_overwritten_but_an_earlier_report_is() {
    let workspace = fixture::passing(1);
    workspace.file("problems/echo/README.md", "mine").file("problems/echo/statement.html", "mine");
    let files = [
        "problems/echo/README.md",
        "problems/echo/statement.html",
        "problems/echo/main.toy",
        "cases/echo/1.out",
        "judge.toml",
    ];
    for (file, flag) in files.into_iter().zip(["--markdown", "--html", "--junit", "--json", "--markdown"]) {
        let before = workspace.read(file);
        workspace.judge(&[flag, file]).exits(2).says("would overwrite");
        assert_eq!(workspace.read(file), before);
    }
    let beside = ALL.map(|word| word.replace("r/", "problems/echo/"));
    for _ in 0..2 {
        assert!(workspace.command(&[]).args(&beside).output().unwrap().status.success());
    }
}

#[test]
fn a_file_that_only_quotes_a_report_is_not_replaced() {
    let workspace = fixture::passing(1);
    let notes = r#"{"schema": 1, "solutions": []} <testsuites> content="judge" <!-- judge report -->"#;
    workspace.file("problems/echo/notes.md", notes);
    for flag in ["--json", "--junit", "--html", "--markdown"] {
        workspace.judge(&[flag, "problems/echo/notes.md"]).exits(2).says("would overwrite");
        assert_eq!(workspace.read("problems/echo/notes.md"), notes);
    }
}

#[test]
fn bench_replaces_its_own_earlier_reports() {
    let workspace = fixture::passing(1);
    let reports = ["--json", "problems/echo/b.json", "--html", "problems/echo/b.html"];
    for _ in 0..2 {
        workspace.judge(&[&["bench", "echo", "--runs", "1"], &reports[..]].concat()).exits(0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_cannot_be_written_fails_the_run_in_the_others_too() {
    let workspace = fixture::passing(1);
    workspace
        .judge(&["--json", "a.json", "--html", "/dev/full"])
        .exits(2)
        .says("/dev/full: the report cannot");
    assert_eq!(fixture::read_json(&workspace, "a.json")["passed"], false);
    assert_eq!(workspace.report(&["--html", "/dev/full"]).exits(2).json()["passed"], false);
}
