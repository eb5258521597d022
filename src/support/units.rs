//! Times and sizes as people write and read them.

use std::time::Duration;

use super::error::Advice;

pub const KIB: u64 = 1 << 10;
pub const MIB: u64 = 1 << 20;
pub const GIB: u64 = 1 << 30;

const LONGEST_SECONDS: f64 = 86_400.0;
const LARGEST_BYTES: f64 = (1024 * GIB) as f64;

fn split_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    Some((number.trim().parse().ok()?, unit.to_lowercase()))
}

/// `500ms`, `1.5s`, `2min`, or a bare number of seconds.
pub fn parse_duration(text: &str) -> Result<Duration, Advice> {
    let seconds = split_unit(text).and_then(|(number, unit)| match unit.as_str() {
        "ms" => Some(number / 1000.0),
        "" | "s" | "sec" | "secs" | "second" | "seconds" => Some(number),
        "m" | "min" => Some(number * 60.0),
        _ => None,
    });
    match seconds {
        Some(seconds) if (0.001..=LONGEST_SECONDS).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        Some(_) => Err(Advice::new("a time must be between 1 ms and 24 hours")),
        None => Err(Advice::new(r#"write a time like "500ms", "1.5s", or a number of seconds"#)),
    }
}

/// `256MiB`, `256MB` (the same, as on contest sites), `1GiB`, or a bare number of MiB.
pub fn parse_size(text: &str) -> Result<u64, Advice> {
    let bytes = split_unit(text).and_then(|(number, unit)| {
        let scale = match unit.as_str() {
            "b" => 1,
            "k" | "kb" | "kib" => KIB,
            "" | "m" | "mb" | "mib" => MIB,
            "g" | "gb" | "gib" => GIB,
            _ => return None,
        };
        Some(number * scale as f64)
    });
    match bytes {
        Some(bytes) if (1.0..=LARGEST_BYTES).contains(&bytes) => Ok(bytes as u64),
        Some(_) => {
            Err(Advice::new("a size must be between 1 byte and 1024 GiB (a number without a unit is in MiB)"))
        }
        None => Err(Advice::new(r#"write a size like "256MiB", "1GiB", or a number of MiB"#)),
    }
}

pub fn millis(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

/// `0.4 ms`, `12 ms`, `1.25 s`.
pub fn show_millis(millis: f64) -> String {
    match millis {
        ..9.95 => format!("{} ms", decimal(millis, 1)),
        ..999.5 => format!("{millis:.0} ms"),
        _ => format!("{} s", decimal(millis / 1000.0, 2)),
    }
}

pub fn show_duration(duration: Duration) -> String {
    show_millis(millis(duration))
}

/// `512 B`, `640 KiB`, `2.1 MiB`, `1 GiB`.
pub fn show_size(bytes: u64) -> String {
    match bytes {
        ..KIB => format!("{bytes} B"),
        KIB..MIB => format!("{} KiB", bytes / KIB),
        MIB..GIB => format!("{} MiB", decimal(bytes as f64 / MIB as f64, 1)),
        _ => format!("{} GiB", decimal(bytes as f64 / GIB as f64, 2)),
    }
}

/// At most `places` decimals, without trailing zeros. `places` is at least 1.
pub fn decimal(number: f64, places: usize) -> String {
    format!("{number:.places$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
