//! What a statement says about the answers that count as right.

use std::collections::BTreeSet;
use std::ops::Range;

use compare::AnyOrder;
use memchr::memmem;
use serde::de::IgnoredAny;

use super::document::Document;
use super::examples::Example;
use super::headings::Role;
use super::phrases::{has, has_any, is_one_of, numbers};

const PRINTING: &str = "print|output|return|answer|출력|반환|出力|输出|вывед|вывод";
const ERROR: &str = "error|오차|誤差|误差|погрешност";
const ANY_ORDER: &str = "any order|arbitrary order|아무 순서|임의의 순서|순서는 상관|순서에 상관|順序は問|順番は問|どの順|\
    任意の順|任意顺序|в любом порядке";
const ANY_CASE: &str = "any case|any letter case|arbitrary case|either case|any register|upper or lower|lower or upper|\
    uppercase or lowercase|case-insensitive|case insensitive|not case-sensitive|not case sensitive|any capitalization|\
    대소문자를 구분하지|대소문자는 구분하지|大文字と小文字は区別され|大文字・小文字は区別され|大小写不敏感|不区分大小写|в любом регистре";
const INTERACTIVE: &str = "is an interactive problem|is an interactive task|is interactive problem|problem is interactive|\
    task is interactive|인터랙티브 문제|인터렉티브 문제|インタラクティブな問題|対話式の問題|交互题|это интерактивная задача";

/// Each of these alone allows several answers.
const ANY_ANSWER: &str = "any of them will be accepted|any of them is accept|any one of them will be accepted|\
    any valid answer|any correct answer|any valid solution|any correct solution|any valid output|equally likely to be|\
    same probability of being|どれを出力しても|いずれを出力しても|どれを答えても|任意一个即可|输出任意|выведите люб";
/// A story has these words too, so they count only where the output is spoken of.
const ANY_ONE: &str = "아무거나|아무 거나|아무 것이나|아무것이나|任意一种|任意一组";
const ANY: &str = "any|arbitrary";
/// "Any" after one of these is the solver's choice.
const GIVING: &str = "print|output|return|report|display";
/// After these it is too, but only where the output is described.
const FINDING: &str = "find|construct|choose|restore|provide|give|use|accept|pick|select|build";
const SEVERAL: &str = "multiple|several|many|more than one|various";
const NO_NEED_TO_OPTIMISE: &str = "t have to minimi|t need to minimi|t have to maximi|t need to maximi|\
    not required to minimi|not necessary to minimi|no need to minimi|not required to maximi|t have to be minim|\
    t need to be minim|not necessarily minim|not necessarily the minim|not necessarily the shortest|最小化する必要はあ|\
    최소일 필요는 없|최소화할 필요는 없";
/// An explanation says this of an answer that differs from the sample's.
const ALSO_RIGHT: &str = "also be accepted|also accepted|also a valid answer|also a correct answer|also valid answer|\
    also be considered correct|also considered correct|also a valid output|also a valid solution|another valid answer|\
    another possible answer|another correct answer|other valid answers|other correct answers|other possible answers|\
    one of the possible answers|one possible answer|も正解";

/// The sentences of a statement in lower case, each with the role of its section.
pub struct Sentences {
    /// One sentence on each line.
    text: String,
    places: Vec<(Role, Range<usize>)>,
}

/// Returns the sentence by which the page allows more than one answer.
pub fn sentence_on_many_answers(document: &Document) -> Option<String> {
    Sentences::of(document).on_many_answers(false).map(str::to_owned)
}

impl Sentences {
    pub fn of(document: &Document) -> Self {
        let mut sentences = Self { text: String::new(), places: Vec::new() };
        for section in &document.sections {
            // The remarks after a sample's output are in its section.
            if matches!(section.role(), Role::SampleInput | Role::Footer) {
                continue;
            }
            let text = unwrapped(&section.prose().replace(['*', '`'], "")).to_lowercase().replace(". ", "\n");
            for sentence in text.split(['\n', '。']).filter(|it| it.len() > 8) {
                sentences.add(section.role(), &Vec::from_iter(sentence.split_whitespace()).join(" "));
            }
        }
        sentences
    }

    fn add(&mut self, role: Role, sentence: &str) {
        self.places.push((role, self.text.len()..self.text.len() + sentence.len()));
        self.text.extend([sentence, "\n"]);
    }

