//! All that decides one build: the files to generate, the command, and a key that changes when they do.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::crates::Crates;
use super::toolchain::Toolchain;
use super::{Failure, Request, function, java, reach, system};
use crate::config::Family;
use crate::model::{Project, Source};
use crate::process::{Confinement, Program};
use crate::support::clean::clean_bytes;
use crate::support::files::{explain, hash_file};
use crate::support::paths;
use crate::support::units::{MIB, show_size};

const LARGEST_SOURCE: u64 = 64 * MIB;

const RUST_CHECKS: &str = "-Coverflow-checks=on -Cdebug-assertions=on";
const C_CHECKS: &str = if cfg!(windows) {
    // MinGW-w64 has no sanitizer libraries, and these checks need none.
    "-g -O1 -fsanitize=undefined -fsanitize-undefined-trap-on-error -D_GLIBCXX_ASSERTIONS"
} else {
    "-g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS \
    -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"
};

/// These change where compilers look for included files.
const SEARCH_PATHS: &[&str] =
    &["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "CLASSPATH", "GOFLAGS"];

/// The cleaned copy of a script that its driver loads.
const SCRIPT_SNAPSHOT: &str = "solution.txt";

pub const NODE_PRELUDE: &str = "judge_prelude.cjs";
const NODE_CHECK: &str = "judge_syntax.cjs";

const PYTHON_CHECK: &str =
    "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

pub struct Recipe<'a> {
    pub project: &'a Project,
    pub request: Request<'a>,
    pub toolchain: &'a Toolchain,
    pub crates: &'a Crates,
    /// Written into the build folder: a driver, or a copy of a source that the compiler would refuse as it is.
    files: Vec<(String, Vec<u8>)>,
    /// Which of `files` takes the source's place.
    entry: Option<String>,
    /// Modules that the compiler must be told of.
    companions: Vec<PathBuf>,
    /// The files that `key` covers.
    pub inputs: Vec<PathBuf>,
    pub key: String,
    /// Whether the source is in neither UTF-8 nor UTF-16.
    pub has_legacy_encoding: bool,
    source_hash: blake3::Hash,
}

impl<'a> Recipe<'a> {
    pub fn new(
        project: &'a Project,
        request: Request<'a>,
        toolchain: &'a Toolchain,
        crates: &'a Crates,
    ) -> Result<Self, Failure> {
        let source = request.source;
        let language = &source.language;
        let content = read_source(source)?;
        let mut recipe = Self {
            project,
            request: Request { checked: request.checked && language.family.is_native(), ..request },
            toolchain,
            crates,
            files: Vec::new(),
            entry: None,
            companions: if request.function.is_none() && language.built_in {
                companions(source)
            } else {
                Vec::new()
            },
            inputs: vec![source.path.clone()],
            key: String::new(),
            has_legacy_encoding: str::from_utf8(&clean_bytes(&content)).is_err(),
            source_hash: blake3::hash(&content),
        };
        recipe.stage(&content)?;
        if language.family == Family::JavaScript {
            recipe.files.push((NODE_PRELUDE.into(), include_bytes!("prelude.js").into()));
            recipe.files.push((NODE_CHECK.into(), include_bytes!("syntax.js").into()));
        }
        recipe.inputs.extend(recipe.companions.iter().cloned());
        recipe
            .inputs
            .extend(language.compile.iter().skip(1).filter_map(|word| script_named(&project.root, word)));
        // Other compilers do not say which files they read.
        let tells = language.built_in && !matches!(language.family, Family::Go | Family::Java);
        if !language.compile.is_empty() && !tells {
            recipe.inputs.extend(reach::reachable_files(project, source));
        }

        let mut key = blake3::Hasher::new();
        let searched: Vec<_> = SEARCH_PATHS.iter().map(env::var_os).collect();
        let command = (&language.compile, &project.config.rust.edition, recipe.request.checked, searched);
        key.update(
            format!("{:?}", (env!("CARGO_PKG_VERSION"), command, &toolchain.identity, &crates.stamps))
                .as_bytes(),
        );
        key.update(system::flags(&request, toolchain).concat().as_bytes());
        key.update(recipe.source_hash.as_bytes());
        key.update(recipe.contenders(&source.path).as_bytes());
        for (name, bytes) in &recipe.files {
            key.update(name.as_bytes()).update(blake3::hash(bytes).as_bytes());
        }
        for input in &recipe.inputs[1..] {
            key.update(format!("{} {:?}", project.label(input), hash_file(input).ok()).as_bytes());
        }
        recipe.key = key.finalize().to_string();
        Ok(recipe)
    }

