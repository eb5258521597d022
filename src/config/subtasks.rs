//! `[groups.NAME]`, and what `[expect]` asks of a solution.

use super::document::{Entry, number_in, one_of};
use crate::support::error::Result;
use crate::support::names::composed;
use crate::verdict::Verdict;

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub score: f64,
    /// The groups that must pass before this one earns anything.
    pub needs: Vec<String>,
    pub scoring: GroupScoring,
    /// Tighter upper bounds for names of `input.spec`.
    pub bounds: Vec<(String, i64)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GroupScoring {
    #[default]
    All,
    Sum,
    Min,
}

/// Either `verdicts`, or else any of the other two.
#[derive(Clone, Debug, Default)]
pub struct Expect {
    pub verdicts: Vec<Verdict>,
    pub by_group: Vec<(String, Vec<Verdict>)>,
    pub score: Option<f64>,
}

const SCORINGS: &[(&str, GroupScoring)] =
    &[("all", GroupScoring::All), ("sum", GroupScoring::Sum), ("min", GroupScoring::Min)];

pub fn group(table: &Entry) -> Result<Group> {
    let mut group = Group::default();
    let entries = table.table()?;
    for entry in &entries {
        match entry.key {
            "score" => group.score = points(entry)?,
            "needs" => group.needs = entry.word_or_words()?.iter().map(|name| path_name(name)).collect(),
            "scoring" => group.scoring = entry.parsed(|word| one_of(word, SCORINGS))?,
            "bounds" => group.bounds = entry.numbers()?,
            _ => return Err(entry.unknown_key(&["score", "needs", "scoring", "bounds"])),
        }
    }
    if entries.iter().all(|entry| entry.key != "score") {
        return Err(table
            .error(format!("group `{}` has no score", table.key))
            .advice("add a line like score = 30"));
    }
    Ok(group)
}

pub fn expect(entry: &Entry) -> Result<Expect> {
    if !entry.is_table() {
        return Ok(Expect { verdicts: verdicts(entry)?, ..Expect::default() });
    }
    // Without quotes, `naive.rs` is the key `rs` of a table `naive`.
    if !entry.key.contains('.') {
        return Err(entry.error(r#"put the file name in quotes, like "solutions/naive.rs" = "TLE""#));
    }
    let mut expect = Expect::default();
    for part in entry.table()? {
        match part.key {
            "score" => expect.score = Some(points(&part)?),
            group => expect.by_group.push((path_name(group), verdicts(&part)?)),
        }
    }
    if expect.score.is_none() && expect.by_group.is_empty() {
        return Err(entry.bad_value(r#"write { score = 30 } or { small = "AC", large = "TLE" }"#));
    }
    Ok(expect)
}

/// The name of a file, a case or a group, as the judge spells it.
pub fn path_name(written: &str) -> String {
    composed(written.replace('\\', "/"))
}

fn points(entry: &Entry) -> Result<f64> {
    entry.parsed(|text| number_in(text, 0.0..=1e12, "write a number of points"))
}

fn verdicts(entry: &Entry) -> Result<Vec<Verdict>> {
    let listable = Verdict::ALL.into_iter().filter(|verdict| !matches!(verdict, Verdict::Je | Verdict::Skip));
    let choices: Vec<_> = listable.map(|verdict| (verdict.code(), verdict)).collect();
    let words = entry.word_or_words()?;
    if words.is_empty() {
        return Err(entry.bad_value("list at least one verdict"));
    }
    let mut verdicts = Vec::new();
    for word in words {
        if matches!(word.to_uppercase().as_str(), "JE" | "SKIP") {
            return Err(
                entry.bad_value("JE and SKIP are not caused by the solution, so they cannot be expected")
            );
        }
        verdicts.push(one_of(&word, &choices).map_err(|advice| entry.bad_value(advice))?);
    }
    Ok(verdicts)
}
