//! `input.spec`: one grammar of a problem's input, used to generate, validate, shrink and scale inputs.

mod alphabet;
mod binary_tree;
mod components;
mod error;
mod expr;
mod fix;
mod generate;
mod grammar;
mod input;
mod input_size;
mod parse;
mod random;
mod read;
#[cfg(test)]
mod samples;
#[cfg(test)]
mod tests;
mod variables;
mod volume;
mod write;

pub use fix::Cut;
pub use generate::{HardChoices, InputRequest, Size};
pub use grammar::{InputLayout, Spec};
pub use input::Input;
pub use input_size::InputSize;
pub use parse::GivenBound;
pub use random::Random;
pub use volume::MAX_INPUT_BYTES;

pub const MAX_SPEC_BYTES: u64 = 64 << 10;
