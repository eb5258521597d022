//! Pairs the files under a folder into cases.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use compare::clean::Cleaned;

use super::lock;
use super::schemes::{FileRole, file_marker, folder_marker, without_txt};
use super::walk;
use crate::model::Case;
use crate::support::error::{Error, Result};
use crate::support::names::natural_order;
use crate::support::paths;

/// Files that travel with test data without being part of it.
const OTHER_EXTENSIONS: &str = "md markdown rst pdf html htm tex doc docx hwp png jpg jpeg gif svg desc hint \
    interaction statement download yaml yml toml xml cfg ini zip gz tar 7z rar bak orig swp tmp log diff exe class \
    pyc sh bat ps1 py rs c cc cpp h hpp java kt js go cs ts rb spec identifier";
/// Of those, what a case may well be written in or packed as, when its name has a marker: `input1.xml`.
const DATA_EXTENSIONS: [&str; 8] = ["xml", "yaml", "yml", "toml", "html", "htm", "log", "gz"];
const OTHER_NAMES: &str = "readme description statement license licence notes ideas todo editorial makefile";
/// Parts of a name that show it to belong to a case, also where they fit no scheme.
const ROLE_WORDS: &str = "input output stdin stdout answer expected 입력 출력 정답 入力 出力 输入 输出";

const NAMING_ADVICE: &str = "name the pair NAME.in and NAME.out, or start a name with _ to ignore it";

/// A file that may be the input or the answer of a case.
struct CaseFile {
    /// The name in lower case, which is what pairs the files.
    key: String,
    name: String,
    role: Option<FileRole>,
    path: PathBuf,
}

impl CaseFile {
    fn label(&self, root: &Path) -> String {
        paths::label(root, &self.path)
    }
}

#[derive(Default)]
pub struct Paired {
    /// In natural order.
    pub cases: Vec<Case>,
    pub errors: Vec<Error>,
    /// Files that are neither part of a case nor known to be something else.
    pub ignored: Vec<PathBuf>,
}

impl Paired {
    pub fn note(&self, root: &Path) -> Option<String> {
        let advice = "name a case's files NAME.in and NAME.out, or start a name with _ to hide this note";
        Some(format!(
            "{}: ignored, since it is not part of a case; {advice}",
            paths::some_labels(root, &self.ignored)?
        ))
    }
}

/// The cases under `folder`. Paths are shown from `root`.
pub fn find_cases(root: &Path, folder: &Path) -> Paired {
    let found = walk::visible_files(folder);
    let mut errors = Vec::new();
    for (path, error) in found.faults {
        errors.push(error.at(paths::label(root, &path)));
    }
    for path in found.special.iter().filter(|path| !is_other_file(&paths::file_name(path))) {
        let error = Error::new("not a regular file (a pipe, socket or device)");
        errors.push(error.at(paths::label(root, path)).advice("replace it with a file"));
    }

    let mut paired = pair_files(root, folder, found.files);
    paired.errors.splice(..0, errors);
    paired
}

/// Pairs just these `files`, which lie under `folder`. Paths are shown from `root`.
pub fn pair_files(root: &Path, folder: &Path, files: Vec<PathBuf>) -> Paired {
    let mut files = case_files(folder, files);
    files.sort_unstable_by(|a, b| (&a.key, &a.name, &a.path).cmp(&(&b.key, &b.name, &b.path)));
    let mut paired = Paired::default();
    let mut unmarked = Vec::new();
    for alike in files.chunk_by(|a, b| a.key == b.key) {
        // Letter case tells names apart only where two inputs need it to.
        let by_letter_case = with_role(alike, Some(FileRole::Input)).len() > 1;
        for namesakes in alike.chunk_by(|a, b| !by_letter_case || a.name == b.name) {
            match pair(root, namesakes) {
                Ok(case) => {
                    for file in with_role(namesakes, None) {
                        if case.as_ref().is_none_or(|case| case.input != file.path) {
                            unmarked.push(file.path.as_path());
                        }
                    }
                    paired.cases.extend(case);
                }
                Err(error) => paired.errors.push(error),
            }
        }
    }
    paired.cases.sort_unstable_by(|a, b| natural_order(&a.name, &b.name));
    sort_out(root, &unmarked, &mut paired);
    paired
}

