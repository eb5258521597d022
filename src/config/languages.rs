//! Languages as rows of data: the built-in ones, and those that `judge.toml` adds or changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::document::Entry;
use crate::support::names::suggest;
use crate::support::paths;

/// Which built-in knowledge applies: how to find included files, name a main class, and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Rust,
    C,
    Cpp,
    Python,
    Java,
    Kotlin,
    JavaScript,
    Go,
    Other,
}

impl Family {
    /// Whether mistakes such as overflow pass unnoticed unless the build adds checks.
    pub fn is_native(self) -> bool {
        matches!(self, Self::Rust | Self::C | Self::Cpp)
    }

    pub fn is_jvm(self) -> bool {
        matches!(self, Self::Java | Self::Kotlin)
    }
}

#[derive(Clone, Debug)]
pub struct Language {
    pub id: String,
    pub family: Family,
    pub extensions: Vec<String>,
    /// Empty where there is nothing to compile.
    pub compile: Vec<String>,
    pub run: Vec<String>,
    /// Whether the commands are still the built-in ones.
    pub built_in: bool,
    /// What to install when the toolchain is missing.
    pub install: &'static str,
}

impl Language {
    /// The compiler and the runtime, each absent where its command is empty or starts with a placeholder.
    /// The error says which was not found, and what to do.
    pub fn tools(&self, root: &Path) -> Result<[Option<PathBuf>; 2]> {
        let locate = |command: &[String]| {
            let Some(word) = command.first().filter(|word| !word.contains('{')) else { return Ok(None) };
            // Only python.org's installer brings `py`.
            let mut names = [word.as_str()].into_iter().chain((word == "py").then_some("python"));
            let found = names.find_map(|name| paths::find_program(root, name));
            found.map(Some).ok_or_else(|| anyhow!("`{word}` was not found on PATH; {}", self.remedy()))
        };
        Ok([locate(&self.compile)?, locate(&self.run)?])
    }

    /// What to do about a toolchain that is missing or broken.
    pub fn remedy(&self) -> String {
        let what = if self.built_in { self.install } else { "it" };
        format!("install {what}, or change [languages.{}] in judge.toml", self.id)
    }
}

struct Row {
    id: &'static str,
    family: Family,
    extensions: &'static str,
    compile: &'static str,
    run: &'static str,
    install: &'static str,
}

const PLACEHOLDERS: &[&str] = &[
    "source",
    "program",
    "dir",
    "class",
    "edition",
    "memory_mib",
    "heap_mib",
    "start_heap_mib",
    "young_mib",
    "stack_kib",
];

/// `{jvm}` stands for these. A small young generation leaves most of the heap for one large array.
/// The JVM's own log would go to stdout; Java 8 has none, nor the option that turns it off.
const JVM: &str = "java -XX:+UseSerialGC -XX:-UsePerfData -Xms{start_heap_mib}m -Xmx{heap_mib}m -Xmn{young_mib}m \
    -XX:MinHeapFreeRatio=15 -Xss{stack_kib}k -DONLINE_JUDGE=true -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8 \
    -Duser.language=en -Duser.country=US -XX:+IgnoreUnrecognizedVMOptions -Xlog:disable";

const PYTHON: &str = if cfg!(windows) { "py -X utf8 -B {source}" } else { "python3 -X utf8 -B {source}" };

/// Where two rows share an extension, the earlier one has it unless `language` says otherwise.
const ROWS: &[Row] = &[
    Row {
        id: "rust",
        family: Family::Rust,
        extensions: "rs",
        compile: "rustc --edition {edition} --crate-name solution -C opt-level=3 -C strip=debuginfo -A warnings \
            --emit=link,dep-info -o {program} {source}",
        run: "{program}",
        install: "Rust, from https://rustup.rs",
    },
    Row {
        id: "c",
        family: Family::C,
        extensions: "c",
        compile: "gcc -std=gnu17 -O2 -w -DONLINE_JUDGE -MD -MF {dir}/program.d -o {program} -x c {source} -lm -pthread",
        run: "{program}",
        install: "GCC (the package gcc, the Xcode command line tools, or MinGW-w64)",
    },
    Row {
        id: "cpp",
        family: Family::Cpp,
        extensions: "cpp cc cxx c++ C",
        compile: "g++ -std=gnu++20 -O2 -w -DONLINE_JUDGE -MD -MF {dir}/program.d -o {program} -x c++ {source} -pthread",
        run: "{program}",
        install: "G++ (the package g++, the Xcode command line tools, or MinGW-w64)",
    },
    Row {
        id: "python",
        family: Family::Python,
        extensions: "py py3",
        compile: "",
        run: PYTHON,
        install: "Python 3",
    },
    Row {
        id: "pypy",
        family: Family::Python,
        extensions: "py py3",
        compile: "",
        run: "pypy3 -X utf8 -B {source}",
        install: "PyPy 3 (the package pypy3)",
    },
    Row {
        id: "java",
        family: Family::Java,
        extensions: "java",
        compile: "javac -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -encoding UTF-8 -nowarn -d {dir} {source}",
        run: "{jvm} -cp {dir} {class}",
        install: "a JDK (such as the package default-jdk)",
    },
    Row {
        id: "kotlin",
        family: Family::Kotlin,
        extensions: "kt",
        compile: "kotlinc -nowarn -include-runtime -d {dir}/program.jar {source}",
        run: "{jvm} -jar {dir}/program.jar",
        install: "the Kotlin compiler and a JDK",
    },
    Row {
        id: "javascript",
        family: Family::JavaScript,
        extensions: "js mjs cjs",
        compile: "",
        run: "node --stack-size={stack_kib} --max-old-space-size={heap_mib} {source}",
        install: "Node.js",
    },
    Row {
        id: "go",
        family: Family::Go,
        extensions: "go",
        compile: "go build -o {program} {source}",
        run: "{program}",
        install: "Go",
    },
];

