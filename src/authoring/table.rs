//! Reads the table of examples on a Programmers page, as it is copied.

use anyhow::{Context as _, Result, anyhow, bail};
use serde::de::IgnoredAny;

use super::cases::{Content, NewCase};
use crate::support::text::{clip, count};

/// One case for each row below the header. The caller adds the file's name to any error.
pub fn read(text: &str) -> Result<Vec<NewCase>> {
    let lines = text.split(['\n', '\r']).zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let rows = lines.map(|(line, number)| (cells(line), number));
    // A heading such as 입출력 예 is often copied along.
    let mut rows = rows.filter(|(cells, _)| !is_rule(cells)).skip_while(|(cells, _)| is_heading(cells));
    let (header, number) = rows
        .next()
        .context("no table found; copy it with its header row, with tabs or | between the columns")?;
    if header.iter().all(|cell| value_of(cell).is_ok()) {
        bail!("line {number} holds values; copy the table with its header row");
    }

    let mut cases = Vec::new();
    for (row, number) in rows {
        if row.len() != header.len() {
            bail!(
                "line {number} has {}, but the header has {}; copy just the table, with tabs or | between the columns",
                count(row.len(), "column"),
                header.len()
            );
        }
        let value = |(cell, title): (&String, &String)| {
            value_of(cell).map_err(|cause| {
                anyhow!(
                    "line {number}, column {}: `{}` is not a JSON value: {cause}",
                    clip(title, 40),
                    clip(cell, 60)
                )
            })
        };
        let mut values = row.iter().zip(&header).map(value).collect::<Result<Vec<_>, _>>()?;
        let expected = values.pop().map(Content::text);
        let name = format!("sample-{}", cases.len() + 1);
        cases.push(NewCase { name, input: Content::text(values.join("\n")), expected });
    }
    if cases.is_empty() {
        bail!("the table has a header but no rows; copy them too");
    }
    Ok(cases)
}

/// Splits at tabs, or else at bars, but never inside a string.
fn cells(line: &str) -> Vec<String> {
    let is_markdown = line.trim_start().starts_with('|') || !line.trim().contains('\t');
    let separator = if is_markdown { '|' } else { '\t' };
    let (mut cells, mut cell) = (Vec::new(), String::new());
    let mut in_string = false;
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => match characters.next() {
                Some('|') => cell.push('|'),
                Some(bracket @ ('[' | ']')) if !in_string => cell.push(bracket),
                escaped => cell.extend(['\\'].into_iter().chain(escaped)),
            },
            _ if character == separator && !in_string => cells.push(std::mem::take(&mut cell)),
            // Pages put these between values to keep a row on one line.
            '\u{a0}' if !in_string => cell.push(' '),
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

fn is_heading(cells: &[String]) -> bool {
    cells.len() == 1
}

/// The cell as it stands, so that no digit of a long number is lost.
fn value_of(cell: &str) -> Result<String, &'static str> {
    let lower = cell.to_ascii_lowercase();
    let cell = if matches!(lower.as_str(), "true" | "false") { &lower } else { cell };
    match serde_json::from_str::<IgnoredAny>(cell) {
        Ok(_) => Ok(cell.to_owned()),
        Err(_) if cell.contains(['“', '”', '\'']) => Err("put strings in plain double quotes"),
        Err(_) if cell.starts_with('[') => Err("check its brackets, commas and quotes"),
        Err(_) => Err("write a number without separators, or a string in double quotes"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn any_strings_come_back_from_both_kinds_of_table(
            strings in prop::collection::vec("[a|\"\\\\\t`가 \\[\u{a0}]{0,6}", 2..5),
        ) {
            let row: Vec<_> = strings.iter().map(|text| serde_json::json!([text]).to_string()).collect();
            let header = vec!["name"; row.len()];
            for separator in ["\t", " | "] {
                let cases = read(&format!("{}\n{}\n", header.join(separator), row.join(separator))).unwrap();
                let [NewCase { input: Content::Bytes(input), expected: Some(Content::Bytes(result)), .. }] = &cases[..]
                else { panic!("not one case") };
                prop_assert_eq!([&input[..], result].concat(), (row.join("\n") + "\n").into_bytes());
            }
        }
    }
}
