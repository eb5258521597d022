//! The files of all crates, and which of them uses which.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use super::source::{ItemPath, Source};

/// The program's own crate. The others are named by their folders.
const PROGRAM: &str = "crate";

pub struct Project {
    /// By module path, which starts with the crate.
    pub files: BTreeMap<ItemPath, File>,
}

pub struct File {
    /// From the project's root.
    pub name: String,
    pub source: Source,
}

/// The row of the architecture page that a file belongs to. `main.rs` has none.
pub fn module_of(file: &[String]) -> Option<&str> {
    file.iter().map(String::as_str).find(|part| *part != PROGRAM)
}

impl Project {
    pub fn read(root: &Path) -> Self {
        let mut project = Self { files: BTreeMap::new() };
        project.add(root, vec![PROGRAM.into()], "src/main.rs".into(), "src");
        for entry in fs::read_dir(root.join("src")).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            let folder = format!("src/{name}");
            if root.join(&folder).join("Cargo.toml").is_file() {
                project.add(root, vec![name], format!("{folder}/lib.rs"), &folder);
            }
        }
        project
    }

    fn add(&mut self, root: &Path, module: ItemPath, name: String, folder: &str) {
        let text = fs::read_to_string(root.join(&name)).unwrap_or_else(|error| panic!("{name}: {error}"));
        let source = Source::parse(&text);
        for child in &source.children {
            let folder = format!("{folder}/{child}");
            let file = format!("{folder}.rs");
            let file = if root.join(&file).is_file() { file } else { format!("{folder}/mod.rs") };
            self.add(root, [&module[..], std::slice::from_ref(child)].concat(), file, &folder);
        }
        self.files.insert(module, File { name, source });
    }

    /// The other files whose items `file` uses. Handing an item on with `pub use` is no use of it.
    pub fn used_by(&self, file: &ItemPath) -> BTreeSet<ItemPath> {
        let source = &self.files[file].source;
        let is_named = |name: &String| source.paths.iter().any(|path| path[0] == *name);
        let imports = source.imports.iter().filter(|import| !import.is_public || is_named(&import.name));
        // A single word is a local name, or has its own import.
        let paths = source.paths.iter().filter(|path| path.len() > 1);
        let mut used: BTreeSet<_> = paths.flat_map(|path| self.homes(file, path, 0)).collect();
        for import in imports {
            let homes = self.homes(file, &import.path, 0).into_iter();
            // Where a module is imported by name, the paths through it say what is used.
            used.extend(homes.filter(|home| {
                import.name == "*" || home.last() != import.path.last() || self.defines_own_name(home)
            }));
        }
        used.remove(file);
        used
    }

    /// The other files that `file` names at all.
    pub fn named_by(&self, file: &ItemPath) -> BTreeSet<ItemPath> {
        let imports = self.files[file].source.imports.iter();
        imports.flat_map(|import| self.homes(file, &import.path, 0)).chain(self.used_by(file)).collect()
    }

    /// As `ruleset.rs` does with `fn ruleset`.
    fn defines_own_name(&self, file: &ItemPath) -> bool {
        self.files[file].source.defined.contains(file.last().unwrap())
    }

    /// The files that define what `path` means in `file`: one for each system, and none for a library's item.
    fn homes(&self, file: &[String], path: &[String], steps: usize) -> Vec<ItemPath> {
        let first = &path[0];
        let source = &self.files[file].source;
        let is_imported = |import: &super::source::Import| import.name == *first && import.path[0] != *first;
        if first == "crate" {
            self.inside(&file[..1], &path[1..], steps)
        } else if first == "self"
            || first == "super"
            || source.children.contains(first)
            || source.imports.iter().any(is_imported)
        {
            self.inside(file, path, steps)
        } else if self.files.contains_key(&path[..1]) {
            self.inside(&path[..1], &path[1..], steps)
        } else {
            Vec::new()
        }
    }

    fn inside(&self, file: &[String], path: &[String], steps: usize) -> Vec<ItemPath> {
        let Some((name, rest)) = path.split_first() else { return vec![file.to_vec()] };
        let source = &self.files[file].source;
        let imports: Vec<_> = source.imports.iter().filter(|import| import.name == *name).collect();
        if steps > 20 {
            Vec::new()
        } else if name == "self" {
            self.inside(file, rest, steps)
        } else if name == "super" {
            self.inside(&file[..file.len() - 1], rest, steps)
        } else if source.children.contains(name) {
            self.inside(&[file, &path[..1]].concat(), rest, steps)
        } else if !imports.is_empty() {
            let paths = imports.iter().map(|import| [&import.path, rest].concat());
            paths.flat_map(|path| self.homes(file, &path, steps + 1)).collect()
        } else if source.defined.contains(name) {
            vec![file.to_vec()]
        } else {
            let globs = source.imports.iter().filter(|import| import.name == "*");
            globs.flat_map(|glob| self.homes(file, &[&glob.path, path].concat(), steps + 1)).collect()
        }
    }
}
