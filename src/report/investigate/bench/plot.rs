//! Places the curves on logarithmic axes, where a power of the size is a straight line.

use crate::stress::growth::Curve;
use crate::stress::growth::fit::{Point, noise_floor};

/// The points that stand clear of start-up, with that taken off.
pub fn net_points(curve: &Curve) -> Vec<Point> {
    let start_up = curve.fit.start_up;
    let net = curve.points.iter().rev().map(|point| Point { seconds: point.seconds - start_up, ..*point });
    let mut clear: Vec<_> =
        net.take_while(|point| point.size > 0 && point.seconds >= noise_floor(start_up)).collect();
    clear.reverse();
    clear
}

#[derive(Clone, Copy)]
pub struct Axis {
    pub lo: f64,
    pub hi: f64,
}

impl Axis {
    /// `None` unless there are two different values.
    pub fn over(values: impl Iterator<Item = f64>) -> Option<Self> {
        let (lo, hi) =
            values.fold((f64::INFINITY, 0.0_f64), |(lo, hi), value| (lo.min(value), hi.max(value)));
        (lo < hi).then_some(Self { lo, hi })
    }

    /// From 0 at `lo` to 1 at `hi`.
    pub fn share(self, value: f64) -> f64 {
        (value / self.lo).ln() / (self.hi / self.lo).ln()
    }
}
