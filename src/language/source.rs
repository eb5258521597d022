//! A language as the workspace has set it up, and a file that is written in one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::built_in::{BUILT_IN, function_languages, of_all};
use super::bundle::{Bundle, Bundler, Libraries};
use super::definition::{Definition, PLAIN, Standard};
use super::function::{Callee, Function};
use super::linker::takes_gcc_options;
use super::search::SearchPath;
use super::steps::{Original, ProjectInfo, RustConfig, Staged};
use super::text::{start_of, text_of};
use crate::support::error::{Error, Result};
use crate::support::paths;

#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    /// The path as users see it.
    pub label: String,
    pub language: Arc<Language>,
    /// The files around it that are neither solutions nor helpers.
    pub modules: Arc<[PathBuf]>,
}

impl Source {
    /// Joins it with the one of `graders` that is in its language, if there is one.
    pub fn take_grader(&mut self, graders: &[Source]) {
        let grader = graders.iter().find(|grader| grader.language.id == self.language.id);
        let (Some(grader), None) = (grader, &self.language.grader) else { return };
        let language = Arc::make_mut(&mut self.language);
        if !language.starts_from_one_file() {
            let path = Path::new(".").join(&grader.label);
            language.compile.push(path.to_string_lossy().into_owned());
        }
        language.grader = Some(grader.path.clone());
        // Its headers are for the solution too, wherever that lies.
        if language.definition.links_units {
            let folder = Path::new(".").join(paths::parent(grader.label.as_ref()));
            language.compile.extend(["-idirafter".into(), folder.to_string_lossy().into_owned()]);
        }
    }

    pub fn files_beside(&self) -> impl Iterator<Item = (&str, &Path)> {
        let home = paths::parent(&self.path);
        self.modules
            .iter()
            .filter_map(move |file| Some((file.strip_prefix(home).ok()?.to_str()?, file.as_path())))
    }

    /// The nearest file of each kind that describes its project, such as `go.mod`.
    pub fn project_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for name in self.language.definition.project_files {
            let mut places = self.path.ancestors().skip(1).map(|folder| folder.join(name));
            files.extend(places.find(|file| file.is_file()));
        }
        files
    }

    /// What its driver calls.
    pub fn callee(&self, function: &Function) -> Option<Callee> {
        self.language.definition.driver?;
        function.find(&start_of(&self.path), self.language.definition.syntax).ok()
    }

    pub fn bundle(&self, project: ProjectInfo, libraries: Libraries) -> Result<Bundle> {
        let Language { compile, search, .. } = &*self.language;
        Bundler::new(project, compile, search, &self.modules, libraries)
            .make(&self.path, self.language.definition.bundle)
    }
}

#[derive(Clone, Debug)]
pub struct Language {
    pub id: String,
    pub extensions: Vec<String>,
    /// Empty where there is nothing to compile.
    pub compile: Vec<String>,
    pub run: Vec<String>,
    /// Whether the commands are still the built-in ones.
    pub built_in: bool,
    /// The source with `main` that goes with the one in this language.
    pub grader: Option<PathBuf>,
    /// The other C or C++ sources of a submission or a package's program, which may be linked with this one.
    pub units: Vec<PathBuf>,
    pub search: SearchPath,
    pub definition: &'static Definition,
}

impl Language {
    pub(super) fn from_definition(definition: &'static Definition) -> Self {
        let Definition { id, extensions, compile, run, .. } = *definition;
        let [extensions, compile, run] =
            [extensions, compile, run].map(|text| text.split_whitespace().map(str::to_owned).collect());
        Self {
            id: id.into(),
            extensions,
            compile,
            run,
            built_in: true,
            grader: None,
            units: Vec::new(),
            search: SearchPath::default(),
            definition,
        }
    }

    /// One of which nothing is known yet.
    pub fn custom(id: &str) -> Self {
        Self { id: id.into(), run: Vec::new(), built_in: false, ..Self::from_definition(&PLAIN) }
    }

    /// Adds to the compile command, or for a script to the one that runs it. What follows a last `{source}` would be
    /// taken for the program's arguments.
    pub fn add_flags(&mut self, flags: Vec<String>) {
        let command = if self.compile.is_empty() { &mut self.run } else { &mut self.compile };
        let asks_for_warnings = flags.iter().any(|flag| flag.starts_with("-W") && !flag.starts_with("-Wl,"));
        if self.built_in && asks_for_warnings {
            // It would silence them wherever it stands.
            command.retain(|word| word != "-w");
        }
        if flags.iter().any(|flag| flag.starts_with("-std=") || flag.starts_with("--std") || flag == "-ansi")
        {
            command.retain(|word| !word.contains("{standard}"));
        }
        let at = command.len() - usize::from(command.last().is_some_and(|word| word == "{source}"));
        command.splice(at..at, flags);
    }

    /// For `--local`: with `LOCAL` defined and `ONLINE_JUDGE` not.
    pub fn local(&self) -> Self {
        let mut language = self.clone();
        for word in language.compile.iter_mut().chain(&mut language.run) {
            *word = word.replace("ONLINE_JUDGE", "LOCAL");
        }
        let flag = match self.compiler_name() {
            Some(name) if name == "rustc" => Some("--cfg=LOCAL"),
            Some(name) if takes_gcc_options(&name) => Some("-DLOCAL"),
            _ => None,
        };
        language.add_flags(Vec::from_iter(flag.map(str::to_owned)));
        language
    }

