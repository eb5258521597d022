//! `judge bundle`: one file to submit.

use anyhow::anyhow;
use process::Cancel;

use super::context::{Context, Outcome, give_up};
use crate::build::Failure;
use crate::model::{Origin, Problem, Project, Report, Source};
use crate::pipeline::{self, Need};
use crate::report::authoring;
use crate::report::console::write_data;
use crate::report::progress::Progress;
use crate::run::{Mode, Pool};
use crate::support::files::{explain, write_if_changed};
use crate::support::paths;
use crate::support::units::show_size;

const HELP: &str = "\
Rust's `mod` files and the local includes of C and C++ are put into the file, which is then compiled alone.

Example:
  judge bundle dice > submit.rs";

/// Print a solution as one file to submit
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// A problem, for its main solution, or the path of a solution [default: that of the current folder]
    problem: Option<String>,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let console = context.console.on_stderr();
    let plan = crate::formats::load_one(&context.select(args.problem.as_slice()))?;
    let problem = &plan.problems[0];
    let source = plan.tasks.first().and_then(|task| plan.solution_of(task).source());
    let source =
        source.ok_or_else(|| anyhow!("problems/{}: no solution; add main.rs there", problem.name))?;
    let bundle = source.bundle(plan.project.info())?;

    let progress = Progress::new(&console);
    progress.show("building", 0, 1, &source.label);
    let compiled = compile_alone(&plan.project, problem, source, &bundle.text);
    drop(progress);
    if let Err(failure) = compiled {
        return Ok(give_up(&console, &format!("{}, as one file,", source.label), failure));
    }

    write_data(bundle.text.as_bytes())?;
    let with = if bundle.inlined.is_empty() {
        String::new()
    } else {
        format!(" with {}", authoring::some_of(&bundle.inlined))
    };
    authoring::done(
        &console,
        "bundled",
        &format!("{}{with} ({})", source.label, show_size(bundle.text.len() as u64)),
    );
    if !bundle.crates.is_empty() {
        console.note(&format!("the site has to provide these crates: {}", bundle.crates.join(", ")));
    }
    let check = context.command(&["run", &problem.name, "--solution", "FILE"]);
    authoring::next(&console, &format!("submit it; `{check}` judges a saved copy"));
    Ok(Report::PASSED)
}

/// Builds the text where none of the solution's neighbours can be found.
fn compile_alone(project: &Project, problem: &Problem, source: &Source, text: &str) -> Result<(), Failure> {
    let folder = project.state.join("bundle").join(&blake3::hash(source.label.as_bytes()).to_hex()[..8]);
    let path = folder.join(paths::file_name(&source.path));
    let label = project.label(&path);
    write_if_changed(&path, text.as_bytes())
        .map_err(|error| Failure::Judge(format!("{label}: cannot be written: {}", explain(&error))))?;
    let origin = Origin::Source(Source { path, label, modules: [].into(), ..source.clone() });

    let pool = Pool::new(Some(1), &Cancel::default()).map_err(|error| Failure::Judge(error.to_string()))?;
    pipeline::build(&[(problem, Need::Run(&origin))], &pool, Mode::default(), &mut |_| {})
        .to_run(problem, &origin)
        .map(drop)
}
