//! Comparing an output with the known answers of a case: the expected file, and those that `judge accept` kept.

use std::fs::File;
use std::io::{self, Read};

use compare::{Allowances, Buffers, Comparison, Mismatch, Outcome};

use super::case_run::{CaseRun, open, shown};
use super::function;
use crate::model::{CaseResult, Cause};
use crate::support::files::describe_io_error;
use crate::support::text::quoted;

pub fn compare(
    run: &CaseRun,
    expected: &mut File,
    output: &mut dyn Read,
    buffers: &mut Buffers,
) -> CaseResult {
    let result = if run.case.accepted.is_empty() {
        with_expected(run, expected, output, buffers)
    } else {
        with_all_answers(run, expected, output, buffers)
    };
    result.unwrap_or_else(|error| {
        let file = shown(run.solution.problem, run.case.expected.as_deref().unwrap_or(run.input));
        CaseResult::judge_error(&format!("{file}: {}", describe_io_error(&error)))
    })
}

fn rules<'a>(run: &CaseRun<'a>) -> &'a Comparison {
    let own_rules = run.case.options.as_ref().and_then(|options| options.comparison.as_ref());
    own_rules.unwrap_or(&run.solution.problem.settings.comparison)
}

fn with_expected(
    run: &CaseRun,
    expected: &mut File,
    output: &mut dyn Read,
    buffers: &mut Buffers,
) -> io::Result<CaseResult> {
    let Outcome { mismatch, needed } = compare::judge(rules(run), expected, output, buffers)?;
    Ok(match mismatch {
        None => passed(needed),
        Some(mismatch) => failed(run, mismatch),
    })
}

/// The output is held in memory, where the output limit bounds it.
fn with_all_answers(
    run: &CaseRun,
    expected: &mut File,
    output: &mut dyn Read,
    buffers: &mut Buffers,
) -> io::Result<CaseResult> {
    let mut text = Vec::new();
    output.read_to_end(&mut text)?;
    let result = with_expected(run, expected, &mut text.as_slice(), buffers)?;
    if result.cause.is_none() {
        return Ok(result);
    }
    for answer in &run.case.accepted {
        let outcome =
            compare::judge(rules(run), &mut open(run.solution, answer)?, &mut text.as_slice(), buffers)?;
        if outcome.mismatch.is_none() {
            let mut result = passed(outcome.needed);
            result.remarks.push("an answer that you accepted".into());
            return Ok(result);
        }
    }
    Ok(result)
}

fn passed(needed: Allowances) -> CaseResult {
    let mut result = CaseResult::passed("");
    if needed.case_of_yes_and_no {
        result.remarks.push("letter case differs".into());
    }
    if needed.equal_decimals {
        result.remarks.push("decimal places differ".into());
    }
    result
}

fn failed(run: &CaseRun, mismatch: Mismatch) -> CaseResult {
    let may_be_right = run.solution.problem.settings.many_answers;
    let mut result = if may_be_right {
        let message = "may be right: the problem allows several answers, and this is not a known one";
        CaseResult::failed(Cause::UnknownAnswer, message)
    } else {
        CaseResult::failed(Cause::Mismatch, &mismatch.message)
    };
    function::describe_mismatch(run, &mismatch, &mut result);
    let detail = result.detail_mut();
    detail.diff = Some(mismatch.diff).filter(|diff| !diff.lines.is_empty());
    detail.fault_of_form = mismatch.hints.first().cloned();
    detail.hints = mismatch.hints;
    if may_be_right {
        detail.hints.extend(next_steps(run));
    }
    result
}

/// The ways to decide an answer that may be right.
fn next_steps(run: &CaseRun) -> Vec<String> {
    let problem = run.solution.problem;
    let mut steps = Vec::new();
    // The input of a search has no name, and is not kept.
    if !run.case.name.is_empty() && run.case.generated.is_none() {
        let source = run.solution.built.as_ref().map(|built| &built.source);
        let target = quoted(source.map_or(&problem.name, |source| &source.label));
        let case = quoted(&run.case.name);
        steps.push(format!(
            "if it is right, `judge accept {target} --case {case}` keeps it as one more answer"
        ));
    }
    let name = quoted(&problem.name);
    steps.push(format!("a checker decides for every input: `judge new {name} --helper checker`"));
    steps
}