    fn stage(&mut self, content: &[u8]) -> Result<(), Failure> {
        let Source { path, language, .. } = self.request.source;
        let text = || String::from_utf8_lossy(&clean_bytes(content)).into_owned();
        let utf16 = content.starts_with(b"\xff\xfe") || content.starts_with(b"\xfe\xff");
        let extension = paths::extension(path);
        let go_test = language.family == Family::Go && paths::stem(path).ends_with("_test");
        let strict_name = go_test
            || (matches!(language.family, Family::Go | Family::Kotlin)
                && extension != extension.to_lowercase());
        if let Some(name) = self.request.function {
            let wrapped = function::wrap(&language.id, name, path, &text())
                .map_err(|error| Failure::Judge(error.to_string()))?;
            self.files = wrapped.files.into_iter().map(|(name, text)| (name, text.into_bytes())).collect();
            self.entry = Some(wrapped.entry);
            // A driver may gather the files beside the source, and those can be other people's solutions.
            let source = self.request.source;
            let is_foreign = |file: PathBuf| {
                file != *path && file.exists() && (file.is_symlink() || !source.modules.contains(&file))
            };
            self.files.retain(|(name, _)| {
                self.request.fence.is_none()
                    || !name.ends_with(".java")
                    || !is_foreign(path.with_file_name(name))
            });
        } else if language.family == Family::Java || utf16 || strict_name {
            let public_class =
                (language.family == Family::Java).then(|| java::public_class(&text())).flatten();
            let stem =
                public_class.unwrap_or_else(|| if go_test { "main".into() } else { paths::stem(path) });
            let name = format!("{stem}.{}", extension.to_lowercase());
            self.files.push((name.clone(), text().into_bytes()));
            self.entry = Some(name);
        }
        if language.family == Family::Python && language.built_in && !utf16 {
            require_known_encoding(self.request.source, content)?;
            // Python decodes it, as its first lines say.
            let snapshot = self.files.iter_mut().filter(|(name, _)| name == SCRIPT_SNAPSHOT);
            snapshot.for_each(|(_, bytes)| *bytes = clean_bytes(content));
        }
        Ok(())
    }

    /// Changes when a file appears that the compiler would meet on its way to or from `file`.
    pub fn contenders(&self, file: &Path) -> blake3::Hash {
        let contenders = reach::contenders(self.request.source, file);
        let labels: Vec<_> = contenders.iter().map(|path| self.project.label(path)).collect();
        blake3::hash(labels.join("\0").as_bytes())
    }

    pub fn source_is_unchanged(&self) -> bool {
        hash_file(&self.request.source.path).is_ok_and(|hash| hash == self.source_hash)
    }

    /// What the compiler and the program may use, if they are to be confined.
    pub fn confinement(&self) -> Option<Confinement> {
        let (project, source) = (self.project, self.request.source);
        let words = source.language.compile.iter().chain(&source.language.run);
        let scripts: Vec<_> = words.filter_map(|word| script_named(&project.root, word)).collect();
        let tools = self.toolchain.compiler.iter().chain(&self.toolchain.runtime).chain(&scripts);
        Some(self.request.fence?.around(project, source, tools.map(AsRef::as_ref)))
    }

    pub fn write_files(&self, folder: &Path) -> io::Result<()> {
        system::write_headers(&self.request, self.toolchain, folder)?;
        self.files.iter().try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes))
    }

    /// The file that `{source}` stands for.
    pub fn entry(&self, folder: &Path) -> PathBuf {
        self.entry.as_ref().map_or_else(|| self.request.source.path.clone(), |name| folder.join(name))
    }

    /// The command that compiles, or for a script the one that checks its syntax. It runs in the root.
    pub fn compile_command(&self, folder: &Path) -> Option<Program> {
        let Source { path, language, .. } = self.request.source;
        let entry = self.short(&self.entry(folder));
        if language.compile.is_empty() {
            let snapshot = self.request.function.map(|_| self.short(&folder.join(SCRIPT_SNAPSHOT)));
            return self.syntax_check(snapshot.unwrap_or(entry), folder);
        }
        let program = program_path(folder);
        let values = [
            ("source", entry.as_os_str()),
            ("program", program.as_os_str()),
            ("dir", folder.as_os_str()),
            ("edition", self.project.config.rust.edition.as_ref()),
        ];
        let mut words: Vec<_> = language.compile.iter().map(|word| fill(word, &values)).collect();
        if let Some(compiler) = &self.toolchain.compiler {
            words[0] = compiler.into();
        }
        words.splice(1..1, system::flags(&self.request, self.toolchain).into_iter().map(OsString::from));
        words.extend(system::header_flags(&self.request, self.toolchain, folder));
        words.extend(self.companions.iter().map(|module| self.short(module)));
        let checks = |flags: &'static str| {
            flags.split_whitespace().filter(|_| self.request.checked).map(OsString::from)
        };
        let beside = self.short(paths::parent(path));
        match language.family {
            Family::Rust => {
                words.extend(self.crates.arguments.iter().map(OsString::from).chain(checks(RUST_CHECKS)));
                if self.entry.is_some() {
                    // Panics then name the user's file, not the driver's view of it.
                    let remap = |from: &Path, to: &Path| {
                        format!("--remap-path-prefix={}={}", from.display(), to.display())
                    };
                    let staged = Path::new(&self.short(folder)).to_owned();
                    words.extend(
                        [remap(&self.project.root, "".as_ref()), remap(&staged, beside.as_ref())]
                            .map(OsString::from),
                    );
                }
            }
            Family::C | Family::Cpp => {
                // Last in the search, so that a neighbour cannot pass for a standard header.
                words.extend(
                    ["-idirafter".into(), beside]
                        .into_iter()
                        .filter(|_| language.built_in)
                        .chain(checks(C_CHECKS)),
                );
            }
            Family::Java => {
                let others = self.files.iter().filter(|(name, _)| Some(name) != self.entry.as_ref());
                words.extend(others.map(|(name, _)| self.short(&folder.join(name))));
            }
            _ => {}
        }
        let env = if language.family.is_jvm() { java::locale() } else { Vec::new() };
        Some(Program { env, ..Program::new(words) })
    }

    fn syntax_check(&self, file: OsString, folder: &Path) -> Option<Program> {
        let language = Some(&self.request.source.language).filter(|language| language.built_in)?;
        let check: Vec<OsString> = match language.family {
            Family::Python => {
                ["-X", "utf8", "-I", "-S", "-W", "ignore", "-c", PYTHON_CHECK].map(Into::into).into()
            }
            Family::JavaScript => vec![self.short(&folder.join(NODE_CHECK))],
            _ => return None,
        };
        let runtime = self.toolchain.runtime.clone()?.into();
        Some(Program::new([runtime].into_iter().chain(check).chain([file]).collect()))
    }

    /// Relative to the root, so that messages are short, but never so that it could be read as an option.
    fn short(&self, path: &Path) -> OsString {
        let relative = path.strip_prefix(&self.project.root).ok();
        relative
            .filter(|path| path.to_string_lossy().starts_with(char::is_alphanumeric))
            .unwrap_or(path)
            .into()
    }

    /// Puts the user's own paths into a message that names files in the build folder.
    pub fn with_own_paths(&self, message: &str, folder: &Path) -> String {
        let source = self.request.source;
        let message =
            message.replace(&format!("{}{}", self.project.root.display(), std::path::MAIN_SEPARATOR), "");
        let copy = if self.request.function.is_some() {
            folder.join(paths::file_name(&source.path))
        } else {
            self.entry(folder)
        };
        let own = |message: String, copy: &PathBuf| {
            message.replace(&*self.short(copy).to_string_lossy(), &source.label)
        };
        [copy, folder.join(SCRIPT_SNAPSHOT)].iter().fold(message, own)
    }
}

