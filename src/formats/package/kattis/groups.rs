//! `testdata.yaml` and `test_group.yaml`: the settings that reach a folder of cases, and how it is scored.

use super::metadata::Metadata;
use super::yaml::YamlTable;
use crate::model::{Acceptance, Aggregate, ScorePolicy, Scoring};
use crate::support::error::Result;
use crate::support::paths;

/// Of a case's own file. A group's may have these too.
pub const CASE_KEYS: &str = "args input_validator_args output_validator_args input_validator_flags \
    output_validator_flags full_feedback input_visualizer_args output_visualizer_args answer_validator_args hint \
    description";
pub const GROUP_KEYS: &str = "on_reject grading grader_flags static_validation_score static_validator_args";
pub const SCORE_KEYS: &str =
    "accept_score reject_score range max_score score_aggregation require_pass scoring";

const LARGEST_SCORE: f64 = 1e15;

const AGGREGATES: &[(&str, Aggregate)] = &[
    ("pass-fail", Aggregate::PassFail),
    ("sum", Aggregate::Sum),
    ("min", Aggregate::Min),
    ("avg", Aggregate::Average),
    ("max", Aggregate::Max),
];

/// The settings files from `data/` down to a folder or a case. The nearest that sets a key has its say.
#[derive(Clone, Default)]
pub struct SettingsChain(pub Vec<YamlTable>);

impl SettingsChain {
    /// The table that decides `key`; an empty one if none sets it.
    pub fn at(&self, key: &str) -> YamlTable {
        self.0.iter().rfind(|table| table.get(key).is_some()).cloned().unwrap_or_default()
    }

    pub fn words(&self, key: &str) -> Result<Vec<String>> {
        Ok(self.at(key).words(key)?.unwrap_or_default())
    }

    /// Arguments may be for all input validators, or be given for each by its name.
    pub fn validator_args(&self, file_name: &str) -> Result<Vec<String>> {
        let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        let mut args = Vec::new();
        for key in ["input_validator_flags", "input_validator_args"] {
            let words = match self.at(key).table(key) {
                Ok(named) if named.get("flags").is_some() => {
                    let applies = named.text("name")?.is_none_or(|name| name == file_name || name == stem);
                    let flags = named.words("flags")?;
                    if applies { flags } else { None }
                }
                Ok(by_name) => by_name.words(file_name)?.or(by_name.words(stem)?),
                Err(_) => self.at(key).words(key)?,
            };
            args.extend(words.into_iter().flatten());
        }
        args.extend(self.words("args")?);
        Ok(args)
    }

    /// The legacy key holds the flags, or a table with them and the name of the validator that they are for.
    pub fn output_validator_args(&self, validators: &[String]) -> Result<Vec<String>> {
        const KEY: &str = "output_validator_flags";
        let mut args = match self.at(KEY).table(KEY) {
            Ok(named) => {
                if let Some(name) = named.text("name")?
                    && !validators.iter().all(|file| *file == name || paths::stem(file.as_ref()) == name)
                {
                    let cause = format!("`{name}` is not the package's only output validator");
                    return Err(named.error("name", &cause).advice("fix the name, or remove the others"));
                }
                named.words("flags")?.unwrap_or_default()
            }
            Err(_) => self.words(KEY)?,
        };
        args.extend(self.words("output_validator_args")?);
        Ok(args)
    }

    /// The least and the most that a legacy group may score.
    pub fn range(&self) -> Result<Option<[f64; 2]>> {
        let range: Option<Vec<f64>> = self.words("range")?.iter().map(|bound| bound.parse().ok()).collect();
        match range.as_deref() {
            Some([]) => Ok(None),
            Some(&[least, most]) if least <= most => Ok(Some([least, most])),
            _ => Err(self.at("range").error("range", "must be two numbers, such as `0 100`")),
        }
    }

    pub fn has_custom_grader(&self) -> Result<bool> {
        Ok(self.at("grading").choice("grading", &[("default", false), ("custom", true)])?.unwrap_or(false))
    }
}

