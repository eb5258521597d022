//! Pairs the files under a folder into cases.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use compare::clean::Cleaned;

use super::lock;
use super::schemes::{Role, file_marker, folder_marker, without_txt};
use super::walk;
use crate::model::Case;
use crate::support::names::natural_order;
use crate::support::paths;

/// Files that travel with test data without being part of it.
const OTHER_EXTENSIONS: &str = "md markdown rst pdf html htm tex doc docx hwp png jpg jpeg gif svg desc hint \
    interaction statement download yaml yml toml xml cfg ini zip gz tar 7z rar bak orig swp tmp log diff exe class \
    pyc sh bat ps1 py rs c cc cpp h hpp java kt js go identifier";
/// Of those, what a case may well be written in or packed as, when its name has a marker: `input1.xml`.
const DATA_EXTENSIONS: [&str; 8] = ["xml", "yaml", "yml", "toml", "html", "htm", "log", "gz"];
const OTHER_NAMES: &str = "readme description statement license licence notes ideas todo editorial makefile";
/// Parts of a name that show it to be half of a case, also where they fit no scheme.
const ROLE_WORDS: &str = "input output stdin stdout answer expected 입력 출력 정답 入力 出力 输入 输出";

const NO_SCHEME: &str =
    "no naming scheme; name the pair NAME.in and NAME.out, or start a name with _ to ignore it";

/// A file that may be half of a case.
struct Half {
    /// The name in lower case, which is what pairs halves.
    key: String,
    name: String,
    role: Option<Role>,
    path: PathBuf,
}

#[derive(Default)]
pub struct Paired {
    /// In natural order.
    pub cases: Vec<Case>,
    pub errors: Vec<String>,
    /// Files that are neither part of a case nor known to be something else.
    pub ignored: Vec<PathBuf>,
}

impl Paired {
    pub fn note(&self, root: &Path) -> Option<String> {
        let advice = "name a case's files NAME.in and NAME.out, or start a name with _ to hide this note";
        Some(format!("{}: ignored, as part of no case; {advice}", paths::some_labels(root, &self.ignored)?))
    }
}

/// The cases under `folder`. Paths are shown from `root`.
pub fn find_cases(root: &Path, folder: &Path) -> Paired {
    let found = walk::visible_files(folder);
    let label = |path: &Path| paths::label(root, path);
    let mut errors: Vec<_> =
        found.faults.iter().map(|(path, cause)| format!("{}: {cause}", label(path))).collect();
    errors.extend(found.special.iter().filter(|path| !is_other_file(&paths::file_name(path))).map(|path| {
        format!("{}: not a regular file (a pipe, socket or device); replace it with a file", label(path))
    }));

    let mut paired = pair_files(root, folder, found.files);
    paired.errors.splice(..0, errors);
    paired
}

/// Likewise for some of the files under `folder`.
pub fn pair_files(root: &Path, folder: &Path, files: Vec<PathBuf>) -> Paired {
    let label = |path: &Path| paths::label(root, path);
    let mut errors = Vec::new();
    let mut halves = halves(folder, files);
    halves
        .sort_unstable_by(|a, b| (&a.key, &a.name).cmp(&(&b.key, &b.name)).then_with(|| a.path.cmp(&b.path)));
    let (mut cases, mut unmarked) = (Vec::new(), Vec::new());
    for alike in halves.chunk_by(|a, b| a.key == b.key) {
        // Letter case tells names apart only where two inputs need it to.
        let by_case = alike.iter().filter(|half| half.role == Some(Role::Input)).count() > 1;
        for named in alike.chunk_by(|a, b| !by_case || a.name == b.name) {
            match pair(named, &label) {
                Ok(case) => {
                    let is_left =
                        |half: &&Half| half.role.is_none() && case.iter().all(|case| case.input != half.path);
                    unmarked.extend(named.iter().filter(is_left).map(|half| half.path.as_path()));
                    cases.extend(case);
                }
                Err(error) => errors.push(error.to_string()),
            }
        }
    }
    cases.sort_unstable_by(|a, b| natural_order(&a.name, &b.name));
    let mut paired = Paired { cases, errors, ignored: Vec::new() };
    sort_out(&unmarked, &mut paired, &label);
    paired
}

/// Decides of each file that no case has taken whether it was meant as part of one.
fn sort_out(files: &[&Path], paired: &mut Paired, label: &impl Fn(&Path) -> String) {
    let unanswered = paired.cases.iter().filter(|case| case.expected.is_none());
    let unanswered: HashMap<_, _> =
        unanswered.map(|case| (case.input.with_extension(""), &case.input)).collect();
    // `big.dat` goes with `big.res`, and `question.txt` with `reply.txt`.
    let likenesses =
        |file: &Path| [file.with_extension(""), file.with_file_name(format!(".{}", paths::extension(file)))];
    let mut alike = HashMap::<_, Vec<_>>::new();
    for (file, likeness) in files.iter().flat_map(|file| likenesses(file).map(|likeness| (*file, likeness))) {
        alike.entry(likeness).or_default().push(file);
    }
    let mut named = HashSet::new();
    for &file in files {
        let partner = likenesses(file).iter().flat_map(|it| &alike[it]).copied().find(|other| *other != file);
        let error = if let Some(input) = unanswered.get(&file.with_extension("")) {
            format!("{}: may be the expected file of {}, but fits", label(file), label(input))
        } else if named.contains(file) {
            continue;
        } else if looks_like_a_case(file) {
            format!("{}: looks like a case, but fits", label(file))
        } else if let Some(partner) = partner {
            named.insert(partner);
            format!("{} and {}: look like a case, but fit", label(file), label(partner))
        } else {
            paired.ignored.push(file.to_owned());
            continue;
        };
        paired.errors.push(format!("{error} {NO_SCHEME}"));
    }
}

