//! Finds where a sample's output ends in copied text. Only its looks tell it from the remarks after it.

use super::document::Document;
use super::headings::Role;
use super::phrases::{has, has_any, has_asian_letters, indent, is_prose, word_count};
use super::values::shown;

/// A Japanese sentence never starts with one of these, so its start is on the line above.
const PARTICLES: [char; 9] = ['の', 'が', 'を', 'は', 'に', 'と', 'で', 'や', 'へ'];
/// Ordinary words that start like a particle.
const OPENING_WORDS: &str = "はじめ|とも|とくに|できる|やはり";

pub struct RemarkFinder {
    /// The page's words on the output. A line that they quote is output, however it looks.
    output_format: String,
    is_asian: bool,
    is_japanese: bool,
    is_abridged: bool,
    /// Whether the copy has formulas on lines of their own, where they look like output.
    has_lone_formulas: bool,
}

impl RemarkFinder {
    pub fn new(document: &Document, is_abridged: bool) -> Self {
        // A long format is cut, because each line of an output is looked up in it.
        let output_format = document.prose(&[Role::Output]).chars().take(4000).collect();
        let prose = match document.with_role(Role::Input).last() {
            Some(input) => input.text(),
            None => document.text.clone(),
        };
        Self {
            output_format,
            is_asian: has_asian_letters(&prose),
            is_japanese: has_kana(&prose),
            is_abridged,
            has_lone_formulas: has_lone_formulas(document),
        }
    }

    /// Returns how many of the lines are output, and what is in doubt about that.
    pub fn end_of_output(&self, untrimmed: &[&str]) -> (usize, Option<String>) {
        let lines = Vec::from_iter(untrimmed.iter().map(|line| line.trim_end()));
        // The output is empty, and the remark is all that there is.
        if let Some(first) = lines.first().filter(|first| has_kana(first) && first.ends_with('。')) {
            return (0, Some(doubt_about_remark(first)));
        }
        let Some(at) = (1..lines.len()).find(|&at| self.is_remark(&lines, at)) else {
            let doubt = self
                .odd_line(&lines)
                .map(|odd| format!("`{}` was read as output, but may be a remark", shown(odd)));
            return (lines.len(), doubt);
        };
        let start = start_of_remark(untrimmed, at);
        let starts_paragraph = start == at && has_asian_letters(lines[at]) && lines[at - 1].is_empty();
        let is_certain = if has_kana(lines[at]) {
            self.starts_japanese_remark(untrimmed, start, at, starts_paragraph)
        } else {
            starts_paragraph
        };
        if is_certain {
            return (start, None);
        }
        (start, Some(doubt_about_remark(lines[start])))
    }

    /// Remarks are in the page's language.
    fn is_remark(&self, lines: &[&str], at: usize) -> bool {
        let line = lines[at];
        if lines[at - 1].is_empty() && is_markup(line) && !is_markup(lines[0]) {
            return true;
        }
        if self.is_asian {
            let data = if self.is_abridged { line.split("//").next().unwrap_or(line) } else { line };
            return has_asian_letters(data) && !has_asian_letters(lines[0]);
        }
        let starts_paragraph = lines[at - 1].is_empty() && line.contains(char::is_alphabetic);
        let has_other_start = first_word(line) != first_word(lines[0]);
        let looks_like_remark = is_prose(line) && !is_prose(lines[0]) || starts_paragraph && has_other_start;
        looks_like_remark && !has(&self.output_format, line.trim())
    }

    /// Whether a remark surely starts at `start`, as AtCoder's do right under the output. Its first words are at `at`.
    ///
    /// No output is in Japanese. So the only doubt is whether the lines above are a formula of the remark.
    fn starts_japanese_remark(
        &self,
        lines: &[&str],
        start: usize,
        at: usize,
        starts_paragraph: bool,
    ) -> bool {
        let (output, remark) = lines.split_at(start);
        if output[1..].iter().any(|line| is_unlike(line, output[0])) {
            return false;
        }
        // KaTeX leaves a space after a symbol that has an index or an exponent.
        let has_clear_start = start == at || remark[0].ends_with(' ');
        let goes_on = indent(remark[0]) > indent(output[0]) || continues_sentence(remark[0].trim_start());
        let may_hold_formula = output.len() > 1 && self.has_lone_formulas;
        starts_paragraph || (has_clear_start && !goes_on && !may_hold_formula && !output[0].ends_with(' '))
    }

