//! The ranking and the growth curves as text.

use colored::{Color, ColoredString, Colorize};

use super::plot::Axis;
use super::{Bench, GrowthCurves, Outlook, Results, describe_pins, number, ratio, show_seconds};
use crate::bench::fit::{Point, clear_points};
use crate::bench::ranking::SolutionTimes;
use crate::model::CaseResult;
use crate::report::console::{Console, Verbosity};
use crate::report::text::columns::{badge, column_width, padded};
use crate::support::text::{count, printable};
use crate::support::units::{KIB, show_millis, show_size};

const ROWS: usize = 10;
const COLUMNS: usize = 56;

pub fn show(console: &Console, bench: &Bench) {
    let lines = match &bench.results {
        Results::Ranking { workload, timings } => ranking(workload, timings),
        Results::Growth(growth) => curves(growth, console.verbosity),
    };
    console.say(&lines.join("\n"));
}

fn ranking(workload: &str, timings: &[SolutionTimes]) -> Vec<String> {
    let width = column_width(timings.iter().map(|timing| timing.source.as_str()));
    let rounds = timings.iter().map(|timing| timing.rounds_ms.len()).max().unwrap_or(0);
    let titles = format!(
        "    {}  {:>8}  {:>9}  {:>7}  {:>9}",
        padded("", width),
        "median",
        "spread",
        "ratio",
        "memory"
    );
    let workload = printable(workload);
    let mut lines = match rounds {
        0 => vec![format!("No solution was timed on {workload}\n")],
        _ => vec![
            format!("CPU time on {workload}, over {}\n", count(rounds, "round")),
            titles.dimmed().to_string(),
        ],
    };
    for (index, timing) in timings.iter().enumerate() {
        let source = padded(&timing.source, width);
        lines.push(match (&timing.failure, timing.median_ms().zip(ratio(timing, &timings[0]))) {
            (None, Some((median, ratio))) => {
                let spread =
                    timing.spread_ms().map_or(String::new(), |spread| format!("± {}", show_millis(spread)));
                let median = show_millis(median);
                let memory = show_size(timing.memory_kib * KIB);
                format!(
                    "{:>2}. {source}  {:>8}  {spread:>9}  {ratio:>6.2}x  {memory:>9}",
                    index + 1,
                    median.bold()
                )
            }
            (failure, _) => {
                let failure =
                    failure.as_ref().map(|result| failed(result, &format!("on case {}", result.name)));
                format!("    {source}  {}", failure.unwrap_or_default())
            }
        });
    }
    lines
}

fn failed(result: &CaseResult, place: &str) -> String {
    let message = result.message.as_deref().unwrap_or("");
    format!("{}{}: {}", badge(result.verdict, false), printable(place), printable(message))
}

/// Shapes as well as colours, so that the curves stay apart without colour.
fn mark(index: usize) -> ColoredString {
    const MARKS: [&str; 8] = ["●", "▲", "■", "◆", "+", "x", "o", "*"];
    const COLORS: [Color; 5] = [Color::Cyan, Color::Yellow, Color::Magenta, Color::Blue, Color::Green];
    MARKS[index % MARKS.len()].color(COLORS[index % COLORS.len()])
}

fn curves(growth: &GrowthCurves, verbosity: Verbosity) -> Vec<String> {
    let variable = printable(&growth.variable);
    let mut lines = vec![format!(
        "CPU time beyond start-up as {variable} grows{}",
        printable(describe_pins(&growth.pins))
    )];
    if verbosity > Verbosity::Quiet {
        lines.extend(plot(growth).unwrap_or_default());
    }
    for (index, curve) in growth.curves.iter().enumerate() {
        lines.push(format!(
            "\n{} {} {}",
            mark(index),
            printable(&curve.source),
            printable(growth.describe_growth(curve)).bold()
        ));
        if let Some((outlook, text)) = growth.outlook(curve) {
            let color = match outlook {
                Outlook::Fits => Color::Green,
                Outlook::Close => Color::Yellow,
                Outlook::TooSlow => Color::Red,
            };
            lines.push(format!("  {}", printable(text).color(color)));
        }
        if let Some((size, result)) = &curve.failure {
            lines.push(format!("  {}", failed(result, &format!("at {variable} = {}", number(*size)))));
        }
        lines.push(format!("  {}", printable(growth.describe_measurements(curve)).dimmed()));
        if verbosity == Verbosity::Verbose {
            let points = curve.points.iter();
            lines
                .extend(points.map(|point| {
                    format!("  {:>14}  {:>8}", number(point.size), show_seconds(point.seconds))
                }));
        }
    }
    lines
}

fn plot(growth: &GrowthCurves) -> Option<Vec<String>> {
    let points: Vec<_> = growth.curves.iter().map(|curve| clear_points(&curve.points)).collect();
    let sizes = Axis::over(points.iter().flatten().map(|point| point.size as f64))?;
    let times = Axis::over(points.iter().flatten().map(|point| point.seconds))?;
    let cells = place_marks(&points, sizes, times);
    let mut lines = vec![String::new()];
    for (row, cells) in cells.iter().enumerate() {
        let time = times.hi * (times.lo / times.hi).powf(row as f64 / (ROWS - 1) as f64);
        let edge =
            if row % 3 == 0 { format!("{:>8} ┤", show_seconds(time)) } else { format!("{:>8} │", "") };
        let marks: String =
            cells.iter().map(|cell| cell.map_or(" ".into(), |index| mark(index).to_string())).collect();
        lines.push(format!("{} {marks}", edge.dimmed()).trim_end().to_owned());
    }
    let lo = number(sizes.lo as i64);
    let hi = number(sizes.hi as i64);
    let name = format!("{} (log-log)", printable(&growth.variable));
    let width = COLUMNS.saturating_sub(lo.len() + hi.len());
    lines.push(format!("{:>8} └{}", "", "─".repeat(COLUMNS + 1)).dimmed().to_string());
    lines.push(format!("{:>10} {lo}{name:^width$}{hi}", "").dimmed().to_string());
    Some(lines)
}

/// Returns the rows of the plot from the top. A cell holds the position of the curve whose mark it shows.
fn place_marks(curves: &[Vec<Point>], sizes: Axis, times: Axis) -> Vec<Vec<Option<usize>>> {
    let mut cells = vec![vec![None; COLUMNS]; ROWS];
    for (index, points) in curves.iter().enumerate() {
        for point in points {
            let row = ((1.0 - times.share(point.seconds)) * (ROWS - 1) as f64).round() as usize;
            let wanted = (sizes.share(point.size as f64) * (COLUMNS - 1) as f64).round() as usize;
            // A taken cell pushes the mark aside, so that equal curves do not hide each other.
            let mut columns = (wanted..COLUMNS).chain((0..wanted).rev());
            let free = columns.find(|&column| cells[row][column].is_none_or(|other| other == index));
            cells[row][free.unwrap_or(wanted)] = Some(index);
        }
    }
    cells
}