/// Decides of each file that no case has taken whether it was meant as part of one.
fn sort_out(root: &Path, files: &[&Path], paired: &mut Paired) {
    let mut unanswered = HashMap::new();
    for case in paired.cases.iter().filter(|case| case.expected.is_none()) {
        unanswered.insert(case.input.with_extension(""), &case.input);
    }
    let mut alike = HashMap::<_, Vec<_>>::new();
    for &file in files {
        for likeness in likenesses(file) {
            alike.entry(likeness).or_default().push(file);
        }
    }
    let mut reported = HashSet::new();
    for &file in files {
        let label = paths::label(root, file);
        let partner = likenesses(file).iter().flat_map(|it| &alike[it]).copied().find(|other| *other != file);
        let error = if let Some(input) = unanswered.get(&file.with_extension("")) {
            let input = paths::label(root, input);
            Error::new(format!("may be the expected file of {input}, but fits no naming scheme")).at(label)
        } else if reported.contains(file) {
            continue;
        } else if looks_like_a_case(file) {
            Error::new("looks like a case, but fits no naming scheme").at(label)
        } else if let Some(partner) = partner {
            reported.insert(partner);
            let both = format!("{label} and {}", paths::label(root, partner));
            Error::new("look like a case, but fit no naming scheme").at(both)
        } else {
            paired.ignored.push(file.to_owned());
            continue;
        };
        paired.errors.push(error.advice(NAMING_ADVICE));
    }
}

/// What the two files of a case may share: `big.dat` goes with `big.res`, and `question.txt` with `reply.txt`.
fn likenesses(file: &Path) -> [PathBuf; 2] {
    [file.with_extension(""), file.with_file_name(format!(".{}", paths::extension(file)))]
}

/// Whether the file is documentation, an archive or a program, and so no case.
pub fn is_other_file(name: &str) -> bool {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    if matches!(extension, "in" | "out" | "ans") {
        return false;
    }
    if DATA_EXTENSIONS.iter().any(|data| data.eq_ignore_ascii_case(extension)) && names_a_case_file(stem) {
        return false;
    }
    name == lock::NAME
        || OTHER_EXTENSIONS.split_whitespace().any(|other| other.eq_ignore_ascii_case(extension))
        || (OTHER_NAMES.split(' ').any(|other| other.eq_ignore_ascii_case(stem))
            && file_marker(name).is_none())
}

/// `1.in`, `input1` or `input`, but not `output_validator`.
fn names_a_case_file(stem: &str) -> bool {
    let is_numbered = stem.contains(|character: char| character == '.' || character.is_ascii_digit());
    file_marker(stem).is_some_and(|marker| is_numbered || marker.strip(stem).is_empty())
}

/// Gives each file the name of its case and its role, and leaves out those that are no case's.
fn case_files(folder: &Path, files: Vec<PathBuf>) -> Vec<CaseFile> {
    let files: Vec<_> = files.into_iter().map(|path| (paths::label(folder, &path), path)).collect();
    let mut marked_folders = HashSet::new();
    for (relative, _) in &files {
        if let Some((above, role, _)) = marked_folder(relative) {
            marked_folders.insert((above.to_owned(), role == FileRole::Input));
        }
    }
    files.into_iter().filter_map(|(relative, path)| case_file(&relative, path, &marked_folders)).collect()
}

/// `marked_folders` has an entry for each folder such as `in/` or `out/`: its parent, and whether it holds inputs.
fn case_file(relative: &str, path: PathBuf, marked_folders: &HashSet<(String, bool)>) -> Option<CaseFile> {
    let (folders, file) = relative.rsplit_once('/').unwrap_or(("", relative));
    let marked = marked_folder(relative);
    let has_partner_folder = marked.is_some_and(|(above, role, _)| {
        marked_folders.contains(&(above.to_owned(), role != FileRole::Input))
    });
    let is_data = has_partner_folder && DATA_EXTENSIONS.contains(&paths::extension(&path));
    if is_other_file(file) && !is_data {
        return None;
    }
    let file = without_txt(file);
    let marker = file_marker(file);
    let stem = marker.as_ref().map_or_else(|| file.to_owned(), |marker| marker.strip(file));
    let mut role = marker.map(|marker| marker.role);
    let mut parts = vec![folders, &stem];
    if let Some((above, folder_role, below)) = marked {
        // Some sites give both files one name, so a pair of folders outranks what the names say.
        if role.is_none() || has_partner_folder {
            role = Some(folder_role);
        }
        parts = vec![above, below, &stem];
    }
    parts.retain(|part| !part.is_empty());
    let name = if parts.is_empty() { "1".to_owned() } else { parts.join("/") };
    Some(CaseFile { key: name.to_lowercase(), name, role, path })
}

