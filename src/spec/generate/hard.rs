//! The inputs of full size that make solutions slow. Each field has a choice of its own, so a search can change one
//! and keep the others.

use super::distribution::{Distribution, Region};
use super::graphs::{GraphStyle, TreeShape};
use crate::grammar::{Block, Field, Item, Spec, SpecStatement};
use crate::random::Random;

/// In a spec with more fields, some share a choice.
const MOST_FIELDS: usize = 24;
/// So many sizes and single numbers each get an input in which they alone are tiny.
const MOST_TINY: usize = 6;

/// How the values of a list, or of one field over the passes of a repeat, follow one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HardPattern {
    Uniform,
    Highest,
    Lowest,
    Ones,
    NearHighest,
    Small,
    TwoValues,
    Rising,
    Falling,
    Mountain,
    Valley,
    /// In steps of one from the lower bound. Beside `CountingAhead`, it makes the edges of a path.
    Counting,
    CountingAhead,
    Alternating,
    LowThenHigh,
    /// All are at the lower bound but the last.
    HighAtEnd,
    /// All are at the upper bound but the last.
    LowAtEnd,
}

/// The patterns of a spec's fields in turn, as of the two ends of a range or of an edge.
const PAIRS: [[HardPattern; 2]; 20] = {
    use HardPattern::*;
    [
        [Uniform, Uniform],
        [Rising, Rising],
        [Highest, Highest],
        [Falling, Falling],
        [Lowest, Lowest],
        [Counting, CountingAhead],
        [HighAtEnd, HighAtEnd],
        [Lowest, Highest],
        [TwoValues, TwoValues],
        [Mountain, Mountain],
        [CountingAhead, Counting],
        [Highest, Lowest],
        [Alternating, Alternating],
        [Ones, Ones],
        [Valley, Valley],
        [NearHighest, NearHighest],
        [LowThenHigh, LowThenHigh],
        [Rising, Falling],
        [Small, Small],
        [LowAtEnd, LowAtEnd],
    ]
};

