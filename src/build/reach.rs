//! The files of the workspace that a source could include or import, where no compiler says which it did.
//!
//! Any way of importing a file has to name it. So a file counts when its name is a word in a file that counts,
//! and it lies in a folder that is above the source, is shared (`_lib`), is on a search path, or is named in
//! the same way. That errs toward too many, which only costs a rebuild.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::config::Family;
use crate::model::{Project, Source};
use crate::support::paths;
use crate::support::units::MIB;

/// Files that are loaded for their folder's sake, without being named.
const IMPLIED: &[&str] = &["__init__", "index", "mod", "package", "go"];

/// The variable that adds folders to a language's search, and the other kinds of file that it loads by bare name.
fn search_of(family: Family) -> Option<(&'static str, &'static [&'static str])> {
    match family {
        Family::Python => Some(("PYTHONPATH", &["pyc", "pyd", "so"])),
        Family::JavaScript => Some(("NODE_PATH", &["json", "node"])),
        Family::Java => Some(("CLASSPATH", &[])),
        _ => None,
    }
}

/// In a stable order, with the source itself.
pub fn reachable_files(project: &Project, source: &Source) -> BTreeSet<PathBuf> {
    let home = paths::parent(&source.path);
    let above = home.ancestors().take_while(|folder| *folder == home || folder.starts_with(&project.root));
    let (variable, loadable) = search_of(source.language.family).unzip();
    let searched = variable.and_then(env::var_os).unwrap_or_default();
    let searched: Vec<_> = env::split_paths(&searched)
        .filter(|folder| !folder.as_os_str().is_empty())
        .map(|folder| paths::real(&project.root.join(folder)))
        .filter_map(|folder| Some(project.root.join(folder.strip_prefix(paths::real(&project.root)).ok()?)))
        .collect();
    let above: Vec<_> = above.chain(searched.iter().map(PathBuf::as_path)).collect();
    let mut pending: Vec<_> = above.iter().flat_map(|folder| entries(folder)).collect();
    let mut opened: HashSet<_> = above.iter().map(|folder| paths::real(folder)).collect();
    opened.extend(
        [project.root.join("target"), project.cases_folder()].iter().map(|folder| paths::real(folder)),
    );

    let mut words: HashSet<String> = IMPLIED.iter().map(|word| (*word).to_owned()).collect();
    let mut reached = BTreeSet::new();
    let mut new = vec![source.path.clone()];
    let is_code =
        |path: &Path| source.language.extensions.iter().any(|known| known == paths::extension(path));
    new.extend(source.modules.iter().filter(|module| is_code(module)).cloned());
    while !new.is_empty() {
        for path in std::mem::take(&mut new) {
            if !path.is_dir() {
                if fs::metadata(&path).is_ok_and(|file| file.len() <= 4 * MIB) {
                    words.extend(split(&text_of(&path)).map(str::to_owned));
                }
                reached.insert(path);
            } else if opened.insert(paths::real(&path)) {
                pending.extend(entries(&path));
            }
        }
        let named = |name: String| split(&name).all(|word| words.contains(word));
        new.extend(pending.extract_if(.., |path| {
            let name = paths::file_name(path);
            if path.is_dir() {
                return name.starts_with('_') || name == "node_modules" || named(name);
            }
            let in_package = source.language.family == Family::Go && !above.contains(&paths::parent(path));
            if is_code(path) {
                in_package || named(paths::stem(path))
            } else if loadable.is_some_and(|kinds| kinds.contains(&paths::extension(path))) {
                named(name.split('.').next().unwrap_or_default().to_owned())
            } else {
                named(name) || paths::stem(path) == "package"
            }
        }));
    }
    reached
}

/// The files that compete for the names which `file`, a part of `source`, uses or goes by. A compiler tells which
/// files it read, but not where a new one would have got in their way.
pub fn contenders(source: &Source, file: &Path) -> Vec<PathBuf> {
    let folder = paths::parent(file);
    let places = match source.language.family {
        Family::C | Family::Cpp => {
            let beside = |name: &str| [folder.join(name), paths::parent(&source.path).join(name)];
            included_names(&text_of(file)).flat_map(beside).collect()
        }
        Family::Rust if file.ends_with("mod.rs") => vec![folder.with_extension("rs")],
        Family::Rust => vec![file.with_extension("").join("mod.rs")],
        _ => Vec::new(),
    };
    places.into_iter().filter(|place| place.is_file()).collect()
}

/// Those in `#include` and `__has_include`.
fn included_names(text: &str) -> impl Iterator<Item = &str> {
    text.split("include").skip(1).filter_map(|rest| {
        let name = rest.trim_start_matches([' ', '\t', '(']).strip_prefix(['"', '<'])?;
        name.split(['"', '>', '\n']).next()
    })
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let wanted = |path: &PathBuf| {
        let name = paths::file_name(path);
        !name.starts_with('.') && name != "__pycache__" && (path.is_file() || path.is_dir())
    };
    entries.filter(wanted).collect()
}

fn text_of(file: &Path) -> String {
    let bytes = fs::read(file).unwrap_or_default();
    String::from_utf8_lossy(&crate::support::clean::clean_bytes(&bytes)).into_owned()
}

fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_')
        .filter(|word| !word.is_empty())
}
