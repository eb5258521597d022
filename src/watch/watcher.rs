//! Sleeps until a file is saved, a run ends or the user presses Ctrl-C.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use process::interruption;

use super::snapshot::Sources;
use crate::model::Project;
use crate::support::paths;

/// A save is several events. It is over after this much quiet, or at the latest after `LONGEST_SAVE`.
const QUIET: Duration = Duration::from_millis(20);
const LONGEST_SAVE: Duration = Duration::from_millis(500);
/// Where no signal can wake the sleeper, it has to look for Ctrl-C itself.
const LONGEST_SLEEP: Duration =
    if cfg!(unix) { Duration::from_secs(3600) } else { Duration::from_millis(250) };

pub enum Wake {
    Saved(Vec<PathBuf>),
    RunEnded,
    Interrupted,
}

pub struct FileWatcher {
    watcher: RecommendedWatcher,
    /// Watched with all that is below them.
    trees: Vec<PathBuf>,
    watched: BTreeSet<PathBuf>,
    pub sender: Sender<Wake>,
    receiver: Receiver<Wake>,
    /// What arrived in the middle of a save.
    held: Option<Wake>,
}

impl FileWatcher {
    /// Interrupts must have been caught already.
    pub fn new(project: &Project, cases: Option<&Path>) -> Result<Self> {
        let (sender, receiver) = mpsc::channel();
        let (events, builds) = (sender.clone(), project.root.join("target"));
        let handler = move |event: notify::Result<notify::Event>| {
            // After an error or an overflow there are no paths, and anything may have changed.
            let paths = event.map(|event| event.paths).unwrap_or_default();
            let is_noise =
                |path: &PathBuf| path.starts_with(&builds) || is_editor_file(&paths::file_name(path));
            if paths.is_empty() || !paths.iter().all(is_noise) {
                let _ = events.send(Wake::Saved(paths));
            }
        };
        // Without reads, or judging would set off the next run.
        let config = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher =
            RecommendedWatcher::new(handler, config).map_err(|error| cannot_watch(&project.root, &error))?;
        #[cfg(unix)]
        forward_interrupts(sender.clone())?;

        let mut trees = vec![project.problems_folder(), project.cases_folder()];
        trees.extend(cases.map(Path::to_owned));
        let mut watcher = Self { watcher, trees, watched: BTreeSet::new(), sender, receiver, held: None };
        watcher.watch(&project.root, RecursiveMode::NonRecursive)?;
        watcher.watch_also(&Sources::default())?;
        Ok(watcher)
    }

    /// Also watches the trees that have appeared, and what `sources` use elsewhere.
    /// Returns whether it began a watch, in which case a change just before may have gone unseen.
    pub fn watch_also(&mut self, sources: &Sources) -> Result<bool> {
        let before = self.watched.len();
        for tree in self.trees.clone() {
            self.watch(&tree, RecursiveMode::Recursive)?;
        }
        // A file's folder, since a file that is saved by renaming is another file afterwards.
        let targets: Vec<_> =
            sources.files.iter().filter(|file| file.is_symlink()).map(|it| paths::real(it)).collect();
        let homes = sources.files.iter().chain(&targets).map(|file| paths::parent(file));
        for folder in homes.collect::<BTreeSet<_>>() {
            if !self.trees.iter().any(|tree| folder.starts_with(tree)) {
                self.watch(folder, RecursiveMode::NonRecursive)?;
            }
        }
        for folder in &sources.folders {
            // Some were only mentioned, and may not be the user's to read.
            if !self.trees.iter().any(|tree| folder.starts_with(tree)) {
                let _ = self.watch(folder, RecursiveMode::NonRecursive);
            }
        }
        Ok(self.watched.len() > before)
    }

    fn watch(&mut self, folder: &Path, mode: RecursiveMode) -> Result<()> {
        if !self.watched.contains(folder) && folder.is_dir() {
            match self.watcher.watch(folder, mode) {
                Ok(()) => drop(self.watched.insert(folder.to_owned())),
                // It is being removed or replaced, and an event will tell of that.
                Err(error) if matches!(error.kind, notify::ErrorKind::PathNotFound) => {}
                Err(error) => return Err(cannot_watch(folder, &error)),
            }
        }
        Ok(())
    }

    pub fn wait(&mut self) -> Wake {
        loop {
            match self.held.take().or_else(|| self.receiver.recv_timeout(LONGEST_SLEEP).ok()) {
                Some(Wake::Saved(paths)) => return Wake::Saved(self.rest_of_save(paths)),
                Some(Wake::RunEnded) => return Wake::RunEnded,
                _ if interruption().is_some() => return Wake::Interrupted,
                _ => {}
            }
        }
    }

    fn rest_of_save(&mut self, mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
        let began = Instant::now();
        while self.held.is_none() && began.elapsed() < LONGEST_SAVE {
            match self.receiver.recv_timeout(QUIET) {
                Ok(Wake::Saved(more)) => paths.extend(more),
                Ok(other) => self.held = Some(other),
                Err(_) => break,
            }
        }
        // A folder that was replaced needs a new watch.
        for path in &paths {
            self.watched.remove(path);
        }
        paths
    }
}

/// Swap files, locks and backups.
fn is_editor_file(name: &str) -> bool {
    let is_of_cph = name == ".cph" || name.ends_with(".prob");
    (name.starts_with(['.', '#']) && !is_of_cph) || name.ends_with('~')
}

/// The handlers that were there before still run, and note the interruption.
#[cfg(unix)]
fn forward_interrupts(sender: Sender<Wake>) -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP])
        .map_err(|error| anyhow!("cannot wait for Ctrl-C: {error}"))?;
    std::thread::spawn(move || signals.forever().try_for_each(|_| sender.send(Wake::Interrupted)));
    Ok(())
}

fn cannot_watch(folder: &Path, error: &notify::Error) -> anyhow::Error {
    let advice = "close other watchers, or on Linux raise the limits under fs.inotify";
    anyhow!("{}: cannot be watched: {error}; {advice}", folder.display())
}
