//! Learns which inputs are too big for the reference, so that it need not time out on each of them.

/// A reference is slow either on many values or on large ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bulk {
    /// A number counts once, and any other word letter by letter.
    pub values: usize,
    /// Of the longest number.
    digits: usize,
}

impl Bulk {
    pub fn of(input: &[u8]) -> Self {
        let words = input.split(u8::is_ascii_whitespace).flat_map(|word| {
            // Brackets alone are a string; among numbers or quotes they are JSON.
            let is_json = word.iter().any(|byte| byte.is_ascii_digit() || *byte == b'"');
            word.split(move |byte| is_json && b",[]\"".contains(byte))
        });
        words.fold(Self::default(), |bulk, word| {
            let digits = word.strip_prefix(b"-").unwrap_or(word);
            match (1..20).contains(&digits.len())
                && digits.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.')
            {
                true => Self { values: bulk.values + 1, digits: bulk.digits.max(digits.len()) },
                false => Self { values: bulk.values + word.len(), ..bulk },
            }
        })
    }
}

#[derive(Default)]
pub struct TooBig {
    /// The most values, and the most digits, that the reference has coped with.
    coped: Bulk,
    barriers: Vec<Bulk>,
}

impl TooBig {
    pub fn covers(&self, bulk: Bulk) -> bool {
        self.barriers.iter().any(|barrier| bulk.values >= barrier.values && bulk.digits >= barrier.digits)
    }

    pub fn coped_with(&mut self, bulk: Bulk) {
        self.coped =
            Bulk { values: self.coped.values.max(bulk.values), digits: self.coped.digits.max(bulk.digits) };
    }

    pub fn failed_on(&mut self, bulk: Bulk) {
        self.barriers.push(match (bulk.values > self.coped.values, bulk.digits > self.coped.digits) {
            // Halfway in ratio: each further time-out would cost as much as a thousand small inputs.
            (true, false) => {
                Bulk { values: bulk.values.saturating_mul(self.coped.values).isqrt() + 1, digits: 0 }
            }
            (false, true) => Bulk { values: 0, digits: bulk.digits.midpoint(self.coped.digits + 1) },
            _ => bulk,
        });
    }
}
