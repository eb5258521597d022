//! Keeps the board true to the files: lists the solutions, and judges the shown one when it is stale.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::Scope;

use process::Cancel;

use super::child_command::ChildCommand;
use super::job::{self, Job};
use super::news::{News, Post, Step};
use crate::authoring::{is_untouched, replaced_templates};
use crate::cli::context::Context;
use crate::cli::run::Work;
use crate::formats::{self, Selection};
use crate::model::{PassCheck, Plan};
use crate::report::screen::{self, Device, Mode, View};
use crate::support::error::Result;
use crate::support::paths;
use crate::watch::{Board, FileWatcher, Places, Snapshot, Stage};

/// Only this many files to either side of the shown one are read, to see whether they are started.
const NEIGHBOURS: usize = 12;
const NOTHING_FOUND: [&str; 2] = ["no solution here", "no problem"];

pub struct Screen<'scope, 'env> {
    pub context: &'env Context,
    pub work: &'env Work,
    scope: &'scope Scope<'scope, 'env>,
    pub watcher: FileWatcher,
    pub device: Device,
    pub post: Post,
    pub board: Board,
    pub view: View,
    /// The plan from which the board was listed.
    listed: Option<Plan>,
    job: Option<Job>,
    pub child: Option<ChildCommand>,
    /// How many jobs and commands were started.
    pub started: usize,
    /// The contest whose problems are arriving from the browser.
    pub batch: Option<String>,
    pub exit_code: Option<u8>,
}

impl<'scope, 'env> Screen<'scope, 'env> {
    pub fn new(
        context: &'env Context,
        work: &'env Work,
        scope: &'scope Scope<'scope, 'env>,
        watcher: FileWatcher,
        device: Device,
        post: Post,
    ) -> Self {
        Self {
            context,
            work,
            scope,
            watcher,
            device,
            post,
            board: Board::default(),
            view: View { is_local: work.judging.flags.local, ..View::default() },
            listed: None,
            job: None,
            child: None,
            started: 0,
            batch: None,
            exit_code: None,
        }
    }

    pub fn draw(&mut self) -> Result<()> {
        let current = self.board.current;
        for position in current.saturating_sub(NEIGHBOURS)..current + NEIGHBOURS {
            self.look_at_source(position);
        }
        let rows = screen::rows(&self.board, &mut self.view, self.device.size());
        self.device.draw(&rows)
    }

    fn look_at_source(&mut self, position: usize) {
        let Some(entry) = self.board.entries.get_mut(position) else { return };
        let Some(plan) = self.listed.as_ref().filter(|_| entry.is_untouched.is_none()) else { return };
        for task in &plan.tasks {
            if let Some(source) = plan.solution_of(task).source().filter(|source| source.path == entry.path) {
                entry.is_untouched = Some(is_untouched(plan.problem_of(task), source));
            }
        }
    }

    pub fn selection(&self) -> Selection {
        let mut selection = self.work.selection(self.context);
        selection.flags.local = self.view.is_local;
        selection
    }

    /// Finds the solutions anew.
    pub fn list(&mut self) -> Result<()> {
        let mut selection = self.selection();
        if selection.filters.is_empty() && formats::find_root(&selection.start).is_none() {
            selection.filters.push(".".into());
        }
        let mut places = Places::default();
        places.folders.insert(selection.start.clone());
        match formats::load(&selection) {
            Ok(plan) => {
                self.board.list(&plan, &replaced_templates(&plan));
                self.listed = Some(plan);
            }
            // What was listed stays, and tells the error when it is shown.
            Err(error) => self.board.errors = vec![error],
        }
        // An empty folder is where a contest begins, and the screen says so in its own words.
        self.board.errors.retain(|error| !NOTHING_FOUND.iter().any(|cause| error.cause.starts_with(cause)));
        places.folders.extend(self.board.entries.iter().map(|entry| paths::parent(&entry.path).to_owned()));
        self.watcher.watch_also(&places).map(drop)
    }

    pub fn take_save(&mut self, paths: &[PathBuf]) -> Result<()> {
        let shown = self.board.current;
        // A solution that has just been started may replace a template in another language.
        let was_template =
            self.board.entries.iter().any(|it| it.is_untouched == Some(true) && paths.contains(&it.path));
        let is_solution = self.board.follow_save(paths);
        match self.view.mode {
            // The case that is being pasted belongs to the solution that was shown.
            Mode::Adding(_) => self.board.current = shown,
            _ if is_solution => self.show_cases(),
            _ => {}
        }
        self.refresh(paths, false)?;
        if was_template || paths.is_empty() || paths.iter().any(|path| self.may_change_list(path)) {
            let shown = self.board.entry().map(|entry| entry.path.clone());
            self.list()?;
            if let (Mode::Adding(_), Some(path)) = (&self.view.mode, shown) {
                self.board.current = self.board.position_of(&path).unwrap_or(self.board.current);
            }
            self.refresh(paths, false)?;
        }
        self.forget_stale_results(paths);
        Ok(())
    }

    fn may_change_list(&self, path: &Path) -> bool {
        let Some(plan) = &self.listed else { return true };
        if self.board.position_of(path).is_some() {
            return !path.is_file();
        }
        let is_gone_folder = self.board.entries.iter().any(|entry| entry.path.starts_with(path));
        let may_be_listed = plan.project.config.languages.is_code(path) || paths::extension(path) == "toml";
        may_be_listed || is_gone_folder || path.is_dir()
    }

