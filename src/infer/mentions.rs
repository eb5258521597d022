//! Finds the variables of a statement that has no format block, by where its prose mentions their names.
//!
//! A name is mentioned many times. It belongs where the prose gives it ("contains an integer n"), and not where the
//! prose only refers to it ("the next n lines", "the size of array a").

use super::counts::counts;
use super::formulas::Formula;
use super::inequalities::Inequality;
use super::letters;
use super::passages::Passage;
use super::tokens::ProseToken;
use super::variables::{Variable, described};

const NOUNS: &[&str] = &[
    "integer",
    "integers",
    "number",
    "numbers",
    "string",
    "strings",
    "word",
    "contains",
    "contain",
    "정수",
    "자연수",
];
const STRINGS: &[&str] = &["string", "strings", "word", "문자열", "단어"];
const LISTS: &[&str] = &["array", "sequence", "permutation", "수열", "배열", "순열"];

struct Mention<'a> {
    token: &'a ProseToken,
    /// The tokens of its passage on either side.
    before: &'a [ProseToken],
    after: &'a [ProseToken],
    passage: usize,
    /// It follows a noun, as both names of "integers n and m" do.
    is_listed: bool,
    is_bounded: bool,
    is_reference: bool,
}

/// Each passage ends in a variable without a name, for the values that it only describes. `constraints` may have names
/// that the passages lack.
pub fn variables(passages: &[Passage], constraints: &[ProseToken], chains: &[Inequality]) -> Vec<Variable> {
    let formulas = chains.iter().flat_map(|chain| chain.sides.iter().flatten());
    let bounded: Vec<&str> = formulas.flat_map(Formula::keys).map(|key| key.trim_matches('|')).collect();
    let mut texts: Vec<_> = passages.iter().map(|passage| passage.lines.concat()).collect();
    texts.push(constraints.to_vec());
    let all_tokens = texts.concat();
    let mut mentions = Vec::new();
    for (position, tokens) in texts.iter().enumerate() {
        let is_preface = position == 0 && passages.get(1).is_some_and(|next| next.is_first_line);
        for mut mention in find(tokens, position.min(passages.len() - 1), &bounded) {
            mention.is_reference |= is_preface || position == passages.len();
            mentions.push(mention);
        }
    }
    let given: Vec<_> = mentions.iter().filter(|it| !it.is_reference).map(|it| it.token.key()).collect();
    let mut variables = Vec::new();
    for (position, passage) in passages.iter().enumerate() {
        let mut counted_by = passage.counted_by.clone();
        for mention in mentions.iter().filter(|mention| mention.passage == position) {
            let key = mention.token.key();
            if !mention.is_reference || mention.is_sure() && !given.contains(&key) {
                enter(&mut variables, mention, &counted_by, &all_tokens);
            }
            if counts(mention.after) {
                counted_by.push(key.to_lowercase());
            }
        }
        variables.push(Variable { passage: Some(position), counted_by, ..Variable::default() });
    }
    variables
}

fn find<'a>(tokens: &'a [ProseToken], passage: usize, bounded: &[&str]) -> Vec<Mention<'a>> {
    let letters = letters::named(tokens);
    let mut mentions = Vec::new();
    let mut in_list = false;
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        let is_listed = in_list && token.is_short_name();
        depth = if token.is(&[")"]) { 0 } else { depth + usize::from(token.is(&["("])) };
        in_list = token.is(NOUNS) || is_listed || in_list && token.is(&[",", "and", ":", "…", "와", "과"]);
        let is_bounded = bounded.contains(&token.key().as_str()) || bounded.contains(&token.text.as_str());
        let is_letter = token.index.is_none() && token.text.parse().is_ok_and(|it| letters.contains(&it));
        let before = &tokens[..at];
        let after = &tokens[at + 1..];
        let mut mention =
            Mention { token, before, after, passage, is_listed, is_bounded, is_reference: false };
        if (is_bounded || token.is_short_name() && !is_letter) && mention.may_be_variable() {
            mention.is_reference = depth > 0 || mention.only_refers();
            mentions.push(mention);
        }
    }
    mentions
}

impl Mention<'_> {
    fn follows(&self, words: &[&str]) -> bool {
        self.before.last().is_some_and(|word| word.is(words))
    }

    fn precedes(&self, words: &[&str]) -> bool {
        self.after.first().is_some_and(|word| word.is(words))
    }

    /// The article "a", the "s" of a plural and the indices `i` and `j` only look like variables.
    fn may_be_variable(&self) -> bool {
        let is_index = self.token.is(&["i", "j"]);
        let is_given_index = self.is_listed && !self.precedes(&["-", "th"])
            || self.precedes(&["가", "와"])
            || self.precedes(&[","]) && self.before.last().is_some_and(ProseToken::is_foreign_word);
        let is_suffix = self.follows(&["'", "’", "-", "."]) && !self.token.follows_space && !self.is_bounded;
        let is_call = self.token.is(&["min", "max"]) && self.precedes(&["(", "{"]);
        let is_other_word = self.token.is_article(self.after) || is_suffix || is_call;
        self.token.is_name() && !is_other_word && (!is_index || is_given_index)
    }

    fn only_refers(&self) -> bool {
        let owner = self.before.iter().rev().take(4).position(|word| word.is(&["of", "in"]));
        let is_owner = owner.is_some_and(|gap| {
            let (earlier, between) = self.before.split_at(self.before.len() - gap - 1);
            let is_noun = self.follows(STRINGS) || self.follows(LISTS) || self.follows(&["length"]);
            let gives =
                earlier.last().is_some_and(|word| word.is(&["consists", "consisting", "value", "values"]));
            !gives && (gap == 0 || is_noun) && between.iter().all(ProseToken::is_name)
        });
        let is_korean_owner = self.after.first().is_some_and(|word| word.text.starts_with(['의', '번']));
        is_owner || is_korean_owner || counts(self.after)
    }

    /// Whether it is surely a value of the input, and no letter of an explanation.
    fn is_sure(&self) -> bool {
        self.is_bounded || self.is_listed && !self.is_reference || self.precedes(&["가", "이", "와", "과"])
    }
}

fn enter(variables: &mut Vec<Variable>, mention: &Mention, counted_by: &[String], all: &[ProseToken]) {
    let key = mention.token.key();
    let mut variable = described(mention.token, all);
    let is_same = |known: &&Variable| known.name == variable.name || known.keys.contains(&key);
    if let Some(known) = variables.iter().rfind(is_same) {
        // Edges and queries may both be given as "integers x and y".
        let is_given_again =
            mention.is_listed && !mention.is_reference && known.passage != Some(mention.passage);
        if !is_given_again {
            return;
        }
    } else if variables.iter().any(|known| known.length.as_ref() == Some(&key)) {
        return;
    } else if mention.follows(&["length"]) {
        return set_string_length(variables, key, mention.passage);
    }
    variable.passage = Some(mention.passage);
    variable.is_doubtful = !mention.is_sure();
    variable.is_string = mention.follows(STRINGS);
    variable.is_many |= mention.follows(LISTS);
    variable.counted_by = counted_by.to_vec();
    variables.push(variable);
}

/// "A string of length n" may leave the string without a name, and then it is called `s`.
fn set_string_length(variables: &mut Vec<Variable>, length: String, passage: usize) {
    match variables.last_mut() {
        Some(string) if string.is_string => string.length = Some(length),
        _ => variables.push(Variable {
            name: "s".into(),
            is_string: true,
            length: Some(length),
            passage: Some(passage),
            ..Variable::default()
        }),
    }
}
