//! The screen of `judge watch`. `JUDGE_TESTS_UPDATE=1` writes the snapshots again.

mod keys;
mod questions;
mod states;
mod terminal;

use std::fs::File;
use std::time::{Duration, SystemTime};

use self::terminal::Terminal;
use crate::support::Workspace;

const RIGHT: &str = "print(sum(map(int, input().split())))\n";
const WRONG: &str =
    "import sys\na, b = map(int, input().split())\nprint('a is', a, file=sys.stderr)\nprint(abs(a) + b)\n";

/// A flat folder in which `a.py` is right, and `b.py` is newer and fails its second case.
fn folder() -> Workspace {
    let workspace = Workspace::bare();
    for name in ["a", "b"] {
        workspace.file(&format!("tests/{name}/1.in"), "1 2\n").file(&format!("tests/{name}/1.out"), "3\n");
        workspace.file(&format!("tests/{name}/2.in"), "-1 5\n").file(&format!("tests/{name}/2.out"), "4\n");
    }
    workspace.file("a.py", RIGHT).file("b.py", WRONG);
    make_old(&workspace, "a.py");
    workspace
}

fn make_old(workspace: &Workspace, file: &str) {
    let yesterday = SystemTime::now() - Duration::from_secs(24 * 3600);
    File::open(workspace.path(file)).unwrap().set_modified(yesterday).unwrap();
}

fn watch(workspace: &Workspace, options: &[&str]) -> Terminal {
    let mut command = workspace.command(&[&["watch"], options].concat());
    command.env("JUDGE_EXPLAIN", "1").env("EDITOR", "sh ../editor.sh");
    Terminal::start(command)
}
