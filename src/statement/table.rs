//! The table of examples on a Programmers page: a column for each argument, and one for the result.

use anyhow::{Context as _, Result, anyhow, bail};

use super::examples::{Example, Examples};
use super::html::is_fence;
use super::labelled::is_among;
use super::values::whole;
use crate::language::Function;
use crate::support::text::{clip, count};

const HEADINGS: &str = "입출력 예|입출력 예제|입출력 예시|예제 입출력|입출력예|input and output examples";
const RESULT_TITLES: &str = "result|return|answer|결과";
const NUMBER_TITLES: &str = "|no|example|case|예제|예시|번호|예제 번호";
const REMARK_TITLES: &str = "설명|비고|참고|explanation|remark|remarks|note|notes";

struct Row {
    cells: Vec<String>,
    /// For messages, such as `line 3`.
    place: String,
}

/// A text that holds the table alone. The caller adds the file's name to any error.
pub fn read(text: &str) -> Result<Examples> {
    let lines = text.split(['\n', '\r']).zip(1..).filter(|(line, _)| !line.trim().is_empty());
    // A heading such as 입출력 예 is often copied along.
    let lines: Vec<_> = lines.skip_while(|(line, _)| !line.trim().contains(['\t', '|', ',', ';'])).collect();
    let header = lines.first().map_or("", |(line, _)| line);
    let spreadsheet_separator = [';', ','].into_iter().find(|&mark| header.contains(mark));
    let row = |(line, number): &(&str, usize)| {
        let cells = match spreadsheet_separator {
            Some(mark) if !header.contains(['\t', '|']) => {
                split(line, mark).into_iter().map(unquoted).collect()
            }
            _ => cells(line),
        };
        Row { cells, place: format!("line {number}") }
    };
    examples(lines.iter().map(row).filter(|row| !is_rule(&row.cells)).collect())
}

/// The first table under the heading of the examples, or else the first whose last column is the result.
pub(super) fn find(text: &str) -> Examples {
    let lines: Vec<_> = text.lines().filter(|line| !is_fence(line)).collect();
    let is_row = |line: &str| line.trim().contains('\t') || line.trim_start().starts_with('|');
    let has_result =
        |line: &str| is_row(line) && cells(line).last().is_some_and(|it| is_among(RESULT_TITLES, it));
    let heading = lines.iter().position(|line| is_among(HEADINGS, line));
    let under_heading = heading.and_then(|at| Some(at + lines[at..].iter().position(|line| is_row(line))?));
    let Some(start) = under_heading.or_else(|| lines.iter().position(|line| has_result(line))) else {
        return Examples::default();
    };
    if is_among("input|입력", cells(lines[start]).first().map_or("", String::as_str))
        && !has_result(lines[start])
    {
        // Those are a program's streams.
        return Examples::default();
    }
    // A table on its side holds one example, so more of them can follow.
    let is_sideways = is_sideways(&cells(lines[start]));
    let lines =
        lines[start..].iter().take_while(|line| is_row(line) || is_sideways && line.trim().is_empty());
    let rows = lines.map(|line| cells(line)).filter(|cells| !is_rule(cells)).enumerate();
    let rows = rows.map(|(number, cells)| Row { cells, place: format!("example {number}") });
    examples(rows.collect()).unwrap_or_default()
}

fn is_sideways(header: &[String]) -> bool {
    header == ["매개변수", "값"]
}

/// Makes a row of each table that has a line for each argument.
fn upright(rows: &[Row]) -> Vec<Row> {
    let column =
        |table: &[Row], at: usize| table.iter().filter_map(|row| row.cells.get(at).cloned()).collect();
    let tables: Vec<_> = rows.split(|row| is_sideways(&row.cells)).skip(1).collect();
    let cells =
        tables.first().map(|first| column(first, 0)).into_iter().chain(tables.iter().map(|it| column(it, 1)));
    cells.enumerate().map(|(number, cells)| Row { cells, place: format!("example {number}") }).collect()
}

