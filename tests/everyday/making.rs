//! `judge init` and `judge new`.

use super::{files, refuses, tree};
use crate::support::{SUM, Workspace, have};

#[test]
fn a_new_workspace_passes_and_a_second_init_changes_nothing() {
    let workspace = Workspace::bare();
    workspace.judge(&["init"]).exits(0).says("created judge.toml").says("next:");
    assert!(workspace.read(".vscode/settings.json").contains("target/judge/rust/Cargo.toml"));
    assert!(workspace.read("target/judge/rust/Cargo.toml").contains("aplusb"));
    workspace.report(&[]).exits(0).gives("problems/aplusb/main.rs", "AC");
    let before = tree(workspace.root());
    workspace.judge(&["init"]).exits(0).says("nothing is missing");
    assert_eq!(tree(workspace.root()), before);
}

#[test]
fn the_example_passes_and_the_template_builds_in_every_language() {
    let tools = "rust:rustc c:gcc cpp:g++ python:python3 pypy:pypy3 java:javac javascript:node go:go kotlin:kotlinc \
        csharp:dotnet typescript:tsc ruby:ruby";
    for (language, tool) in tools.split(' ').filter_map(|pair| pair.split_once(':')) {
        if have(tool) {
            let workspace = Workspace::bare();
            workspace.judge(&["init", "--lang", language]).exits(0);
            workspace.judge(&["new", "blank"]).exits(0).says("created problems/blank/");
            workspace.case("blank/1", "", "");
            workspace.judge(&["-t", "20s"]).exits(0).says("2 solutions");
        }
    }
}

#[test]
fn init_keeps_the_users_files_and_says_what_they_lack() {
    let workspace = Workspace::bare();
    workspace.file("old/.gitignore", "*.log\n").file("old/problems/sum.rs", SUM);
    workspace.judge(&["init", "old"]).exits(0).says("add this line to it: /target").says("cd old");
    assert_eq!(workspace.read("old/.gitignore"), "*.log\n");
    assert_eq!(files(&workspace, "old/problems"), "sum.rs");
}

#[test]
fn a_failed_init_leaves_nothing() {
    let workspace = Workspace::bare();
    refuses(&workspace, &["init", "new", "--lang", "pyton"], "did you mean python?");
    workspace.file("cases", "not a folder");
    refuses(&workspace, &["init"], "cases: is in the way");
}

#[cfg(unix)]
#[test]
fn init_takes_the_language_that_is_installed() {
    let workspace = Workspace::bare();
    let init = || {
        crate::support::Outcome::from(
            workspace.command(&["init"]).env("PATH", workspace.temp()).output().unwrap(),
        )
    };
    init().exits(2).says("--lang");
    std::os::unix::fs::symlink(crate::support::JUDGE, workspace.temp().join("python3")).unwrap();
    init().exits(0).says("problems/aplusb/main.py");
}

#[test]
fn the_workflow_passes_actionlint() {
    if have("actionlint") {
        let workspace = Workspace::bare();
        workspace.judge(&["init", "--lang", "pypy"]).exits(0).never_says("workflow");
        workspace.file(".git/HEAD", "").judge(&["init", "--lang", "pypy"]).exits(0).says("workflow");
        let lint = std::process::Command::new("actionlint")
            .arg(workspace.path(".github/workflows/judge.yml"))
            .output();
        crate::support::Outcome::from(lint.unwrap()).exits(0);
    }
}

#[test]
fn new_follows_the_flag_the_extension_and_the_other_solutions() {
    let workspace = Workspace::new();
    workspace.judge(&["new", "abc/a.py"]).exits(0).says("problems/abc/a/main.py").says("judge add abc/a");
    workspace.judge(&["new", "abc/b"]).exits(0).says("problems/abc/b/main.py");
    workspace.judge(&["new", "주사위", "--lang", "pypy"]).exits(0);
    assert_eq!(workspace.read("problems/주사위/problem.toml"), "language = \"pypy\"\n");
    workspace.judge(&["new", "echo", "--lang", "rust", "--function", "solution"]).exits(0);
    workspace.case("echo/1", "7", "7").judge(&["echo"]).exits(0);
}

#[test]
fn new_uses_the_users_templates() {
    let workspace = Workspace::new();
    workspace.file("problems/_templates/main.rs", "// {{name}} {{lib}}\n");
    workspace.file("problems/_templates/python/brute.py", "# slow\n");
    workspace.file("problems/_templates/python/problem.toml", "time_limit = 5 # generous\n");
    workspace.judge(&["new", "abc/a", "--lang", "rust"]).exits(0);
    assert_eq!(workspace.read("problems/abc/a/main.rs"), "// abc/a ../../_lib\n");
    workspace.judge(&["new", "b", "--lang", "python"]).exits(0);
    assert_eq!(files(&workspace, "problems/b"), "brute.py main.py problem.toml");
    assert_eq!(workspace.read("problems/b/problem.toml"), "time_limit = 5 # generous\n");
}

#[test]
fn new_refuses_names_that_would_escape_hide_or_replace() {
    let workspace = Workspace::new();
    workspace.file("problems/abc/a.rs", SUM).file("problems/sum.rs", SUM);
    for name in ["../out", "/abs", "a//b", "_hidden", "a:b", "nul", "", "a\nb"] {
        refuses(&workspace, &["new", name], "cannot be a name");
    }
    refuses(&workspace, &["new", "SUM"], "is there already");
    refuses(&workspace, &["new", "abc"], "clashes with problem abc/a");
    refuses(&workspace, &["new", "sum/b"], "clashes with problem sum");
    refuses(&workspace, &["new", "x/solutions"], "choose another name");
    refuses(&workspace, &["new", "x", "--function", "a b"], "only the function's name");
    refuses(&Workspace::bare(), &["new", "../x.py"], "cannot be a name");
}