    /// The sentences that have a phrase of these lists, in the page's order.
    /// One search of the whole text is many times faster than a search of each sentence.
    fn with_any(&self, lists: &[&str]) -> Vec<(Role, &str)> {
        let mut numbers = BTreeSet::new();
        for phrase in lists.iter().flat_map(|list| list.split('|')) {
            for at in memmem::find_iter(self.text.as_bytes(), phrase) {
                numbers.insert(self.places.partition_point(|(_, place)| place.end <= at));
            }
        }
        let places = numbers.into_iter().map(|number| self.places[number].clone());
        places.map(|(role, place)| (role, &self.text[place])).collect()
    }

    fn under(&self, role: Role) -> impl Iterator<Item = &str> {
        self.places.iter().filter(move |(own, _)| *own == role).map(|(_, place)| &self.text[place.clone()])
    }

    pub fn tolerance(&self) -> Option<f64> {
        for (_, sentence) in self.with_any(&[ERROR, "within"]) {
            if is_about_error(sentence)
                && let Some(tolerance) = negative_power_of_ten(sentence).or_else(|| small_decimal(sentence))
                && (1e-18..0.1).contains(&tolerance)
            {
                return Some(tolerance);
            }
        }
        None
    }

    pub fn is_interactive(&self) -> bool {
        has_any(&self.text, INTERACTIVE)
            || self.under(Role::Interaction).any(|sentence| has_any(sentence, PRINTING))
            || self.under(Role::Output).any(asks_to_flush)
    }

    /// A story may compare names in any case too, so the sentence must speak of printing.
    pub fn allows_any_case(&self, examples: &[Example]) -> bool {
        for (role, sentence) in self.with_any(&[ANY_CASE]) {
            let is_on_output = role == Role::Output || has_any(sentence, "print|output");
            if is_on_output && !sentence.starts_with("in any case") {
                return !self.has_data_in_both_cases(examples);
            }
        }
        false
    }

    /// Where `YES` is followed by a string such as `aB`, the page frees only the word.
    fn has_data_in_both_cases(&self, examples: &[Example]) -> bool {
        let format: String = self.under(Role::Output).take(40).collect();
        let words = examples.iter().flat_map(|example| example.expected.split_whitespace());
        let words = words.filter(|word| word.contains(char::is_alphabetic)).take(1000);
        let data: String = words.filter(|word| !has(&format, &word.to_lowercase())).collect();
        !format.is_empty() && data.contains(char::is_uppercase) && data.contains(char::is_lowercase)
    }

    /// Returns the first sentence that allows several answers.
    /// If `is_order_free`, the comparison accepts any order, so that alone does not count.
    pub fn on_many_answers(&self, is_order_free: bool) -> Option<&str> {
        let lists = [ALSO_RIGHT, ANY_ORDER, "order", ANY_ANSWER, ANY_ONE, NO_NEED_TO_OPTIMISE, ANY];
        for (role, sentence) in self.with_any(&lists) {
            let is_output = role == Role::Output;
            // Under Output, the other answer that is also accepted is the `yEs` of a sentence on letter case.
            let is_also_right = !is_output && has_any(sentence, ALSO_RIGHT);
            let is_other_form = !is_order_free && (is_also_right || frees_order(sentence, is_output));
            let allows = is_other_form
                || has_any(sentence, ANY_ANSWER)
                || has_any(sentence, ANY_ONE) && (is_output || has_any(sentence, PRINTING))
                || has_any(sentence, NO_NEED_TO_OPTIMISE)
                || lets_choose(sentence, is_output);
            if allows && !is_about_error(sentence) && !has_any(sentence, ANY_CASE) {
                return Some(sentence);
            }
        }
        None
    }

    /// Whether a program's output is one list with an item on each line, in any order.
    pub fn allows_any_order_of_lines(&self) -> bool {
        let format = Vec::from_iter(self.under(Role::Output)).join("\n");
        // A count, a second test or the two ends of an edge would have an order of their own.
        has_any(&format, ANY_ORDER)
            && has_any(&format, "one per line|on a separate line|on its own line|한 줄에 하나씩")
            && !has_any(&format, "first|then|next|follow|each|pair|edge|첫|다음|각 ")
    }

