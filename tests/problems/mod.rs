//! The programs under `problems/`: each agrees with its reference and refuses bad input cleanly.

mod card_game;
mod countdown;
mod dice;
mod examples;
mod programs;
