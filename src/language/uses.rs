//! Which files a source uses, where no compiler says which it read.
//!
//! Any way of importing a file has to name it. So a file counts when its name is a word in a file that counts,
//! and it lies in a folder that is above the source, is shared (`_lib`), is on a search path, or is named in
//! the same way. That errs toward too many, which only costs a rebuild.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;

use super::built_in::of_all;
use super::source::Source;
use super::steps::{ProjectInfo, text_of};
use crate::support::names::is_ignored;
use crate::support::paths;
use crate::support::units::MIB;

/// The source itself, what it could include or import, the scripts that its commands name, and its local crates.
///
/// Programs have names like `main` and `a`, which occur in any source without meaning the file. So a file for which
/// `is_program` holds counts only if a statement imports it.
pub fn used_files(
    project: ProjectInfo,
    source: &Source,
    is_program: impl Fn(&Path) -> bool,
) -> BTreeSet<PathBuf> {
    let (root, language) = (project.root, &source.language);
    let (programs, mut files): (BTreeSet<_>, _) =
        named_files(root, source).into_iter().partition(|file| *file != source.path && is_program(file));
    if !programs.is_empty() {
        let text: String = files.iter().map(|file| small_text(file)).collect();
        files.extend(programs.into_iter().filter(|program| imports(&text, program)));
    }
    for command in [&language.compile, &language.run] {
        let named = command.iter().map(|word| root.join(word)).enumerate();
        // An installed compiler or runtime is known by its version, not by its bytes.
        let scripts = named.filter(|(at, file)| file.is_file() && (*at > 0 || file.starts_with(root)));
        files.extend(scripts.map(|(_, file)| file));
    }
    if language.definition.uses_crates {
        for folder in project.rust.dependencies.values().filter_map(|entry| entry.get("path")?.as_str()) {
            let code = WalkDir::new(paths::absolute(root, folder.as_ref()).join("src")).follow_links(true);
            let code = code.into_iter().filter_entry(|it| !is_ignored(&it.file_name().to_string_lossy()));
            files.extend(code.flatten().map(|entry| entry.into_path()).filter(|path| path.is_file()));
        }
    }
    files
}

fn named_files(root: &Path, source: &Source) -> BTreeSet<PathBuf> {
    let definition = source.language.definition;
    let home = paths::parent(&source.path);
    let above = home.ancestors().take_while(|folder| *folder == home || folder.starts_with(root));
    let searched = definition.search_variable.and_then(env::var_os).unwrap_or_default();
    let searched: Vec<_> = env::split_paths(&searched)
        .filter(|folder| !folder.as_os_str().is_empty())
        .map(|folder| paths::real(&root.join(folder)))
        .filter_map(|folder| Some(root.join(folder.strip_prefix(paths::real(root)).ok()?)))
        .collect();
    let above: Vec<_> = above.chain(searched.iter().map(PathBuf::as_path)).collect();
    let mut pending: Vec<_> = above.iter().flat_map(|folder| entries(folder)).collect();
    let mut opened: HashSet<_> = above.iter().map(|folder| paths::real(folder)).collect();
    opened.extend([root.join("target"), root.join("cases")].iter().map(|folder| paths::real(folder)));

    let mut words: HashSet<String> = of_all(|it| it.implied_files).map(str::to_owned).collect();
    let mut reached = BTreeSet::new();
    let mut new = vec![source.path.clone()];
    let is_code =
        |path: &Path| source.language.extensions.iter().any(|known| known == paths::extension(path));
    new.extend(source.modules.iter().filter(|module| is_code(module)).cloned());
    while !new.is_empty() {
        for path in std::mem::take(&mut new) {
            if !path.is_dir() {
                words.extend(split(&small_text(&path)).map(str::to_owned));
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
            let in_package = definition.imports_folders && !above.contains(&paths::parent(path));
            if is_code(path) {
                in_package || named(paths::stem(path))
            } else if definition.importable.contains(&paths::extension(path)) {
                named(name.split('.').next().unwrap_or_default().to_owned())
            } else {
                named(name) || paths::stem(path) == "package"
            }
        }));
    }
    reached
}

fn imports(text: &str, file: &Path) -> bool {
    let stem = paths::stem(file);
    let is_named_after = |opening: &str| {
        let mut rests = text.split(opening).skip(1).filter_map(|rest| rest.strip_prefix(&stem));
        rests.any(|rest| !rest.starts_with(|next: char| next.is_alphanumeric() || next == '_'))
    };
    text.contains(&paths::file_name(file))
        || ["mod ", "import ", "from ", "./"].into_iter().any(is_named_after)
}

/// A larger file is data.
fn small_text(file: &Path) -> String {
    if fs::metadata(file).is_ok_and(|file| file.len() <= 4 * MIB) { text_of(file) } else { String::new() }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let wanted = |path: &PathBuf| {
        let name = paths::file_name(path);
        !name.starts_with('.') && name != "__pycache__" && (path.is_file() || path.is_dir())
    };
    entries.filter(wanted).collect()
}

fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_')
        .filter(|word| !word.is_empty())
}
