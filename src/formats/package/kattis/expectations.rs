//! What a submission is meant to get: by its folder, by `submissions.yaml`, or by a comment in its source.

use std::collections::BTreeSet;
use std::path::Path;

use super::yaml::YamlTable;
use crate::language::package::expected_results;
use crate::model::{Case, Expectation, Rule};
use crate::support::error::Result;
use crate::support::glob::Glob;
use crate::support::names::suggest;
use crate::verdict::Verdict::{self, Ac, Ce, Mle, Ole, Re, Tle, Wa};

/// The format has one verdict for a crash and for every broken limit but that on time.
const RTE: &[Verdict] = &[Re, Mle, Ole];
const VERDICTS: &[(&str, &[Verdict])] = &[("AC", &[Ac]), ("WA", &[Wa]), ("TLE", &[Tle]), ("RTE", RTE)];

/// The first five may also be given for some cases only.
const KEYS: &[&str] = &[
    "permitted",
    "required",
    "score",
    "message",
    "use_for_time_limit",
    "language",
    "entrypoint",
    "authors",
    "model_solution",
];

/// A value of `use_for_time_limit`.
#[derive(Clone, Copy, PartialEq)]
enum TimeUse {
    None,
    /// As its other rules have it.
    Usual,
    Lower,
    Upper,
}

const TIME_USES: &[(&str, TimeUse)] = &[
    ("false", TimeUse::None),
    ("no", TimeUse::None),
    ("off", TimeUse::None),
    ("true", TimeUse::Usual),
    ("yes", TimeUse::Usual),
    ("on", TimeUse::Usual),
    ("lower", TimeUse::Lower),
    ("upper", TimeUse::Upper),
];

impl TimeUse {
    /// The rule that the format says it stands for.
    fn rule(self) -> Option<Rule> {
        match self {
            Self::Lower => Some(Rule::new(&[Wa, Re, Mle, Ole], &[])),
            Self::Upper => Some(Rule::new(&Rule::ANY, &[Tle])),
            Self::None | Self::Usual => None,
        }
    }
}

/// All that is said of one submission.
#[derive(Default)]
pub struct SubmissionSettings {
    pub expectation: Option<Expectation>,
    pub language: Option<String>,
    pub entry: Option<String>,
    /// Whether its times have a say in the limit, where that is said outright.
    pub sets_limit: Option<bool>,
    /// The cases on which they have none.
    pub untimed: BTreeSet<String>,
}

pub const FOLDERS: [&str; 7] = [
    "accepted",
    "wrong_answer",
    "time_limit_exceeded",
    "run_time_error",
    "rejected",
    "brute_force",
    "partially_accepted",
];

/// The format's name for a folder, and what it asks for.
pub fn of_folder(folder: &str, legacy: bool) -> Option<(&'static str, Expectation)> {
    let (name, rule) = match folder.to_lowercase().replace(['_', '-', ' '], "").as_str() {
        "accepted" => ("accepted", Rule::new(&[], &[])),
        "wronganswer" => ("wrong_answer", Rule::new(&[Wa], &[Wa])),
        "timelimitexceeded" => {
            ("time_limit_exceeded", Rule::new(if legacy { &[Wa, Tle] } else { &[Tle] }, &[Tle]))
        }
        "runtimeerror" | "runtimeexception" => {
            ("run_time_error", Rule::new(if legacy { &Rule::ANY } else { RTE }, RTE))
        }
        "rejected" => ("rejected", Rule::new(&Rule::ANY, Rule::FAILURES)),
        "bruteforce" => ("brute_force", Rule::new(&[Tle, Re, Mle, Ole], &[Tle, Re, Mle, Ole])),
        "partiallyaccepted" => ("partially_accepted", Rule::new(&Rule::ANY, &[])),
        _ => return None,
    };
    Some((name, Expectation { partial: name == "partially_accepted", ..Expectation::of(rule) }))
}

/// DOMjudge's `@EXPECTED_RESULTS@: CORRECT, TIMELIMIT`, which lists the overall verdicts that will do.
pub fn of_comment(source: &Path) -> Option<Expectation> {
    let line = expected_results(source)?;
    let verdicts =
        line.split([',', ' ']).flat_map(|word| match word.trim().to_uppercase().replace('_', "-").as_str() {
            "CORRECT" | "ACCEPTED" => &[Ac][..],
            "WRONG-ANSWER" | "NO-OUTPUT" => &[Wa],
            "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => &[Tle],
            "RUN-ERROR" | "RUN-TIME-ERROR" => &[Re, Mle],
            "OUTPUT-LIMIT" => &[Ole],
            "COMPILER-ERROR" => &[Ce],
            _ => &[],
        });
    let verdicts: Vec<_> = verdicts.copied().collect();
    (!verdicts.is_empty()).then(|| Expectation::listed(&verdicts))
}

/// The glob that a key of `table` is.
pub fn glob_of(table: &YamlTable, key: &str) -> Result<Glob> {
    Glob::strict(key.trim_end_matches('/'))
        .map_err(|error| table.error(key, &format!("not a valid glob ({error})")).advice("fix it"))
}

/// The groups around these cases that `glob` matches. `case_names` must be sorted.
fn groups_matching<'a>(glob: &Glob, case_names: &'a [String]) -> Vec<&'a str> {
    let mut groups = Vec::new();
    for name in case_names {
        for (slash, _) in name.match_indices('/') {
            if glob.matches(&name[..slash]) {
                groups.push(&name[..slash]);
            }
        }
    }
    groups.dedup();
    groups
}

