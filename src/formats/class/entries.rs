//! Whose each file and folder is. Moodle and Canvas put that into the name, and may give one student several.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::support::names::natural_order;
use crate::support::paths;

/// One student's entries, each with the name that the student gave it. That is empty where the site made the entry.
pub struct Student {
    pub name: String,
    pub entries: Vec<(String, PathBuf)>,
}

pub fn by_student(mut paths: Vec<PathBuf>) -> Vec<Student> {
    // A student's name may start with anything, even a dot, so only these are left out.
    paths.retain(|path| !is_leftover(&paths::file_name(path)));
    paths.sort();
    let names: Vec<_> = paths.iter().map(|path| paths::file_name(path)).collect();
    let is_canvas = is_from_canvas(&names);
    let mut students = BTreeMap::<&str, Vec<_>>::new();
    for (name, path) in names.iter().zip(paths) {
        let (student, own_name) = match (moodle(name), canvas(name)) {
            (Some((student, own_name)), _) => (student, own_name.to_owned()),
            (_, Some((student, own_name))) if is_canvas && path.is_file() => {
                (student, first_upload(own_name))
            }
            _ if path.is_dir() => (name.as_str(), String::new()),
            _ => (name.as_str(), name.clone()),
        };
        let entries = students.entry(student).or_default();
        let is_taken = entries.iter().any(|(known, _)| *known == own_name);
        entries.push((if is_taken { name.clone() } else { own_name }, path));
    }
    let mut students: Vec<_> =
        students.into_iter().map(|(name, entries)| Student { name: name.to_owned(), entries }).collect();
    students.sort_by(|a, b| natural_order(&a.name, &b.name));
    students
}

/// What file managers, archivers, editors and Git leave in a folder.
pub fn is_leftover(name: &str) -> bool {
    const NAMES: &str = ".ds_store .git .gitattributes .github .gitignore .gitkeep .idea .vscode __macosx \
        __pycache__ desktop.ini thumbs.db";
    name.starts_with("._") || NAMES.split_whitespace().any(|leftover| name.eq_ignore_ascii_case(leftover))
}

/// `Kim Minsu_1234_assignsubmission_file`, as a folder or followed by `_` and a file's name.
fn moodle(name: &str) -> Option<(&str, &str)> {
    let (student, rest) = name.split_once("_assignsubmission_")?;
    Some((student, rest.split_once('_').map_or("", |(_, own_name)| own_name)))
}

/// Names such as `hw_1_2024_kim.py` only look like Canvas's, where the first word and the first number are each
/// student's own. Taking them for that would join several students in one row.
fn is_from_canvas(names: &[String]) -> bool {
    let parts = names.iter().filter_map(|name| canvas(name)?.0.rsplit_once('_'));
    let (words, numbers): (BTreeSet<_>, BTreeSet<_>) =
        parts.map(|(word, number)| (word.to_lowercase(), number)).unzip();
    words.len() > 1 && numbers.len() > 1
}

/// `kimminsu_1234_98765_main.py`, with `LATE` before the first number if it was.
fn canvas(name: &str) -> Option<(&str, &str)> {
    let parts: Vec<_> = name.split('_').collect();
    let user = if parts.get(1)?.eq_ignore_ascii_case("late") { 2 } else { 1 };
    if parts.len() <= user + 2 || !is_number(parts[user]) || !is_number(parts[user + 1]) {
        return None;
    }
    let length = |count: usize| parts[..count].join("_").len();
    Some((&name[..length(user + 1)], &name[length(user + 2) + 1..]))
}

/// Canvas calls a file that is handed in again `Util-1.java`, but the other files know it by its first name.
fn first_upload(name: &str) -> String {
    let file = Path::new(name);
    match paths::stem(file).rsplit_once('-') {
        Some((stem, count)) if is_number(count) && !stem.is_empty() => {
            format!("{stem}.{}", paths::extension(file))
        }
        _ => name.to_owned(),
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_from_moodle(path: &Path) -> bool {
    moodle(&paths::file_name(path)).is_some()
}
