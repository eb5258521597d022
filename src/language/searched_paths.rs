//! The files and folders that a language's commands and the environment point it to.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use super::built_in::of_all;
use super::source::Language;
use super::steps::ProjectInfo;
use crate::support::paths;

/// These lead to what is installed, which can be huge. `cargo run` puts all of Rust's own libraries there.
const SYSTEM_VARIABLES: &[&str] = &[
    "PATH",
    "RUST_SRC_PATH",
    "MANPATH",
    "INFOPATH",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "DYLD_FALLBACK_LIBRARY_PATH",
];

/// Those that exist, of both the settings and the environment.
pub fn searched_paths(project: ProjectInfo, language: &Language) -> BTreeSet<PathBuf> {
    let mut found = named_paths(project, language);
    for (name, value) in env::vars_os() {
        if !name.to_str().is_some_and(|name| is_search_variable(language, name)) {
            continue;
        }
        for path in existing_paths_in(project.root, &value.to_string_lossy()) {
            // Any other file, such as that of `CARGO_MANIFEST_PATH`, shows that the variable is no search path.
            if path.is_dir() || ["jar", "zip"].contains(&paths::extension(&path)) {
                found.insert(path);
            }
        }
    }
    found
}

fn is_search_variable(language: &Language, name: &str) -> bool {
    let definition = language.definition;
    let is_custom = definition.id.is_empty();
    if !is_custom {
        definition.search_variable == Some(name) || definition.build_variables.contains(&name)
    } else if language.listing_flags().is_some() {
        of_all(|it| it.build_variables).any(|known| known == name)
    } else {
        // Such as `RUBYLIB` and `LUA_PATH`.
        (name.ends_with("LIB") || name.ends_with("PATH")) && !SYSTEM_VARIABLES.contains(&name)
    }
}

/// The places that the settings or the environment may point a language to, and that do not exist.
pub fn missing_search_paths(project: ProjectInfo, language: &Language) -> BTreeSet<PathBuf> {
    let definition = language.definition;
    let mut words = [language.compile.clone(), language.run.clone()].concat();
    for variable in definition.build_variables.iter().chain(&definition.search_variable) {
        words.extend(env::var(variable));
    }
    let named = words.iter().flat_map(|word| paths_in_word(word)).filter(|path| !path.starts_with('-'));
    let named = named.map(|path| paths::absolute(project.root, path.as_ref()));
    named.chain(language.search.all().cloned()).filter(|path| !path.exists()).collect()
}

/// Those that exist, of the settings alone.
pub fn named_paths(project: ProjectInfo, language: &Language) -> BTreeSet<PathBuf> {
    let root = project.root;
    let mut found: BTreeSet<_> = language.search.all().cloned().collect();
    for command in [&language.compile, &language.run] {
        // An installed compiler or runtime is known by its version, not by its bytes.
        let own_tool = command.first().map(|word| paths::absolute(root, word.as_ref()));
        found.extend(own_tool.filter(|tool| tool.starts_with(root) && tool.is_file()));
        found.extend(command.iter().skip(1).flat_map(|word| existing_paths_in(root, word)));
    }
    found
}

pub fn existing_paths_in(root: &Path, word: &str) -> Vec<PathBuf> {
    let named = paths_in_word(word).into_iter().map(|path| paths::absolute(root, path.as_ref()));
    named.filter(|path| path.is_dir() || (path.is_file() && !path.starts_with("/proc"))).collect()
}

/// The paths that a word of a command may hold, as `-Ilib`, `@flags.txt` and `a.jar:b.jar` do.
fn paths_in_word(word: &str) -> Vec<&str> {
    const OPTIONS: [&str; 9] =
        ["@", "-isystem", "-iquote", "-idirafter", "-include", "-Fu", "-I", "-L", "-B"];
    let separator = if cfg!(windows) { ';' } else { ':' };
    let mut found = Vec::new();
    for piece in word.split([' ', '\t', '\n', '\r', '=', ',', '"', '\'', separator]).chain([word]) {
        let path = OPTIONS.iter().find_map(|option| piece.strip_prefix(option)).unwrap_or(piece);
        if path.contains(|it: char| it.is_alphanumeric() || it == '.') && !path.contains('{') {
            found.push(path.trim_end_matches('*'));
        }
    }
    found
}
