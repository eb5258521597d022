//! From the results of a solution's cases to its verdict, its score, and whether it did what was expected.

use super::SolutionResult;
use crate::support::units::decimal;
use crate::support::verdict::Verdict;
use crate::workspace::Earned;

impl SolutionResult {
    /// Needs nothing but the result itself, so the parts of a sharded run can be settled after merging.
    pub fn settle(&mut self) {
        if let Some(verdict) = self.build_verdict {
            self.verdict = verdict;
            self.as_expected = self.expectation.permits("", verdict);
            self.score = self.scoring.as_ref().filter(|_| verdict == Verdict::Ce).map(|_| 0.0);
            return;
        }
        let verdicts = || self.cases.iter().map(|case| case.verdict);
        let otherwise =
            if verdicts().any(|verdict| verdict == Verdict::Ac) { Verdict::Ac } else { Verdict::Skip };
        self.verdict = verdicts().find(|verdict| verdict.is_failure()).unwrap_or(otherwise);

        let all_chosen = self.cases.len() == self.total_cases;
        let all_judged =
            all_chosen && verdicts().all(|verdict| !matches!(verdict, Verdict::Skip | Verdict::Je));
        self.score = self.scoring.as_ref().filter(|_| all_judged).map(|scoring| {
            let earned = self
                .cases
                .iter()
                .map(|case| Earned { name: &case.name, accepted: case.verdict == Verdict::Ac });
            scoring.score(&earned.collect::<Vec<_>>())
        });

        let forbidden = self.cases.iter().find(|case| !self.expectation.permits(&case.name, case.verdict));
        self.message = match forbidden {
            Some(case) if case.verdict != Verdict::Skip && !self.expectation.is_all_ac() => {
                Some(format!("expected {}, but case {} got {}", self.expectation, case.name, case.verdict))
            }
            None if all_chosen && !self.cases.is_empty() => self.missed_requirement(),
            _ => None,
        };
        self.as_expected = !self.cases.is_empty() && forbidden.is_none() && self.message.is_none();
    }

    fn missed_requirement(&self) -> Option<String> {
        for rule in &self.expectation.rules {
            let mut cases = self.cases.iter().filter(|case| rule.covers(&case.name));
            if !rule.required.is_empty() && !cases.any(|case| rule.required.contains(&case.verdict)) {
                let advice = "add a case that it fails, or change what is expected of it";
                return Some(format!(
                    "expected {}, but no case got that; {advice}",
                    Verdict::either(&rule.required)
                ));
            }
        }
        let ([least, most], score) = self.expectation.score.zip(self.score)?;
        let range = format!("{} to {}", decimal(least, 6), decimal(most, 6));
        (score < least - 1e-9 || score > most + 1e-9)
            .then(|| format!("expected a score of {range}, but it got {}", decimal(score, 6)))
    }
}
