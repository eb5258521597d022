//! All that a statement says about the input.

use std::collections::BTreeSet;

use spec::Spec;

use super::counts::{counts, stated_counts, stated_decimals, stated_lengths};
use super::formulas::{Formula, FormulaPart, doubtful_powers};
use super::inequalities::{Inequality, chains};
use super::letters;
use super::passages::{self, Passage};
use super::phrases::{ITEM, NEGATED, SAME, SEVERAL_TESTS, TEST_COUNT, TESTS, mentions};
use super::sentence::{Sentence, clauses, promises, upper_bounds};
use super::tokens::{ProseToken, ProseTokenKind, split};
use super::variables::{self, Variable};
use crate::statement::{Document, Role};

/// No statement is near this. It keeps a README that is something else from taking long.
const MOST_TOKENS: usize = 3000;

#[derive(Default)]
pub struct Statement {
    pub variables: Vec<Variable>,
    pub has_format_block: bool,
    /// It is empty if there is a format block, or no prose on the input.
    pub passages: Vec<Passage>,
    /// The input has several tests.
    pub has_tests: bool,
    /// It does not say that their number comes first.
    pub has_uncounted_tests: bool,
    /// The formulas that count lines or values, and those that are the length of a string.
    pub counts: Vec<Formula>,
    pub lengths: Vec<Formula>,
    /// What `counts` come to if each name has its `trial_value`.
    trial_counts: Vec<i64>,
    /// How many digits may follow a decimal point.
    pub decimals: Option<usize>,
    tokens: Vec<ProseToken>,
    /// The names that count something, in lower case.
    pub counters: Vec<String>,
    pub chains: Vec<Inequality>,
    /// The names whose values do not fit in 64 bits. A spec has them as strings of digits.
    pub huge_numbers: Vec<String>,
    /// The values of numbers such as 105, which were read as powers but may be meant as they stand.
    pub doubtful_powers: Vec<i64>,
    pub sentences: Vec<Sentence>,
    pub quoted: Vec<String>,
    /// Those that it quotes or lists.
    pub letters: BTreeSet<char>,
    /// Its sentences that guarantee what a spec cannot say.
    promises: Vec<String>,
    /// The numbers that it gives as upper bounds of the input, each with its sentence.
    upper_bounds: Vec<(i64, String)>,
    /// In lower case: the parts on the input and its bounds, and everything.
    on_input: String,
    whole: String,
    as_written: String,
}

