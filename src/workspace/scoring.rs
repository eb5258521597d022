//! How the results of cases add up to a score.

use serde::{Deserialize, Serialize};

use crate::support::names::is_within;

/// A group of cases, and the groups inside it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scoring {
    /// The folder of cases; empty for the whole problem.
    pub name: String,
    /// The most that the group can earn, where that is known.
    pub points: Option<f64>,
    pub groups: Vec<Scoring>,
}

/// What scoring needs to know of one case.
pub struct Earned<'a> {
    pub name: &'a str,
    pub accepted: bool,
}

impl Scoring {
    /// From `[groups.NAME]`: points for passing every case in a folder.
    pub fn of_groups(groups: impl Iterator<Item = (String, f64)>) -> Option<Self> {
        let groups: Vec<_> =
            groups.map(|(name, points)| Self { name, points: Some(points), groups: vec![] }).collect();
        let points = Some(groups.iter().filter_map(|group| group.points).sum());
        (!groups.is_empty()).then_some(Self { name: String::new(), points, groups })
    }

    pub fn score(&self, cases: &[Earned]) -> f64 {
        let passed =
            |group: &&Self| cases.iter().all(|case| case.accepted || !is_within(case.name, &group.name));
        self.groups
            .iter()
            .filter(passed)
            .filter_map(|group| group.points)
            .fold(0.0, |sum, points| sum + points)
    }
}
