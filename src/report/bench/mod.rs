//! The results of `judge bench`, and the words that all its reports share.

mod chart;
pub mod html;
pub mod json;
mod plot;
pub mod terminal;

use crate::bench::fit::Model;
use crate::bench::growth::Curve;
use crate::bench::ranking::SolutionTimes;
use crate::model::CaseResult;
use crate::support::text::thousands;
use crate::support::units::{decimal, show_millis};

pub struct Bench {
    pub problem: String,
    /// The sources of the solutions that failed in a way that was not expected of them.
    pub unexpected: Vec<String>,
    pub results: Results,
}

impl Bench {
    pub fn passed(&self) -> bool {
        self.unexpected.is_empty()
    }
}

pub enum Results {
    /// The fastest first. `workload` says what was run, as in `12 cases`.
    Ranking {
        workload: String,
        timings: Vec<SolutionTimes>,
    },
    Growth(GrowthCurves),
}

pub struct GrowthCurves {
    pub variable: String,
    /// The variable's upper bound.
    pub largest: i64,
    pub pins: Vec<(String, i64)>,
    pub curves: Vec<Curve>,
}

impl Results {
    /// Each failed run, with the source of its solution.
    pub fn failures(&self) -> Vec<(&str, &CaseResult)> {
        match self {
            Self::Ranking { timings, .. } => timings
                .iter()
                .filter_map(|timing| Some((&*timing.source, timing.failure.as_ref()?)))
                .collect(),
            Self::Growth(growth) => growth
                .curves
                .iter()
                .filter_map(|curve| Some((&*curve.source, &curve.failure.as_ref()?.1)))
                .collect(),
        }
    }
}

/// `, with t = 1`, or nothing.
pub fn describe_pins(pins: &[(String, i64)]) -> String {
    let pins: Vec<_> = pins.iter().map(|(name, value)| format!("{name} = {}", number(*value))).collect();
    if pins.is_empty() { String::new() } else { format!(", with {}", pins.join(" and ")) }
}

fn number(value: i64) -> String {
    format!("{}{}", if value < 0 { "-" } else { "" }, thousands(value.unsigned_abs()))
}

/// A predicted time can be so long that it is clearer in hours or days.
fn show_seconds(seconds: f64) -> String {
    const YEAR: f64 = 365.0 * 86_400.0;
    match seconds {
        ..10.0 => show_millis(seconds * 1000.0),
        ..120.0 => format!("{seconds:.0} s"),
        ..7200.0 => format!("{:.0} min", seconds / 60.0),
        ..172_800.0 => format!("{:.0} hours", seconds / 3600.0),
        ..YEAR => format!("{:.0} days", seconds / 86_400.0),
        _ => "over a year".into(),
    }
}

fn ratio(timing: &SolutionTimes, fastest: &SolutionTimes) -> Option<f64> {
    Some(timing.median_ms()? / fastest.median_ms()?.max(0.001))
}

/// How the time at the largest size stands to the limit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outlook {
    Fits,
    /// Within what a prediction can be off by.
    Close,
    TooSlow,
}

impl GrowthCurves {
    /// Such as `n^2 (exponent 1.98)`.
    fn describe_growth(&self, curve: &Curve) -> String {
        // `target log target` is hard to read.
        let letter = if self.variable.chars().count() <= 2 { &self.variable } else { "n" };
        let name = |model: Model| model.name().replace('n', letter);
        let exponent =
            curve.fit.exponent.map_or(String::new(), |exponent| format!(" (exponent {exponent:.2})"));
        match (curve.fit.model, curve.fit.rival) {
            (Ok(model), None) => format!("grows like {}{exponent}", name(model)),
            (Ok(model), Some(rival)) => {
                format!("grows like {}, or perhaps {}{exponent}", name(model), name(rival))
            }
            (Err(why), _) => format!("cannot tell: {why}{exponent}"),
        }
    }

    fn is_measured(&self, curve: &Curve) -> bool {
        curve.points.last().is_some_and(|last| last.size == self.largest)
    }

    fn outlook(&self, curve: &Curve) -> Option<(Outlook, String)> {
        let seconds = curve.at_largest?;
        let limit = show_millis(curve.time_limit_ms);
        let (how, doubt) = if self.is_measured(curve) { ("measured", 1.0) } else { ("predicted", 1.5) };
        let (outlook, status) = match seconds * 1000.0 / curve.time_limit_ms {
            share if share * doubt <= 1.0 => (Outlook::Fits, "within".to_owned()),
            share if share <= doubt => (Outlook::Close, "close to".to_owned()),
            share @ ..100.0 => (Outlook::TooSlow, format!("{} times", decimal(share, 1))),
            _ => (Outlook::TooSlow, "far over".to_owned()),
        };
        let at = format!("{} = {}", self.variable, number(self.largest));
        Some((outlook, format!("{} {how} at {at}: {status} the limit of {limit}", show_seconds(seconds))))
    }

    /// Says which sizes were measured, and how long they took.
    fn describe_measurements(&self, curve: &Curve) -> String {
        let (Some(first), Some(last)) = (curve.points.first(), curve.points.last()) else {
            return "even the smallest size could not be measured".into();
        };
        let sizes = format!("{} to {}", number(first.size), number(last.size));
        let start_up = show_seconds(curve.fit.start_up);
        format!(
            "{} from {sizes}, where it took {}; start-up takes {start_up}",
            self.variable,
            show_seconds(last.seconds)
        )
    }
}
