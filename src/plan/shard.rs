//! Splitting a plan over several machines.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::formats::walk;
use crate::model::{Plan, Shard, Solution};
use crate::support::files::hash_file;
use crate::support::paths;

const HEADERS: &[&str] = &["h", "hh", "hpp", "hxx", "inc"];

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

    /// What lies in and under the `_*` of `problems/`, such as `problems/_lib/`.
    fn shared_files(&self) -> BTreeSet<PathBuf> {
        let top = self.project.problems_folder();
        let is_shared = |file: &PathBuf| {
            file.ancestors()
                .take_while(|above| *above != top)
                .any(|part| paths::file_name(part).starts_with('_'))
        };
        let found = walk::files(&top, |path| !paths::file_name(path).starts_with('.'));
        found.files.into_iter().filter(is_shared).collect()
    }

    fn fingerprint(&self, flags: &str) -> String {
        let mut hasher = blake3::Hasher::new();
        let mut add = |text: String| {
            hasher.update(text.as_bytes()).update(b"\0");
        };
        let content = |path: &Path| hash_file(path).ok();
        add(format!("{} {flags}", env!("CARGO_PKG_VERSION")));
        let is_code = |path: &Path| {
            self.project.config.languages.of(path, None).is_some()
                || HEADERS.contains(&paths::extension(path))
        };
        for file in self.shared_files().iter().filter(|file| is_code(file)) {
            add(format!("{} {:?}", self.project.label(file), content(file)));
        }
        for task in &self.tasks {
            let solution = self.solution_of(task);
            add(format!(
                "{:?}",
                (&self.problem_of(task).name, solution.label(), &solution.expectation, &task.cases)
            ));
        }
        for problem in &self.problems {
            add(format!("{:?}", (&problem.settings, &problem.scoring, &problem.rules)));
            let solutions = problem.solutions.iter().filter_map(Solution::source);
            for source in solutions.chain(&problem.helpers.checkers).chain(&problem.helpers.interactor) {
                let modules: Vec<_> =
                    source.modules.iter().filter(|path| is_code(path)).map(|path| content(path)).collect();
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
                        case.options.as_ref().map(|options| crate::run::options_fingerprint(options))
                    )
                ));
            }
        }
        hasher.finalize().to_hex()[..32].to_owned()
    }
}
