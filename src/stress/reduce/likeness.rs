//! Whether two runs fail in the same way, so that shrinking does not wander from one bug to another.

use crate::model::CaseResult;
use crate::process::Limits;
use crate::support::units::{KIB, millis};
use crate::support::verdict::Verdict;

pub fn alike(first: &CaseResult, next: &CaseResult, limits: &Limits) -> bool {
    // An input that breaks a limit by a hair would make a case that passes every other time.
    let barely_over = |used: f64, limit: f64, margin: f64| limit < used && used < limit * margin;
    first.verdict == next.verdict
        && match next.verdict {
            Verdict::Re => crash_site(first) == crash_site(next),
            Verdict::Tle => !barely_over(next.cpu_ms, millis(limits.cpu), 1.15),
            Verdict::Mle => !barely_over((next.memory_kib * KIB) as f64, limits.memory as f64, 1.005),
            _ => true,
        }
}

/// How the program ended, and the start of its last words without the numbers that vary: all but `:line:column`.
fn crash_site(result: &CaseResult) -> (&str, String) {
    let mut parts = result.message.as_deref().unwrap_or("").split(": ");
    let (end, cause) = (parts.next().unwrap_or(""), parts.next().unwrap_or(""));
    let mut after_colon = false;
    let is_steady = |c: &char| {
        after_colon = if c.is_ascii_digit() { after_colon } else { *c == ':' };
        !c.is_ascii_digit() || after_colon
    };
    (end, cause.chars().filter(is_steady).collect())
}