/// Whether the file is documentation, an archive or a program, and so no case.
pub fn is_other_file(name: &str) -> bool {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    if matches!(extension, "in" | "out" | "ans") {
        return false;
    }
    if DATA_EXTENSIONS.iter().any(|data| data.eq_ignore_ascii_case(extension)) && names_a_half(stem) {
        return false;
    }
    name == lock::NAME
        || OTHER_EXTENSIONS.split_whitespace().any(|other| other.eq_ignore_ascii_case(extension))
        || (OTHER_NAMES.split(' ').any(|other| other.eq_ignore_ascii_case(stem))
            && file_marker(name).is_none())
}

/// `1.in`, `input1` or `input`, but not `output_validator`.
fn names_a_half(stem: &str) -> bool {
    let is_numbered = stem.contains(|character: char| character == '.' || character.is_ascii_digit());
    file_marker(stem).is_some_and(|marker| is_numbered || marker.strip(stem).is_empty())
}

fn halves(folder: &Path, files: Vec<PathBuf>) -> Vec<Half> {
    let files: Vec<_> = files.into_iter().map(|path| (paths::label(folder, &path), path)).collect();
    let marked_folders: HashSet<_> = files
        .iter()
        .filter_map(|(relative, _)| marked_folder(relative))
        .map(|(above, role, _)| (above.to_owned(), role == Role::Input))
        .collect();
    let half = |(relative, path): (String, PathBuf)| {
        let (folders, file) = relative.rsplit_once('/').unwrap_or(("", &relative));
        let is_in_scheme = marked_folder(&relative).is_some_and(|(above, role, _)| {
            marked_folders.contains(&(above.to_owned(), role != Role::Input))
        });
        let is_data = is_in_scheme && DATA_EXTENSIONS.contains(&paths::extension(&path));
        if is_other_file(file) && !is_data {
            return None;
        }
        let file = without_txt(file);
        let marker = file_marker(file);
        let stem = marker.as_ref().map_or_else(|| file.to_owned(), |marker| marker.strip(file));
        let mut role = marker.map(|marker| marker.role);
        let mut parts = [folders, "", &stem];
        if let Some((above, folder_role, below)) = marked_folder(&relative) {
            // Some sites give both files one name, so a pair of folders outranks what the names say.
            if role.is_none() || marked_folders.contains(&(above.to_owned(), folder_role != Role::Input)) {
                role = Some(folder_role);
            }
            parts = [above, below, &stem];
        }
        let name = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/");
        let name = if name.is_empty() { "1".to_owned() } else { name };
        Some(Half { key: name.to_lowercase(), name, role, path })
    };
    files.into_iter().filter_map(half).collect()
}

/// The first folder of a path that is part of a naming scheme: the folders above it, its role, and those below.
fn marked_folder(relative: &str) -> Option<(&str, Role, &str)> {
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
fn pair(halves: &[Half], label: &impl Fn(&Path) -> String) -> Result<Option<Case>> {
    let with_role = |role| halves.iter().filter(|half| half.role == role).collect::<Vec<_>>();
    let (mut inputs, expected) = (with_role(Some(Role::Input)), with_role(Some(Role::Expected)));
    if inputs.is_empty() {
        // Polygon's inputs have no marker: `01` goes with `01.a`.
        inputs = with_role(None);
        inputs.retain(|half| !expected.is_empty() || is_bare_number(&half.path));
    }
    match (&inputs[..], &expected[..]) {
        ([], []) => Ok(None),
        ([], [alone, ..]) => {
            Err(anyhow!("{}: an expected file with no input; add its input or remove it", label(&alone.path)))
        }
        ([first, second, ..], _) => Err(anyhow!(
            "{} and {} are both the input of case {}; rename one",
            label(&first.path),
            label(&second.path),
            first.name
        )),
        ([input], _) if paths::extension(&input.path).eq_ignore_ascii_case("gz") => {
            Err(anyhow!("{}: a compressed case; unpack it with gunzip", label(&input.path)))
        }
        ([input], _) => {
            match expected.iter().skip(1).find(|other| !same_text(&expected[0].path, &other.path)) {
                Some(other) => Err(anyhow!(
                    "{} has two expected files that differ, {} and {}; remove the wrong one",
                    label(&input.path),
                    label(&expected[0].path),
                    label(&other.path)
                )),
                None => Ok(Some(Case::new(
                    &input.name,
                    input.path.clone(),
                    expected.first().map(|half| half.path.clone()),
                ))),
            }
        }
    }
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
    let hash = |path| {
        Some(blake3::Hasher::new().update_reader(Cleaned::new(File::open(path).ok()?)).ok()?.finalize())
    };
    hash(left).is_some_and(|left| Some(left) == hash(right))
}
