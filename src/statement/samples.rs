//! Pairs a page's sample inputs with their outputs, and reads their lines.

use std::collections::HashSet;

use super::abridged::{doubt_about_test_count, is_abridged, is_download, without_side_remarks};
use super::calls;
use super::document::{Document, Section};
use super::examples::{Example, Examples};
use super::headings::{Role, is_button};
use super::html::is_fence;
use super::phrases::{indent, without_blank_end};
use super::remarks::RemarkFinder;
use crate::support::error::{Error, Result};

pub fn read(document: &Document) -> Examples {
    let function = document.with_role(Role::SampleInput).find_map(calls::function_of);
    let mut examples = Examples { function, ..Examples::default() };
    let mut reader = SampleReader::new(document);
    let mut known = HashSet::new();
    for pair in pairs(document) {
        let example = match pair {
            [Some(input), Some(output)] if examples.function.is_some() => calls::read(input, output),
            [Some(input), Some(output)] => reader.read(input, output),
            [_, None] => Err(Error::new("it has no output")),
            [None, _] => Err(Error::new("it has no input")),
        };
        let number = examples.read.len() + examples.unread.len() + 1;
        match example {
            // AtCoder's HTML has each sample in both of its languages.
            Ok(example) if !known.insert(example.clone()) => {}
            Ok(example) => examples.read.push(example),
            Err(error) => examples.unread.push(error.at(format!("example {number}"))),
        }
    }
    let empty_inputs = examples.read.iter().filter(|example| example.input.is_empty()).count();
    if 0 < empty_inputs && empty_inputs < examples.read.len() {
        reader.doubt.get_or_insert("the input of one sample is empty".into());
    }
    examples.doubts.extend(reader.doubt.map(|doubt| doubt + "; check the cases against the page"));
    examples
}

/// Each input with its output. Some pages have all the inputs first, and then as many outputs.
fn pairs(document: &Document) -> Vec<[Option<&Section>; 2]> {
    let roles = [Role::Examples, Role::SampleInput, Role::SampleOutput];
    let sections: Vec<_> = document.sections.iter().filter(|it| roles.contains(&it.role())).collect();
    let mut pairs = Vec::new();
    let mut rest = &sections[..];
    while !rest.is_empty() {
        let (inputs, after) =
            rest.split_at(rest.iter().take_while(|it| it.role() == Role::SampleInput).count());
        let (outputs, after) =
            after.split_at(after.iter().take_while(|it| it.role() == Role::SampleOutput).count());
        if inputs.len() == outputs.len() {
            pairs.extend(inputs.iter().zip(outputs).map(|(input, output)| [Some(*input), Some(*output)]));
        } else {
            // Only the two that meet are sure to belong together.
            pairs.extend(inputs.iter().rev().skip(1).rev().map(|input| [Some(*input), None]));
            pairs.push([inputs.last().copied(), outputs.first().copied()]);
            pairs.extend(outputs.iter().skip(1).map(|output| [None, Some(*output)]));
        }
        let is_heading = inputs.is_empty() && outputs.is_empty();
        rest = &after[usize::from(is_heading)..];
    }
    pairs
}

struct SampleReader {
    remarks: RemarkFinder,
    is_abridged: bool,
    /// The first guess that may have given a wrong sample.
    doubt: Option<String>,
}

impl SampleReader {
    fn new(document: &Document) -> Self {
        let is_abridged = is_abridged(document);
        Self { remarks: RemarkFinder::new(document, is_abridged), is_abridged, doubt: None }
    }

    fn read(&mut self, input: &Section, output: &Section) -> Result<Example> {
        let mut inputs = UnreadLines::new(input);
        let mut outputs = UnreadLines::new(output);
        let (mut given, mut expected) = if input.lines.is_empty() && input.heading.inline.is_empty() {
            self.side_by_side(&mut outputs)?
        } else {
            (inputs.fenced().unwrap_or_else(|| inputs.copied()), self.output(&mut outputs))
        };
        if self.is_abridged {
            given = without_side_remarks(&given)?;
            expected = without_side_remarks(&expected)?;
            self.doubt = self.doubt.take().or_else(|| doubt_about_test_count(&given, &expected));
        }
        if is_double_spaced(&given) && (expected.len() == 1 || is_double_spaced(&expected)) && given.len() > 3
        {
            self.doubt.get_or_insert("the blank line after each line of a sample was left out".into());
            given.retain(|line| !line.trim().is_empty());
            expected.retain(|line| !line.trim().is_empty());
        }
        if expected.is_empty() && given.is_empty() {
            return Err(Error::new("it is empty"));
        }
        if expected.is_empty() {
            self.doubt.get_or_insert("the output of a sample is empty".into());
        }
        // No input is indented as a whole, so that margin is the page's.
        let margin = given.iter().filter(|line| !line.trim().is_empty()).map(|line| indent(line)).min();
        let margin = margin.unwrap_or(0);
        Ok(Example::new(&without_margin(&given, margin), &without_margin(&expected, margin)))
    }

