//! The comparisons written the obvious way, in memory, sharing no code with the real ones but the cleaning.

use crate::clean::clean_bytes;
use crate::comparison::{Comparison, Mode};

pub fn accepts(rules: &Comparison, expected: &[u8], found: &[u8], longest_number: usize) -> bool {
    let [expected, found] = [expected, found].map(|text| pieces(rules, text));
    let is_close = |wanted: &[u8], got: &[u8]| {
        wanted.len().max(got.len()) <= longest_number && is_close(rules, wanted, got)
    };
    expected.len() == found.len()
        && expected.iter().zip(&found).all(|(wanted, got)| wanted == got || is_close(wanted, got))
}

fn is_space(byte: &u8) -> bool {
    b" \t\n\x0b\x0c\r".contains(byte)
}

fn pieces(rules: &Comparison, text: &[u8]) -> Vec<Vec<u8>> {
    let mut text = if rules.raw { text.to_vec() } else { clean_bytes(text) };
    if rules.ignore_case {
        text.make_ascii_lowercase();
    }
    if matches!(rules.mode, Mode::Lines | Mode::Unordered) {
        let mut lines: Vec<_> = text.split(|&byte| byte == b'\n').map(<[u8]>::to_vec).collect();
        for line in &mut lines {
            while line.pop_if(|byte| b" \t\r".contains(byte)).is_some() {}
        }
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        if rules.mode == Mode::Unordered {
            lines.sort();
            return lines;
        }
        text = lines.join(&b'\n');
    }
    let runs = text.chunk_by(|left, right| is_space(left) == is_space(right));
    runs.filter(|run| rules.mode != Mode::Tokens || !is_space(&run[0])).map(<[u8]>::to_vec).collect()
}

fn is_close(rules: &Comparison, expected: &[u8], found: &[u8]) -> bool {
    let (Some(answer), Some(value)) = (number(expected), number(found)) else { return false };
    let error = (answer - value).abs();
    (!rules.exact_integers || expected.iter().any(|byte| b".eE".contains(byte)))
        && (rules.abs_tolerance.is_some_and(|allowed| error <= allowed)
            || rules.rel_tolerance.is_some_and(|allowed| error <= allowed * answer.abs()))
}

fn number(token: &[u8]) -> Option<f64> {
    let text = str::from_utf8(token).ok()?;
    let is_digits = |part: &str| {
        let unsigned = part.strip_prefix(['+', '-']).unwrap_or(part);
        !unsigned.is_empty() && unsigned.bytes().all(|byte| byte.is_ascii_digit())
    };
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let fits_grammar = is_digits(&mantissa.replacen('.', "", 1)) && is_digits(exponent);
    text.parse().ok().filter(|value: &f64| fits_grammar && value.is_finite())
}
