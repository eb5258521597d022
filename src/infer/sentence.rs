//! Reads the bounds that a sentence gives in words.

use super::counts::counts;
use super::formulas::Formula;
use super::inequalities::chains;
use super::phrases::{
    AFTER_LOWER, AFTER_UPPER, BEFORE_LOWER, BEFORE_UPPER, CONNECTED, COUNT, COUNTERS, DISTINCT, LENGTH,
    LETTERS, NEGATED, NOT_EMPTY, PERMUTATION, PROMISE, SUM, TREE, mentions,
};
use super::quantity::Quantity;
use super::tokens::{ProseToken, ProseTokenKind, split};

/// No statement has nearly as many on its input.
const MOST_SENTENCES: usize = 200;
/// A sentence of more tokens is not searched for clauses, which takes quadratic time.
const LONGEST_SENTENCE: usize = 120;

/// One sentence, and the bounds that it gives without an inequality.
#[derive(Debug, Default)]
pub struct Sentence {
    /// Its words in lower case.
    text: String,
    /// The words that may name what it is about.
    pub keys: Vec<String>,
    /// The position of the passage that has it.
    pub passage: Option<usize>,
    /// Its bound is on how many there are of something.
    pub is_about_count: bool,
    /// It has a formula of several parts that is no bound, such as the `n * m` of a sum.
    has_compound: bool,
    /// What its bounds are about.
    pub quantity: Quantity,
    /// It stands outside the sections on the input, so its bounds may be about something else.
    pub is_from_story: bool,
    names_item: bool,
    pub lower: Option<Formula>,
    pub upper: Option<Formula>,
    /// "divisible by 250", or "even"
    pub divisor: Option<i64>,
    /// "25, 50 or 100"
    pub options: Vec<i64>,
}

impl Sentence {
    pub fn read(tokens: &[ProseToken]) -> Self {
        let mut sentence = Self::default();
        let mut rest = tokens;
        let mut listed = Vec::new();
        while let Some(token) = rest.first() {
            sentence.names_item |= token.is_item();
            let mut after = rest;
            let may_start = token.kind == ProseTokenKind::Number
                || token.is(&["-"]) && (token.follows_space || sentence.follows(&["["]))
                || token.is_short_name() && !token.is_article(&rest[1..]);
            let formula = if may_start { Formula::read(&mut after) } else { None };
            let Some(formula) = formula else {
                sentence.text += if token.text == "-" || sentence.text.ends_with('-') { "" } else { " " };
                sentence.text += &token.text.to_lowercase();
                if token.is_name() && !token.is_short_name() {
                    sentence.keys.push(token.key());
                }
                // What was named before these words is not what the rest is about.
                if sentence.upper.is_none() && token.is(&["where", "주어지고", "주어지며", "주어지는데"])
                {
                    sentence.keys.clear();
                }
                if !token.is(&[",", "or", "=", "또는"]) {
                    listed.clear();
                }
                rest = &rest[1..];
                continue;
            };
            if sentence.follows(&["divisible by", "multiple of", "multiples of"])
                && !sentence.mentions(&[" not "])
            {
                sentence.divisor = formula.value();
            }
            listed.extend(formula.value());
            if listed.len() > 1
                && (sentence.follows(&[" or", " or x =", " 또는"]) || sentence.mentions(&["x in { x ,"]))
            {
                sentence.options.clone_from(&listed);
            }
            // The formula has taken the words of `s의 길이` or `s.length`.
            let words = match formula.key().map(Quantity::of_key) {
                Some(Quantity::Length) => " length",
                Some(Quantity::ItemLength) => " each length",
                _ => "",
            };
            sentence.note_bound(formula.clone(), after);
            let is_bound = [&sentence.lower, &sentence.upper].contains(&&Some(formula.clone()));
            if !is_bound && (!counts(after) || sentence.mentions(SUM)) {
                sentence.keys.extend(formula.keys().map(str::to_owned));
                sentence.has_compound |= formula.key().is_none() && formula.value().is_none();
            }
            sentence.text += words;
            sentence.text += " x";
            rest = after;
        }
        if sentence.mentions(&[" is even", " even integer", " even number", "짝수"]) {
            sentence.divisor = Some(2);
        }
        for phrase in NEGATED {
            sentence.text = sentence.text.replace(phrase, "");
        }
        sentence
    }

    pub fn in_passage(self, passage: Option<usize>) -> Self {
        Self { passage, ..self }
    }

