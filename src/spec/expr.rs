//! Integer expressions, evaluated at a point or over whole ranges of their names.

/// The index of a name in `Spec::names`.
pub type NameId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Remainder,
    Power,
    // These give 1 for true and 0 for false.
    Less,
    Equal,
    And,
    Or,
}

/// Steps are taken in 128 bits, so that `min(n * n, 1e18)` means what it says.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Expr {
    Number(i128),
    Name(NameId),
    Binary(Op, Box<(Expr, Expr)>),
}

/// An inclusive range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub lo: i128,
    pub hi: i128,
}

impl Interval {
    pub fn point(value: impl Into<i128>) -> Self {
        let value = value.into();
        Self { lo: value, hi: value }
    }

    pub fn at_least(lo: impl Into<i128>) -> Self {
        Self { lo: lo.into(), hi: i128::MAX }
    }

    pub fn at_most(hi: impl Into<i128>) -> Self {
        Self { lo: i128::MIN, hi: hi.into() }
    }

    pub fn only(self) -> Option<i128> {
        (self.lo == self.hi).then_some(self.lo)
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let common = Self { lo: self.lo.max(other.lo), hi: self.hi.min(other.hi) };
        (common.lo <= common.hi).then_some(common)
    }
}

impl Op {
    fn apply(self, a: i128, b: i128) -> Option<i128> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b),
            Self::Min | Self::And => Some(a.min(b)),
            Self::Max | Self::Or => Some(a.max(b)),
            Self::Remainder => a.checked_rem(b),
            Self::Power => a.checked_pow(b.try_into().ok()?),
            Self::Less => Some((a < b).into()),
            Self::Equal => Some((a == b).into()),
        }
    }

    /// Whether the left side alone gives the result, so that `b == 0 or a % b == 0` never divides by zero.
    fn is_decided_by(self, left: Option<i128>) -> bool {
        matches!((self, left), (Self::And, Some(0)) | (Self::Or, Some(1)))
    }

    fn over(self, a: Interval, b: Interval) -> Option<Interval> {
        if let (Some(a), Some(b)) = (a.only(), b.only()) {
            return self.apply(a, b).map(Interval::point);
        }
        match self {
            Self::Equal => Some(Interval { lo: 0, hi: a.overlap(b).is_some().into() }),
            Self::Remainder if b.lo > 0 && b.lo == b.hi && a.lo / b.lo == a.hi / b.lo => {
                Some(Interval { lo: a.lo % b.lo, hi: a.hi % b.lo })
            }
            Self::Remainder => {
                let most = b.lo.checked_abs()?.max(b.hi.checked_abs()?) - 1;
                (most >= 0).then(|| Interval { lo: a.lo.clamp(-most, 0), hi: a.hi.clamp(0, most) })
            }
            Self::Power if a.lo < 0 => {
                let most = self.apply(a.lo.checked_abs()?.max(a.hi), b.hi)?;
                Some(Interval { lo: -most, hi: most })
            }
            Self::Power => self.at_corners(a, b.overlap(Interval::at_least(0))?),
            _ => self.at_corners(a, b),
        }
    }

    /// Most operators have their extremes at the corners, and division also beside zero.
    fn at_corners(self, a: Interval, b: Interval) -> Option<Interval> {
        let mut result: Option<Interval> = None;
        for right in [b.lo, b.hi, (-1).clamp(b.lo, b.hi), 1.clamp(b.lo, b.hi)] {
            if self == Self::Divide && right == 0 {
                continue;
            }
            for left in [a.lo, a.hi] {
                let value = self.apply(left, right)?;
                let so_far = result.unwrap_or(Interval::point(value));
                result = Some(Interval { lo: so_far.lo.min(value), hi: so_far.hi.max(value) });
            }
        }
        result
    }
}

impl Expr {
    pub fn binary(op: Op, left: Self, right: Self) -> Self {
        if let (Self::Number(a), Self::Number(b)) = (&left, &right)
            && let Some(value) = op.apply(*a, *b)
        {
            return Self::Number(value);
        }
        Self::Binary(op, Box::new((left, right)))
    }

    /// Returns `None` on a division by zero or an overflow.
    pub fn value(&self, values: &[i64]) -> Option<i64> {
        self.wide_value(values)?.try_into().ok()
    }

    fn wide_value(&self, values: &[i64]) -> Option<i128> {
        match self {
            Self::Number(value) => Some(*value),
            Self::Name(slot) => Some(values[*slot].into()),
            Self::Binary(op, sides) => match sides.0.wide_value(values)? {
                left if op.is_decided_by(Some(left)) => Some(left),
                left => op.apply(left, sides.1.wide_value(values)?),
            },
        }
    }

    /// A range that holds every value this can take. Returns `None` if it may overflow, or must divide by zero.
    pub fn span(&self, span_of: &dyn Fn(NameId) -> Interval) -> Option<Interval> {
        match self {
            Self::Number(value) => Some(Interval::point(*value)),
            Self::Name(slot) => Some(span_of(*slot)),
            Self::Binary(op, sides) => match (sides.0.span(span_of)?, sides.1.span(span_of)) {
                (left, _) if op.is_decided_by(left.only()) => Some(left),
                (left, None) if matches!(op, Op::And | Op::Or) && left.only().is_none() => Some(left),
                (left, right) => op.over(left, right?),
            },
        }
    }

    /// A value for `slot` that makes this condition true: `wanted`, or the next below it, or else the next above.
    pub fn satisfy(&self, values: &[i64], slot: NameId, wanted: i64, (lo, hi): (i64, i64)) -> Option<i64> {
        const MOST_STEPS: usize = 1000;
        for (lo, hi) in [(wanted, wanted), (lo, wanted), (wanted, hi)] {
            let mut parts = vec![Interval { lo: lo.into(), hi: hi.into() }];
            for _ in 0..MOST_STEPS {
                let Some(part) = parts.pop() else { break };
                let truth =
                    self.span(&|other| if other == slot { part } else { Interval::point(values[other]) });
                if truth.is_none_or(|truth| truth.hi == 0) {
                    continue;
                }
                if let Some(value) = part.only() {
                    return Some(value as i64);
                }
                let middle = part.lo + (part.hi - part.lo) / 2;
                let low = Interval { hi: middle, ..part };
                let high = Interval { lo: middle + 1, ..part };
                parts.extend(if hi == wanted { [low, high] } else { [high, low] });
            }
        }
        None
    }

    /// The same expression with each name whose range is one value replaced by that value.
    pub fn with_known(&self, spans: &[Interval]) -> Self {
        match self {
            Self::Name(slot) => spans[*slot].only().map_or(Self::Name(*slot), Self::Number),
            Self::Binary(op, sides) => {
                Self::binary(*op, sides.0.with_known(spans), sides.1.with_known(spans))
            }
            Self::Number(value) => Self::Number(*value),
        }
    }

    pub fn parts(&self) -> usize {
        if let Self::Binary(_, sides) = self { sides.0.parts() + sides.1.parts() } else { 1 }
    }

    pub fn slots(&self) -> Vec<NameId> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(slot) => vec![*slot],
            Self::Binary(_, sides) => [sides.0.slots(), sides.1.slots()].concat(),
        }
    }
}
