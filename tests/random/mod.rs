//! A seeded source of numbers, so that every run tries the same inputs.

pub struct Random(pub u64);

/// How long a seeded test goes on. `JUDGE_TESTS_STEPS` asks for a longer run than CI's.
pub fn steps(usual: usize) -> usize {
    std::env::var("JUDGE_TESTS_STEPS").map_or(usual, |steps| steps.parse().unwrap())
}

impl Random {
    /// `JUDGE_TESTS_SEED` asks for another run than CI's.
    pub fn from_environment() -> Self {
        Self(std::env::var("JUDGE_TESTS_SEED").map_or(1, |seed| seed.parse().unwrap()))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.between(0, bound - 1)
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// A number from `low` to `high` inclusive, by SplitMix64.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + ((bits ^ (bits >> 31)) % (high - low + 1) as u64) as usize
    }

    /// `count` of the `items`, in a random order, as a line of input.
    pub fn line_of(&mut self, count: usize, mut items: Vec<usize>) -> String {
        let words: Vec<_> =
            (0..count).map(|_| items.swap_remove(self.between(0, items.len() - 1)).to_string()).collect();
        words.join(" ") + "\n"
    }
}
