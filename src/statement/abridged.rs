//! SW Expert Academy's samples. The page puts remarks beside one, and shows only the start of a long one.

use super::document::Document;
use super::headings::Role;
use super::phrases::{has_any, without_blank_end};
use crate::support::error::{Error, Result};

/// Whether the page has samples of this kind.
pub fn is_abridged(document: &Document) -> bool {
    let mut inputs = document.with_role(Role::SampleInput).flat_map(|input| &input.lines);
    let mut outputs = document.with_role(Role::SampleOutput).flat_map(|output| &output.lines);
    inputs.any(|line| is_download(line)) || outputs.any(|line| line.trim().starts_with("#1"))
}

/// Returns `None` if the sample has as many tests as its first line says.
pub fn doubt_about_test_count(given: &[&str], expected: &[&str]) -> Option<String> {
    let answers = expected.iter().filter(|line| is_numbered_answer(line)).count();
    let tests: usize = given.first()?.trim().parse().ok()?;
    if answers == 0 || (tests == answers && given.len() > tests) {
        return None;
    }
    Some(format!(
        "the sample starts with {tests} and has {answers} answers, so the page may show only a part of it"
    ))
}

/// The link to the whole sample, such as `sample_input.txt`.
pub fn is_download(line: &str) -> bool {
    let name = line.trim().trim_end_matches("다운로드").trim_end();
    let name = name.strip_prefix('[').and_then(|link| link.split_once("](")).map_or(name, |(text, _)| text);
    name.ends_with(".txt") && !name.contains(' ') && has_any(&name.to_lowercase(), "input|output|sample")
}

pub fn without_side_remarks<'a>(lines: &[&'a str]) -> Result<Vec<&'a str>> {
    let mut data = Vec::new();
    for (at, line) in lines.iter().enumerate().take_while(|(_, line)| !is_download(line)) {
        let (before, remark) = line.split_once("//").map_or((*line, None), |(it, remark)| (it, Some(remark)));
        let compact = before.replace([' ', '\t'], "");
        let is_dots = compact.contains('…') || compact == "..." || has_any(line, "생략|나머지는");
        let ends_in_dots = compact.ends_with("...") && compact.starts_with(|it: char| it.is_alphanumeric());
        if (is_dots || ends_in_dots) && !is_grid_row(&compact, data.last().copied(), &lines[at + 1..]) {
            let advice = "download its two files, and give them to `judge add` as --input and --expected";
            return Err(Error::new("the page shows only a part of it").advice(advice));
        }
        if remark.is_none() || !compact.is_empty() {
            data.push(before.trim_end());
        }
    }
    Ok(without_blank_end(&data))
}

/// Whether dots are the empty cells of a grid, as a row of the same width above or below them shows.
fn is_grid_row(dots: &str, above: Option<&str>, below: &[&str]) -> bool {
    const TALLEST: usize = 100;
    let other_below = below.iter().take(TALLEST).map(|row| row.trim()).find(|row| *row != dots);
    let mut rows = above.into_iter().chain(other_below);
    rows.any(|row| row.len() == dots.len() && row.contains(['.', '#', '*']) && !is_numbered_answer(row))
}

/// SW Expert Academy starts the answer of each test with its number, as in `#1`.
fn is_numbered_answer(line: &str) -> bool {
    line.trim_start().strip_prefix('#').is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
}
