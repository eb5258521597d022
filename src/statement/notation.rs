//! Formulas and numbers in one notation, whether the page has TeX, Unicode or what a browser copies of either.

use unicode_normalization::UnicodeNormalization;

use super::html::is_fence;
use super::phrases::{has, is_prose};

#[rustfmt::skip]
const SPELLINGS: [(&str, &[&str]); 17] = [
    ("", &["$", "**", "\\(", "\\)", "\\left", "\\right", "\\mathrm", "\\mathit", "\\mathbf", "\\texttt", "\\textbf", "\\textit",
        "\\text", "\\rm", "\\displaystyle", "</sup>", "</sub>", "<code>", "</code>"]),
    ("^", &["<sup>"]),
    ("_", &["<sub>"]),
    ("…", &["\\ldots", "\\cdots", "\\vdots", "\\ddots", "\\dots", ". . .", "...", "・・・", "⋯", "⋮", "‥", "..", "・"]),
    ("≤", &["\\leqslant", "\\leqq", "\\leq", "\\le", "<=", "≦", "⩽"]),
    ("≥", &["\\geqslant", "\\geqq", "\\geq", "\\ge", ">=", "≧", "⩾"]),
    ("≠", &["\\not =", "\\not=", "\\neq", "\\ne", "!="]),
    ("<", &["\\lt", "＜"]),
    (">", &["\\gt", "＞"]),
    ("=", &["=="]),
    (" sum of ", &["\\sum\\limits", "\\sum", "∑", "Σ"]),
    ("*", &["\\times", "\\cdot", "×", "·", "⋅"]),
    (" - 1", &[" – 1"]),
    (" ; ", &["---", "—", " – "]),
    ("-", &["−", "–"]),
    (",", &["{,}", "，"]),
    (" ", &["\\ ", "\\,", "\\;", "\\quad", "~"]),
];

/// What typesetters put between the groups of a long number.
const THIN_SPACES: [&str; 9] = [",\\,", " \\, ", "\\, ", "\\,", "\\ ", "\\;", "\u{2009}", "\u{202f}", "{,}"];

/// macOS can save a letter in parts, such as a Korean syllable as its consonants and its vowel. This joins them.
pub fn composed(text: &str) -> String {
    if text.is_ascii() || !text.contains(is_part_of_letter) {
        return text.to_owned();
    }
    text.nfc().collect()
}

/// Accents, the vowels and last consonants of Korean, and the voicing marks of Japanese.
fn is_part_of_letter(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{1160}'..='\u{11ff}' | '\u{3099}' | '\u{309a}')
}

pub fn plain(text: &str) -> String {
    let mut text = plain_scripts(&whole_sentences(&restore_scripts(text)));
    for space in THIN_SPACES {
        if has(&text, space) {
            text = join_digit_groups(&text, space);
        }
    }
    for font in ["\\mathit{", "\\mathrm{"] {
        if has(&text, font) {
            text = without_font(&text, font);
        }
    }
    for (plain, spellings) in SPELLINGS {
        for spelling in spellings {
            if has(&text, spelling) {
                text = text.replace(spelling, plain);
            }
        }
    }
    text
}

/// A copy of KaTeX has each index and exponent on a line of its own, and the formula goes on after a space.
/// An index is followed by a blank line too.
fn restore_scripts(text: &str) -> Vec<String> {
    let all: Vec<_> = text.lines().collect();
    let mut lines: Vec<String> = Vec::new();
    let mut rest = &all[..];
    while let [line, after @ ..] = rest {
        rest = after;
        let script = line.trim();
        let is_short =
            (1..=12).contains(&script.len()) && script.len() == line.len() && !script.contains(' ');
        let base = lines.last().and_then(|last| last.strip_suffix(' ')?.chars().next_back());
        let (mark, tail, later) = match (base.filter(|_| is_short), after) {
            (Some(base), [blank, tail, later @ ..])
                if base.is_ascii_alphabetic() && matches!(*blank, "" | "\t") && tail.starts_with(' ') =>
            {
                ('_', tail, later)
            }
            (Some(base), [tail, later @ ..]) if base.is_ascii_digit() && tail.starts_with(' ') => {
                ('^', tail, later)
            }
            _ => {
                lines.push((*line).to_owned());
                continue;
            }
        };
        if let Some(last) = lines.last_mut() {
            last.pop();
            *last += &format!("{mark}{{{script}}}{}", &tail[1..]);
        }
        rest = later;
    }
    lines
}

/// Joins the lines that a browser broke after a formula, or an editor at its margin. Drops the fences.
fn whole_sentences(lines: &[String]) -> String {
    let mut text = String::new();
    let mut previous = "";
    for line in lines {
        if is_fence(line) {
            // A blank line keeps the block apart from the sentences around it.
            text.push('\n');
            previous = "";
            continue;
        }
        if let Some(gap) = gap_between(previous, line) {
            text.pop();
            text += gap;
        }
        text.extend([line, "\n"]);
        previous = line;
    }
    text
}

/// Returns what joins two lines of one sentence, or `None` if `line` starts something new.
fn gap_between(previous: &str, line: &str) -> Option<&'static str> {
    if previous.trim().is_empty() || line.trim().is_empty() || previous.trim_end().ends_with(['.', ':', '。'])
    {
        return None;
    }
    let is_dots = line.starts_with("..") || line.starts_with(". .") || line == ".";
    let after_one_space = line.strip_prefix(' ').is_some_and(|rest| !rest.starts_with([' ', '-', '*']));
    if after_one_space || line.starts_with([')', ',', ';', '.']) && !is_dots || line.starts_with("-th") {
        return Some("");
    }
    let is_wrapped = previous.len() >= 60 && previous.is_ascii();
    (is_wrapped && !line.starts_with(['-', '*', '#', '|']) && is_prose(previous)).then_some(" ")
}

/// `10⁵` becomes `10^5`, and `a₁` becomes `a_1`.
fn plain_scripts(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let mut plain = String::new();
    let mut previous_mark = None;
    for letter in text.chars() {
        let script = script_of(letter);
        let mark = script.map(|(mark, _)| mark);
        plain.extend(mark.filter(|_| mark != previous_mark));
        plain.push(script.map_or(letter, |(_, letter)| letter));
        previous_mark = mark;
    }
    plain
}

/// Returns the mark and the plain form of a raised or lowered letter.
fn script_of(letter: char) -> Option<(char, char)> {
    if !('²'..='ⱼ').contains(&letter) {
        return None;
    }
    for (mark, letters) in [('^', "⁰¹²³⁴⁵⁶⁷⁸⁹ⁱʲⁿ⁻"), ('_', "₀₁₂₃₄₅₆₇₈₉ᵢⱼₙ₋")]
    {
        if let Some(at) = letters.chars().position(|known| known == letter) {
            return Some((mark, "0123456789ijn-".chars().nth(at)?));
        }
    }
    None
}

/// `\mathit{cost}_i` becomes `cost_i`.
fn without_font(text: &str, font: &str) -> String {
    let mut parts = text.split(font);
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        plain += &part.replacen('}', "", 1);
    }
    plain
}

/// `200\, 000` becomes `200000`.
fn join_digit_groups(text: &str, separator: &str) -> String {
    let mut joined = String::new();
    for (at, part) in text.split(separator).enumerate() {
        let is_group = part.bytes().take_while(u8::is_ascii_digit).count() == 3;
        if at > 0 && !(is_group && joined.ends_with(|it: char| it.is_ascii_digit())) {
            joined += separator;
        }
        joined += part;
    }
    joined
}
