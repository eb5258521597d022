//! The two differences in a token that are allowed where only the site of a problem is known.

use crate::comparison::Allowances;
use crate::decimal::Decimal;
use crate::number;

impl Allowances {
    /// Whether one of them accepts `found`. That one is then set in `needed`.
    pub(crate) fn accept(self, expected: &[u8], found: &[u8], needed: &mut Self) -> bool {
        if self.case_of_yes_and_no && is_yes_or_no(expected) && expected.eq_ignore_ascii_case(found) {
            needed.case_of_yes_and_no = true;
            return true;
        }
        if self.equal_decimals && has_decimal_point(expected) && have_equal_value(expected, found) {
            needed.equal_decimals = true;
            return true;
        }
        false
    }
}

fn is_yes_or_no(token: &[u8]) -> bool {
    token.eq_ignore_ascii_case(b"yes") || token.eq_ignore_ascii_case(b"no")
}

/// The point must stand between digits, since `1.` is more often a label than a number.
fn has_decimal_point(token: &[u8]) -> bool {
    token.windows(3).any(|it| it[0].is_ascii_digit() && it[1] == b'.' && it[2].is_ascii_digit())
}

fn have_equal_value(expected: &[u8], found: &[u8]) -> bool {
    let value = exact_value(expected);
    value.is_some() && value == exact_value(found)
}

fn exact_value(token: &[u8]) -> Option<Decimal> {
    number::parse(token)?;
    Decimal::new(str::from_utf8(token).ok()?)
}
