//! Generated cases and subtasks through the real binary. Most programs are shell scripts, which need no build.

mod generated;
mod grader;
mod library_checker;
mod subtasks;

use crate::support::{Workspace, have};

/// The problem `p` asks for twice the number that it gives.
const DOUBLE: &str = "read n; echo $((n * 2))";

/// Nothing where there is no shell.
fn problem(settings: &str) -> Option<Workspace> {
    let workspace = Workspace::new();
    workspace.file("judge.toml", "[languages.sh]\nextensions = [\"sh\"]\nrun = [\"sh\", \"{source}\"]\n");
    workspace.file("problems/p/main.sh", DOUBLE).file("problems/p/problem.toml", settings);
    workspace.file("problems/p/input.spec", "n: int(1, 5000)\n").file("problems/p/gen.sh", "echo $1");
    have("sh").then_some(workspace)
}