/// A group under the legacy format's default grader, given the groups inside it.
pub fn legacy(
    name: &str,
    chain: &SettingsChain,
    metadata: &Metadata,
    mut groups: Vec<Scoring>,
) -> Result<Scoring> {
    let score = |key| chain.at(key).number(key, -LARGEST_SCORE, LARGEST_SCORE);
    let mut aggregate = Aggregate::Sum;
    let mut always = false;
    let mut any = false;
    for flag in chain.words("grader_flags")? {
        match flag.as_str() {
            "no_errors" | "worst_error" | "first_error" | "always_accept" => always = flag == "always_accept",
            "accept_if_any_accepted" => any = true,
            "ignore_sample" => groups.iter_mut().for_each(|group| group.ignored |= group.name == "sample"),
            _ if chain.has_custom_grader()? => {}
            _ => aggregate = chain.at("grader_flags").choose("grader_flags", &flag, &AGGREGATES[1..])?,
        }
    }
    let best = chain.range()?.map(|[least, most]| if metadata.minimise { least } else { most });
    Ok(Scoring {
        name: name.to_owned(),
        points: best.filter(|best| best.is_finite()),
        groups,
        aggregate,
        accept_score: score("accept_score")?.unwrap_or(1.0),
        reject_score: score("reject_score")?.unwrap_or(0.0),
        acceptance: match (always, any) {
            (true, _) => Acceptance::Always,
            (_, true) => Acceptance::Any,
            _ => Acceptance::All,
        },
        breaks: chain
            .at("on_reject")
            .choice("on_reject", &[("break", true), ("continue", false)])?
            .unwrap_or(true),
        minimise: metadata.minimise,
        ..Scoring::default()
    })
}

/// `secret` or a group in it, by the rules of 2025-09, and what a checker may give to each of its own `cases`.
pub fn modern(
    name: &str,
    table: &YamlTable,
    cases: usize,
    groups: Vec<Scoring>,
) -> Result<(Scoring, ScorePolicy)> {
    let is_top = name == "secret";
    // The drafts kept these under `scoring`.
    let draft = table.table("scoring")?;
    let (holder, key) = if draft.get("score").is_some() { (&draft, "score") } else { (table, "max_score") };
    let points = match holder.text(key)?.as_deref() {
        Some("unbounded") => None,
        Some(_) => holder.number(key, 0.0, LARGEST_SCORE)?,
        None => is_top.then_some(100.0),
    };
    let aggregate = table
        .choice("score_aggregation", &AGGREGATES[..3])?
        .or(draft.choice("aggregation", &AGGREGATES[..3])?);
    let aggregate = aggregate.unwrap_or(if is_top { Aggregate::Sum } else { Aggregate::PassFail });
    let score_policy = match (aggregate, points) {
        (Aggregate::PassFail, None) => {
            return Err(table
                .error("max_score", "is missing, and a pass-fail group needs it")
                .advice("add it"));
        }
        (Aggregate::PassFail, _) => ScorePolicy::Nothing,
        (_, None) => ScorePolicy::Required,
        (Aggregate::Sum, Some(points)) => {
            let reserved = table.number("static_validation_score", 0.0, points).ok().flatten();
            ScorePolicy::UpTo((points - reserved.unwrap_or(0.0)) / cases.max(1) as f64)
        }
        (_, Some(points)) => ScorePolicy::UpTo(points),
    };
    let required = table.words("require_pass")?.or(draft.words("require_pass")?).unwrap_or_default();
    let in_full = |group: String| {
        if group == "sample" || group.starts_with("secret") { group } else { format!("secret/{group}") }
    };
    let scoring = Scoring {
        name: name.to_owned(),
        points,
        breaks: aggregate != Aggregate::Sum && groups.is_empty(),
        acceptance: if aggregate == Aggregate::Sum { Acceptance::Any } else { Acceptance::All },
        groups,
        aggregate,
        accept_score: if let ScorePolicy::UpTo(most) = score_policy { most } else { 0.0 },
        requires: required.into_iter().map(in_full).collect(),
        ..Scoring::default()
    };
    Ok((scoring, score_policy))
}
