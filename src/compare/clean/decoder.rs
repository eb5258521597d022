//! The cleaning itself, fed with chunks that may be cut anywhere.

use std::mem::take;

use memchr::memchr;

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Bytes,
    Utf16Le,
    Utf16Be,
}

const MARKS: [(&[u8], Encoding); 3] =
    [(b"\xEF\xBB\xBF", Encoding::Bytes), (b"\xFF\xFE", Encoding::Utf16Le), (b"\xFE\xFF", Encoding::Utf16Be)];

pub fn starts_with_mark(bytes: &[u8]) -> bool {
    MARKS.iter().any(|(mark, _)| bytes.starts_with(mark))
}

fn may_become_mark(bytes: &[u8]) -> bool {
    MARKS.iter().any(|(mark, _)| mark.len() > bytes.len() && mark.starts_with(bytes))
}

#[derive(Default)]
pub struct Decoder {
    /// Unknown until the first bytes are seen to be a byte order mark or not.
    encoding: Option<Encoding>,
    /// Input that cannot be decoded yet: part of a mark or of a UTF-16 character.
    undecoded: Vec<u8>,
    /// A CR is held back until the next byte shows whether it belongs to a CRLF.
    holds_cr: bool,
    in_line: bool,
}

impl Decoder {
    /// Takes `chunk` in place of `push` if cleaning would leave it as it is.
    pub fn passes_unchanged(&mut self, chunk: &[u8]) -> bool {
        let Some(&last) = chunk.last() else { return false };
        let is_plain = match self.encoding {
            Some(encoding) => encoding == Encoding::Bytes,
            None => self.undecoded.is_empty() && !starts_with_mark(chunk) && !may_become_mark(chunk),
        };
        let passes = is_plain && !self.holds_cr && memchr(b'\r', chunk).is_none();
        if passes {
            self.encoding = Some(Encoding::Bytes);
            self.in_line = last != b'\n';
        }
        passes
    }

    pub fn push(&mut self, chunk: &[u8], out: &mut Vec<u8>) {
        if self.encoding == Some(Encoding::Bytes) {
            return self.push_text(chunk, out);
        }
        self.undecoded.extend_from_slice(chunk);
        if self.encoding.is_none() {
            if may_become_mark(&self.undecoded) {
                return;
            }
            let marked = MARKS.into_iter().find(|(mark, _)| self.undecoded.starts_with(mark));
            let (mark, encoding) = marked.unwrap_or((b"", Encoding::Bytes));
            self.undecoded.drain(..mark.len());
            self.encoding = Some(encoding);
        }
        self.decode(false, out);
    }

    pub fn finish(&mut self, out: &mut Vec<u8>) {
        self.decode(true, out);
        if take(&mut self.holds_cr) {
            out.push(b'\r');
        }
        if take(&mut self.in_line) {
            out.push(b'\n');
        }
    }

    fn decode(&mut self, is_last: bool, out: &mut Vec<u8>) {
        let text = match self.encoding {
            Some(Encoding::Utf16Le) => drain_utf16(&mut self.undecoded, u16::from_le_bytes, is_last),
            Some(Encoding::Utf16Be) => drain_utf16(&mut self.undecoded, u16::from_be_bytes, is_last),
            Some(Encoding::Bytes) | None => take(&mut self.undecoded),
        };
        self.push_text(&text, out);
    }

    fn push_text(&mut self, text: &[u8], out: &mut Vec<u8>) {
        let Some(&last) = text.last() else { return };
        if self.holds_cr && text[0] != b'\n' {
            out.push(b'\r');
        }
        // Every byte is written and a dropped one overwritten: short lines would defeat a branch.
        let mut length = out.len();
        out.resize(length + text.len(), 0);
        let target = out.as_mut_slice();
        for (&byte, &next) in text.iter().zip(&text[1..]) {
            target[length] = byte;
            length += usize::from([byte, next] != *b"\r\n");
        }
        target[length] = last;
        self.holds_cr = last == b'\r';
        self.in_line = last != b'\n';
        out.truncate(length + usize::from(!self.holds_cr));
    }
}

/// Decodes the whole characters of `input`. Broken UTF-16 becomes bytes that are not UTF-8 and that keep
/// its value: a replacement character would make different files compare equal.
fn drain_utf16(input: &mut Vec<u8>, unit: impl Fn([u8; 2]) -> u16, is_last: bool) -> Vec<u8> {
    let (mut pairs, odd) = input.as_chunks::<2>();
    if let [whole @ .., last] = pairs
        && !is_last
        && (0xD800..0xDC00).contains(&unit(*last))
    {
        pairs = whole;
    }
    let six_bits = |value: u16| 0x80 | (value & 0x3F) as u8;
    let mut text = Vec::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
        match decoded.map_err(|error| error.unpaired_surrogate()) {
            Ok(character) if character.is_ascii() => text.push(character as u8),
            Ok(character) => text.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
            Err(surrogate) => text.extend([0xED, six_bits(surrogate >> 6), six_bits(surrogate)]),
        }
    }
    if is_last && let &[byte] = odd {
        text.extend([0xFF, six_bits(u16::from(byte) >> 6), six_bits(byte.into())]);
    }
    input.drain(..pairs.len() * 2);
    text
}
