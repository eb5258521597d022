//! Seeded properties of pairing: any mix of schemes gives the right pairs, and a lost file is never overlooked.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Workspace, have};

/// `@` is the case's own name.
const SCHEMES: &[(&str, &str)] = &[
    ("@.in", "@.out"),
    ("@.in", "@.ans"),
    ("@.IN", "@.sol"),
    ("@.in.txt", "@.OUT.TXT"),
    ("@.input", "@.expected"),
    ("input_@.txt", "expected_@.txt"),
    ("@_input.txt", "@_output.txt"),
    ("in/@.txt", "out/@.txt"),
    ("test_in/@", "test_out/@"),
    ("@/input.txt", "@/output.txt"),
];

/// Words that hold a marker's letters, without being one.
const NAME: &str = "(main|min|inner|layout|beans|outer|max|한글|a b|c\\+\\+|it's)[-_.]?";

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_input_meets_its_own_expected_file(
        cases in prop::collection::vec(("(|small/|g 2/deep/)", NAME, prop::sample::select(SCHEMES)), 1..12),
        lost in any::<prop::sample::Index>(),
    ) {
        if !have("cat") {
            return Ok(());
        }
        let workspace = Workspace::new();
        workspace.problem("p", "");
        let (mut wanted, mut files) = (Vec::new(), Vec::new());
        for (number, (group, word, (input, expected))) in cases.iter().enumerate() {
            let name = format!("{word}{number}");
            for pattern in [input, expected] {
                let file = format!("cases/p/{group}{}", pattern.replace('@', &name));
                workspace.file(&file, &name);
                files.push(file);
            }
            wanted.push(format!("{group}{name} AC"));
        }
        let mut judged = workspace.echo(&[]).exits(0).cases();
        judged.sort();
        wanted.sort();
        prop_assert_eq!(judged, wanted);

        let lost = lost.index(files.len());
        std::fs::remove_file(workspace.path(&files[lost])).unwrap();
        workspace.echo(&[]).exits(2).says(&files[lost ^ 1]);
    }
}
