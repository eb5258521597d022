//! A decimal number with all its digits. Two numbers that differ may well be the same double.

/// `digits` times ten to the `exponent`, in the one form that each value has.
#[derive(Default, PartialEq)]
pub struct Decimal {
    is_negative: bool,
    digits: String,
    exponent: i128,
}

impl Decimal {
    /// `text` must be a decimal number. Returns `None` if its exponent is too large.
    pub fn new(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let padded = [whole, fraction].concat();
        let padded = padded.trim_start_matches(['+', '-', '0']);
        let digits = padded.trim_end_matches('0');
        if digits.is_empty() {
            return Some(Self::default());
        }
        let shift = (padded.len() - digits.len()) as i128 - fraction.len() as i128;
        let exponent = exponent.parse::<i128>().ok()?.checked_add(shift)?;
        Some(Self { is_negative: text.starts_with('-'), digits: digits.into(), exponent })
    }

    pub fn is_whole(&self) -> bool {
        self.exponent >= 0
    }
}
