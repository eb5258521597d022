//! What lies in one folder of sources.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::names;
use super::outputs::{MentionedFiles, why_written_by};
use crate::formats::file_kinds::{is_in_another_language, is_main, is_other_checker_name};
use crate::formats::tools::cph;
use crate::formats::walk;
use crate::language::{Languages, Outline, SearchPath};
use crate::support::paths;

pub struct SourceFolder {
    pub path: PathBuf,
    pub files: Vec<PathBuf>,
    /// By their stems in lower case. Those in a language that the judge lacks are here too, since they own cases.
    pub sources: BTreeMap<String, Vec<PathBuf>>,
    pub headers: Vec<PathBuf>,
    pub readme: Option<PathBuf>,
    /// By their names in lower case.
    pub subfolders: BTreeMap<String, PathBuf>,
    /// cph's files, by their source's name in lower case.
    probs: HashMap<String, Vec<PathBuf>>,
    /// Whether it holds a `main.*` or a `solution.*`.
    pub has_main: bool,
    search: SearchPath,
    /// These two take reading every source, which most runs do not need.
    mentioned: OnceCell<MentionedFiles>,
    modules: OnceCell<HashSet<PathBuf>>,
}

impl SourceFolder {
    /// What cannot be listed counts as absent: a source there is then one without cases.
    /// The sources whose stem is `left_out` count as absent too.
    pub fn read(path: &Path, languages: &Languages, left_out: Option<&str>) -> Self {
        let mut folder = Self {
            path: path.to_owned(),
            files: Vec::new(),
            sources: BTreeMap::new(),
            headers: Vec::new(),
            readme: None,
            subfolders: BTreeMap::new(),
            probs: probs_by_source(path),
            has_main: false,
            search: SearchPath::default(),
            mentioned: OnceCell::new(),
            modules: OnceCell::new(),
        };
        for entry in entries(path).filter(|entry| walk::is_visible(entry)) {
            if entry.is_file() {
                folder.add_file(entry, languages);
            } else if entry.is_dir() {
                folder.subfolders.insert(lower_name(&entry), entry);
            }
        }
        if let Some(sources) = left_out.and_then(|stem| folder.sources.remove(stem)) {
            folder.files.retain(|file| !sources.contains(file));
        }
        if let Some(language) = folder.files.iter().find_map(|file| languages.of(file, None)) {
            folder.search = language.search.clone();
        }
        folder
    }

    fn add_file(&mut self, file: PathBuf, languages: &Languages) {
        if languages.of(&file, None).is_some() || is_in_another_language(&file) {
            self.has_main |= is_main(&file);
            self.sources.entry(lower_stem(&file)).or_default().push(file.clone());
        } else if paths::is_header(&file) {
            self.headers.push(file.clone());
        } else if lower_name(&file) == "readme.md" {
            self.readme = Some(file.clone());
        }
        self.files.push(file);
    }

    /// The stem that a helper such as `b_brute` serves, and its role. That source need not exist yet, since
    /// writing it would otherwise take a solution, and its failures, out of the run.
    pub fn served_by<'a>(&self, stem: &'a str) -> Option<(&'a str, &'static str)> {
        let (served, role) = names::named_helper(stem)?;
        let is_helper = self.sources.contains_key(served) || names::is_surely_helper(stem);
        (is_helper && !names::is_tool(served) && lower_name(&self.path) != stem).then_some((served, role))
    }

    /// Whether the sources of this stem are helpers or tools.
    pub fn is_tool(&self, stem: &str) -> bool {
        names::is_tool(stem) || self.served_by(stem).is_some() || is_other_checker_name(stem)
    }

    /// Whether another source imports it, or `main` may be linked with it.
    pub fn is_module(&self, source: &Path) -> bool {
        let is_alone = self.sources.len() == 1;
        !is_alone && !is_main(source) && self.modules.get_or_init(|| self.find_modules()).contains(source)
    }

    /// Whether a module also reads the input when it is started by itself, as a solution does.
    /// Beside `main`, every module is taken as a part of that program.
    pub fn may_be_solution_too(&self, module: &Path) -> bool {
        if self.has_main {
            return false;
        }
        let outline = Outline::read(module);
        outline.has_main && outline.reads_stdin_as_a_script()
    }

    fn find_modules(&self) -> HashSet<PathBuf> {
        let mut modules = HashSet::new();
        let mut extensions_of_main = HashSet::new();
        let mut without_start = Vec::new();
        for source in self.sources.values().flatten() {
            let outline = Outline::read(source);
            modules.extend(self.imported_by(source, &outline));
            if is_main(source) && outline.has_main {
                extensions_of_main.insert(paths::extension(source));
            } else if Outline::needs_main(source) && !outline.has_main {
                without_start.push(source);
            }
        }
        without_start.retain(|source| extensions_of_main.contains(paths::extension(source)));
        modules.extend(without_start.into_iter().cloned());
        modules
    }

    /// The other sources of this folder that the imports of `source` may mean.
    pub fn imported_by(&self, source: &Path, outline: &Outline) -> Vec<PathBuf> {
        let mut stems = outline.imported_stems();
        stems.remove(&lower_stem(source));
        let mut imported: Vec<_> =
            stems.iter().filter_map(|it| self.sources.get(it)).flatten().cloned().collect();
        imported.sort();
        imported
    }

    /// Tells why a file is no answer for `source`. One solution's output would let the same mistake pass in another.
    pub fn output_check<'a>(&'a self, source: Option<&'a Path>) -> impl Fn(&Path) -> Option<String> + 'a {
        let own = OnceCell::new();
        move |file| {
            let solutions = self.mentioned.get_or_init(|| self.mentioned_by_solutions());
            solutions.why_written(file, &self.path).or_else(|| {
                let source = source?;
                let own = own.get_or_init(|| MentionedFiles::by(&[source.to_owned()], &self.search));
                why_written_by(own, file, &self.path)
            })
        }
    }

    /// The names of the solutions that have the name of `file` in a string.
    pub fn sources_naming(&self, file: &Path) -> impl Iterator<Item = &String> {
        self.mentioned.get_or_init(|| self.mentioned_by_solutions()).sources_naming(file, &self.path)
    }

    fn mentioned_by_solutions(&self) -> MentionedFiles {
        let mut solutions = Vec::new();
        for (stem, sources) in &self.sources {
            if !self.is_tool(stem) {
                solutions.extend_from_slice(sources);
            }
        }
        MentionedFiles::by(&solutions, &self.search)
    }

    pub fn probs_of(&self, source: &Path) -> &[PathBuf] {
        self.probs.get(&paths::file_name(source).to_lowercase()).map_or(&[], Vec::as_slice)
    }
}

fn probs_by_source(folder: &Path) -> HashMap<String, Vec<PathBuf>> {
    let mut probs = HashMap::<_, Vec<_>>::new();
    for file in entries(&folder.join(".cph")) {
        if let Some(source) = cph::source_name(&paths::file_name(&file)) {
            probs.entry(source.to_lowercase()).or_default().push(file);
        }
    }
    probs
}

pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let mut entries: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
    entries.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    entries.into_iter()
}

pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    entries(folder).filter(|entry| walk::is_visible(entry) && entry.is_file())
}

pub fn lower_stem(file: &Path) -> String {
    paths::stem(file).to_lowercase()
}

pub fn lower_name(file: &Path) -> String {
    paths::file_name(file).to_lowercase()
}

/// The file's stem in lower case, without the number that a browser adds to a name that is taken.
pub fn downloaded_name(file: &Path) -> String {
    lower_stem(file).split('(').next().unwrap_or_default().trim_end().to_owned()
}
