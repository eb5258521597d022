//! Inversions, by merge sort: a value taken from the right half passes all that are left in the left half.
//!
//! Time O(n log n), memory O(n).

#[expect(dead_code, reason = "only one solution needs the top")]
mod input;

fn main() -> Result<(), String> {
    println!("{}", sort_and_count(&mut input::read()?.values));
    Ok(())
}

fn sort_and_count(values: &mut [u32]) -> u64 {
    if values.len() < 2 {
        return 0;
    }
    let (left, right) = values.split_at_mut(values.len() / 2);
    let mut inversions = sort_and_count(left) + sort_and_count(right);
    let mut merged = Vec::with_capacity(left.len() + right.len());
    let mut taken = 0;
    for &value in right.iter() {
        while taken < left.len() && left[taken] <= value {
            merged.push(left[taken]);
            taken += 1;
        }
        inversions += (left.len() - taken) as u64;
        merged.push(value);
    }
    merged.extend_from_slice(&left[taken..]);
    values.copy_from_slice(&merged);
    inversions
}
