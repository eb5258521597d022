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
        let at = |n: f64| match self {
            Self::Constant => f64::from(n > first),
            Self::Logarithmic => n.max(1.0).ln(),
            Self::Linear => n,
            Self::Linearithmic => n * n.max(1.0).ln(),
            Self::Quadratic => n * n,
            Self::Cubic => n * n * n,
            Self::Exponential => n.exp2(),
        };
        at(n) - at(first)
    }
}

#[derive(Clone, Debug)]
pub struct Fit {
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
    let is_noise = |point: &Point| point.size <= 0 || point.seconds - start_up < (start_up / 2.0).max(0.0005);
    let first_clear = points.iter().rposition(is_noise).map_or(0, |last_noise| last_noise + 1);
    points[first_clear..].iter().map(|point| Point { seconds: point.seconds - start_up, ..*point }).collect()
}

impl Fit {
    /// `points` rise by size, and the first stands for start-up.
    pub fn of(points: &[Point]) -> Self {
        let first = points.first().copied().unwrap_or(Point { size: 0, seconds: 0.0 });
        let (start_up, mut used) = (start_up(points), clear_points(points));
        used.drain(..used.len().saturating_sub(MOST_POINTS));
        let (model, first_size) = (Err("no model fits the times"), first.size.max(0) as f64);
        let mut fit = Self { exponent: None, model, rival: None, start_up, used, first_size };
        let reached = points.last().map_or(0, |last| last.size.saturating_sub(first.size));
        match fit.used.len() {
            0 if reached >= TELLING_SIZE => (fit.exponent, fit.model) = (Some(0.0), Ok(Model::Constant)),
            _ if points.len() <= FEWEST_POINTS => fit.model = Err("too few sizes could be run"),
            0 => fit.model = Err("the time never rises clear of start-up"),
            1..FEWEST_POINTS => fit.model = Err("too few sizes take clearly longer than start-up"),
            _ => fit.choose(),
        }
        fit
    }

    fn choose(&mut self) {
        let first = self.first_size;
        let powers = (1..=4000).map(|hundredths| f64::from(hundredths) / 100.0);
        let powers = powers.map(|power| (self.scatter(|n| n.powf(power) - first.powf(power)), power));
        let (scatter, power) = powers.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::INFINITY, 0.0));
        let mut ranked = MODELS.map(|model| (self.scatter(|n| model.work(first, n)), model));
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [(best_scatter, best), (next_scatter, next), ..] = ranked;
        self.exponent = match best {
            // The power law above has the first size's work taken off, which a flat curve does not show.
            Model::Constant | Model::Logarithmic if best_scatter <= LOOSEST_FIT => Some(self.plain_slope()),
            _ => (scatter <= 2.0 * LOOSEST_FIT).then_some(power),
        };
        let is_close = next_scatter < 1.5 * best_scatter + 0.03;
        let alike = [[Model::Constant, Model::Logarithmic], [Model::Linear, Model::Linearithmic]];
        let neighbours = alike.iter().any(|pair| pair.contains(&best) && pair.contains(&next));
        if best_scatter > LOOSEST_FIT {
            self.model = Err("no model fits the times");
        } else if is_close && !neighbours {
            self.model = Err("very different models fit the times equally well");
        } else {
            (self.model, self.rival) = (Ok(best), is_close.then_some(next));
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

    fn plain_slope(&self) -> f64 {
        let logs = || self.used.iter().map(|point| ((point.size as f64).ln(), point.seconds.ln()));
        let (x, y) = (mean(logs().map(|log| log.0)), mean(logs().map(|log| log.1)));
        mean(logs().map(|log| (log.0 - x) * (log.1 - y))) / mean(logs().map(|log| (log.0 - x).powi(2)))
    }

    /// Seconds at `size`, start-up included, carried on from the largest size measured. It may be infinite.
    pub fn predict(&self, size: i64) -> Option<f64> {
        let (model, first) = (self.model.ok()?, self.first_size);
        let rise = |last: &Point| {
            last.seconds * model.work(first, size as f64) / model.work(first, last.size as f64)
        };
        Some(self.start_up + self.used.last().map_or(0.0, rise))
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
    fn fit(sizes: &[i64], work: impl Fn(f64) -> f64) -> Fit {
        let (mut random, most) = (Random::new(5), work(sizes[sizes.len() - 1] as f64));
        let point = |&size: &i64| {
            let noise = 1.0 + random.between(0, 40) as f64 / 1000.0;
            Point { size, seconds: (0.015 + 0.4 * work(size as f64) / most) * noise }
        };
        Fit::of(&sizes.iter().map(point).collect::<Vec<_>>())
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
