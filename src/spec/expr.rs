//! Integer expressions, evaluated at a point or over whole ranges of their names.

/// The index of a name in `Spec::names`.
pub type Slot = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

/// Steps are taken in 128 bits, so that `min(n * n, 1e18)` means what it says.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Expr {
    Number(i128),
    Name(Slot),
    Binary(Op, Box<(Expr, Expr)>),
}

/// An inclusive range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub lo: i128,
    pub hi: i128,
}

impl Span {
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
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
        }
    }

    /// Every operator has its extremes at the corners, and division also beside zero.
    fn over(self, a: Span, b: Span) -> Option<Span> {
        let mut result: Option<Span> = None;
        for right in [b.lo, b.hi, (-1).clamp(b.lo, b.hi), 1.clamp(b.lo, b.hi)] {
            if self == Self::Divide && right == 0 {
                continue;
            }
            for left in [a.lo, a.hi] {
                let value = self.apply(left, right)?;
                let so_far = result.unwrap_or(Span::point(value));
                result = Some(Span { lo: so_far.lo.min(value), hi: so_far.hi.max(value) });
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

    /// `None` on a division by zero or an overflow.
    pub fn value(&self, values: &[i64]) -> Option<i64> {
        self.wide_value(values)?.try_into().ok()
    }

    fn wide_value(&self, values: &[i64]) -> Option<i128> {
        match self {
            Self::Number(value) => Some(*value),
            Self::Name(slot) => Some(values[*slot].into()),
            Self::Binary(op, sides) => op.apply(sides.0.wide_value(values)?, sides.1.wide_value(values)?),
        }
    }

    /// A range that holds every value this can take. `None` if it may overflow, or must divide by zero.
    pub fn span(&self, span_of: &impl Fn(Slot) -> Span) -> Option<Span> {
        match self {
            Self::Number(value) => Some(Span::point(*value)),
            Self::Name(slot) => Some(span_of(*slot)),
            Self::Binary(op, sides) => op.over(sides.0.span(span_of)?, sides.1.span(span_of)?),
        }
    }

    /// The same expression with each name whose range is one value replaced by that value.
    pub fn with_known(&self, spans: &[Span]) -> Self {
        match self {
            Self::Name(slot) => spans[*slot].only().map_or(Self::Name(*slot), Self::Number),
            Self::Binary(op, sides) => {
                Self::binary(*op, sides.0.with_known(spans), sides.1.with_known(spans))
            }
            Self::Number(value) => Self::Number(*value),
        }
    }

    pub fn slots(&self) -> Vec<Slot> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(slot) => vec![*slot],
            Self::Binary(_, sides) => [sides.0.slots(), sides.1.slots()].concat(),
        }
    }
}
