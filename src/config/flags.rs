//! The flags that can change a verdict. They travel as one value, and are laid over each problem as it is loaded.
//!
//! To add one, add a field. The compiler then asks for it in `Flags::words`, which gives the `rerun` command,
//! and in `Settings::lay_over` or `formats::given`, from where it reaches everything else.

use std::path::PathBuf;
use std::time::Duration;

use compare::Mode;

use super::keys::{mode_name, parse_mode};
use super::limits::{parse_memory_limit, parse_relative_tolerance, parse_time_limit};
use super::sites::Site;
use crate::support::units::MIB;

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct Flags {
    /// The limit on CPU time for each case, such as 500ms or 1.5s
    #[arg(short, long, value_name = "TIME", value_parser = parse_time_limit, help_heading = "How to judge")]
    pub time_limit: Option<Duration>,
    /// The limit on memory for each case, such as 256MiB
    #[arg(short, long, value_name = "SIZE", value_parser = parse_memory_limit, help_heading = "How to judge")]
    pub memory_limit: Option<u64>,
    /// How to compare answers: lines, exact, tokens, unordered, json, or none (do not compare)
    #[arg(long, value_name = "MODE", value_parser = parse_mode, help_heading = "How to judge")]
    pub compare: Option<Mode>,
    /// Allow this absolute or relative error in numbers, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = parse_relative_tolerance, help_heading = "How to judge")]
    pub tolerance: Option<f64>,
    /// Treat upper-case and lower-case letters as equal
    #[arg(long, help_heading = "How to judge")]
    pub ignore_case: bool,
    /// Use the rules of a site: codeforces, atcoder, baekjoon, none, ...
    #[arg(long, value_name = "ID", value_parser = Site::parse, help_heading = "How to judge")]
    pub site: Option<&'static Site>,
    /// Use this checker instead of the problem's own
    #[arg(long, value_name = "FILE", help_heading = "How to judge")]
    pub checker: Option<PathBuf>,
    /// Use this interactor instead of the problem's own
    #[arg(long, value_name = "FILE", help_heading = "How to judge")]
    pub interactor: Option<PathBuf>,
    /// The language to use when two have the same file extension, such as pypy for .py
    #[arg(long, value_name = "ID", help_heading = "How to judge")]
    pub lang: Option<String>,
    /// Build with checks for overflow and memory errors, and raise the limits
    #[arg(long, help_heading = "How to judge")]
    pub checked: bool,
    /// Define LOCAL in place of ONLINE_JUDGE, to turn on your debug code
    #[arg(long, help_heading = "How to judge")]
    pub local: bool,
    /// Build and run solutions in a sandbox, which protects your files (Linux only)
    #[arg(long, help_heading = "How to judge")]
    pub sandbox: bool,
    /// Do not use the sandbox, not even for students' submissions
    #[arg(long, conflicts_with = "sandbox", help_heading = "How to judge")]
    pub no_sandbox: bool,
    /// Only the commands that make inputs offer these, so those commands fill them in.
    #[arg(skip)]
    pub files: SearchFiles,
}

/// Files in place of the problem's own, as they were typed.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct SearchFiles {
    /// Take the right answers from this slow, correct solution [default: the problem's brute.*]
    #[arg(long, value_name = "FILE", help_heading = "Inputs and answers")]
    pub brute: Option<PathBuf>,
    #[command(flatten)]
    pub inputs: InputFiles,
}

/// The part of `SearchFiles` that says how inputs are made.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct InputFiles {
    /// Use this description of the input instead of the problem's input.spec or generator.*
    #[arg(long, value_name = "FILE", help_heading = "Inputs and answers")]
    pub spec: Option<PathBuf>,
    /// Make inputs with this program. It gets the arguments SEED SIZE, and the seed on stdin
    #[arg(long = "gen", value_name = "FILE", conflicts_with = "spec", help_heading = "Inputs and answers")]
    pub generator: Option<PathBuf>,
}

impl Flags {
    /// The words of a command line that gives these flags again.
    pub fn words(&self) -> Vec<String> {
        let Self {
            time_limit,
            memory_limit,
            compare,
            tolerance,
            ignore_case,
            site,
            checker,
            interactor,
            lang,
            checked,
            local,
            sandbox,
            no_sandbox,
            files,
        } = self;
        let mut words = Vec::new();
        if let Some(time) = time_limit {
            words.extend(["-t".to_owned(), format!("{}s", time.as_secs_f64())]);
        }
        if let Some(bytes) = memory_limit {
            words.extend(["-m".to_owned(), exact_size(*bytes)]);
        }
        if let Some(mode) = compare {
            words.extend(["--compare".to_owned(), mode_name(*mode).to_owned()]);
        }
        if let Some(tolerance) = tolerance {
            words.extend(["--tolerance".to_owned(), format!("{tolerance:e}")]);
        }
        if let Some(site) = site {
            words.extend(["--site".to_owned(), site.id.to_owned()]);
        }
        for (flag, is_given) in [
            ("--ignore-case", ignore_case),
            ("--checked", checked),
            ("--local", local),
            ("--sandbox", sandbox),
            ("--no-sandbox", no_sandbox),
        ] {
            if *is_given {
                words.push(flag.to_owned());
            }
        }
        if let Some(id) = lang {
            words.extend(["--lang".to_owned(), id.clone()]);
        }
        words.extend(words_for_paths([("--checker", checker), ("--interactor", interactor)]));
        words.extend(files.words());
        words
    }
}

impl SearchFiles {
    pub fn words(&self) -> Vec<String> {
        let Self { brute, inputs: InputFiles { spec, generator } } = self;
        words_for_paths([("--brute", brute), ("--spec", spec), ("--gen", generator)])
    }
}

fn words_for_paths<const N: usize>(flags: [(&str, &Option<PathBuf>); N]) -> Vec<String> {
    let mut words = Vec::new();
    for (flag, path) in flags {
        if let Some(path) = path {
            words.extend([flag.to_owned(), path.display().to_string()]);
        }
    }
    words
}

fn exact_size(bytes: u64) -> String {
    if bytes.is_multiple_of(MIB) { format!("{}MiB", bytes / MIB) } else { format!("{bytes}B") }
}