    /// The strip must not show a verdict that a save has made stale.
    fn forget_stale_results(&mut self, saved: &[PathBuf]) {
        let is_only_shown = saved.iter().all(|path| self.board.position_of(path) == Some(self.board.current));
        if is_only_shown && !saved.is_empty() {
            return;
        }
        for position in 0..self.board.entries.len() {
            if position != self.board.current && self.board.entries[position].result.is_some() {
                self.load(position, saved);
            }
        }
    }

    /// Ends whatever else the middle of the screen shows.
    pub fn show_cases(&mut self) {
        self.child = None;
        self.view.mode = Mode::Cases;
        self.view.notice = None;
        self.view.scroll = 0;
    }

    pub fn judge_if_stale(&mut self) -> Result<()> {
        self.refresh(&[], false)
    }

    /// Judges the shown solution if its verdict is stale. With `in_any_case`, even a template is judged.
    pub fn refresh(&mut self, saved: &[PathBuf], in_any_case: bool) -> Result<()> {
        let current = self.board.current;
        let Some(entry) = self.board.entry_mut() else { return Ok(()) };
        if in_any_case {
            entry.forget_result();
        }
        let mut now = self.load(current, saved);
        // A change just before a watch began would go unseen.
        if self.watcher.watch_also(&self.board.entries[current].sources.places)? {
            now = self.load(current, saved);
        }
        self.look_at_source(current);
        let entry = &mut self.board.entries[current];
        let is_started = in_any_case || entry.is_untouched != Some(true);
        if entry.judged.is_none() && is_started && !entry.cases().is_empty() {
            entry.judged = now;
            self.start_job();
        }
        Ok(())
    }

    /// Reads an entry's problem again, and drops its result if that is stale. Returns how its files are now.
    fn load(&mut self, position: usize, saved: &[PathBuf]) -> Option<Snapshot> {
        let mut selection = self.selection();
        let entry = &mut self.board.entries[position];
        selection.filters = vec![entry.path.to_string_lossy().into_owned()];
        selection.show = true;
        let mut now = None;
        let errors;
        match self.work.plan_of(self.context, &selection) {
            Ok(mut plan) => {
                plan.tasks.truncate(1);
                // Otherwise a variable named `a` would make this verdict depend on `a.py`.
                plan.programs.extend(self.listed.iter().flat_map(|listed| listed.programs.iter().cloned()));
                now = Some(entry.sources.snapshot(&plan, &selection.start, saved));
                errors = plan.errors.clone();
                entry.plan = Some(Arc::new(plan));
            }
            Err(error) => {
                errors = vec![error];
                entry.plan = None;
            }
        }
        if now.is_none() || now != entry.judged {
            entry.forget_result();
            entry.stage = None;
            self.job.take_if(|job| job.path == entry.path);
        }
        entry.errors = errors;
        now
    }

    fn start_job(&mut self) {
        let shown = self.board.current;
        if let Some(job) = self.job.take()
            && let Some(position) = self.board.position_of(&job.path).filter(|&position| position != shown)
        {
            // It is judged again when it is shown next.
            self.board.entries[position].stage = None;
            self.board.entries[position].judged = None;
        }
        let entry = &mut self.board.entries[shown];
        let Some(plan) = entry.plan.clone() else { return };
        entry.stage = Some(Stage::Building);
        self.started += 1;
        let id = self.started;
        let cancel = Cancel::default();
        self.job = Some(Job { id, path: entry.path.clone(), cancel: cancel.clone() });
        let Self { context, work, .. } = *self;
        let post = self.post.clone();
        self.scope.spawn(move || {
            let outcome = job::run(context, work, &plan, &cancel, &|step| post.send(News::Job(id, step)));
            post.send(News::Job(id, outcome.map_or_else(Step::Failed, Step::Ended)));
        });
    }

    pub fn take_step(&mut self, id: usize, step: Step) -> Result<()> {
        let Some(job) = self.job.as_ref().filter(|job| job.id == id) else { return Ok(()) };
        let Some(position) = self.board.position_of(&job.path) else { return Ok(()) };
        let entry = &mut self.board.entries[position];
        match step {
            Step::Reached(stage) => entry.stage = Some(stage),
            Step::Graded(result) => {
                entry.stage = Some(Stage::Checking);
                entry.take_result(*result);
            }
            Step::Observed(result) => {
                if let Some(plan) = &entry.plan {
                    entry.sources.note_seen(plan, &result);
                }
            }
            Step::Explained(result, errors) => {
                entry.stage = Some(Stage::Checking);
                entry.errors = errors;
                entry.result = Some(*result);
            }
            Step::Failed(error) => {
                entry.stage = None;
                entry.errors.push(error);
            }
            Step::Ended(check) => {
                if let PassCheck::Fault { case, .. } = &check {
                    entry.shown_case = Some(case.clone());
                }
                entry.pass_check = check;
                entry.stage = None;
                self.job = None;
                // The runs may have used files that are not watched yet.
                if let Some(plan) = &entry.plan {
                    entry.sources.snapshot(plan, &self.context.start, &[]);
                }
                self.watcher.watch_also(&entry.sources.places)?;
            }
        }
        Ok(())
    }
}