    fn note_bound(&mut self, formula: Formula, after: &[ProseToken]) {
        let counter = after.first().filter(|token| token.is(COUNTERS));
        let words = after.iter().skip(usize::from(counter.is_some())).take(2);
        let next: Vec<_> = words.map(|token| token.text.trim_start_matches('원')).collect();
        let precedes = |phrases: &[&str]| phrases.iter().any(|phrase| next.join(" ").starts_with(phrase));
        let is_whole = self.upper.is_some() && (self.lower.is_some() || self.mentions(SUM));
        if is_whole || self.mentions(&["numbered"]) {
            return;
        }
        if self.lower.is_none() && self.upper.is_none() {
            // "3개 이상" is a count, and "3 letters" a length, whatever stands before them.
            let unit = match counter {
                Some(counter) if counter.is(&["글자", "자"]) => "길이",
                Some(_) => "개수",
                None if precedes(LENGTH) => "length",
                None => "",
            };
            self.is_about_count = unit == "개수" || self.mentions(COUNT) || self.mentions(&["there are"]);
            self.quantity = Quantity::of(&format!("{} {unit}", self.text), self.names_item);
        }
        let ends_sum =
            self.mentions(&["sum of"]) && self.follows(&["≤"]) && self.text.matches('≤').count() == 1;
        if precedes(LENGTH)
            && self.follows(&[" exactly", " contain", " contains", " consists of"])
            && formula.value().is_some()
        {
            self.lower = Some(formula.clone());
            self.upper = Some(formula);
        } else if precedes(AFTER_LOWER)
            || self.follows(BEFORE_LOWER) && !self.follows(BEFORE_UPPER) && formula.value().is_some()
            || precedes(&["부터", "에서"]) && formula.value().is_some()
            || self.follows(&["range [", "between [", " in ["])
            || self.follows(&[" from", " between"]) && precedes(&["to", "and"])
            || self.follows(&[" range"]) && precedes(&["…"])
        {
            self.lower = Some(formula);
        } else if precedes(AFTER_UPPER)
            || self.follows(BEFORE_UPPER)
            || ends_sum && !precedes(&["≤", "<"])
            || self.lower.is_some() && self.follows(&["x to", "x and", "[ x ,", "x …"])
            || self.lower.is_some() && precedes(&["까지", "사이"])
        {
            self.upper = Some(formula);
            if precedes(&["보다 작다", "보다 작은", "보다 작고"]) {
                self.upper = self.upper.take().map(Formula::minus_one);
            }
        } else if precedes(&["미만"])
            || self.follows(&[" less than", " smaller than"]) && !self.mentions(&[" no", "n ' t"])
        {
            self.upper = Some(formula.minus_one());
        }
    }

    fn follows(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.text.ends_with(phrase))
    }

    pub fn mentions(&self, phrases: &[&str]) -> bool {
        mentions(&self.text, phrases)
    }

    pub fn is_about_length(&self) -> bool {
        self.mentions(LENGTH)
    }
}

/// Reads a sentence, as several if it gives several bounds: "n is at most 9 and m is at most 99".
pub fn clauses(mut tokens: &[ProseToken]) -> Vec<Sentence> {
    let mut found = Vec::new();
    let mut at = 0;
    while at < tokens.len() && tokens.len() <= LONGEST_SENTENCE {
        let (first, rest) = tokens.split_at(at);
        at += 1;
        let has_new_subject = starts_korean_clause(first, rest);
        if !has_new_subject && !rest[0].is(&[",", ";", "and"]) {
            continue;
        }
        let clause = Sentence::read(first);
        if (has_new_subject || clause.upper.is_some()) && Sentence::read(rest).upper.is_some() {
            found.push(clause);
            tokens = rest;
            at = 1;
        }
    }
    found.push(Sentence::read(tokens));
    found
}

/// Whether `rest` is about another name, as in "u와 v는 서로 다르며 w는 10 이하".
fn starts_korean_clause(first: &[ProseToken], rest: &[ProseToken]) -> bool {
    let verb = first.iter().rfind(|token| !token.is(&[","]));
    verb.is_some_and(|verb| verb.text.ends_with(['며', '고']))
        && matches!(rest, [name, particle, ..] if name.is_short_name() && particle.is(&["은", "는"]))
}

/// The sentences of `text` that guarantee something, and in which nothing is understood.
pub fn promises(text: &str) -> Vec<String> {
    let is_unread = |written: &&str| {
        let tokens = split(written);
        let sentence = Sentence::read(&tokens);
        let has_bound =
            sentence.upper.is_some() || sentence.divisor.is_some() || !sentence.options.is_empty();
        let has_letters = tokens.iter().any(|token| token.kind == ProseTokenKind::Quoted);
        let known = [TREE, CONNECTED, PERMUTATION, DISTINCT, LETTERS, NOT_EMPTY];
        let is_known =
            has_bound || has_letters || !chains(&tokens).is_empty() || sentence.mentions(&known.concat());
        // A spec can only bound the sum of one name.
        !is_known || sentence.has_compound && sentence.mentions(&["sum of"])
    };
    let promises = written_sentences(text).filter(|written| mentions(&written.to_lowercase(), PROMISE));
    promises.take(8).filter(is_unread).map(str::to_owned).collect()
}

/// Each number that is an upper bound in `text`, with the sentence that has it.
pub fn upper_bounds(text: &str) -> Vec<(i64, String)> {
    let mut bounds = Vec::new();
    for written in written_sentences(text).take(MOST_SENTENCES) {
        let tokens = split(written);
        let in_words = clauses(&tokens).into_iter().filter_map(|clause| clause.upper?.value());
        let in_formulas = chains(&tokens).into_iter().filter_map(|chain| chain.upper_value());
        bounds.extend(in_formulas.chain(in_words).map(|value| (value, written.to_owned())));
    }
    bounds
}

fn written_sentences(text: &str) -> impl Iterator<Item = &str> {
    let sentences = text.lines().flat_map(|line| line.split_inclusive(". "));
    sentences
        .map(|it| it.trim_start_matches(['*', ' ']).trim_start_matches("- ").trim())
        .filter(|it| (1..400).contains(&it.len()))
}
