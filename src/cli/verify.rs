//! `judge verify`: judge contest packages in place.

use process::{Cancel, interruption};

use super::context::{Context, Outcome};
use super::reports::Reports;
use super::run::{Share, Work};
use super::sandbox::require_sandbox_if_wanted;
use crate::formats::Selection;
use crate::model::{Problem, Solution, Stopping};
use crate::pipeline::{self, Options};
use crate::report::terminal::gradebook::show_gradebook;
use crate::report::terminal::package::PackageGrids;
use crate::support::error::Error;
use crate::support::paths;
use crate::support::text::count;

const EXAMPLES: &str = "\
Examples:
  judge verify contest/                      judge every package in a folder
  judge verify sum.zip --solution mine.cpp   judge your own solution on a package
  judge verify sum/submissions/accepted      judge only some submissions of a package";

/// Judge Kattis/ICPC, Polygon or Library Checker packages
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("filters", |arg| arg.value_name("PATH")
    .help("A package (folder or zip), a folder of packages, or submissions in a package [default: the current folder]")))]
#[command(mut_arg("cases", |arg| arg.hide(true)))]
#[command(mut_arg("allow_skips", |arg| arg.help("Let the run pass even if some programs cannot run on this computer")))]
pub struct Args {
    #[command(flatten)]
    pub work: Work,
    #[command(flatten)]
    pub share: Share,
    /// Run every case, even when the result of a submission is already known
    #[arg(long, help_heading = "How to judge")]
    all_cases: bool,
    #[command(flatten)]
    reports: Reports,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let selection = Selection { reports: args.reports.paths(context), ..args.work.selection(context) };
    let named: Vec<_> = selection.filters.iter().map(|path| context.absolute(path.as_ref())).collect();
    let mut guarded = crate::formats::package::guarded_places(&context.start, &named);
    guarded.extend(selection.solutions.clone());
    args.reports.around(context, &guarded, |console| {
        let pool = args.work.judging.pool(&Cancel::default())?;
        let mut plan = crate::formats::load_packages(&selection, || interruption().is_some())?;
        require_sandbox_if_wanted(&plan)?;
        // A teacher wants to know how many cases each student passed.
        if args.all_cases || selection.has_class() {
            for problem in &mut plan.problems {
                problem.package.rules.stopping = Stopping::Never;
            }
        }
        args.share.narrow(&mut plan)?;
        let rerun = |problem: &Problem, solution: &Solution| rerun(context, &args.work, problem, solution);
        let options = Options { one_at_a_time: true, ..args.work.options(&console, &rerun) };
        let mut grids = PackageGrids::new(console);
        let mut report = pipeline::judge(&plan, &pool, options, &mut |event| grids.observe(event));
        drop(grids);
        show_gradebook(console, &report);
        let skipped = report.solutions.iter().filter(|result| result.is_skipped()).count();
        if skipped > 0 && !args.work.choose.allow_skips {
            let programs = count(skipped, "program");
            let advice = "fix the causes shown next to SKIP, or add --allow-skips";
            report.errors.push(Error::new(format!("{programs} could not run here")).advice(advice));
        }
        Ok(report)
    })
}

/// The command that judges just this submission, under the same limit.
fn rerun(context: &Context, work: &Work, problem: &Problem, solution: &Solution) -> String {
    let mut flags = work.judging.flags.clone();
    if problem.package.timing.derivation.is_some() {
        flags.time_limit = Some(problem.settings.time_limit);
    }
    let target = match &problem.package.shown_at {
        Some(package) if solution.stand_in.is_some() => package.clone(),
        _ => problem.project.root.join(solution.label()),
    };
    let mut words = vec!["verify".to_owned()];
    words.extend(Some(paths::label(&context.start, &target)).filter(|path| !path.is_empty()));
    words.extend(work.substitute.words(solution));
    words.extend(flags.words());
    context.command(&words)
}
