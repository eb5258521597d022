//! How checkers, interactors and validators are called, and what their answers mean.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use crate::config::Protocol;
use crate::language::crash::{self, Sign};
use crate::support::text::clip;

/// The files that a checker or an interactor is told of.
pub struct CheckerFiles<'a> {
    pub input: &'a Path,
    /// What the solution printed; for an interactor, where to write its log.
    pub output: &'a Path,
    pub answer: &'a Path,
    pub feedback: &'a Path,
    /// A contest package's flags for a Kattis validator.
    pub flags: &'a [OsString],
}

/// How a helper ended, given that it ended by itself and within its limits.
pub struct Answer<'a> {
    pub code: i32,
    pub stdout: &'a str,
    pub stderr: &'a str,
    /// Under testlib's protocol the code is enough, as it is on Polygon.
    pub bare_code: bool,
}

#[derive(Clone, Debug)]
pub struct CheckerVerdict {
    pub accepted: bool,
    /// The helper's own words; may be empty.
    pub message: String,
}

/// What testlib prints first, and the exit codes that go with it.
const TESTLIB_PREFIXES: &[(&str, &[i32])] = &[
    ("ok", &[0]),
    ("wrong answer", &[1]),
    ("wrong output format", &[2, 4]),
    ("unexpected eof", &[8]),
    ("points", &[7]),
    ("FAIL", &[3]),
];

const CRASHED: &str = "crashed with an uncaught exception; fix it";

/// A checker's arguments, and the file to give it on stdin.
pub fn checker_call<'a>(protocol: Protocol, files: &CheckerFiles<'a>) -> (Vec<OsString>, Option<&'a Path>) {
    match protocol {
        Protocol::Testlib | Protocol::ExitCode => (words([files.input, files.output, files.answer]), None),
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
        _ => checker_call(protocol, files).0,
    }
}

fn words(paths: [&Path; 3]) -> Vec<OsString> {
    paths.map(OsString::from).into()
}

/// The ruling of a checker or an interactor. An error says how the answer is outside the protocol.
pub fn ruling(protocol: Protocol, answer: &Answer, feedback: &Path) -> Result<CheckerVerdict> {
    // Java and Python exit with 0 when the thread that did the checking dies.
    if answer.code == 0 && crash::shows(answer.stderr, Sign::DeadThread) {
        bail!(CRASHED);
    }
    match protocol {
        Protocol::Testlib => testlib(answer),
        Protocol::Kattis => kattis(answer, feedback),
        Protocol::Cms => cms(answer),
        Protocol::ExitCode => match answer.code {
            0 => Ok(CheckerVerdict { accepted: true, message: said(answer) }),
            1 if !threw(answer) => Ok(CheckerVerdict { accepted: false, message: said(answer) }),
            _ => Err(outside(answer, "0 or 1")),
        },
    }
}

/// A validator's ruling on an input.
pub fn validator_ruling(protocol: Protocol, answer: &Answer) -> Result<CheckerVerdict> {
    let valid = if protocol == Protocol::Kattis { 42 } else { 0 };
    // Validators are often a row of assertions, so a failed one is an answer; any other exception is a fault.
    if answer.code != valid && threw(answer) && !crash::shows(answer.stderr, Sign::Rejection) {
        return Err(outside(answer, ""));
    }
    if answer.code == 42 && valid == 0 {
        return Err(outside(answer, "0 for a valid input"));
    }
    let message = if threw(answer) { last_line(answer.stderr).to_owned() } else { said(answer) };
    let speaks_another = answer.code == 0 && valid != 0 && message.is_empty();
    let message = if speaks_another { "it exited with 0, but only 42 means valid".into() } else { message };
    Ok(CheckerVerdict { accepted: answer.code == valid, message })
}

