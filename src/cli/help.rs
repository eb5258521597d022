//! The layout of `judge --help`: the common tasks, a contestant's flags, and then the commands by who needs them.

use clap::{Arg, Command};

/// With the usage, these fit a terminal of 80 by 24.
const TASKS: [(&str, &str); 3] = [
    (
        "Judge the files that you have",
        "  judge a.cpp                 use a.in and a.out, tests/, or files of cph or oj
  judge watch a.cpp           judge it again each time you save
  judge .                     judge every source file under this folder\n",
    ),
    (
        "Start from the web page of a problem",
        "  judge init --lang python    make a workspace (only once)
  judge new sum --page -      paste the page; its examples become cases
  judge sum                   judge that problem; `judge` alone judges them all\n",
    ),
    (
        "Find an input on which your solution fails",
        "  judge stress a.cpp --brute brute.py   compare with a slow, correct solution
  judge stress a.cpp --slowest          search for the slowest input\n",
    ),
];

/// `judge` alone also takes the other flags of `judge run`, but its help leaves them out.
const CONTESTANT_FLAGS: [&str; 10] = [
    "case",
    "failed",
    "time-limit",
    "memory-limit",
    "tolerance",
    "site",
    "checked",
    "local",
    "fail-fast",
    "show",
];

const GROUPS: [(&str, &[&str]); 5] = [
    ("Commands for solving", &["run", "watch", "exec", "list", "bundle"]),
    (
        "Commands that add problems and cases",
        &["init", "new", "listen", "add", "set", "import", "bless", "accept"],
    ),
    ("Commands that find faults", &["debug", "stress", "shrink", "bench", "spec", "gen"]),
    ("Commands for problem setters", &["validate", "verify"]),
    ("Commands for CI and the shell", &["merge", "completions"]),
];

/// Clap has no headings for commands, so its own list is hidden and `GROUPS` is written in its place.
pub fn with_overview(command: Command) -> Command {
    let mut template = String::from("{about}\n\n");
    for (title, lines) in TASKS {
        template += &section(&command, title, lines);
    }
    template += "Exit codes: 0 passed, 1 a solution failed, 2 something could not be judged.\n\n\
                 {usage-heading} {usage}\n\n\
                 {all-args}\n\n\
                 `judge run --help` lists all flags, also those for reports, CI and classes.\n\n";
    for (title, names) in GROUPS {
        template += &section(&command, title, &command_lines(&command, names));
    }
    template += "`judge COMMAND --help` shows the flags of a command, with examples.";
    command.help_template(template).mut_args(for_contestants).mut_subcommands(|command| command.hide(true))
}

fn section(command: &Command, title: &str, lines: &str) -> String {
    let style = command.get_styles().get_header();
    format!("{style}{title}:{style:#}\n{lines}\n")
}

fn command_lines(command: &Command, names: &[&str]) -> String {
    let mut lines = String::new();
    for name in names {
        if let Some(about) = command.find_subcommand(name).and_then(Command::get_about) {
            lines += &format!("  {name:<13}{about}\n");
        }
    }
    lines
}

fn for_contestants(argument: Arg) -> Arg {
    if argument.is_positional() || argument.is_global_set() {
        argument
    } else if argument.get_long().is_some_and(|name| CONTESTANT_FLAGS.contains(&name)) {
        argument.help_heading(None)
    } else {
        argument.hide(true)
    }
}