    /// A line that is kept, although neither the start of the output nor its format explains its words or signs.
    fn odd_line<'a>(&self, lines: &[&'a str]) -> Option<&'a str> {
        let (first, later) = lines.split_first()?;
        if self.is_abridged {
            return None;
        }
        if self.is_japanese {
            if has_kana(first) {
                return Some(first);
            }
            return later.iter().copied().find(|line| is_unlike(line, first));
        }
        for line in later {
            let has_words = !self.is_asian && word_count(line) >= 2;
            let has_signs = has_any(line, "$|`|![|≤|×|→|*/") && !has_any(first, "$|`|*|/");
            let has_other_start = first_word(line) != first_word(first);
            if (has_words || has_signs) && has_other_start && !has(&self.output_format, line.trim()) {
                return Some(line);
            }
        }
        None
    }
}

fn doubt_about_remark(line: &str) -> String {
    format!("`{}` was read as a remark after an output", shown(line))
}

/// Whether a sentence of the statement goes on, with no space, under a line that is only a short formula.
fn has_lone_formulas(document: &Document) -> bool {
    for section in document.with_role(Role::Story) {
        for pair in section.lines.windows(2) {
            let is_formula =
                !pair[0].trim().is_empty() && is_plain_data(&pair[0]) && !pair[0].trim().contains(' ');
            if is_formula && has_kana(&pair[1]) && indent(&pair[1]) <= indent(&pair[0]) {
                return true;
            }
        }
    }
    false
}

fn continues_sentence(line: &str) -> bool {
    let is_word = OPENING_WORDS.split('|').any(|word| line.starts_with(word));
    line.starts_with([',', ')', '=', '、', '。', '）']) || (line.starts_with(PARTICLES) && !is_word)
}

/// Whether a later line may be a formula or the name of a picture, by how it differs from the output's first line.
fn is_unlike(line: &str, first: &str) -> bool {
    let has_new_letters = has_letter(line) && (!has_letter(first) || (has_digit(line) && !has_digit(first)));
    has_new_letters || !is_plain_data(line)
}

fn has_letter(line: &str) -> bool {
    line.contains(char::is_alphabetic)
}

fn has_digit(line: &str) -> bool {
    line.contains(char::is_numeric)
}

/// Numbers, words and the rows of a grid. A space at the end is a sign of a formula.
fn is_plain_data(line: &str) -> bool {
    !line.ends_with(' ') && line.chars().all(|it| it.is_ascii_alphanumeric() || " \t-.#".contains(it))
}

fn has_kana(text: &str) -> bool {
    text.contains(|letter| matches!(letter, 'ぁ'..='ヺ'))
}

fn first_word(line: &str) -> Option<&str> {
    line.split(' ').next()
}

/// A rule, a formula, code or a picture in Markdown.
fn is_markup(line: &str) -> bool {
    ["---", "***", "___"].contains(&line) || has_any(line, "$|`|![")
}

/// A browser breaks a line after each formula, so a remark may start above its first words.
fn start_of_remark(lines: &[&str], mut at: usize) -> usize {
    let margin = indent(lines[0]);
    while indent(lines[at]) > margin || lines[at].starts_with([',', ')']) {
        // KaTeX leaves a space after a symbol that has an index or an exponent, and a blank line after an index.
        let formula = match &lines[1..at.max(1)] {
            [.., symbol, _, blank] if symbol.ends_with(' ') && blank.trim().is_empty() => 3,
            [.., symbol, exponent] if symbol.ends_with(' ') && !exponent.ends_with(' ') => 2,
            [.., last] if !last.trim().is_empty() => 1,
            _ => break,
        };
        at -= formula;
    }
    at
}