const GRAPH_STYLES: [GraphStyle; 8] = [
    GraphStyle::Plain,
    GraphStyle::Around(TreeShape::Path),
    GraphStyle::Around(TreeShape::Star),
    GraphStyle::Around(TreeShape::Deep),
    GraphStyle::Around(TreeShape::Broom),
    GraphStyle::Around(TreeShape::Binary),
    GraphStyle::Around(TreeShape::Caterpillar),
    GraphStyle::Around(TreeShape::Bushy),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldChoice {
    pub pattern: HardPattern,
    pub level: Level,
}

/// Where in its range a size or a single number is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    Top,
    Tiny,
    /// With the seed that decides where.
    BelowTop(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HardChoices {
    fields: [FieldChoice; MOST_FIELDS],
    pub(super) graphs: GraphStyle,
    /// Of the branches that an `either` takes.
    pub(super) branches: HardPattern,
}

impl HardChoices {
    /// Returns the inputs that are always worth a try: each pattern at full size, and then each size tiny on its own.
    pub fn standard(spec: &Spec) -> Vec<Self> {
        let mut all = Vec::new();
        for (pair, graphs) in PAIRS.iter().zip(GRAPH_STYLES.into_iter().cycle()) {
            let fields = std::array::from_fn(|id| FieldChoice { pattern: pair[id % 2], level: Level::Top });
            all.push(Self { fields, graphs, branches: HardPattern::Uniform });
        }
        let one_test = match &spec.root.statements[..] {
            [SpecStatement::Line(first), SpecStatement::Repeat(tests)] if first.len() == 1 => &tests.body,
            _ => &spec.root,
        };
        for id in single_numbers(one_test).into_iter().take(MOST_TINY) {
            let mut choices = all[0];
            choices.fields[id % MOST_FIELDS].level = Level::Tiny;
            all.push(choices);
        }
        all
    }

    pub fn any(random: &mut Random) -> Self {
        let fields = std::array::from_fn(|_| FieldChoice::any(random, 3));
        Self { fields, graphs: random.pick(&GRAPH_STYLES), branches: HardPattern::any(random) }
    }

    /// Returns a copy in which one or two fields of `spec` are chosen anew, and now and then its graphs and branches.
    pub fn changed(mut self, spec: &Spec, random: &mut Random) -> Self {
        let fields = spec.field_count.clamp(1, MOST_FIELDS);
        for _ in 0..random.between(1, 2) {
            self.fields[random.below(fields)] = FieldChoice::any(random, 2);
        }
        if random.one_in(4) {
            self.graphs = random.pick(&GRAPH_STYLES);
            self.branches = HardPattern::any(random);
        }
        self
    }

    pub(super) fn of(&self, field: &Field) -> FieldChoice {
        self.fields[field.id % MOST_FIELDS]
    }
}

/// Returns the ids of the numbers that stand in `block` itself, and not in a list or an inner block.
fn single_numbers(block: &Block) -> Vec<usize> {
    let mut fields = Vec::new();
    for statement in &block.statements {
        match statement {
            SpecStatement::Line(line) => fields.extend(line),
            SpecStatement::Let(field) => fields.push(&**field),
            _ => {}
        }
    }
    fields.iter().filter(|field| matches!(field.item, Item::Number { .. })).map(|field| field.id).collect()
}

impl FieldChoice {
    /// One in `rarity` is below its upper bound.
    fn any(random: &mut Random, rarity: usize) -> Self {
        let level = if random.one_in(rarity) { Level::BelowTop(random.bits() as u16) } else { Level::Top };
        Self { pattern: HardPattern::any(random), level }
    }
}

/// One size is often slowest beside a small other one: few edges make long paths, and few marks make long gaps.
pub fn below_top(random: &mut Random, lo: i64, hi: i64) -> i64 {
    match random.below(7) {
        0 => lo,
        1 => lo.saturating_add(random.between(1, 3)).min(hi),
        2 => Region::Magnitudes.draw(random, lo, hi),
        3 => hi.max(0).isqrt().max(lo).min(hi),
        4 => lo.midpoint(hi),
        5 => Region::Top(20).draw(random, lo, hi),
        _ => random.between(lo, hi),
    }
}

impl HardPattern {
    fn any(random: &mut Random) -> Self {
        if random.one_in(4) { Self::Uniform } else { random.pick(PAIRS.as_flattened()) }
    }

    /// Returns the value at `position`, which counts from 0, among `count` values.
    pub fn value(self, random: &mut Random, position: i64, count: i64, (lo, hi): (i64, i64)) -> i64 {
        let last = count - 1;
        let from_middle = (2 * position - last).abs();
        match self {
            Self::Uniform => random.between(lo, hi),
            Self::Ones => 1.clamp(lo, hi),
            Self::NearHighest => Region::Top(20).draw(random, lo, hi),
            Self::Small => Region::Small(10).draw(random, lo, hi),
            Self::TwoValues => random.between(lo, lo.saturating_add(1).min(hi)),
            Self::Rising => part_way(position, last, lo, hi),
            Self::Falling => part_way(last - position, last, lo, hi),
            Self::Mountain => part_way(last - from_middle, last, lo, hi),
            Self::Valley => part_way(from_middle, last, lo, hi),
            Self::Counting => counted(position, lo, hi),
            Self::CountingAhead => counted(position + 1, lo, hi),
            Self::Alternating if position % 2 == 1 => hi,
            Self::LowThenHigh if 2 * position > last => hi,
            Self::HighAtEnd if position == last => hi,
            Self::LowAtEnd if position < last => hi,
            Self::Highest => hi,
            Self::Lowest | Self::Alternating | Self::LowThenHigh | Self::HighAtEnd | Self::LowAtEnd => lo,
        }
    }

    pub fn list(self, random: &mut Random, count: usize, range: (i64, i64)) -> Vec<i64> {
        (0..count as i64).map(|position| self.value(random, position, count as i64, range)).collect()
    }

    /// Returns different numbers that rise and fall as this pattern does. The range must hold at least `count`.
    pub fn distinct(self, random: &mut Random, count: usize, (lo, hi): (i64, i64)) -> Vec<i64> {
        let mut values: Vec<i64> = match self {
            Self::Highest | Self::NearHighest => (lo..=hi).rev().take(count).collect(),
            Self::Lowest | Self::Counting | Self::CountingAhead => (lo..=hi).take(count).collect(),
            _ => Distribution::uniform().distinct(random, count, lo, hi),
        };
        values.sort_unstable();
        let heights = self.list(random, count, (0, count as i64 - 1));
        let mut positions: Vec<usize> = (0..count).collect();
        positions.sort_by_key(|&position| heights[position]);
        let mut list = vec![0; count];
        for (position, value) in positions.into_iter().zip(values) {
            list[position] = value;
        }
        list
    }
}

/// Returns the value after `step` of `steps` equal steps from `lo` to `hi`.
fn part_way(step: i64, steps: i64, lo: i64, hi: i64) -> i64 {
    let distance = u128::from(hi.abs_diff(lo)) * step as u128 / steps.max(1) as u128;
    lo.wrapping_add(distance as i64)
}

/// Counts from `lo`, and starts again after `hi`.
fn counted(steps: i64, lo: i64, hi: i64) -> i64 {
    lo + (steps as u64 % hi.abs_diff(lo).saturating_add(1)) as i64
}
