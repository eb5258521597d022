//! The input, which all three solutions read in the same way.

use std::io;

pub struct Input {
    /// No value is above this.
    pub top: u32,
    pub values: Vec<u32>,
}

pub fn read() -> Result<Input, String> {
    let text = io::read_to_string(io::stdin()).map_err(|error| error.to_string())?;
    let mut tokens = text.split_ascii_whitespace();
    let mut number = |what: &str, high: u32| {
        let value = tokens.next().and_then(|token| token.parse().ok());
        value
            .filter(|value| (1..=high).contains(value))
            .ok_or_else(|| format!("expected {what}, from 1 to {high}"))
    };
    let count = number("the count", 300_000)?;
    let top = number("the top", 1_000_000_000)?;
    let values = (0..count).map(|_| number("a value", top)).collect::<Result<_, _>>()?;
    Ok(Input { top, values })
}
