//! What the commands that make files have done, and what to do next.

use colored::Colorize;

use super::console::{Console, Verbosity};
use super::text::failure::{diff_lines, explanation};
use crate::authoring::bless::AnswerUpdate;
use crate::authoring::cases::Added;
use crate::model::CaseResult;
use crate::support::names::natural_order;
use crate::support::text::{count, printable, thousands};

const NAMES_SHOWN: usize = 5;

/// One line such as `created judge.toml`. `text` may be any text.
pub fn done(console: &Console, verb: &str, text: &str) {
    if console.verbosity > Verbosity::Quiet {
        console.say(&format!("{} {}", verb.green().bold(), printable(text)));
    }
}

pub fn created(console: &Console, files: &[String]) {
    for file in files {
        done(console, "created", file);
    }
}

/// The last line of a command. `advice` may be any text.
pub fn next(console: &Console, advice: &str) {
    if console.verbosity > Verbosity::Quiet {
        console.say(&format!("{} {}", "next:".cyan().bold(), printable(advice)));
    }
}

/// Asks for text to be pasted.
pub fn prompt(console: &Console, what: &str) {
    let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
    console.say(&format!("Paste {}, then press {end} on an empty line:", printable(what)).bold().to_string());
}

/// `a, b, c and 4 more`.
pub fn some_of<S: AsRef<str>>(names: &[S]) -> String {
    let shown = names.iter().take(NAMES_SHOWN).map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    match names.len().saturating_sub(NAMES_SHOWN) {
        0 => shown,
        more => format!("{shown} and {} more", thousands(more as u64)),
    }
}

/// `folder` is where the cases went.
pub fn added(console: &Console, folder: &str, added: &Added) {
    let known = match added.known {
        0 => String::new(),
        known => format!(" ({} already there)", count(known, "case")),
    };
    let text = match added.names.len() {
        0 => format!("nothing to {folder}{known}"),
        new => format!("{} to {folder}: {}{known}", count(new, "case"), some_of(&added.names)),
    };
    done(console, "added", &text);
    for note in &added.notes {
        console.note(note);
    }
}

/// `difference` is the result that the answer had before it was kept in `file`.
pub fn accepted(console: &Console, case: &str, file: &str, difference: &CaseResult) {
    done(console, "accepted", &format!("one more answer to case {case}, in {file}"));
    if console.verbosity > Verbosity::Quiet
        && let Some(diff) = difference.detail.as_ref().and_then(|detail| detail.diff.as_ref())
    {
        for line in diff_lines(diff) {
            console.say(&line.to_string());
        }
    }
}

/// `reference` is the solution that gave the answer. A refusal is `in_full` or one line.
pub fn answer_update(console: &Console, reference: &str, update: &AnswerUpdate, in_full: bool) {
    match update {
        AnswerUpdate::Written { file, empty } => {
            let remark = if *empty { ", which printed nothing" } else { "" };
            done(console, "wrote", &format!("{file} from {reference}{remark}"));
        }
        AnswerUpdate::Replaced { file, change } => {
            let text = printable(format!("{file} from {reference}"));
            console.say(&format!(
                "{} {text}  {}  {}",
                "replaced".yellow().bold(),
                "- old".green(),
                "+ new".red()
            ));
            // The first line is the legend of a failure.
            for line in diff_lines(change).iter().skip(1) {
                console.say(&line.to_string());
            }
        }
        AnswerUpdate::Recorded { case, changed } => {
            let from = if reference.is_empty() { String::new() } else { format!(" from {reference}") };
            match changed {
                Some(part) => console.say(&format!(
                    "{} {}",
                    "replaced".yellow().bold(),
                    printable(format!("the record of {case}{from}: its {part} has changed"))
                )),
                None => done(console, "recorded", &format!("{case}{from}")),
            }
        }
        AnswerUpdate::Refused(result) => {
            console.say(&format!("{} the output of {}", "refused".red().bold(), printable(reference)));
            let most = if in_full { usize::MAX } else { 1 };
            for line in explanation(result, None).iter().take(most) {
                console.say(&line.to_string());
            }
        }
        AnswerUpdate::Unchanged => {}
    }
}

/// Sets a run of `watch` apart from the one before.
pub fn changed(console: &Console, files: &[String]) {
    let title = if files.is_empty() { "changed".to_owned() } else { some_of(files) };
    console.say(&format!("\n{}", format!("──── {} ────", printable(title)).dimmed()));
}

/// How all the watched solutions stand, also those that the last run left alone.
pub fn watching(console: &Console, mut failing: Vec<&str>, passing: usize, errors: usize) {
    failing.sort_by(|a, b| natural_order(a, b));
    let mut parts = vec![format!("{passing} passing").normal()];
    if !failing.is_empty() {
        parts.push(format!("{} failing ({})", failing.len(), printable(some_of(&failing))).red());
    }
    if errors > 0 {
        parts.push(count(errors, "error").magenta());
    }
    let status = parts.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    console
        .say(&format!("{} {status}. Save a file to judge again; Ctrl-C stops.", "Watching:".cyan().bold()));
}
