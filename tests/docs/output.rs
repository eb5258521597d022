//! Holds the lines that a page shows against what a command printed.

const UNITS: [&str; 9] = ["µs", "ms", "s", "min", "B", "KiB", "MiB", "GiB", "runs/s"];

/// The first of the `shown` lines that the output does not have in its place.
pub fn first_missing<'a>(shown: &'a [String], output: &str) -> Option<&'a String> {
    let mut printed = output.lines().map(steady);
    shown.iter().find(|line| {
        let pattern = steady(line);
        !matches!(pattern.as_str(), "" | "...") && !printed.any(|line| fits(&pattern, &line))
    })
}

/// The line with single spaces, and `#` for each time, size or ratio of times.
fn steady(line: &str) -> String {
    let mut words: Vec<String> = Vec::new();
    for word in line.split_whitespace() {
        let unit = word.trim_end_matches([',', '.', ';', ':', ')']);
        let digits = |character: char| character.is_ascii_digit() || ".,".contains(character);
        match words.last_mut() {
            Some(last) if UNITS.contains(&unit) && last.ends_with(|end: char| end.is_ascii_digit()) => {
                *last = format!("{}#{}", last.trim_end_matches(digits), &word[unit.len()..]);
            }
            _ if word.contains('.') && word.trim_start_matches(digits) == "x" => words.push("#x".into()),
            _ => words.push(word.to_owned()),
        }
    }
    words.join(" ")
}

fn fits(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("...") else { return pattern == line };
    line.strip_prefix(start.trim_end()).is_some_and(|tail| {
        (0..=tail.len()).filter_map(|skipped| tail.get(skipped..)).any(|tail| fits(rest.trim_start(), tail))
    })
}

#[test]
fn times_may_differ_but_counts_and_order_may_not() {
    let is_shown_by = |shown: &[&str]| {
        let shown: Vec<_> = shown.iter().map(|line| line.to_string()).collect();
        first_missing(&shown, "AC   a.rs  0.4 ms  4.88x  2.1 MiB\nPassed: 3 cases in 1.25 s\n").is_none()
    };
    assert!(is_shown_by(&["AC a.rs 12 ms 5.54x 640 KiB", "...", "Passed: ... in 80 ms"]));
    assert!(!is_shown_by(&["Passed: 4 cases in 1.25 s"]));
    assert!(!is_shown_by(&["Passed: ...", "AC ..."]));
}
