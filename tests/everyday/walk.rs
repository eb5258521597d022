//! From an empty folder to the file to submit.

use super::listen::problem;
use super::running::{Listener, Running};
use super::watch::save;
use crate::support::{SUM, Workspace};

const MAIN: &str = "problems/boj/1000/main.rs";

/// Adds up the input in this integer type, with a module from the shared folder.
fn solution(integer: &str) -> String {
    format!(
        "#[path = \"../../_lib/input.rs\"]\nmod input;\n\
         fn main() {{ println!(\"{{}}\", input::numbers().iter().sum::<i64>() as {integer}); }}\n"
    )
}

#[test]
fn from_an_empty_folder_to_a_bundle_that_passes() {
    let workspace = Workspace::bare();
    workspace.judge(&["init"]).exits(0);
    Listener::start(&workspace, &["--once"]).receive(&problem(
        "A+B",
        "Baekjoon",
        "https://www.acmicpc.net/problem/1000",
    ));
    let library = "pub fn numbers() -> Vec<i64> {
        std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace().flat_map(str::parse).collect()
    }";
    workspace.file("problems/_lib/input.rs", library);

    let watch = Running::start(&workspace, &["watch", "boj/1000"]);
    watch.until("1 failing");
    save(&workspace, MAIN, &solution("i32"));
    watch.until("Watching: 1 passing.");

    workspace
        .file("problems/boj/1000/brute.rs", SUM)
        .file("problems/boj/1000/input.spec", "ints(2, 1, 2e9)\n");
    workspace.judge(&["stress", "boj/1000", "--seed", "1"]).exits(1).says("cases/boj/1000/stress/1.in");
    assert!(watch.until("1 failing").contains("stress/1"));
    save(&workspace, MAIN, &solution("i64"));
    watch.until("Watching: 1 passing.");

    workspace.file("submit.rs", &workspace.judge(&["bundle", "boj/1000"]).exits(0).stdout);
    drop(watch);
    std::fs::remove_dir_all(workspace.path("problems/_lib")).unwrap();
    let judged = workspace.report(&["run", "boj/1000", "--solution", "submit.rs"]);
    assert_eq!(judged.exits(0).cases(), ["sample-1 AC", "stress/1 AC"]);
}
