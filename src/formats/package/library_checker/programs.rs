//! Its programs include `params.h`, which has to be written, and headers of the repository's `common/`.
//!
//! So each is built from a copy with just the files that it includes, and nothing is written into the package.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::config::Entry;
use crate::formats::package::programs::ProgramOptions;
use crate::formats::package::{PackageReader, staging};
use crate::language::Outline;
use crate::language::package::ProgramFiles;
use crate::model::Source;
use crate::support::error::{Error, Result};
use crate::support::files::write_if_changed;
use crate::support::paths;

const PARAMS: &str = "params.h";
const GRADER: &str = "grader/grader.cpp";
/// Where the headers of `common/` lie in a copy.
const COMMON: &str = "_common";

pub struct ProgramCopier {
    package: PathBuf,
    common: PathBuf,
    params: PathBuf,
}

impl ProgramCopier {
    pub fn new(package: &PackageReader, params: &[Entry]) -> Result<Self> {
        let folder = package.place.folder.clone();
        let mut around = folder.ancestors().map(|above| above.join("common"));
        let Some(common) = around.find(|folder| folder.join("testlib.h").is_file()) else {
            let advice = "keep the package in its repository, or copy common/ beside it";
            return Err(Error::new("no common/testlib.h above it").at(package.label(&folder)).advice(advice));
        };
        let header = params.iter().map(definition).collect::<Result<String>>()?;
        let name = format!("params-{}.h", &blake3::hash(header.as_bytes()).to_hex()[..32]);
        let params = package.project.state.join("programs").join(name);
        write_if_changed(&params, header.as_bytes())
            .map_err(|error| Error::unwritable(params.display(), &error))?;
        Ok(Self { package: folder, common, params })
    }

    /// Most packages have the same checker, which is then built once.
    pub fn helper(&self, package: &PackageReader, path: &Path) -> Result<Source> {
        let mut source = self.program(package, path, "", false)?;
        if source.language.built_in && paths::extension(path) == "cpp" {
            // Drops what it does not use of testlib.h before optimising, which halves the time of the build.
            Arc::make_mut(&mut source.language).compile.push("-fwhole-program".into());
        }
        Ok(source)
    }

    pub fn solution(&self, package: &PackageReader, path: &Path, has_grader: bool) -> Result<Source> {
        self.program(package, path, &package.label(path), has_grader)
    }

    fn program(&self, package: &PackageReader, path: &Path, owner: &str, has_grader: bool) -> Result<Source> {
        let source = package.program(path, ProgramOptions::default())?;
        if paths::extension(path) != "cpp" {
            return Ok(source);
        }
        let mut searched = vec![self.common.clone()];
        searched.extend(has_grader.then(|| self.package.join("grader")));
        let units = [path.to_owned()].into_iter().chain(has_grader.then(|| self.package.join(GRADER)));
        let files = self.with_includes(units.collect(), &searched);
        let folder = staging::staged(package.project, owner, &files, None)?;

        let mut language = source.language;
        let compile = &mut Arc::make_mut(&mut language).compile;
        // As the repository's own script builds them, since the hashes depend on it.
        compile.retain(|word| word != "-DONLINE_JUDGE");
        for word in compile.iter_mut().filter(|word| word.starts_with("-std=")) {
            *word = "-std=c++17".into();
        }
        for headers in &searched {
            compile.extend(["-I".into(), folder.join(self.name(headers)).to_string_lossy().into_owned()]);
        }
        if has_grader {
            compile.push(folder.join(GRADER).to_string_lossy().into_owned());
        }
        let entry = self.name(path);
        let modules = files.keys().filter(|name| **name != entry).map(|name| folder.join(name)).collect();
        Ok(Source { path: folder.join(entry), label: source.label, language, modules })
    }

    /// `pending` and all that they include from the package and from `searched`.
    fn with_includes(&self, mut pending: Vec<PathBuf>, searched: &[PathBuf]) -> ProgramFiles {
        let mut files = ProgramFiles::new();
        let params = self.package.join(PARAMS);
        while let Some(path) = pending.pop() {
            let content = if path == params { &self.params } else { &path };
            if files.insert(self.name(&path), content.clone()).is_some() {
                continue;
            }
            for included in Outline::read(content).imports {
                let folders = [paths::parent(&path)].into_iter().chain(searched.iter().map(PathBuf::as_path));
                let mut places = folders.map(|folder| paths::absolute(folder, included.name.as_ref()));
                let is_ours =
                    |place: &Path| place.starts_with(&self.package) || place.starts_with(&self.common);
                pending.extend(places.find(|place| *place == params || (is_ours(place) && place.is_file())));
            }
        }
        files
    }

    /// Its place in a copy.
    fn name(&self, path: &Path) -> String {
        if path.starts_with(&self.package) {
            paths::label(&self.package, path)
        } else {
            format!("{COMMON}/{}", paths::label(&self.common, path))
        }
    }
}

fn definition(param: &Entry) -> Result<String> {
    let value = match param.string() {
        Ok(text) => format!("\"{text}\""),
        Err(_) => param.parsed(|text| match (text.parse::<i128>(), text.parse::<f64>()) {
            (Ok(whole), _) => Ok(format!("(long long){whole}")),
            (_, Ok(number)) => Ok(format!("{number:?}")),
            _ => Err("write a decimal number or a text"),
        })?,
    };
    Ok(format!("#define {} {value}\n", param.key))
}