    /// The standards to choose from, newest first. There are none if the settings name one.
    pub fn open_standards(&self, rust: &RustConfig) -> &'static [Standard] {
        for word in &self.compile {
            if word.contains("{standard}") || (word.contains("{edition}") && rust.edition.is_none()) {
                return self.definition.standards;
            }
        }
        &[]
    }

    pub fn has_extension_of(&self, file: &Path) -> bool {
        let extension = paths::extension(file);
        self.extensions.iter().any(|known| known == extension || *known == extension.to_lowercase())
    }

    pub fn is_c_or_cpp(&self) -> bool {
        matches!(self.definition.id, "c" | "cpp")
    }

    /// Whether `--checked` adds anything.
    pub fn has_checks(&self) -> bool {
        !self.definition.checked_flags.is_empty()
    }

    /// Whether the judge can tell what the compile command reads, which it cannot of a script or of `make`.
    pub fn has_known_compiler(&self) -> bool {
        let Some(compiler) = self.compiler_name() else { return true };
        // A user's own `dotnet` or `tsc` command reads a project file, which can name anything.
        let mut plain_compilers = BUILT_IN.iter().filter(|it| !it.gives_way);
        self.built_in
            || takes_gcc_options(&compiler)
            || plain_compilers.any(|it| it.compile.split(' ').next() == Some(&compiler))
    }

    /// For a user's own command, the flags that make its compiler list what it reads in `{dir}/program.d`.
    pub fn listing_flags(&self) -> Option<&'static [&'static str]> {
        let compiler = self.compiler_name().filter(|_| !self.built_in)?;
        if takes_gcc_options(&compiler) {
            Some(if self.has_flag("-M") { &[] } else { &["-MD", "-MF", "{dir}/program.d"] })
        } else if compiler == "rustc" {
            let can_add = !self.has_flag("--emit") && self.has_flag("{program}");
            Some(if can_add { &["--emit=link,dep-info"] } else { &[] })
        } else {
            None
        }
    }

    fn has_flag(&self, start: &str) -> bool {
        self.compile.iter().any(|word| word.starts_with(start))
    }

    fn compiler_name(&self) -> Option<String> {
        let name = paths::file_name(self.compile.first()?.as_ref());
        Some(name.trim_end_matches(".exe").to_owned())
    }

    pub fn runs_with(&self, placeholder: &str) -> bool {
        self.run.iter().any(|word| word.contains(placeholder))
    }

    /// Other files are then imported, not given to a compiler.
    fn starts_from_one_file(&self) -> bool {
        self.compile.is_empty() || self.definition.uses_crates
    }

    /// Those beside the grader, which a solution may read also in the sandbox.
    pub fn grader_headers(&self) -> impl Iterator<Item = PathBuf> {
        let beside =
            self.grader.iter().flat_map(|grader| paths::parent(grader).read_dir()).flatten().flatten();
        beside.map(|entry| entry.path()).filter(|path| paths::is_header(path))
    }

    /// The name under which a grader imports the solution, where it does.
    pub fn name_for_grader(&self, source: &Path) -> Option<String> {
        let is_imported = self.grader.is_some() && self.starts_from_one_file();
        is_imported.then(|| format!("solution.{}", paths::extension(source).to_lowercase()))
    }

    /// Puts a grader that imports the solution in its place, with the solution beside it.
    pub fn stage_grader(&self, source: &Original) -> Staged {
        let Some((grader, name)) = self.grader.as_ref().zip(self.name_for_grader(source.path)) else {
            return Staged::default();
        };
        let mut staged = Staged::with_entry(&format!("grader.{}", paths::extension(grader)), text_of(grader));
        staged.add(&name, source.text);
        staged
    }

    /// Wraps a function-style solution in its driver.
    pub fn wrap(&self, source: &Original, function: &Function) -> Result<Staged> {
        let Some(driver) = self.definition.driver else {
            let cause = format!("function-style problems cannot be solved in {}", self.id);
            return Err(Error::new(cause).advice(format!("use {}", function_languages())));
        };
        (driver.wrap)(source, &function.find(source.text, self.definition.syntax)?)
    }

    /// The compiler and the runtime, each absent where its command is empty or starts with a placeholder.
    /// The error says which was not found, and what to do.
    pub fn tools(&self, root: &Path) -> Result<[Option<PathBuf>; 2]> {
        Ok([self.find_tool(root, &self.compile)?, self.find_tool(root, &self.run)?])
    }

    fn find_tool(&self, root: &Path, command: &[String]) -> Result<Option<PathBuf>> {
        let Some(word) = command.first().filter(|word| !word.contains('{')) else { return Ok(None) };
        if let Some(tool) = paths::find_program(root, word) {
            return Ok(Some(tool));
        }
        if let Some((_, other)) = of_all(|it| it.fallbacks).find(|(name, _)| name == word)
            && let Some(tool) = paths::find_program(root, other)
        {
            return Ok(Some(tool));
        }
        Err(Error::new(format!("`{word}` was not found on PATH")).advice(self.remedy()))
    }

    /// What to do about a toolchain that is missing or broken.
    pub fn remedy(&self) -> String {
        let what = if self.built_in { self.definition.install } else { "it" };
        format!("install {what}, or change [languages.{}] in judge.toml", self.id)
    }
}
