//! `judge verify` through the real binary, on small packages whose programs are mostly shell scripts.

mod faults;
mod finding;
mod polygon;
mod programs;
mod rules;
mod scores;
mod sharing;
mod validators;
mod verdicts;

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::support::{Outcome, Workspace, have};

const LEGACY: &str = "limits:\n  time_limit: 5\n";
const MODERN: &str = "problem_format_version: 2025-09\nlimits:\n  time_limit: 5\n";

/// The packages ask for twice the number that they give.
const DOUBLE: &str = "read n; echo $((n * 2))";
const SPIN: &str = "while :; do :; done";

/// A workspace that knows shell scripts, with the package `p` in it.
struct Package(Workspace);

impl std::ops::Deref for Package {
    type Target = Workspace;

    fn deref(&self) -> &Workspace {
        &self.0
    }
}

impl Package {
    /// Nothing where there is no shell.
    fn empty() -> Option<Self> {
        let workspace = Workspace::bare();
        workspace.file("judge.toml", "[languages.sh]\nextensions = [\"sh\"]\nrun = [\"sh\", \"{source}\"]\n");
        have("sh").then_some(Self(workspace))
    }

    /// With the cases `sample/1`, `secret/2` and `secret/3`, and an accepted submission.
    fn new(yaml: &str) -> Option<Self> {
        let package = Self::empty()?;
        package.put("problem.yaml", yaml).put("submissions/accepted/ok.sh", DOUBLE);
        package.doubling("sample", 1).doubling("secret", 2).doubling("secret", 3);
        Some(package)
    }

    fn put(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        self.file(&format!("p/{path}"), content);
        self
    }

    fn pair(&self, name: &str, input: &str, answer: &str) -> &Self {
        self.put(&format!("data/{name}.in"), input).put(&format!("data/{name}.ans"), answer)
    }

    fn doubling(&self, group: &str, n: u32) -> &Self {
        self.pair(&format!("{group}/{n}"), &format!("{n}\n"), &format!("{}\n", n * 2))
    }

    fn verify(&self, flags: &[&str]) -> Outcome {
        self.report(&[&["verify", "p"], flags].concat())
    }

    fn snapshot(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.path("p")).into_iter().map(Result::unwrap);
        entries
            .map(|entry| (entry.path().to_owned(), std::fs::read(entry.path()).unwrap_or_default()))
            .collect()
    }
}

/// A solution that does `action` on the input `n`, and is right otherwise.
fn except(faults: &[(u32, &str)]) -> String {
    let arms: String = faults.iter().map(|(n, action)| format!("{n}) {action};; ")).collect();
    format!("read n; case $n in {arms}*) echo $((n * 2));; esac")
}

/// The verdicts of one solution's cases, with spaces between.
fn verdicts(outcome: &Outcome, source: &str) -> String {
    let solution = outcome.solution(source);
    let cases = solution["cases"].as_array().unwrap().iter();
    cases.map(|case| case["verdict"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

fn as_expected(outcome: &Outcome, source: &str) -> bool {
    outcome.solution(source)["as_expected"].as_bool().unwrap()
}
