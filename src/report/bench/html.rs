//! The figures of `judge bench` as one page.

use std::io::{self, Write};

use super::{Bench, GrowthCurves, Outlook, Results, chart, describe_pins, number, ratio};
use crate::bench::ranking::SolutionTimes;
use crate::model::CaseResult;
use crate::report::html::HtmlPage;
use crate::report::markup::Text;
use crate::support::error::Result;
use crate::support::units::{KIB, show_millis, show_size};

pub fn render(bench: &Result<Bench>) -> Vec<u8> {
    let title = bench.as_ref().map_or("judge bench", |bench| &bench.problem);
    let mut page = Vec::new();
    // Writing to memory cannot fail.
    let _ =
        HtmlPage { title, style: include_str!("bench.css"), script: "" }.write(&mut page, |out| match bench
            .as_ref()
            .map(|bench| (&bench.results, &bench.unexpected))
        {
            Err(error) => header(out, title, &format!("Nothing was measured: {error}")),
            Ok((Results::Ranking { workload, timings }, unexpected)) => {
                header(out, title, &format!("CPU time on {workload}"))?;
                ranking(out, timings, unexpected)
            }
            Ok((Results::Growth(growth), unexpected)) => {
                header(
                    out,
                    title,
                    &format!(
                        "CPU time beyond start-up as {} grows{}",
                        growth.variable,
                        describe_pins(&growth.pins)
                    ),
                )?;
                chart::write(out, growth)?;
                growth_table(out, growth, unexpected)
            }
        });
    page
}

fn header(out: &mut dyn Write, title: &str, summary: &str) -> io::Result<()> {
    writeln!(out, "<header><h1>{}</h1><p>{}</p></header>", Text(title), Text(summary))
}

fn failure(result: &CaseResult, place: &str, is_unexpected: bool) -> String {
    let message = Text(result.message.as_deref().unwrap_or(""));
    let tone = if is_unexpected { "bad" } else { "warn" };
    let remark = if is_unexpected { "" } else { "as expected, " };
    format!(r#"<span class="badge {tone}">{}</span> {remark}{}: {message}"#, result.verdict, Text(place))
}

fn ranking(out: &mut dyn Write, timings: &[SolutionTimes], unexpected: &[String]) -> io::Result<()> {
    let titles = ["Median", "Spread", "Ratio", "Rounds", "Memory"]
        .map(|title| format!(r#"<th class="number">{title}</th>"#));
    writeln!(
        out,
        r#"<section class="card"><table class="ranking"><thead><tr><th>Solution</th><th></th>{}</tr></thead><tbody>"#,
        titles.concat()
    )?;
    let slowest = timings.iter().filter_map(SolutionTimes::median_ms).fold(0.001, f64::max);
    for timing in timings {
        write!(out, "<tr><td>{}</td>", Text(&timing.source))?;
        if let Some(result) = &timing.failure {
            let place = format!("on case {}", result.name);
            write!(
                out,
                r#"<td colspan="6">{}</td>"#,
                failure(result, &place, unexpected.contains(&timing.source))
            )?;
        } else if let Some((median, ratio)) = timing.median_ms().zip(ratio(timing, &timings[0])) {
            write!(
                out,
                r#"<td class="bar"><span style="width:{:.1}%"></span></td>"#,
                100.0 * median / slowest
            )?;
            let spread =
                timing.spread_ms().map_or(String::new(), |spread| format!("± {}", show_millis(spread)));
            let rounds = timing.rounds_ms.len().to_string();
            let memory = show_size(timing.memory_kib * KIB);
            for cell in [show_millis(median), spread, format!("{ratio:.2}×"), rounds, memory] {
                write!(out, r#"<td class="number">{cell}</td>"#)?;
            }
        }
        writeln!(out, "</tr>")?;
    }
    writeln!(out, "</tbody></table></section>")
}

fn growth_table(out: &mut dyn Write, growth: &GrowthCurves, unexpected: &[String]) -> io::Result<()> {
    let titles = "<th>Solution</th><th>Growth</th><th>At the largest size</th>";
    writeln!(out, r#"<section class="card"><table><thead><tr>{titles}</tr></thead><tbody>"#)?;
    for (index, curve) in growth.curves.iter().enumerate() {
        let key = format!(r#"<span class="key" style="{}"></span>"#, chart::series(index));
        write!(out, "<tr><td>{key}{}</td>", Text(&curve.source))?;
        write!(
            out,
            "<td>{}<small>{}</small></td>",
            Text(&growth.describe_growth(curve)),
            Text(&growth.describe_measurements(curve))
        )?;
        match (&curve.failure, growth.outlook(curve)) {
            (Some((size, result)), _) => {
                let place = format!("at {} = {}", growth.variable, number(*size));
                write!(out, "<td>{}", failure(result, &place, unexpected.contains(&curve.source)))?;
            }
            (None, Some((outlook, text))) => {
                let tone = match outlook {
                    Outlook::Fits => "good",
                    Outlook::Close => "warn",
                    Outlook::TooSlow => "bad",
                };
                write!(out, r#"<td class="toned {tone}">{}"#, Text(&text))?;
            }
            (None, None) => write!(out, r#"<td class="muted">no prediction"#)?,
        }
        writeln!(out, "</td></tr>")?;
    }
    writeln!(out, "</tbody></table></section>")
}
