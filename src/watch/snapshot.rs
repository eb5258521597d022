//! A fingerprint, for each solution and case, of all that decides the verdict.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::build::reachable_files;
use crate::formats::walk;
use crate::model::{Origin, Plan, Source, Task};
use crate::support::paths;

/// By the solution's problem and label, then by the case's name.
pub type Snapshot = HashMap<(String, String), HashMap<String, u64>>;

/// Remembers which files each source can use, since finding that out means reading them.
#[derive(Default)]
pub struct Sources {
    known: HashMap<PathBuf, (Vec<PathBuf>, u64)>,
    /// Every file that the last snapshot covers, other than cases.
    pub files: BTreeSet<PathBuf>,
}

impl Sources {
    /// `saved` are the paths that events have named since the last time.
    pub fn snapshot(&mut self, plan: &Plan, saved: &[PathBuf]) -> Snapshot {
        // A file that no source was known to use may be one that a source has been missing.
        let is_new = |path: &PathBuf| {
            path.exists() && !self.files.contains(path) && !path.starts_with(plan.project.cases_folder())
        };
        if saved.iter().any(is_new) {
            self.known.clear();
        }
        self.files.clear();
        let programs: HashSet<_> = plan.programs.iter().collect();
        let mut of_task = |task: &Task| {
            let (problem, solution) = (plan.problem_of(task), plan.solution_of(task));
            let helpers = problem.helpers.checkers.iter().chain(&problem.helpers.interactor);
            let sources: Vec<_> = solution.source().into_iter().chain(helpers).collect();
            let mut files = Vec::new();
            for source in &sources {
                files.extend(self.used_by(plan, &programs, source));
            }
            if let Origin::Command { words, .. } = &solution.origin {
                files.extend(words.iter().map(PathBuf::from).filter(|path| path.is_absolute()));
            }
            let languages: Vec<_> = sources.iter().map(|source| &source.language).collect();
            let settings = format!("{:?}", (&problem.settings, &plan.project.config.rust, languages));
            let program = hash((settings, stamps(&files)));
            self.files.extend(files);
            let cases = task.cases.iter().map(|&case| &problem.cases[case]).map(|case| {
                (case.name.clone(), hash((program, stamp(&case.input), case.expected.as_deref().map(stamp))))
            });
            ((problem.name.clone(), solution.label().to_owned()), cases.collect())
        };
        plan.tasks.iter().map(&mut of_task).collect()
    }

    fn used_by(&mut self, plan: &Plan, programs: &HashSet<&PathBuf>, source: &Source) -> Vec<PathBuf> {
        if let Some((files, _)) = self.known.get(&source.path).filter(|(files, then)| stamps(files) == *then)
        {
            return files.clone();
        }
        let (others, mut files): (Vec<_>, Vec<_>) = reachable_files(&plan.project, source)
            .into_iter()
            .partition(|file| *file != source.path && programs.contains(file));
        // Solutions have names like `main` and `a`, which occur in any program without meaning the file.
        let text: String = files.iter().filter_map(|file| fs::read_to_string(file).ok()).collect();
        files.extend(others.into_iter().filter(|other| imports(&text, other)));

        let root = &plan.project.root;
        let words = source.language.compile.iter().chain(&source.language.run);
        files.extend(words.map(|word| root.join(word)).filter(|script| script.is_file()));
        if paths::extension(&source.path) == "rs" {
            let dependencies = plan.project.config.rust.dependencies.values();
            for folder in dependencies.filter_map(|entry| entry.get("path")?.as_str()) {
                let code = paths::absolute(root, folder.as_ref()).join("src");
                files.extend(BTreeSet::from_iter(walk::visible_files(&code).files));
            }
        }
        self.known.insert(source.path.clone(), (files.clone(), stamps(&files)));
        files
    }
}

fn imports(text: &str, file: &Path) -> bool {
    let stem = paths::stem(file);
    let is_named_after = |opening: &str| {
        let mut rests = text.split(opening).skip(1).filter_map(|rest| rest.strip_prefix(&stem));
        rests.any(|rest| !rest.starts_with(|next: char| next.is_alphanumeric() || next == '_'))
    };
    text.contains(&paths::file_name(file))
        || ["mod ", "import ", "from ", "./"].into_iter().any(is_named_after)
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn stamps(files: &[PathBuf]) -> u64 {
    hash(files.iter().map(|file| stamp(file)).collect::<Vec<_>>())
}

/// Changes with every save, also where a copy keeps the size and the time of the old file.
fn stamp(path: &Path) -> u64 {
    let file = fs::metadata(path).ok().map(|file| {
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (file.ino(), file.ctime(), file.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = file.created().ok();
        (file.len(), file.modified().ok(), identity)
    });
    hash((path, file))
}
