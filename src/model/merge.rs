//! Joining the parts of a sharded run into the report that one run would have given.

use std::collections::{BTreeMap, HashSet};

use super::{Report, Shard, SolutionResult};
use crate::support::error::{Error, Result};
use crate::verdict::Verdict;

/// A report, and the file that it came from.
pub struct ReportPart {
    pub name: String,
    pub report: Report,
}

/// Returns the whole run, or every reason why `parts` do not make one. A run without shards is its own only part.
pub fn merge(mut parts: Vec<ReportPart>) -> Result<Report, Vec<Error>> {
    parts.sort_by_key(|part| part.report.shard.as_ref().map(|shard| shard.part));
    let refusals = refusals(&parts);
    if !refusals.is_empty() {
        return Err(refusals);
    }
    if parts.iter().any(|part| part.report.shard.is_some()) {
        return join_parts(parts).map_err(|refusal| vec![refusal]);
    }
    let mut whole = parts.pop().map(|only| only.report).unwrap_or_default();
    // The file may have been edited, so each pass is graded again.
    for solution in &mut whole.solutions {
        if solution.as_expected {
            solution.grade();
        }
    }
    Ok(whole)
}

fn join_parts(parts: Vec<ReportPart>) -> Result<Report> {
    let failed_part = parts.iter().find(|part| !part.report.passed()).map(|part| part.name.clone());
    let mut whole = Report::default();
    let mut solutions = BTreeMap::<usize, Vec<SolutionResult>>::new();
    for ReportPart { report, .. } in parts {
        whole.elapsed_ms = whole.elapsed_ms.max(report.elapsed_ms);
        whole.errors.extend(report.errors);
        // The only note of an empty part says that it is empty.
        if report.solutions.iter().any(|solution| !solution.cases.is_empty()) {
            whole.notes.extend(report.notes);
        }
        for share in report.solutions {
            solutions.entry(share.index).or_default().push(share);
        }
    }
    for shares in solutions.into_values() {
        whole.solutions.push(join_solution(shares, &mut whole.errors)?);
    }
    remove_repeats(&mut whole.errors);
    remove_repeats(&mut whole.notes);
    if let Some(name) = failed_part
        && whole.passed()
    {
        whole.errors.push(run_again(&name, "did not pass, though none of its cases shows why"));
    }
    Ok(whole)
}

fn remove_repeats(messages: &mut Vec<impl ToString>) {
    let mut seen = HashSet::new();
    messages.retain(|message| seen.insert(message.to_string()));
}

fn run_again(part: &str, cause: &str) -> Error {
    Error::new(cause).at(part).advice("run it again")
}

/// `parts` are in the order of their numbers.
fn refusals(parts: &[ReportPart]) -> Vec<Error> {
    let mut refusals = Vec::new();
    let mut shards = Vec::new();
    for ReportPart { name, report } in parts {
        if report.interrupted.is_some() {
            refusals.push(run_again(name, "was interrupted"));
        } else if let Some(shard) = &report.shard {
            if (1..=shard.parts).contains(&shard.part) {
                shards.push((name.as_str(), shard));
            } else {
                refusals
                    .push(run_again(name, &format!("there is no part {} of {}", shard.part, shard.parts)));
            }
        } else if let Some(error) = report.errors.first()
            && report.solutions.is_empty()
        {
            let advice = format!("run it again. It says: {error}");
            refusals.push(Error::new("has no results").at(name).advice(advice));
        } else if parts.len() > 1 {
            refusals.push(Error::new("is not from a run with --shard").at(name).advice("leave it out"));
        }
    }
    let Some(&(_, first)) = shards.first() else { return refusals };
    refusals.extend(misfits(&shards));
    if refusals.is_empty() && shards.len() < first.parts {
        let present: Vec<_> = shards.iter().map(|(_, shard)| shard.part).collect();
        refusals.push(missing(&present, first.parts));
    }
    refusals
}

/// Finds the shards that are from another run than the first, and those that are given twice.
fn misfits(shards: &[(&str, &Shard)]) -> Vec<Error> {
    let mut errors = Vec::new();
    let (first_name, first) = shards[0];
    for &(name, shard) in shards {
        if shard.parts != first.parts {
            errors.push(Error::new(format!(
                "{name} is one of {} parts but {first_name} is one of {}; they are from different runs",
                shard.parts, first.parts
            )));
        } else if shard.run != first.run {
            let advice = "give every part the same sources, cases, settings, flags and version of the judge";
            errors
                .push(Error::new(format!("{name} and {first_name} are from different runs")).advice(advice));
        }
    }
    for ((name, shard), (next_name, next)) in shards.iter().zip(&shards[1..]) {
        if shard == next {
            let cause =
                format!("part {} of {} is repeated, in {name} and {next_name}", shard.part, shard.parts);
            errors.push(Error::new(cause).advice("give it once"));
        }
    }
    errors
}

/// Names the parts that are not among the ascending numbers `present`.
fn missing(present: &[usize], parts: usize) -> Error {
    const LISTED: usize = 10;
    let absent = (1..=parts).filter(|part| present.binary_search(part).is_err());
    let mut list = absent.take(LISTED).map(|part| part.to_string()).collect::<Vec<_>>().join(", ");
    let total = parts - present.len();
    if total == 1 {
        let advice = format!("add the report of `--shard {list}/{parts}`");
        return Error::new(format!("part {list} of {parts} is missing")).advice(advice);
    }
    if total > LISTED {
        list += &format!(" and {} more", total - LISTED);
    }
    Error::new(format!("parts {list} of {parts} are missing")).advice("add their reports")
}

/// Makes one solution from its shares, of which there is at least one.
fn join_solution(mut shares: Vec<SolutionResult>, errors: &mut Vec<Error>) -> Result<SolutionResult> {
    // The share whose build went worst has the message to keep.
    shares.sort_by_key(|share| share.build_verdict);
    let mut whole = shares.pop().unwrap_or_default();
    let source = whole.source.clone();
    if whole.build_verdict != Some(Verdict::Je)
        && shares.iter().any(|share| share.build_verdict != whole.build_verdict)
    {
        let advice = "give every part the same compiler";
        errors.push(Error::new("compiles in some parts but not in others").at(&source).advice(advice));
    }
    for share in shares {
        if !is_same_solution(&share, &whole) {
            return Err(
                Error::new("the parts describe it differently, so they are from different runs").at(source)
            );
        }
        whole.cases.extend(share.cases);
    }
    whole.cases.sort_unstable_by_key(|case| case.index);
    if let Some(pair) = whole.cases.windows(2).find(|pair| pair[0].index == pair[1].index) {
        let cause = format!("case {} is repeated among the parts", pair[0].name);
        return Err(Error::new(cause).at(source).advice("run them again"));
    }
    whole.grade();
    Ok(whole)
}

fn is_same_solution(one: &SolutionResult, other: &SolutionResult) -> bool {
    one.problem == other.problem
        && one.source == other.source
        && one.total_cases == other.total_cases
        && one.expectation == other.expectation
        && one.scoring == other.scoring
}
