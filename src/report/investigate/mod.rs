//! What `validate`, `stress`, `shrink` and `bench` show.

pub mod bench;
pub mod reduction;
pub mod search;
pub mod validation;

use super::console::{Console, Verbosity};

fn say_unless_quiet(console: &Console, text: &str) {
    if console.verbosity > Verbosity::Quiet {
        console.say(text);
    }
}
