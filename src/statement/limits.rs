//! The limits of time and memory that a page states, and the files that it names.

use std::collections::BTreeMap;
use std::time::Duration;

use memchr::memmem;

use super::document::Document;
use super::headings::Role;
use super::phrases::{has, has_any, is_one_of, numbers};
use crate::support::units::{parse_duration, parse_size};

/// How far after its label a limit may stand, in characters. Baekjoon has the rest of a table's header between.
const REACH: usize = 80;
/// A label that comes more often than this is no label.
const MOST_FIELDS: usize = 8;

const TIME_LABELS: &str = "time limit|cpu time limit|시간 제한|시간제한|제한시간|제한 시간|시간 :|実行時間制限|時間制限|时间限制|ограничение по времени";
const MEMORY_LABELS: &str =
    "memory limit|메모리 제한|메모리제한|메모리 :|メモリ制限|内存限制|空间限制|ограничение по памяти";

/// SW Expert Academy's own words before its limits, which need no label.
const TIME_WORDS: &str = "케이스를 합쳐서";
const MEMORY_WORDS: &str = "정적 메모리 합쳐서";

/// Each unit, with the words that start its names.
type Units = [(&'static str, &'static str)];
const SECONDS: &Units = &[("ms", "ms|milli|毫秒"), ("s", "s|초|秒|сек")];
const BYTES: &Units = &[("KiB", "kb|kib|kilo"), ("MiB", "mb|mib|me|мега"), ("GiB", "gb|gib|giga")];

/// Each language's ID, with the names that pages have for it.
const LANGUAGES: [(&str, &str); 7] = [
    ("c", "c"),
    ("cpp", "c++"),
    ("java", "java"),
    ("kotlin", "kotlin"),
    ("python", "python|파이썬"),
    ("pypy", "pypy"),
    ("javascript", "javascript|node"),
];

#[derive(Debug, Default)]
pub struct Limits {
    pub time: Option<Duration>,
    /// By the language's ID.
    pub time_by_language: BTreeMap<&'static str, Duration>,
    /// The page says that the site's usual extra time is not given.
    pub has_no_extra_time: bool,
    pub memory: Option<u64>,
}

impl Limits {
    pub fn read(document: &Document) -> Self {
        let text = document.text.to_lowercase().replace(['*', '`', '$'], "");
        let time_fields = fields(&text, TIME_LABELS, TIME_WORDS);
        let time = time_fields.iter().find_map(|field| first_amount(field, SECONDS));
        let memory_fields = fields(&text, MEMORY_LABELS, MEMORY_WORDS);
        let memory = memory_fields.iter().find_map(|field| first_amount(field, BYTES));
        let mut limits = Self {
            time: time.and_then(|time| parse_duration(&time).ok()),
            has_no_extra_time: has(&text, "추가 시간 없음"),
            memory: memory.and_then(|memory| parse_size(&memory).ok()),
            ..Self::default()
        };
        for field in time_fields {
            limits.read_languages(field);
        }
        // PyPy is the Python of SW Expert Academy.
        if let Some(&python) = limits.time_by_language.get("python") {
            limits.time_by_language.entry("pypy").or_insert(python);
        }
        limits
    }

    /// Reads `C/C++의 경우 1초 / Java의 경우 2초`, or a list with a line for each language.
    fn read_languages(&mut self, field: &str) {
        let mut lines = field.lines().filter(|line| !line.trim().is_empty());
        let first = lines.next();
        let list =
            lines.take(40).take_while(|line| line.contains(':') && first_amount(line, SECONDS).is_some());
        for line in first.into_iter().chain(list) {
            let mut start = 0;
            for (number, after) in numbers(line) {
                let Some(Ok(time)) = amount(number, after, SECONDS).map(|it| parse_duration(&it)) else {
                    continue;
                };
                let end = line.len() - after.len();
                for word in
                    line[start..end].split(|it: char| !it.is_ascii_alphabetic() && !"+파이썬".contains(it))
                {
                    let language = LANGUAGES.iter().find(|(_, names)| is_one_of(names, word));
                    if let Some((id, _)) = language {
                        self.time_by_language.entry(id).or_insert(time);
                    }
                }
                start = end;
            }
        }
    }
}

/// The text from each label on, and from `words` on. A label inside a sentence is part of the story.
fn fields<'a>(text: &'a str, labels: &str, words: &str) -> Vec<&'a str> {
    let mut fields = Vec::new();
    for label in labels.split('|') {
        let places = memmem::find_iter(text.as_bytes(), label).filter(|&at| starts_field(&text[..at]));
        fields.extend(places.take(MOST_FIELDS).map(|at| &text[at..]));
    }
    fields.extend(memmem::find(text.as_bytes(), words.as_bytes()).map(|at| &text[at..]));
    fields
}

/// Whether a line, a cell or an item of a list starts after this text.
fn starts_field(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '#', '-', '[', '·', '•', '>']);
    let follows_time =
        ["second", "seconds", "sec", "ms", "초", "秒"].iter().any(|unit| before.ends_with(unit));
    before.is_empty() || before.ends_with(['\n', '\t', '/', '|', ',', '(']) || follows_time
}

fn first_amount(field: &str, units: &Units) -> Option<String> {
    let near: String = field.chars().take(10 * REACH).filter(|it| !"-|".contains(*it)).collect();
    // Markdown pads the cells of a table.
    let near: String = Vec::from_iter(near.split_whitespace()).join(" ").chars().take(REACH).collect();
    numbers(&near).find_map(|(number, after)| amount(number, after, units))
}

/// Writes a number as a setting would, if one of `units` follows it.
fn amount(number: &str, after: &str, units: &Units) -> Option<String> {
    let after = after.trim_start();
    let (unit, _) = units.iter().find(|(_, words)| words.split('|').any(|word| after.starts_with(word)))?;
    Some(format!("{}{unit}", number.replace(',', "")))
}

/// The files that a solution must read and write, where the page names them in place of stdin and stdout.
pub fn files(document: &Document) -> [Option<String>; 2] {
    let mut files = [None, None];
    for section in &document.sections {
        let name = section.heading.remark.strip_prefix("file ").or(section.stream_name());
        let Some(name) = name.map(str::trim).filter(|name| is_file_name(name)) else { continue };
        let is_input = match section.role() {
            Role::Story => has_any(name, "input|.in"),
            role => matches!(role, Role::Input | Role::SampleInput),
        };
        files[usize::from(!is_input)].get_or_insert(name.to_owned());
    }
    files
}

fn is_file_name(name: &str) -> bool {
    let is_plain = name.chars().all(|it| it.is_ascii_alphanumeric() || "._-".contains(it));
    is_plain && name.contains('.') && !name.starts_with('.')
}
