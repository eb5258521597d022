//! `falling N`: N values that fall from the top, so that every pair is an inversion and 32 bits overflow.

const TOP: u32 = 1_000_000_000;

fn main() -> Result<(), String> {
    let count: u32 = std::env::args().nth(1).and_then(|word| word.parse().ok()).ok_or("usage: falling N")?;
    let values: Vec<_> = (0..count).map(|step| (TOP - step).to_string()).collect();
    println!("{count} {TOP}\n{}", values.join(" "));
    Ok(())
}
