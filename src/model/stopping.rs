//! Which of a solution's cases need not run, because an earlier one has settled what they could tell.

use super::{Rule, Scoring, SolutionResult, Stopping};
use crate::support::names::is_within;
use crate::support::verdict::Verdict;

impl SolutionResult {
    /// The group whose later cases the one at `position` makes needless; empty for all of them.
    ///
    /// More results can only make this hold for more cases, so it may be asked while some are outstanding.
    pub fn settles(&self, position: usize) -> Option<&str> {
        let (case, rules) = (&self.cases[position], &self.expectation.rules);
        if self.stopping.is_never() || !case.verdict.is_failure() {
            return None;
        }
        let permits_all = |rule: &Rule| {
            rule.cases.is_some() || Rule::ANY.iter().all(|verdict| rule.permitted.contains(verdict))
        };
        let may_stop = self.stopping == Stopping::AtFailure
            || case.verdict == Verdict::Tle
            || rules.iter().all(permits_all);
        let is_met =
            || rules.iter().all(|rule| super::grade::missed(rule, &self.cases[..=position]).is_none());
        if self.expectation.permits(&case.name, case.verdict) && !(may_stop && is_met()) {
            return None;
        }
        self.wanted_scoring().map_or(Some(""), |scoring| scoring.spoiled_by(&case.name))
    }

    /// The score of a solution that is just meant to be too slow is not worth the wait.
    pub(super) fn wanted_scoring(&self) -> Option<&Scoring> {
        self.scoring
            .as_ref()
            .filter(|_| self.expectation.is_about_score() || !self.expectation.requires_timeout())
    }

    /// Whether settling `group` leaves out the case at `position`. One that has a rule of its own always runs.
    pub fn leaves_out(&self, group: &str, position: usize) -> bool {
        let name = &self.cases[position].name;
        is_within(name, group)
            && !self.expectation.rules.iter().any(|rule| rule.cases.is_some() && rule.covers(name))
    }

    /// For each case, whether an earlier one makes it needless.
    pub fn needless(&self) -> Vec<bool> {
        let mut settled = Vec::new();
        let is_needless = |position| {
            let needless = settled.iter().any(|group: &&str| self.leaves_out(group, position));
            if !needless {
                settled.extend(self.settles(position));
            }
            needless
        };
        (0..self.cases.len()).map(is_needless).collect()
    }
}
