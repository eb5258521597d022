//! `--shard`.

use crate::support::{SUM, Workspace, have};

#[test]
fn every_case_runs_once_in_parts_of_even_size() {
    let workspace = Workspace::new();
    workspace.file("problems/a.rs", SUM).file("problems/b.rs", SUM);
    for case in 0..11 {
        workspace.case(&format!("{}/{case}", if case < 8 { "a" } else { "b" }), "1 2\n", "3\n");
    }
    let mut whole = workspace.report(&[]).exits(0).cases();
    whole.sort();
    for parts in [1, 3, 4, 13] {
        let hands: Vec<_> = (1..=parts)
            .map(|part| workspace.report(&["--shard", &format!("{part}/{parts}")]).exits(0).cases())
            .collect();
        assert!(
            hands.iter().all(|hand| hand.len() == 11 / parts || hand.len() == 11 / parts + 1),
            "{hands:?}"
        );
        let mut joined = hands.concat();
        joined.sort();
        assert_eq!(joined, whole);
    }
    workspace.judge(&["--shard", "13/13"]).exits(0).says("is empty");
}

#[test]
fn a_part_builds_only_what_it_needs() {
    let workspace = Workspace::new();
    workspace
        .file("problems/a.rs", SUM)
        .case("a/1", "1\n", "1\n")
        .file("problems/b.rs", "broken")
        .case("b/1", "", "");
    workspace.judge(&["--shard", "1/2"]).exits(0).never_says("b.rs");
    workspace.judge(&["--shard", "2/2"]).exits(1).says("CE").never_says("a.rs");
}

#[test]
fn an_empty_part_does_not_hide_an_empty_workspace() {
    let workspace = Workspace::new();
    workspace.judge(&["--shard", "2/2"]).exits(2);
    workspace.file("problems/a.rs", SUM).judge(&["--shard", "2/2"]).exits(2).says("no cases");
    for bad in ["0/2", "3/2", "1", "1/0", "a/b"] {
        workspace.judge(&["--shard", bad]).exits(2).says("K/N");
    }
}

#[test]
fn parts_with_other_shared_code_are_from_different_runs() {
    let workspace = Workspace::new();
    workspace.file("problems/a/main.rs", SUM).case("a/1", "1\n", "1\n");
    workspace.judge(&["--shard", "1/2", "--json", "1.json"]).exits(0);
    for (file, code) in [("_lib/__pycache__/x.pyc", 0), ("_lib/x.rs", 2), ("a/x.hpp", 2)] {
        let file = format!("problems/{file}");
        workspace.file(&file, "").judge(&["--shard", "2/2", "--json", "2.json"]).exits(0);
        workspace.judge(&["merge", "1.json", "2.json"]).exits(code);
        std::fs::remove_file(workspace.path(&file)).unwrap();
    }
}

#[test]
fn a_new_case_moves_few_others() {
    let workspace = Workspace::new();
    for problem in ["a", "b", "c", "d"] {
        workspace.problem(problem, "");
        for case in 1..=10 {
            workspace.case(&format!("{problem}/{problem}-{case}"), "", "");
        }
    }
    if !have("cat") {
        return;
    }
    let first_part = || workspace.echo(&["--shard", "1/3"]).exits(0).cases();
    let before = first_part();
    workspace.case("a/0", "", "");
    let after = first_part();
    assert!(before.iter().filter(|case| !after.contains(case)).count() <= 2, "{before:?} {after:?}");
}
