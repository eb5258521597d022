//! The looser settings that may be suggested, and their wording.

use crate::comparison::{Comparison, Mode};
use crate::number;

const TOLERANCE: f64 = 1e-6;

/// Adds the suggested tolerance to `loosened` if `rules` have none and it would accept these tokens.
pub fn loosen_for_numbers(
    rules: &Comparison,
    loosened: &mut Comparison,
    expected: &[u8],
    found: &[u8],
) -> bool {
    let tolerant = Comparison { abs_tolerance: Some(TOLERANCE), rel_tolerance: Some(TOLERANCE), ..*loosened };
    // A large integer that is off by one is within the tolerance, but it is a bug and not rounding.
    let are_integers = number::is_integer(expected) && number::is_integer(found);
    let helps =
        !number::has_tolerance(rules) && !are_integers && number::is_close(&tolerant, expected, found);
    if helps {
        *loosened = tolerant;
    }
    helps
}

/// Says that `loosened` accepts what `rules` did not.
pub fn describe(rules: &Comparison, loosened: &Comparison) -> String {
    let spacing = match loosened.mode {
        Mode::Lines => ("whitespace at line ends", "compare = \"lines\""),
        _ => ("spacing", "compare = \"tokens\""),
    };
    let changes = [
        (loosened.mode != rules.mode, spacing),
        (loosened.ignore_case != rules.ignore_case, ("letter case", "ignore_case = true")),
        (loosened.abs_tolerance != rules.abs_tolerance, ("numbers within 1e-6", "tolerance = 1e-6")),
    ];
    let (causes, settings): (Vec<_>, Vec<_>) =
        changes.into_iter().filter_map(|(is_needed, change)| is_needed.then_some(change)).unzip();
    format!(
        "the output differs only in {}: {} would accept it",
        causes.join(" and "),
        settings.join(" with ")
    )
}
