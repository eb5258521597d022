//! Judging with `cat`, where the program does not matter: a case's input is then the output that is judged.

use serde_json::Value;

use crate::support::{Outcome, Workspace};

/// Ends the test, saying so, unless all these programs are installed.
macro_rules! needs {
    ($($tool:literal),+) => {
        if ![$($tool),+].into_iter().all(crate::support::have) {
            return;
        }
    };
}
pub(crate) use needs;

impl Workspace {
    /// A problem whose solution is never built.
    pub fn problem(&self, name: &str, settings: &str) -> &Self {
        self.file(&format!("problems/{name}/main.rs"), "")
            .file(&format!("problems/{name}/problem.toml"), settings)
    }

    /// Such a problem with one case that `cat` passes.
    pub fn passing(&self, name: &str, settings: &str) -> &Self {
        self.problem(name, settings).case(&format!("{name}/1"), "1\n", "1\n")
    }

    /// Judges `cat` on every problem, with a report.
    pub fn echo(&self, args: &[&str]) -> Outcome {
        self.report(&[&["*", "--command", "cat"], args].concat())
    }
}

impl Outcome {
    /// The report's first entry for this problem.
    #[track_caller]
    pub fn problem(&self, name: &str) -> Value {
        let report = self.json();
        let found =
            report["solutions"].as_array().unwrap().iter().find(|solution| solution["problem"] == name);
        found.unwrap_or_else(|| panic!("no problem {name}:\n{}", self.text())).clone()
    }

    /// One field of each solution of the report.
    #[track_caller]
    pub fn each(&self, field: &str) -> Vec<String> {
        let report = self.json();
        let solutions = report["solutions"].as_array().unwrap().iter();
        solutions.map(|solution| solution[field].as_str().unwrap().to_owned()).collect()
    }
}

/// Asserts a report entry's verdict, and words in the message of its first case.
#[track_caller]
pub fn assert_first_case(solution: &Value, verdict: &str, words: &str) {
    let message = solution["cases"][0]["message"].as_str().unwrap_or("");
    assert!(
        solution["verdict"] == verdict && message.contains(words),
        "wanted {verdict} {words:?}: {solution:#}"
    );
}

/// As PowerShell's `>` saves text.
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}
