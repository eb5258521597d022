//! Gives each number the statement's bounds: from its inequalities, or else from its sentences.

use spec::{InputLayout, Spec};

use super::claims::Claim;
use super::draft::{DraftItem, number};
use super::formulas::Formula;
use super::phrases::{ABSOLUTE, NOT_EMPTY, NOT_NEGATIVE, POSITIONS, POSITIVE, SUM};
use super::refiner::{FieldPosition, Refiner};

const LOWER: usize = 0;
const UPPER: usize = 1;

impl Refiner<'_> {
    pub fn bound_numbers(&mut self) {
        let mut used = Vec::new();
        for at in self.places() {
            if !matches!(self.field(at).item, DraftItem::Int | DraftItem::List(_) | DraftItem::Real) {
                continue;
            }
            self.apply_inequalities(at, LOWER);
            self.apply_inequalities(at, UPPER);
            self.apply_decimals(at);
            if self.is_described_as_position(at) && self.bound_by_size(at) {
                continue;
            }
            let is_guess = self.apply_sentences(at, &mut used);
            self.apply_total(at);
            self.guess_lower_bound(at);
            self.guess_positions(at);
            if is_guess || self.has_doubtful_power(at) {
                self.draft.lines[at.0].fields_mut()[at.1].is_stated[UPPER] = false;
            }
        }
    }

    fn has_doubtful_power(&self, at: FieldPosition) -> bool {
        let Some(most) = Spec::number(&self.field(at).bounds[UPPER]) else { return false };
        // `n < 231` has become 2^31 - 1.
        self.statement.doubtful_powers.iter().any(|&power| (power - 1..=power).contains(&most))
    }

    fn apply_decimals(&mut self, at: FieldPosition) {
        if let Some(decimals) = self.statement.decimals.filter(|_| self.field(at).item == DraftItem::Real) {
            self.attempt_field(at, &|field| field.seen.decimals = decimals);
        }
    }

    fn apply_inequalities(&mut self, at: FieldPosition, side: usize) {
        let statement = self.statement;
        let keys = self.keys(at);
        for mut others in statement.beside_in(&keys, side == UPPER, self.field(at).passage) {
            // In `1 ≤ k ≤ n`, a later `n` passes on its own bounds.
            if let Some((key, gap)) = others.last().and_then(|(formula, gap)| Some((formula.key()?, *gap))) {
                let further = statement.beside(&[key.to_owned()], side == UPPER).concat();
                others.extend(further.into_iter().map(|(formula, more)| (formula, gap + more)));
            }
            for (formula, gap) in others {
                if self.tighten(at, side, formula, gap) {
                    break;
                }
            }
        }
        let sizes: Vec<_> = keys.iter().map(|key| format!("|{key}|")).collect();
        let is_absolute = self.layout == InputLayout::Lines && !self.is_hidden(at);
        for (most, gap) in statement.beside(&sizes, true).concat() {
            if let Some(most) = most.value().filter(|_| is_absolute && !self.field(at).is_stated[side]) {
                self.set_bound(at, side, &number(if side == UPPER { most - gap } else { gap - most }));
            }
        }
    }

    /// Adds a bound that is `gap` inside `formula`.
    fn tighten(&mut self, at: FieldPosition, side: usize, formula: &Formula, gap: i64) -> bool {
        let name_of = |key: &str| {
            self.with_key(key, at)
                .map(|other| self.field(other).name.clone())
                .or((key == "i" && !self.is_size(at)).then(|| key.to_owned()))
        };
        let Some(mut bound) = formula.text(&name_of) else { return false };
        let field = self.field(at);
        if gap > 0 && field.item != DraftItem::Real {
            bound = format!("{bound} {} {gap}", ["+", "-"][side]);
        }
        let known = &field.bounds[side];
        if field.is_stated[side] && *known != bound {
            bound = format!("{}({known}, {bound})", ["max", "min"][side]);
        }
        // Copied from a page, 2ⁿ becomes 2n.
        let power = bound.strip_prefix("2 * ").filter(|_| side == UPPER).map(|rest| format!("2 ^ {rest}"));
        self.set_bound(at, side, &Spec::number(&bound).map_or(bound, number))
            || power.is_some_and(|power| self.set_bound(at, side, &power))
    }

    fn set_bound(&mut self, at: FieldPosition, side: usize, bound: &str) -> bool {
        // No input could be made with a count that starts far below zero.
        let is_negative_count = self.is_size(at) && Spec::number(bound).is_some_and(|value| value < -1);
        let bound = if is_negative_count && side == LOWER { "0" } else { bound };
        self.attempt_field(at, &|field| {
            field.bounds[side] = bound.to_owned();
            field.is_stated[side] = true;
        })
    }

    /// Returns whether the upper bound is from a sentence that may be about something else.
    /// `used` has each sentence that has given a bound, by its position, with the line of the draft that got it.
    fn apply_sentences(&mut self, at: FieldPosition, used: &mut Vec<(usize, usize)>) -> bool {
        let statement = self.statement;
        let mut claims = self.claims(at);
        // Of several sentences on one line, the first is about its first value and the next about the next.
        claims.sort_by_key(|&(claim, position)| (claim, used.iter().any(|&(other, _)| other == position)));
        let rivals = claims.iter().filter(|(claim, _)| match self.layout {
            // A function's sentences have been sorted out by name and quantity, so all that remain are rivals.
            InputLayout::Json => *claim < Claim::Story,
            InputLayout::Lines => *claim == Claim::Passage,
        });
        let has_rivals = rivals.count() > 1;
        for (claim, position) in claims {
            let sentence = &statement.sentences[position];
            if self.field(at).is_stated[UPPER] {
                break;
            }
            let words: Vec<_> = sentence.options.iter().map(i64::to_string).collect();
            if !words.is_empty()
                && !self.is_size(at)
                && self.attempt_field(at, &|field| {
                    field.item = DraftItem::Choice(words.join(", "));
                    field.is_stated = [true; 2];
                })
            {
                used.push((position, at.0));
                return claim > Claim::Passage && self.field(at).passage.is_some();
            }
            if sentence.upper.as_ref().is_some_and(|upper| self.tighten(at, UPPER, upper, 0)) {
                if let Some(lower) = &sentence.lower {
                    self.tighten(at, LOWER, lower, 0);
                } else if let Some(most) = sentence.upper.as_ref().and_then(Formula::value)
                    && sentence.mentions(ABSOLUTE)
                    && !self.field(at).is_stated[LOWER]
                    && !self.is_size(at)
                {
                    self.set_bound(at, LOWER, &number(most.saturating_neg()));
                }
                if !self.field(at).is_stated[LOWER] && sentence.mentions(NOT_NEGATIVE) {
                    self.set_bound(at, LOWER, "0");
                }
                let is_taken = used.iter().any(|&(other, line)| other == position && line != at.0);
                let fits =
                    sentence.is_about_length() || !self.is_hidden(at) || self.layout == InputLayout::Json;
                used.push((position, at.0));
                let is_far = claim > Claim::Elsewhere;
                return !self.is_named_by(sentence, at)
                    && (is_taken && claim != Claim::Passage || has_rivals || is_far || !fits);
            }
        }
        false
    }

    fn guess_lower_bound(&mut self, at: FieldPosition) {
        if self.field(at).is_stated == [false, true] {
            for (phrases, least) in [(NOT_NEGATIVE, "0"), (POSITIVE, "1"), (NOT_EMPTY, "1")] {
                if self.statement.says_of_input(phrases) && self.set_bound(at, LOWER, least) {
                    return;
                }
            }
            self.attempt_field(at, &|field| field.bounds[LOWER] = "1".into());
        }
    }

    /// Whether its passage speaks of vertices or the like, and no sentence bounds it. In `u v w`, a sentence is about `w`.
    fn is_described_as_position(&self, at: FieldPosition) -> bool {
        let field = self.field(at);
        let Some(passage) = field.passage.map(|at| &self.statement.passages[at]) else { return false };
        let is_last = at.1 + 1 == self.draft.lines[at.0].fields().len();
        let has_sentence = match self.claims(at).first() {
            Some((Claim::Named, _)) => true,
            Some((Claim::Passage | Claim::Story, _)) => is_last,
            _ => false,
        };
        let is_free = !field.is_stated[UPPER] && !has_sentence && !self.is_size(at) && !self.is_hidden(at);
        is_free && at.1 < 2 && passage.mentions(POSITIONS)
    }

    /// Numbers beside others that never pass a size are probably positions, and must shrink with it.
    fn guess_positions(&mut self, at: FieldPosition) {
        let field = self.field(at);
        let line = self.draft.lines[at.0].fields();
        if !field.is_stated[UPPER] && line.len() >= 2 && field.seen.count >= 3 && !self.is_size(at) {
            self.bound_by_size(at);
        }
    }

    /// Returns whether one of the input's first numbers is an upper bound in all cases.
    fn bound_by_size(&mut self, at: FieldPosition) -> bool {
        let field = self.field(at);
        let is_common = field.seen.count >= 6;
        let least = field.seen.values.ends().0.min(1);
        let mut sizes: Vec<_> = self
            .earlier(at)
            .into_iter()
            .rev()
            .filter(|&size| size.0 < at.0 && !self.is_hidden(size))
            .collect();
        sizes.retain(|&size| self.draft.test_count() != Some(&self.field(size).name));
        sizes.truncate(2);
        for size in sizes {
            let name = self.field(size).name.clone();
            if least >= 0 && self.attempt_field(at, &|field| field.bounds = [least.to_string(), name.clone()])
            {
                let left =
                    at.1.checked_sub(1)
                        .map(|left| self.field((at.0, left)))
                        .filter(|left| is_common && left.bounds[UPPER] == name);
                if let Some(left) = left.map(|left| left.name.clone()) {
                    self.attempt_field(at, &|field| field.bounds[LOWER].clone_from(&left));
                }
                return true;
            }
        }
        false
    }

    fn apply_total(&mut self, at: FieldPosition) {
        let statement = self.statement;
        let keys = self.keys(at);
        for sentence in statement.sentences.iter().filter(|sentence| sentence.mentions(SUM)) {
            let is_meant =
                keys.iter().any(|key| sentence.keys.iter().any(|named| named == key.trim_matches('|')))
                    || self.is_hidden(at) && sentence.is_about_length();
            let Some(total) = sentence.upper.as_ref().and_then(Formula::value).map(number) else { continue };
            // The number of tests is named in the same sentence, but is outside the repeat.
            if is_meant
                && self.field(at).item == DraftItem::Int
                && self.attempt_field(at, &|field| field.options = format!(", total={total}"))
                && !self.field(at).is_stated[UPPER]
            {
                self.set_bound(at, UPPER, &total);
            }
        }
    }
}