    /// Taking it wrongly would pass wrong answers, so the sentence must speak of the result and not of a move.
    pub fn any_order(&self, results: &[&str]) -> AnyOrder {
        if !self.with_any(&[ANY_ORDER, "order"]).iter().any(|(_, sentence)| frees_order(sentence, false)) {
            return AnyOrder::No;
        }
        // These are sets, unlike permutations, paths and coordinates. An example's explanation asks for nothing.
        let asks_for_sets = self.under(Role::Story).any(|it| {
            has_any(it, "group the |group together")
                || has(it, "return") && has_any(it, "combinations|subsets|triplets|quadruplets")
        });
        if asks_for_sets && !has(&self.text, "permutation") {
            AnyOrder::Nested
        } else if has_fixed_rows(results) {
            AnyOrder::Inner
        } else {
            AnyOrder::Outer
        }
    }
}

/// Joins the lines of a sentence that was wrapped, as statements in comments are.
fn unwrapped(text: &str) -> String {
    const SHORTEST_WRAPPED_LINE: usize = 60;
    let mut joined = String::new();
    let mut is_open = false;
    for line in text.lines().map(str::trim) {
        joined.push(if is_open && line.starts_with(char::is_lowercase) { ' ' } else { '\n' });
        joined += line;
        is_open = line.len() >= SHORTEST_WRAPPED_LINE && !line.ends_with(['.', ':', '?', '!']);
    }
    joined
}

fn asks_to_flush(sentence: &str) -> bool {
    has(sentence, "flush") && has_any(sentence, "after|forget|query|output")
}

fn is_about_error(sentence: &str) -> bool {
    has_any(sentence, ERROR) || has(sentence, "within") && has_any(sentence, "answer|accept")
}

fn frees_order(sentence: &str, is_output: bool) -> bool {
    let is_free =
        has_any(sentence, ANY_ORDER) || has(sentence, "order") && has_any(sentence, "not matter|n't matter");
    if !is_free || has(sentence, "lexicographic") {
        return false;
    }
    let is_move = has_any(sentence, "arrang|reorder|operation|concatenat|perform|apply");
    if is_output {
        !is_move || has_any(sentence, "print|output")
    } else {
        !is_move && has_any(sentence, "return|answer|output|result|print|반환")
    }
}

/// Whether it says "print any of them" or the like, but not "do not print any spaces".
fn lets_choose(sentence: &str, is_output: bool) -> bool {
    if !has_any(sentence, ANY) {
        return false;
    }
    let words: Vec<_> =
        sentence.split(|it: char| !it.is_alphanumeric() && it != '\'').filter(|it| !it.is_empty()).collect();
    let has_several = has_any(sentence, SEVERAL)
        && has_any(sentence, "if there|if multiple|if several|in case|answers|solutions");
    for at in (1..words.len()).filter(|&at| matches!(words[at], "any" | "anyone" | "arbitrary")) {
        let verb = words[..at].iter().rposition(|word| !is_one_of("an|out|just|the", word)).unwrap_or(0);
        let is_denied = words[verb.saturating_sub(3)..verb]
            .iter()
            .any(|it| is_one_of("not|never|cannot|without", it) || it.ends_with("n't"));
        let is_manner =
            words.get(at + 1).is_some_and(|next| is_one_of("order|case|letter|extra|spaces", next));
        let is_choice = is_one_of(GIVING, words[verb])
            || is_output && is_one_of(FINDING, words[verb])
            || has_several && (is_output || has_any(sentence, "print|output|return|accept"));
        if is_choice && !is_denied && !is_manner {
            return true;
        }
    }
    false
}

/// Whether each row of a result has its own meaning: there are always as many, even when one is empty.
fn has_fixed_rows(results: &[&str]) -> bool {
    let results: Vec<Vec<Vec<IgnoredAny>>> =
        results.iter().map(|json| serde_json::from_str(json).unwrap_or_default()).collect();
    results.len() > 1
        && results.iter().all(|rows| rows.len() == results[0].len())
        && results.iter().flatten().any(Vec::is_empty)
}

/// Reads `10^{-6}` or `1e-6`.
fn negative_power_of_ten(sentence: &str) -> Option<f64> {
    let compact = sentence.replace([' ', '{', '(', '^'], "");
    ["10-", "1e-"].iter().find_map(|base| {
        let (_, after) = compact.split_once(base)?;
        let (exponent, _) = numbers(after).next()?;
        format!("1e-{exponent}").parse().ok()
    })
}

/// Reads `0.001` or a smaller number of that form.
fn small_decimal(sentence: &str) -> Option<f64> {
    let (number, _) = numbers(sentence).find(|(number, _)| number.starts_with("0.00"))?;
    number.parse().ok()
}
