//! The growth curves as SVG: measured points, their models carried on to the largest size, and the limit.

use std::io::{self, Write};

use super::plot::Axis;
use super::{GrowthCurves, number, show_seconds};
use crate::bench::fit::{Point, clear_points};
use crate::bench::growth::Curve;
use crate::report::markup::Text;

const WIDTH: f64 = 1100.0;
const HEIGHT: f64 = 440.0;
const LEFT: f64 = 60.0;
const RIGHT: f64 = WIDTH - 40.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = HEIGHT - 48.0;
const LABEL_WIDTH: f64 = 160.0;
const LABEL_HEIGHT: f64 = 15.0;

/// The style that gives an element a solution's colour.
pub fn series(index: usize) -> String {
    format!("--series:var(--series-{})", index % 6)
}

struct ChartAxes {
    sizes: Axis,
    times: Axis,
}

/// Writes nothing where no time stands clear of start-up.
pub fn write(out: &mut dyn Write, growth: &GrowthCurves) -> io::Result<()> {
    let points: Vec<_> = growth.curves.iter().map(|curve| clear_points(&curve.points)).collect();
    let mut limits: Vec<_> = growth.curves.iter().map(|curve| curve.time_limit_ms / 1000.0).collect();
    limits.sort_by(f64::total_cmp);
    limits.dedup();
    let measured = points.concat();
    let sizes = Axis::over(measured.iter().map(|point| point.size as f64).chain([growth.largest as f64]));
    let times = Axis::over(measured.iter().map(|point| point.seconds).chain(limits.iter().copied()));
    let Some((sizes, times)) = sizes.zip(times) else { return Ok(()) };
    let frame = ChartAxes { sizes, times: Axis { lo: times.lo / 1.5, hi: times.hi * 8.0 } };

    let name = Text(&growth.variable);
    let label = format!("CPU time over {name}");
    writeln!(
        out,
        r#"<section class="card"><svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{label}">"#
    )?;
    frame.grid(out)?;
    let middle = LEFT.midpoint(RIGHT);
    let caption = "both axes are logarithmic, and dashes are predictions";
    writeln!(
        out,
        r#"<text x="{middle}" y="{}" text-anchor="middle">{name} ({caption})</text>"#,
        HEIGHT - 6.0
    )?;
    for limit in limits {
        frame.limit(out, limit)?;
    }
    let mut labels = Vec::new();
    for (index, (curve, points)) in growth.curves.iter().zip(&points).enumerate() {
        writeln!(out, r#"<g style="{}">"#, series(index))?;
        frame.prediction(out, curve, points)?;
        frame.measurements(out, curve, points, &growth.variable)?;
        frame.label(out, curve, points, &mut labels)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg></section>")
}

impl ChartAxes {
    fn x(&self, size: f64) -> f64 {
        (LEFT + (RIGHT - LEFT) * self.sizes.share(size)).round()
    }

    fn y(&self, seconds: f64) -> f64 {
        (BOTTOM - (BOTTOM - TOP) * self.times.share(seconds)).round()
    }

    fn place(&self, size: f64, seconds: f64) -> String {
        format!("{},{}", self.x(size), self.y(seconds))
    }

    fn grid(&self, out: &mut dyn Write) -> io::Result<()> {
        for seconds in ticks(self.times) {
            let y = self.y(seconds);
            writeln!(out, r#"<line class="grid" x1="{LEFT}" x2="{RIGHT}" y1="{y}" y2="{y}"/>"#)?;
            writeln!(
                out,
                r#"<text x="{LEFT}" y="{y}" dx="-8" dy="4" text-anchor="end">{}</text>"#,
                show_seconds(seconds)
            )?;
        }
        let mut sizes = ticks(self.sizes);
        sizes.retain(|&size| (LEFT + 70.0..RIGHT - 70.0).contains(&self.x(size)));
        for size in sizes.into_iter().chain([self.sizes.lo, self.sizes.hi]) {
            let text = if size < 1e7 { number(size as i64) } else { format!("{size:.1e}").replace(".0", "") };
            let x = self.x(size);
            writeln!(out, r#"<line class="grid" x1="{x}" x2="{x}" y1="{TOP}" y2="{BOTTOM}"/>"#)?;
            writeln!(out, r#"<text x="{x}" y="{BOTTOM}" dy="18" text-anchor="middle">{text}</text>"#)?;
        }
        Ok(())
    }

    fn limit(&self, out: &mut dyn Write, limit: f64) -> io::Result<()> {
        let y = self.y(limit);
        writeln!(out, r#"<line class="limit" x1="{LEFT}" x2="{RIGHT}" y1="{y}" y2="{y}"/>"#)?;
        writeln!(
            out,
            r#"<text class="limit-label" x="{LEFT}" y="{y}" dx="8" dy="-6">limit {}</text>"#,
            show_seconds(limit)
        )
    }

    /// Draws a line through the points, and on each a dot that tells its figures.
    fn measurements(
        &self,
        out: &mut dyn Write,
        curve: &Curve,
        points: &[Point],
        variable: &str,
    ) -> io::Result<()> {
        let name = Text(variable);
        let corners: Vec<_> =
            points.iter().map(|point| self.place(point.size as f64, point.seconds)).collect();
        writeln!(out, r#"<polyline points="{}"/>"#, corners.join(" "))?;
        for &Point { size, seconds } in points {
            let tip =
                format!("{}: {} at {name} = {}", Text(&curve.source), show_seconds(seconds), number(size));
            let x = self.x(size as f64);
            let y = self.y(seconds);
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="4.5"><title>{tip}</title></circle>"#)?;
        }
        Ok(())
    }

    /// Writes the file's name beside its last point, clear of the labels at the places in `taken`.
    fn label(
        &self,
        out: &mut dyn Write,
        curve: &Curve,
        points: &[Point],
        taken: &mut Vec<(f64, f64)>,
    ) -> io::Result<()> {
        let Some(last) = points.last() else { return Ok(()) };
        let x = (self.x(last.size as f64) - 8.0).max(LEFT + LABEL_WIDTH / 2.0);
        let mut y = self.y(last.seconds) - 8.0;
        while taken
            .iter()
            .any(|other| (other.0 - x).abs() < LABEL_WIDTH && (other.1 - y).abs() < LABEL_HEIGHT)
        {
            y += LABEL_HEIGHT;
        }
        taken.push((x, y));
        let name = Text(curve.source.rsplit('/').next().unwrap_or(&curve.source));
        writeln!(out, r#"<text class="curve-label" x="{x}" y="{y}" text-anchor="end">{name}</text>"#)
    }

    /// Draws the model from the last measured point to the right or the top edge.
    fn prediction(&self, out: &mut dyn Write, curve: &Curve, points: &[Point]) -> io::Result<()> {
        const STEPS: u8 = 80;
        let Some(from) = points.last().map(|last| last.size as f64).filter(|&size| size < self.sizes.hi)
        else {
            return Ok(());
        };
        let sizes =
            (0..=STEPS).map(|step| from * (self.sizes.hi / from).powf(f64::from(step) / f64::from(STEPS)));
        let predicted = sizes.map_while(|size| {
            let seconds = curve.fit.predict(size.round() as i64)? - curve.fit.start_up;
            (seconds <= self.times.hi).then(|| self.place(size.round(), seconds))
        });
        match predicted.collect::<Vec<_>>().join(" ") {
            corners if corners.is_empty() => Ok(()),
            corners => writeln!(out, r#"<path d="M{corners}"/>"#),
        }
    }
}

/// Powers of ten, with their doubles and fives on a short axis.
fn ticks(axis: Axis) -> Vec<f64> {
    let multiples: &[f64] = if axis.hi / axis.lo < 2000.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
    let all = (-4..19).flat_map(|power| multiples.iter().map(move |multiple| multiple * 10f64.powi(power)));
    all.filter(|tick| (axis.lo..=axis.hi).contains(tick)).collect()
}
