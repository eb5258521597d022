//! How checkers, interactors and validators are called, and what their answers mean.

mod reply;
mod testlib;

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::config::Protocol;
use crate::language::crash::{self, Sign};
use crate::support::error::{Error, Result};
use crate::support::text::clip;
pub use reply::{CheckerVerdict, Decision, HelperReply, Score};
use reply::{crashed, number, outside, said, threw};
pub use testlib::uses_testlibs_words;

/// The files that a checker or an interactor is told of.
pub struct CheckerFiles<'a> {
    pub input: &'a Path,
    /// What the solution printed; for an interactor, where to write its log.
    pub output: &'a Path,
    pub answer: &'a Path,
    pub feedback: &'a Path,
    /// A contest package's flags for a Kattis validator or a Polygon checker.
    pub flags: &'a [OsString],
}

/// What a validator makes of an input.
pub struct ValidatorVerdict {
    pub accepted: bool,
    pub message: String,
}

/// A checker's arguments, and the file to give it on stdin.
pub fn checker_call<'a>(protocol: Protocol, files: &CheckerFiles<'a>) -> (Vec<OsString>, Option<&'a Path>) {
    match protocol {
        Protocol::TestlibOrExitCode | Protocol::Testlib | Protocol::ExitCode => {
            let paths = words([files.input, files.output, files.answer]);
            ([&paths, files.flags].concat(), None)
        }
        Protocol::Cms => (words([files.input, files.answer, files.output]), None),
        // Validators append file names to the folder as it is given.
        Protocol::Kattis => {
            let paths = words([files.input, files.answer, &files.feedback.join("")]);
            ([&paths, files.flags].concat(), Some(files.output))
        }
    }
}

pub fn interactor_arguments(protocol: Protocol, files: &CheckerFiles) -> Vec<OsString> {
    match protocol {
        Protocol::Cms => vec!["/dev/fd/3".into(), "/dev/fd/4".into()],
        Protocol::Kattis => checker_call(protocol, files).0,
        // Testlib takes no flags in an interactor.
        _ => words([files.input, files.output, files.answer]),
    }
}

fn words(paths: [&Path; 3]) -> Vec<OsString> {
    paths.map(OsString::from).into()
}

/// The verdict of a checker or an interactor. An error says how the answer is outside the protocol.
pub fn checker_verdict(protocol: Protocol, answer: &HelperReply, feedback: &Path) -> Result<CheckerVerdict> {
    if protocol == Protocol::TestlibOrExitCode
        && answer.code != 0
        && !answer.caught_all
        && let Some(assertion) = crash::failed_assertion(answer.stderr, answer.source)
    {
        return Decision::Rejected.saying(assertion);
    }
    // A program goes on to its usual exit when the thread that did the checking dies.
    if answer.traces(Sign::DeadThread) || answer.traces(Sign::Fatal) {
        return Err(crashed());
    }
    let verdict = match protocol {
        Protocol::Testlib => testlib::verdict(answer),
        Protocol::Kattis => kattis(answer, feedback),
        Protocol::Cms => cms(answer),
        Protocol::TestlibOrExitCode if uses_testlibs_words(answer.stderr, answer.code) => {
            testlib::verdict(answer)
        }
        Protocol::TestlibOrExitCode | Protocol::ExitCode => exit_code(protocol, answer),
    }?;
    // A panic that was caught is a way to reject, but never one to accept.
    if verdict.decision != Decision::Rejected && answer.traces(Sign::Panic) {
        return Err(crashed());
    }
    Ok(verdict)
}

/// A validator's verdict on an input.
pub fn validator_verdict(protocol: Protocol, answer: &HelperReply) -> Result<ValidatorVerdict> {
    let valid = if protocol == Protocol::Kattis { 42 } else { 0 };
    // Validators are often a row of assertions, so a failed one is an answer; any other exception is a fault.
    let died = if answer.code == valid {
        answer.traces(Sign::DeadThread) || answer.traces(Sign::Panic)
    } else {
        threw(answer)
    };
    if died && !crash::shows(answer.stderr, Sign::Rejection) {
        return Err(crashed());
    }
    if answer.code == 42 && valid == 0 {
        return Err(outside(answer, "0 for a valid input"));
    }
    let mut message = if died { last_line(answer.stderr).to_owned() } else { said(answer) };
    if answer.code == 0 && valid != 0 && message.is_empty() {
        message = "it exited with 0, but only 42 means valid".into();
    }
    Ok(ValidatorVerdict { accepted: answer.code == valid && !died, message })
}

