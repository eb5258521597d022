//! From the results of a solution's cases to its verdict, its score, and whether it did what was expected.

use super::scoring::Earned;
use super::stopping::missed;
use super::{CaseResult, SolutionResult};
use crate::support::units::decimal;
use crate::verdict::Verdict;

/// Scores are sums of fractions, and expected ones are written with few digits.
pub const SCORE_SLACK: f64 = 1e-6;

impl SolutionResult {
    /// Needs nothing but the result itself, so the parts of a sharded run can be graded after merging.
    pub fn grade(&mut self) {
        self.skip_if_cases_do_not_fit();
        if let Some(verdict) = self.build_verdict {
            self.verdict = verdict;
            self.as_expected = self.expectation.permits("", verdict) && !self.not_handed_in;
            let earns_nothing = verdict == Verdict::Ce || self.not_handed_in;
            self.score = (self.scoring.is_some() && earns_nothing).then_some(0.0);
            return;
        }
        self.verdict = self.verdict_of_cases();
        let due = self.due_cases();
        let score = self.total_score(&due);
        let forbidden = due.into_iter().find(|case| !self.expectation.permits(&case.name, case.verdict));
        let has_forbidden = forbidden.is_some();
        self.message = match forbidden {
            Some(case) => self.describe_forbidden(case),
            None => self.unmet_expectation(score),
        };
        self.score = score;
        self.as_expected = !self.cases.is_empty() && !has_forbidden && self.message.is_none();
    }

    /// A source that fails all its guessed cases, and nothing else, may solve another problem.
    fn skip_if_cases_do_not_fit(&mut self) {
        let Some(first) = self.guessed_cases.first() else { return };
        let mut failed = 0;
        for case in &self.cases {
            let has_failed = self.is_unexpected(case) && case.verdict != Verdict::Je;
            if has_failed != self.guessed_cases.contains(&case.name) {
                return;
            }
            failed += usize::from(has_failed);
        }
        if failed > 0 && self.build_verdict.is_none() {
            self.message = Some(format!("it fails case {first}, which may be another problem's"));
            self.build_verdict = Some(Verdict::Skip);
            self.cases.clear();
        }
    }

    /// Whether `grade` has set it aside, because its cases may not be its own.
    pub fn has_unfit_cases(&self) -> bool {
        self.is_skipped() && !self.guessed_cases.is_empty()
    }

    /// The first failure decides. Without one it is AC, unless no case has run.
    fn verdict_of_cases(&self) -> Verdict {
        match self.cases.iter().find(|case| case.verdict.is_failure()) {
            Some(failed) => failed.verdict,
            None if self.count(Verdict::Ac) > 0 => Verdict::Ac,
            None => Verdict::Skip,
        }
    }

    /// Returns all cases but those that were skipped because an earlier one made them needless.
    fn due_cases(&self) -> Vec<&CaseResult> {
        let mut due = Vec::new();
        for (case, is_needless) in self.cases.iter().zip(self.needless()) {
            if !is_needless || case.verdict != Verdict::Skip {
                due.push(case);
            }
        }
        due
    }

    /// Returns `None` unless every case that could change the score has a verdict.
    fn total_score(&self, due: &[&CaseResult]) -> Option<f64> {
        let scoring = self.scoring.as_ref()?;
        let is_known = self.cases.len() == self.total_cases
            && due.iter().all(|case| !matches!(case.verdict, Verdict::Skip | Verdict::Je))
            && (due.len() == self.cases.len() || self.wanted_scoring().is_some());
        is_known.then(|| scoring.grade(&self.earned()).score)
    }

    /// A solution that is simply meant to pass needs no message, since its verdict says it all.
    fn describe_forbidden(&self, case: &CaseResult) -> Option<String> {
        if case.verdict == Verdict::Skip || self.expectation.is_all_ac() {
            return None;
        }
        let expected = self.expectation.wanted_instead(&case.name, case.verdict);
        Some(format!("expected {expected}, but case {} got {}", case.name, case.verdict))
    }

    /// Says which required verdict, message or score is missing. Only a run of all cases can tell.
    fn unmet_expectation(&self, score: Option<f64>) -> Option<String> {
        if self.cases.is_empty() || self.cases.len() != self.total_cases {
            return None;
        }
        let missed_rule = self.expectation.rules.iter().find_map(|rule| missed(rule, &self.cases));
        missed_rule.or_else(|| self.missed_score(score?))
    }

    /// Returns the score of each innermost group that counts. The list is empty if the whole has no score.
    pub fn group_scores(&self) -> Vec<(&str, f64)> {
        let Some(scoring) = self.score.and(self.scoring.as_ref()) else { return Vec::new() };
        let earned = self.earned();
        let mut groups = scoring.innermost_groups(true);
        if scoring.groups.is_empty() {
            groups.push(scoring);
        }
        groups.retain(|group| !group.name.is_empty());
        groups.into_iter().map(|group| (group.name.as_str(), group.grade(&earned).score)).collect()
    }

    pub fn score_of(&self, group: &str) -> Option<f64> {
        Some(self.score.and(self.scoring.as_ref())?.find(group)?.grade(&self.earned()).score)
    }

    fn earned(&self) -> Vec<Earned<'_>> {
        self.cases
            .iter()
            .map(|case| Earned { name: &case.name, accepted: case.verdict == Verdict::Ac, score: case.score })
            .collect()
    }

    fn missed_score(&self, score: f64) -> Option<String> {
        if !self.expectation.is_about_score() {
            return None;
        }
        let scoring = self.scoring.as_ref()?;
        let earned = self.earned();
        let whole = self.expectation.score.map(|range| (String::new(), range));
        for (name, [least, most]) in whole.iter().chain(&self.expectation.group_scores) {
            let Some(score) = scoring.find(name).map(|group| group.grade(&earned).score) else {
                return Some(format!("expected a score for {name}, which is not a scored group"));
            };
            if score < least - SCORE_SLACK || score > most + SCORE_SLACK {
                let range = [least, most].map(|bound| decimal(*bound, 6));
                let range = if least == most { range[0].clone() } else { range.join(" to ") };
                let place = if name.is_empty() { String::new() } else { format!(" for {name}") };
                return Some(format!("expected a score of {range}{place}, but it got {}", decimal(score, 6)));
            }
        }
        let sign = if scoring.minimise { -1.0 } else { 1.0 };
        let is_best = scoring.points.is_some_and(|best| sign * (best - score) < SCORE_SLACK);
        match (self.expectation.partial, scoring.grade(&earned).accepted) {
            (true, false) => Some("expected a partial score, but the package's grading rejects it".into()),
            (true, true) if is_best => Some("expected a partial score, but it got the best one".into()),
            _ => None,
        }
    }
}
