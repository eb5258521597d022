//! Tells from a file's name which problem it was handed in for.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;

use crate::formats::walk;
use crate::model::Problem;
use crate::support::names::is_sample;
use crate::support::paths;

/// A problem's name is looked for in runs of up to this many words.
const MOST_WORDS: usize = 12;
/// Students put these before a problem's number or letter. Those that are no whole word go only before a number.
const LONG_PREFIXES: [&str; 5] = ["problem", "question", "task", "exercise", "문제"];
const SHORT_PREFIXES: [&str; 4] = ["p", "q", "prob", "ex"];

/// The problems around the one that is being loaded.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    /// The names of all of them, chosen or not.
    pub problems: &'a [&'a str],
    /// How many this run judges.
    pub chosen: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum NamedAfter {
    ThisProblem,
    AnotherProblem,
    Nothing,
}

/// The names are held as `key` gives them.
pub struct ProblemNames {
    own: String,
    all: HashSet<String>,
    /// The problem that each other spelling stands for, such as `p1` for `q1`.
    spellings: HashMap<String, String>,
}

impl ProblemNames {
    pub fn new(problem: &Problem, course: Course) -> Self {
        let own = key_of_problem(problem, &problem.name);
        let mut names = Self { own, all: HashSet::new(), spellings: HashMap::new() };
        names.all.extend(course.problems.iter().map(|name| key_of_problem(problem, name)));
        if course.problems.len() <= 1 {
            names.add_folders_beside(&problem.cases_folder);
        }
        if names.all.len() > 1 {
            names.add_spellings();
        }
        names
    }

    /// `q1.py` and `Problem 1.py` are for the problem `p1` or `1`, unless two problems have that number.
    fn add_spellings(&mut self) {
        let mut by_label = HashMap::<_, Vec<_>>::new();
        for name in &self.all {
            by_label.entry(label_of(name)).or_default().push(name);
        }
        for (label, names) in by_label {
            let (Some(label), [name]) = (label, &names[..]) else { continue };
            let short_prefixes = if is_number(label) { &SHORT_PREFIXES[..] } else { &[] };
            for prefix in LONG_PREFIXES.iter().chain(short_prefixes) {
                self.spellings.insert(format!("{prefix}{label}"), name.to_string());
            }
        }
    }

    /// With `--cases tests/p2` and no workspace, the folders of `tests/` are the only list of the problems.
    fn add_folders_beside(&mut self, cases_folder: &Path) {
        let around = paths::parent(cases_folder);
        if !["tests", "cases"].contains(&paths::file_name(around).as_str()) {
            return;
        }
        let mut folders = walk::list(around).unwrap_or_default();
        folders.retain(|folder| folder.is_dir() && !is_sample(&paths::file_name(folder)));
        if folders.len() > 1 {
            self.all = folders.iter().map(|folder| key(&paths::file_name(folder))).collect();
            self.own = key(&paths::file_name(cases_folder));
        }
    }

    /// `path` is a file's name within a submission. Its folders count too.
    pub fn of_path(&self, path: &str) -> NamedAfter {
        let names = self.all_in_path(path);
        if names.contains(&self.own) {
            NamedAfter::ThisProblem
        } else if names.is_empty() {
            NamedAfter::Nothing
        } else {
            NamedAfter::AnotherProblem
        }
    }

    pub fn names_several(&self, path: &str) -> bool {
        self.all_in_path(path).len() > 1
    }

    fn all_in_path(&self, path: &str) -> HashSet<String> {
        let mut names = HashSet::new();
        for part in path.split('/') {
            let stem = paths::stem(part.as_ref());
            names.extend(self.found_in(&words(without_copy_number(&stem))).into_iter().map(|(name, _)| name));
        }
        names
    }

    /// Returns the problem that is all of `stem`, or one part of it, and the rest: `p1` and `kim` for `kim_p1`.
    pub fn split(&self, stem: &str) -> Option<(String, String)> {
        let mut words = words(stem);
        let (name, range) = self.found_in(&words).into_iter().next()?;
        words.drain(range);
        Some((name, words.join("_")))
    }

    /// Whether the number at the end of `stem` is part of a problem's name, as in `hw-1`.
    pub fn ends_with_numbered_name(&self, stem: &str) -> bool {
        let words = words(stem);
        self.found_in(&words).iter().any(|(_, range)| range.end == words.len() && range.len() > 1)
    }

    /// Each name that stands among the words, with its place. `sum` does not count within `two_sum`.
    fn found_in(&self, words: &[&str]) -> Vec<(String, Range<usize>)> {
        let mut found = Vec::new();
        let mut covered = 0;
        for start in 0..words.len() {
            for end in (covered.max(start) + 1..=words.len().min(start + MOST_WORDS)).rev() {
                let written = key(&words[start..end].join(" "));
                if let Some(name) = self.all.get(&written).or(self.spellings.get(&written)) {
                    found.push((name.clone(), start..end));
                    covered = end;
                    break;
                }
            }
        }
        found
    }
}

/// The name of a loose source is its path, with the extension.
fn key_of_problem(problem: &Problem, name: &str) -> String {
    let is_source = problem.project.config.languages.of(name.as_ref(), None).is_some();
    key(&if is_source { paths::stem(name.as_ref()) } else { paths::file_name(name.as_ref()) })
}

/// The number or the letter of a problem whose name is no more than that, such as the `1` of `p1`.
fn label_of(name: &str) -> Option<&str> {
    let mut labels = LONG_PREFIXES.iter().chain(&SHORT_PREFIXES).filter_map(|it| name.strip_prefix(it));
    let is_letter = name.len() == 1 && name.starts_with(char::is_alphabetic);
    labels.find(|label| is_number(label)).or((is_letter || is_number(name)).then_some(name))
}

/// A browser saves a second `q1.py` as `q1 (2).py`.
fn without_copy_number(stem: &str) -> &str {
    match stem.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (")) {
        Some((first, number)) if is_number(number) => first,
        _ => stem,
    }
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn words(text: &str) -> Vec<&str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// `TwoSum`, `two_sum` and `two-sum` have one key. `p1-2` and `p12` do not.
fn key(name: &str) -> String {
    let mut key = String::new();
    for word in words(name) {
        if key.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            key.push('.');
        }
        key += &word.to_lowercase();
    }
    key
}
