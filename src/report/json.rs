//! The JSON report.

use serde::Serialize;

use crate::judge::{Report, SolutionResult};

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    passed: bool,
    errors: &'a [String],
    notes: &'a [String],
    elapsed_ms: f64,
    solutions: &'a [SolutionResult],
}

pub fn render(report: &Report) -> Vec<u8> {
    let Report { errors, notes, solutions, elapsed_ms, .. } = report;
    let document =
        Document { schema: 1, passed: report.passed(), errors, notes, elapsed_ms: *elapsed_ms, solutions };
    let mut bytes = serde_json::to_vec_pretty(&document).unwrap_or_default();
    bytes.push(b'\n');
    bytes
}