impl Statement {
    pub fn read(page: &Document) -> Self {
        let text =
            &page.prose(&[Role::Story, Role::Input, Role::Output, Role::Constraints, Role::Explanation]);
        // AtCoder has each section in two languages.
        let [input, bounds] = [Role::Input, Role::Constraints].map(|role| {
            page.with_role(role)
                .map(|section| section.prose())
                .find(|it| !it.trim().is_empty())
                .unwrap_or_default()
        });
        let has_no_sections = input.is_empty() && bounds.is_empty();
        let on_input = if has_no_sections { text.to_owned() } else { format!("{input}\n{bounds}") };

        let mut lines = token_lines(&on_input);
        let block = variables::format_block(&lines[..input.lines().count()]);
        if block.is_empty() {
            restore_subscripts(&mut lines);
        }
        let input_lines = if has_no_sections { lines.len() } else { input.lines().count() };
        let has_prose = block.is_empty() && lines[..input_lines].iter().any(|line| !line.is_empty());
        let (prose, other_lines) = lines.split_at(if has_prose { input_lines } else { 0 });
        let mut passages = passages::split(prose);
        let mut chains = Vec::new();
        let mut sentences = Vec::new();
        let parts =
            passages.iter().enumerate().map(|(at, passage)| (has_prose.then_some(at), &passage.lines[..]));
        for (passage, lines) in parts.chain([(None, other_lines)]) {
            chains.extend(all_chains(lines).into_iter().map(|chain| Inequality { passage, ..chain }));
            sentences.extend(all_sentences(lines).into_iter().map(|sentence| sentence.in_passage(passage)));
        }
        chains.extend(sentences.iter().flat_map(equal_lengths));
        if !has_no_sections {
            let mut story = token_lines(&page.prose(&[Role::Story]));
            restore_subscripts(&mut story);
            chains.extend(chains_of_story(&story, &chains));
            sentences.extend(ranges_of_story(&story));
        }
        let huge_numbers = chains.iter_mut().flat_map(Inequality::count_digits_if_huge).collect();
        let tokens = lines.concat();
        let mut variables = if block.is_empty() {
            super::mentions::variables(&passages, &other_lines.concat(), &chains)
        } else {
            variables::from_format(&block)
        };
        // One passage that names nothing says no more about the shape than no statement does.
        if !block.is_empty() || variables.len() == 1 {
            passages.clear();
            variables.retain(|variable| !variable.name.is_empty());
        }
        let has_tests = mentions(&on_input.to_lowercase(), TESTS);

        let mut counts = stated_counts(&tokens);
        counts.extend(passages.iter().filter_map(|passage| passage.count.clone()));
        let quoted = tokens.iter().filter(|token| token.kind == ProseTokenKind::Quoted);
        let mut statement = Self {
            has_tests,
            has_uncounted_tests: has_tests
                && mentions(&on_input.to_lowercase(), SEVERAL_TESTS)
                && block.is_empty()
                && !mentions(&on_input.to_lowercase(), TEST_COUNT),
            counts,
            lengths: stated_lengths(&tokens),
            trial_counts: Vec::new(),
            decimals: stated_decimals(&tokens),
            doubtful_powers: doubtful_powers(&tokens),
            passages,
            letters: letters::named(&tokens),
            promises: promises(&on_input),
            upper_bounds: upper_bounds(&format!("{input}\n{bounds}")),
            has_format_block: !block.is_empty(),
            sentences,
            quoted: quoted.map(|token| token.text.clone()).collect(),
            counters: counters(&tokens, &variables),
            on_input: without_negated(&on_input),
            whole: without_negated(text),
            as_written: text.to_owned(),
            variables,
            chains,
            huge_numbers,
            tokens,
        };
        let trial_value = |key: &str| Some(statement.trial_value(key)?.to_string());
        let trial_texts = statement.counts.iter().filter_map(|count| count.text(&trial_value));
        statement.trial_counts = trial_texts.filter_map(|text| Spec::number(&text)).collect();
        for at in 0..statement.variables.len() {
            let variable = &statement.variables[at];
            statement.variables[at].is_number = !variable.is_string && statement.bounds(&variable.keys);
        }
        statement
    }

    pub fn is_empty(&self) -> bool {
        self.chains.is_empty() && !self.names_variables() && self.upper_bounds.is_empty()
    }

    pub fn names_variables(&self) -> bool {
        self.variables.iter().any(|variable| !variable.name.is_empty())
    }

    /// A value that no other name has. Two formulas that agree on such values are taken for the same.
    pub fn trial_value(&self, name: &str) -> Option<i64> {
        let position = self.variables.iter().position(|variable| variable.name.eq_ignore_ascii_case(name))?;
        Some(11 + 6 * position as i64)
    }

    /// Whether one of its counts has this value when each name has its `trial_value`.
    pub fn has_count(&self, value: usize) -> bool {
        self.trial_counts.contains(&(value as i64))
    }

    /// The words of a list such as "MON, TUE or WED" that has all of `seen`.
    pub fn listed_words(&self, seen: &BTreeSet<String>) -> Option<Vec<&str>> {
        let is_joint = |token: &ProseToken| token.is(&[",", "or", "and"]);
        for list in self.tokens.chunk_by(|token, next| is_joint(token) || is_joint(next)) {
            let mut words: Vec<_> = list.iter().filter(|token| !is_joint(token)).collect();
            words.retain(|word| {
                word.kind == ProseTokenKind::Quoted || word.text.chars().all(|it| it.is_ascii_uppercase())
            });
            let words: Vec<_> = words.iter().map(|word| word.text.as_str()).collect();
            if words.len() > seen.len() && seen.iter().all(|word| words.contains(&word.as_str())) {
                return Some(words);
            }
        }
        None
    }

    /// The variables of the query that starts with `word` and has so many more values, such as `1 l r`.
    pub fn query(&self, word: &str, values: usize) -> Option<Vec<Variable>> {
        let form = self.tokens.windows(values + 2).find(|form| {
            let names = form[1..].iter().take_while(|name| name.is_short_name() && name.follows_space);
            form[0].text == word && names.count() == values
        })?;
        Some(form[1..=values].iter().map(|name| variables::described(name, &self.tokens)).collect())
    }

