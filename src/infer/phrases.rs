//! What a statement says in words, in English or Korean.

use super::formulas::Formula;
use super::tokens::{Kind, Token};

pub const TREE: &[&str] = &["tree", "트리"];
pub const GRAPH: &[&str] = &["graph", "edge", "road", "그래프", "간선", "도로"];
pub const CONNECTED: &[&str] =
    &["is connected", "connected graph", "connected undirected", "from any", "연결 그래프"];
pub const DIRECTED: &[&str] = &[" directed", "one-way", "방향 그래프", "단방향"];
pub const ACYCLIC: &[&str] = &["acyclic", "directed cycle", "사이클이 없"];
pub const PERMUTATION: &[&str] = &["permutation", "순열"];
pub const DISTINCT: &[&str] = &[
    "distinct",
    "different",
    "unique",
    "no two",
    "strict",
    "서로 다",
    "모두 다",
    "중복되지",
    "중복되는",
    "중복은 없",
];
pub const SORTED: &[&str] =
    &["sorted", "increasing", "ascending", "non-decreasing", "오름차순", "비내림차순"];
pub const STRING: &[&str] = &["string", "character", "length", "문자열"];
pub const TESTS: &[&str] = &["test case", "testcase", "number of tests", "테스트 케이스"];
pub const SUM: &[&str] = &["sum of", "total", "의 합", "총합"];
pub const POSITIVE: &[&str] = &["positive", "natural", "자연수", "양의 정수"];
pub const NOT_NEGATIVE: &[&str] = &["non-negative", "nonnegative", "음이 아닌"];
pub const LETTERS: &[&str] = &["letter", "alphabet", "알파벳", "영문"];
pub const LOWER_CASE: &[&str] =
    &["lowercase", "lower case", "lower-case", "small english", "small latin", "소문자"];
pub const UPPER_CASE: &[&str] = &["uppercase", "upper case", "upper-case", "capital", "대문자"];
pub const DIGITS: &[&str] = &["digit", "숫자"];
const LENGTH: &[&str] = &["length", "characters", "letters", "symbols", "digits", "길이", "글자"];

const BEFORE_UPPER: &[&str] = &[
    "exceed",
    "exceeding",
    "exceeds",
    "at most",
    "no more than",
    "not more than",
    "not greater than",
    "no greater than",
    "no longer than",
    "not longer than",
    "up to",
    "or equal to",
    "최대",
];
const AFTER_UPPER: &[&str] = &["이하", "보다 작", "을 넘지", "를 넘지"];
const AFTER_LOWER: &[&str] = &["이상", "보다 크거나"];

/// One sentence, and the bounds that it gives without an inequality.
#[derive(Debug, Default)]
pub struct Sentence {
    /// Its words in lower case.
    text: String,
    pub keys: Vec<String>,
    pub lower: Option<Formula>,
    pub upper: Option<Formula>,
    /// "divisible by 250", or "even"
    pub divisor: Option<i64>,
    /// "25, 50 or 100"
    pub options: Vec<i64>,
}

pub fn mentions(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}

impl Sentence {
    pub fn read(tokens: &[Token]) -> Self {
        let mut sentence = Self::default();
        let (mut rest, mut listed) = (tokens, Vec::new());
        while let Some(token) = rest.first() {
            let mut after = rest;
            let may_start = token.kind == Kind::Number
                || token.is(&["-"]) && token.follows_space
                || token.is_short_name();
            let formula = if may_start { Formula::read(&mut after) } else { None };
            let Some(formula) = formula else {
                sentence.text += if token.text == "-" || sentence.text.ends_with('-') { "" } else { " " };
                sentence.text += &token.text.to_lowercase();
                sentence.keys.extend(token.is_name().then(|| token.key()));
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
            if listed.len() > 1 && sentence.follows(&[" or", " or x =", " 또는"]) {
                sentence.options.clone_from(&listed);
            }
            sentence.keys.extend(formula.keys().map(str::to_owned));
            sentence.note_bound(formula, after);
            sentence.text += " x";
            rest = after;
        }
        if sentence.mentions(&[" is even", " even integer", " even number", "짝수"]) {
            sentence.divisor = Some(2);
        }
        sentence
    }

    fn note_bound(&mut self, formula: Formula, after: &[Token]) {
        let next: Vec<_> = after.iter().take(2).map(|token| token.text.as_str()).collect();
        let precedes = |phrases: &[&str]| phrases.iter().any(|phrase| next.join(" ").starts_with(phrase));
        if self.mentions(&["numbered"]) || self.upper.is_some() && self.lower.is_some() {
            return;
        }
        if precedes(AFTER_LOWER) || self.follows(&[" from", " between"]) && precedes(&["to", "and"]) {
            self.lower = Some(formula);
        } else if precedes(AFTER_UPPER)
            || self.follows(BEFORE_UPPER)
            || self.lower.is_some() && self.follows(&["x to", "x and"])
        {
            self.upper = Some(formula);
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
