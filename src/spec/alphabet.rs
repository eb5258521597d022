//! The letters of a `string` or `grid`, numbered from 0 in the order written.

use anyhow::{Result, bail};

use crate::error::quoted;

#[derive(Debug)]
pub struct Alphabet {
    pub written: String,
    ranges: Vec<(char, char)>,
}

impl Alphabet {
    /// `a-z` is a range; a `-` that comes first, last or after a backslash is itself.
    pub fn parse(written: &str) -> Result<Self> {
        let letters = unescape(written);
        let mut ranges = Vec::new();
        let mut rest = letters.as_slice();
        while let [(first, _), after @ ..] = rest {
            let (last, after) = match after {
                [('-', false), (last, _), after @ ..] => (last, after),
                _ => (first, after),
            };
            let range = || quoted(&format!("{first}-{last}"));
            if first > last {
                bail!("the range {} runs backwards", range());
            }
            let covers = |c: char| (*first..=*last).contains(&c);
            if first.is_control() || covers('\u{7f}') || (covers('\u{d7ff}') && covers('\u{e000}')) {
                bail!("{} takes in characters that cannot be printed", range());
            }
            ranges.push((*first, *last));
            rest = after;
        }
        if ranges.is_empty() {
            bail!("the alphabet is empty");
        }
        Ok(Self { written: written.to_owned(), ranges })
    }

    pub fn last_index(&self) -> i64 {
        self.ranges.iter().map(|&range| length(range)).sum::<i64>() - 1
    }

    pub fn letter(&self, mut index: i64) -> char {
        for &range in &self.ranges {
            if index < length(range) {
                return char::from_u32(range.0 as u32 + index as u32).unwrap_or(range.0);
            }
            index -= length(range);
        }
        self.ranges[0].0
    }

    pub fn index_of(&self, letter: char) -> Option<i64> {
        let mut before = 0;
        for &(first, last) in &self.ranges {
            if (first..=last).contains(&letter) {
                return Some(before + letter as i64 - first as i64);
            }
            before += length((first, last));
        }
        None
    }

    pub fn widest_letter(&self) -> usize {
        self.ranges.iter().map(|range| range.1.len_utf8()).max().unwrap_or(1)
    }
}

fn length((first, last): (char, char)) -> i64 {
    last as i64 - first as i64 + 1
}

/// The characters of a quoted text, each with whether a backslash stood before it.
pub fn unescape(written: &str) -> Vec<(char, bool)> {
    let mut chars = written.chars();
    let next = || match chars.next()? {
        '\\' => Some((chars.next()?, true)),
        plain => Some((plain, false)),
    };
    std::iter::from_fn(next).collect()
}
