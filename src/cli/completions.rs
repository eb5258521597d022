//! `judge completions`: a script that completes commands and flags in a shell.

use std::io::IsTerminal;

use clap_complete::Shell;

use super::context::{Context, Outcome};
use crate::model::Report;
use crate::report::authoring;
use crate::report::console::write_data;

/// Print a script that lets the Tab key complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge completions fish > ~/.config/fish/completions/judge.fish")]
pub struct Args {
    /// The shell that you use
    shell: Shell,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut (context.command_line)(), "judge", &mut script);
    write_data(&script)?;
    // A shell that loads the script at each start must hear nothing.
    if std::io::stdout().is_terminal() {
        let (line, file) = match args.shell {
            Shell::Fish => ("judge completions fish | source", "~/.config/fish/config.fish"),
            Shell::Zsh => ("source <(judge completions zsh)", "~/.zshrc, after compinit"),
            Shell::PowerShell => {
                ("judge completions powershell | Out-String | Invoke-Expression", "$PROFILE")
            }
            Shell::Elvish => ("eval (judge completions elvish | slurp)", "rc.elv"),
            _ => ("eval \"$(judge completions bash)\"", "~/.bashrc"),
        };
        authoring::next(&context.console.on_stderr(), &format!("put `{line}` in {file}"));
    }
    Ok(Report::PASSED)
}
