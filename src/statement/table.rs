//! The table of examples on a Programmers page: a column for each argument, and one for the result.

use std::ops::Range;

use super::examples::{Example, Examples};
use super::html::is_fence;
use super::notation::composed;
use super::phrases::is_among;
use super::values::whole;
use crate::language::Function;
use crate::support::error::{Error, Result};
use crate::support::text::{clip, count};

const HEADINGS: &str = "입출력 예|입출력 예제|입출력 예시|예제 입출력|입출력예|input and output examples";
const RESULT_TITLES: &str = "result|return|answer|결과";
const NUMBER_TITLES: &str = "|no|example|case|예제|예시|번호|예제 번호";
const REMARK_TITLES: &str = "설명|비고|참고|explanation|remark|remarks|note|notes";

struct TableRow {
    cells: Vec<String>,
    /// For messages, such as `line 3`.
    place: String,
}

/// A text that holds the table alone. The caller adds the file's name to any error.
pub fn read(text: &str) -> Result<Examples> {
    let text = composed(text);
    let lines = text.split(['\n', '\r']).zip(1..).filter(|(line, _)| !line.trim().is_empty());
    // A heading such as 입출력 예 is often copied along.
    let lines: Vec<_> = lines.skip_while(|(line, _)| !line.trim().contains(['\t', '|', ',', ';'])).collect();
    let header = lines.first().map_or("", |(line, _)| line);
    let spreadsheet_separator = [';', ','].into_iter().find(|&mark| header.contains(mark));
    let mut rows = Vec::new();
    for (line, number) in &lines {
        let cells = match spreadsheet_separator {
            Some(mark) if !header.contains(['\t', '|']) => {
                split(line, mark).into_iter().map(unquoted).collect()
            }
            _ => cells(line),
        };
        if !is_rule(&cells) {
            rows.push(TableRow { cells, place: format!("line {number}") });
        }
    }
    examples(rows)
}

/// The first table under the heading of the examples, or else the first whose last column is the result.
pub(super) fn find(text: &str) -> Examples {
    let lines: Vec<_> = text.lines().filter(|line| !is_fence(line)).collect();
    let Some(start) = header_position(&lines) else { return Examples::default() };
    let header = cells(lines[start]);
    let starts_with_input = header.first().is_some_and(|title| is_among("input|입력", title));
    if starts_with_input && !has_result_column(lines[start]) {
        // Those are a program's streams.
        return Examples::default();
    }
    let mut rows = Vec::new();
    for line in &lines[start..] {
        // A table on its side holds one example, so more of them can follow.
        let is_gap = is_sideways(&header) && line.trim().is_empty();
        if !is_row(line) && !is_gap {
            break;
        }
        let cells = cells(line);
        if !is_rule(&cells) {
            rows.push(TableRow { cells, place: format!("example {}", rows.len()) });
        }
    }
    examples(rows).unwrap_or_default()
}

fn header_position(lines: &[&str]) -> Option<usize> {
    if let Some(heading) = lines.iter().position(|line| is_among(HEADINGS, line))
        && let Some(distance) = lines[heading..].iter().position(|line| is_row(line))
    {
        return Some(heading + distance);
    }
    lines.iter().position(|line| has_result_column(line))
}

fn is_row(line: &str) -> bool {
    line.trim().contains('\t') || line.trim_start().starts_with('|')
}

fn has_result_column(line: &str) -> bool {
    is_row(line) && cells(line).last().is_some_and(|title| is_among(RESULT_TITLES, title))
}

fn is_sideways(header: &[String]) -> bool {
    header == ["매개변수", "값"]
}

/// Makes a row of each table that has a line for each argument.
fn upright(rows: &[TableRow]) -> Vec<TableRow> {
    let tables: Vec<_> = rows.split(|row| is_sideways(&row.cells)).skip(1).collect();
    let mut upright = Vec::new();
    for table in tables {
        if upright.is_empty() {
            upright.push(TableRow { cells: column(table, 0), place: "example 0".into() });
        }
        upright.push(TableRow { cells: column(table, 1), place: format!("example {}", upright.len()) });
    }
    upright
}

fn column(table: &[TableRow], at: usize) -> Vec<String> {
    table.iter().filter_map(|row| row.cells.get(at).cloned()).collect()
}

