//! Chooses an inferred spec, with the help of the user's programs and the user's bounds.

use std::fs;
use std::io::{self, ErrorKind, IsTerminal};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use process::interruption;
use spec::GivenBound;

use super::building::build;
use crate::inputs::inferred::Inferred;
use crate::model::{Origin, Problem};
use crate::programs::Need;
use crate::report::console::{Console, Verbosity};
use crate::report::stress as report;
use crate::run::Pool;
use crate::stress::NamedSolution;
use crate::stress::witness::spec_read_by;
use crate::support::error::{Error, Result};
use crate::support::files::write_new;
use crate::support::paths;

#[derive(clap::Args, Default)]
pub struct BoundsFlag {
    /// Bounds for the variables of the input, such as "n<=2e5, 1<=a<=1e9"
    #[arg(long, value_name = "BOUNDS", allow_hyphen_values = true, help_heading = "Inputs and answers")]
    bounds: Vec<String>,
}

impl BoundsFlag {
    pub fn parse(&self) -> Result<Vec<GivenBound>> {
        let mut bounds = Vec::new();
        for text in &self.bounds {
            bounds.extend(GivenBound::parse_all(text).map_err(|why| Error::new(why).at("--bounds"))?);
        }
        Ok(bounds)
    }

    /// The words of a command line that gives the flag again.
    pub fn words(&self) -> Vec<String> {
        self.bounds.iter().flat_map(|text| ["--bounds".to_owned(), text.clone()]).collect()
    }
}

/// Returns the one of `candidates` that the problem's programs read, or else the first, which is the simplest.
pub fn choose_spec(
    console: &Console,
    problem: &Problem,
    pool: &Pool,
    mut candidates: Vec<Inferred>,
) -> Inferred {
    let position = position_read(console, problem, pool, &candidates).unwrap_or(0);
    candidates.swap_remove(position)
}

fn position_read(
    console: &Console,
    problem: &Problem,
    pool: &Pool,
    candidates: &[Inferred],
) -> Option<usize> {
    if candidates.len() < 2 || problem.helpers.interactor.is_some() {
        return None;
    }
    // The brute force comes first, since the solution is the one under suspicion.
    let brute = problem.helpers.brute.clone().map(Origin::Source);
    let solution = problem.solutions.iter().find(|solution| solution.expectation.is_all_ac());
    let origin = brute.as_ref().or(solution.map(|solution| &solution.origin))?;
    let builds = build(console, &[(problem, Need::Judge(origin))], pool);
    let program = NamedSolution { label: "", built: builds.to_judge(problem, origin).ok()? };
    let specs: Vec<_> = candidates.iter().map(|candidate| &candidate.spec).collect();
    Some(pool.run_alone(|worker| spec_read_by(worker, &program, &specs, &candidates[0].sample)))
}

/// On a terminal, asks for the sizes that are guesses, and offers to save the spec with them.
pub fn ask_for_sizes(console: &Console, problem: &Problem, inferred: &mut Inferred) -> Result<()> {
    let guesses = inferred.guesses();
    let is_watched = console.is_terminal() && console.verbosity > Verbosity::Quiet;
    if guesses.sizes.is_empty() || !is_watched || !io::stdin().is_terminal() {
        return Ok(());
    }
    loop {
        report::ask_for_bounds(console, &guesses);
        let answer = typed_line()?;
        if answer.is_empty() {
            return Ok(());
        }
        match GivenBound::parse_all(&answer).map_err(Error::new).and_then(|bounds| inferred.within(&bounds)) {
            Ok(bounded) => break *inferred = bounded,
            Err(error) => console.error(error),
        }
    }
    report::ask_to_save(console, &inferred.source());
    if typed_line()?.starts_with(['y', 'Y']) {
        inferred.saved_as = Some(save_spec(console, problem, &inferred.source())?);
    }
    Ok(())
}

/// Ctrl-C does not end a read, so another thread does the reading.
fn typed_line() -> Result<String> {
    let (sender, typed) = mpsc::channel();
    thread::spawn(move || sender.send(io::stdin().lines().next().unwrap_or(Ok(String::new()))));
    while interruption().is_none() {
        if let Ok(line) = typed.recv_timeout(Duration::from_millis(50)) {
            return Ok(line.map_err(|error| Error::unreadable("the answer", &error))?.trim().to_owned());
        }
    }
    Err(Error::new("interrupted"))
}

/// Saves the problem's `input.spec`, but never over one that is there. Returns its label.
pub fn save_spec(console: &Console, problem: &Problem, source: &str) -> Result<String> {
    let path = problem.helpers.spec.clone().unwrap_or_else(|| problem.own_folder().join("input.spec"));
    let label = problem.project.label(&path);
    fs::create_dir_all(paths::parent(&path)).map_err(|error| Error::file(&label, "saved", &error))?;
    match write_new(&path, source.as_bytes()) {
        Ok(()) => {
            console.note(&format!(
                "saved as {label}; if it has `# guess` comments, check those lines and delete the comments"
            ));
            Ok(label)
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            let error = Error::new(format!("{label} exists, and is left as it is"));
            Err(error.advice("delete it first to replace it"))
        }
        Err(error) => Err(Error::file(label, "saved", &error)),
    }
}
