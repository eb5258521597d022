//! The verdict of a helper that answers in testlib's words and exit codes.

use super::reply::{
    CheckerVerdict, Decision, HelperReply, Score, crashed, number, outside, said, starts_with_word, threw,
};
use crate::support::error::{Error, Result};
use crate::support::text::clip;

/// What testlib prints first, and the exit codes that go with it.
const PREFIXES: &[(&str, &[i32])] = &[
    ("ok", &[0]),
    ("wrong answer", &[1]),
    ("wrong output format", &[2, 4]),
    ("unexpected eof", &[8]),
    ("points", &[7]),
    ("FAIL", &[3]),
];

/// Whether a line starts with the word that testlib gives with this exit code.
pub fn uses_testlibs_words(stderr: &str, code: i32) -> bool {
    let mut prefixes = vec!["partially correct"];
    prefixes.extend(PREFIXES.iter().filter(|(_, codes)| codes.contains(&code)).map(|(word, _)| word));
    stderr.lines().any(|line| prefixes.iter().any(|prefix| starts_with_word(line, prefix)))
}

pub fn verdict(answer: &HelperReply) -> Result<CheckerVerdict> {
    // `_pc(0)` exits with 0 like an acceptance, so this prefix is looked for first.
    let partial = answer.stderr.lines().find(|line| line.starts_with("partially correct"));
    if let Some(line) = partial {
        let percent = line.split(['(', ')']).nth(1).and_then(number).filter(|it| (0.0..=100.0).contains(it));
        let decision = percent.map_or(Decision::Rejected, |it| Decision::Partial(Score::Share(it / 100.0)));
        return decision.saying(line.trim());
    }
    if threw(answer) && answer.code != 0 {
        return Err(crashed());
    }
    match verdict_line(answer) {
        Some(VerdictLine { prefix: "FAIL", text, .. }) => {
            Err(Error::new(format!("reports a fault in itself or in the case: {}", clip(text, 300))))
        }
        Some(VerdictLine { prefix: "points", fits_code: true, text }) => {
            match text.split_whitespace().nth(1).and_then(number) {
                Some(points) if points >= 0.0 => Decision::Partial(Score::Points(points)).saying(text),
                _ => Decision::Rejected.saying(text),
            }
        }
        Some(VerdictLine { prefix, fits_code: true, text }) => {
            let own_words = text[prefix.len()..].trim_start_matches([' ', ':', ',']);
            let message = if matches!(prefix, "ok" | "wrong answer") { own_words } else { text };
            Decision::all_or_nothing(prefix == "ok").saying(message)
        }
        None if answer.bare_code && matches!(answer.code, 0 | 1 | 2 | 4 | 8) => {
            Decision::all_or_nothing(answer.code == 0).saying(said(answer))
        }
        _ if matches!(answer.code, 42 | 43) => Err(outside(answer, "a testlib code")),
        _ => {
            let cause = format!(
                "exited with {}, but its stderr does not start with testlib's word for that (`ok`, `wrong answer`, ...)",
                answer.code
            );
            let advice =
                r#"for a plain script set protocol = "exit-code", for a CMS checker protocol = "cms""#;
            Err(Error::new(cause).advice(advice))
        }
    }
}

/// A line of stderr that starts with one of testlib's words.
#[derive(Clone, Copy)]
struct VerdictLine<'a> {
    prefix: &'static str,
    /// The helper's exit code is one of those that go with the word.
    fits_code: bool,
    /// All of stderr from this line on.
    text: &'a str,
}

/// A helper may print notes of its own before its verdict, so the first line that fits the exit code counts. After
/// exit code 0 a line that does not fit comes first, since an acceptance must not hide a rejection.
fn verdict_line<'a>(answer: &HelperReply<'a>) -> Option<VerdictLine<'a>> {
    let mut first_fitting = None;
    let mut rest = answer.stderr;
    for line in answer.stderr.split_inclusive('\n') {
        if let Some((prefix, codes)) = PREFIXES.iter().find(|(prefix, _)| starts_with_word(line, prefix)) {
            let found = VerdictLine { prefix, fits_code: codes.contains(&answer.code), text: rest.trim() };
            if found.fits_code {
                first_fitting.get_or_insert(found);
            } else if answer.code == 0 {
                return Some(found);
            }
        }
        rest = &rest[line.len()..];
    }
    first_fitting
}