pub fn program_path(folder: &Path) -> PathBuf {
    folder.join(format!("program{}", env::consts::EXE_SUFFIX))
}

/// A word of a command that names a file of the workspace, such as a wrapper script.
pub fn script_named(root: &Path, word: &str) -> Option<PathBuf> {
    Some(root.join(word)).filter(|path| word.contains(['.', '/']) && !word.contains('{') && path.is_file())
}

/// Replaces each `{name}` in one pass, so that braces in a path stay as they are.
pub fn fill(word: &str, values: &[(&str, &std::ffi::OsStr)]) -> OsString {
    let mut parts = word.split('{');
    let mut filled = OsString::from(parts.next().unwrap_or(""));
    for part in parts {
        let known = part
            .split_once('}')
            .and_then(|(name, rest)| Some((values.iter().find(|value| value.0 == name)?.1, rest)));
        let (value, rest) = known.unwrap_or(("{".as_ref(), part));
        filled.push(value);
        filled.push(rest);
    }
    filled
}

fn read_source(source: &Source) -> Result<Vec<u8>, Failure> {
    let unreadable = |error| Failure::Judge(format!("{}: cannot be read: {}", source.label, explain(&error)));
    if fs::metadata(&source.path).map_err(unreadable)?.len() > LARGEST_SOURCE {
        return Err(Failure::Compile(format!(
            "the source is larger than {}; shorten it",
            show_size(LARGEST_SOURCE)
        )));
    }
    fs::read(&source.path).map_err(unreadable)
}

/// Python will not run a file in an undeclared encoding, yet `compile` lets the comments of one through.
fn require_known_encoding(source: &Source, content: &[u8]) -> Result<(), Failure> {
    let Err(error) = str::from_utf8(content) else { return Ok(()) };
    let declares = |line: &str| line.contains("coding:") || line.contains("coding=");
    if content.starts_with(b"\xef\xbb\xbf") || String::from_utf8_lossy(content).lines().take(2).any(declares)
    {
        return Ok(());
    }
    let line = content[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
    Err(Failure::Compile(format!(
        "{}:{line}: not UTF-8; save the file as UTF-8, or name its encoding in a first line such as `# coding: cp949`",
        source.label
    )))
}

/// In these languages the files of a folder form one program. One with its own `main` is another program.
fn companions(source: &Source) -> Vec<PathBuf> {
    let entry_point = match source.language.family {
        Family::Java => "void main(",
        Family::Kotlin => "fun main(",
        Family::Go => "func main(",
        _ => return Vec::new(),
    };
    let fits = |module: &&PathBuf| {
        module.extension() == source.path.extension()
            && (source.language.family != Family::Go || module.parent() == source.path.parent())
            && fs::read(module)
                .is_ok_and(|text| memchr::memmem::find(&text, entry_point.as_bytes()).is_none())
    };
    source.modules.iter().filter(fits).cloned().collect()
}
