//! Asks a problem's validators about an input.

use crate::model::{Case, CaseResult};
use crate::run::{Helper, Worker};
use crate::support::files::explain;
use crate::support::text::clip;

/// What the first validator that does not accept the input has to say.
pub fn objection(worker: &mut Worker, validators: &[Helper], case: &Case) -> Option<String> {
    validators.iter().enumerate().find_map(|(position, validator)| {
        let args = case
            .options
            .as_ref()
            .and_then(|options| options.validator_args.get(position))
            .map_or(&[][..], Vec::as_slice);
        match worker.launcher().and_then(|launcher| validator.validate(launcher, &case.input, args)) {
            Ok(Ok(decision)) if decision.accepted => None,
            Ok(Ok(decision)) => {
                let why = decision
                    .message
                    .lines()
                    .next()
                    .map_or(String::new(), |line| format!(" ({})", clip(line, 300)));
                Some(format!("invalid by {}{why}; fix the input or the validator", validator.label))
            }
            Ok(Err(failure)) => Some(CaseResult::from(failure).message.unwrap_or_default()),
            Err(error) => Some(format!("{} cannot be run on it: {}", validator.label, explain(&error))),
        }
    })
}
