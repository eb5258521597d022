//! JavaScript, under Node.

mod explain;
mod warm;

use crate::language::definition::{Definition, Driver, PLAIN, Sign, Template};
use crate::language::steps::{CommandLine, Original, Run, Staged};
use crate::language::tokens::Syntax;
use crate::support::error::Result;
use crate::support::paths;

macro_rules! node_command {
    ($program:literal) => {
        concat!(
            "node --stack-size={stack_kib} --max-old-space-size={old_mib} --max-semi-space-size={semi_mib} ",
            $program
        )
    };
}
pub(super) use node_command;

pub const DRIVER: &str = include_str!("drivers/driver.js");
/// It ends in `.cjs`, so that a package.json further up cannot turn the driver into an ES module.
pub const DRIVER_FILE: &str = "judge_driver.cjs";

pub const JAVASCRIPT: Definition = Definition {
    id: "javascript",
    extensions: "js mjs cjs",
    run: node_command!("{source}"),
    syntax: Syntax::JavaScript,
    template: Some(Template {
        file: "main.js",
        text: include_str!("main.js.in"),
        sum: "out.push(BigInt(next()) + BigInt(next()));",
    }),
    driver: Some(Driver {
        wrap: |source, callee| Staged::script(DRIVER_FILE, DRIVER, source, callee),
        starter: ("main.js", "function NAME(n) {\n  return n;\n}\n"),
    }),
    install: "Node.js",
    own_path_flags: &["-p", "process.execPath"],
    stage,
    syntax_check: &["{dir}/judge_syntax.cjs"],
    search_variable: Some("NODE_PATH"),
    importable: &["json", "node"],
    implied_files: &["index", "package"],
    run_variables: &["NODE_PATH"],
    // Reading the certificates would more than double the time of Node's start, in every case.
    env: &[("NODE_OPTIONS", ""), ("FORCE_COLOR", ""), ("NODE_EXTRA_CA_CERTS", "")],
    adjust_run,
    crashes: &[
        (Sign::MissingLibrary, "Cannot find module "),
        (Sign::MissingLibrary, "Cannot find package "),
        (Sign::OutOfMemory, "JavaScript heap out of memory"),
        (Sign::StackOverflow, "Maximum call stack size exceeded"),
        (Sign::Uncaught, "Node.js v"),
        // All that an older Node shows.
        (Sign::Uncaught, "^\n\n"),
        (Sign::Frame, "    at "),
        (Sign::Rejection, "AssertionError"),
    ],
    explain: explain::EXPLAIN,
    host: Some(warm::HOST),
    ..PLAIN
};

const PRELUDE: &str = "judge_prelude.cjs";

fn stage(_: &Original, staged: &mut Staged) -> Result<()> {
    add_prelude(staged);
    staged.add("judge_syntax.cjs", include_str!("drivers/syntax.js"));
    Ok(())
}

pub fn add_prelude(staged: &mut Staged) {
    staged.add(PRELUDE, include_str!("drivers/prelude.js"));
}

fn adjust_run(run: &Run, command: &mut CommandLine) {
    run.search.all().for_each(|folder| command.add_to_path("NODE_PATH", folder));
    if paths::stem(command.words[0].as_ref()) == "node" {
        command.words.splice(1..1, ["--require".into(), run.folder.join(PRELUDE).into()]);
    }
}
