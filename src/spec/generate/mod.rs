//! Makes an input from a seed. Choices that lead nowhere (`k: int(1, n - 1)` after n = 1) are made again.

mod attempt;
mod brackets;
mod graphs;
mod taste;

use super::error::{Mistake, SpecError};
use super::expr::Slot;
use super::{Input, MAX_INPUT_BYTES, Random, Spec, volume};
use attempt::{Attempt, Setback};

const ATTEMPTS: u32 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// From 1, tiny, to 100, which reaches the bounds of most specs. Values favour what breaks solutions.
    Scale(u8),
    /// Every size, and every number outside a repeat, at its upper bound. Other values are uniform.
    Largest,
}

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub seed: u64,
    pub size: Size,
    /// Variables with a fixed value.
    pub pins: &'a [(String, i64)],
}

/// What one attempt aims for.
struct Aim {
    size: Size,
    /// How far above its lower bound a size may go.
    reach: i64,
    budget: u64,
    pins: Vec<Option<i64>>,
    /// Values that an earlier attempt found would fit, used where their bounds allow.
    wishes: Vec<(Slot, i64)>,
    dead_ends: u32,
}

impl Spec {
    pub fn generate(&self, request: Request) -> Result<Input, SpecError> {
        self.attempts(request).map_err(|mistake| mistake.in_file(&self.file, &self.source))
    }

    fn attempts(&self, request: Request) -> Result<Input, Mistake> {
        let pins = self.pins(request.pins)?;
        volume::check(self, &pins, request.size == Size::Largest)?;
        let (reach, budget) = match request.size {
            Size::Scale(scale) => (reach_of(scale), 4096 + 16 * reach_of(scale) as u64),
            Size::Largest => (1, MAX_INPUT_BYTES),
        };
        let mut aim = Aim { size: request.size, reach, budget, pins, wishes: Vec::new(), dead_ends: 0 };
        let mut random = Random::new(request.seed);
        let (mut tries, mut wasted) = (0, 0);
        loop {
            let mut attempt = Attempt::new(self, &aim, &mut random);
            let setback = match attempt.input() {
                Ok(input) => return Ok(input),
                Err(setback) => *setback,
            };
            tries += 1;
            wasted += attempt.work;
            let mistake = match setback {
                Setback::TooBig(at) if aim.budget == MAX_INPUT_BYTES && (aim.reach == 1 || tries > 40) => {
                    return Err(volume::too_big(at));
                }
                Setback::TooBig(at) => {
                    aim.make_room(tries);
                    volume::too_big(at)
                }
                Setback::DeadEnd(mistake, wish) => {
                    aim.avoid(wish);
                    mistake
                }
            };
            if tries == ATTEMPTS || wasted > MAX_INPUT_BYTES {
                return Err(mistake);
            }
        }
    }

    fn pins(&self, wanted: &[(String, i64)]) -> Result<Vec<Option<i64>>, Mistake> {
        let mut pins = vec![None; self.names.len()];
        for (variable, value) in wanted {
            let slots =
                self.names.iter().enumerate().filter(|(_, name)| !name.is_index && name.text == *variable);
            for (slot, name) in slots {
                let (lo, hi) = (name.span.lo, name.span.hi);
                if !(lo..=hi).contains(&i128::from(*value)) {
                    let problem = format!("{variable} cannot be {value}: it goes from {lo} to {hi}");
                    return Err(Mistake::new(name.at, problem, "set a value in that range"));
                }
                pins[slot] = Some(*value);
            }
        }
        Ok(pins)
    }
}

impl Aim {
    /// Sizes that multiply, such as a grid's, have to share the budget. If they cannot, it has to grow.
    fn make_room(&mut self, tries: u32) {
        if self.reach > 16 && tries < 24 {
            self.reach /= 2;
        } else if self.budget < MAX_INPUT_BYTES {
            self.budget = (self.budget * 8).min(MAX_INPUT_BYTES);
        } else {
            self.reach = (self.reach / 2).max(1);
        }
    }

    fn avoid(&mut self, wish: Option<(Slot, i64)>) {
        self.dead_ends += 1;
        if self.dead_ends.is_multiple_of(8) {
            // Perhaps nothing this small exists.
            self.reach = self.reach.saturating_mul(2).min(1 << 40);
            self.wishes.clear();
        }
        if let (Some(wish), Size::Largest) = (wish, self.size) {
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
