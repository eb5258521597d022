//! Compares a solution's output with the expected file and explains the first difference.
//!
//! The judge's loops over bytes live here, because this crate is optimised in every build.

mod align;
mod allowances;
pub mod clean;
mod comparison;
mod decimal;
mod diff;
mod emphasis;
mod encoding;
mod excerpt;
mod hint;
mod json;
mod json_diff;
mod json_order;
mod json_value;
mod line_set;
mod message;
mod mismatch;
mod mistakes;
mod number;
mod ordered;
mod scan;
mod squeeze;
mod stream;
#[cfg(test)]
mod tests;
mod text;
mod unordered;
mod visible;

use std::io::{self, Read};

pub use comparison::{Allowances, AnyOrder, Comparison, Mode};
pub use mismatch::{Diff, DiffLine, Mismatch, Outcome, Side, Span};
pub use mistakes::{OutputMistake, find_mistake};
pub use stream::Buffers;

use clean::Cleaned;
use mismatch::cannot_judge;

/// The most that `unordered` and `json` hold in memory of one stream.
const MAX_HELD_BYTES: u64 = 256 << 20;

/// Like `judge`, for callers that only need the mismatch. `None` accepts the output.
pub fn compare(
    rules: &Comparison,
    expected: &mut dyn Read,
    found: &mut dyn Read,
    buffers: &mut Buffers,
) -> io::Result<Option<Mismatch>> {
    Ok(judge(rules, expected, found, buffers)?.mismatch)
}

/// An error means that the output cannot be judged. Both streams are cleaned here unless the rules are `raw`.
pub fn judge(
    rules: &Comparison,
    expected: &mut dyn Read,
    found: &mut dyn Read,
    buffers: &mut Buffers,
) -> io::Result<Outcome> {
    let (expected, found): (&mut dyn Read, &mut dyn Read) =
        if rules.raw { (expected, found) } else { (&mut Cleaned::new(expected), &mut Cleaned::new(found)) };
    let mismatch = match rules.mode {
        Mode::Lines | Mode::Exact | Mode::Tokens => {
            return ordered::compare(rules, buffers.streams(expected, found));
        }
        Mode::None => None,
        Mode::Unordered => unordered::compare(rules, &hold(expected, "expected file")?, found)?,
        Mode::Json => json::compare(rules, &hold(expected, "expected file")?, &hold(found, "output")?)?,
    };
    Ok(Outcome { mismatch, needed: Allowances::default() })
}

fn hold(source: &mut dyn Read, name: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_HELD_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_HELD_BYTES {
        return Err(cannot_judge(format!(
            "the {name} is larger than {} MiB, the limit of this comparison; use `lines`, `tokens` or a checker",
            MAX_HELD_BYTES >> 20
        )));
    }
    Ok(bytes)
}
