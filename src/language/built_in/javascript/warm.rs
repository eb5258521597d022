//! Running a script in a Node that has started already.

use std::path::Path;

use crate::language::steps::{CommandLine, Run};
use crate::language::warm::{Fitness, Host};

const FILE: &str = "judge_host.cjs";

pub const HOST: Host = Host {
    file: (FILE, include_str!("hosts/host.js")),
    compile: None,
    adjust_run,
    forks: false,
    may_judge: false,
    takes_arguments: false,
};

/// The host only imitates `process` and `require`, so no verdict rests on it.
fn adjust_run(_: &Run, folder: &Path, command: &mut CommandLine) -> Fitness {
    command.words.insert(command.words.len() - 1, folder.join(FILE).into());
    Fitness::SearchOnly
}
