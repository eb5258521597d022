//! All that is taken from one page.

use std::time::Duration;

use compare::AnyOrder;
use compare::clean::clean_bytes;

use super::answers::Sentences;
use super::document::Document;
use super::examples::Examples;
use super::headings::Role;
use super::limits::{self, Limits};
use super::{html, samples, site, table};
use crate::config::Site;
use crate::support::error::{Error, Result};
use crate::support::text::clip;
use crate::support::units::{KIB, MIB, show_size};

pub const LARGEST_PAGE: u64 = 4 * MIB;

/// Sites that ask for a function seldom state a limit. This is Programmers'.
const FUNCTION_TIME_LIMIT: Duration = Duration::from_secs(10);

const SPECIAL_JUDGE: &str = "스페셜 저지";

pub struct Page {
    /// The page as it is worth keeping.
    pub readme: String,
    pub examples: Examples,
    site: Option<&'static Site>,
    pub(super) limits: Limits,
    input_file: Option<String>,
    output_file: Option<String>,
    pub(super) tolerance: Option<f64>,
    /// Of a function's result.
    pub(super) any_order: AnyOrder,
    has_unordered_lines: bool,
    allows_any_case: bool,
    is_interactive: bool,
    /// The words by which the page allows several answers.
    many_answers: Option<String>,
}

/// Takes text, Markdown or HTML. The caller adds the file's name to any error.
pub fn read(bytes: &[u8]) -> Result<Page> {
    if bytes.len() as u64 > LARGEST_PAGE {
        return Err(Error::new(format!("more than {}, the limit for a page", show_size(LARGEST_PAGE)))
            .advice("copy just the problem"));
    }
    let page = String::from_utf8(clean_bytes(bytes))
        .map_err(|_| Error::new("not UTF-8").advice("save it as UTF-8"))?;
    let document = Document::read(&page);
    let mut examples = samples::read(&document);
    if examples.is_empty() {
        examples = table::find(&document.text);
    }
    let is_function = examples.function.is_some();
    let sentences = Sentences::of(&document);
    let tolerance = tolerance(&sentences, &examples);
    let any_order = any_order(&sentences, &examples);
    let has_unordered_lines = !is_function && sentences.allows_any_order_of_lines();
    let is_interactive = !is_function && sentences.is_interactive();

    let mut many_answers = sentences.on_many_answers(any_order != AnyOrder::No || has_unordered_lines);
    // Baekjoon has this label wherever a checker judges, which a tolerance would explain too.
    if tolerance.is_none() && !has_unordered_lines && has_label(&document, SPECIAL_JUDGE) {
        many_answers = many_answers.or(Some(SPECIAL_JUDGE));
    }
    let mut limits = Limits::read(&document);
    if is_function {
        limits.time.get_or_insert(FUNCTION_TIME_LIMIT);
    }
    let [input_file, output_file] = limits::files(&document);
    Ok(Page {
        site: site::of(&page, &document, &examples),
        limits,
        input_file,
        output_file,
        tolerance,
        any_order,
        has_unordered_lines,
        allows_any_case: !is_function && sentences.allows_any_case(&examples.read),
        is_interactive,
        many_answers: many_answers.filter(|_| !is_interactive).map(|words| clip(words, 100)),
        examples,
        readme: if html::is_document(&page) { document.text } else { page },
    })
}

/// A label stands beside the title. The links at the foot of every page have the same words.
fn has_label(document: &Document, label: &str) -> bool {
    let mut top = document
        .sections
        .iter()
        .take_while(|section| !matches!(section.role(), Role::Input | Role::SampleInput));
    top.any(|section| section.text().contains(label))
}

fn tolerance(sentences: &Sentences, examples: &Examples) -> Option<f64> {
    let stated = sentences.tolerance();
    // LeetCode shows a real number to five places, and accepts what is that near.
    if examples.function.is_some() && examples.results().any(has_five_places) {
        return Some(stated.unwrap_or(0.0).max(1e-5));
    }
    stated
}

fn has_five_places(json: &str) -> bool {
    let mut outside_strings = json.split('"').step_by(2);
    outside_strings.any(|part| {
        part.split('.').skip(1).any(|after| after.bytes().take_while(u8::is_ascii_digit).count() == 5)
    })
}

fn any_order(sentences: &Sentences, examples: &Examples) -> AnyOrder {
    let Some(function) = &examples.function else { return AnyOrder::No };
    // The results of a class are in the order of its calls.
    let is_class = function.name.as_ref().is_some_and(|name| name != "solution");
    if is_class || !examples.results().any(|result| result.starts_with('[')) {
        return AnyOrder::No;
    }
    sentences.any_order(&Vec::from_iter(examples.results()))
}

