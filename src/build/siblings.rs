//! Lets the toolchain choose which of a source's siblings are built, so that an unused one changes no verdict.
//!
//! The first try has the siblings without `main` that names tie to the source, which is all that most programs need.

use super::archive::link_from_archive;
use super::attempt::Attempts;
use super::missing_names::{is_name_character, missing_names, ways_to_supply};
use super::recipe::Recipe;
use super::request::Failure;
use super::store::Compiled;
use crate::language::{Sibling, SiblingUse};
use crate::support::paths;

/// Bringing siblings back stops after this many compiles. A typo could otherwise try every combination.
const MOST_TRIES: usize = 10;

pub fn compile_with_needed(attempts: &mut Attempts, recipe: &Recipe) -> Result<Compiled, Failure> {
    let has_siblings = !recipe.staged.siblings.is_empty();
    let message = match attempts.compile(recipe) {
        Err(Failure::Compile(message)) if has_siblings && !attempts.ran_out_of_time(recipe) => message,
        done => return done,
    };
    if recipe.request.source.language.definition.links_units {
        link_from_archive(attempts, recipe)
    } else {
        leave_out_blamed(attempts, recipe.clone(), message)
    }
}

/// Leaves out the siblings that the compiler blames, and then brings back those whose names it misses.
fn leave_out_blamed(
    attempts: &mut Attempts,
    mut recipe: Recipe,
    mut message: String,
) -> Result<Compiled, Failure> {
    let mut earlier_messages = Vec::new();
    while set_aside_suspects(&mut recipe.staged.siblings, &message) {
        match attempts.compile(&recipe) {
            Err(Failure::Compile(next)) => earlier_messages.push(std::mem::replace(&mut message, next)),
            done => return done,
        }
    }
    let mut tries_left = MOST_TRIES;
    if !ways_to_supply(&recipe.staged.siblings, &message).is_empty() {
        return bring_back_missed(attempts, &recipe, message, &mut tries_left);
    }
    if missing_names(&message).is_empty()
        && let Some(compiled) = with_fewest_siblings(attempts, recipe.clone(), &mut tries_left)?
    {
        return Ok(compiled);
    }
    // The cause may still lie in a sibling that was left out.
    let left_out: Vec<_> =
        recipe.staged.siblings.iter().filter(|it| it.usage == SiblingUse::LeftOut).collect();
    for earlier in earlier_messages {
        if let Some(sibling) = left_out.iter().find(|sibling| is_blamed(sibling, &earlier)) {
            message += &format!(
                "\n{} was left out, because of these errors:\n{earlier}",
                recipe.sibling_label(sibling)
            );
        }
    }
    Err(Failure::Compile(message))
}

/// Returns whether it changed anything.
fn set_aside_suspects(siblings: &mut [Sibling], message: &str) -> bool {
    let mut changed = false;
    for sibling in siblings.iter_mut() {
        if sibling.usage == SiblingUse::Listed && is_blamed(sibling, message) {
            sibling.usage = if sibling.is_on_source_path { SiblingUse::Offered } else { SiblingUse::LeftOut };
            changed = true;
        }
    }
    if changed {
        return true;
    }
    // Another program, such as `Queue.java`, may hide a standard class without being blamed.
    for sibling in siblings {
        if sibling.usage == SiblingUse::Offered && sibling.has_main {
            sibling.usage = SiblingUse::LeftOut;
            changed = true;
        }
    }
    changed
}

/// Tries each way to supply the missing names. If all fail, the error is that of the likeliest way.
fn bring_back_missed(
    attempts: &mut Attempts,
    recipe: &Recipe,
    message: String,
    tries_left: &mut usize,
) -> Result<Compiled, Failure> {
    let mut first_error = None;
    for positions in ways_to_supply(&recipe.staged.siblings, &message) {
        if *tries_left == 0 || attempts.ran_out_of_time(recipe) {
            break;
        }
        *tries_left -= 1;
        let mut recipe = recipe.clone();
        for position in positions {
            recipe.staged.siblings[position].usage = SiblingUse::Listed;
        }
        match compile_and_bring_back(attempts, &recipe, tries_left) {
            Err(Failure::Compile(error)) => first_error = first_error.or(Some(error)),
            done => return done,
        }
    }
    Err(Failure::Compile(first_error.unwrap_or(message)))
}

fn compile_and_bring_back(
    attempts: &mut Attempts,
    recipe: &Recipe,
    tries_left: &mut usize,
) -> Result<Compiled, Failure> {
    match attempts.compile(recipe) {
        Err(Failure::Compile(message)) => bring_back_missed(attempts, recipe, message, tries_left),
        done => done,
    }
}

/// A sibling's `max` hides the language's own, and the compiler then blames only the source that calls it.
/// So this starts again with no sibling. Returns `None` if that does not help.
fn with_fewest_siblings(
    attempts: &mut Attempts,
    mut recipe: Recipe,
    tries_left: &mut usize,
) -> Result<Option<Compiled>, Failure> {
    let mut changed = false;
    for sibling in &mut recipe.staged.siblings {
        if sibling.usage == SiblingUse::Listed && !sibling.is_on_source_path {
            sibling.usage = SiblingUse::LeftOut;
            changed = true;
        }
    }
    if !changed {
        return Ok(None);
    }
    match compile_and_bring_back(attempts, &recipe, tries_left) {
        Err(Failure::Compile(_)) => Ok(None),
        done => done.map(Some),
    }
}

/// Whether the message has the sibling's file name, other than as the end of a longer name.
fn is_blamed(sibling: &Sibling, message: &str) -> bool {
    let name = paths::file_name(&sibling.path);
    message.match_indices(&name).any(|(start, _)| !message[..start].ends_with(is_name_character))
}