    /// Its sentences that `spec` does not reflect: guarantees, and bounds whose numbers went nowhere.
    pub fn not_understood(&self, spec: &str) -> Vec<&str> {
        let words = spec.split(|it: char| !it.is_alphanumeric() && it != '_');
        let used: Vec<_> = words.filter_map(Spec::number).collect();
        let mut sentences: Vec<_> = self.promises.iter().map(String::as_str).collect();
        for (bound, sentence) in &self.upper_bounds {
            // `a < 10` has become 9.
            let is_used = *bound <= 2 || used.iter().any(|number| (bound - 1..=*bound).contains(number));
            if !is_used && !sentences.contains(&sentence.as_str()) {
                sentences.push(sentence);
            }
        }
        sentences
    }

    pub fn says_of_input(&self, phrases: &[&str]) -> bool {
        mentions(&self.on_input, phrases)
    }

    pub fn says(&self, phrases: &[&str]) -> bool {
        mentions(&self.whole, phrases)
    }

    /// `keys`, and the names that are said to equal one of them, as in `n == nums.length`.
    pub fn with_equals(&self, keys: &[String]) -> Vec<String> {
        let mut all = keys.to_vec();
        let pairs = self.chains.iter().flat_map(|chain| chain.sides.windows(2).zip(&chain.marks));
        let pairs: Vec<_> = pairs.filter(|(_, mark)| **mark == '=').map(|(pair, _)| pair).collect();
        // There and back, since `a == b == c` may be entered at either end.
        for pair in pairs.iter().chain(pairs.iter().rev()) {
            let equal = pair.iter().flatten().filter_map(Formula::key).map(str::to_owned);
            let (known, new): (Vec<_>, Vec<_>) = equal.partition(|key| all.contains(key));
            if !known.is_empty() {
                all.extend(new);
            }
        }
        all
    }

    /// For each inequality about one of `keys`, what stands on one side of it, nearest first, and how far off at least.
    pub fn beside(&self, keys: &[String], upward: bool) -> Vec<Vec<(&Formula, i64)>> {
        self.beside_in(keys, upward, None)
    }

    /// Where several passages give a name, each one's inequalities are about its own variable.
    pub fn beside_in(
        &self,
        keys: &[String],
        upward: bool,
        passage: Option<usize>,
    ) -> Vec<Vec<(&Formula, i64)>> {
        let namesakes = self.variables.iter().filter(|variable| keys.contains(&variable.name));
        let bounds_it =
            |chain: &Inequality| chain.bounded_keys().iter().any(|key| keys.iter().any(|it| it == key));
        let has_own = passage.is_some()
            && namesakes.count() > 1
            && self.chains.iter().any(|chain| chain.passage == passage && bounds_it(chain));
        let is_meant =
            |formula: &Formula| formula.key().is_some_and(|key| keys.iter().any(|wanted| wanted == key));
        let mut found = Vec::new();
        for chain in self.chains.iter().filter(|chain| !has_own || chain.passage == passage) {
            let Some(at) = chain.sides.iter().position(|side| side.iter().any(is_meant)) else { continue };
            let steps: Vec<_> = if upward {
                (at..chain.marks.len()).map(|mark| (mark, mark + 1)).collect()
            } else {
                (0..at).rev().map(|mark| (mark, mark)).collect()
            };
            let mut gap = 0;
            let mut others = Vec::new();
            for (mark, side) in steps.into_iter().take_while(|&(mark, _)| chain.marks[mark] != '≠') {
                if chain.marks[mark] == '=' && chain.marks.len() == 1 {
                    break;
                }
                // `a_1 < a_2 < a_n` is one list.
                if !chain.sides[side].iter().any(is_meant) {
                    gap += i64::from(chain.marks[mark] == '<');
                    others.extend(chain.sides[side].iter().map(|formula| (formula, gap)));
                }
            }
            found.extend((!others.is_empty()).then_some(others));
        }
        found
    }

    /// The `u` and `v` of `edges[i] = [u_i, v_i]`.
    pub fn parts_of(&self, array: &str) -> Vec<String> {
        let starts = ["[i] =", "[i]는", "의 원소는", "의 각 원소는", "의 각 행은"]
            .map(|words| format!("{array}{words}"));
        let lists = starts
            .iter()
            .flat_map(|start| self.as_written.split(start).skip(1))
            .filter_map(|after| after.trim_start_matches(['=', ' ', '`']).strip_prefix('[')?.split_once(']'));
        let names = |list: &str| {
            list.split(',')
                .map(|part| split(part).first().filter(|it| it.is_name()).map(|it| it.text.clone()))
                .collect()
        };
        lists.map(|(list, _)| list).find_map(names).unwrap_or_default()
    }

