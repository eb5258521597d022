//! Python, under CPython or PyPy.

mod bundle;
mod explain;
mod namesakes;
pub mod package;
mod standard;
mod warm;

use crate::language::definition::{Definition, Driver, PLAIN, Sign, Template};
use crate::language::steps::{CommandLine, Original, Run, Staged};
use crate::language::tokens::Syntax;
use crate::support::error::{Error, Result};
use crate::support::paths;

pub const PYTHON: Definition = Definition {
    id: "python",
    extensions: "py py3",
    run: if cfg!(windows) { "py -X utf8 -B {source}" } else { "python3 -X utf8 -B {source}" },
    syntax: Syntax::Python,
    template: Some(Template {
        file: "main.py",
        text: include_str!("main.py.in"),
        sum: "a, b = map(int, read().split())\nprint(a + b)",
    }),
    driver: Some(Driver {
        wrap: |source, callee| {
            Staged::script("judge_driver.py", include_str!("drivers/driver.py"), source, callee)
        },
        starter: ("main.py", "def NAME(n):\n    return n\n"),
    }),
    bundle: bundle::inline,
    install: "Python 3",
    // Only python.org's installer brings `py`.
    fallbacks: &[("py", "python")],
    own_path_flags: &["-X", "utf8", "-c", "import sys; print(sys.executable)"],
    // `py`, the Store's alias and a virtual environment's `python` are all launchers.
    has_windows_launcher: true,
    etc_prefixes: &["python", "pypy"],
    stage,
    syntax_check: &["-X", "utf8", "-I", "-S", "-W", "ignore", "-c", SYNTAX_CHECK],
    env: &[
        // As on AtCoder.
        ("PYTHONINTMAXSTRDIGITS", "0"),
        // One would hide a missing flush, and the other would remove a checker's assertions.
        ("PYTHONUNBUFFERED", ""),
        ("PYTHONOPTIMIZE", ""),
        ("PYTHONINSPECT", ""),
        ("PYTHONIOENCODING", ""),
        ("PYTHONWARNINGS", ""),
        ("PYTHONDEVMODE", ""),
        ("PYTHONSAFEPATH", ""),
        ("PYTHON_COLORS", "0"),
    ],
    declares_encoding: true,
    search_variable: Some("PYTHONPATH"),
    importable: &["pyc", "pyd", "so"],
    implied_files: &["__init__"],
    run_variables: &["PYTHONPATH"],
    adjust_run,
    crashes: &[
        (Sign::MissingLibrary, "No module named "),
        (Sign::OutOfMemory, "\nMemoryError"),
        (Sign::RecursionLimit(RECURSION_HINT), "RecursionError"),
        (Sign::DeadThread, "Exception in thread "),
        (Sign::Uncaught, "Traceback (most recent call last)"),
        (Sign::Uncaught, "^\nSyntaxError: "),
        (Sign::DeadThread, "Exception ignored in thread "),
        (Sign::DeadThread, "Process Process-"),
        (Sign::DeadThread, "Task exception was never retrieved"),
        (Sign::Frame, "  File \""),
        (Sign::Frame, "  |   File \""),
        (Sign::CannotStart, "Fatal Python error: init"),
        (Sign::CannotStart, "Fatal Python error: Failed to import"),
        (Sign::Rejection, "AssertionError"),
        (Sign::Rejection, "ValueError"),
    ],
    package_name: Some("python3"),
    explain: explain::EXPLAIN,
    host: Some(warm::HOST),
    ..PLAIN
};

pub const PYPY: Definition = Definition {
    id: "pypy",
    run: "pypy3 -X utf8 -B {source}",
    install: "PyPy 3 (the package pypy3)",
    ci_package: Some("pypy3"),
    ..PYTHON
};

const RECURSION_HINT: &str = "Python limits the depth of recursion; allow more calls with sys.setrecursionlimit(10**6). \
    In Python 3.12 and 3.13 that does not help a function with @cache, so keep its results in a dict";

const SYNTAX_CHECK: &str =
    "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// Lists the standard modules that files beside the source must not hide. The site script reads it.
const HIDDEN_MODULES: &str = "site/hidden.txt";
const SITE_SCRIPT: &str = "site/sitecustomize.py";

fn stage(source: &Original, staged: &mut Staged) -> Result<()> {
    let has_modules =
        source.modules.iter().any(|module| paths::extension(module) == "py" && module != source.path);
    let may_hide_its_end = ["threading", "traceback", "logging"].iter().any(|it| source.text.contains(it));
    let hidden = namesakes::hidden_modules(source.path, source.modules);
    if !hidden.is_empty() {
        staged.add(HIDDEN_MODULES, hidden.join(" "));
    }
    if has_modules || !hidden.is_empty() || may_hide_its_end || may_import_own_module(source.text) {
        staged.add(SITE_SCRIPT, concat!(include_str!("lookups.py"), include_str!("sitecustomize.py")));
    } else {
        staged.add(SITE_SCRIPT, include_str!("lookups.py"));
    }
    require_known_encoding(source)
}

fn may_import_own_module(text: &str) -> bool {
    let outline = crate::language::Outline::of(text, Syntax::Python);
    let mut tops = outline.imports.iter().filter_map(|import| import.name.split('.').next());
    tops.any(|top| !standard::is_standard(top) || ["importlib", "runpy"].contains(&top))
        || outline.has(&["__import__"])
        || outline.has(&["exec", "("])
}

/// Python will not run a file in an undeclared encoding, yet `compile` lets the comments of one through.
fn require_known_encoding(source: &Original) -> Result<()> {
    let Err(error) = str::from_utf8(source.bytes) else { return Ok(()) };
    let has_bom = source.is_utf16() || source.bytes.starts_with(b"\xef\xbb\xbf");
    let text = String::from_utf8_lossy(source.bytes);
    let is_declared = text.lines().take(2).any(|line| line.contains("coding:") || line.contains("coding="));
    if !source.built_in || has_bom || is_declared {
        return Ok(());
    }
    let line = source.bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
    Err(Error::new("not UTF-8")
        .at(format!("{}:{line}", source.label))
        .advice("save the file as UTF-8, or name its encoding in a first line such as `# coding: cp949`"))
}

fn adjust_run(run: &Run, command: &mut CommandLine) {
    let home = paths::parent(run.source);
    if run.folder.join(HIDDEN_MODULES).is_file() {
        // `PYTHONPATH` would count before the site script has protected the standard modules.
        command.set("JUDGE_SOURCE_FOLDER", home);
    } else if run.entry.starts_with(run.folder) {
        command.put_first_in_path("PYTHONPATH", home);
    }
    run.search.first.iter().for_each(|folder| command.add_to_path("PYTHONPATH", folder));
    // The site script puts it after Python's own modules, which `PYTHONPATH` cannot.
    command.set("JUDGE_LIBRARY", run.search.last.clone().unwrap_or_default());
    let site_script = run.folder.join(SITE_SCRIPT);
    if site_script.is_file() {
        command.add_to_path("PYTHONPATH", paths::parent(&site_script));
    }
}
