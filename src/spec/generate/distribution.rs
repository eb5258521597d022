//! The kinds of values that break solutions. Each field keeps one distribution through a whole input.

use std::collections::HashSet;

use crate::random::Random;

/// Where in its range a value falls.
#[derive(Clone, Copy)]
pub enum Region {
    Anywhere,
    /// Within this distance of the value nearest to zero.
    Small(i64),
    /// The bounds, their neighbours and zero.
    Edges,
    /// Within this distance of the upper bound.
    Top(i64),
    Bottom,
    /// Any number of digits equally often, and powers of two with their neighbours.
    Magnitudes,
}

impl Region {
    pub fn pick(random: &mut Random, reach: i64) -> Self {
        match random.below(16) {
            0..=2 => Self::Small(random.between(1, 3)),
            3..=5 => Self::Small(random.between(4, 10)),
            6..=7 => Self::Small(10 + 3 * reach),
            8..=9 => Self::Anywhere,
            10..=11 => Self::Edges,
            12 => Self::Top(0),
            13 if random.one_in(2) => Self::Bottom,
            13 => Self::Top(3),
            _ => Self::Magnitudes,
        }
    }

    pub fn draw(self, random: &mut Random, lo: i64, hi: i64) -> i64 {
        let simplest = 0.clamp(lo, hi);
        let mut near = |centre: i64, distance: i64| {
            random.between(centre.saturating_sub(distance).max(lo), centre.saturating_add(distance).min(hi))
        };
        match self {
            Self::Anywhere => random.between(lo, hi),
            Self::Small(distance) => near(simplest, distance),
            Self::Top(distance) => near(hi, distance),
            Self::Bottom => lo,
            Self::Edges => {
                let neighbours = [near(lo, 1), near(hi, 1), near(simplest, 1)];
                if random.one_in(3) { random.pick(&neighbours) } else { random.pick(&[lo, hi]) }
            }
            Self::Magnitudes => {
                let bits = 64 - hi.abs_diff(simplest).max(lo.abs_diff(simplest)).leading_zeros();
                let power = 1i64 << random.between(0, bits.min(62).into());
                let beside_power = power + random.between(-1, 1);
                if random.one_in(4) && (lo..=hi).contains(&beside_power) {
                    return beside_power;
                }
                Self::Small(power).draw(random, lo, hi)
            }
        }
    }
}

/// How a field's values relate to one another.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ValuePattern {
    Free,
    /// At most so many different values.
    Few(usize),
    /// Three in four are one value.
    MostlyEqual,
    Rising,
    Falling,
    /// Rising but for one swap.
    NearlySorted,
    Mirrored,
    Periodic(usize),
}

#[derive(Clone)]
pub struct Distribution {
    region: Region,
    pattern: ValuePattern,
    pool: Vec<i64>,
    previous: Option<i64>,
}

impl Distribution {
    pub fn uniform() -> Self {
        Self::plain(Region::Anywhere)
    }

    pub fn plain(region: Region) -> Self {
        Self { region, pattern: ValuePattern::Free, pool: Vec::new(), previous: None }
    }

    pub fn pick(random: &mut Random, region: Region) -> Self {
        let pattern = match random.below(20) {
            0 => ValuePattern::Few(1),
            1..=3 => ValuePattern::Few(2 + random.below(3)),
            4..=5 => ValuePattern::Rising,
            6..=7 => ValuePattern::Falling,
            8 => ValuePattern::NearlySorted,
            9 => ValuePattern::Mirrored,
            10 => ValuePattern::Periodic(2 + random.below(3)),
            11 => ValuePattern::MostlyEqual,
            _ => ValuePattern::Free,
        };
        Self { pattern, ..Self::plain(region) }
    }

    /// One value; over the passes of a repeat, the values follow the pattern.
    pub fn number(&mut self, random: &mut Random, lo: i64, hi: i64) -> i64 {
        let value = match (self.pattern, self.previous) {
            (ValuePattern::Rising, Some(previous)) => previous.saturating_add(random.between(0, 2)),
            (ValuePattern::Falling, Some(previous)) => previous.saturating_sub(random.between(0, 2)),
            _ => self.draw(random, lo, hi),
        };
        *self.previous.insert(value.clamp(lo, hi))
    }

    fn draw(&mut self, random: &mut Random, lo: i64, hi: i64) -> i64 {
        let kinds = match self.pattern {
            ValuePattern::Few(kinds) => kinds,
            ValuePattern::MostlyEqual if !random.one_in(4) => 1,
            _ => return self.region.draw(random, lo, hi),
        };
        while self.pool.len() < kinds {
            self.pool.push(self.region.draw(random, lo, hi));
        }
        random.pick(&self.pool).clamp(lo, hi)
    }

    pub fn list(&mut self, random: &mut Random, count: usize, lo: i64, hi: i64) -> Vec<i64> {
        let mut list: Vec<i64> = (0..count).map(|_| self.draw(random, lo, hi)).collect();
        match self.pattern {
            ValuePattern::Mirrored => (0..count / 2).for_each(|index| list[count - 1 - index] = list[index]),
            ValuePattern::Periodic(period) => {
                (period..count).for_each(|index| list[index] = list[index - period])
            }
            _ => self.order(random, &mut list),
        }
        list
    }

    /// The range must hold at least `count` numbers.
    pub fn distinct(&mut self, random: &mut Random, count: usize, lo: i64, hi: i64) -> Vec<i64> {
        let mut list: Vec<i64> = Vec::new();
        if hi.abs_diff(lo) / 2 < count as u64 {
            list.extend(lo..=hi);
            random.shuffle(&mut list);
            list.truncate(count);
        } else {
            let wider = match self.region {
                Region::Small(distance) => Region::Small(distance + 2 * count as i64),
                Region::Top(distance) => Region::Top(distance + 2 * count as i64),
                _ => Region::Anywhere,
            };
            let mut seen = HashSet::new();
            while list.len() < count {
                let tries = [self.region, wider, wider, wider, Region::Anywhere];
                let mut values = tries.into_iter().map(|region| region.draw(random, lo, hi));
                list.extend(values.find(|&value| seen.insert(value)));
            }
        }
        self.order(random, &mut list);
        list
    }

    fn order(&self, random: &mut Random, list: &mut [i64]) {
        match self.pattern {
            ValuePattern::Rising => list.sort_unstable(),
            ValuePattern::Falling => list.sort_unstable_by(|a, b| b.cmp(a)),
            ValuePattern::NearlySorted if !list.is_empty() => {
                list.sort_unstable();
                list.swap(random.below(list.len()), random.below(list.len()));
            }
            _ => {}
        }
    }
}
