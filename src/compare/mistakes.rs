//! Common mistakes that account for the whole of a wrong output.

use std::collections::HashSet;

pub enum OutputMistake<'a> {
    /// Holds the first line with a prompt or a label.
    ExtraText {
        line: &'a str,
    },
    TooFewDigits {
        wanted: &'a str,
        found: &'a str,
    },
    OtherOrder,
}

pub fn find_mistake<'a>(expected: &'a str, output: &'a str) -> Option<OutputMistake<'a>> {
    extra_text(expected, output)
        .or_else(|| too_few_digits(expected, output))
        .or_else(|| other_order(expected, output))
}

/// These end a prompt or a label.
const LABEL_MARKS: [char; 4] = [':', '=', '?', '>'];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it.is_whitespace() || LABEL_MARKS.contains(&it)).filter(|word| !word.is_empty())
}

/// The expected words are all there, in order, among text that looks like a prompt or a label.
fn extra_text<'a>(expected: &'a str, output: &'a str) -> Option<OutputMistake<'a>> {
    let mut found = words(output);
    if expected.trim().is_empty() || !words(expected).all(|wanted| found.any(|word| word == wanted)) {
        return None;
    }
    let known: HashSet<_> = words(expected).collect();
    let expects_labels = expected.contains(LABEL_MARKS);
    for line in output.lines() {
        let extra =
            words(line).filter(|word| word.contains(char::is_alphabetic) && !known.contains(word)).count();
        if extra > 1 || (extra == 1 && line.contains(LABEL_MARKS) && !expects_labels) {
            return Some(OutputMistake::ExtraText { line: line.trim() });
        }
    }
    None
}

/// Each number that differs is the expected one, rounded to the digits that were printed.
fn too_few_digits<'a>(expected: &'a str, output: &'a str) -> Option<OutputMistake<'a>> {
    if expected.split_whitespace().count() != output.split_whitespace().count() {
        return None;
    }
    let mut hint = None;
    for (wanted, found) in expected.split_whitespace().zip(output.split_whitespace()) {
        if wanted == found {
            continue;
        }
        let error = (wanted.parse::<f64>().ok()? - found.parse::<f64>().ok()?).abs();
        let unit = unit_of_last_digit(found)?;
        let is_rounded = unit > unit_of_last_digit(wanted)? && error <= unit * 0.500_001;
        if !is_rounded {
            return None;
        }
        // A whole number where a fraction is due comes from an integer division as often as from the printing.
        if hint.is_none() && found.contains(['.', 'e', 'E']) {
            hint = Some(OutputMistake::TooFewDigits { wanted, found });
        }
    }
    hint
}

/// For `1.25` it is 0.01, and for `1.2e3` it is 100.
fn unit_of_last_digit(number: &str) -> Option<f64> {
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let places = digits.split_once('.').map_or(0, |(_, places)| places.len());
    Some(10_f64.powf(exponent.parse::<f64>().ok()? - places as f64))
}

fn other_order<'a>(expected: &'a str, output: &'a str) -> Option<OutputMistake<'a>> {
    let [mut expected, mut output] =
        [expected, output].map(|text| Vec::from_iter(text.trim_end().lines().map(str::trim_end)));
    let is_same = expected == output;
    expected.sort_unstable();
    output.sort_unstable();
    // Lines such as YES and NO come out in equal numbers by chance.
    let are_distinct = expected.windows(2).all(|pair| pair[0] != pair[1]);
    (!is_same && expected == output && are_distinct).then_some(OutputMistake::OtherOrder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_told_only_on_evidence() {
        type Check = for<'a> fn(&'a str, &'a str) -> Option<OutputMistake<'a>>;
        let table: [(Check, &str, &str, bool); 14] = [
            (extra_text, "5\n", "Enter n:5\n", true),
            (extra_text, "5\n6\n", "i=1\n5\ni=2\n6\n", true),
            (extra_text, "5\n", "The sum is 5\n", true),
            (extra_text, "5\n", "Enter n: 4\n", false),
            (extra_text, "5\n", "NO\n5\n", false),
            (extra_text, "5\n", "4 5 6\n", false),
            (too_few_digits, "0.333333333 2\n", "0.33 2\n", true),
            (too_few_digits, "1234567\n", "1.23457e+06\n", true),
            (too_few_digits, "0.333333333\n", "0.34\n", false),
            (too_few_digits, "2.25\n", "2\n", false),
            (too_few_digits, "0.33\n", "0.333\n", false),
            (other_order, "a\nb\n", "b\na\n", true),
            (other_order, "YES\nNO\nNO\n", "NO\nYES\nNO\n", false),
            (other_order, "a\nb\n", "b\nc\n", false),
        ];
        for (mistake, expected, output, is_told) in table {
            assert_eq!(mistake(expected, output).is_some(), is_told, "{expected:?} {output:?}");
        }
    }
}
