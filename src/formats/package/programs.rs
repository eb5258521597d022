//! From a file or a folder of a package to a source that can be built, or to the reason why it cannot run here.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use super::Loader;
use super::folders::files_under;
use super::staging::{self, ProgramFiles};
use crate::config::{Family, Language};
use crate::model::Source;
use crate::support::clean::clean_bytes;
use crate::support::paths;
use crate::support::units::MIB;

/// Runs a folder's `build` in a copy of the folder. The paths come as arguments, never as part of the script.
const BUILD_SCRIPT: &str = r#"cp -R "$1/." "$2" && cd "$2" && if [ -f build ]; then ./build || exit; fi
if [ -f run ]; then [ -x run ] || chmod +x run; else echo "the build script made no file named run" >&2; exit 1; fi"#;

/// What goes with a program, besides its own files.
#[derive(Clone, Copy, Default)]
pub struct Wishes<'a> {
    /// The name of its language, where the package gives one.
    pub language: Option<&'a str>,
    /// Settles an extension that two languages share.
    pub preferred: Option<&'a str>,
    pub entry: Option<&'a str>,
    /// The package's `include/`.
    pub include: Option<&'a Path>,
    /// Names and the texts that take the place of `{{name}}`.
    pub constants: &'a [(String, String)],
}

impl Loader<'_> {
    /// The error is the reason for skipping it.
    pub(super) fn program(&self, path: &Path, wishes: Wishes) -> Result<Source> {
        let mut files: ProgramFiles = match path.is_dir() {
            true => files_under(path)?.into_iter().collect(),
            false if path.is_file() => [(paths::file_name(path), path.to_owned())].into(),
            false => bail!("it is not a file that can be read; fix or remove it"),
        };
        let script = ["build", "run"].into_iter().find(|name| path.is_dir() && files.contains_key(*name));
        let (mut language, entry, mut altered) = match script {
            Some(script) => (Arc::new(scripted()), script.to_owned(), true),
            None => {
                let language = self.language_of(&files, wishes)?;
                let included = included_files(wishes.include, &language)?;
                let altered = !included.is_empty();
                files.extend(included);
                let entry = entry_of(&files, &language, wishes.entry)?;
                (language, entry, altered)
            }
        };
        language.tools(&self.project.root)?;

        let is_unit = |name: &&String| **name != entry && is_written_in(&language, name);
        let links_units = matches!(language.family, Family::C | Family::Cpp) && language.built_in;
        // A source that another includes is part of that one already.
        let texts = || files.values().map(|file| start_of(file));
        let is_included = |name: &str| texts().any(|text| text.contains(&format!("include \"{name}\"")));
        let units: Vec<_> =
            files.keys().filter(is_unit).filter(|name| links_units && !is_included(name)).cloned().collect();
        altered |= !units.is_empty();
        altered |= !wishes.constants.is_empty() && texts().any(|text| text.contains("{{"));
        if altered {
            let folder = staging::staged(self.project, &files, wishes.constants)?;
            files.iter_mut().for_each(|(name, file)| *file = folder.join(name));
            let word = |path: &Path| path.to_string_lossy().into_owned();
            let compile = &mut Arc::make_mut(&mut language).compile;
            match script {
                Some(_) => compile.extend([word(&folder), "{dir}".into()]),
                None => compile.extend(units.iter().map(|unit| word(&files[unit]))),
            }
        }
        let main = files.remove(&entry).unwrap_or_default();
        Ok(Source { path: main, label: self.label(path), language, modules: files.into_values().collect() })
    }

    fn language_of(&self, files: &ProgramFiles, wishes: Wishes) -> Result<Arc<Language>> {
        let languages = &self.project.config.languages;
        let is_python2 = |(name, file): (&String, &PathBuf)| {
            let shebang =
                |line: &str| line.starts_with("#!") && (line.contains("python2") || line.contains("pypy2"));
            name.ends_with(".py2")
                || (name.ends_with(".py") && start_of(file).lines().next().is_some_and(shebang))
        };
        if wishes.language.map_or_else(|| files.iter().any(is_python2), |name| name == "python2") {
            let language = languages.by_id("python2").cloned();
            return language
                .map_err(|_| anyhow!("Python 2; port it, or add [languages.python2] to judge.toml"));
        }
        let named = wishes
            .language
            .map(|name| if name == "python3" { wishes.preferred.unwrap_or("python") } else { name });
        if let Some(language) = named.and_then(|name| languages.by_id(name).ok()) {
            return Ok(language.clone());
        }
        let mut found: Vec<_> =
            files.keys().filter_map(|name| languages.of(name.as_ref(), wishes.preferred)).collect();
        // The language with the most files wins, so that a script beside the sources does not.
        found.sort_by(|a, b| a.id.cmp(&b.id));
        let most = found.chunk_by(|a, b| a.id == b.id).rev().max_by_key(|files| files.len());
        most.map(|files| files[0].clone()).ok_or_else(|| {
            match files
                .keys()
                .map(|name| paths::extension(name.as_ref()))
                .find(|extension| !extension.is_empty())
            {
                Some("ctd") => anyhow!("a Checktestdata script, which the judge cannot run"),
                Some("viva") => anyhow!("a VIVA script, which the judge cannot run"),
                Some(extension) => {
                    anyhow!("no language for .{extension}; add one under [languages] in judge.toml")
                }
                None => anyhow!("no source file in a known language"),
            }
        })
    }
}