    pub fn bounds(&self, keys: &[String]) -> bool {
        !self.beside(keys, true).is_empty()
    }
}

/// The tokens of each line, up to `MOST_TOKENS` in all.
fn token_lines(text: &str) -> Vec<Vec<ProseToken>> {
    let mut budget = MOST_TOKENS;
    let mut lines: Vec<_> = text.lines().map(split).collect();
    for line in &mut lines {
        line.truncate(budget);
        budget -= line.len();
    }
    lines
}

fn all_chains(lines: &[Vec<ProseToken>]) -> Vec<Inequality> {
    lines.iter().flat_map(|line| chains(line)).collect()
}

/// USACO and others give bounds in the story. They count for the names that have none elsewhere.
fn chains_of_story(story: &[Vec<ProseToken>], known: &[Inequality]) -> Vec<Inequality> {
    let bounded: Vec<_> = known.iter().flat_map(Inequality::bounded_keys).collect();
    let mut chains = all_chains(story);
    chains.retain(|chain| {
        let keys = chain.bounded_keys();
        let starts_with_number = chain.sides[0].iter().any(|formula| formula.value().is_some());
        // A story compares its values with small numbers too, but seldom with large ones.
        let is_range = chain.marks.len() > 1 && starts_with_number || chain.upper_value() >= Some(100);
        is_range
            && !keys.is_empty()
            && !keys.iter().any(|key| bounded.contains(key) || matches!(*key, "i" | "j"))
    });
    chains
}

/// "a and b have the same length" is `|a| = |b|`. Which of its words are names shows only when they are looked up.
fn equal_lengths(sentence: &Sentence) -> Vec<Inequality> {
    let mut equations = Vec::new();
    if sentence.is_about_length() && sentence.mentions(SAME) && !sentence.mentions(ITEM) {
        let lengths = sentence.keys.iter().take(12).map(|key| format!("|{}|", key.trim_matches('|')));
        let sides: Vec<_> = lengths.map(|key| vec![Formula(vec![FormulaPart::Key(key)])]).collect();
        equations.extend(sides.windows(2).map(|pair| Inequality {
            sides: pair.to_vec(),
            marks: vec!['='],
            passage: None,
        }));
    }
    equations
}

/// The sentences that give a whole range in words, such as "an integer in the range 1..88".
fn ranges_of_story(story: &[Vec<ProseToken>]) -> Vec<Sentence> {
    let mut ranges = all_sentences(story);
    ranges.retain(|it| it.lower.is_some() && it.upper.as_ref().and_then(Formula::value).is_some());
    for sentence in &mut ranges {
        sentence.is_from_story = true;
        sentence.divisor = None;
        sentence.options.clear();
    }
    ranges
}

/// Turns `ai` back into `a_i`. The inequalities tell which longer names are variables.
fn restore_subscripts(lines: &mut [Vec<ProseToken>]) {
    let formulas: Vec<_> = all_chains(lines).iter().flat_map(|chain| chain.sides.concat()).collect();
    let bounded: Vec<_> = formulas.iter().flat_map(Formula::keys).collect();
    for line in lines {
        variables::restore_subscripts(line, &bounded);
    }
}

/// The names that count something, such as the `n` of "n lines" or "상자의 수 n", in lower case.
fn counters(tokens: &[ProseToken], variables: &[Variable]) -> Vec<String> {
    let mut counters = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let is_number_of = tokens[..at].last().is_some_and(|noun| noun.is(&["수", "개수", "갯수"]));
        if token.is_name() && (is_number_of || counts(&tokens[at + 1..])) {
            counters.push(token.key().to_lowercase());
        }
    }
    for variable in variables {
        counters.extend_from_slice(&variable.counted_by);
    }
    counters
}

fn all_sentences(lines: &[Vec<ProseToken>]) -> Vec<Sentence> {
    lines.iter().flat_map(|line| line.chunk_by(are_in_one_sentence)).flat_map(clauses).collect()
}

fn are_in_one_sentence(token: &ProseToken, next: &ProseToken) -> bool {
    let is_full_stop = token.is(&["."]) && next.follows_space;
    let starts_clause = token.is(&[","]) && next.is(&["and"]);
    !is_full_stop && !starts_clause
}

/// Returns `text` in lower case, without the phrases that deny something and could be read as saying it.
fn without_negated(text: &str) -> String {
    let mut text = text.to_lowercase();
    for phrase in NEGATED {
        text = text.replace(phrase, "");
    }
    text
}
