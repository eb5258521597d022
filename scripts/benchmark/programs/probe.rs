//! A solution that notes when it started, in the file that its input names.

use std::error::Error;
use std::time::UNIX_EPOCH;
use std::{fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    let started = UNIX_EPOCH.elapsed()?.as_secs_f64();
    fs::write(io::read_to_string(io::stdin())?.trim_end(), started.to_string())?;
    println!("noted");
    Ok(())
}