/// The first folder of a path that is part of a naming scheme: the folders above it, its role, and those below.
fn marked_folder(relative: &str) -> Option<(&str, FileRole, &str)> {
    let (folders, _) = relative.rsplit_once('/')?;
    let mut start = 0;
    for folder in folders.split('/') {
        let end = start + folder.len();
        if let Some(marker) = folder_marker(folder) {
            return Some((
                &folders[..start.saturating_sub(1)],
                marker.role,
                folders.get(end + 1..).unwrap_or(""),
            ));
        }
        start = end + 1;
    }
    None
}

/// Makes a case of the files that share a name.
fn pair(root: &Path, files: &[CaseFile]) -> Result<Option<Case>> {
    let mut inputs = with_role(files, Some(FileRole::Input));
    let answers = with_role(files, Some(FileRole::Expected));
    if inputs.is_empty() {
        // Polygon's inputs have no marker: `01` goes with `01.a`.
        inputs = with_role(files, None);
        inputs.retain(|file| !answers.is_empty() || is_bare_number(&file.path));
    }
    let input = match (&inputs[..], answers.first()) {
        ([input], _) => input,
        ([], None) => return Ok(None),
        ([], Some(answer)) => {
            let error = Error::new("an expected file with no input").at(answer.label(root));
            return Err(error.advice("add its input or remove it"));
        }
        ([first, second, ..], _) => {
            let both = format!("{} and {}", first.label(root), second.label(root));
            let cause = format!("{both} are both the input of case {}", first.name);
            return Err(Error::new(cause).advice("rename one"));
        }
    };
    if paths::extension(&input.path).eq_ignore_ascii_case("gz") {
        return Err(Error::new("a compressed case").at(input.label(root)).advice("unpack it with gunzip"));
    }
    if let Some(other) = answers.iter().skip(1).find(|other| !same_text(&answers[0].path, &other.path)) {
        let both = format!("{} and {}", answers[0].label(root), other.label(root));
        let cause = format!("{} has two expected files that differ, {both}", input.label(root));
        return Err(Error::new(cause).advice("remove the wrong one"));
    }
    let expected = answers.first().map(|answer| answer.path.clone());
    Ok(Some(Case::new(&input.name, input.path.clone(), expected)))
}

fn with_role(files: &[CaseFile], role: Option<FileRole>) -> Vec<&CaseFile> {
    files.iter().filter(|file| file.role == role).collect()
}

fn is_bare_number(path: &Path) -> bool {
    paths::file_name(path).bytes().all(|byte| byte.is_ascii_digit())
}

/// `3.txt`, `test3.txt`, `3.inn` or `inputA.txt`, but not `ideas.txt`.
fn looks_like_a_case(path: &Path) -> bool {
    let stem = paths::stem(path).to_lowercase();
    let word = stem.trim_matches(|character: char| !character.is_alphabetic());
    let is_numbered = stem.contains(|character: char| character.is_ascii_digit());
    let name = paths::file_name(path).to_lowercase();
    (is_numbered && ["", "test", "case", "testcase", "sample", "example"].contains(&word))
        || ROLE_WORDS.split(' ').any(|role| name.contains(role))
}

fn same_text(left: &Path, right: &Path) -> bool {
    hash_of_text(left).is_some_and(|hash| Some(hash) == hash_of_text(right))
}

pub(super) fn hash_of_text(path: &Path) -> Option<blake3::Hash> {
    let text = Cleaned::new(File::open(path).ok()?);
    Some(blake3::Hasher::new().update_reader(text).ok()?.finalize())
}
