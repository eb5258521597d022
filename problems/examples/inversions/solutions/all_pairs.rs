//! Inversions for the subtask `small`: look at every pair.
//!
//! Time O(n^2), memory O(n).

#[expect(dead_code, reason = "only one solution needs the top")]
#[path = "../input.rs"]
mod input;

fn main() -> Result<(), String> {
    let values = input::read()?.values;
    let larger_before =
        |at: usize| values[..at].iter().filter(|&&earlier| earlier > values[at]).count() as u64;
    println!("{}", (0..values.len()).map(larger_before).sum::<u64>());
    Ok(())
}
