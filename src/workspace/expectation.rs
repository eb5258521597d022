//! What a solution is meant to get.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::support::verdict::Verdict;

/// Every rule must hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expectation {
    pub rules: Vec<Rule>,
    /// The least and the most that the score may be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<[f64; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    /// The names of the cases that the rule is about, sorted; all cases if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cases: Option<Vec<String>>,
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
        let mut rule = Rule { permitted: verdicts.to_vec(), ..Rule::default() };
        if !verdicts.contains(&Verdict::Ac) {
            rule.permitted.insert(0, Verdict::Ac);
            rule.required = verdicts.to_vec();
        }
        Self { rules: vec![rule], score: None }
    }

    pub fn permits(&self, case: &str, verdict: Verdict) -> bool {
        self.rules.iter().all(|rule| !rule.covers(case) || rule.permitted.contains(&verdict))
    }

    /// Whether nothing but AC will do.
    pub fn is_all_ac(&self) -> bool {
        self.rules.iter().any(|rule| rule.cases.is_none() && rule.permitted == [Verdict::Ac])
    }
}

impl fmt::Display for Expectation {
    /// The gist: what the rule about all cases asks for.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.rules.iter().find(|rule| rule.cases.is_none()) {
            Some(rule) if rule.required.is_empty() => formatter.write_str(&Verdict::either(&rule.permitted)),
            Some(rule) => formatter.write_str(&Verdict::either(&rule.required)),
            None => formatter.write_str("other verdicts"),
        }
    }
}

impl Rule {
    pub fn covers(&self, case: &str) -> bool {
        self.cases.as_ref().is_none_or(|names| names.binary_search_by(|name| name.as_str().cmp(case)).is_ok())
    }
}
