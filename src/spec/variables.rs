//! What a spec tells about its named numbers.

use crate::grammar::{Name, Spec};

impl Spec {
    /// The text that it was read from, with its comments.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Each name that `--set` and `--growth` can take, in the order of the file.
    pub fn variables(&self) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        let settable = self.names.iter().filter(|name| !name.is_derived);
        settable.map(|name| name.text.as_str()).filter(|text| seen.insert(*text)).collect()
    }

    /// The least and the greatest value that a variable can have.
    pub fn range_of(&self, variable: &str) -> Option<(i64, i64)> {
        let spans = self.named(variable).map(|name| (name.span.lo as i64, name.span.hi as i64));
        spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    /// The distance between neighbouring values of a variable.
    pub fn step_of(&self, variable: &str) -> i64 {
        self.named(variable).map(|name| name.step).next().unwrap_or(1)
    }

    /// The variables that count the `repeat` blocks around this one, such as a number of tests.
    pub fn counts_around(&self, variable: &str) -> Vec<&str> {
        let counts = self.named(variable).flat_map(|name| &name.counts_around).map(|&slot| &self.names[slot]);
        counts.filter(|name| !name.is_derived).map(|name| name.text.as_str()).collect()
    }

    /// Whether the length of something depends on a variable.
    pub fn is_size(&self, variable: &str) -> bool {
        self.named(variable).any(|name| name.is_size)
    }

    /// The size with the highest upper bound, which is the likeliest to decide the time.
    pub fn main_size(&self) -> Option<&str> {
        let sizes = self.names.iter().rev().filter(|name| name.is_size && !name.is_derived);
        sizes.max_by_key(|name| name.span.hi).map(|name| name.text.as_str())
    }

    /// Every bound of a number or a list, in words.
    pub fn bounds(&self) -> Vec<&str> {
        self.bounds.iter().map(|(_, words)| words.as_str()).collect()
    }

    fn named(&self, variable: &str) -> impl Iterator<Item = &Name> {
        self.names.iter().filter(move |name| !name.is_derived && name.text == variable)
    }
}