    /// Both blocks come after both labels, unless the input is just empty.
    fn side_by_side<'a>(&mut self, lines: &mut UnreadLines<'a>) -> Result<(Vec<&'a str>, Vec<&'a str>)> {
        if let Some(first) = lines.fenced() {
            return Ok((first, self.output(lines)));
        }
        let copied = lines.copied();
        if let Some(cells) = markdown_cells(&copied) {
            return Ok(cells);
        }
        let mut paragraphs = copied.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
        match (paragraphs.next(), paragraphs.next(), paragraphs.next()) {
            (Some(input), Some(output), None) => {
                self.doubt
                    .get_or_insert("a sample was split into its input and its output at a blank line".into());
                Ok((input.to_vec(), output.to_vec()))
            }
            _ => Err(Error::new("nothing shows where its input ends and its output starts")
                .advice("give the page as HTML")),
        }
    }

    fn output<'a>(&mut self, unread: &mut UnreadLines<'a>) -> Vec<&'a str> {
        if let Some(lines) = unread.fenced() {
            return lines;
        }
        let mut untrimmed = unread.untrimmed();
        if self.is_abridged {
            untrimmed.retain(|line| !line.trim_start().starts_with("//"));
        }
        let mut lines = Vec::from_iter(untrimmed.iter().map(|line| line.trim_end()));
        let (length, doubt) = self.remarks.end_of_output(&untrimmed);
        self.doubt = self.doubt.take().or(doubt);
        lines.truncate(length);
        without_blank_end(&lines)
    }
}

/// The two cells under the rule of a Markdown table: in one row with `<br>`, or as blocks with a lone `|` between.
fn markdown_cells<'a>(lines: &[&'a str]) -> Option<(Vec<&'a str>, Vec<&'a str>)> {
    let (rule, rows) = lines.split_first()?;
    if !rule.contains('|') || !rule.chars().all(|it| "|-: ".contains(it)) {
        return None;
    }
    if let Some(bar) = rows.iter().position(|line| *line == "|") {
        return Some((indented_block(&rows[..bar]), indented_block(&rows[bar + 1..])));
    }
    let (input, output) = rows.first()?.trim_matches('|').split_once('|')?;
    let has_one_row = rows.get(1).is_none_or(|next| !next.contains('|')) && !output.contains('|');
    has_one_row.then(|| (lines_of_cell(input), lines_of_cell(output)))
}

fn indented_block<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let lines = lines.iter().copied().skip_while(|line| line.is_empty());
    let block: Vec<_> = lines.take_while(|line| line.is_empty() || line.starts_with("    ")).collect();
    without_blank_end(&block)
}

fn lines_of_cell(cell: &str) -> Vec<&str> {
    cell.split("<br>").map(|line| line.trim().trim_matches('`')).collect()
}

fn is_double_spaced(lines: &[&str]) -> bool {
    lines.len() >= 3 && lines.iter().enumerate().all(|(at, line)| line.trim().is_empty() == (at % 2 == 1))
}

fn without_margin<'a>(lines: &[&'a str], margin: usize) -> Vec<&'a str> {
    lines.iter().map(|line| &line[margin.min(indent(line))..]).collect()
}

/// The lines of a section that are still to be read.
struct UnreadLines<'a>(std::vec::IntoIter<&'a str>);

impl<'a> UnreadLines<'a> {
    fn new(section: &'a Section) -> Self {
        let inline = Some(section.heading.inline.trim_matches('`')).filter(|text| !text.is_empty());
        Self(Vec::from_iter(inline.into_iter().chain(section.lines.iter().map(String::as_str))).into_iter())
    }

    /// Skips to the next block, and returns it if it has a fence.
    fn fenced(&mut self) -> Option<Vec<&'a str>> {
        while self.0.as_slice().first().is_some_and(|line| line.trim().is_empty() || is_button(line)) {
            self.0.next();
        }
        if !is_fence(self.0.as_slice().first()?) {
            return None;
        }
        Some(without_blank_end(&Vec::from_iter(self.0.by_ref().skip(1).take_while(|line| !is_fence(line)))))
    }

    /// The lines before a fence or the link to the sample's file. Spaces at their ends come from the copying.
    fn copied(&self) -> Vec<&'a str> {
        self.untrimmed().into_iter().map(str::trim_end).collect()
    }

    fn untrimmed(&self) -> Vec<&'a str> {
        without_blank_end(&Vec::from_iter(
            self.0.clone().take_while(|line| !is_fence(line) && !is_download(line)),
        ))
    }
}
