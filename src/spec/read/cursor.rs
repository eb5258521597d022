//! Steps through the tokens of an input, be it lines of text or JSON arguments.

use std::borrow::Cow;

use crate::error::quoted;

/// Why an input does not fit, at a byte offset.
#[derive(Clone, Debug)]
pub struct ReadError {
    pub offset: usize,
    pub message: String,
}

pub type ReadResult<T> = Result<T, ReadError>;

pub fn misfit<T>(offset: usize, message: String) -> ReadResult<T> {
    Err(ReadError { offset, message })
}

#[derive(Clone, Copy)]
pub struct InputCursor<'a> {
    text: &'a str,
    pub json: bool,
    pub offset: usize,
    /// The lines of the spec do not end the line of the input.
    pub in_row: bool,
    /// Nothing has been read yet on this line or in this array.
    first: bool,
}

pub struct InputToken<'a> {
    pub text: Cow<'a, str>,
    pub offset: usize,
    /// A JSON string; `text` is its value.
    pub is_quoted: bool,
}

const BLANKS: [char; 3] = [' ', '\t', '\r'];

impl<'a> InputCursor<'a> {
    pub fn new(text: &'a str, json: bool) -> Self {
        Self { text, json, offset: 0, in_row: false, first: true }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// The offset of whatever comes next on this line.
    pub fn next_offset(&self) -> usize {
        self.text.len() - self.rest().trim_start_matches(BLANKS).len()
    }

    /// The start of the line that was read last.
    pub fn last_line(&self) -> usize {
        self.text[..self.offset].trim_ascii_end().rfind('\n').map_or(0, |newline| newline + 1)
    }

    pub fn rest_of_line(&mut self) -> ReadResult<InputToken<'a>> {
        self.separator(&String::new)?;
        let line = self.rest().split('\n').next().unwrap_or_default().trim_end_matches(BLANKS);
        let token = InputToken { text: Cow::Borrowed(line), offset: self.offset, is_quoted: false };
        self.offset += line.len();
        self.first = false;
        Ok(token)
    }

    pub fn at_end(&self) -> bool {
        self.rest().trim_ascii_start().is_empty()
    }

    fn token_length(&self, rest: &str) -> usize {
        if self.json && rest.starts_with('"') {
            let mut escaped = false;
            let closing = rest.bytes().skip(1).position(|byte| {
                let closes = (byte == b'"' && !escaped) || byte == b'\n';
                escaped = byte == b'\\' && !escaped;
                closes
            });
            return closing.map_or(rest.len(), |inside| inside + 2);
        }
        let ends = |byte: u8| byte.is_ascii_whitespace() || (self.json && matches!(byte, b',' | b'[' | b']'));
        rest.bytes().position(ends).unwrap_or(rest.len())
    }

    pub fn expected<T>(&self, wanted: &str) -> ReadResult<T> {
        let offset = self.next_offset();
        let rest = &self.text[offset..];
        let found = match rest.chars().next() {
            _ if rest.is_empty() || (self.first && self.at_end()) => "the end of the input".into(),
            Some('\n') if self.first && !self.json => "an empty line".into(),
            Some('\n') => "the end of the line".into(),
            _ => quoted(&rest[..self.token_length(rest).max(1)]),
        };
        misfit(offset, format!("expected {wanted}, found {found}"))
    }

    fn eat(&mut self, mark: char) -> bool {
        let offset = self.next_offset();
        let found = self.text[offset..].starts_with(mark);
        if found {
            self.offset = offset + 1;
        }
        found
    }

    /// Passes what stands between two values.
    fn separator(&mut self, wanted: &dyn Fn() -> String) -> ReadResult<()> {
        if self.json {
            if !self.first && !self.eat(',') {
                return self.expected(&format!("`,` and {}", wanted()));
            }
        } else if !matches!(self.text.as_bytes().get(self.next_offset()), None | Some(b'\n')) {
            let gap = &self.text[self.offset..self.next_offset()];
            if gap != if self.first { "" } else { " " } {
                let rule = if self.first {
                    "a line must not start with a space"
                } else {
                    "items must be separated by one space"
                };
                return misfit(self.offset, format!("unexpected white space {}: {rule}", quoted(gap)));
            }
        }
        self.offset = self.next_offset();
        Ok(())
    }

    pub fn token(&mut self, wanted: &dyn Fn() -> String) -> ReadResult<InputToken<'a>> {
        self.separator(wanted)?;
        let written = &self.rest()[..self.token_length(self.rest())];
        let is_quoted = self.json && written.starts_with('"');
        let text = if is_quoted {
            serde_json::from_str::<String>(written).ok().map(Cow::Owned)
        } else {
            (!written.is_empty()).then_some(Cow::Borrowed(written))
        };
        let Some(text) = text else { return self.expected(&wanted()) };
        let token = InputToken { text, offset: self.offset, is_quoted };
        self.offset += written.len();
        self.first = false;
        Ok(token)
    }

    /// In JSON and if `wanted`, enters an array.
    pub fn open(&mut self, wanted: bool) -> ReadResult<()> {
        if self.json && wanted {
            self.separator(&|| "an array".into())?;
            if !self.eat('[') {
                return self.expected("an array");
            }
            self.first = true;
        }
        Ok(())
    }

    pub fn close(&mut self, wanted: bool) -> ReadResult<()> {
        if self.json && wanted {
            if !self.eat(']') {
                return self.expected("`]`");
            }
            self.first = false;
        }
        Ok(())
    }

    /// Empty lines at the very end may be left out, since editors drop them.
    pub fn new_line(&mut self) -> ReadResult<()> {
        if !self.eat('\n') && !self.at_end() {
            return self.expected("the end of the line");
        }
        self.first = true;
        Ok(())
    }

    pub fn end_line(&mut self) -> ReadResult<()> {
        if self.json || self.in_row { Ok(()) } else { self.new_line() }
    }

    /// How many tokens are left on this line or, in JSON, values in this array.
    pub fn remaining(&self) -> usize {
        let mut cursor = *self;
        let mut count = 0;
        let mut depth = 0usize;
        loop {
            cursor.offset = cursor.next_offset();
            let next = cursor.rest().bytes().next();
            match next {
                None | Some(b'\n') => return count,
                Some(b']') if self.json && depth == 0 => return count,
                Some(b']') if self.json => depth -= 1,
                Some(b',') if self.json => {}
                _ => count += usize::from(depth == 0),
            }
            depth += usize::from(self.json && next == Some(b'['));
            cursor.offset += self.token_length(cursor.rest()).max(1);
        }
    }
}

/// A number with at most `digits` decimals, in units of the last. No `+`, leading zero or minus zero.
pub fn parse_number(text: &str, digits: u32) -> Option<i128> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let well_formed =
        !whole.is_empty() && (whole == "0" || !whole.starts_with('0')) && !unsigned.ends_with('.');
    if !well_formed {
        return None;
    }
    let padding = digits.checked_sub(fraction.len().try_into().ok()?)?;
    let mut units = 0i128;
    for byte in whole.bytes().chain(fraction.bytes()) {
        units = units.saturating_mul(10).saturating_add(char::from(byte).to_digit(10)?.into());
    }
    let units = units.saturating_mul(10i128.pow(padding));
    if !text.starts_with('-') {
        return Some(units);
    }
    if units == 0 && digits == 0 { None } else { Some(-units) }
}