fn examples(mut rows: Vec<TableRow>) -> Result<Examples> {
    if rows.first().is_some_and(|header| is_sideways(&header.cells)) {
        rows = upright(&rows);
    }
    let Some((header, rows)) = rows.split_first() else {
        return Err(Error::new("no table found")
            .advice("copy it with its header row, with tabs or | between the columns"));
    };
    let titles = &header.cells;
    if titles.iter().all(|cell| value_of(cell).is_some()) {
        return Err(
            Error::new(format!("{} holds values", header.place)).advice("copy the table with its header row")
        );
    }
    if rows.is_empty() {
        return Err(Error::new("the table has a header but no rows").advice("copy the rows too"));
    }
    let columns = value_columns(titles, rows);
    // One bare word makes a column of strings, in which `12` is a string too.
    let mut is_text = vec![false; titles.len()];
    for row in rows {
        for (is_text, cell) in is_text.iter_mut().zip(&row.cells) {
            *is_text |= is_bare_word(cell);
        }
    }

    let arguments = titles[columns.start..columns.end - 1].iter().map(|title| name_in(title)).collect();
    let function = Function { name: Some("solution".into()), arguments };
    let mut examples = Examples { function: Some(function), ..Examples::default() };
    for at in columns.clone().filter(|&at| is_text[at]) {
        examples.doubts.extend(doubt_about_type(&titles[at], rows, at));
    }
    for row in rows {
        match example(row, titles, columns.clone(), &is_text) {
            Ok(example) => examples.read.push(example),
            Err(error) => examples.unread.push(error),
        }
    }
    Ok(examples)
}

/// One mistyped cell is enough to make strings of a column's numbers.
fn doubt_about_type(title: &str, rows: &[TableRow], at: usize) -> Option<String> {
    let cells: Vec<_> = rows.iter().filter_map(|row| row.cells.get(at)).collect();
    let word = cells.iter().find(|cell| is_bare_word(cell))?;
    let value = cells.iter().find(|cell| value_of(cell).is_some_and(|json| !json.starts_with('"')))?;
    let [title, word, value] = [title, word, value].map(|text| clip(text, 40));
    Some(format!(
        "column {title} was read as strings, `{value}` too, because it has `{word}`; if that is mistyped, correct the cases"
    ))
}

/// The columns of the arguments and the result. A first column may number the rows, and a last may hold remarks.
fn value_columns(titles: &[String], rows: &[TableRow]) -> Range<usize> {
    let counts_rows = rows.iter().zip(1..).all(|(row, number)| {
        // As in `#1` and `예1`.
        let digits = row.cells.first().map(|cell| cell.trim_start_matches(|it: char| !it.is_ascii_digit()));
        digits.is_some_and(|digits| digits.parse() == Ok(number))
    });
    let first = usize::from(counts_rows && titles.len() > 2 && is_among(NUMBER_TITLES, &titles[0]));
    let has_remarks = titles.len() > first + 2 && is_among(REMARK_TITLES, &titles[titles.len() - 1]);
    first..titles.len() - usize::from(has_remarks)
}

/// `is_text` says of each column whether it holds strings.
fn example(row: &TableRow, titles: &[String], columns: Range<usize>, is_text: &[bool]) -> Result<Example> {
    let TableRow { cells, place } = row;
    if !(columns.end..=titles.len()).contains(&cells.len()) {
        let cause =
            format!("{place} has {}, but the header has {}", count(cells.len(), "column"), titles.len());
        return Err(Error::new(cause).advice("copy just the table, with tabs or | between the columns"));
    }
    let mut values = Vec::new();
    for at in columns {
        let cell = cells[at].as_str();
        match value_of(cell) {
            Some(json) if !is_text[at] || json.starts_with('"') => values.push(json),
            _ if is_text[at] && !cell.is_empty() => values.push(serde_json::Value::from(cell).to_string()),
            _ => {
                return Err(Error::new(format!("`{}` is not a JSON value", clip(cell, 60)))
                    .at(format!("{place}, column {}", clip(&titles[at], 40)))
                    .advice(advice(cell)));
            }
        }
    }
    let (arguments, result) = values.split_at(values.len() - 1);
    Ok(Example::new(arguments, result))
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
    let mut cells = Vec::new();
    let mut cell = String::new();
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
