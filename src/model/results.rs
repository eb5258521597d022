//! What judging found. These are also the shape of the JSON report, so fields are only ever added.

use std::sync::Arc;

use compare::Diff;
use process::Seen;
use serde::{Deserialize, Serialize};

use super::{Cause, Excerpt, Expectation, Finding, Location, Problem, Scoring, Stopping};
use crate::support::text::{clip, printable};
use crate::verdict::Verdict;

const LONGEST_MESSAGE: usize = 400;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CaseResult {
    pub name: String,
    /// Its position among the problem's cases.
    pub index: usize,
    pub verdict: Verdict,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub memory_kib: u64,
    pub cached: bool,
    /// The solution ran in a host that had started its runtime already.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub warm: bool,
    /// How often it was run: twice where the first run may have been too slow because of others.
    #[serde(skip_serializing_if = "is_zero")]
    pub attempts: usize,
    pub checked: Checked,
    /// One line, safe to show.
    pub message: Option<String>,
    /// What a pass depended on, such as "letter case differs". Each is short and safe to show.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
    /// As given by a package's output validator.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// Which of the texts that expectations look for the checker said.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub said: Vec<String>,
    /// The user's line that crashed, broke a check, or took the time or the memory.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Box<Location>>,
    /// Which test of an input with several failed, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<usize>,
    /// Why the solution failed. Only the run that judged the case knows; reports do not hold it.
    #[serde(skip)]
    pub cause: Option<Cause>,
    /// Kept for a solution's first few failures only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<Box<Detail>>,
    /// Under `--show`, what the run read and wrote. It is for the terminal alone.
    #[serde(skip)]
    pub shown: Vec<Excerpt>,
    /// The files that its programs used, if they were observed. Reports do not hold them.
    #[serde(skip)]
    pub seen: Option<Arc<Seen>>,
}

/// False where any answer would have passed. Reports from before that was possible lack it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Checked(pub bool);

impl Default for Checked {
    fn default() -> Self {
        Self(true)
    }
}

