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
use crate::support::units::{MIB, show_size};

pub const LARGEST_PAGE: u64 = 4 * MIB;

/// Sites that ask for a function seldom state a limit. This is Programmers'.
const FUNCTION_TIME_LIMIT: Duration = Duration::from_secs(10);

const SPECIAL_JUDGE: &str = "스페셜 저지";

pub struct Page {
    /// The page as it is worth keeping.
    pub readme: String,
    pub examples: Examples,
    pub(super) site: Option<&'static Site>,
    pub(super) limits: Limits,
    pub(super) input_file: Option<String>,
    pub(super) output_file: Option<String>,
    pub(super) tolerance: Option<f64>,
    /// Of a function's result.
    pub(super) any_order: AnyOrder,
    pub(super) has_unordered_lines: bool,
    pub(super) allows_any_case: bool,
    pub(super) is_interactive: bool,
    /// The words by which the page allows several answers.
    pub(super) many_answers: Option<String>,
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
        if self.limits.time.is_none() && !self.examples.is_empty() {
            notes.push(
                "found no time limit on the page; if the problem has one, save it with `judge set`".into(),
            );
        }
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
}