fn testlib(answer: &Answer) -> Result<CheckerVerdict> {
    // `_pc(0)` exits with 0 like an acceptance, so this prefix is looked for first.
    let partial = answer.stderr.lines().find(|line| line.starts_with("partially correct"));
    if let Some(line) = partial {
        return Ok(CheckerVerdict { accepted: false, message: line.trim().to_owned() });
    }
    let mut offset = 0;
    let mut prefixed = answer.stderr.split_inclusive('\n').filter_map(|line| {
        offset += line.len();
        let opens = |prefix: &str| {
            line.strip_prefix(prefix).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        let (prefix, codes) = TESTLIB_PREFIXES.iter().find(|(prefix, _)| opens(prefix))?;
        Some((*prefix, codes.contains(&answer.code), answer.stderr[offset - line.len()..].trim()))
    });
    // A helper may print notes of its own before its verdict, but an acceptance must not follow a rejection.
    let verdict = if answer.code == 0 {
        prefixed.min_by_key(|(_, agrees, _)| *agrees)
    } else {
        prefixed.find(|(_, agrees, _)| *agrees)
    };
    match verdict {
        _ if threw(answer) && answer.code != 0 => Err(outside(answer, "")),
        Some(("FAIL", _, text)) => {
            Err(anyhow!("reports a fault in itself or in the case: {}", clip(text, 300)))
        }
        Some(("points", true, text)) => {
            Ok(CheckerVerdict { accepted: false, message: format!("{text} (only `ok` is a pass)") })
        }
        Some((prefix, true, text)) => {
            let own_words = text[prefix.len()..].trim_start_matches([' ', ':', ',']);
            let message = if matches!(prefix, "ok" | "wrong answer") { own_words } else { text };
            Ok(CheckerVerdict { accepted: prefix == "ok", message: message.to_owned() })
        }
        None if answer.bare_code && matches!(answer.code, 0 | 1 | 2 | 4 | 8) => {
            Ok(CheckerVerdict { accepted: answer.code == 0, message: said(answer) })
        }
        _ if matches!(answer.code, 42 | 43) => Err(outside(answer, "a testlib code")),
        _ => Err(anyhow!(
            "exited with {}, but its stderr does not start with testlib's word for that (`ok`, `wrong answer`, ...); \
             for a plain script set protocol = \"exit-code\", for a CMS checker protocol = \"cms\"",
            answer.code
        )),
    }
}

fn kattis(answer: &Answer, feedback: &Path) -> Result<CheckerVerdict> {
    if !matches!(answer.code, 42 | 43) {
        return Err(outside(answer, "42 or 43"));
    }
    let written =
        ["judgemessage.txt", "teammessage.txt"].iter().filter_map(|name| feedback_file(feedback, name));
    let message = written.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n");
    Ok(CheckerVerdict {
        accepted: answer.code == 42,
        message: if message.is_empty() { said(answer) } else { message },
    })
}

pub fn feedback_file(feedback: &Path, name: &str) -> Option<String> {
    let path = Some(feedback.join(name)).filter(|path| path.is_file())?;
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(128 * 1024).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).trim().to_owned())
}

fn cms(answer: &Answer) -> Result<CheckerVerdict> {
    if answer.code != 0 {
        return Err(outside(answer, "0"));
    }
    let first = answer.stdout.lines().next().unwrap_or("").trim();
    let outcome = first.parse::<f64>().ok().filter(|outcome| (0.0..=1.0).contains(outcome));
    let outcome =
        outcome.ok_or_else(|| anyhow!("printed `{}` where a number from 0 to 1 must be", clip(first, 40)))?;
    let text = match answer.stderr.lines().next().unwrap_or("").trim() {
        "translate:success" => "Output is correct",
        "translate:wrong" => "Output isn't correct",
        "translate:partial" => "Output is partially correct",
        own => own,
    };
    let partial = outcome > 0.0 && outcome < 1.0;
    Ok(CheckerVerdict {
        accepted: outcome == 1.0,
        message: if partial { format!("{text} (outcome {outcome})") } else { text.into() },
    })
}

fn threw(answer: &Answer) -> bool {
    crash::shows(answer.stderr, Sign::Uncaught)
}

fn said(answer: &Answer) -> String {
    let parts = [answer.stderr.trim(), answer.stdout.trim()];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn last_line(text: &str) -> &str {
    text.trim().lines().last().unwrap_or("")
}

fn outside(answer: &Answer, wanted: &str) -> anyhow::Error {
    if threw(answer) || crash::shows(answer.stderr, Sign::Panic) {
        return anyhow!(CRASHED);
    }
    let advice = match answer.code {
        42 | 43 => "set protocol = \"kattis\"",
        _ => "fix it, or set the `protocol` that it uses",
    };
    anyhow!("exited with {}, not {wanted}; {advice}", answer.code)
}
