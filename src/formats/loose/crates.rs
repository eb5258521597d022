//! Which of a package's crates its sources need. A site's template lists some sixty, which take minutes to build.

use std::collections::HashSet;
use std::path::PathBuf;

use toml::Table;

use crate::language::crate_names;

/// The dependencies that `files` name. All of them, if a file uses a crate that none is named like.
pub fn needed(dependencies: &Table, files: &[PathBuf]) -> Table {
    let plain = |name: &str| name.replace(['-', '_'], "");
    let names = crate_names(files);
    let mut kept = HashSet::new();
    for name in names.certain.iter().chain(&names.possible) {
        let word = plain(name);
        let exact = dependencies.keys().find(|key| plain(key) == word);
        // A library may be called otherwise than its package, as `ac_library` is in `ac-library-rs`.
        let alike = dependencies.keys().filter(|key| word.len() > 3 && plain(key).contains(&word));
        let found: Vec<_> = if exact.is_some() { Vec::from_iter(exact) } else { alike.collect() };
        if found.is_empty() && names.certain.contains(name) {
            return dependencies.clone();
        }
        kept.extend(found);
    }
    // What `num-derive` writes uses `num-traits`.
    let families: Vec<_> = kept.iter().filter_map(|key| key.strip_suffix("derive")).collect();
    let is_needed =
        |key: &String| kept.contains(key) || families.iter().any(|family| key.starts_with(family));
    dependencies.iter().filter(|(key, _)| is_needed(key)).map(|(key, it)| (key.clone(), it.clone())).collect()
}
