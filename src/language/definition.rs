//! The form that each language fills in. What it leaves out comes from `PLAIN`.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use super::bundle::Bundler;
use super::function::Callee;
use super::steps::{CommandLine, Compile, Original, Precompile, PrecompileRequest, Run, Staged};
use super::tokens::Syntax;
use super::trace::{FailureTools, NO_TOOLS};
use super::warm::{Host, WarmCompiler};
use crate::support::error::Result;

type Words = &'static [&'static str];
type Precompiler = fn(&PrecompileRequest) -> Option<Precompile>;
type Pairs = &'static [(&'static str, &'static str)];

pub struct Definition {
    pub id: &'static str,
    /// These three are split at spaces, and `judge.toml` can replace them.
    pub extensions: &'static str,
    pub compile: &'static str,
    pub run: &'static str,
    /// Whether a language that `judge.toml` defines takes its ID or its extensions from it.
    pub gives_way: bool,
    pub syntax: Syntax,
    pub template: Option<Template>,
    pub driver: Option<Driver>,
    /// A second command, for a driver that is written in another language.
    pub driver_compile: &'static str,
    /// Joins the text of a source with the local files that it uses.
    pub bundle: fn(&mut Bundler, &Path) -> Result<String>,

    // The toolchain.
    /// What to install when it is missing.
    pub install: &'static str,
    /// The Debian package, where GitHub's runners lack it.
    pub ci_package: Option<&'static str>,
    /// Programs, each with the one to try if it is missing.
    pub fallbacks: Pairs,
    /// Programs that may stand in for several versions, each with the flag that asks which one answers.
    pub version_flags: Pairs,
    /// Likewise, for programs that start so slowly that only a script of their name is asked.
    pub slow_version_flags: Pairs,
    /// Programs, each with the file above its `bin` folder that names the version. One that has it is not asked.
    pub release_files: Pairs,
    /// Compilers whose stand-in needs the user's home, each with the flag that prints where the real one is installed.
    pub home_flags: Pairs,
    /// Version managers that a compiler may be a link to, each with the command that prints the real one's path.
    pub managers: Pairs,
    /// Makes the runtime print its own path.
    pub own_path_flags: Words,
    pub has_windows_launcher: bool,
    /// How the names start of what the runtime reads under `/etc`.
    pub etc_prefixes: Words,
    /// A folder that one of its tools needs, and that is not the one above that tool's `bin`.
    pub installation: fn(&Path) -> Option<PathBuf>,

    // Building.
    /// Adds the files that the build needs besides the source. An error is a compile error.
    pub stage: fn(&Original, &mut Staged) -> Result<()>,
    /// Goes right after the compiler's name.
    pub leading_flags: fn(&Compile) -> Vec<OsString>,
    /// Goes after the compile command.
    pub compile_flags: fn(&Compile) -> Vec<OsString>,
    /// Takes the text and the path of the file to compile, and the whole command.
    pub precompile: Option<Precompiler>,
    /// For `watch`. It is used only with the built-in commands.
    pub warm_compiler: Option<WarmCompiler>,
    /// For `--checked`. Only native languages have them, where mistakes such as overflow pass unnoticed.
    pub checked_flags: &'static str,
    /// Given to the runtime, before the file, where there is nothing to compile.
    pub syntax_check: Words,
    /// The standards to try where none is set, newest first.
    pub standards: &'static [Standard],
    /// The files that the compiler looks for in its working folder and above. It then runs in the source's folder.
    pub project_files: Words,
    /// Set for the compiler and for the program. An empty value keeps the shell's own from changing a verdict.
    pub env: Pairs,
    /// Whether it links the crates of `[rust.dependencies]`.
    pub uses_crates: bool,
    /// Whether a source can name its own encoding.
    pub declares_encoding: bool,
    /// What the compiler says when the machine, not the source, is at fault; and the next step.
    pub machine_faults: Pairs,

    // Which files a source uses.
    /// Whether the built-in compile command reads only what it is given, or lists what it read.
    pub inputs_are_known: bool,
    /// The files that compete for the names which a file uses or goes by, when these folders are searched too.
    /// A compiler tells which files it read, but not where a new one would have got in their way.
    pub shadowing_files: fn(&Path, &[PathBuf]) -> Vec<PathBuf>,
    /// The variable that adds folders to the search for imports.
    pub search_variable: Option<&'static str>,
    /// Extensions, besides its own, of the files that it imports by bare name.
    pub importable: Words,
    /// The stems of files that are loaded for their folder's sake, without being named.
    pub implied_files: Words,
    /// Whether an import takes all the files of a folder.
    pub imports_folders: bool,
    /// Environment variables that change what is built.
    pub build_variables: Words,
    /// Those that change what the runtime loads or how it behaves.
    pub run_variables: Words,

