//! `judge watch` keeps the compilers of Java and Kotlin started.

use std::fs;
use std::path::PathBuf;

use super::running::Running;
use super::watch::save;
use crate::support::{Workspace, eventually, have};

/// The folders under `/proc` of the JVMs that compile for this workspace.
fn compilers(workspace: &Workspace) -> Vec<PathBuf> {
    let root = workspace.root().to_string_lossy();
    let mut found = Vec::new();
    for process in fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path()) {
        let command = fs::read_to_string(process.join("cmdline")).unwrap_or_default();
        if command.contains("\0JudgeCompiler\0") && command.contains(&*root) {
            found.push(process);
        }
    }
    found
}

fn quoted_lines(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.trim_start().starts_with('│')).collect()
}

/// Saves a source that passes, one that is wrong and one that does not compile. Returns what the last one gave.
fn save_three(workspace: &Workspace, file: &str, source: impl Fn(&str) -> String) -> (Running, String) {
    workspace.file("judge.toml", "time_limit = \"30s\"\n").case("a/1", "", "1\n").file(file, source("1"));
    let watch = Running::start(workspace, &["watch"]);
    assert!(watch.until("Watching:").contains("1 passing."));
    let first = compilers(workspace);
    assert_eq!(first.len(), 1);

    save(workspace, file, &source("2"));
    assert!(watch.until("Watching:").contains("expected 1, found 2"));
    save(workspace, file, &source("없음"));
    let refusal = watch.until("Watching:");
    assert!(refusal.contains(&format!("│ {file}:1:")) && refusal.contains("없음"), "{refusal}");
    assert_eq!(compilers(workspace), first);
    (watch, refusal)
}

#[test]
fn one_javac_serves_all_saves_and_says_what_a_new_one_would() {
    if !have("javac") {
        return;
    }
    let workspace = Workspace::new();
    let file = "problems/a/Main.java";
    let source = |value: &str| {
        format!("class Main {{ public static void main(String[] a) {{ System.out.println({value}); }} }}")
    };
    let (watch, refusal) = save_three(&workspace, file, source);
    assert_eq!(quoted_lines(&refusal), quoted_lines(&workspace.judge(&["run"]).text()));

    // This is too deep for the host's stack, but not for a new compiler's.
    let deep = format!("class Deep {{ static int one = {}1{}; }}", "(".repeat(400), ")".repeat(400));
    save(&workspace, file, &(source("Deep.one") + &deep));
    let text = watch.until("Watching:");
    assert!(text.contains("1 passing."), "{text}");
    drop(watch);

    let mut command = workspace.command(&["watch"]);
    command.env("JUDGE_WARM", "0");
    let cold = Running::of(command);
    cold.until("Watching:");
    save(&workspace, file, &source("2"));
    cold.until("1 failing");
    assert!(compilers(&workspace).is_empty());
}

#[test]
fn one_kotlinc_serves_all_saves_and_ends_with_a_judge_that_is_killed() {
    if !have("kotlinc") {
        return;
    }
    let workspace = Workspace::new();
    let (watch, _) =
        save_three(&workspace, "problems/a/main.kt", |value| format!("fun main() = println({value})"));
    drop(watch);
    eventually("the compiler has ended", || compilers(&workspace).is_empty());
}
