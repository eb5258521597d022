//! Splitting a plan over several machines.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Plan;
use crate::support::files::hash_file;
use crate::workspace::Solution;

const MOST_PARTS: usize = 10_000;

/// Part `part` of `parts`, counted from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub part: usize,
    pub parts: usize,
    /// The same in all parts of one run: a fingerprint of its sources, cases, settings and flags.
    pub run: String,
}

impl Shard {
    /// Reads `K/N`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let numbers = text
            .split_once('/')
            .and_then(|(part, parts)| part.trim().parse().ok().zip(parts.trim().parse().ok()));
        match numbers {
            Some((part, parts)) if (1..=parts).contains(&part) && parts <= MOST_PARTS => {
                Ok(Self { part, parts, run: String::new() })
            }
            _ => Err(format!("write K/N, such as 2/3, with K from 1 to N and N at most {MOST_PARTS}")),
        }
    }
}

impl Plan {
    /// Deals the cases out in report order, like cards, and keeps one hand. So the parts differ by one case at
    /// most, and a solution's large cases, which tend to stand together, are spread over them.
    /// `flags` is whatever else can change a verdict.
    pub fn keep_shard(&mut self, shard: &Shard, flags: &str) -> Shard {
        let run = self.fingerprint(flags);
        let mut dealt = 0;
        self.retain_cases(|_, _, _| {
            dealt += 1;
            (dealt - 1) % shard.parts == shard.part - 1
        });
        Shard { run, ..shard.clone() }
    }

    fn fingerprint(&self, flags: &str) -> String {
        let mut hasher = blake3::Hasher::new();
        let mut add = |text: String| {
            hasher.update(text.as_bytes()).update(b"\0");
        };
        let content = |path: &Path| hash_file(path).ok();
        add(format!("{} {flags}", env!("CARGO_PKG_VERSION")));
        for task in &self.tasks {
            let solution = self.solution_of(task);
            add(format!(
                "{:?}",
                (&self.problem_of(task).name, solution.label(), &solution.expectation, &task.cases)
            ));
        }
        for problem in &self.problems {
            add(format!("{:?}", (&problem.settings, &problem.scoring, &problem.customs)));
            let solutions = problem.solutions.iter().filter_map(Solution::source);
            for source in solutions.chain(&problem.helpers.checkers).chain(&problem.helpers.interactor) {
                let is_code = |path: &&std::path::PathBuf| path.extension() == source.path.extension();
                let modules: Vec<_> =
                    source.modules.iter().filter(is_code).map(|path| content(path)).collect();
                add(format!(
                    "{:?}",
                    (&source.language.compile, &source.language.run, content(&source.path), modules)
                ));
            }
            for case in &problem.cases {
                add(format!(
                    "{:?}",
                    (
                        &case.name,
                        content(&case.input),
                        case.expected.as_deref().map(content),
                        case.setup.as_ref().map(|setup| setup.fingerprint())
                    )
                ));
            }
        }
        hasher.finalize().to_hex()[..32].to_owned()
    }
}
