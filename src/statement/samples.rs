//! Pairs a page's sample inputs with their outputs, and finds where each of them ends.

use std::collections::HashSet;

use super::calls;
use super::document::{Document, Section};
use super::examples::{Example, Examples};
use super::headings::{Role, is_button};
use super::html::is_fence;
use super::phrases::{has, has_any, has_asian_letters, is_prose, word_count};
use super::values::shown;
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
    /// The page's words on the output. A line that they quote is output, however it looks.
    output_format: String,
    is_asian: bool,
    /// SW Expert Academy puts remarks beside a sample, and shows only the start of a long one.
    is_abridged: bool,
    /// The first guess that may have given a wrong sample.
    doubt: Option<String>,
}

impl SampleReader {
    fn new(document: &Document) -> Self {
        let mut outputs = document.with_role(Role::SampleOutput);
        let mut inputs = document.with_role(Role::SampleInput);
        let numbers_tests =
            outputs.any(|output| output.lines.iter().any(|line| line.trim().starts_with("#1")));
        // A long format is cut, because each line of an output is looked up in it.
        let output_format = document.prose(&[Role::Output]).chars().take(4000).collect();
        let mut statement = document.sections.iter().filter(|section| section.role() == Role::Input);
        let is_asian = match statement.next_back() {
            Some(input) => has_asian_letters(&input.text()),
            None => has_asian_letters(&document.text),
        };
        let names_files = inputs.any(|input| input.lines.iter().any(|line| is_download(line)));
        Self { output_format, is_asian, is_abridged: numbers_tests || names_files, doubt: None }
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
            self.check_test_count(&given, &expected);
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
                    .get_or_insert("a blank line was taken to part a sample's input from its output".into());
                Ok((input.to_vec(), output.to_vec()))
            }
            _ => Err(Error::new("its input and output run together").advice("give the page as HTML")),
        }
    }

    /// In copied text, only its looks tell an output from the remarks after it.
    fn output<'a>(&mut self, unread: &mut UnreadLines<'a>) -> Vec<&'a str> {
        if let Some(lines) = unread.fenced() {
            return lines;
        }
        let mut untrimmed = unread.untrimmed();
        if self.is_abridged {
            untrimmed.retain(|line| !line.trim_start().starts_with("//"));
        }
        let mut lines = Vec::from_iter(untrimmed.iter().map(|line| line.trim_end()));
        if let Some(at) = (1..lines.len()).find(|&at| self.is_remark(&lines, at)) {
            let start = start_of_remark(&untrimmed, at);
            let is_certain = start == at && has_asian_letters(lines[at]) && lines[at - 1].is_empty();
            if !is_certain {
                let line = shown(lines[start]);
                self.doubt.get_or_insert(format!("`{line}` was taken for a remark after an output"));
            }
            lines.truncate(start);
        } else if let Some(odd) = lines.iter().skip(1).find(|line| self.is_odd(line, lines[0])) {
            self.doubt.get_or_insert(format!("`{}` was taken for output, but may be a remark", shown(odd)));
        }
        without_blank_end(&lines)
    }

    /// Remarks are in the page's language.
    fn is_remark(&self, lines: &[&str], at: usize) -> bool {
        let line = lines[at];
        if lines[at - 1].is_empty() && is_markup(line) && !is_markup(lines[0]) {
            return true;
        }
        if self.is_asian {
            let data = if self.is_abridged { line.split("//").next().unwrap_or(line) } else { line };
            return has_asian_letters(data) && !has_asian_letters(lines[0]);
        }
        let starts_paragraph = lines[at - 1].is_empty() && line.contains(char::is_alphabetic);
        let has_other_start = line.split(' ').next() != lines[0].split(' ').next();
        let looks_like_remark = is_prose(line) && !is_prose(lines[0]) || starts_paragraph && has_other_start;
        looks_like_remark && !has(&self.output_format, line.trim())
    }

    /// Whether a line that is kept has words or signs that the start of the output and its format do not explain.
    fn is_odd(&self, line: &str, first: &str) -> bool {
        let has_words = !self.is_asian && word_count(line) >= 2;
        let has_signs = has_any(line, "$|`|![|≤|×|→|*/") && !has_any(first, "$|`|*|/");
        let has_other_start = line.split(' ').next() != first.split(' ').next();
        (has_words || has_signs)
            && has_other_start
            && !self.is_abridged
            && !has(&self.output_format, line.trim())
    }

    fn check_test_count(&mut self, given: &[&str], expected: &[&str]) {
        let answers = expected.iter().filter(|line| is_numbered_answer(line)).count();
        let Some(Ok(tests)) = given.first().map(|line| line.trim().parse::<usize>()) else { return };
        if answers > 0 && (tests != answers || given.len() <= tests) {
            self.doubt.get_or_insert(format!(
                "the sample starts with {tests} and has {answers} answers, so the page may show only a part of it"
            ));
        }
    }
}

