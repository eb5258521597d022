//! `--help` and `judge completions`.

use crate::support::Workspace;

#[test]
fn every_command_has_an_example_and_is_completed() {
    let workspace = Workspace::bare();
    let overview = workspace.judge(&["--help"]).exits(0).stdout.clone();
    let listed = overview.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let names =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let commands: Vec<_> = names.filter(|name| *name != "help").collect();
    assert!(commands.contains(&"bundle"), "{overview}");
    for command in &commands {
        workspace.judge(&[command, "--help"]).exits(0).says("\nExample");
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = workspace.judge(&["completions", shell]);
        assert_eq!(script.exits(0).says("overwrite").stderr, "");
        assert!(commands.iter().all(|command| script.stdout.contains(command)), "{shell}");
    }
    workspace.judge(&["completions", "dos"]).exits(2).says("bash");
}