/// What explains a failure. All of it is bounded and safe to show.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Detail {
    pub diff: Option<Diff>,
    pub hints: Vec<String>,
    pub excerpts: Vec<Excerpt>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    /// The hint that shows that the answer may be right, and only its form wrong. Reports do not hold it twice.
    #[serde(skip)]
    pub fault_of_form: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SolutionResult {
    pub problem: String,
    pub source: String,
    /// The first of the loose sources with which it shares a case, unless it is that one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approach_to: Option<String>,
    /// Its name in a folder of submissions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submission: Option<String>,
    /// The student has no program for this problem. Its verdict is SKIP, and it does not pass.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub not_handed_in: bool,
    /// Which of the student's uploads was judged, if there were several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upload: Option<String>,
    /// Why the teacher should look at this student's work, such as a prompt in the output.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<String>,
    /// Why its file may be meant for another problem. It becomes the `review` if the solution fails.
    #[serde(skip)]
    pub doubt_of_problem: Option<String>,
    /// Its position in the run, counting the solutions that other shards have.
    pub index: usize,
    pub verdict: Verdict,
    pub as_expected: bool,
    pub score: Option<f64>,
    /// Why it was not built, or how it missed what was expected of it. May have several lines.
    pub message: Option<String>,
    /// The standard that it was built with, such as `C++17`, if the newest one refused it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standard: Option<String>,
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit_ms: f64,
    pub memory_limit_kib: u64,
    /// How many cases the problem has, chosen or not.
    pub total_cases: usize,
    /// CE or JE, where there was no program to run; SKIP for a package's program that cannot run here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub build_verdict: Option<Verdict>,
    pub expectation: Expectation,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scoring: Option<Scoring>,
    #[serde(skip_serializing_if = "Stopping::is_never")]
    pub stopping: Stopping,
    /// The names of its cases that may be another problem's. Reports do not hold them.
    #[serde(skip)]
    pub guessed_cases: Vec<String>,
    /// The command that judges this solution again. With `--case NAME` it judges one case.
    pub rerun: String,
    pub cases: Vec<CaseResult>,
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

impl CaseResult {
    /// `message` holds the checker's words, if it had any.
    pub fn passed(message: &str) -> Self {
        Self::new(Verdict::Ac, message)
    }

    pub fn failed(cause: Cause, message: &str) -> Self {
        Self { cause: Some(cause.clone()), ..Self::new(cause.verdict(), message) }
    }

    pub fn judge_error(message: &str) -> Self {
        Self::new(Verdict::Je, message)
    }

    fn new(verdict: Verdict, message: &str) -> Self {
        let message = Some(clip(&printable(clip(message, LONGEST_MESSAGE)), LONGEST_MESSAGE));
        Self { verdict, message: message.filter(|text| !text.is_empty()), ..Self::default() }
    }

    pub fn may_be_right(&self) -> bool {
        self.cause == Some(Cause::UnknownAnswer)
    }

    pub fn is_out_of_stack(&self) -> bool {
        matches!(&self.cause, Some(Cause::Crash(crash)) if crash.out_of_stack)
    }

    /// The result of a later pass. Limits hold for each pass, so the figures are the highest.
    pub fn after(self, earlier: &Self, pass: u32) -> Self {
        let mut message = self.message;
        if self.verdict.is_failure() {
            message = message.map(|message| format!("pass {pass}: {message}"));
        }
        Self {
            cpu_ms: self.cpu_ms.max(earlier.cpu_ms),
            wall_ms: self.wall_ms.max(earlier.wall_ms),
            memory_kib: self.memory_kib.max(earlier.memory_kib),
            message,
            said: [earlier.said.clone(), self.said].concat(),
            ..self
        }
    }

    /// Its message with its hints and excerpts, as the text of an error.
    pub fn in_full(&self) -> String {
        let mut text = self.message.clone().unwrap_or_else(|| "interrupted".into());
        if let Some(Detail { hints, excerpts, .. }) = self.detail.as_deref() {
            text.extend(excerpts.iter().map(|it| format!("\n{}:\n  {}", it.title, it.lines.join("\n  "))));
            text.extend(hints.iter().map(|hint| format!("\n{hint}")));
        }
        text
    }

    pub fn detail_mut(&mut self) -> &mut Detail {
        self.detail.get_or_insert_default()
    }

    pub fn with_hint(mut self, hint: &str) -> Self {
        self.detail_mut().hints.push(hint.to_owned());
        self
    }

    pub fn with_excerpt(mut self, excerpt: Option<Excerpt>) -> Self {
        self.detail_mut().excerpts.extend(excerpt);
        self
    }
}

impl SolutionResult {
    /// For a package's program that cannot run here.
    pub fn skipped(problem: &Problem, source: &str, reason: &str, index: usize) -> Self {
        Self {
            problem: problem.name.clone(),
            source: source.to_owned(),
            index,
            message: Some(reason.to_owned()),
            title: problem.settings.title.clone(),
            build_verdict: Some(Verdict::Skip),
            ..Self::default()
        }
    }

    pub fn has_same_problem(&self, other: &Self) -> bool {
        self.approach_to.as_ref().unwrap_or(&self.problem)
            == other.approach_to.as_ref().unwrap_or(&other.problem)
    }

    /// It is no pass and no failure. Whether the run can pass without it is up to the report's errors.
    pub fn is_skipped(&self) -> bool {
        self.build_verdict == Some(Verdict::Skip) && !self.not_handed_in
    }

    /// Whether the gate cannot pass because of it, which includes not getting its turn.
    pub fn blocks_the_gate(&self) -> bool {
        !self.as_expected && !self.is_skipped()
    }

    /// Whether the user has something to fix. That is not so for a solution that was only not run.
    pub fn needs_fixing(&self) -> bool {
        self.has_judge_error()
            || self.blocks_the_gate() && (self.message.is_some() || self.verdict.is_failure())
    }

    /// Whether `case` failed in a way that is not permitted.
    pub fn is_unexpected(&self, case: &CaseResult) -> bool {
        case.verdict == Verdict::Je
            || case.verdict.is_failure() && !self.expectation.permits(&case.name, case.verdict)
    }

    /// Returns the position of the case that stands for a group in a report: its first unexpected failure, or else
    /// its first failure, or else its first case that was not run, or else its first case.
    pub fn deciding_case(&self, is_in_group: impl Fn(&CaseResult) -> bool) -> Option<usize> {
        let cases = self.cases.iter().enumerate().filter(|(_, case)| is_in_group(case));
        let deciding = cases.min_by_key(|(_, case)| match case.verdict {
            _ if self.is_unexpected(case) => 0,
            Verdict::Skip => 2,
            Verdict::Ac => 3,
            _ => 1,
        });
        deciding.map(|(position, _)| position)
    }

    /// Whether at least one of its cases was run.
    pub fn has_run(&self) -> bool {
        self.cases.iter().any(|case| case.verdict != Verdict::Skip)
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.cases.iter().filter(|case| case.verdict == verdict).count()
    }

    /// Whether a case passed without its answer being looked at.
    pub fn is_unchecked(&self) -> bool {
        self.cases.iter().any(|case| case.verdict == Verdict::Ac && !case.checked.0)
    }

    /// The remarks of its cases, each once.
    pub fn remarks(&self) -> Vec<&str> {
        let mut remarks = Vec::new();
        for remark in self.cases.iter().flat_map(|case| &case.remarks) {
            if !remarks.contains(&remark.as_str()) {
                remarks.push(remark.as_str());
            }
        }
        remarks
    }

    pub fn slowest_ms(&self) -> f64 {
        self.cases.iter().map(|case| case.cpu_ms).fold(0.0, f64::max)
    }

    pub fn peak_memory_kib(&self) -> u64 {
        self.cases.iter().map(|case| case.memory_kib).max().unwrap_or(0)
    }

    /// Whether the judge itself had an error on this solution or on one of its cases.
    pub fn has_judge_error(&self) -> bool {
        self.verdict == Verdict::Je || self.count(Verdict::Je) > 0
    }
}
