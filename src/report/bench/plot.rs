//! Places the curves on logarithmic axes, where a power of the size is a straight line.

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
