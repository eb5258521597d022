//! `judge bless`.

use super::{files, with_sum};
use crate::support::{SUM, Workspace};

#[test]
fn writes_only_what_is_missing_until_told_to_overwrite() {
    let workspace = with_sum();
    workspace
        .case("sum/old", "1 2", "3 \n")
        .case("sum/same", "1", "1\r\n")
        .file("cases/sum/input1.txt", "2 3");
    workspace.judge(&["bless"]).exits(0).says("wrote cases/sum/output1.txt from problems/sum.rs");
    assert_eq!(
        [workspace.read("cases/sum/output1.txt"), workspace.read("cases/sum/old.out")],
        ["5\n", "3 \n"]
    );
    workspace.file("cases/sum/old.out", "4\n").judge(&["bless"]).exits(0).says("no expected file is missing");
    workspace
        .judge(&["bless", "--overwrite"])
        .exits(0)
        .says("replaced cases/sum/old.out")
        .says("- 4")
        .says("+ 3");
    assert_eq!([workspace.read("cases/sum/old.out"), workspace.read("cases/sum/same.out")], ["3\n", "1\r\n"]);
}

#[test]
fn prefers_the_reference_and_passes_over_solutions_meant_to_fail() {
    let workspace = Workspace::new();
    workspace.file("problems/sum/main.rs", "wrong").file("cases/sum/1.in", "1 2");
    workspace.file("problems/sum/problem.toml", "[expect]\n\"main.rs\" = \"CE\"\n");
    workspace.judge(&["bless"]).exits(2).says("no solution that is expected to pass");
    workspace.file("problems/sum/problem.toml", "");
    workspace.judge(&["bless"]).exits(2).says("does not compile");
    workspace.file("problems/sum/brute.rs", SUM);
    workspace.judge(&["bless"]).exits(0).says("from problems/sum/brute.rs");
    assert_eq!(workspace.read("cases/sum/1.out"), "3\n");
}

#[test]
fn never_records_a_run_that_crashed_or_broke_a_limit() {
    let workspace = Workspace::new();
    let solution = r#"fn main() {
        println!("1");
        match std::io::read_to_string(std::io::stdin()).unwrap().trim() {
            "crash" => panic!(),
            "spin" => loop {},
            "flood" => println!("{}", "x".repeat(5000)),
            _ => {}
        }
    }"#;
    workspace.file("problems/a.rs", solution).file("judge.toml", "output_limit = \"1KiB\"");
    for name in ["fine", "spin", "flood"] {
        workspace.file(&format!("cases/a/{name}.in"), name);
    }
    workspace.case("a/crash", "crash", "precious");
    workspace.judge(&["bless", "--overwrite", "-t", "300ms"]).exits(1).says("RE ").says("TLE").says("OLE");
    assert_eq!(files(&workspace, "cases/a"), "crash.in crash.out fine.in fine.out flood.in spin.in");
    assert_eq!(workspace.read("cases/a/crash.out"), "precious");
}

#[test]
fn never_records_what_the_checker_rejects() {
    let workspace = with_sum();
    workspace
        .file("problems/sum/checker.rs", "fn main() { std::process::exit(1) }")
        .file("cases/sum/1.in", "1");
    workspace.file("problems/sum/problem.toml", "protocol = \"exit-code\"");
    workspace.judge(&["bless"]).exits(1).says("refused");
    workspace.file("problems/sum/interactor.rs", SUM);
    workspace.judge(&["bless"]).exits(0).says("it is interactive");
    assert_eq!(files(&workspace, "cases/sum"), "1.in");
}

#[test]
fn what_it_writes_pairs_up_however_marked_folders_nest() {
    let workspace = with_sum();
    let folders = ["plain", "in", "test_in", "out", "answer"];
    for (outer_number, outer) in folders.iter().enumerate() {
        for (inner_number, inner) in folders.iter().enumerate() {
            for file in ["a.in", "input2.txt"] {
                workspace
                    .file(&format!("cases/sum/g{outer_number}{inner_number}/{outer}/{inner}/{file}"), "1 2");
            }
        }
    }
    workspace.judge(&["bless"]).exits(0);
    workspace.judge(&[]).exits(0).says("50/50 cases");
}

#[test]
fn refuses_a_reference_that_fails_a_known_case() {
    let workspace = with_sum();
    workspace.case("sum/right", "1 2", "3\n").file("cases/sum/1.in", "2 3");
    workspace.judge(&["bless"]).exits(0).never_says("is wrong");
    workspace.case("sum/other", "2 2", "5\n").file("cases/sum/2.in", "3 4");
    workspace.judge(&["bless"]).exits(1).says("problems/sum.rs is wrong on case other");
    assert!(!workspace.path("cases/sum/2.out").exists());
    workspace.judge(&["bless", "--case", "2", "--overwrite"]).exits(0).says("is wrong on case other");
    assert_eq!(workspace.read("cases/sum/2.out"), "7\n");
}
