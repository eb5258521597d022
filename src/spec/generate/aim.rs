//! How large an input is to be, and how that changes after a try that failed.

use super::hard::HardChoices;
use crate::expr::NameId;
use crate::volume::MAX_INPUT_BYTES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Size {
    /// From 1, tiny, to 100, which reaches the bounds of most specs. Values favour what breaks solutions.
    Scale(u8),
    /// Every size, and every number outside a repeat, at its upper bound. Other values are uniform.
    Largest,
    /// Most sizes at their upper bounds, with the shapes and values that make solutions slow.
    Hard(HardChoices),
}

/// What one try aims for.
pub struct Aim {
    pub size: Size,
    /// How far above its lower bound a size may go.
    pub reach: i64,
    pub budget: u64,
    pub pins: Vec<Option<i64>>,
    /// Values that an earlier try found would fit, used where their bounds allow.
    pub wishes: Vec<(NameId, i64)>,
    pub dead_ends: u32,
    /// Values keep within `reach` too, and follow no pattern.
    pub is_tiny: bool,
}

impl Aim {
    pub fn new(size: Size, pins: Vec<Option<i64>>) -> Self {
        let (reach, budget) = match size {
            Size::Scale(scale) => (reach_of(scale), 4096 + 16 * reach_of(scale) as u64),
            Size::Largest | Size::Hard(_) => (1, MAX_INPUT_BYTES),
        };
        Self { size, reach, budget, pins, wishes: Vec::new(), dead_ends: 0, is_tiny: false }
    }

    pub fn tiny(reach: i64, name_count: usize) -> Self {
        Self { reach, is_tiny: true, ..Self::new(Size::Scale(1), vec![None; name_count]) }
    }

    /// Sizes that multiply, such as a grid's, have to share the budget. If they cannot, it has to grow.
    pub fn resize(&mut self, tries: u32) {
        if self.reach > 16 && tries < 24 {
            self.reach /= 2;
        } else if self.budget < MAX_INPUT_BYTES {
            self.budget = (self.budget * 8).min(MAX_INPUT_BYTES);
        } else {
            self.reach = (self.reach / 2).max(1);
        }
    }

    pub fn avoid(&mut self, wish: Option<(NameId, i64)>) {
        self.dead_ends += 1;
        if self.dead_ends.is_multiple_of(8) {
            // Perhaps nothing this small exists.
            self.reach = self.reach.saturating_mul(2).min(1 << 40);
            self.wishes.clear();
        }
        if let (Some(wish), Size::Largest | Size::Hard(_)) = (wish, self.size) {
            self.wishes.insert(0, wish);
        }
    }
}

/// Rises by ones to 12 at scale 20, then doubles every five steps to about 800,000.
fn reach_of(scale: u8) -> i64 {
    match i64::from(scale.min(100)) {
        small @ ..=20 => 2 + small / 2,
        large => ((12 << ((large - 20) / 5)) * (5 + large % 5)) / 5,
    }
}
