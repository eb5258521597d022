//! Finding the root, the problems and their solutions, and naming every file that would go unjudged.

use super::echo::needs;
use crate::support::{SUM, Workspace};

fn with_files(paths: &[&str]) -> Workspace {
    let workspace = Workspace::new();
    for path in paths {
        workspace.file(path, "");
    }
    workspace
}

#[test]
fn a_dropped_in_file_is_judged_on_the_next_run() {
    let workspace = Workspace::new();
    workspace.file("problems/foo.rs", SUM).case("foo/1", "1 2\n", "3\n");
    workspace.judge(&[]).exits(0).says("AC   problems/foo.rs").says("1/1 cases");
    workspace.case("foo/2", "2 2\n", "5\n");
    assert_eq!(workspace.report(&[]).exits(1).cases(), ["1 AC", "2 WA"]);
}

#[test]
fn solutions_are_told_from_modules_helpers_and_hidden_files() {
    let solutions = [
        "problems/abc/a.py",
        "problems/abc/a.rs",
        "problems/dice/Main.java",
        "problems/dice/solution.cpp",
        "problems/dice/solutions/2.c",
        "problems/dice/solutions/10.c",
        "problems/loose.rs",
    ];
    let workspace = with_files(&solutions);
    for other in [
        "dice/brute.rs",
        "dice/util.rs",
        "dice/README.md",
        "dice/solutions/_old.rs",
        "dice/solutions/notes.md",
        "dice/solutions/2.c:Zone.Identifier",
        "_lib/io.rs",
        ".hidden/main.rs",
        "loose/module.rs",
        "loose.exe",
    ] {
        if cfg!(unix) || !other.contains(':') {
            workspace.file(&format!("problems/{other}"), "");
        }
    }
    workspace.case("abc/a/1", "", "").case("dice/1", "", "").case("loose/1", "", "");
    let listed = workspace.judge(&["list"]);
    let sources: Vec<_> = listed.exits(0).stdout.lines().filter_map(|line| line.strip_prefix("  ")).collect();
    assert_eq!(sources, solutions);
}

#[test]
fn no_file_that_was_meant_to_count_vanishes() {
    let rows: &[(&[&str], &str)] = &[
        (&["p/problem.toml"], "problems/p: no solution"),
        (&["p/main.py", "p/solutions/x.hs"], "problems/p/solutions/x.hs: not in a known language"),
        (&["p/main.py", "p/solutions/x.py.txt"], "problems/p/solutions/x.py.txt: not in a known language"),
        (
            &["p/main.py", "p/solutions/wrong/x.py"],
            "problems/p/solutions/wrong/x.py: is neither judged nor used",
        ),
        (&["p/main.py", "p/solutions/x.ipynb"], "problems/p/solutions/x.ipynb: is neither judged nor used"),
        (&["p/main.py", "p/solutions/x/y.hs"], "problems/p/solutions/x/y.hs: is neither judged nor used"),
        (&["p.hs"], "problems/p.hs: not in a known language"),
        (&["p.py", "p.hs"], "problems/p.hs: not in a known language"),
        (&["p.py.txt"], "problems/p.py.txt: not in a known language"),
        (&["p/main.py.txt"], "problems/p/main.py.txt: not in a known language"),
        (&["p/sol.py"], "rename that to problems/p/main.py"),
        (&["p.py", "p.toml"], "problems/p.toml: is not read; move it to problems/p/problem.toml"),
        (&["p/main.py", "p.toml"], "problems/p.toml: is not read; move it to problems/p/problem.toml"),
        (&["p/main.py", "p.hs"], "problems/p.hs: not in a known language"),
        (&["p/main.py", "p/fast.hs"], "problems/p/fast.hs: neither judged nor used"),
        (&["p.py", "problem.toml"], "problems/problem.toml: is not read here"),
        (&["p.py", "default.toml"], "rename it to defaults.toml"),
        (&["p/main.py", "p/problems.toml"], "rename it to problem.toml"),
        (&["p/main.py", "p/defaults.toml"], "rename it to problem.toml"),
        (&["p/main.py", "p/judge.toml"], "rename it to problem.toml"),
        (&["p/main.py", "p/checker.hs"], "problems/p/checker.hs: not in a known language"),
        (&["p/main.py", "p/checker.py", "p/checker.rs"], "are both the checker"),
        (&["p/main.py", "p/x.py"], "problems/p/x.py is a module of problem p"),
    ];
    for (files, error) in rows {
        let workspace = Workspace::new();
        for file in *files {
            workspace.file(&format!("problems/{file}"), "");
        }
        workspace.case(if files.contains(&"p/x.py") { "p/x/1" } else { "p/1" }, "", "");
        workspace.judge(&["list"]).exits(2).says(error);
        workspace.judge(&["list", "p"]).exits(2).says(error);
    }
}

