//! What contest packages take for granted about languages: which one a program is in, and where it starts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::built_in::BUILT_IN;
use super::built_in::python::package as python;
use super::list::Languages;
use super::outline::Outline;
use super::source::Language;
use super::text::start_of;
use crate::support::error::{Error, Result};
use crate::support::paths;
pub use python::{jury_language, named_by_old_code, named_by_polygon, preferred_by_polygon};

/// Runs a folder's `build` in a copy of the folder. The paths come as arguments, never as part of the script.
/// A third one is where the link `run` leads, if it could not be copied.
const BUILD_SCRIPT: &str = r#"cp -R "$1/." "$2" && cd "$2" || exit
if [ -n "$3" ]; then ln -s -- "$3" run || exit; fi
if [ -f build ]; then ./build || exit; fi
if [ -f run ]; then [ -x run ] || chmod +x run; else echo "the build script made no file named run" >&2; exit 1; fi"#;

/// The ID of the language of `.ctd` validators. They exit with 0 for a valid input, and take no arguments.
pub const CHECKTESTDATA: &str = "checktestdata";

/// The files of a program, by their names within it.
pub type ProgramFiles = BTreeMap<String, PathBuf>;

/// The rest of the line after DOMjudge's `@EXPECTED_RESULTS@:`. Returns `None` if the source has no such line.
pub fn expected_results(source: &Path) -> Option<String> {
    let text = start_of(source);
    let (_, rest) = text.split_once("@EXPECTED_RESULTS@:")?;
    rest.lines().next().map(str::to_owned)
}

/// Whether the file may hold a `{{name}}` that stands for one of the package's constants.
pub fn may_use_constants(file: &Path) -> bool {
    start_of(file).contains("{{")
}

pub fn is_binary(file: &Path) -> bool {
    start_of(file).contains('\0')
}

/// `named` is the package's name for it, and `preferred` settles an extension that two languages share.
pub fn language_of(
    languages: &Languages,
    root: &Path,
    files: &ProgramFiles,
    named: Option<&str>,
    preferred: Option<&str>,
) -> Result<Arc<Language>> {
    let is_python2 = match named {
        Some(name) => name == python::OLD,
        None => files.values().any(|file| python::is_python2(file)),
    };
    if is_python2 {
        return languages
            .by_id(python::OLD)
            .cloned()
            .map_err(|_| Error::new("Python 2").advice(python::OLD_ADVICE));
    }
    let by_package_name = BUILT_IN.iter().find(|it| named.is_some() && it.package_name == named);
    let named = by_package_name.map_or(named, |definition| preferred.or(Some(definition.id)));
    if let Some(language) = named.and_then(|name| languages.by_id(name).ok()) {
        return Ok(language.clone());
    }
    let mut found: Vec<_> = files.keys().filter_map(|name| languages.of(name.as_ref(), preferred)).collect();
    // The language with the most files wins, so that a script beside the sources does not.
    found.sort_by(|a, b| a.id.cmp(&b.id));
    let most = found.chunk_by(|a, b| a.id == b.id).rev().max_by_key(|files| files.len());
    match most {
        Some(files) => Ok(files[0].clone()),
        None if files.keys().any(|name| paths::extension(name.as_ref()) == "ctd") => checktestdata(root),
        None => Err(unknown_language(files)),
    }
}

/// DOMjudge's program is `checktestdata`. The Python package of that name installs `pyctd`.
fn checktestdata(root: &Path) -> Result<Arc<Language>> {
    let mut tools = [CHECKTESTDATA, "pyctd"].into_iter();
    let Some(tool) = tools.find(|tool| paths::find_program(root, tool).is_some()) else {
        let cause = "a Checktestdata script, and neither `checktestdata` nor `pyctd` was found on PATH";
        return Err(Error::new(cause).advice("install one, as with `pipx install checktestdata`"));
    };
    let run = vec![tool.into(), "{source}".into()];
    Ok(Arc::new(Language { extensions: vec!["ctd".into()], run, ..Language::custom(CHECKTESTDATA) }))
}

fn unknown_language(files: &ProgramFiles) -> Error {
    match files.keys().map(|name| paths::extension(name.as_ref())).find(|extension| !extension.is_empty()) {
        Some("viva") => Error::new("a VIVA script, which the judge cannot run"),
        Some(extension) => Error::new(format!("no language for .{extension}"))
            .advice("add one under [languages] in judge.toml"),
        None => Error::new("no source file in a known language"),
    }
}

/// For a folder that brings its own `build` or `run`.
pub fn scripted() -> Language {
    let compile = ["sh", "-c", BUILD_SCRIPT, "sh"].map(str::to_owned).into();
    Language { compile, run: vec!["{dir}/run".into()], ..Language::custom("script") }
}

/// The names of the sources that may be linked with `entry`.
pub fn units(files: &ProgramFiles, language: &Language, entry: &str) -> Vec<String> {
    if !language.definition.links_units || !language.built_in {
        return Vec::new();
    }
    files.keys().filter(|name| *name != entry && language.has_extension_of(name.as_ref())).cloned().collect()
}

/// The file to build or run: the one that is named, the only one, the customary one, or the one with `main`.
pub fn entry_of(files: &ProgramFiles, language: &Language, named: Option<&str>) -> Result<String> {
    let mut sources: Vec<_> = files.keys().cloned().collect();
    sources.retain(|name| files.len() == 1 || language.has_extension_of(name.as_ref()));
    if let Some(named) = named
        && let Some(name) = sources.iter().find(|name| is_meant_by(named, name))
    {
        return Ok(name.clone());
    }
    if let [only] = &sources[..] {
        return Ok(only.clone());
    }
    for customary in ["__main__", "main"] {
        if let Some(name) =
            sources.iter().find(|name| paths::stem(name.as_ref()).eq_ignore_ascii_case(customary))
        {
            return Ok(name.clone());
        }
    }
    match sources.into_iter().find(|name| Outline::read(&files[name]).has_main) {
        Some(name) => Ok(name),
        None => {
            Err(Error::new("the judge cannot tell which file starts the program")
                .advice("name that file `main`"))
        }
    }
}

/// An entry point is named by its file, or by its class, such as `app.MainKt` for `Main.kt`.
fn is_meant_by(entry_point: &str, file: &str) -> bool {
    let class = entry_point.rsplit('.').next().unwrap_or(entry_point);
    let stem = paths::stem(file.as_ref());
    file == entry_point || stem == class || stem == class.trim_end_matches("Kt")
}