fn examples(mut rows: Vec<Row>) -> Result<Examples> {
    if rows.first().is_some_and(|header| is_sideways(&header.cells)) {
        rows = upright(&rows);
    }
    let (header, rows) = rows
        .split_first()
        .context("no table found; copy it with its header row, with tabs or | between the columns")?;
    let titles = &header.cells;
    if titles.iter().all(|cell| value_of(cell).is_some()) {
        bail!("{} holds values; copy the table with its header row", header.place);
    }
    if rows.is_empty() {
        bail!("the table has a header but no rows; copy them too");
    }
    let counts_rows = rows.iter().zip(1..).all(|(row, number)| {
        row.cells.first().is_some_and(|cell| cell.trim_start_matches('#').parse() == Ok(number))
    });
    let first = usize::from(counts_rows && titles.len() > 2 && is_among(NUMBER_TITLES, &titles[0]));
    let has_remarks = titles.len() > first + 2 && is_among(REMARK_TITLES, &titles[titles.len() - 1]);
    let columns = first..titles.len() - usize::from(has_remarks);
    // One bare word makes a column of strings, in which `12` is a string too.
    let mut is_text = vec![false; titles.len()];
    for row in rows {
        is_text.iter_mut().zip(&row.cells).for_each(|(is_text, cell)| *is_text |= is_bare_word(cell));
    }

    let example = |Row { cells, place }: &Row| {
        if !(columns.end..=titles.len()).contains(&cells.len()) {
            bail!(
                "{place} has {}, but the header has {}; copy just the table, with tabs or | between the columns",
                count(cells.len(), "column"),
                titles.len()
            );
        }
        let value = |at: usize| match value_of(&cells[at]) {
            Some(json) if !is_text[at] || json.starts_with('"') => Ok(json),
            _ if is_text[at] && !cells[at].is_empty() => Ok(serde_json::Value::from(&*cells[at]).to_string()),
            _ => Err(anyhow!(
                "{place}, column {}: `{}` is not a JSON value: {}",
                clip(&titles[at], 40),
                clip(&cells[at], 60),
                advice(&cells[at])
            )),
        };
        let values = columns.clone().map(value).collect::<Result<Vec<_>>>()?;
        let (arguments, result) = values.split_at(values.len() - 1);
        Ok(Example::new(arguments, result))
    };
    let arguments = titles[first..columns.end - 1].iter().map(|title| name_in(title)).collect();
    let function = Function { name: Some("solution".into()), arguments };
    let mut examples = Examples { function: Some(function), ..Examples::default() };
    for row in rows {
        match example(row) {
            Ok(example) => examples.read.push(example),
            Err(error) => examples.unread.push(error.to_string()),
        }
    }
    Ok(examples)
}

/// `캐시크기(cacheSize)` is `cacheSize`.
fn name_in(title: &str) -> String {
    let inside = title.strip_suffix(')').and_then(|title| title.rsplit_once('('));
    inside.map_or(title, |(_, name)| name).replace('\\', "")
}

/// Splits at tabs, or else at bars.
fn cells(line: &str) -> Vec<String> {
    let is_markdown = line.trim_start().starts_with('|') || !line.trim().contains('\t');
    split(line, if is_markdown { '|' } else { '\t' })
}

/// Never splits inside a string.
fn split(line: &str, separator: char) -> Vec<String> {
    let (mut cells, mut cell) = (Vec::new(), String::new());
    let mut in_string = false;
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => match characters.next() {
                Some('|') => cell.push('|'),
                Some(mark @ ('[' | ']' | '*' | '_')) if !in_string => cell.push(mark),
                escaped => cell.extend(['\\'].into_iter().chain(escaped)),
            },
            _ if character == separator && !in_string => cells.push(std::mem::take(&mut cell)),
            _ => {
                in_string ^= character == '"';
                cell.push(character);
            }
        }
    }
    cells.push(cell);
    let mut cells: Vec<_> =
        cells.iter().map(|cell| cell.trim().trim_matches('`').trim().to_owned()).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells.drain(..cells.iter().take_while(|cell| cell.is_empty()).count());
    cells
}

/// Markdown's `|---|:-:|`, or a row with nothing in it.
fn is_rule(cells: &[String]) -> bool {
    cells.iter().all(|cell| cell.chars().all(|character| matches!(character, '-' | ':')))
}

/// A spreadsheet puts quotes around a cell that has some, and doubles those inside.
fn unquoted(cell: String) -> String {
    let inside = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
    inside.map(|inside| inside.replace("\"\"", "\"")).unwrap_or(cell)
}

fn value_of(cell: &str) -> Option<String> {
    if serde_json::from_str::<serde::de::IgnoredAny>(cell).is_ok() {
        return Some(cell.into());
    }
    // `whole` skips Markdown's marks, but here the star of `2*` is text.
    let is_marked = cell.starts_with(['*', '>']) || cell.ends_with(['*', '>']);
    if is_marked { None } else { whole(cell).or_else(|| whole(&unquoted(cell.into()))) }
}

/// Text without quotes, as opposed to a value that is written badly.
fn is_bare_word(cell: &str) -> bool {
    let is_grouped_number =
        cell.contains(',') && cell.chars().all(|it| it.is_ascii_digit() || "-,.".contains(it));
    !cell.is_empty()
        && !cell.starts_with(['[', '"', '\'', '“'])
        && !is_grouped_number
        && value_of(cell).is_none()
}

fn advice(cell: &str) -> &'static str {
    if cell.starts_with('[') {
        "check its brackets, commas and quotes"
    } else {
        "write a number without separators, or a string in double quotes"
    }
}
