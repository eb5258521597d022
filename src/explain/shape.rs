//! Splits an input that starts with a number of tests into those tests.

/// The positions, in a test's first line, of the numbers that count its further lines.
const COUNTERS: &[&[usize]] = &[&[0], &[1], &[2], &[0, 0], &[0, 1], &[0, 2], &[1, 2]];
const MOST_FIXED_LINES: usize = 4;

pub struct Tests<'a> {
    lines: Vec<&'a str>,
    /// The position of each test's first line, and then the number of lines.
    starts: Vec<usize>,
}

impl<'a> Tests<'a> {
    /// `lengths` gives the lines of each test, after the one line with their number.
    pub fn of_lengths(input: &'a str, lengths: &[usize]) -> Option<Self> {
        let lines: Vec<_> = input.lines().collect();
        let mut starts = vec![1];
        lengths.iter().for_each(|length| starts.push(starts[starts.len() - 1] + length));
        (lengths.len() > 1 && starts[lengths.len()] <= lines.len()).then_some(Self { lines, starts })
    }

    /// Nothing unless all the usual layouts that fit the input split it in the same way.
    pub fn by_shape(input: &'a str) -> Option<Self> {
        let lines: Vec<_> = input.lines().collect();
        let count: usize =
            lines.first()?.trim().parse().ok().filter(|count| (2..lines.len()).contains(count))?;
        let filled: Vec<_> = (1..lines.len()).filter(|&at| !lines[at].trim().is_empty()).collect();
        let split = |counters: &[usize], fixed: usize| {
            let (mut starts, mut at, mut width) = (Vec::new(), 0_usize, None);
            for _ in 0..count {
                starts.push(*filled.get(at)?);
                let words = lines[filled[at]].split_whitespace();
                let number = |&position: &usize| {
                    words.clone().nth(position)?.parse::<u32>().ok().map(|it| it as usize)
                };
                let length = fixed + counters.iter().map(number).sum::<Option<usize>>()?;
                let here = words.count();
                if length == 0 || (length > 1 && *width.get_or_insert(here) != here) {
                    return None;
                }
                at += length;
            }
            starts.push(lines.len());
            (at == filled.len()).then_some(starts)
        };
        let counted =
            COUNTERS.iter().flat_map(|counters| (0..=MOST_FIXED_LINES).map(move |fixed| (*counters, fixed)));
        let layouts = counted.chain([(&[][..], filled.len() / count)]);
        let mut splits = layouts.filter_map(|(counters, fixed)| split(counters, fixed));
        let starts = splits.next()?;
        splits.all(|other| other == starts).then_some(Self { lines: lines.clone(), starts })
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The line of the input at which a test starts. Both count from 1.
    pub fn first_line(&self, test: usize) -> usize {
        self.starts[test - 1] + 1
    }

    /// The lines of the tests from `first` to `last`, which count from 1.
    pub fn text(&self, first: usize, last: usize) -> String {
        self.lines[self.starts[first - 1]..self.starts[last]].join("\n") + "\n"
    }

    /// An input that holds only those tests.
    pub fn input(&self, first: usize, last: usize) -> String {
        format!("{}\n{}", last + 1 - first, self.text(first, last))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Tests;

    fn split(input: &str) -> Option<Vec<String>> {
        let tests = Tests::by_shape(input)?;
        Some((1..=tests.count()).map(|test| tests.text(test, test)).collect())
    }

    #[test]
    fn the_usual_layouts_are_split() {
        assert_eq!(split("2\nab\ncd e\n").unwrap(), ["ab\n", "cd e\n"]);
        assert_eq!(split("2\n3\n7 8 9\n\n1\n5\n").unwrap(), ["3\n7 8 9\n\n", "1\n5\n"]);
        assert_eq!(split("2\n9 1\n7 8\n9 2\n5 6\n6 7\n").unwrap(), ["9 1\n7 8\n", "9 2\n5 6\n6 7\n"]);
    }

    #[test]
    fn what_is_not_certain_is_not_split() {
        for input in
            ["", "1\n5\n", "3\n1 2 3\n", "2 2\n1\n2\n", "2\n1\n1\n1\n1\n1\n9\n9\n", "2\n1\n3\n3\n1\n1\n1\n"]
        {
            assert_eq!(split(input), None, "{input:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_split_is_never_wrong(tests in prop::collection::vec(prop::collection::vec(0..4_u8, 0..4), 2..6)) {
            let test = |rows: &Vec<u8>| rows.iter().fold(format!("{}\n", rows.len()), |text, row| format!("{text}{row} 1\n"));
            let tests: Vec<_> = tests.iter().map(test).collect();
            if let Some(found) = split(&format!("{}\n{}", tests.len(), tests.concat())) {
                prop_assert_eq!(found, tests);
            }
        }
    }
}
