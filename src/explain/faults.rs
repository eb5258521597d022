//! Crashes and wrong answers: what a checked run and the compiler have to say.

use process::End;

use super::explanation::Explanation;
use super::inquiry::{Inquiry, Probed, Rerun, Sampling};
use super::{many_tests, slips};
use crate::build::Built;
use crate::language::crash::{self, Sign};
use crate::language::trace::Probe;
use crate::model::{CaseResult, Cause, Crash, Excerpt, Finding};

const MOST_WARNINGS: usize = 3;

/// A fault that a checked run reported at one of the user's lines.
struct Report {
    finding: Finding,
    is_fatal: bool,
}

pub fn crash(inquiry: &mut Inquiry, result: &CaseResult, crash: &Crash) -> Explanation {
    let mut explanation = Explanation::default();
    let plain = inquiry.rerun();
    let mut printed = plain.as_ref().and_then(|plain| plain.output.clone());
    let exit_code = match plain.as_ref().map(|plain| plain.execution.end) {
        Some(End::Exited(code)) if code != 0 && crash.reason.is_none() => Some(code),
        _ => None,
    };
    if let Some(plain) = &plain {
        many_tests::find_crash(inquiry, plain, &mut explanation);
    }
    let is_native =
        inquiry.solution.built.as_ref().is_some_and(|it| it.language.definition.explain.is_native);
    if result.location.is_none() && is_native {
        let mut last = None;
        if !crash.out_of_stack
            && let Some(checked) = inquiry.check()
        {
            tell_crash(reports(inquiry, &checked), &mut explanation);
            last = Some(checked);
        }
        // Checks move memory about, so some crashes happen only in the code that was judged.
        if !explanation.has_location()
            && exit_code.is_none()
            && let Some(sampled) = inquiry.sample(Sampling::Crash)
        {
            if let Some(site) = sampled.samples.iter().find(|sample| sample.is_fatal) {
                let lines = inquiry.own_code(&sampled.built).lines(&site.frames, crash.out_of_stack);
                if !lines.is_empty() {
                    explanation.set_cause(Finding::new(
                        "cause",
                        crash.reason.as_ref().unwrap_or(&crash.end),
                        lines,
                    ));
                }
            }
            last = Some(sampled);
        }
        if let Some(Probed { built, rerun, .. }) = last {
            let is_unclear = !explanation.has_location() || built.probe == Some(Probe::Samples);
            explanation.findings.extend(warnings(inquiry, &built, is_unclear));
            // These runs flush what the program still held.
            if !rerun.execution.succeeded() && rerun.output.as_ref().is_some_and(|output| !output.is_empty())
            {
                printed = rerun.output;
            }
        }
    }
    if let Some(code) = exit_code
        && result.location.is_none()
        && !explanation.has_location()
    {
        let text = format!(
            "the program itself ends with exit code {code}, as by `return {code}` in main or `exit({code})`; it must be 0"
        );
        explanation.set_cause(Finding::new("cause", &text, Vec::new()));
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

/// The report that ended the run is the cause. An overflow before it may be meant, as in a hash.
fn tell_crash(mut reports: Vec<Report>, explanation: &mut Explanation) {
    let Some(last) = reports.iter().find(|report| report.is_fatal).or(reports.first()) else { return };
    // An earlier report on the same line has the values.
    let line = last.finding.lines[0].location.clone();
    let is_there = |report: &Report| report.finding.lines[0].location.is_same_line(&line);
    let cause = reports.iter().position(is_there).unwrap_or(0);
    explanation.set_cause(reports.remove(cause).finding);
    if cause > 0 {
        explanation.findings.insert(1, Finding { title: "earlier".into(), ..reports.remove(0).finding });
    }
}

pub fn wrong_answer(inquiry: &mut Inquiry, result: &CaseResult) -> Explanation {
    let mut explanation = Explanation::default();
    let plain = inquiry.rerun().filter(|plain| plain.execution.succeeded());
    if let Some(Rerun { output: Some(output), .. }) = &plain {
        if let Some(slip) = slips::in_output(inquiry, result, output) {
            explanation.findings.push(slip);
            return explanation;
        }
        if result.cause == Some(Cause::Mismatch) {
            many_tests::find_mismatch(inquiry, result, output, &mut explanation);
        }
    }
    if let Some(checked) = inquiry.check() {
        if let Some(first) = reports(inquiry, &checked).into_iter().next() {
            explanation.set_cause(Finding { title: "checked".into(), ..first.finding });
        }
        // Only the optimiser follows a variable through a loop. It is asked if the answer depends on the build.
        let is_unstable = checked.rerun.execution.succeeded()
            && plain.is_some_and(|plain| plain.output != checked.rerun.output)
            && !explanation.has_location();
        let optimised = if is_unstable { inquiry.build(Probe::Samples) } else { None };
        explanation.findings.extend(warnings(inquiry, &optimised.unwrap_or(checked.built), is_unstable));
    }
    if !explanation.has_location() && result.cause == Some(Cause::Mismatch) {
        explanation.findings.extend(slips::in_statement(inquiry.solution.problem));
    }
    explanation
}

fn reports(inquiry: &Inquiry, checked: &Probed) -> Vec<Report> {
    // Checks make frames larger, so an overflow of this stack says nothing about the real one.
    let overflowed = crash::shows(&checked.rerun.execution.stderr.text(), Sign::StackOverflow);
    let mut code = inquiry.own_code(&checked.built);
    let traces = checked.traces.iter().filter(|trace| !(overflowed && trace.is_fatal));
    let reports = traces.map(|trace| Report {
        finding: Finding::new("cause", &trace.cause, code.lines(&trace.frames, false)),
        is_fatal: trace.is_fatal,
    });
    reports.filter(|report| !report.finding.lines.is_empty()).collect()
}

/// Those that are often false alarms come only `with_doubtful`.
pub fn warnings(inquiry: &Inquiry, built: &Built, with_doubtful: bool) -> Vec<Finding> {
    let mut code = inquiry.own_code(built);
    let mut warnings = (built.language.definition.explain.warnings)(&built.compiler_messages());
    warnings.retain(|warning| warning.is_certain || with_doubtful);
    warnings.sort_by_key(|warning| !warning.is_certain);
    warnings.dedup_by_key(|warning| warning.place.line);
    let findings =
        warnings.iter().filter_map(|it| Some(Finding::new("warning", &it.text, vec![code.line(&it.place)?])));
    findings.take(MOST_WARNINGS).collect()
}