    // Running.
    pub adjust_run: fn(&Run, &mut CommandLine),
    /// Whether the runtime gives the program a stack larger than the system allows a first thread.
    pub makes_own_stack: bool,
    /// Makes the runtime check `assert`, where it would not. A helper may reject an output that way.
    pub assertion_flag: Option<&'static str>,
    pub crashes: &'static [(Sign, &'static str)],
    pub explain: FailureTools,
    /// For warm runs. It is used only with the built-in commands.
    pub host: Option<Host>,

    // Contest packages.
    /// Its name there, if that is not its ID.
    pub package_name: Option<&'static str>,
    /// Whether the sources of a program's folder are compiled apart and linked.
    pub links_units: bool,
}

/// A version of a language.
#[derive(Clone, Copy, PartialEq)]
pub struct Standard {
    /// What `{standard}` or `{edition}` stands for in the compile command.
    pub word: &'static str,
    pub name: &'static str,
}

#[derive(Clone, Copy)]
pub struct Template {
    pub file: &'static str,
    /// Has a comment line that says `Solve it here.`
    pub text: &'static str,
    /// The lines that make it add two numbers.
    pub sum: &'static str,
}

/// Makes a function-style solution an ordinary program: one JSON argument a line on stdin, the JSON result on
/// stdout, and all that the solution prints on stderr. A line `---` starts another case, and only the last is answered.
#[derive(Clone, Copy)]
pub struct Driver {
    pub wrap: fn(&Original, &Callee) -> Result<Staged>,
    /// The file name and text of a new solution, whose function is called `NAME`.
    pub starter: (&'static str, &'static str),
}

/// What a text on stderr says about how a program ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    /// An allocation failed, or the heap, which the limit sizes, is full.
    OutOfMemory,
    StackOverflow,
    /// The runtime's own count of calls ran out. Holds a hint.
    RecursionLimit(&'static str),
    /// A panic's place follows, and its message is on the next line.
    Panic,
    /// Starts a line when a thread dies, after which the exit code may still be 0.
    DeadThread,
    /// Failing those two, its line says why the program gave up. The most telling come first.
    LastWords,
    /// An exception ended the program with exit code 1, just as a checker's rejection does.
    Uncaught,
    /// Ends the program with a code of its own. A validator may mean it, but no checker.
    Fatal,
    /// Starts a line of a real trace, which a message that only repeats a sign lacks.
    Frame,
    /// The runtime gave up before the program's first line.
    CannotStart,
    /// The compiler or the runtime cannot find a package, a module or a header.
    MissingLibrary,
    /// An exception by which a validator says no.
    Rejection,
    /// Likewise, where a signal ends the validator.
    FailedAssertion,
}

/// Also all that is known of a language that `judge.toml` adds.
pub const PLAIN: Definition = Definition {
    id: "",
    extensions: "",
    compile: "",
    run: "{program}",
    gives_way: false,
    syntax: Syntax::Unknown,
    template: None,
    driver: None,
    driver_compile: "",
    bundle: |bundler, path| bundler.refuse_imports(path),
    install: "",
    ci_package: None,
    fallbacks: &[],
    version_flags: &[],
    slow_version_flags: &[],
    release_files: &[],
    home_flags: &[],
    managers: &[],
    own_path_flags: &[],
    has_windows_launcher: false,
    etc_prefixes: &[],
    installation: |_| None,
    stage: |_, _| Ok(()),
    leading_flags: |_| Vec::new(),
    compile_flags: |_| Vec::new(),
    precompile: None,
    warm_compiler: None,
    checked_flags: "",
    syntax_check: &[],
    standards: &[],
    project_files: &[],
    env: &[],
    uses_crates: false,
    declares_encoding: false,
    machine_faults: &[],
    inputs_are_known: false,
    shadowing_files: |_, _| Vec::new(),
    search_variable: None,
    importable: &[],
    implied_files: &[],
    imports_folders: false,
    build_variables: &[],
    run_variables: &[],
    adjust_run: |_, _| {},
    makes_own_stack: false,
    assertion_flag: None,
    crashes: &[],
    explain: NO_TOOLS,
    host: None,
    package_name: None,
    links_units: false,
};

/// Without the addresses of its functions, which differ from run to run.
impl fmt::Debug for Definition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.id)
    }
}