#[derive(Clone, Debug)]
pub struct Languages(Vec<Arc<Language>>);

impl Default for Languages {
    fn default() -> Self {
        let words = |text: &str| text.replace("{jvm}", JVM).split_whitespace().map(str::to_owned).collect();
        let language = |row: &Row| Language {
            id: row.id.to_owned(),
            family: row.family,
            extensions: words(row.extensions),
            compile: words(row.compile),
            run: words(row.run),
            built_in: true,
            install: row.install,
        };
        Self(ROWS.iter().map(language).map(Arc::new).collect())
    }
}

impl Languages {
    /// The error is advice on what to write instead.
    pub fn by_id(&self, id: &str) -> Result<&Arc<Language>> {
        self.0.iter().find(|language| language.id.eq_ignore_ascii_case(id)).ok_or_else(|| {
            let ids: Vec<_> = self.0.iter().map(|language| language.id.as_str()).collect();
            anyhow!(suggest(id, ids.iter().copied(), &format!("the languages are {}", ids.join(", "))))
        })
    }

    /// The language of a file, by its extension. `preferred` settles a shared one.
    pub fn of(&self, path: &Path, preferred: Option<&str>) -> Option<&Arc<Language>> {
        let extension = paths::extension(path);
        // The exact spelling comes first, since `.C` is C++.
        [extension.to_owned(), extension.to_lowercase()].iter().find_map(|extension| {
            let matching = || self.0.iter().filter(|language| language.extensions.contains(extension));
            matching().find(|language| Some(language.id.as_str()) == preferred).or_else(|| matching().next())
        })
    }

    /// Adds or changes a row from `[languages.ID]`.
    pub(super) fn apply(&mut self, row: &Entry) -> Result<()> {
        let position = self.0.iter().position(|language| language.id.eq_ignore_ascii_case(row.key));
        let mut language = position.map(|position| Language::clone(&self.0[position])).unwrap_or(Language {
            id: row.key.to_owned(),
            family: Family::Other,
            extensions: Vec::new(),
            compile: Vec::new(),
            run: Vec::new(),
            built_in: false,
            install: "",
        });
        for entry in row.table()? {
            match entry.key {
                "extensions" => {
                    let words = entry.word_or_words()?;
                    language.extensions =
                        words.iter().map(|word| word.trim_start_matches('.').to_owned()).collect();
                }
                "compile" => language.compile = command(&entry)?,
                "run" => language.run = command(&entry)?,
                _ => return Err(entry.unknown_key(&["extensions", "compile", "run"])),
            }
            language.built_in &= entry.key == "extensions";
        }
        if language.run.is_empty() && !language.compile.is_empty() {
            language.run = vec!["{program}".into()];
        }
        if language.run.is_empty() || (position.is_none() && language.extensions.is_empty()) {
            let advice =
                suggest(row.key, ROWS.iter().map(|row| row.id), r#"such as ["rb"] and ["ruby", "{source}"]"#);
            return Err(row.error(&format!("language `{}` needs `extensions` and `run`; {advice}", row.key)));
        }
        match position {
            Some(position) => self.0[position] = Arc::new(language),
            None => self.0.push(Arc::new(language)),
        }
        Ok(())
    }
}

fn command(entry: &Entry) -> Result<Vec<String>> {
    let words = entry.words()?;
    let braced =
        words.iter().flat_map(|word| word.split('{').skip(1)).filter_map(|rest| rest.split_once('}'));
    for (name, _) in braced {
        // Braces that look nothing like a placeholder may be part of a script.
        let meant = crate::support::names::nearest(name, PLACEHOLDERS.iter().copied());
        if let Some(meant) = meant.filter(|meant| *meant != name && name.chars().all(char::is_alphanumeric)) {
            return Err(entry.error(&format!("unknown placeholder {{{name}}}; did you mean {{{meant}}}?")));
        }
    }
    Ok(words)
}
