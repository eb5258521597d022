//! How the results of cases add up to a score.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::support::names::is_within;

/// A group of cases, and the groups inside it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scoring {
    /// The folder of cases; empty for the whole problem.
    pub name: String,
    /// The best score that the group can earn, where that is known.
    pub points: Option<f64>,
    pub groups: Vec<Scoring>,
    pub aggregate: Aggregate,
    /// What an accepted case of its own earns, unless the checker or `case_points` says otherwise.
    #[serde(skip_serializing_if = "is_default")]
    pub accept_score: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub reject_score: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub case_points: BTreeMap<String, f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub acceptance: Acceptance,
    /// Nothing counts after its first case or group that is not accepted.
    #[serde(skip_serializing_if = "is_default")]
    pub breaks: bool,
    /// The group above takes no notice of it.
    #[serde(skip_serializing_if = "is_default")]
    pub ignored: bool,
    /// It earns nothing unless all cases of these groups are accepted.
    #[serde(skip_serializing_if = "is_default")]
    pub requires: Vec<String>,
    /// A lower score is better.
    #[serde(skip_serializing_if = "is_default")]
    pub minimise: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aggregate {
    /// All of `points`, or nothing.
    #[default]
    PassFail,
    Sum,
    Average,
    Min,
    Max,
}

/// How many of its cases and groups a group needs in order to be accepted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Acceptance {
    #[default]
    All,
    Any,
    Always,
}

/// What scoring needs to know of one case.
pub struct Earned<'a> {
    pub name: &'a str,
    pub accepted: bool,
    /// As given by the checker.
    pub score: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    pub accepted: bool,
    pub score: f64,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Scoring {
    /// The sum of these groups, if there are any.
    pub fn of_groups(groups: Vec<Self>) -> Option<Self> {
        let points = Some(groups.iter().filter_map(|group| group.points).sum());
        (!groups.is_empty()).then_some(Self { points, groups, aggregate: Aggregate::Sum, ..Self::default() })
    }

    /// `cases` are all of the problem's, in order.
    pub fn grade(&self, cases: &[Earned]) -> Grade {
        let parts = self.parts(cases);
        let accepted = match self.acceptance {
            Acceptance::All => parts.iter().all(|part| part.accepted),
            Acceptance::Any => parts.iter().any(|part| part.accepted),
            Acceptance::Always => true,
        };
        if cases.iter().any(|case| !case.accepted && self.depends_on(case.name)) {
            return Grade { accepted: false, score: 0.0 };
        }
        let scores = parts.iter().map(|part| part.score);
        let score = match self.aggregate {
            Aggregate::PassFail => self.points.map(|points| if accepted { points } else { 0.0 }),
            Aggregate::Sum => scores.reduce(|sum, score| sum + score),
            Aggregate::Average => scores.reduce(|sum, score| sum + score).map(|sum| sum / parts.len() as f64),
            Aggregate::Min => scores.reduce(f64::min),
            Aggregate::Max => scores.reduce(f64::max),
        };
        Grade { accepted, score: score.unwrap_or(0.0) }
    }

    /// The grades of its own cases and of its groups that count, in the order of the cases.
    fn parts(&self, cases: &[Earned]) -> Vec<Grade> {
        let mut parts = Vec::new();
        for group in self.groups.iter().filter(|group| !group.ignored) {
            let first = cases.iter().position(|case| is_within(case.name, &group.name));
            parts.extend(first.map(|position| (position, group.grade(cases))));
        }
        for (position, case) in cases.iter().enumerate() {
            if is_within(case.name, &self.name) && self.group_of(case.name).is_none() {
                let full =
                    case.score.or(self.case_points.get(case.name).copied()).unwrap_or(self.accept_score);
                let score = if case.accepted { full } else { case.score.unwrap_or(self.reject_score) };
                parts.push((position, Grade { accepted: case.accepted, score }));
            }
        }
        parts.sort_by_key(|(position, _)| *position);
        let rejected = parts.iter().position(|(_, part)| self.breaks && !part.accepted);
        parts.truncate(rejected.map_or(usize::MAX, |position| position + 1));
        parts.into_iter().map(|(_, part)| part).collect()
    }

    fn depends_on(&self, case: &str) -> bool {
        self.requires.iter().any(|group| is_within(case, group))
    }

    /// Returns the groups that hold no further groups, in the setter's order. With `only_counted`, it leaves out
    /// the ignored groups and all that is inside them.
    pub fn innermost_groups(&self, only_counted: bool) -> Vec<&Self> {
        let mut found = Vec::new();
        for group in &self.groups {
            if only_counted && group.ignored {
                continue;
            } else if group.groups.is_empty() {
                found.push(group);
            } else {
                found.extend(group.innermost_groups(only_counted));
            }
        }
        found
    }

    pub fn find(&self, name: &str) -> Option<&Self> {
        if self.name == name { Some(self) } else { self.group_of(name)?.find(name) }
    }

    fn group_of(&self, case: &str) -> Option<&Self> {
        self.groups.iter().find(|group| is_within(case, &group.name))
    }

    /// The widest group whose later cases cannot change the score once `case` has failed.
    pub fn spoiled_by(&self, case: &str) -> Option<&str> {
        self.follow_failure(case).0
    }

    /// Also tells whether the failure is sure to reach the group above.
    fn follow_failure(&self, case: &str) -> (Option<&str>, bool) {
        let (inner, arrives) = self.group_of(case).map_or((None, true), |group| group.follow_failure(case));
        let spoiled = if arrives && self.breaks { Some(self.name.as_str()) } else { inner };
        (spoiled, arrives && self.acceptance == Acceptance::All && !self.ignored)
    }
}
