//! `judge bundle`: one file to submit.

use process::Cancel;

use super::building::report_build_failure;
use super::context::{Context, Outcome};
use super::one_problem::main_solution;
use crate::build::Failure;
use crate::config::Site;
use crate::language::{Bundle, Language, Libraries, SearchPath};
use crate::model::{Origin, Problem, Report, Source};
use crate::programs::{self, Need};
use crate::report::console::write_data;
use crate::report::progress::Progress;
use crate::report::{authoring, clipboard};
use crate::run::Pool;
use crate::support::error::Error;
use crate::support::files::write_if_changed;
use crate::support::paths;
use crate::support::text::{count, thousands};
use crate::support::units::show_size;

const HELP: &str = "\
Your own headers, modules and library crates are copied into the file. The judge checks that it compiles.

Examples:
  judge bundle dice > submit.rs
  judge bundle a.cpp --copy";

/// Print a solution as one file to submit
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// A problem (its main solution is used) or a source file [default: the problem in this folder]
    problem: Option<String>,
    /// Copy it to the clipboard instead of printing it
    #[arg(long)]
    copy: bool,
    /// The site that you submit to, for its size limit and its libraries [default: the problem's site]
    #[arg(long, value_name = "ID", value_parser = Site::parse)]
    site: Option<&'static Site>,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let console = context.console.on_stderr();
    let plan = crate::formats::load_one(&context.select(args.problem.as_slice()))?;
    let problem = &plan.problems[0];
    let solution = main_solution(&plan)?;
    let source = solution
        .source()
        .ok_or_else(|| Error::new(format!("{} has no source to bundle", solution.label())))?;
    let mut bundle = source.bundle(problem.project.info(), Libraries::Trimmed)?;

    let progress = Progress::new(&console);
    progress.show("building", 0, 1, &source.label);
    let mut compiled = compile_alone(problem, source, &bundle);
    // A module can matter without being named, through an `impl`.
    if matches!(compiled, Err(Failure::Compile(_))) && bundle.unused_modules > 0 {
        bundle = source.bundle(problem.project.info(), Libraries::Whole)?;
        compiled = compile_alone(problem, source, &bundle);
    }
    drop(progress);
    if let Err(failure) = compiled {
        return Ok(report_build_failure(&console, &format!("{}, as one file,", source.label), failure));
    }

    // The library had to be in the file for the trial, which finds none of the user's folders.
    let site = args.site.unwrap_or(problem.settings.site());
    if site.supplies_ac_library && source.language.id == "cpp" {
        bundle = source.bundle(problem.project.info(), Libraries::WithoutAcLibrary)?;
    }
    let size = bundle.text.len() as u64;
    let mut place = String::new();
    if args.copy {
        place = format!(", {}", clipboard::copy(&bundle.text)?);
    } else {
        write_data(&bundle.text)?;
    }
    let mut done = source.label.clone();
    if !bundle.inlined.is_empty() {
        done += &format!(" with {}", authoring::some_of(&bundle.inlined));
    }
    if bundle.unused_modules > 0 {
        done += &format!(", without {}", count(bundle.unused_modules, "unused module"));
    }
    authoring::done(&console, "bundled", &format!("{done} ({}){place}", show_size(size)));
    if let Some(limit) = site.source_limit.filter(|&limit| size > limit) {
        let [size, limit] = [size, limit].map(thousands);
        console.warn(&format!(
            "it has {size} bytes, and {} takes at most {limit}; remove code that you do not need",
            site.name
        ));
    }
    if !bundle.left_out.is_empty() {
        console.note(&format!("not included, so the site must provide them: {}", bundle.left_out.join(", ")));
    }
    let check = context.command(&["run", &problem.name, "--solution", "FILE"]);
    authoring::next(&console, &format!("submit it; `{check}` judges a saved copy"));
    Ok(Report::PASSED)
}

/// Builds the text where neither the solution's neighbours nor the user's library folders can be found.
fn compile_alone(problem: &Problem, source: &Source, bundle: &Bundle) -> Result<(), Failure> {
    let project = &problem.project;
    let id = blake3::hash(source.path.as_os_str().as_encoded_bytes()).to_hex();
    let path = project.state.join("bundle").join(&id[..8]).join(paths::file_name(&source.path));
    let label = project.label(&path);
    write_if_changed(&path, &bundle.text)
        .map_err(|error| Failure::Judge(Error::unwritable(&label, &error).to_string()))?;
    let language = Language { search: SearchPath::default(), ..Language::clone(&source.language) }.into();
    let origin = Origin::Source(Source { path, label, language, modules: [].into() });

    let pool = Pool::new(Some(1), &Cancel::default()).map_err(|error| Failure::Judge(error.to_string()))?;
    programs::build(&[(problem, Need::Run(&origin))], &pool, &mut |_| {}).to_run(problem, &origin).map(drop)
}
