//! How many of a problem's solutions failed each case.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::model::SolutionResult;
use crate::report::markup::Text;
use crate::support::text::{count, thousands};
use crate::verdict::Verdict;

/// The others are folded away.
const ALWAYS_SHOWN: usize = 3;
const MOST_LISTED: usize = 500;

#[derive(Default)]
struct CaseTally<'a> {
    name: &'a str,
    index: usize,
    judged: usize,
    failed: usize,
}

/// Writes nothing for a single solution, whose own row says it all.
pub fn write(solutions: &[SolutionResult], out: &mut dyn Write) -> io::Result<()> {
    let tallies = most_failed_first(solutions);
    if solutions.len() < 2 || tallies.is_empty() {
        return Ok(());
    }
    write!(out, r#"<div class="failed-cases"><h3>Cases that were failed most</h3>"#)?;
    let (first, rest) = tallies.split_at(tallies.len().min(ALWAYS_SHOWN));
    write_buttons(first, out)?;
    if !rest.is_empty() {
        write!(out, "<details><summary>{}</summary>", count(rest.len(), "more case"))?;
        write_buttons(&rest[..rest.len().min(MOST_LISTED)], out)?;
        if rest.len() > MOST_LISTED {
            write!(out, "<small>Only the first {MOST_LISTED} of them are listed.</small>")?;
        }
        write!(out, "</details>")?;
    }
    writeln!(out, "</div>")
}

/// Leaves out the cases that nobody failed.
fn most_failed_first(solutions: &[SolutionResult]) -> Vec<CaseTally<'_>> {
    let mut by_case: BTreeMap<&str, CaseTally> = BTreeMap::new();
    for case in solutions.iter().flat_map(|solution| &solution.cases) {
        if matches!(case.verdict, Verdict::Skip | Verdict::Je) {
            continue;
        }
        let tally = by_case.entry(&case.name).or_default();
        tally.name = &case.name;
        tally.index = case.index;
        tally.judged += 1;
        if case.verdict.is_failure() {
            tally.failed += 1;
        }
    }
    let mut tallies: Vec<_> = by_case.into_values().filter(|tally| tally.failed > 0).collect();
    tallies.sort_by_key(|tally| (Reverse(tally.failed), tally.index));
    tallies
}

fn write_buttons(tallies: &[CaseTally], out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#"<div class="chips">"#)?;
    for tally in tallies {
        let name = Text(tally.name);
        let failed = thousands(tally.failed as u64);
        let judged = thousands(tally.judged as u64);
        let share = tally.failed as f64 / tally.judged as f64;
        write!(out, r#"<button type="button" class="chip" data-name="{name}">"#)?;
        write!(out, "<b>case {name}</b> {failed} of {judged} failed")?;
        write!(out, r#"<span class="bar bad" style="--share:{share:.3}"></span></button>"#)?;
    }
    write!(out, "</div>")
}