impl SubmissionSettings {
    /// Adds an entry of `submissions.yaml`. One that `replaces` takes the place of the folder's defaults that it names.
    pub fn add(&mut self, entry: &YamlTable, replaces: bool, cases: &[Case]) -> Result<()> {
        self.language = entry.text("language")?.or(self.language.take());
        self.entry = entry.text("entrypoint")?.or(self.entry.take());
        let time_use = entry.choice("use_for_time_limit", TIME_USES)?;
        self.sets_limit = time_use.map(|it| it != TimeUse::None).or(self.sets_limit);

        let mut rules = Vec::from_iter(time_use.and_then(TimeUse::rule));
        match &mut self.expectation {
            Some(expectation) if replaces => {
                expectation.partial &= entry.get("score").is_none();
                expectation.rules[0] = rule(entry, expectation.rules[0].clone())?;
            }
            _ if ["permitted", "required", "message"].iter().any(|key| entry.get(key).is_some()) => {
                rules.push(rule(entry, Rule::new(&Rule::ANY, &[]))?);
            }
            _ => {}
        }
        let group_scores = self.read_case_keys(entry, cases, &mut rules)?;
        let score = score_range(entry)?;
        if score.is_some() || !rules.is_empty() {
            let anything = || Expectation { rules: Vec::new(), ..Expectation::default() };
            let expectation = self.expectation.get_or_insert_with(anything);
            if expectation.rules.is_empty() && rules.first().is_none_or(|rule| rule.cases.is_some()) {
                expectation.rules.push(Rule::new(&Rule::ANY, &[]));
            }
            expectation.rules.extend(rules);
            expectation.group_scores.extend(group_scores);
            expectation.score = match (expectation.score, score) {
                // The score must lie in both ranges.
                (Some(old), Some(new)) => Some([old[0].max(new[0]), old[1].min(new[1])]),
                (old, new) => new.or(old),
            };
        }
        Ok(())
    }

    /// Any other key of an entry is a glob over cases. Adds their rules, and returns the scores expected of groups.
    fn read_case_keys(
        &mut self,
        entry: &YamlTable,
        cases: &[Case],
        rules: &mut Vec<Rule>,
    ) -> Result<Vec<(String, [f64; 2])>> {
        let mut group_scores = Vec::new();
        for key in entry.keys().filter(|key| !KEYS.contains(key)) {
            let glob = glob_of(entry, key)?;
            let mut names = Vec::new();
            for case in cases.iter().filter(|case| glob.covers(&case.name)) {
                names.push(case.name.clone());
            }
            if names.is_empty() {
                let advice = suggest(key, KEYS.iter().copied(), "fix or remove it");
                return Err(entry.error(key, "is no known key and matches no case").advice(advice));
            }
            names.sort();
            let inner = entry.table(key)?;
            if let Some(unknown) = inner.keys().find(|key| !KEYS[..5].contains(key)) {
                let advice = suggest(unknown, KEYS[..5].iter().copied(), "remove it");
                return Err(inner.error(unknown, "unknown key").advice(advice));
            }
            let time_use = inner.choice("use_for_time_limit", TIME_USES)?;
            if time_use == Some(TimeUse::None) {
                self.untimed.extend(names.clone());
            }
            if let Some(rule) = time_use.and_then(TimeUse::rule) {
                rules.push(Rule { cases: Some(names.clone()), ..rule });
            }
            if let Some(range) = score_range(&inner)? {
                let groups = groups_matching(&glob, &names);
                if groups.is_empty() {
                    return Err(inner
                        .error("score", "can be given only for a group, and this key matches no group")
                        .advice("fix it"));
                }
                group_scores.extend(groups.into_iter().map(|group| (group.to_owned(), range)));
            }
            rules.push(Rule { cases: Some(names), ..rule(&inner, Rule::new(&Rule::ANY, &[]))? });
        }
        Ok(group_scores)
    }
}

/// `base`, with what `entry` sets.
fn rule(entry: &YamlTable, base: Rule) -> Result<Rule> {
    let verdicts = |key| -> Result<Option<Vec<Verdict>>> {
        let Some(words) = entry.words(key)? else { return Ok(None) };
        let lists: Result<Vec<_>, _> = words.iter().map(|word| entry.choose(key, word, VERDICTS)).collect();
        Ok(Some(lists?.concat()))
    };
    Ok(Rule {
        cases: None,
        group: None,
        permitted: verdicts("permitted")?.unwrap_or(base.permitted),
        required: verdicts("required")?.unwrap_or(base.required),
        message: entry.text("message")?.filter(|text| !text.is_empty()).or(base.message),
    })
}

fn score_range(entry: &YamlTable) -> Result<Option<[f64; 2]>> {
    let Some(words) = entry.words("score")? else { return Ok(None) };
    let numbers: Option<Vec<f64>> =
        words.iter().map(|word| word.parse().ok().filter(|score: &f64| score.is_finite())).collect();
    match numbers.as_deref() {
        Some(&[score]) => Ok(Some([score; 2])),
        Some(&[least, most]) if least <= most => Ok(Some([least, most])),
        _ => Err(entry.error("score", "must be a number, or a pair such as [30, 50]")),
    }
}
