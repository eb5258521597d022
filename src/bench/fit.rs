//! Finds the exponent and the model that explain how a time grows with a size.

/// The least CPU time that a size took over several runs.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub size: i64,
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    Constant,
    Logarithmic,
    Linear,
    Linearithmic,
    Quadratic,
    Cubic,
    Exponential,
}

const MODELS: [Model; 7] = {
    use Model::*;
    [Constant, Logarithmic, Linear, Linearithmic, Quadratic, Cubic, Exponential]
};

impl Model {
    pub fn name(self) -> &'static str {
        ["1", "log n", "n", "n log n", "n^2", "n^3", "2^n"][self as usize]
    }

    /// The work at size `n` beyond that at `first`, whose time is taken off as start-up.
    fn work(self, first: f64, n: f64) -> f64 {
        if self == Self::Constant { f64::from(n > first) } else { self.at(n) - self.at(first) }
    }

    fn at(self, n: f64) -> f64 {
        match self {
            Self::Constant => 1.0,
            Self::Logarithmic => n.max(1.0).ln(),
            Self::Linear => n,
            Self::Linearithmic => n * n.max(1.0).ln(),
            Self::Quadratic => n * n,
            Self::Cubic => n * n * n,
            Self::Exponential => n.exp2(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct CurveFit {
    /// The slope of log time over log size.
    pub exponent: Option<f64>,
    /// The best model, or why the data cannot tell.
    pub model: Result<Model, &'static str>,
    /// Another model that fits almost as well.
    pub rival: Option<Model>,
    /// The time at the smallest size.
    pub start_up: f64,
    /// The points that the fit rests on, with start-up taken off.
    pub used: Vec<Point>,
    first_size: f64,
}

const FEWEST_POINTS: usize = 4;
/// Lower-order terms bend the curve at small sizes, so only the largest count.
const MOST_POINTS: usize = 7;
/// The typical distance of a point from a model that is still believed, in natural logarithms.
const LOOSEST_FIT: f64 = 0.25;
/// Even one cheap step for each of so many elements would show.
const TELLING_SIZE: i64 = 10_000_000;

/// No size is truly cheaper than the smallest, which may have been unlucky.
pub fn start_up(points: &[Point]) -> f64 {
    points.iter().map(|point| point.seconds).reduce(f64::min).unwrap_or(0.0)
}

/// The highest points, as far down as they stand clear of start-up and its noise, with start-up taken off.
pub fn clear_points(points: &[Point]) -> Vec<Point> {
    let start_up = start_up(points);
    let noise = (start_up / 2.0).max(0.0005);
    let last_noisy = points.iter().rposition(|point| point.size <= 0 || point.seconds - start_up < noise);
    let first_clear = last_noisy.map_or(0, |position| position + 1);
    points[first_clear..].iter().map(|point| Point { seconds: point.seconds - start_up, ..*point }).collect()
}

impl CurveFit {
    /// `points` rise by size, and the first stands for start-up.
    pub fn of(points: &[Point]) -> Self {
        let first = points.first().copied().unwrap_or(Point { size: 0, seconds: 0.0 });
        let start_up = start_up(points);
        let mut used = clear_points(points);
        used.drain(..used.len().saturating_sub(MOST_POINTS));
        let model = Err("no model fits the times");
        let first_size = first.size.max(0) as f64;
        let mut fit = Self { exponent: None, model, rival: None, start_up, used, first_size };
        let reached = points.last().map_or(0, |last| last.size.saturating_sub(first.size));
        match fit.used.len() {
            0 if reached >= TELLING_SIZE => {
                fit.exponent = Some(0.0);
                fit.model = Ok(Model::Constant);
            }
            _ if points.len() <= FEWEST_POINTS => fit.model = Err("too few sizes could be run"),
            0 => fit.model = Err("no size takes clearly longer than start-up"),
            1..FEWEST_POINTS => fit.model = Err("too few sizes take clearly longer than start-up"),
            _ => fit.choose(),
        }
        fit
    }

    fn choose(&mut self) {
        let first = self.first_size;
        let mut ranked = MODELS.map(|model| (self.scatter(|n| model.work(first, n)), model));
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [(best_scatter, best), (next_scatter, next), ..] = ranked;
        self.exponent = match best {
            // The power law has the first size's work taken off, which a flat curve does not show.
            Model::Constant | Model::Logarithmic if best_scatter <= LOOSEST_FIT => Some(self.plain_slope()),
            _ => self.best_power(),
        };
        let is_close = next_scatter < 1.5 * best_scatter + 0.03;
        let alike = [[Model::Constant, Model::Logarithmic], [Model::Linear, Model::Linearithmic]];
        let neighbours = alike.iter().any(|pair| pair.contains(&best) && pair.contains(&next));
        if best_scatter > LOOSEST_FIT {
            self.model = Err("no model fits the times");
        } else if is_close && !neighbours {
            self.model = Err("very different models fit the times equally well");
        } else {
            self.model = Ok(best);
            self.rival = is_close.then_some(next);
        }
    }

    /// The root mean square of the points' distances from the best multiple of `work`, in logarithms.
    fn scatter(&self, work: impl Fn(f64) -> f64) -> f64 {
        let logs: Vec<f64> =
            self.used.iter().map(|point| (point.seconds / work(point.size as f64)).ln()).collect();
        let centre = mean(logs.iter().copied());
        let scatter = mean(logs.iter().map(|log| (log - centre).powi(2))).sqrt();
        if scatter.is_finite() { scatter } else { f64::INFINITY }
    }

    /// Tries the powers of n from 0.01 to 40. Returns `None` if even the best fits badly.
    fn best_power(&self) -> Option<f64> {
        let mut best = 0.0;
        let mut least_scatter = f64::INFINITY;
        for hundredths in 1..=4000 {
            let power = f64::from(hundredths) / 100.0;
            let scatter = self.scatter(|n| n.powf(power) - self.first_size.powf(power));
            if scatter < least_scatter {
                best = power;
                least_scatter = scatter;
            }
        }
        (least_scatter <= 2.0 * LOOSEST_FIT).then_some(best)
    }

    /// The slope of the least-squares line through log time over log size.
    fn plain_slope(&self) -> f64 {
        let logs: Vec<_> =
            self.used.iter().map(|point| ((point.size as f64).ln(), point.seconds.ln())).collect();
        let mean_x = mean(logs.iter().map(|(x, _)| *x));
        let mean_y = mean(logs.iter().map(|(_, y)| *y));
        let covariance = mean(logs.iter().map(|(x, y)| (x - mean_x) * (y - mean_y)));
        covariance / mean(logs.iter().map(|(x, _)| (x - mean_x).powi(2)))
    }

    /// Seconds at `size`, start-up included, carried on from the largest size measured. It may be infinite.
    pub fn predict(&self, size: i64) -> Option<f64> {
        let model = self.model.ok()?;
        let Some(last) = self.used.last() else { return Some(self.start_up) };
        let work = model.work(self.first_size, size as f64);
        Some(self.start_up + last.seconds * work / model.work(self.first_size, last.size as f64))
    }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

#[cfg(test)]
mod tests {
    use super::*;
    use spec::Random;

    /// Times with 15 ms of start-up, 0.4 s of work at the last size, and up to 4% of noise.
    fn fit(sizes: &[i64], work: impl Fn(f64) -> f64) -> CurveFit {
        let (mut random, most) = (Random::new(5), work(sizes[sizes.len() - 1] as f64));
        let point = |&size: &i64| {
            let noise = 1.0 + random.between(0, 40) as f64 / 1000.0;
            Point { size, seconds: (0.015 + 0.4 * work(size as f64) / most) * noise }
        };
        CurveFit::of(&sizes.iter().map(point).collect::<Vec<_>>())
    }

    fn rising(from: i64, to: i64) -> Vec<i64> {
        std::iter::successors(Some(from), |size| Some(size + 1 + size / 3))
            .take_while(|&size| size <= to)
            .collect()
    }

    #[test]
    fn powers_get_their_exponent_and_model_whatever_the_smallest_size() {
        for (power, model) in [(1, Model::Linear), (2, Model::Quadratic), (3, Model::Cubic)] {
            for from in [1, 1000] {
                let fit = fit(&rising(from, 9000), |n| n.powi(power));
                assert!((fit.exponent.unwrap() - f64::from(power)).abs() < 0.1, "{fit:?}");
                assert!(fit.model == Ok(model) || fit.rival == Some(model), "{fit:?}");
            }
        }
    }

    #[test]
    fn the_other_models_are_told_apart() {
        assert_eq!(fit(&rising(1, 300), |n| n * n.ln()).model, Ok(Model::Linearithmic));
        assert_eq!(fit(&(1..26).collect::<Vec<_>>(), f64::exp2).model, Ok(Model::Exponential));
        assert_eq!(fit(&[1, 4, 16, 64, 256, 1024, 4096], f64::ln).model, Ok(Model::Logarithmic));
        assert_eq!(fit(&rising(1, 1_000_000_000), |_| 1.0).model, Ok(Model::Constant));
    }

    #[test]
    fn poor_data_gets_no_model() {
        let flat = fit(&rising(1, 100), |_| 1.0);
        let erratic = fit(&rising(1, 9000), |n| if n < 2.0 { 0.0 } else { 1.1 + (n * n).sin() });
        let too_few = fit(&[1, 2, 3], |n| n * n);
        let fifth_power = fit(&rising(1, 9000), |n| n.powi(5));
        for fit in [flat, erratic, too_few, fifth_power] {
            assert!(fit.model.is_err() && fit.predict(100).is_none(), "{fit:?}");
        }
    }

    #[test]
    fn the_prediction_follows_the_model() {
        let sizes = rising(1, 9000);
        let predicted = fit(&sizes, |n| n * n).predict(10 * sizes[sizes.len() - 1]).unwrap();
        assert!((39.0..43.0).contains(&predicted), "{predicted}");
    }
}
