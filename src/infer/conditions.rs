//! Adds a `require` for each rule of the statement that is no bound.

use super::draft::{DraftLine, number};
use super::formulas::{Formula, FormulaPart};
use super::refiner::{FieldPosition, Refiner};

impl Refiner<'_> {
    /// What no bound can say, such as `a + b ≤ 100` and `u ≠ v`.
    pub fn add_conditions(&mut self) {
        for sentence in &self.statement.sentences {
            for (key, divisor) in sentence.keys.iter().filter_map(|key| Some((key, sentence.divisor?))) {
                let remainder =
                    Formula(vec![FormulaPart::Key(key.clone()), FormulaPart::Text(format!(" % {divisor}"))]);
                self.add_condition(&remainder, "==", &Formula::number(0));
            }
        }
        for chain in &self.statement.chains {
            for (pair, mark) in chain.sides.windows(2).zip(&chain.marks) {
                let ([left], [right]) = (&pair[0][..], &pair[1][..]) else { continue };
                let is_simple = |formula: &Formula| formula.key().is_some() || formula.value().is_some();
                let mark = match mark {
                    '≠' => "!=",
                    '=' => continue,
                    _ if is_simple(left) && is_simple(right) => continue,
                    '<' => "<",
                    _ => "<=",
                };
                self.add_condition(left, mark, right);
            }
        }
    }

    fn add_condition(&mut self, left: &Formula, mark: &str, right: &Formula) -> Option<()> {
        // The condition goes after the last field that it names.
        let mut last = None;
        for key in left.keys().chain(right.keys()) {
            last = last.max(Some(self.last_with_key(key)?));
        }
        let last = last?;
        let sides = [self.spec_text(left)?, self.spec_text(right)?];
        if matches!(self.draft.lines[..last.0].last(), Some(DraftLine::Open { edges: Some(_), .. })) {
            return None;
        }
        let condition = sides.join(&format!(" {mark} "));
        let is_a_bound = mark != "!=" && sides.contains(&self.field(last).name);
        let is_known = self
            .draft
            .lines
            .iter()
            .any(|line| matches!(line, DraftLine::Require(known) if *known == condition));
        if !is_a_bound && !is_known {
            self.attempt_rule(&|draft| draft.lines.insert(last.0 + 1, DraftLine::Require(condition.clone())));
        }
        Some(())
    }

    fn last_with_key(&self, key: &str) -> Option<FieldPosition> {
        self.with_key(key, (usize::MAX, 0))
    }

    /// Writes a formula of the statement with the names that the spec uses.
    fn spec_text(&self, formula: &Formula) -> Option<String> {
        match formula.value() {
            Some(value) => Some(number(value)),
            None => formula.text(&|key| Some(self.field(self.last_with_key(key)?).name.clone())),
        }
    }
}
