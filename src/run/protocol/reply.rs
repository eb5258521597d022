//! What a helper said as it ended, and the verdict that a protocol reads from that.

use std::fs;
use std::path::Path;

use crate::language::crash::{self, Sign};
use crate::support::error::{Error, Result};
use crate::support::text::clip;

/// How a helper ended, given that it ended by itself and within its limits.
pub struct HelperReply<'a> {
    pub code: i32,
    pub stdout: &'a str,
    pub stderr: &'a str,
    /// The helper's own source file.
    pub source: &'a Path,
    /// Under testlib's protocol the code is enough, as it is on Polygon.
    pub bare_code: bool,
    /// The file that it judged, of which it may repeat anything.
    pub judged: Option<&'a Path>,
    /// Whatever traceback it shows, it printed of its own accord.
    pub caught_all: bool,
}

impl HelperReply<'_> {
    pub(super) fn traces(&self, sign: Sign) -> bool {
        crash::traces(self.stderr, sign, || self.judged_text())
    }

    /// A line in which it rejects the output, and which is no copy of a line of that output.
    pub(super) fn printed_rejection(&self) -> Option<String> {
        let words = said(self);
        let mut rejections = words.lines().map(str::trim).filter(|line| is_rejection(line)).peekable();
        rejections.peek()?;
        let judged = self.judged_text();
        let own = rejections.find(|line| !judged.lines().any(|other| other.trim() == *line))?;
        Some(clip(own, 60))
    }

    /// The number that is its first line, as a CMS checker gives its score.
    pub(super) fn printed_score(&self) -> Option<f64> {
        let line = self.stdout.lines().next()?.to_lowercase();
        number(line.trim().trim_start_matches("score").trim_start_matches([':', '=', ' ']))
    }

    fn judged_text(&self) -> String {
        String::from_utf8_lossy(&self.judged.and_then(|path| fs::read(path).ok()).unwrap_or_default())
            .into_owned()
    }
}

/// What a checker or an interactor makes of an output.
#[derive(Clone, Debug)]
pub struct CheckerVerdict {
    pub decision: Decision,
    /// The helper's own words; may be empty.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    /// Without a score it earns all that the case is worth.
    Accepted(Option<Score>),
    /// No pass, but it earns something.
    Partial(Score),
    Rejected,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// A share of what the case is worth, from 0 to 1.
    Share(f64),
    Points(f64),
}

impl Decision {
    pub(super) fn all_or_nothing(accepted: bool) -> Self {
        if accepted { Self::Accepted(None) } else { Self::Rejected }
    }

    pub(super) fn saying(self, message: impl Into<String>) -> Result<CheckerVerdict> {
        Ok(CheckerVerdict { decision: self, message: message.into() })
    }
}

/// How a line starts in which a plain script rejects an output.
const REJECTIONS: &[&str] = &[
    "wa",
    "wrong",
    "incorrect",
    "rejected",
    "invalid",
    "fail",
    "assertion failed",
    "translate:wrong",
    "unexpected eof",
    "points",
];
/// These reject only if they are all of a line, but for a label such as `verdict:`.
const WHOLE_REJECTIONS: &[&str] = &["wa", "wrong", "wrong answer", "failed", "no", "false", "bad", "ng"];

pub(super) fn starts_with_word(line: &str, word: &str) -> bool {
    line.strip_prefix(word).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn is_rejection(line: &str) -> bool {
    let line = line.to_lowercase();
    let words = line.trim_matches(|it: char| !it.is_alphanumeric());
    let verdict = words.strip_prefix("verdict:").or(words.strip_prefix("result:")).unwrap_or(words).trim();
    WHOLE_REJECTIONS.contains(&verdict) || REJECTIONS.iter().any(|start| starts_with_word(words, start))
}

pub(super) fn crashed() -> Error {
    Error::new("crashed with an uncaught exception").advice("fix it")
}

pub(super) fn threw(answer: &HelperReply) -> bool {
    !answer.caught_all && answer.traces(Sign::Uncaught)
}

pub(super) fn said(answer: &HelperReply) -> String {
    let parts = [answer.stderr.trim(), answer.stdout.trim()];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The error for an exit code that the protocol does not know. `wanted` names the codes that it does.
pub(super) fn outside(answer: &HelperReply, wanted: &str) -> Error {
    if threw(answer) || answer.traces(Sign::Panic) {
        return crashed();
    }
    let advice = match answer.code {
        42 | 43 => "set protocol = \"kattis\"",
        _ => "fix it, or set the `protocol` that it uses",
    };
    Error::new(format!("exited with {}, not {wanted}", answer.code)).advice(advice)
}
