//! The ways that sites and people name case files.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::support::paths;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    Input,
    Expected,
}

/// Where the word that tells a file's role stands. A final `.txt` is set aside first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RolePosition {
    /// `1.in`, `1.in.txt`, `01.a`
    Extension,
    /// `task.in.1a`, `A.in1`, `sample_input_1.txt`, `sample_input (1).txt`
    Middle,
    /// `sample_input.txt`
    End,
    /// `input.txt`, `in1.txt`, `input_1.txt`
    Start,
    /// `I.1`
    Letter,
    /// `testI1.txt`
    AfterTest,
    /// `in/1`, `test_in/1`
    Folder,
}

/// Each row pairs an input word with the word that a new expected file gets; the list holds further ones.
type Scheme = (RolePosition, &'static [(&'static str, &'static str)], &'static [&'static str]);

const WORDS: &[(&str, &str)] = &[("input", "output"), ("in", "out")];
const ANSWERS: &[&str] = &["expected_output", "expected", "answer", "ans"];

/// The first row that fits a name decides.
const SCHEMES: &[Scheme] = &[
    (
        RolePosition::Extension,
        &[("in", "out"), ("input", "output"), ("inp", "out")],
        &["ans", "expected", "answer", "sol", "ok", "a"],
    ),
    (RolePosition::Middle, WORDS, ANSWERS),
    (RolePosition::End, WORDS, ANSWERS),
    (RolePosition::Start, WORDS, ANSWERS),
    (RolePosition::Letter, &[("i", "o")], &[]),
    (RolePosition::AfterTest, &[("i", "o")], &[]),
    (
        RolePosition::Folder,
        &[("in", "out"), ("input", "output"), ("inputs", "outputs"), ("test_in", "test_out")],
        ANSWERS,
    ),
];

const SEPARATORS: [char; 4] = ['.', '_', '-', ' '];

/// The role that a name shows.
pub struct Marker {
    pub role: FileRole,
    word: Range<usize>,
    /// The word with the separator that goes with it.
    cut: Range<usize>,
    /// For an input, the word of its expected file.
    partner: &'static str,
}

/// The marker of a file name that has lost its `.txt`.
pub fn file_marker(name: &str) -> Option<Marker> {
    marker(name, |place| place != RolePosition::Folder)
}

/// Returns `None` if the file's name is neither that of an input nor that of an expected file.
pub fn role_of_name(file: &Path) -> Option<FileRole> {
    file_marker(without_txt(&paths::file_name(file))).map(|marker| marker.role)
}

pub fn folder_marker(name: &str) -> Option<Marker> {
    marker(name, |place| place == RolePosition::Folder)
}

fn marker(name: &str, wanted: impl Fn(RolePosition) -> bool) -> Option<Marker> {
    let lower = name.to_ascii_lowercase();
    SCHEMES.iter().filter(|(place, ..)| wanted(*place)).find_map(|&(place, pairs, answers)| {
        let inputs = pairs.iter().map(|&(word, partner)| (word, FileRole::Input, partner));
        let expected = answers
            .iter()
            .chain(pairs.iter().map(|(_, word)| word))
            .map(|&word| (word, FileRole::Expected, ""));
        let found = inputs.chain(expected).filter_map(|(word, role, partner)| {
            let (word, cut) = place.find(&lower, word)?;
            Some(Marker { role, word, cut, partner })
        });
        // `expected_output` beats `output`, and in `log.in.out.1` the last word counts.
        found.max_by_key(|marker| (marker.word.end, marker.word.len()))
    })
}

impl RolePosition {
    /// Where `word` stands in `name`, and what to cut with it.
    fn find(self, name: &str, word: &str) -> Option<(Range<usize>, Range<usize>)> {
        let digit = |character: char| character.is_ascii_digit();
        let at_end = |separators: &[char]| {
            let rest = name.strip_suffix(word)?.strip_suffix(separators)?;
            Some((rest.len() + 1..name.len(), rest.len()..name.len()))
        };
        match self {
            Self::Extension => at_end(&['.']),
            Self::End => at_end(&SEPARATORS),
            Self::Middle => name.rmatch_indices(word).find_map(|(start, _)| {
                let before = &name[..start];
                let after = &name[start + word.len()..];
                let dotted = before.ends_with('.') && after.starts_with('.');
                let number = after.trim_start_matches(SEPARATORS).trim_start_matches('(');
                let numbered = before.ends_with(SEPARATORS) && number.starts_with(digit);
                (dotted || numbered).then(|| (start..start + word.len(), start - 1..start + word.len()))
            }),
            Self::Start => {
                let rest = name.strip_prefix(word)?;
                let separated = rest.starts_with(SEPARATORS);
                (separated || rest.is_empty() || rest.trim_start_matches('(').starts_with(digit))
                    .then(|| (0..word.len(), 0..word.len() + usize::from(separated)))
            }
            Self::Letter => name
                .strip_prefix(word)?
                .strip_prefix('.')?
                .starts_with(digit)
                .then(|| (0..word.len(), 0..word.len() + 1)),
            Self::AfterTest => {
                let number = name.strip_prefix("test")?.strip_prefix(word)?;
                let end = name.len() - number.len();
                (!number.is_empty() && number.chars().all(digit)).then(|| (end - word.len()..end, 0..end))
            }
            Self::Folder => (name == word).then_some((0..name.len(), 0..name.len())),
        }
    }
}

impl Marker {
    /// `name` without the marker.
    pub fn strip(&self, name: &str) -> String {
        [&name[..self.cut.start], &name[self.cut.end..]].concat()
    }

    /// The name of the expected file or folder that goes with the input `name`.
    fn partner_of(&self, name: &str) -> String {
        let shouted = !name[self.word.clone()].contains(|character: char| character.is_lowercase());
        let partner = if shouted { self.partner.to_uppercase() } else { self.partner.to_owned() };
        [&name[..self.word.start], &partner, &name[self.word.end..]].concat()
    }
}

/// Windows hides the ending, so people who type it get it twice.
pub fn without_txt(name: &str) -> &str {
    match name.split_at_checked(name.len().saturating_sub(4)) {
        Some((stem, ending)) if ending.eq_ignore_ascii_case(".txt") => without_txt(stem),
        _ => name,
    }
}

/// Where the expected file of `input`, which lies under `cases_folder`, belongs by the input's own scheme.
pub fn expected_path_for(cases_folder: &Path, input: &Path) -> PathBuf {
    path_with_word(cases_folder, input, None)
}

/// Likewise for an input that has none, where a program or its output may have taken the usual name.
pub fn free_expected_path_for(cases_folder: &Path, input: &Path) -> PathBuf {
    let paths = [None, Some("ans"), Some("answer")].map(|word| path_with_word(cases_folder, input, word));
    paths.iter().find(|path| !path.exists()).unwrap_or(&paths[0]).clone()
}

fn path_with_word(cases_folder: &Path, input: &Path, word: Option<&'static str>) -> PathBuf {
    let is_input = |marker: &Marker| marker.role == FileRole::Input;
    let mut path = cases_folder.to_owned();
    // As in pairing, only the first folder with a marker is part of a scheme.
    let mut role = None;
    for folder in paths::parent(input.strip_prefix(cases_folder).unwrap_or(input)) {
        let name = folder.to_string_lossy();
        let marker = if role.is_none() { folder_marker(&name) } else { None };
        role = role.or(marker.as_ref().map(|marker| marker.role));
        match marker.filter(is_input) {
            Some(marker) => path.push(marker.partner_of(&name)),
            None => path.push(folder),
        }
    }
    let name = input.file_name().unwrap_or_default().to_string_lossy();
    path.join(match file_marker(without_txt(&name)).filter(is_input) {
        Some(marker) => Marker { partner: word.unwrap_or(marker.partner), ..marker }.partner_of(&name),
        None if role == Some(FileRole::Input) => name.into_owned(),
        None => format!("{}.a", without_txt(&name)),
    })
}
