//! Tests of the comparisons, and what they share.

mod examples;
mod plain;
mod properties;

use std::io::{self, Read};

use super::{Buffers, Mismatch, Side, compare};
use crate::comparison::{Comparison, Mode};

fn mode(mode: Mode) -> Comparison {
    Comparison { mode, ..Comparison::default() }
}

fn within(tolerance: f64, rules: Comparison) -> Comparison {
    Comparison { abs_tolerance: Some(tolerance), rel_tolerance: Some(tolerance), ..rules }
}

fn try_judge(
    rules: Comparison,
    expected: impl AsRef<[u8]>,
    found: impl AsRef<[u8]>,
) -> io::Result<Option<Mismatch>> {
    compare(&rules, &mut expected.as_ref(), &mut found.as_ref(), &mut Buffers::default())
}

fn judge(rules: Comparison, expected: impl AsRef<[u8]>, found: impl AsRef<[u8]>) -> Option<Mismatch> {
    try_judge(rules, expected, found).unwrap()
}

/// The diff as text, with changed parts in brackets.
fn drawn(mismatch: &Mismatch) -> Vec<String> {
    let draw = |line: &super::DiffLine| {
        let sign = match line.side {
            Side::Both => ' ',
            Side::Expected => '-',
            Side::Found => '+',
        };
        let spans = line
            .spans
            .iter()
            .map(|span| if span.changed { format!("[{}]", span.text) } else { span.text.clone() });
        format!("{sign}{} {}", line.number, String::from_iter(spans))
    };
    mismatch.diff.lines.iter().map(draw).collect()
}

/// Gives at most `size` bytes to each read.
struct Chunked<'a> {
    bytes: &'a [u8],
    size: usize,
}

impl Read for Chunked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.size.min(buffer.len());
        self.bytes.read(&mut buffer[..size])
    }
}
