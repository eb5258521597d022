//! Learns which inputs are too big for the reference, so that it need not time out on each of them.

use spec::InputSize;

#[derive(Default)]
pub struct TooBig {
    /// The most values, and the most digits, that the reference has solved.
    largest_solved: InputSize,
    thresholds: Vec<InputSize>,
}

impl TooBig {
    pub fn covers(&self, size: InputSize) -> bool {
        self.thresholds
            .iter()
            .any(|threshold| size.values >= threshold.values && size.digits >= threshold.digits)
    }

    pub fn solved(&mut self, size: InputSize) {
        self.largest_solved = InputSize {
            values: self.largest_solved.values.max(size.values),
            digits: self.largest_solved.digits.max(size.digits),
        };
    }

    pub fn failed_on(&mut self, size: InputSize) {
        let more_values = size.values > self.largest_solved.values;
        let more_digits = size.digits > self.largest_solved.digits;
        self.thresholds.push(if more_values == more_digits {
            size
        } else if more_values {
            // Halfway in ratio: each further time-out would cost as much as a thousand small inputs.
            InputSize {
                values: size.values.saturating_mul(self.largest_solved.values).isqrt() + 1,
                digits: 0,
            }
        } else {
            InputSize { values: 0, digits: size.digits.midpoint(self.largest_solved.digits + 1) }
        });
    }
}
