//! The names in a download from Canvas: `NAME[_LATE]_USER_FILE_main.py`, where `USER` and `FILE` are numbers.
//! Under anonymous grading they are `[LATE_]anon_ID_FILE_main.py`.

use std::collections::{HashMap, HashSet};

use super::problem_names::{ProblemNames, is_number};
use crate::support::paths;

/// A name that is taken gets `-1` to `-7`, and after that a UUID.
const COPY_NUMBERS: [&str; 7] = ["-1", "-2", "-3", "-4", "-5", "-6", "-7"];
const UUID: &str = "-00000000-0000-0000-0000-000000000000";

/// One file of the download.
#[derive(Clone)]
pub struct Upload {
    /// All that stands before the file's number, such as `kimminsu_LATE_1234`.
    pub student: String,
    /// The student's or the group's name in lower case. It is empty under anonymous grading.
    name: String,
    user: String,
    /// A later upload has a higher one.
    pub number: u64,
    pub file: String,
    /// The number at the end of `file` is a problem's, and not one that Canvas added.
    is_numbered_by_student: bool,
}

/// Returns an upload for each of `names` that is one.
pub fn uploads(names: &[String], problems: &ProblemNames) -> Vec<Option<Upload>> {
    let mut uploads: Vec<_> = names.iter().map(|name| read(name, 1)).collect();
    // No two files have one number. So in `team_3_11_501_a.py` and `team_3_11_502_b.py`, the 3 is part of the name.
    let mut seen = HashSet::new();
    let mut numbered_names = HashSet::new();
    for upload in uploads.iter().flatten() {
        if !seen.insert((&upload.student, upload.number)) {
            numbered_names.insert(upload.name.clone());
        }
    }
    for (upload, name) in uploads.iter_mut().zip(names) {
        if let Some(first) = upload.as_ref().filter(|upload| numbered_names.contains(&upload.name)) {
            *upload = read(name, first.student.split('_').count()).or(upload.clone());
        }
    }
    mark_numbers_of_problems(&mut uploads, problems);
    if !has_several_students(&uploads) && !is_one_students_work(&uploads, problems) {
        for upload in &mut uploads {
            upload.take_if(|upload| !upload.name.is_empty());
        }
    }
    uploads
}

/// Where `1` and `2` are problems, `hw-1.py` and `hw-2.py` are for those, unless the student has an `hw.py` too.
fn mark_numbers_of_problems(uploads: &mut [Option<Upload>], problems: &ProblemNames) {
    let mut namesakes = HashMap::<_, Vec<_>>::new();
    for upload in uploads.iter_mut().flatten() {
        namesakes.entry((upload.owner(), upload.first_name(problems))).or_default().push(upload);
    }
    for ((_, first_name), uploads) in namesakes {
        let is_for_a_problem = |file: &str| problems.split(&paths::stem(file.as_ref())).is_some();
        if uploads.len() > 1
            && !is_for_a_problem(&first_name)
            && uploads.iter().all(|upload| is_for_a_problem(&upload.file))
        {
            uploads.into_iter().for_each(|upload| upload.is_numbered_by_student = true);
        }
    }
}

/// Names such as `hw_1_2024_kim.py` only look like Canvas's, where the name and the first number are each
/// student's own. Taking them for that would join several students in one row.
fn has_several_students(uploads: &[Option<Upload>]) -> bool {
    let names: HashSet<_> = uploads.iter().flatten().map(|upload| &upload.name).collect();
    let users: HashSet<_> = uploads.iter().flatten().map(|upload| &upload.user).collect();
    names.len() > 1 && users.len() > 1
}

/// Whether the files have one owner, each has a number of its own, and they are named after several problems.
fn is_one_students_work(uploads: &[Option<Upload>], problems: &ProblemNames) -> bool {
    let mut owners = HashSet::new();
    let mut numbers = HashSet::new();
    let mut named_problems = HashSet::new();
    for upload in uploads.iter().flatten() {
        if !numbers.insert(upload.number) {
            return false;
        }
        owners.insert(upload.owner());
        let stem = paths::stem(upload.first_name(problems).as_ref());
        if let Some((problem, rest)) = problems.split(&stem)
            && rest.is_empty()
        {
            named_problems.insert(problem);
        }
    }
    owners.len() == 1 && named_problems.len() > 1
}

/// The user's number is looked for from the word at `first_user` on.
fn read(entry: &str, first_user: usize) -> Option<Upload> {
    let words: Vec<_> = entry.split('_').collect();
    let anonymous_user = match words[..] {
        ["anon", id, ..] if is_anonymous_id(id) => Some(1),
        ["LATE", "anon", id, ..] if is_anonymous_id(id) => Some(2),
        _ => None,
    };
    let mut places = first_user..words.len().saturating_sub(2);
    let user = anonymous_user.or(places.find(|&at| is_number(words[at]) && is_number(words[at + 1])))?;
    let name = if anonymous_user.is_some() { String::new() } else { words[..user].join("_").to_lowercase() };
    Some(Upload {
        student: words[..=user].join("_"),
        name: name.trim_end_matches("_late").to_owned(),
        user: words[user].to_owned(),
        number: words.get(user + 1)?.parse().ok()?,
        file: Some(words[user + 2..].join("_")).filter(|file| !file.is_empty())?,
        is_numbered_by_student: false,
    })
}

fn is_anonymous_id(word: &str) -> bool {
    word.len() == 5 && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

impl Upload {
    /// The same for all of a student's files, late or not.
    pub fn owner(&self) -> String {
        format!("{}_{}", self.name, self.user)
    }

    /// Canvas calls a file that is handed in again `Util-1.java`, but the other files know it by its first name.
    pub fn first_name(&self, problems: &ProblemNames) -> String {
        let (stem, extensions) = self.file.split_at(start_of_extensions(&self.file));
        let without_number = COPY_NUMBERS.iter().find_map(|number| stem.strip_suffix(number));
        let names_a_problem = self.is_numbered_by_student || problems.ends_with_numbered_name(stem);
        match without_uuid(stem).or(without_number) {
            Some(first) if !first.is_empty() && !names_a_problem => format!("{first}{extensions}"),
            _ => self.file.clone(),
        }
    }
}

/// Canvas takes all of `.py.txt` for the extension, and puts the number before that.
fn start_of_extensions(file: &str) -> usize {
    let after_dash = file.rfind('-').unwrap_or(0);
    file[after_dash..].find('.').map_or(file.len(), |dot| after_dash + dot)
}

fn without_uuid(stem: &str) -> Option<&str> {
    let (first, end) = stem.split_at_checked(stem.len().checked_sub(UUID.len())?)?;
    let is_uuid = end.replace(|digit: char| digit.is_ascii_hexdigit(), "0") == UUID;
    is_uuid.then_some(first)
}
