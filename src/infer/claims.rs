//! Decides which sentences may be about a field of the draft.

use spec::InputLayout;

use super::draft::{DraftItem, DraftLine};
use super::phrases::{ALL, ANSWER, SUM};
use super::quantity::Quantity;
use super::refiner::{FieldPosition, Refiner};
use super::sentence::Sentence;

/// Why a sentence may be about a field, the best reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    Named,
    /// It names no other field, and stands in the passage on the field's line.
    Passage,
    /// It names no other field, and belongs to no line or speaks of all.
    Elsewhere,
    /// It is about a value where the field is a length, or it ends the passage on another line.
    Unlikely,
    Story,
}

impl Refiner<'_> {
    /// The sentences that may bound a field, each by its position, the most likely first.
    pub fn claims(&self, at: FieldPosition) -> Vec<(Claim, usize)> {
        let mut claims = Vec::new();
        for (position, sentence) in self.statement.sentences.iter().enumerate() {
            let has_bound = sentence.upper.is_some() || !sentence.options.is_empty();
            if has_bound && !sentence.mentions(SUM) {
                claims.extend(self.claim_of_bound(sentence, at).map(|claim| (claim, position)));
            }
        }
        claims.sort_by_key(|&(claim, position)| {
            (claim, !self.is_named_by(&self.statement.sentences[position], at))
        });
        claims
    }

    fn claim_of_bound(&self, sentence: &Sentence, at: FieldPosition) -> Option<Claim> {
        if self.layout == InputLayout::Json {
            let claim = if self.is_named_by(sentence, at) { Claim::Named } else { Claim::Elsewhere };
            let claim = if sentence.is_from_story { Claim::Story } else { claim };
            return self.may_bound_argument(sentence, at).then_some(claim);
        }
        let claim = self.claim(sentence, at)?;
        let is_length = self.is_hidden(at);
        // No passage is about the number of passes of a repeat to the end of the input.
        if is_length && self.field(at).passage.is_none() && !self.statement.passages.is_empty() {
            return None;
        }
        let is_on_other_thing =
            sentence.mentions(ANSWER) || sentence.is_about_count && self.is_repeated(at) && !self.is_size(at);
        let has_lengths = self.places().into_iter().any(|other| self.is_hidden(other));
        if !matches!(claim, Claim::Named | Claim::Story) && is_on_other_thing
            || sentence.is_about_length() && has_lengths && !is_length
        {
            return None;
        }
        let is_other_kind = is_length && !sentence.is_about_length() && !sentence.is_about_count;
        Some(if is_other_kind { claim.max(Claim::Unlikely) } else { claim })
    }

    /// Returns `None` if the sentence is about something else.
    pub fn claim(&self, sentence: &Sentence, at: FieldPosition) -> Option<Claim> {
        let is_named = self.is_named_by(sentence, at);
        let is_general = sentence.is_from_story || sentence.mentions(ALL) && sentence.upper.is_some();
        if !is_named && !is_general && self.places().into_iter().any(|other| self.is_subject(sentence, other))
        {
            return None;
        }
        let field = self.field(at);
        let passage = field.passage;
        // Where two passages give one name, each speaks of its own.
        let mut namesakes = self.draft.fields().filter(|other| other.keys == field.keys);
        if is_named && sentence.passage != passage && namesakes.any(|other| other.passage == sentence.passage)
        {
            return None;
        }
        match sentence.passage {
            _ if sentence.is_from_story => Some(Claim::Story),
            _ if is_named => Some(Claim::Named),
            Some(_) if sentence.passage == passage => Some(Claim::Passage),
            Some(own) if passage.is_some() && !sentence.mentions(ALL) => {
                let is_outside = own == 0 || own + 1 == self.statement.passages.len();
                is_outside.then_some(Claim::Unlikely)
            }
            _ => Some(Claim::Elsewhere),
        }
    }

    /// A single value that has an inequality needs no words, so a sentence names it for another reason.
    fn is_subject(&self, sentence: &Sentence, at: FieldPosition) -> bool {
        let is_single = self.is_size(at) || !self.is_repeated(at);
        self.is_named_by(sentence, at) && !(is_single && self.statement.bounds(&self.keys(at)))
    }

    fn is_repeated(&self, at: FieldPosition) -> bool {
        matches!(self.field(at).item, DraftItem::List(_)) || self.is_in_block(at)
    }

    fn is_in_block(&self, at: FieldPosition) -> bool {
        let lines_before = &self.draft.lines[..at.0];
        let opened = lines_before.iter().filter(|line| matches!(line, DraftLine::Open { .. })).count();
        opened > lines_before.iter().filter(|line| matches!(line, DraftLine::Close)).count()
    }

    /// A function's statement names its arguments, so a sentence on another argument or quantity is left for that.
    fn may_bound_argument(&self, sentence: &Sentence, at: FieldPosition) -> bool {
        let field = self.field(at);
        let is_named = self.is_named_by(sentence, at);
        if !is_named && self.places().into_iter().any(|other| self.is_named_by(sentence, other)) {
            return false;
        }
        // An argument that is one number may be the length of something.
        let is_single = field.item == DraftItem::Int && !self.is_hidden(at) && !self.is_in_block(at);
        is_single && is_named
            || field.keys.first().is_some_and(|key| sentence.quantity.fits(Quantity::of_key(key)))
    }

    pub fn is_named_by(&self, sentence: &Sentence, at: FieldPosition) -> bool {
        let keys = self.keys(at);
        let mut named = sentence.keys.iter().map(|key| key.trim_matches(['|', '[', ']']));
        named.any(|name| keys.iter().any(|key| key.trim_matches(['|', '[', ']']) == name))
    }
}
