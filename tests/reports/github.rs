//! Annotations, the step summary, and that only the judge itself issues workflow commands.

use super::fixture;
use crate::support::{Outcome, Workspace};

/// The checkout is the folder above the workspace, `work`.
fn in_actions(workspace: &Workspace, args: &[&str]) -> Outcome {
    let mut command = workspace.command(args);
    command.env("GITHUB_ACTIONS", "true").env("GITHUB_WORKSPACE", workspace.root().parent().unwrap());
    command.env("GITHUB_STEP_SUMMARY", workspace.path("summary")).output().unwrap().into()
}

/// The lines that GitHub's runner would look at twice.
fn commands(outcome: &Outcome) -> Vec<String> {
    let is_command = |line: &&str| line.trim_start().starts_with("::") || line.contains("##[");
    outcome.text().split(['\n', '\r']).filter(is_command).map(String::from).collect()
}

#[test]
fn failing_files_are_annotated_by_their_path_in_the_checkout() {
    let commands = commands(in_actions(&fixture::mixed(), &[]).exits(1));
    let starts = [
        "broken.toy,line=7,title=CE problems/echo/solutions/broken.toy::",
        "crash.toy,title=RE ",
        "lucky.toy,title=AC ",
        "one.toy,title=WA problems/echo/solutions/one.toy::WA   case 2: line 1, column 1: expected 2, found 1%0A",
    ];
    assert_eq!(commands.len(), starts.len(), "{commands:#?}");
    for (command, start) in commands.iter().zip(starts) {
        assert!(
            command.starts_with(&format!("::error file=work/problems/echo/solutions/{start}")),
            "{command}"
        );
    }
}

#[test]
fn no_output_name_or_compiler_message_becomes_a_command() {
    let workspace = fixture::hostile();
    for flag in ["--json", "--junit", "--html", "--markdown"] {
        let outcome = workspace.judge(&["-v", flag, "-"]);
        assert!(outcome.exits(1).stdout.contains("owned") && outcome.stderr.contains("add-mask::owned"));
        assert_eq!(commands(&outcome), [""; 0], "{flag}");
    }
    assert_eq!(commands(workspace.judge(&["##[error]\n::error::x"]).exits(2)), [""; 0]);

    let commands = commands(in_actions(&workspace, &["-v"]).exits(1));
    assert_eq!(commands.len(), 3 + usize::from(cfg!(unix)), "{commands:#?}");
    for command in &commands {
        let (properties, message) = command.strip_prefix("::error file=").unwrap().split_once("::").unwrap();
        assert!(properties.matches(',').count() == 1 && properties.ends_with(".toy"), "{command}");
        assert!(!command.contains("##[") && !message.contains("owned %0A"), "{command}");
    }
}

#[test]
fn annotations_keep_within_the_limits() {
    let workspace = fixture::empty();
    fixture::write_big_report(&workspace, 25, 1, 1);
    let mut report = fixture::read_json(&workspace, "big.json");
    report["solutions"][0]["message"] = format!("{}\n", "🎲".repeat(300)).repeat(40).into();
    workspace.file("big.json", report.to_string());
    let commands = commands(in_actions(&workspace, &["merge", "big.json"]).exits(1));
    assert_eq!(commands.iter().filter(|command| command.starts_with("::error ")).count(), 10);
    assert_eq!(commands[10..], ["::notice title=judge::15 more failures in the log"]);
    let message = commands[0].rsplit("::").next().unwrap().replace("%0A", "\n");
    assert!((3000..=4096).contains(&message.encode_utf16().count()));
}

#[test]
fn the_summary_is_appended_once_and_stays_under_a_mebibyte() {
    let workspace = fixture::passing(1);
    workspace.file("summary", "earlier");
    let outcome = in_actions(&workspace, &["--markdown", "summary", "--json", "-"]);
    assert_eq!((outcome.exits(0).json()["passed"].as_bool(), commands(&outcome).len()), (Some(true), 0));
    let summary = workspace.read("summary");
    assert!(summary.starts_with("earlier\n\n") && summary.matches("## ✅ Passed").count() == 1, "{summary}");

    fixture::write_big_report(&workspace, 300, 2, 1);
    workspace.file("summary", " ".repeat((1 << 20) - 5000));
    in_actions(&workspace, &["merge", "big.json"]).exits(1);
    let summary = workspace.read("summary");
    assert!(summary.len() <= 1 << 20 && summary.contains("## ❌ Failed"));

    workspace.file("summary", " ".repeat((1 << 20) - 10));
    in_actions(&workspace, &[]).exits(0).says("limit of 1 MiB");
    assert_eq!(workspace.read("summary").len(), (1 << 20) - 10);
}