impl Page {
    /// The examples that were left out, or that may have been read wrongly.
    pub fn notes_on_examples(&self) -> Vec<String> {
        let mut notes: Vec<_> = self.examples.unread.iter().map(|it| format!("left out {it}")).collect();
        notes.extend_from_slice(&self.examples.doubts);
        notes
    }

    /// What to tell once, when a problem is made from the page.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.notes_on_examples();
        if let Some(words) = &self.many_answers {
            notes.push(format!(
                "the page allows several answers (\"{words}\"), and only a checker can judge the others"
            ));
        }
        if self.is_interactive {
            notes.push(
                "the problem is interactive, so it needs an interactor; its samples are dialogues".into(),
            );
        }
        notes
    }

    /// Returns what the page says as keys of `problem.toml`.
    pub fn settings(&self) -> toml::Table {
        let mut table = toml::Table::new();
        if let Some(function) = &self.examples.function {
            table.insert("function".into(), function.name.clone().map_or(true.into(), Into::into));
            if !function.arguments.is_empty() {
                table.insert("arguments".into(), function.arguments.clone().into());
            }
        }
        let keys: [(&str, Option<toml::Value>); 11] = [
            ("site", self.site.map(|site| site.id.into())),
            ("time_limit", self.time_limit()),
            ("memory_limit", self.limits.memory.map(size)),
            ("input_file", self.input_file.clone().map(Into::into)),
            ("output_file", self.output_file.clone().map(Into::into)),
            ("tolerance", self.tolerance.map(Into::into)),
            ("any_order", self.order()),
            ("compare", self.comparison().map(Into::into)),
            ("ignore_case", self.ignore_case().map(Into::into)),
            ("interactive", self.is_interactive.then_some(true.into())),
            ("many_answers", self.many_answers.as_ref().map(|_| true.into())),
        ];
        for (key, value) in keys {
            table.extend(value.map(|value| (key.to_owned(), value)));
        }
        table
    }

    /// A table by language is final: the site adds no extra time to it.
    fn time_limit(&self) -> Option<toml::Value> {
        let Limits { time, time_by_language, has_no_extra_time, .. } = &self.limits;
        let default = *time_by_language.get("cpp").filter(|_| !self.is_on("baekjoon")).or(time.as_ref())?;
        let mut table = toml::Table::new();
        for (language, &own) in time_by_language.iter().filter(|(_, own)| **own != default) {
            table.insert((*language).into(), seconds(own));
        }
        // Baekjoon's list is for a few languages, and the others would lose their extra time.
        if !has_no_extra_time && (table.is_empty() || self.is_on("baekjoon")) {
            return Some(seconds(default));
        }
        table.insert("default".into(), seconds(default));
        Some(table.into())
    }

    fn order(&self) -> Option<toml::Value> {
        match self.any_order {
            AnyOrder::No => None,
            AnyOrder::Outer => Some(true.into()),
            AnyOrder::Nested => Some("nested".into()),
            AnyOrder::Inner => Some("inner".into()),
        }
    }

    /// A site alone lets `3.5` pass for `3.50`. A page that states no tolerance wants the digits as they are.
    fn comparison(&self) -> Option<&'static str> {
        if self.has_unordered_lines {
            return Some("unordered");
        }
        let is_decimal = |word: &str| word.contains('.') && word.parse::<f64>().is_ok();
        if self.tolerance.is_some() || !self.is_lenient_by_site() || !self.answer_words().any(is_decimal) {
            return None;
        }
        Some(if self.is_on("codeforces") || self.is_on("atcoder") { "tokens" } else { "lines" })
    }

    /// A site alone lets `Yes` pass for `YES`. A page that allows it says so.
    fn ignore_case(&self) -> Option<bool> {
        if self.allows_any_case {
            return Some(true);
        }
        let is_yes_or_no = |word: &str| word.eq_ignore_ascii_case("yes") || word.eq_ignore_ascii_case("no");
        (self.is_lenient_by_site() && self.answer_words().any(is_yes_or_no)).then_some(false)
    }

    /// Kattis ignores letter case whatever the page says.
    fn is_lenient_by_site(&self) -> bool {
        self.site.is_some() && !self.is_on("kattis") && self.examples.function.is_none()
    }

    fn is_on(&self, id: &str) -> bool {
        self.site.is_some_and(|site| site.id == id)
    }

    fn answer_words(&self) -> impl Iterator<Item = &str> {
        self.examples.results().flat_map(str::split_whitespace)
    }
}

fn seconds(time: Duration) -> toml::Value {
    format!("{}s", time.as_secs_f64()).into()
}

fn size(bytes: u64) -> toml::Value {
    if bytes.is_multiple_of(MIB) {
        format!("{}MiB", bytes / MIB).into()
    } else {
        format!("{}KiB", bytes / KIB).into()
    }
}