/// The two cells under the rule of a Markdown table: in one row with `<br>`, or as blocks with a lone `|` between.
fn markdown_cells<'a>(lines: &[&'a str]) -> Option<(Vec<&'a str>, Vec<&'a str>)> {
    let (rule, rows) = lines.split_first()?;
    if !rule.contains('|') || !rule.chars().all(|it| "|-: ".contains(it)) {
        return None;
    }
    if let Some(bar) = rows.iter().position(|line| *line == "|") {
        let [input, output] = [&rows[..bar], &rows[bar + 1..]].map(|cell| {
            let is_code = |line: &&str| line.is_empty() || line.starts_with("    ");
            without_blank_end(&Vec::from_iter(
                cell.iter().copied().skip_while(|it| it.is_empty()).take_while(is_code),
            ))
        });
        return Some((input, output));
    }
    let (input, output) = rows.first()?.trim_matches('|').split_once('|')?;
    let has_one_row = rows.get(1).is_none_or(|next| !next.contains('|')) && !output.contains('|');
    let [input, output] =
        [input, output].map(|cell| Vec::from_iter(cell.split("<br>").map(|it| it.trim().trim_matches('`'))));
    has_one_row.then_some((input, output))
}

/// A browser breaks a line after each formula, so a remark may start above its first words.
fn start_of_remark(lines: &[&str], mut at: usize) -> usize {
    let margin = indent(lines[0]);
    while indent(lines[at]) > margin || lines[at].starts_with([',', ')']) {
        // KaTeX leaves a space after a symbol that has an index or an exponent, and a blank line after an index.
        let formula = match &lines[1..at.max(1)] {
            [.., symbol, _, blank] if symbol.ends_with(' ') && blank.trim().is_empty() => 3,
            [.., symbol, exponent] if symbol.ends_with(' ') && !exponent.ends_with(' ') => 2,
            [.., last] if !last.trim().is_empty() => 1,
            _ => break,
        };
        at -= formula;
    }
    at
}

/// The link to the whole sample, such as `sample_input.txt`.
fn is_download(line: &str) -> bool {
    let name = line.trim().trim_end_matches("다운로드").trim_end();
    let name = name.strip_prefix('[').and_then(|link| link.split_once("](")).map_or(name, |(text, _)| text);
    name.ends_with(".txt") && !name.contains(' ') && has_any(&name.to_lowercase(), "input|output|sample")
}

fn without_side_remarks<'a>(lines: &[&'a str]) -> Result<Vec<&'a str>> {
    let mut data = Vec::new();
    for (at, line) in lines.iter().enumerate().take_while(|(_, line)| !is_download(line)) {
        let (before, remark) = line.split_once("//").map_or((*line, None), |(it, remark)| (it, Some(remark)));
        let compact = before.replace([' ', '\t'], "");
        let is_dots = compact.contains('…') || compact == "..." || has_any(line, "생략|나머지는");
        let ends_in_dots = compact.ends_with("...") && compact.starts_with(|it: char| it.is_alphanumeric());
        if (is_dots || ends_in_dots) && !is_grid_row(&compact, data.last().copied(), &lines[at + 1..]) {
            let advice = "download its two files, and give them to `judge add` as --input and --expected";
            return Err(Error::new("the page shows only a part of it").advice(advice));
        }
        if remark.is_none() || !compact.is_empty() {
            data.push(before.trim_end());
        }
    }
    Ok(without_blank_end(&data))
}

/// Whether dots are the empty cells of a grid, as a row of the same width above or below them shows.
fn is_grid_row(dots: &str, above: Option<&str>, below: &[&str]) -> bool {
    const TALLEST: usize = 100;
    let other_below = below.iter().take(TALLEST).map(|row| row.trim()).find(|row| *row != dots);
    let mut rows = above.into_iter().chain(other_below);
    rows.any(|row| row.len() == dots.len() && row.contains(['.', '#', '*']) && !is_numbered_answer(row))
}

/// SW Expert Academy starts the answer of each test with its number, as in `#1`.
fn is_numbered_answer(line: &str) -> bool {
    line.trim_start().strip_prefix('#').is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
}

/// A rule, a formula, code or a picture in Markdown.
fn is_markup(line: &str) -> bool {
    ["---", "***", "___"].contains(&line) || has_any(line, "$|`|![")
}

fn is_double_spaced(lines: &[&str]) -> bool {
    lines.len() >= 3 && lines.iter().enumerate().all(|(at, line)| line.trim().is_empty() == (at % 2 == 1))
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn without_margin<'a>(lines: &[&'a str], margin: usize) -> Vec<&'a str> {
    lines.iter().map(|line| &line[margin.min(indent(line))..]).collect()
}

fn without_blank_end<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    lines[..lines.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1)].to_vec()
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
