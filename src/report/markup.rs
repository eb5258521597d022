//! Users' text inside HTML and XML.

use std::fmt;

use super::ci_escape::ci_escape_with;
use crate::support::text::printable;

/// Shows any text as one line of text, in an element or in a quoted attribute.
pub struct Text<'a>(pub &'a str);

/// Like `Text`, but line breaks stay.
pub struct Lines<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut escaped = String::new();
        for character in printable(self.0).chars() {
            match character {
                '&' => escaped += "&amp;",
                '<' => escaped += "&lt;",
                '>' => escaped += "&gt;",
                '"' => escaped += "&quot;",
                '\'' => escaped += "&#39;",
                _ => escaped.push(character),
            }
        }
        formatter.write_str(&ci_escape_with(&escaped, |byte| format!("&#{byte};")))
    }
}

impl fmt::Display for Lines<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (index, line) in self.0.lines().enumerate() {
            let line_break = if index == 0 { "" } else { "\n" };
            write!(formatter, "{line_break}{}", Text(line))?;
        }
        Ok(())
    }
}
