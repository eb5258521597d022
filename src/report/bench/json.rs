//! The figures of `judge bench` for programs. Fields are only ever added.

use serde_json::{Value, json};

use super::{Bench, GrowthCurves, Results, ratio};
use crate::bench::growth::Curve;
use crate::bench::ranking::SolutionTimes;
use crate::model::CaseResult;
use crate::support::error::Result;
use crate::verdict::Verdict;

/// Keys are written in the order of the alphabet.
pub const OPENING: &str = "{\n  \"errors\": [";

pub fn render(bench: &Result<Bench>) -> Vec<u8> {
    let report = match bench {
        Err(error) => json!({ "schema": 1, "passed": false, "errors": [error.to_string()], "solutions": [] }),
        Ok(bench @ Bench { problem, results, .. }) => {
            let (variable, solutions): (_, Vec<_>) = match results {
                Results::Ranking { timings, .. } => {
                    (None, timings.iter().map(|one| timing(one, &timings[0])).collect())
                }
                Results::Growth(growth) => {
                    (Some(&growth.variable), growth.curves.iter().map(|one| curve(growth, one)).collect())
                }
            };
            json!({
                "schema": 1, "passed": bench.passed(), "errors": [], "problem": problem, "variable": variable,
                "solutions": solutions,
            })
        }
    };
    format!("{report:#}\n").into_bytes()
}

fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

fn millis(seconds: f64) -> f64 {
    rounded(seconds * 1000.0)
}

fn verdict(failure: Option<&CaseResult>) -> Verdict {
    failure.map_or(Verdict::Ac, |result| result.verdict)
}

fn timing(timing: &SolutionTimes, fastest: &SolutionTimes) -> Value {
    json!({
        "source": timing.source,
        "verdict": verdict(timing.failure.as_ref()),
        "message": timing.failure.as_ref().and_then(|result| result.message.as_ref()),
        "cpu_ms": timing.median_ms().map(rounded),
        "spread_ms": timing.spread_ms().map(rounded),
        "min_ms": timing.rounds_ms.first().copied().map(rounded),
        "max_ms": timing.rounds_ms.last().copied().map(rounded),
        "ratio": ratio(timing, fastest).map(rounded),
        "runs": timing.rounds_ms.len(),
        "memory_kib": timing.memory_kib,
    })
}

fn curve(growth: &GrowthCurves, curve: &Curve) -> Value {
    let points =
        curve.points.iter().map(|point| json!({ "size": point.size, "cpu_ms": millis(point.seconds) }));
    let failure = curve.failure.as_ref().map(|(_, result)| result);
    json!({
        "source": curve.source,
        "verdict": verdict(failure),
        "message": failure.and_then(|result| result.message.as_deref()).or(curve.fit.model.err()),
        "cpu_ms": curve.points.last().map(|point| millis(point.seconds)),
        "exponent": curve.fit.exponent.map(rounded),
        "model": curve.fit.model.ok().map(|model| model.name()),
        "start_up_ms": millis(curve.fit.start_up),
        "largest_size": growth.largest,
        "predicted_ms": curve.at_largest.map(millis),
        "time_limit_ms": curve.time_limit_ms,
        "points": points.collect::<Vec<_>>(),
    })
}
