//! The JUnit report: a suite for each solution and a test for each case.
//!
//! It keeps to what both Ant's schema and that of Jenkins allow, which is why the root has no totals.

use std::io::{self, Write};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::markup::{Lines, Text};
use super::plain::{explanation, label};
use super::text::solution::{NOT_CHECKED, score};
use crate::model::{CaseResult, Report, SolutionResult};
use crate::support::text::clip;
use crate::verdict::Verdict;

pub const OPENING: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>";

struct JunitSuite<'a> {
    name: String,
    package: &'a str,
    properties: Vec<(&'static str, String)>,
    tests: Vec<JunitTest<'a>>,
}

struct JunitTest<'a> {
    name: String,
    wall_ms: f64,
    /// AC for all that went as expected.
    verdict: Verdict,
    cause: FailureOrigin<'a>,
}

enum FailureOrigin<'a> {
    Case(&'a SolutionResult, &'a CaseResult),
    Message(String),
    /// The solution missed what was expected of it, so no verdict names the failure.
    Expectation(String),
}

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let now = timestamp(SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs()));
    writeln!(out, "{OPENING}")?;
    for (id, suite) in
        report.solutions.iter().map(JunitSuite::of_solution).chain(JunitSuite::of_run(report)).enumerate()
    {
        suite.write(id, &now, out)?;
    }
    writeln!(out, "</testsuites>")
}

impl<'a> JunitTest<'a> {
    /// A test that stands for something other than a case, such as the build.
    fn apart(name: &str, verdict: Verdict, message: &str) -> Self {
        Self {
            name: format!("({name})"),
            wall_ms: 0.0,
            verdict,
            cause: FailureOrigin::Message(message.into()),
        }
    }

