//! `judge listen`: problems from the Competitive Companion browser extension.

use std::collections::HashMap;

use super::context::{Context, Outcome};
use super::receiving::Receiving;
use crate::authoring::companion::Message;
use crate::authoring::companion::server::{self, Arrival};
use crate::authoring::problem::language_for;
use crate::model::Report;
use crate::report::authoring;
use crate::support::error::Result;
use crate::support::text::clip;

const HELP: &str = "\
Open a problem or a contest in your browser, and press the green plus button of the extension. If you send a \
problem again, your solution is not changed.

Example:
  judge listen --lang cpp";

/// Receive problems from the browser (Competitive Companion)
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// The port to listen on; 0 means any free port [default: 10043, or another port of the extension]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The language of the new solutions [default: the same as for `judge new`]
    #[arg(long, value_name = "ID")]
    lang: Option<String>,
    /// Stop after one problem, or one whole contest
    #[arg(long)]
    once: bool,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let console = &context.console;
    language_for(&crate::formats::project_at(&context.start)?, args.lang.as_deref())?;
    let (port, arrivals) = server::start(args.port)?;
    console.say(&format!(
        "Listening on 127.0.0.1:{port}. Press Competitive Companion's green plus; Ctrl-C stops."
    ));
    if !server::is_usual_port(port) {
        console.note(&format!("add {port} to the custom ports in the extension's options"));
    }

    let mut code = Report::PASSED;
    let mut batches: HashMap<String, usize> = HashMap::new();
    for arrival in arrivals {
        let (message, reply) = match arrival {
            Arrival::Problem(message, reply) => (message, reply),
            Arrival::Refused(reason) => {
                console.error(format!("refused a request: {}", clip(&reason, 300)));
                continue;
            }
        };
        let is_last = message.batch.as_ref().is_none_or(|batch| {
            let arrived = batches.entry(batch.id.clone()).or_default();
            *arrived += 1;
            *arrived >= batch.size
        });
        let outcome = save(context, args, &message, is_last);
        if let Err(error) = &outcome {
            console.error(format!("{} was not saved: {error}", message.name));
            code = Report::INCOMPLETE;
        }
        reply.send(outcome.is_ok());
        if args.once && is_last {
            break;
        }
    }
    Ok(code)
}

fn save(context: &Context, args: &Args, message: &Message, is_last: bool) -> Result<()> {
    let received = Receiving { port: args.port, lang: args.lang.clone() }.save(context, message)?;

    let console = &context.console;
    let problem = &received.problem;
    let solution = problem.solutions.first().map_or(problem.name.as_str(), |solution| solution.label());
    authoring::done(
        console,
        if received.known { "kept" } else { "created" },
        &format!("{solution} for {}", message.name),
    );
    authoring::added(console, &problem.project.label(&problem.cases_folder), &received.added);
    if is_last {
        let is_contest = message.batch.as_ref().is_some_and(|batch| batch.size > 1);
        let group = match problem.name.rsplit_once('/') {
            Some((group, _)) if is_contest => group,
            _ => &problem.name,
        };
        authoring::next(console, &format!("`{}` judges on every save", context.command(&["watch", group])));
    }
    Ok(())
}