/// A helper that gives its verdict in words or as a score exits with 0 on wrong answers too, so that is no pass.
fn exit_code(protocol: Protocol, answer: &HelperReply) -> Result<CheckerVerdict> {
    if answer.code == 1 && !threw(answer) {
        return Decision::Rejected.saying(said(answer));
    } else if answer.code != 0 {
        return Err(outside(answer, "0 or 1"));
    }
    // Under a protocol that the user chose, only a number that reads as less than full marks is in doubt.
    if let Some(score) = answer.printed_score()
        && (protocol != Protocol::ExitCode || (0.0..1.0).contains(&score))
    {
        let cause = format!("printed {score}, which may be a score, but exited with 0, which accepts");
        return Err(
            Error::new(cause).advice(r#"for a CMS checker set protocol = "cms", or else print no number"#)
        );
    }
    if let Some(line) = answer.printed_rejection() {
        let cause = format!("says `{line}`, but exited with 0, which accepts");
        return Err(Error::new(cause).advice("make it exit with 1"));
    }
    Decision::Accepted(None).saying(said(answer))
}

fn kattis(answer: &HelperReply, feedback: &Path) -> Result<CheckerVerdict> {
    if !matches!(answer.code, 42 | 43) {
        return Err(outside(answer, "42 or 43"));
    }
    let written =
        ["judgemessage.txt", "teammessage.txt"].iter().filter_map(|name| feedback_file(feedback, name));
    let message = written.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n");
    let decision = match (answer.code, kattis_score(feedback)?) {
        (42, score) => Decision::Accepted(score),
        (_, None) => Decision::Rejected,
        (_, Some(score)) => Decision::Partial(score),
    };
    decision.saying(if message.is_empty() { said(answer) } else { message })
}

fn kattis_score(feedback: &Path) -> Result<Option<Score>> {
    match (number_in(feedback, "score.txt")?, number_in(feedback, "score_multiplier.txt")?) {
        (Some(_), Some(_)) => {
            Err(Error::new("wrote both score.txt and score_multiplier.txt").advice("fix it"))
        }
        (Some(points), None) => Ok(Some(Score::Points(points))),
        (None, share) => Ok(share.map(Score::Share)),
    }
}

/// Returns `None` if the helper did not write the file.
fn number_in(feedback: &Path, name: &str) -> Result<Option<f64>> {
    let Some(text) = feedback_file(feedback, name) else { return Ok(None) };
    let Some(number) = number(&text) else {
        let cause = format!("wrote `{}` to {name}, which is not a number", clip(&text, 40));
        return Err(Error::new(cause).advice("fix it"));
    };
    Ok(Some(number))
}

pub fn feedback_file(feedback: &Path, name: &str) -> Option<String> {
    let path = Some(feedback.join(name)).filter(|path| path.is_file())?;
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(128 * 1024).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).trim().to_owned())
}

fn cms(answer: &HelperReply) -> Result<CheckerVerdict> {
    if answer.code != 0 {
        return Err(outside(answer, "0"));
    }
    let first = answer.stdout.lines().next().unwrap_or("").trim();
    let Some(outcome) = number(first).filter(|outcome| (0.0..=1.0).contains(outcome)) else {
        return Err(Error::new(format!("printed `{}` where a number from 0 to 1 must be", clip(first, 40))));
    };
    let text = match answer.stderr.lines().next().unwrap_or("").trim() {
        "translate:success" => "Output is correct",
        "translate:wrong" => "Output isn't correct",
        "translate:partial" => "Output is partially correct",
        own => own,
    };
    if outcome > 0.0 && outcome < 1.0 {
        return Decision::Partial(Score::Share(outcome)).saying(format!("{text} (outcome {outcome})"));
    }
    Decision::all_or_nothing(outcome == 1.0).saying(text)
}

fn last_line(text: &str) -> &str {
    text.trim().lines().last().unwrap_or("")
}
