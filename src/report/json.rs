//! The JSON report, written and read back. `docs/report.schema.json` describes it.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use compare::clean::Cleaned;
use serde::{Deserialize, Serialize};

use super::ci_escape::ci_escape_with;
use crate::model::{Report, ReportPart, Shard, SolutionResult};
use crate::support::error::{At, Error, Result};

use crate::support::text::{clip, is_hidden};
use crate::support::units::{GIB, show_size};

pub const OPENING: &str = "{\n  \"schema\": 1,\n  \"passed\": ";
const SCHEMA: u32 = 1;
const LARGEST_FILE: u64 = GIB;
/// No run gives a larger time or size, and sums of such figures cannot overflow.
const LARGEST_FIGURE: u64 = 1 << 40;
const ADVICE: &str = "give the files that `judge --shard K/N --json FILE` wrote";

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object")]
struct JsonReport<'a> {
    schema: u32,
    passed: bool,
    exit_code: u8,
    shard: Option<Shard>,
    errors: Vec<String>,
    notes: Cow<'a, [String]>,
    elapsed_ms: f64,
    solutions: Cow<'a, [SolutionResult]>,
}

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let document = JsonReport {
        schema: SCHEMA,
        passed: report.passed(),
        exit_code: report.exit_code(),
        shard: report.shard.clone(),
        errors: report.errors.iter().map(Error::to_string).collect(),
        notes: (&report.notes).into(),
        elapsed_ms: report.elapsed_ms,
        solutions: (&report.solutions).into(),
    };
    serde_json::to_writer_pretty(Inert(&mut *out), &document)?;
    writeln!(out)
}

/// One line of JSON that may stand inside a `<script>` element.
pub(super) fn write_inert(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    Inert(out).write_all(serde_json::to_string(value)?.replace('<', "\\u003c").as_bytes())
}

/// Escapes what could act on a terminal or a CI log. It relies on `serde_json`, which writes all the text
/// between two escapes at once.
struct Inert<'a>(&'a mut dyn Write);

impl Write for Inert<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.iter().all(|&byte| byte.is_ascii() && byte != b'#') {
            return self.0.write(bytes);
        }
        let text = str::from_utf8(bytes).map_err(io::Error::other)?;
        for character in ci_escape_with(text, |byte| format!("\\u{byte:04x}")).chars() {
            if is_hidden(character) {
                write!(self.0, "\\u{:04x}", u32::from(character))?
            } else {
                write!(self.0, "{character}")?
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Reads a report that may come from anywhere. `name` is the file as the user wrote it.
pub fn read(path: &Path, name: &str) -> Result<ReportPart> {
    let document = parse(path).at(name)?;
    let JsonReport { passed, exit_code, shard, errors, notes, elapsed_ms, solutions, .. } = document;
    let mut report = Report {
        errors: errors.into_iter().map(Error::new).collect(),
        notes: notes.into_owned(),
        solutions: solutions.into_owned(),
        interrupted: (exit_code > Report::INCOMPLETE).then_some(exit_code),
        may_be_empty: passed,
        elapsed_ms,
        shard,
    };
    bound_figures(&mut report);
    if report.exit_code() == exit_code && report.passed() == passed {
        Ok(ReportPart { name: name.to_owned(), report })
    } else {
        Err(Error::new("its results do not match its exit code, so it was edited")
            .at(name)
            .advice("run the judge again"))
    }
}

fn parse(path: &Path) -> Result<JsonReport<'static>> {
    if path.is_dir() {
        return Err(
            Error::new("is a folder").advice("name the reports in it, as in `judge merge parts/*.json`")
        );
    }
    let file = File::open(path).map_err(|error| Error::system(&error).advice(ADVICE))?;
    if file.metadata().is_ok_and(|file| file.len() > LARGEST_FILE) {
        return Err(too_large());
    }
    let mut bounded = file.take(LARGEST_FILE);
    let mut text = BufReader::new(Cleaned::new(&mut bounded));
    let error = match serde_json::from_reader::<_, JsonReport>(&mut text) {
        Ok(document) if document.schema == SCHEMA => return Ok(document),
        Ok(JsonReport { schema, .. }) => {
            return Err(Error::new(format!("has schema {schema}, not {SCHEMA}"))
                .advice("merge it with the judge that wrote it"));
        }
        Err(error) => error,
    };
    // Cleaning ends the file with a newline, on which a word or a string that was cut short breaks.
    let broke_at_end = error.is_syntax() && error.column() == 0 && text.bytes().next().is_none();
    Err(if bounded.limit() == 0 {
        too_large()
    } else if error.is_io() {
        Error::system(&error.into())
    } else if error.is_eof() || broke_at_end {
        Error::new("is empty or cut short").advice("run that part again, or copy its report again")
    } else {
        Error::new(format!("is not a report of the judge ({})", clip(&error.to_string(), 200))).advice(ADVICE)
    })
}

fn too_large() -> Error {
    Error::new(format!("is larger than the limit of {}", show_size(LARGEST_FILE))).advice(ADVICE)
}

fn bound_figures(report: &mut Report) {
    bound_time(&mut report.elapsed_ms);
    for solution in &mut report.solutions {
        bound_time(&mut solution.time_limit_ms);
        bound_size(&mut solution.memory_limit_kib);
        for case in &mut solution.cases {
            bound_time(&mut case.cpu_ms);
            bound_time(&mut case.wall_ms);
            bound_size(&mut case.memory_kib);
            if let Some(diff) = case.detail.as_mut().and_then(|detail| detail.diff.as_mut()) {
                bound_size(&mut diff.expected_after);
                bound_size(&mut diff.found_after);
            }
        }
    }
}

fn bound_time(ms: &mut f64) {
    *ms = ms.clamp(0.0, LARGEST_FIGURE as f64).abs();
}

fn bound_size(number: &mut u64) {
    *number = LARGEST_FIGURE.min(*number);
}
