//! What a solution is meant to get.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::support::units::decimal;
use crate::verdict::Verdict;

/// Every rule must hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expectation {
    pub rules: Vec<Rule>,
    /// The least and the most that the score may be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<[f64; 2]>,
    /// The same for single groups, by their names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub group_scores: Vec<(String, [f64; 2])>,
    /// The problem's scoring must accept the solution, with a score short of the best.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
}

/// When a solution's remaining cases are left out. Unless `Never`, a verdict that is not permitted ends it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stopping {
    #[default]
    Never,
    /// At a TLE, once it has got all that is required of it. Other failures are cheap, so the rest is checked.
    AtTimeout,
    /// At any failure, once it has got all that is required of it.
    AtFailure,
}

impl Stopping {
    pub fn is_never(&self) -> bool {
        *self == Self::Never
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    /// The names of the cases that the rule is about, sorted; all cases if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cases: Option<Vec<String>>,
    /// The folder that holds just those cases, if they were named by one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Every case gets one of these.
    pub permitted: Vec<Verdict>,
    /// Unless this is empty, at least one case gets one of these.
    pub required: Vec<Verdict>,
    /// Text that the message of at least one case holds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

impl Default for Expectation {
    fn default() -> Self {
        Self::listed(&[Verdict::Ac])
    }
}

impl Expectation {
    /// From an entry of `[expect]`.
    pub fn listed(verdicts: &[Verdict]) -> Self {
        Self::of(Rule::listed(verdicts))
    }

    pub fn of(rule: Rule) -> Self {
        Self { rules: vec![rule], score: None, group_scores: Vec::new(), partial: false }
    }

    pub fn is_about_score(&self) -> bool {
        self.partial || self.score.is_some() || !self.group_scores.is_empty()
    }

    /// Whether some case has to be too slow.
    pub fn requires_timeout(&self) -> bool {
        self.rules.iter().any(|rule| rule.required == [Verdict::Tle])
    }

    pub fn permits(&self, case: &str, verdict: Verdict) -> bool {
        self.rules.iter().all(|rule| !rule.covers(case) || rule.permitted.contains(&verdict))
    }

    /// Says what a case should have got instead of `verdict`. This is the summary, unless a later rule forbids it.
    pub fn wanted_instead(&self, case: &str, verdict: Verdict) -> String {
        match self.rules.iter().position(|rule| rule.covers(case) && !rule.permitted.contains(&verdict)) {
            Some(broken @ 1..) => Verdict::either(&self.rules[broken].permitted),
            _ => self.to_string(),
        }
    }

    /// Whether nothing but AC will do.
    pub fn is_all_ac(&self) -> bool {
        self.rules.iter().any(|rule| rule.cases.is_none() && rule.permitted == [Verdict::Ac])
    }
}

impl fmt::Display for Expectation {
    /// A summary: the groups and the score that are asked for, or else what the rule about all cases asks for.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut parts = Vec::new();
        for rule in &self.rules {
            if let Some(group) = &rule.group {
                parts.push(format!("{} on {group}", rule.summary()));
            }
        }
        if let Some([least, most]) = self.score
            && least == most
        {
            parts.push(format!("score {}", decimal(least, 6)));
        }
        match self.rules.iter().find(|rule| rule.cases.is_none()) {
            _ if self.partial => formatter.write_str("a partial score"),
            _ if !parts.is_empty() => formatter.write_str(&parts.join(", ")),
            Some(rule) => formatter.write_str(&rule.summary()),
            None => formatter.write_str("other verdicts"),
        }
    }
}

impl Rule {
    /// Every verdict that a solution can earn on a case, failures first.
    pub const ANY: [Verdict; 6] =
        [Verdict::Wa, Verdict::Tle, Verdict::Mle, Verdict::Ole, Verdict::Re, Verdict::Ac];
    pub const FAILURES: &[Verdict] = Self::ANY.split_at(5).0;

    /// Only these verdicts and AC. Unless AC is listed, one of them must occur.
    pub fn listed(verdicts: &[Verdict]) -> Self {
        let mut rule = Self { permitted: verdicts.to_vec(), ..Self::default() };
        if !verdicts.contains(&Verdict::Ac) {
            rule.permitted.insert(0, Verdict::Ac);
            rule.required = verdicts.to_vec();
        }
        rule
    }

    fn summary(&self) -> String {
        Verdict::either(if self.required.is_empty() { &self.permitted } else { &self.required })
    }

    /// About all cases. AC is always permitted.
    pub fn new(permitted: &[Verdict], required: &[Verdict]) -> Self {
        let mut permitted = [&[Verdict::Ac], permitted].concat();
        permitted.sort();
        permitted.dedup();
        Self { permitted, required: required.to_vec(), ..Self::default() }
    }

    pub fn covers(&self, case: &str) -> bool {
        self.cases.as_ref().is_none_or(|names| names.binary_search_by(|name| name.as_str().cmp(case)).is_ok())
    }
}
