//! `--help` and `judge completions`.

use crate::support::Workspace;

#[test]
fn the_first_screen_shows_the_common_tasks() {
    for flag in ["--help", "-h", "help"] {
        let help = Workspace::bare().judge(&[flag]).exits(0).says("--time-limit").stdout.clone();
        let screen: Vec<_> = help.lines().take(23).collect();
        assert!(screen.iter().all(|line| line.len() <= 80), "{help}");
        for task in ["judge a.cpp", "--page -", "judge stress", "Exit codes"] {
            assert!(screen.iter().any(|line| line.contains(task)), "{task}:\n{help}");
        }
    }
}

#[test]
fn the_overview_leaves_rare_flags_to_run_but_they_work_and_are_completed() {
    let workspace = Workspace::bare();
    let overview = workspace.judge(&["--help"]);
    overview.exits(0).says("--case <").says("--show").says("--verbose").says("`judge run --help`");
    let of_run = workspace.judge(&["run", "--help"]);
    let script = workspace.judge(&["completions", "fish"]).stdout.clone();
    for name in ["junit", "shard", "submission"] {
        overview.never_says(&format!("--{name} <"));
        of_run.says(&format!("--{name} <"));
        let is_completed = script
            .lines()
            .any(|line| line.contains("needs_command") && line.contains(&format!("-l {name} ")));
        assert!(is_completed, "{name}:\n{script}");
    }
    workspace.judge(&["--shard", "1/2", "--junit", "-"]).says("<testsuites>");
}

#[test]
fn every_command_has_an_example_and_is_completed() {
    let workspace = Workspace::bare();
    let overview = workspace.judge(&["--help"]).exits(0).stdout.clone();
    let script = workspace.judge(&["completions", "bash"]).stdout.clone();
    let commands: Vec<_> = script
        .lines()
        .filter_map(|line| line.trim().strip_prefix("judge,")?.strip_suffix(')'))
        .filter(|name| *name != "help")
        .collect();
    assert!(commands.contains(&"bundle"), "{script}");
    for command in &commands {
        assert!(overview.contains(&format!("\n  {command}  ")), "{command} is in no group:\n{overview}");
        workspace.judge(&[command, "--help"]).exits(0).says("\nExample");
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = workspace.judge(&["completions", shell]);
        assert_eq!(script.exits(0).says("overwrite").stderr, "");
        assert!(commands.iter().all(|command| script.stdout.contains(command)), "{shell}");
    }
    workspace.judge(&["completions", "dos"]).exits(2).says("bash");
}

#[test]
fn a_mistyped_command_is_pointed_out_but_a_problem_of_such_a_name_is_not() {
    let workspace = Workspace::bare();
    workspace.judge(&["stres", "a.cpp"]).exits(2).says("`judge stress`");
    workspace.file("judge.toml", "").file("problems/match.rs", "");
    workspace.judge(&["wacth"]).exits(2).says("`judge watch`");
    let outcome = workspace.judge(&["match"]);
    assert!(!outcome.exits(2).says("no cases").text().contains("judge watch"));
}
