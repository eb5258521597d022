//! What the names in a loose folder say. All of these functions take names in lower case.

use crate::formats::file_kinds::helper_role;
use crate::formats::schemes::{file_marker, folder_marker};

/// What people call the programs that try a solution, and what editors leave.
const TOOL_STEMS: &str = "naive bruteforce brute_force stress template tempcoderunnerfile \
    run runner run_tests runtests tester conftest";

/// Each holds the cases of a folder's one problem, or cases that are named after their sources.
pub const SHARED: [&str; 3] = ["test", "tests", "samples"];
/// Each may hold a folder for each source.
pub const GROUPING: [&str; 4] = ["test", "tests", "cases", "samples"];

/// The words that the names of cases, and of folders of them, start with.
const CASE_WORDS: &str = "test tests case cases testcase testcases testdata sample samples example examples \
    data hidden secret pretests stress subtask group";
const GROUP_WORDS: [&str; 4] = ["small", "medium", "large", "big"];

const BUILD_WORDS: &str = "requirements manifest makefile configure";

const SEPARATORS: [char; 4] = ['_', '-', '.', ' '];

/// Whether a source of this name is a checker, a generator, a runner or the like.
pub fn is_tool(stem: &str) -> bool {
    let stem = without_attempt_number(stem);
    helper_role(stem).is_some() || is_among(TOOL_STEMS, stem)
}

/// Splits `b_brute`, `b.gen` or `gen-b` into the stem that it serves and its role.
pub fn named_helper(stem: &str) -> Option<(&str, &'static str)> {
    let (first, last) = stem.rsplit_once(SEPARATORS)?;
    if let Some(role) = helper_role(last) {
        return Some((first, role));
    }
    let (first, rest) = stem.split_once(SEPARATORS)?;
    Some((rest, helper_role(first)?))
}

/// Whether a source is a helper even while the source that it serves is absent.
/// `a_checker` and `dice_brute` are, but `spell_checker` may solve a problem of that name.
pub fn is_surely_helper(stem: &str) -> bool {
    let Some((served, _)) = named_helper(stem) else { return false };
    let is_title = served.split(|it: char| !it.is_alphabetic()).any(|word| word.chars().count() > 3)
        && common_stem(served) != "main";
    !is_title || stem.split(SEPARATORS).any(|word| ["brute", "gen", "interactor"].contains(&word))
}

/// The starts of `name` that end where a word or a number does, longest first. `10.in` never starts with `1`.
pub fn starts(name: &str) -> Vec<&str> {
    let mut starts = Vec::new();
    for (end, next) in name.char_indices().rev() {
        let start = &name[..end];
        let begins_number = next.is_ascii_digit() && !start.ends_with(|last: char| last.is_ascii_digit());
        if end > 0 && (begins_number || !next.is_alphanumeric()) {
            starts.push(start);
        }
    }
    starts
}

/// The names that `stem` may be a further attempt at: `a` for `a1`, `a_new` and `a (2)`, but not for `a_plus_b`.
pub fn earlier_attempts(stem: &str) -> Vec<&str> {
    let mut earlier = starts(stem);
    earlier.retain(|start| {
        let rest =
            without_attempt_number(&stem[start.len()..]).trim_matches(|it: char| !it.is_alphanumeric());
        rest.chars().all(char::is_alphabetic) || (rest.len() <= 2 && rest.chars().all(char::is_numeric))
    });
    earlier
}

/// What the names of a problem's approaches have in common: `s` for `s1` and `s2`.
pub fn common_stem(stem: &str) -> &str {
    if ["main", "solution", "sol", "solve"].contains(&first_word(stem)) {
        return "main";
    }
    without_attempt_number(stem)
}

/// A longer number, as in `boj1000`, is that of a problem.
fn without_attempt_number(stem: &str) -> &str {
    let start = stem.trim_end_matches(|last: char| last.is_ascii_digit());
    match stem.len() - start.len() {
        1 | 2 if !start.is_empty() => start.trim_end_matches(SEPARATORS),
        _ => stem,
    }
}

/// `b.in`, but not `1.in`, `input.txt` or `sample-1.in`.
pub fn file_names_a_problem(name: &str) -> bool {
    let word = first_word(name);
    let is_marker = file_marker(word).is_some() || ["testi", "testo", "i", "o"].contains(&word);
    !word.is_empty() && !is_among(CASE_WORDS, word) && !is_marker
}

/// `b` or `1001`, but not `2`, `large` or `in`.
pub fn folder_names_a_problem(name: &str) -> bool {
    let is_case_number = name.len() <= 2 && name.chars().all(|it| it.is_ascii_digit());
    let word = first_word(name);
    !(is_case_number
        || is_among(CASE_WORDS, word)
        || GROUP_WORDS.contains(&word)
        || folder_marker(name).is_some())
}

/// `1000.in` or `1000a`, where the number is too large to count cases.
pub fn starts_with_problem_number(name: &str) -> bool {
    !name.starts_with('0') && name.chars().take_while(char::is_ascii_digit).count() >= 3
}

/// `2.in` or `01.in`.
pub fn starts_with_case_number(name: &str) -> bool {
    starts_with_digit(name) && !starts_with_problem_number(name)
}

pub fn starts_with_digit(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_digit())
}

/// Whether the file only looks like a case, as the templates of pip and autoconf do.
pub fn is_build_template(name: &str) -> bool {
    let Some(stem) = name.strip_suffix(".in") else { return false };
    stem.split(SEPARATORS).any(|word| is_among(BUILD_WORDS, word))
        || [".h", ".hpp", ".py", ".cmake", ".pc"].iter().any(|ending| stem.ends_with(ending))
}

pub fn first_word(name: &str) -> &str {
    name.split(|character: char| !character.is_alphabetic()).next().unwrap_or("")
}

fn is_among(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|known| known == word)
}
