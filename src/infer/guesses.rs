//! An inferred spec, and what in it is only a guess.

use spec::{GivenBound, Spec};

use super::draft::{DraftField, DraftItem, DraftLine, DraftSpec, number};
use super::refiner::Refiner;

/// A guessed size reaches at least this, since few bugs show on less.
const LEAST_GUESSED_SIZE: i64 = 6;
/// A size from this on is, in most statements, also the bound on its sum over all tests.
const LEAST_TOTAL: i64 = 10_000;

#[derive(Clone)]
pub struct InferredSpec {
    pub(super) draft: DraftSpec,
    /// The comments that follow the spec, on what the statement says and the spec does not.
    pub(super) remarks: String,
    /// The statement does not say which lines there are.
    pub is_shape_guess: bool,
}

impl InferredSpec {
    pub fn text(&self) -> String {
        self.draft.text() + &self.remarks
    }

    /// The names that bounds can be given for.
    pub fn numbers(&self) -> Vec<&str> {
        self.draft.fields().filter(|field| field.is_number()).map(|field| field.name.as_str()).collect()
    }

    pub fn apply(&mut self, bound: &GivenBound) {
        let is_size_of_test = self.draft.is_size(&bound.name)
            && self.draft.test_count().is_some_and(|tests| tests != bound.name);
        let fields = self.draft.lines.iter_mut().flat_map(DraftLine::fields_mut);
        for field in fields.filter(|field| field.name == bound.name) {
            for (side, end) in bound.ends.iter().enumerate() {
                let Some(end) = end else { continue };
                let is_stated = field.is_stated[side];
                field.bounds[side] =
                    if is_stated { bound.instead_of(side, &field.bounds[side]) } else { end.clone() };
                field.is_stated[side] = true;
            }
            if let Some(most) = bound.ends[1].as_deref().and_then(Spec::number)
                && most >= LEAST_TOTAL
                && is_size_of_test
                && field.options.is_empty()
            {
                field.options = format!(", total={}", number(most));
            }
            widen(field, false);
        }
    }
}

impl DraftField {
    fn is_number(&self) -> bool {
        matches!(self.item, DraftItem::Int | DraftItem::List(_) | DraftItem::Real)
            && self.item != DraftItem::List("permutation")
    }
}

impl DraftSpec {
    /// Returns the name of the number of tests, if the input starts with one.
    pub(super) fn test_count(&self) -> Option<&str> {
        let [DraftLine::Fields(first), DraftLine::Open { count, .. }, .., DraftLine::Close] = &self.lines[..]
        else {
            return None;
        };
        (first.len() == 1 && first[0].name == *count && count.eq_ignore_ascii_case("t")).then_some(count)
    }

    /// Whether the statement names less than half of the values.
    pub(super) fn is_mostly_unnamed(&self) -> bool {
        2 * self.fields().filter(|field| field.keys.is_empty()).count() > self.fields().count()
    }
}

impl Refiner<'_> {
    /// Samples are few, so the range that they show says little, and least of all about the smallest values.
    pub fn widen_guesses(&mut self) {
        for at in self.places() {
            let field = self.field(at);
            if field.is_number() && field.is_stated != [true; 2] {
                let is_size = self.is_size(at);
                self.attempt_field(at, &|field| widen(field, is_size));
            }
        }
    }
}

fn widen(field: &mut DraftField, is_size: bool) {
    if !field.is_stated[0] && Spec::number(&field.bounds[0]).is_some_and(|least| least > 1) {
        field.bounds[0] = "1".into();
    }
    let Some(most) = Spec::number(&field.bounds[1]).filter(|_| !field.is_stated[1]) else { return };
    let least = Spec::number(&field.bounds[0]).unwrap_or(i64::MIN);
    if most <= least {
        field.bounds[1] = number(least.max(0).saturating_add(LEAST_GUESSED_SIZE - 1));
    } else if is_size {
        field.bounds[1] = number(most.max(LEAST_GUESSED_SIZE));
    }
}
