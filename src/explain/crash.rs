//! A crash: its line and cause, the failing test of many, and what was printed before.

use process::End;

use super::checks::{CheckReport, faults, warnings};
use super::explanation::Explanation;
use super::investigation::{Investigation, Probed, Sampling, read};
use super::many_tests;
use crate::language::Outline;
use crate::language::trace::Probe;
use crate::model::{CaseResult, Crash, Excerpt, Finding};

pub fn explain(investigation: &mut Investigation, result: &CaseResult, crash: &Crash) -> Explanation {
    let mut explanation = Explanation::default();
    let plain = investigation.rerun();
    let mut printed = plain.as_ref().and_then(|plain| plain.output.clone());
    let exit_code = match plain.as_ref().map(|plain| plain.execution.end) {
        Some(End::Exited(code)) if code != 0 && crash.reason.is_none() => Some(code),
        _ => None,
    };
    if let Some(plain) = &plain {
        many_tests::find_crash(investigation, plain, &mut explanation);
    }
    let is_native =
        investigation.solution.built.as_ref().is_some_and(|it| it.language.definition.explain.is_native);
    if result.location.is_none()
        && is_native
        && let Some(Probed { built, rerun, .. }) =
            locate(investigation, crash, exit_code.is_some(), &mut explanation)
    {
        let is_unclear = !explanation.has_location() || built.probe == Some(Probe::Samples);
        explanation.findings.extend(warnings(investigation, &built, is_unclear));
        // These runs flush what the program still held.
        if !rerun.execution.succeeded() {
            printed = rerun.output.filter(|output| !output.is_empty()).or(printed);
        }
    }
    if let Some(code) = exit_code
        && result.location.is_none()
        && !explanation.has_location()
    {
        let text = why_it_exits_with(code, investigation, is_native);
        explanation.set_cause(Finding::new("cause", &text, Vec::new()));
    }
    if printed.as_ref().is_some_and(|printed| starts_with_the_answer(investigation, printed)) {
        explanation.fault_of_form = Some("it prints the expected answer, and fails only after that".into());
    }
    if plain.is_some_and(|plain| plain.execution.succeeded()) {
        explanation.findings.push(Finding::new("note", "it did not crash when run again", Vec::new()));
    } else if let Some(excerpt) =
        printed.and_then(|printed| Excerpt::end_of("printed", printed.as_bytes(), 0))
    {
        explanation
            .findings
            .push(Finding { excerpt: Some(excerpt), ..Finding::new("printed", "", Vec::new()) });
    }
    explanation
}

fn why_it_exits_with(code: i32, investigation: &Investigation, is_native: bool) -> String {
    if is_native && let Some(built) = &investigation.solution.built {
        let outline = Outline::read(&built.source.path);
        if outline.has(&["void", "main"]) && !outline.has(&["exit", "("]) {
            return format!(
                "it ends with exit code {code}, since `void main` returns no code; write `int main`"
            );
        }
    }
    format!(
        "the program itself ends with exit code {code}, as by `return {code}` in main or `exit({code})`; it must be 0"
    )
}

fn starts_with_the_answer(investigation: &Investigation, printed: &str) -> bool {
    let expected = investigation.case.expected.as_deref().and_then(read).unwrap_or_default();
    let mut words = printed.split_whitespace();
    !expected.trim().is_empty() && expected.split_whitespace().all(|word| words.next() == Some(word))
}

/// Looks for the line of a crash in machine code. Returns the last run that it made.
fn locate(
    investigation: &mut Investigation,
    crash: &Crash,
    has_exited: bool,
    explanation: &mut Explanation,
) -> Option<Probed> {
    let checked = if crash.out_of_stack { None } else { investigation.check() };
    if let Some(checked) = &checked {
        tell_cause(faults(investigation, checked), explanation);
    }
    if explanation.has_location() || has_exited {
        return checked;
    }
    // Checks move memory about, so some crashes happen only in the code that was judged.
    let Some(sampled) = investigation.sample(Sampling::Crash) else { return checked };
    if let Some(site) = sampled.samples.iter().find(|sample| sample.is_fatal) {
        let lines = investigation.own_code(&sampled.built).lines(&site.frames, crash.out_of_stack);
        if !lines.is_empty() {
            explanation.set_cause(Finding::new("cause", crash.reason.as_ref().unwrap_or(&crash.end), lines));
        }
    }
    Some(sampled)
}

/// The fault that ended the run is the cause. An overflow before it may be meant, as in a hash.
fn tell_cause(mut faults: Vec<CheckReport>, explanation: &mut Explanation) {
    let Some(last) = faults.iter().find(|fault| fault.is_fatal).or(faults.first()) else { return };
    // An earlier report on the same line has the values.
    let line = last.finding.lines[0].location.clone();
    let cause = faults.iter().position(|it| it.finding.lines[0].location.is_same_line(&line)).unwrap_or(0);
    explanation.set_cause(faults.remove(cause).finding);
    if cause > 0 {
        explanation.findings.insert(1, Finding { title: "earlier".into(), ..faults.remove(0).finding });
    }
}
