//! Finds the parts of two lines that differ under the rules.

use std::ops::Range;
use std::time::Instant;

use crate::align::align;
use crate::comparison::{Comparison, Mode};
use crate::number;
use crate::text::{character_start, is_blank, is_space, same_text, trim_end};

/// Enough pieces to fill a clipped line.
const MAX_PIECES: usize = 100;

/// A piece this short is emphasised whole.
const SHORT_PIECE: usize = 6;

/// The changed ranges of each line. An empty range is where the other line has something more.
pub type Changes = [Vec<Range<usize>>; 2];

pub fn same_line(rules: &Comparison, expected: &[u8], found: &[u8]) -> bool {
    let mut others = pieces(rules, found);
    let is_matched =
        |piece| others.next().is_some_and(|other| same_piece(rules, &expected[piece], &found[other]));
    pieces(rules, expected).all(is_matched) && others.next().is_none()
}

pub fn changes(rules: &Comparison, expected: &[u8], found: &[u8], deadline: Instant) -> Changes {
    let lines = [expected, found];
    let agreeing = pieces(rules, expected)
        .zip(pieces(rules, found))
        .take_while(|(piece, other)| same_piece(rules, &expected[piece.clone()], &found[other.clone()]))
        .count();
    let ranges = lines.map(|line| pieces(rules, line).skip(agreeing).take(MAX_PIECES).collect::<Vec<_>>());
    let [wanted, got] =
        [0, 1].map(|side| ranges[side].iter().map(|range| &lines[side][range.clone()]).collect::<Vec<_>>());
    let mut changes = Changes::default();
    let mut reached = [0, 1].map(|side| ranges[side].first().map_or(lines[side].len(), |range| range.start));
    for row in align(&wanted, &got, |i, j| same_piece(rules, wanted[i], got[j]), deadline) {
        let indices = [row.expected, row.found];
        let here = [0, 1].map(|side| {
            indices[side].map_or(reached[side]..reached[side], |index| ranges[side][index].clone())
        });
        reached = [here[0].end, here[1].end];
        if !row.is_same {
            let within = changes_within(rules, &expected[here[0].clone()], &found[here[1].clone()]);
            for ((changes, piece), within) in changes.iter_mut().zip(here).zip(within) {
                within
                    .into_iter()
                    .for_each(|range| add(changes, piece.start + range.start..piece.start + range.end));
            }
        }
    }
    changes
}

/// The tokens of a line, and those runs of whitespace that count.
pub fn pieces<'a>(rules: &Comparison, line: &'a [u8]) -> impl Iterator<Item = Range<usize>> + use<'a> {
    let line = if rules.mode == Mode::Exact { line } else { trim_end(line, is_blank) };
    let spacing_counts = rules.mode != Mode::Tokens;
    let mut end = 0;
    line.chunk_by(|&left, &right| is_space(left) == is_space(right)).filter_map(move |piece| {
        end += piece.len();
        (spacing_counts || !is_space(piece[0])).then_some(end - piece.len()..end)
    })
}

fn same_piece(rules: &Comparison, expected: &[u8], found: &[u8]) -> bool {
    same_text(expected, found, rules.ignore_case) || number::is_close(rules, expected, found)
}

fn changes_within(rules: &Comparison, expected: &[u8], found: &[u8]) -> Changes {
    let is_number = number::has_tolerance(rules) && number::parse(expected).is_some();
    if is_number || expected.len().max(found.len()) <= SHORT_PIECE {
        return [expected, found].map(|piece| Vec::from_iter(Some(0..piece.len())));
    }
    let same = |(left, right): &(&u8, &u8)| same_text(&[**left], &[**right], rules.ignore_case);
    // Rows of a grid differ cell by cell.
    if expected.len() == found.len() && expected.is_ascii() && found.is_ascii() {
        let mut cells = Vec::new();
        for (at, _) in expected.iter().zip(found).enumerate().filter(|(_, pair)| !same(pair)) {
            add(&mut cells, at..at + 1);
        }
        return [cells.clone(), cells];
    }
    let prefix = expected.iter().zip(found).take_while(same).count();
    let suffix = expected[prefix..].iter().rev().zip(found[prefix..].iter().rev()).take_while(same).count();
    [expected, found].map(|piece| {
        let end =
            (piece.len() - suffix..).find(|&end| character_start(piece, end) == end).unwrap_or(piece.len());
        Vec::from_iter(Some(character_start(piece, prefix)..end))
    })
}

fn add(ranges: &mut Vec<Range<usize>>, range: Range<usize>) {
    match ranges.last_mut() {
        Some(last) if last.end == range.start => last.end = range.end,
        _ => ranges.push(range),
    }
}
