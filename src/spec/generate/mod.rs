//! Makes an input from a seed. Choices that lead nowhere (`k: int(1, n - 1)` after n = 1) are made again.

mod aim;
mod blocks;
mod brackets;
mod distribution;
mod fields;
mod generator;
mod graphs;
mod hard;
mod tiny;

use crate::error::{Mistake, SpecError};
use crate::grammar::Spec;
use crate::input::Input;
use crate::random::Random;
use crate::volume::{self, MAX_INPUT_BYTES};
use aim::Aim;
pub use aim::Size;
use generator::{DeadEnd, Generator};
pub use hard::HardChoices;

const MAX_TRIES: u32 = 400;

#[derive(Clone, Copy, Debug)]
pub struct InputRequest<'a> {
    pub seed: u64,
    pub size: Size,
    /// Variables with a fixed value.
    pub pins: &'a [(String, i64)],
}

impl Spec {
    pub fn generate(&self, request: InputRequest) -> Result<Input, SpecError> {
        self.try_until_valid(request, false).map_err(|mistake| mistake.in_file(&self.file, &self.source))
    }

    /// What writing the result of `generate` would give, in far less memory.
    pub fn generate_text(&self, request: InputRequest) -> Result<String, SpecError> {
        let input = self.try_until_valid(request, true);
        input.map(|input| self.write(&input)).map_err(|mistake| mistake.in_file(&self.file, &self.source))
    }

    fn try_until_valid(&self, request: InputRequest, text_only: bool) -> Result<Input, Mistake> {
        let pins = self.pins(request.pins)?;
        volume::check(self, &pins, !matches!(request.size, Size::Scale(_)))?;
        self.try_with(Aim::new(request.size, pins), request.seed, text_only)
    }

    fn try_with(&self, mut aim: Aim, seed: u64, text_only: bool) -> Result<Input, Mistake> {
        let mut random = Random::new(seed);
        let mut tries = 0;
        let mut wasted = 0;
        loop {
            let mut generator = Generator::new(self, &aim, &mut random, text_only);
            let failure = match generator.input() {
                Ok(input) => return Ok(input),
                Err(failure) => *failure,
            };
            tries += 1;
            wasted += generator.work;
            let mistake = match failure {
                DeadEnd::TooBig(at) if aim.budget == MAX_INPUT_BYTES && (aim.reach == 1 || tries > 40) => {
                    return Err(volume::too_big(at));
                }
                DeadEnd::TooBig(at) => {
                    aim.resize(tries);
                    volume::too_big(at)
                }
                DeadEnd::NoValue(mistake, wish) => {
                    aim.avoid(wish);
                    mistake
                }
            };
            if tries == MAX_TRIES || wasted > MAX_INPUT_BYTES {
                return Err(mistake);
            }
        }
    }

    fn pins(&self, wanted: &[(String, i64)]) -> Result<Vec<Option<i64>>, Mistake> {
        let mut pins = vec![None; self.names.len()];
        for (variable, value) in wanted {
            let slots =
                self.names.iter().enumerate().filter(|(_, name)| !name.is_derived && name.text == *variable);
            for (slot, name) in slots {
                let lo = name.span.lo;
                let hi = name.span.hi;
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
