//! Shows where two JSON texts differ. Their layouts may be unrelated, so it is one line of each.

use std::ops::Range;

use memchr::memchr_iter;

use crate::excerpt::ExcerptLine;
use crate::mismatch::{Diff, Mismatch, Side};
use crate::text::{TextPosition, character_start, is_space, leading, shared_start, trailing, trim_end};
use crate::visible::{diff_line, quote};

/// Values that agree for longer than this are emphasised from where they differ, or that place could be clipped.
const LONG_SHARED_START: usize = 24;

/// Each culprit is a part of the text on its side.
pub fn point_at(texts: [&[u8]; 2], culprits: [Option<&str>; 2]) -> Diff {
    // Where two long values start alike, only what follows is marked.
    let mut skipped = 0;
    if let [Some(expected), Some(found)] = culprits
        && expected != found
    {
        let shared = shared_start(expected.as_bytes(), found.as_bytes());
        if shared > LONG_SHARED_START {
            skipped = shared;
        }
    }
    let mut ranges = [None, None];
    for (side, text) in texts.into_iter().enumerate() {
        if let Some(value) = culprits[side] {
            let start = value.as_ptr().addr() - text.as_ptr().addr();
            ranges[side] = Some(character_start(text, start + skipped)..start + value.len());
        }
    }
    show(texts, ranges)
}

pub fn not_json(found: &[u8], error: &serde_json::Error, note: &str) -> Mismatch {
    let line_start = error.line().checked_sub(2).and_then(|skipped| memchr_iter(b'\n', found).nth(skipped));
    let after_fault = line_start.map_or(0, |newline| newline + 1) + error.column();
    let at = character_start(found, after_fault.min(trim_end(found, is_space).len()).saturating_sub(1));
    let is_token = |byte| !is_space(byte);
    let token = at - trailing(&found[..at], is_token)..at + leading(&found[at..], is_token);
    let cause = error.to_string();
    let cause = cause.split(" at line ").next().unwrap_or_default();
    Mismatch {
        message: format!(
            "{}: the output is not valid JSON near {} ({cause}){note}",
            TextPosition::default().after(&found[..at]),
            quote(&found[token.clone()], at - token.start)
        ),
        diff: show([b"", found], [None, Some(at..token.end)]),
        hints: Vec::new(),
        item: None,
    }
}

fn show(texts: [&[u8]; 2], ranges: [Option<Range<usize>>; 2]) -> Diff {
    let mut diff = Diff::default();
    let mut after = [0; 2];
    for (index, side) in [Side::Expected, Side::Found].into_iter().enumerate() {
        let (text, Some(range)) = (texts[index], &ranges[index]) else { continue };
        let in_line = |byte| byte != b'\n';
        let start = range.start - trailing(&text[..range.start], in_line);
        let end = range.start + leading(&text[range.start..], in_line);
        diff.lines_before = TextPosition::default().after(&text[..start]).line;
        let line = ExcerptLine::whole(diff.lines_before + 1, &text[start..end]);
        let changed = range.start - start..range.end.min(end) - start;
        diff.lines.push(diff_line(side, &line, &[changed]));
        after[index] = TextPosition::default().after(text).line_count().saturating_sub(line.number);
    }
    [diff.expected_after, diff.found_after] = after;
    diff
}
