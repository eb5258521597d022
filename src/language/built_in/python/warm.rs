//! Which Python programs can run in a copy of an interpreter that has compiled them.

use std::ffi::OsString;
use std::path::Path;

use crate::language::outline::Outline;
use crate::language::steps::{CommandLine, Run};
use crate::language::text::text_of;
use crate::language::tokens::{self, Syntax, Token};
use crate::language::warm::{Fitness, Host, is_listed};
use crate::support::paths;

const FILE: &str = "judge_host.py";
const COMPILED_FILE: &str = "judge_host.pyc";

pub const HOST: Host = Host {
    file: (FILE, include_str!("hosts/judge_host.py")),
    compile: Some(compile),
    adjust_run,
    forks: true,
    may_judge: true,
    takes_arguments: true,
};

/// The modules that a warm program may import. Importing them leaves nothing that a copy should not share.
const MODULES: &str = "__future__ abc array atexit bisect builtins cmath collections contextlib copy dataclasses \
    datetime decimal enum fractions functools gc graphlib heapq io itertools json math numbers operator os pprint \
    queue random re resource statistics string struct sys textwrap threading time traceback types typing";

/// What the driver of a function imports, and gives to a LeetCode solution.
const DRIVER_MODULES: &str = "__future__ json collections";
const LEETCODE_MODULES: &str = "string re copy random operator math heapq bisect itertools functools typing";

/// These start a process that could outlive the run, run code that is not in the source, or can see the host.
const UNFIT_WORDS: &str = "fork forkpty system popen posix_spawn posix_spawnp spawnl spawnlp spawnv spawnvp \
    __import__ modules orig_argv getppid killpg set_blocking fcntl register_at_fork freeze";

/// All copies share one hash seed, which decides the order of a set. And a program that is wrong only by chance
/// would get a second chance from the new process that follows a warm failure.
const VARYING_WORDS: &str = "set frozenset hash __hash__ eval exec random urandom getpid times getrusage";
const CLOCK_MODULES: &str = "time datetime";
/// A function can use these without importing them.
const IMPLICIT_VARYING_WORDS: &str =
    "datetime date randint randrange shuffle choice choices sample getrandbits uniform";

/// A class starts a host for each student, and compiling it would be a sixth of each start.
fn compile(python: &Path) -> Option<Vec<OsString>> {
    let script = "import py_compile, sys; py_compile.compile(*sys.argv[1:], doraise=True)";
    let words = ["-I", "-S", "-B", "-c", script, FILE, COMPILED_FILE].map(OsString::from);
    Some([&[python.into()], &words[..]].concat())
}

fn adjust_run(run: &Run, folder: &Path, command: &mut CommandLine) -> Fitness {
    let text = text_of(run.source);
    let outline = Outline::of(&text, Syntax::Python);
    let mut modules: Vec<&str> = outline.imports.iter().map(|import| import.name.as_str()).collect();
    let is_function = run.entry != run.source;
    if is_function {
        modules.extend(DRIVER_MODULES.split(' '));
        if outline.has(&["class", "Solution"]) {
            modules.extend(LEETCODE_MODULES.split(' '));
        }
    }
    let tokens = tokens::scan(&text, Syntax::Python);
    if !modules.iter().all(|module| is_known(module, run)) || has_any(&tokens, UNFIT_WORDS) {
        return Fitness::Unfit;
    }
    command.words.pop();
    command.words.extend([folder.join(COMPILED_FILE).into(), run.entry.into()]);
    // A submodule would become visible to a program that has not imported it yet.
    command.words.extend(modules.iter().map(|module| top_of(module).into()));
    let varies = has_any(&tokens, VARYING_WORDS)
        || makes_a_set(&tokens)
        || modules.iter().any(|module| is_listed(module, CLOCK_MODULES))
        || (is_function && has_any(&tokens, IMPLICIT_VARYING_WORDS));
    if varies { Fitness::SearchOnly } else { Fitness::Fit }
}

fn top_of(module: &str) -> &str {
    module.split('.').next().unwrap_or(module)
}

fn is_known(module: &str, run: &Run) -> bool {
    let top = top_of(module);
    let mut folders =
        run.search.first.iter().map(|folder| folder.as_path()).chain([paths::parent(run.source)]);
    is_listed(top, MODULES)
        && !folders.any(|folder| folder.join(top).with_extension("py").exists() || folder.join(top).is_dir())
}

/// Strings count too, since one may be formatted with code.
fn has_any(tokens: &[Token], list: &str) -> bool {
    let mut words = tokens.iter().flat_map(|token| token.text.split(|it| !tokens::is_word_character(it)));
    words.any(|word| word.len() > 2 && is_listed(word, list))
}

/// Whether it writes a set in braces, or combines the keys or items of a dictionary into one.
fn makes_a_set(tokens: &[Token]) -> bool {
    // For each open bracket, whether it is a brace that may still be a set.
    let mut open = Vec::new();
    let mut has_operator = false;
    let mut has_view = false;
    for (at, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" => open.push(false),
            "{" => open.push(tokens::word(tokens, at + 1) != "}"),
            ":" => {
                if let Some(may_be_set) = open.last_mut() {
                    *may_be_set = false;
                }
            }
            ")" | "]" | "}" if open.pop() == Some(true) => return true,
            "&" | "|" | "^" | "-" => has_operator = true,
            "keys" | "items" => has_view |= !is_only_iterated(tokens, at),
            _ => {}
        }
    }
    has_view && has_operator
}

/// Whether the call at `at` is like `in d.items():` or `sorted(d.keys())`.
fn is_only_iterated(tokens: &[Token], at: usize) -> bool {
    let before = at.checked_sub(3).map_or("", |start| tokens[start].text);
    let after = tokens::word(tokens, at + 3);
    let is_argument =
        before == "(" && at >= 4 && is_listed(tokens[at - 4].text, "sorted list min max sum len");
    (before == "in" || is_argument) && !["&", "|", "^", "-"].contains(&after)
}
