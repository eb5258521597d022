//! Seeded random numbers (SplitMix64). Integers only, so a seed means the same on every platform.

pub struct Random {
    state: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// The `index`th of many independent streams of one seed.
    pub fn stream(seed: u64, index: u64) -> Self {
        Self::new(Self::new(Self::new(seed).bits() ^ index).bits())
    }

    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Both ends are included.
    pub fn between(&mut self, lo: i64, hi: i64) -> i64 {
        let choices = u128::from(hi.abs_diff(lo)) + 1;
        lo.wrapping_add(((u128::from(self.bits()) * choices) >> 64) as i64)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0, count as i64 - 1) as usize
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
