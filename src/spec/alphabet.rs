//! The letters of a `string` or `grid`, numbered from 0 in the order written.

use std::fmt;

use crate::error::quoted;

#[derive(Debug)]
pub struct Alphabet {
    pub written: String,
    ranges: Vec<(char, char)>,
    /// How many letters at the end are a grid's `once` letters.
    pub reserved: i64,
}

/// Why a text is no alphabet. Each range is given by its first and last letter.
#[derive(Debug)]
pub enum AlphabetError {
    Backwards(char, char),
    Unprintable(char, char),
    Empty,
}

impl fmt::Display for AlphabetError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Backwards(first, last) => {
                write!(out, "the range {} has its higher letter first", quoted_range(first, last))
            }
            Self::Unprintable(first, last) => {
                write!(out, "{} includes characters that cannot be printed", quoted_range(first, last))
            }
            Self::Empty => write!(out, "the alphabet is empty"),
        }
    }
}

fn quoted_range(first: char, last: char) -> String {
    quoted(&format!("{first}-{last}"))
}

impl Alphabet {
    /// `a-z` is a range; a `-` that comes first, last or after a backslash is itself.
    pub fn parse(written: &str) -> Result<Self, AlphabetError> {
        let letters = unescape(written);
        let mut ranges = Vec::new();
        let mut rest = letters.as_slice();
        while let [(first, _), after @ ..] = rest {
            let (last, after) = match after {
                [('-', false), (last, _), after @ ..] => (last, after),
                _ => (first, after),
            };
            if first > last {
                return Err(AlphabetError::Backwards(*first, *last));
            }
            let range = *first..=*last;
            let spans_surrogates = range.contains(&'\u{d7ff}') && range.contains(&'\u{e000}');
            if first.is_control() || range.contains(&'\u{7f}') || spans_surrogates {
                return Err(AlphabetError::Unprintable(*first, *last));
            }
            ranges.push((*first, *last));
            rest = after;
        }
        if ranges.is_empty() {
            return Err(AlphabetError::Empty);
        }
        Ok(Self { written: written.to_owned(), ranges, reserved: 0 })
    }

    /// Moves or adds a letter to the end, past `last_index`.
    pub fn reserve(&mut self, letter: char) {
        let mut ranges = Vec::new();
        for &(first, last) in &self.ranges {
            let below = (first..letter).next_back().map(|below| (first, below.min(last)));
            let above = (letter..=last).nth(1).map(|above| (above.max(first), last));
            ranges.extend(below.into_iter().chain(above));
        }
        ranges.push((letter, letter));
        self.ranges = ranges;
        self.reserved += 1;
    }

    /// Of the letters that may stand anywhere.
    pub fn last_index(&self) -> i64 {
        self.ranges.iter().map(|&range| length(range)).sum::<i64>() - 1 - self.reserved
    }

    pub fn first_visible(&self) -> Option<i64> {
        (0..=self.last_index()).find(|&index| self.letter(index) != ' ')
    }

    /// Replaces a space at either end of a line, where editors and programs would drop it.
    pub fn fill_ends(&self, letters: &mut [i64]) {
        for end in [0, letters.len().saturating_sub(1)] {
            if letters.get(end).is_some_and(|&index| self.letter(index) == ' ') {
                letters[end] = self.first_visible().unwrap_or(0);
            }
        }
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
