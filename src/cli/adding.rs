//! What `add` and `import` share.

use anyhow::{Result, anyhow};

use super::context::{Context, Outcome};
use crate::authoring::cases::Added;
use crate::formats::NoSuchProblem;
use crate::model::{Plan, Report};
use crate::report::authoring;

/// The plan of the one problem that is to get cases.
pub fn receiver(context: &Context, problem: Option<&String>) -> Result<Plan> {
    crate::formats::load_one(&context.select(&Vec::from_iter(problem.cloned()))).map_err(
        |error| match problem {
            Some(name) if error.is::<NoSuchProblem>() => {
                anyhow!("{error}\nto make it, run `{}`", context.command(&["new", name]))
            }
            _ => error,
        },
    )
}

/// Ends a command that has added cases to the problem of `plan`.
pub fn conclude(context: &Context, plan: &Plan, added: &Added) -> Outcome {
    let problem = &plan.problems[0];
    authoring::added(&context.console, &plan.project.label(&problem.cases_folder), added);
    let advice = if added.without_expected > 0 && problem.settings.expected_files {
        format!("`{}` writes the missing expected files", context.command(&["bless", &problem.name]))
    } else {
        format!("`{}` judges it", context.command(&["run", &problem.name]))
    };
    authoring::next(&context.console, &advice);
    Ok(Report::PASSED)
}
