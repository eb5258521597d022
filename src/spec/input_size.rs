//! How large an input is, whatever its spec. It is in this crate because the loop over the bytes must be optimised.

/// A program is slow either on many values or on large ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct InputSize {
    /// A number counts once, and any other word letter by letter.
    pub values: usize,
    /// The length of the longest number.
    pub digits: usize,
}

impl InputSize {
    pub fn of(input: &[u8]) -> Self {
        let mut size = Self::default();
        for word in input.split(u8::is_ascii_whitespace) {
            // Brackets alone are a string; among numbers or quotes they are JSON.
            let is_json = word.iter().any(|byte| byte.is_ascii_digit() || *byte == b'"');
            for value in word.split(|byte| is_json && b",[]\"".contains(byte)) {
                size.add(value);
            }
        }
        size
    }

    fn add(&mut self, word: &[u8]) {
        let digits = word.strip_prefix(b"-").unwrap_or(word);
        if (1..20).contains(&digits.len()) && digits.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.')
        {
            self.values += 1;
            self.digits = self.digits.max(digits.len());
        } else {
            self.values += word.len();
        }
    }
}
