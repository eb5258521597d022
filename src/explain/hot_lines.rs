//! Broken limits: the lines at which samples find the program.

use std::cmp::Reverse;

use super::checks::{faults, warnings};
use super::explanation::Explanation;
use super::investigation::{Investigation, Probed, Sampling};
use crate::language::crash::{self, Sign};
use crate::language::{Outline, reads_input};
use crate::model::{Finding, SourceLine};
use crate::support::units::{KIB, MIB, show_size};

const FEWEST_SAMPLES: u64 = 10;
/// In percent. The first line is shown whatever its share.
const SMALLEST_SHARE: u64 = 20;
const MOST_LINES: usize = 3;

pub fn explain(investigation: &mut Investigation, sampling: Sampling) -> Explanation {
    let mut explanation = Explanation::default();
    let Some(sampled) = investigation.sample(sampling) else { return explanation };
    let mut findings = match sampling {
        Sampling::Memory => memory(investigation, &sampled),
        Sampling::Idle => waiting(investigation, &sampled),
        _ => time(investigation, &sampled),
    }
    .into_iter();
    if let Some(first) = findings.next() {
        explanation.set_cause(first);
    }
    explanation.findings.extend(findings);
    let certain = warnings(investigation, &sampled.built, false);
    // A missing `return` or a closed stdin can make a loop endless. Only a checked run tells whether it comes to that.
    let may_close_input = Outline::read(&sampled.built.source.path).has(&["freopen"]);
    if (may_close_input || warnings(investigation, &sampled.built, true).len() > certain.len())
        && let Some(checked) = investigation.check()
        && let Some(fault) =
            faults(investigation, &checked).into_iter().find(|it| it.is_fatal || it.is_of_a_stream)
    {
        explanation.findings.retain(|finding| finding.title != "hint");
        explanation.set_cause(fault.finding);
    }
    explanation.findings.extend(certain);
    explanation
}

/// Each innermost line of the user's with the calls that first led to it, and its weight. The heaviest comes first.
fn tally(investigation: &Investigation, sampled: &Probed) -> Vec<(Vec<SourceLine>, u64)> {
    let mut code = investigation.own_code(&sampled.built);
    let mut tally: Vec<(Vec<SourceLine>, u64)> = Vec::new();
    for sample in sampled.samples.iter().filter(|sample| sample.weight > 0) {
        let lines = code.lines(&sample.frames, sample.grew_stack);
        let Some(innermost) = lines.first() else { continue };
        match tally.iter_mut().find(|(seen, _)| seen[0].location.is_same_line(&innermost.location)) {
            Some((_, weight)) => *weight += sample.weight,
            None => tally.push((lines, sample.weight)),
        }
    }
    tally.sort_by_key(|(_, weight)| Reverse(*weight));
    tally
}

fn total(sampled: &Probed) -> u64 {
    sampled.samples.iter().map(|sample| sample.weight).sum()
}

/// `describe` is given a line's weight and its share in percent.
fn heaviest(
    investigation: &Investigation,
    sampled: &Probed,
    title: &str,
    describe: impl Fn(u64, u64) -> String,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (mut lines, weight) in tally(investigation, sampled).into_iter().take(MOST_LINES) {
        let share = weight * 100 / total(sampled);
        if !findings.is_empty() {
            lines.truncate(1);
        }
        if findings.is_empty() || share >= SMALLEST_SHARE {
            findings.push(Finding::new(title, &describe(weight, share), lines));
        }
    }
    findings
}

fn time(investigation: &Investigation, sampled: &Probed) -> Vec<Finding> {
    if total(sampled) < FEWEST_SAMPLES {
        return Vec::new();
    }
    let mut findings = heaviest(investigation, sampled, "time", |_, share| {
        format!("{share}% of the time goes to this line")
    });
    // No program needs its whole time limit to read so little.
    let size = investigation.case.input.metadata().map_or(u64::MAX, |file| file.len());
    if size < MIB / 4 && investigation.solution.interactor.is_none() && findings.first().is_some_and(reads) {
        let text = format!(
            "this line reads the input, which has only {}; it may keep reading after the end of the input",
            show_size(size)
        );
        findings.insert(1, Finding::new("hint", &text, Vec::new()));
    }
    findings
}

fn reads(finding: &Finding) -> bool {
    let line = &finding.lines[0];
    reads_input(line.location.file.as_ref(), &line.code)
}

fn waiting(investigation: &Investigation, sampled: &Probed) -> Vec<Finding> {
    let mut findings = heaviest(investigation, sampled, "time", |_, _| "it waits here".into());
    findings.truncate(1);
    if let Some(finding) = findings.first_mut()
        && reads(finding)
    {
        finding.text += " for input";
    }
    findings
}

fn memory(investigation: &Investigation, sampled: &Probed) -> Vec<Finding> {
    let stderr = sampled.rerun.execution.stderr.text();
    let out_of_stack = crash::shows(&stderr, Sign::StackOverflow);
    if out_of_stack || crash::shows(&stderr, Sign::OutOfMemory) {
        let mut code = investigation.own_code(&sampled.built);
        let ends = sampled.traces.iter().chain(&sampled.samples).filter(|trace| trace.is_fatal);
        let lines = ends.map(|trace| code.lines(&trace.frames, out_of_stack)).find(|lines| !lines.is_empty());
        let text = if out_of_stack {
            "the recursion at this line fills the memory"
        } else {
            "the memory runs out here"
        };
        return Vec::from_iter(lines.map(|lines| Finding::new("memory", text, lines)));
    }
    // Less than this is not what broke the limit.
    if total(sampled) * KIB < investigation.solution.limits.memory / 4 {
        return Vec::new();
    }
    let stack: u64 = sampled.samples.iter().filter(|it| it.grew_stack).map(|it| it.weight).sum();
    let subject = if stack > total(sampled) / 2 { "the recursion at this line" } else { "this line" };
    let describe = |kib, share| format!("{subject} fills {} ({share}% of the memory)", show_size(kib * KIB));
    heaviest(investigation, sampled, "memory", describe)
}
