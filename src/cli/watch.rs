//! `judge watch`: judge again on every save.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Instant;

use process::{Cancel, catch_interrupts, interruption};

use super::context::{Context, Outcome};
use super::receiving::Receiving;
use super::run::Work;
use super::screen;
use crate::build::keep_compilers_warm;
use crate::model::{Plan, Report, SolutionResult};
use crate::report::authoring;
use crate::report::terminal;
use crate::run::Pool;
use crate::support::error::{Error, Result};
use crate::support::paths;
use crate::support::units::millis;
use crate::watch::{FileWatcher, Sources, Verdicts, Wake};

const HELP: &str = "\
On a terminal, a full screen shows the solution that you saved last, and the keys that you can press. \
With --log, the judge first judges everything, and after each save only what has changed.

Examples:
  judge watch --listen --lang cpp
  judge watch dice --log --fail-fast";

/// Judge again each time you save a file
#[derive(clap::Args)]
#[command(after_help = HELP)]
#[group(id = "watch-args")]
pub struct Args {
    /// Also receive problems from the browser (Competitive Companion)
    #[arg(long, conflicts_with = "log")]
    listen: bool,
    /// The port for --listen; 0 means any free port [default: the same as for `judge listen`]
    #[arg(long, value_name = "N", requires = "listen")]
    port: Option<u16>,
    /// Print the results one after another, without the full screen
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    work: Work,
}

struct Session<'a> {
    context: &'a Context,
    work: &'a Work,
    watcher: FileWatcher,
    sources: Sources,
    verdicts: Verdicts,
    /// The paths that events have named since the last look at the files.
    saved: Vec<PathBuf>,
    /// The errors that were shown last, or `None` before the first look.
    errors: Option<Vec<Error>>,
}

struct WatchedRun {
    /// Those that were shown.
    results: Vec<SolutionResult>,
    cut_short: bool,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let work = &args.work;
    let _compilers = keep_compilers_warm();
    // The screen's keys act on a problem's own solutions and cases.
    let has_substitute = work.selection(context).has_stand_in() || work.choose.cases.is_some();
    let wants_log = args.log || work.diagnostics || has_substitute;
    if context.console.is_terminal() && io::stdin().is_terminal() && !wants_log {
        let receiving = Receiving { port: args.port, lang: work.judging.flags.lang.clone() };
        return screen::show(context, work, args.listen.then_some(&receiving));
    } else if args.listen {
        let advice = "run it on a terminal, or run `judge listen` in a second terminal";
        return Err(Error::new("only the full screen can receive problems").at("--listen").advice(advice));
    }
    let project = work.plan(context)?.project;
    catch_interrupts();
    let watcher = FileWatcher::new(&project, work.selection(context).cases_folder.as_deref())?;
    let mut session = Session {
        context,
        work,
        watcher,
        sources: Sources::default(),
        verdicts: Verdicts::default(),
        saved: Vec::new(),
        errors: None,
    };
    loop {
        let must_look_again = session.catch_up()?;
        if let Some(code) = interruption() {
            return Ok(code);
        } else if !must_look_again && let Wake::Saved(paths) = session.watcher.wait() {
            session.saved = paths;
        }
    }
}

impl Session<'_> {
    /// Judges all that is stale. Returns whether to look at the files again without waiting for a save.
    fn catch_up(&mut self) -> Result<bool> {
        let console = &self.context.console;
        let saved = std::mem::take(&mut self.saved);
        let mut plan = match self.work.plan(self.context) {
            Ok(plan) => plan,
            Err(error) => {
                let errors = Some(vec![error.clone()]);
                if self.errors != errors {
                    self.errors = errors;
                    self.announce(&saved);
                    console.error(&error);
                    authoring::watching(console, Vec::new(), 0, 1);
                }
                return Ok(false);
            }
        };
        let snapshot = self.sources.snapshot(&plan, &self.context.start, &saved);
        if self.watcher.watch_also(&self.sources.places)? {
            self.saved = saved;
            return Ok(true);
        }
        let changed = self.verdicts.update(snapshot);
        let all = std::mem::take(&mut plan.tasks);
        plan.tasks = self.verdicts.due(&plan, &all);
        let earlier_errors = self.errors.replace(plan.errors.clone());
        if interruption().is_some() || (!changed && plan.tasks.is_empty() && earlier_errors == self.errors) {
            return Ok(false);
        } else if earlier_errors.is_some() {
            self.announce(&saved);
        }

        let started = Instant::now();
        let mut report = Report { errors: plan.errors.clone(), ..Report::default() };
        while !plan.tasks.is_empty() {
            let WatchedRun { results, cut_short } = self.judge(&plan)?;
            for result in &results {
                self.verdicts.record(result);
                self.sources.note_seen(&plan, result);
            }
            if cut_short {
                if interruption().is_none() {
                    console.note("a newer save has cancelled this run");
                }
                return Ok(true);
            }
            report.solutions.extend(results);
            plan.tasks = self.verdicts.due(&plan, &all);
        }
        report.elapsed_ms = millis(started.elapsed());
        terminal::conclude(console, &report);
        let (failing, passing) = self.verdicts.status();
        authoring::watching(console, failing, passing, plan.errors.len());
        // The runs may have used files that are not watched yet.
        Ok(true)
    }

    fn announce(&self, saved: &[PathBuf]) {
        // What is gone again is mostly an editor's draft, unless that is all there is.
        let any_left = saved.iter().any(|path| path.is_file());
        let files = saved.iter().filter(|path| path.is_file() || !any_left);
        let mut labels: Vec<_> = files.map(|path| paths::label(&self.context.start, path)).collect();
        labels.sort();
        labels.dedup();
        authoring::changed(&self.context.console, &labels);
    }

    fn judge(&mut self, plan: &Plan) -> Result<WatchedRun> {
        let cancel = Cancel::default();
        let pool = Pool::new(self.work.judging.jobs, &cancel)?;
        pool.observe_files();
        pool.warm_up();
        let Self { context, work, .. } = *self;
        let sender = self.watcher.sender.clone();
        let mut results = Vec::new();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                // What is graded after a cancellation says nothing of the solution.
                results = work.judge(context, context.console, plan, &pool, || !cancel.is_set()).solutions;
                let _ = sender.send(Wake::Called);
            });
            loop {
                match self.watcher.wait() {
                    Wake::Called => break,
                    Wake::Saved(paths) if cancel.is_set() || self.is_outdated(&paths) => {
                        cancel.set();
                        self.saved.extend(paths);
                    }
                    _ => {}
                }
            }
        });
        Ok(WatchedRun { results, cut_short: cancel.is_set() })
    }

    fn is_outdated(&mut self, saved: &[PathBuf]) -> bool {
        let Ok(plan) = self.work.plan(self.context) else { return true };
        !self.verdicts.matches(&self.sources.snapshot(&plan, &self.context.start, saved))
            || Some(plan.errors) != self.errors
    }
}
