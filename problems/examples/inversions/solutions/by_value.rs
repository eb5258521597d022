//! Inversions for the subtask `narrow`: count how often each value has come so far.
//!
//! Time O(n * top), memory O(n).

#[path = "../input.rs"]
mod input;

const HIGHEST_TOP: usize = 10;

fn main() -> Result<(), String> {
    let input::Input { top, values } = input::read()?;
    if top as usize > HIGHEST_TOP {
        return Err(format!("this solution counts values up to {HIGHEST_TOP} only"));
    }
    let (mut seen, mut inversions) = ([0_u64; HIGHEST_TOP + 1], 0);
    for value in values {
        inversions += seen[value as usize + 1..].iter().sum::<u64>();
        seen[value as usize] += 1;
    }
    println!("{inversions}");
    Ok(())
}