fn scripted() -> Language {
    Language {
        id: "script".into(),
        family: Family::Other,
        extensions: Vec::new(),
        compile: ["sh", "-c", BUILD_SCRIPT, "sh"].map(str::to_owned).into(),
        run: vec!["{dir}/run".into()],
        built_in: false,
        install: "",
    }
}

fn included_files(include: Option<&Path>, language: &Language) -> Result<Vec<(String, PathBuf)>> {
    let code = if language.family == Family::Python { "python3" } else { &language.id };
    let folders = include.into_iter().flat_map(|include| [code, "default"].map(|name| include.join(name)));
    folders.into_iter().find(|folder| folder.is_dir()).map_or(Ok(Vec::new()), |folder| files_under(&folder))
}

fn is_written_in(language: &Language, name: &str) -> bool {
    let extension = paths::extension(name.as_ref());
    language.extensions.iter().any(|known| known == extension || *known == extension.to_lowercase())
}

/// The file to build or run: the one that is named, the only one, the customary one, or the one with `main`.
fn entry_of(files: &ProgramFiles, language: &Language, named: Option<&str>) -> Result<String> {
    let stem = |name: &str| paths::stem(name.as_ref());
    let sources: Vec<_> =
        files.keys().filter(|name| files.len() == 1 || is_written_in(language, name)).collect();
    if let Some(named) = named {
        let class = named.rsplit('.').next().unwrap_or(named);
        let fits = |name: &&&String| {
            **name == named || [class, class.trim_end_matches("Kt")].contains(&&*stem(name))
        };
        if let Some(name) = sources.iter().find(fits) {
            return Ok((*name).clone());
        }
    }
    let customary = |wanted: &str| sources.iter().find(|name| stem(name).eq_ignore_ascii_case(wanted));
    let has_main = |name: &&&String| {
        let text = start_of(&files[**name]);
        [" main(", " main (", "\nmain(", "__main__"].iter().any(|sign| text.contains(sign))
    };
    let entry = match &sources[..] {
        [only] => Some(only),
        _ => customary("__main__").or_else(|| customary("main")).or_else(|| sources.iter().find(has_main)),
    };
    entry
        .map(|name| (*name).clone())
        .ok_or_else(|| anyhow!("no file is clearly its entry point; name that one `main`"))
}

/// Enough of a source to look for signs in. One that cannot be read is left for the build to report.
pub fn start_of(file: &Path) -> String {
    let mut bytes = Vec::new();
    let _ = File::open(file).and_then(|file| file.take(MIB).read_to_end(&mut bytes));
    String::from_utf8_lossy(&clean_bytes(&bytes)).into_owned()
}

/// The files and folders in a folder of the package, less the headers, notes and build products among them.
pub fn programs_in(loader: &mut Loader, folder: &str) -> Result<Vec<PathBuf>> {
    const NO_PROGRAM: &[&str] =
        &["h", "hpp", "hh", "md", "txt", "yaml", "desc", "class", "pyc", "o", "exe", "out"];
    let is_no_program = |path: &PathBuf| match paths::extension(path).to_lowercase().as_str() {
        "" => {
            ["readme", "makefile", "license"].contains(&paths::stem(path).to_lowercase().as_str())
                || (path.is_file() && start_of(path).contains('\0'))
        }
        extension => NO_PROGRAM.contains(&extension),
    };
    let entries = loader.entries(&loader.site.folder.join(folder))?;
    let (programs, others): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|path| path.is_dir() || !is_no_program(path));
    for path in others.iter().filter(|path| paths::extension(path).eq_ignore_ascii_case("txt")) {
        if loader.project.config.languages.of(&path.with_extension(""), None).is_some() {
            loader.note(path, "not run, since its name ends in .txt; rename it");
        }
    }
    Ok(programs)
}