#[test]
fn a_folder_inside_solutions_may_hold_modules_or_a_solution() {
    let workspace = with_files(&["problems/p/solutions/util/mod.rs", "problems/p/solutions/big/main.rs"]);
    workspace.file("problems/p/solutions/big/part.rs", "").file("problems/p/solutions/a.rs", "mod util;");
    workspace.case("p/1", "", "").judge(&["list"]).exits(0).says("big/main.rs").never_says("part.rs");
}

#[test]
fn the_root_is_found_from_below_and_a_problems_folder_chooses_its_problems() {
    let workspace = Workspace::new();
    workspace.passing("abc/a", "").passing("abc/b", "").passing("other", "").file("notes/x.md", "");
    for (folder, problems) in [("notes", 3), ("problems", 3), ("problems/abc", 2), ("problems/abc/b", 1)] {
        let by_flag = workspace.judge(&["-C", folder, "list"]);
        let from_there = workspace.command(&["list"]).current_dir(workspace.path(folder)).output().unwrap();
        assert_eq!(by_flag.exits(0).stdout.matches("main.rs").count(), problems, "{folder}");
        assert_eq!(by_flag.stdout.as_bytes(), from_there.stdout);
    }
    workspace.judge(&["-C", "nowhere"]).exits(2).says("-C nowhere: no such folder");
}

#[test]
fn only_the_chosen_problems_errors_count() {
    needs!("cat");
    let workspace = Workspace::new();
    workspace.passing("good", "").passing("bad", "nonsense").case("orphan/1", "", "");
    workspace.judge(&["good", "--command", "cat"]).exits(0);
    workspace.echo(&["--exclude", "bad", "--exclude", "orphan"]).exits(0);
    assert_eq!(workspace.echo(&[]).exits(2).cases(), ["1 AC"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_broken_ones_named() {
    needs!("cat");
    let workspace = Workspace::new();
    workspace.passing("p", "").file("data/2.in", "2\n").file("data/2.out", "2\n");
    let link = |target, name| std::os::unix::fs::symlink(target, workspace.path(name)).unwrap();
    link("../../data", "cases/p/more");
    assert_eq!(workspace.echo(&[]).exits(0).cases(), ["1 AC", "more/2 AC"]);
    link("gone", "cases/p/3.in");
    link(".", "cases/p/loop");
    workspace.echo(&[]).exits(2).says("cases/p/3.in: a symbolic link").says("cases/p/loop: a symbolic link");
}

#[test]
fn a_checker_or_settings_that_are_not_taken_are_named() {
    let workspace = Workspace::new();
    workspace.file("problems/p/main.py", "import check").case("p/1", "", "");
    workspace.file("problems/p/check.py", "").judge(&["list"]).exits(0).never_says("note:");
    for file in ["problems/p/spj.cpp", "problems/p/checker/main.py", "cases/p/problem.toml"] {
        workspace.file(file, "");
    }
    let named = "cases/p/problem.toml, problems/p/spj.cpp, problems/p/checker: not used";
    workspace.judge(&["list", "--allow-skips"]).exits(0).says(named);
}