    fn element(&self) -> Option<&'static str> {
        match self.verdict {
            Verdict::Ac => None,
            Verdict::Skip => Some("skipped"),
            Verdict::Je => Some("error"),
            _ => Some("failure"),
        }
    }

    fn write(&self, class: &str, out: &mut dyn Write) -> io::Result<()> {
        // Jenkins takes what follows the last dot for the class, and the rest for its package.
        let class = class.replace('.', "_");
        let class =
            class.rsplit_once('/').map_or_else(|| class.clone(), |(folder, file)| format!("{folder}.{file}"));
        let name = Text(&self.name);
        let seconds = self.wall_ms / 1000.0;
        write!(out, r#"    <testcase classname="{class}" name="{name}" time="{seconds:.3}""#)?;
        let Some(element) = self.element() else { return writeln!(out, "/>") };
        if self.verdict == Verdict::Skip {
            let reason = match &self.cause {
                FailureOrigin::Case(..) => "not run",
                FailureOrigin::Message(reason) | FailureOrigin::Expectation(reason) => reason,
            };
            return writeln!(out, r#"><skipped message="{}"/></testcase>"#, Text(reason));
        }
        let (message, body) = match &self.cause {
            FailureOrigin::Case(solution, case) => {
                (case.message.as_deref().unwrap_or(""), explanation(solution, case))
            }
            FailureOrigin::Message(message) | FailureOrigin::Expectation(message) => {
                (message.lines().next().unwrap_or(""), message.to_owned())
            }
        };
        let kind = match &self.cause {
            FailureOrigin::Expectation(_) => "expectation".to_owned(),
            _ => self.verdict.to_string(),
        };
        let message = clip(message, 400);
        let message = Text(&message);
        let body = Lines(&body);
        writeln!(out, ">\n      <{element} type=\"{kind}\" message=\"{message}\">{body}</{element}>")?;
        writeln!(out, "    </testcase>")
    }
}

impl<'a> JunitSuite<'a> {
    fn of_solution(solution: &'a SolutionResult) -> Self {
        let mut tests = Vec::new();
        for case in &solution.cases {
            let is_reported = case.verdict == Verdict::Skip || solution.is_unexpected(case);
            tests.push(JunitTest {
                name: case.name.clone(),
                wall_ms: case.wall_ms,
                verdict: if is_reported { case.verdict } else { Verdict::Ac },
                cause: FailureOrigin::Case(solution, case),
            });
        }
        let message = solution.message.as_deref().unwrap_or("");
        if let Some(verdict) = solution.build_verdict {
            let verdict =
                if solution.needs_fixing() || solution.is_skipped() { verdict } else { Verdict::Ac };
            tests.insert(0, JunitTest::apart("build", verdict, message));
        } else if solution.needs_fixing() && !tests.iter().any(|test| test.verdict.is_failure()) {
            // No case is to blame, as when a solution that was meant to be too slow passes.
            let cause = FailureOrigin::Expectation(message.into());
            tests.push(JunitTest { name: "(expectation)".into(), wall_ms: 0.0, verdict: Verdict::Wa, cause });
        }
        let mut properties = vec![
            ("verdict", solution.verdict.to_string()),
            ("time_limit_ms", solution.time_limit_ms.to_string()),
            ("memory_limit_kib", solution.memory_limit_kib.to_string()),
        ];
        properties.extend(solution.is_unchecked().then(|| ("answers", NOT_CHECKED.to_owned())));
        properties.extend(score(solution).map(|score| ("score", score)));
        Self { name: label(solution), package: &solution.problem, properties, tests }
    }

    /// What belongs to no solution. With it a run that did not pass is never all green, and no file is empty.
    fn of_run(report: &'a Report) -> Option<Self> {
        let numbered = report.errors.iter().zip(1..);
        let mut tests: Vec<_> = numbered
            .map(|(error, number)| {
                JunitTest::apart(&format!("error {number}"), Verdict::Je, &error.to_string())
            })
            .collect();
        if tests.is_empty() && !report.passed() && !report.solutions.iter().any(SolutionResult::needs_fixing)
        {
            tests.push(JunitTest::apart("run", Verdict::Je, "not all cases were judged"));
        } else if tests.is_empty() && report.solutions.is_empty() {
            tests.push(JunitTest::apart("nothing to judge", Verdict::Skip, "no case was chosen"));
        }
        (!tests.is_empty()).then(|| Self {
            name: "judge".into(),
            package: "judge",
            properties: vec![],
            tests,
        })
    }

    fn write(&self, id: usize, timestamp: &str, out: &mut dyn Write) -> io::Result<()> {
        let [failures, errors, skipped] = ["failure", "error", "skipped"]
            .map(|element| self.tests.iter().filter(|test| test.element() == Some(element)).count());
        let seconds = self.tests.iter().fold(0.0, |sum, test| sum + test.wall_ms) / 1000.0;
        let name = Text(&self.name).to_string();
        let package = Text(self.package);
        let tests = self.tests.len();
        write!(out, r#"  <testsuite id="{id}" name="{name}" package="{package}" tests="{tests}""#)?;
        write!(out, r#" failures="{failures}" errors="{errors}" skipped="{skipped}" time="{seconds:.3}""#)?;
        writeln!(out, " timestamp=\"{timestamp}\" hostname=\"localhost\">\n    <properties>")?;
        for (key, value) in &self.properties {
            writeln!(out, r#"      <property name="{key}" value="{}"/>"#, Text(value))?;
        }
        writeln!(out, "    </properties>")?;
        self.tests.iter().try_for_each(|test| test.write(&name, out))?;
        writeln!(out, "    <system-out/>\n    <system-err/>\n  </testsuite>")
    }
}

/// Seconds since 1970 as a date and time in UTC.
fn timestamp(seconds: u64) -> String {
    let text = humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(seconds)).to_string();
    // JUnit's schema allows no time zone.
    text.trim_end_matches('Z').to_owned()
}

#[cfg(test)]
mod tests {
    use super::timestamp;

    #[test]
    fn timestamps_follow_the_calendar() {
        assert_eq!(timestamp(0), "1970-01-01T00:00:00");
        assert_eq!(timestamp(951_868_799), "2000-02-29T23:59:59");
        assert_eq!(timestamp(4_107_542_400), "2100-03-01T00:00:00");
    }
}
