//! Small questions about a page's text. A list of phrases is one string, with `|` between them.

use memchr::memmem;

pub fn has(text: &str, phrase: &str) -> bool {
    memmem::find(text.as_bytes(), phrase.as_bytes()).is_some()
}

pub fn has_any(text: &str, phrases: &str) -> bool {
    phrases.split('|').any(|phrase| has(text, phrase))
}

pub fn is_one_of(list: &str, word: &str) -> bool {
    list.split('|').any(|known| known == word)
}

/// Whether the line is one of `titles`, apart from letter case and the marks and number of a heading.
pub fn is_among(titles: &str, line: &str) -> bool {
    if line.len() >= 80 {
        return false;
    }
    is_one_of(titles, &line.trim_matches(is_heading_mark).to_lowercase())
}

fn is_heading_mark(character: char) -> bool {
    character.is_whitespace() || character.is_ascii_digit() || "#*_[]<>:.-".contains(character)
}

/// Whether it has Korean, Japanese or Chinese letters.
pub fn has_asian_letters(text: &str) -> bool {
    text.contains(|letter| matches!(letter, '가'..='힣' | 'ぁ'..='ヿ' | '一'..='鿿'))
}

/// Counts the words that could be those of an English sentence.
pub fn word_count(line: &str) -> usize {
    let words = line.split_whitespace().map(|word| word.trim_matches(|it: char| it.is_ascii_punctuation()));
    let plain =
        words.filter(|word| word.len() > 1 && word.chars().all(|it| it.is_alphabetic() || it == '\''));
    plain.filter(|word| word.ends_with(char::is_lowercase)).count()
}

/// Whether the line reads as a sentence or a part of one, and not as data.
pub fn is_prose(line: &str) -> bool {
    const COMMON_WORDS: &str =
        "the|a|an|is|are|of|in|to|and|for|we|you|it|can|this|that|with|has|there|if|by";
    let mut words = line.split_whitespace();
    let has_common_word = words.any(|word| COMMON_WORDS.split('|').any(|it| it.eq_ignore_ascii_case(word)));
    let ends_sentence = line.split(' ').count() > 3 && line.trim_end().ends_with(['.', ':']);
    let has_enough_words =
        if ends_sentence { word_count(line) >= 1 } else { has_common_word && word_count(line) >= 3 };
    has_asian_letters(line) || has_enough_words
}

/// Each number, with the text after it.
pub fn numbers(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let start = &text[text.find(|it: char| it.is_ascii_digit())?..];
        text = start.trim_start_matches(|it: char| it.is_ascii_digit() || matches!(it, '.' | ','));
        Some((start[..start.len() - text.len()].trim_end_matches(['.', ',']), text))
    })
}

pub fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

pub fn without_blank_end<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let length = lines.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1);
    lines[..length].to_vec()
}
