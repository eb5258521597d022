//! Users' text inside HTML and XML.

use std::fmt::{self, Write};

use crate::support::text::printable;

/// Shows any text as one line of text, in an element or in a quoted attribute.
pub struct Text<'a>(pub &'a str);

/// Like `Text`, but line breaks stay.
pub struct Lines<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        printable(self.0).chars().try_for_each(|character| match character {
            '&' => formatter.write_str("&amp;"),
            '<' => formatter.write_str("&lt;"),
            '>' => formatter.write_str("&gt;"),
            '"' => formatter.write_str("&quot;"),
            '\'' => formatter.write_str("&#39;"),
            _ => formatter.write_char(character),
        })
    }
}

impl fmt::Display for Lines<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.lines().enumerate().try_for_each(|(index, line)| {
            write!(formatter, "{}{}", if index == 0 { "" } else { "\n" }, Text(line))
        })
    }
}
