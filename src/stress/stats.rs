//! Counts what a search has tried.

use std::collections::HashSet;

use spec::InputSize;

/// A generator that makes so many different inputs is not repeating itself.
const VARIED: usize = 50;

/// It leaves out the white space at the end of the input.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct InputHash(blake3::Hash);

impl InputHash {
    pub fn of(input: &[u8]) -> Self {
        Self(blake3::hash(input.trim_ascii_end()))
    }
}

#[derive(Clone, Default)]
pub struct SearchStats {
    /// How many inputs were made, including the invalid ones and those that were too big.
    pub inputs: u64,
    /// How many were too big for the reference. They were run for crashes and limits alone.
    pub too_big: u64,
    /// Whether the reference's stack was what one of those was too big for.
    pub too_deep: bool,
    pub invalid: u64,
    pub first_rejection: Option<String>,
    /// The size of the largest input whose answers were compared.
    pub most_values: usize,
    compared: HashSet<InputHash>,
}

impl SearchStats {
    pub fn compared(&self) -> u64 {
        self.inputs - self.invalid - self.too_big
    }

    pub fn different(&self) -> usize {
        self.compared.len()
    }

    pub fn count_compared(&mut self, hash: InputHash, size: InputSize) {
        self.compared.insert(hash);
        self.most_values = self.most_values.max(size.values);
    }

    /// Whether nothing but these inputs was compared.
    pub fn is_within(&self, inputs: &[Vec<u8>]) -> bool {
        self.compared.is_subset(&inputs.iter().map(|input| InputHash::of(input)).collect())
    }

    pub fn count_invalid(&mut self, rejection: String) {
        self.inputs += 1;
        self.invalid += 1;
        self.first_rejection.get_or_insert(rejection);
    }

    /// What would let the reference answer more inputs.
    pub fn advice(&self) -> &'static str {
        if self.too_deep {
            "it recursed too deep, so check its base case, or raise stack_limit (in Python, call sys.setrecursionlimit)"
        } else {
            "make it faster, or allow it more time with a longer --duration"
        }
    }

    /// The number of different inputs, if a generator mostly repeated itself.
    pub fn few_different(&self) -> Option<usize> {
        let different = self.different();
        ((1..VARIED).contains(&different) && different as u64 * 5 <= self.compared()).then_some(different)
    }
}
