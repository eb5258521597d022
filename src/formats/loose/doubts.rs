//! Finds the cases that a source does not get only because one other source is there.
//!
//! Adding that other source would hide a failure on such a case, so the case has to be named.

use std::collections::HashSet;
use std::path::PathBuf;

use super::owners::Owners;

/// Cases, and the sources that do not get them although they may be theirs.
pub struct Doubt {
    pub inputs: Vec<PathBuf>,
    pub sources: HashSet<PathBuf>,
}

pub fn find(owners: &Owners) -> Vec<Doubt> {
    let material = &owners.material;
    let unnamed = material.unnamed_inputs();
    let waiting: HashSet<_> = material.waiting_files.iter().chain(&material.waiting_in_folders).collect();
    let unowned: HashSet<_> = unnamed.iter().chain(waiting.iter().copied()).collect();
    if unowned.is_empty() {
        return Vec::new();
    }
    let mut doubts = Vec::new();
    // The only source with cases of its own gets the unnamed ones too, until there is a second.
    for stem in owners.only_stems_with_cases(2) {
        let smaller = owners.without(stem);
        let mut inputs = smaller.material.unnamed_inputs();
        inputs.retain(|input| unowned.contains(input));
        let sources = sources_left_out(owners, |other| smaller.gets_unnamed(other) == Some(true));
        doubts.push(Doubt { inputs, sources });
    }
    // `a_new` gets `b.in` until there is an `a`, whose `a.in` shows that cases are named after their sources.
    for stem in owners.only_stems_with_cases(1) {
        let sources = later_attempts(owners, stem);
        if !sources.is_empty() {
            let mut inputs = owners.without(stem).material.unnamed_inputs();
            inputs.retain(|input| waiting.contains(input));
            doubts.push(Doubt { inputs, sources });
        }
    }
    // `a_new` gets the unnamed cases until there is an `a` with cases.
    let sources = sources_left_out(owners, |stem| owners.earlier_attempt(stem).is_some());
    doubts.push(Doubt { inputs: unnamed, sources });
    doubts
}

/// The solutions that do not get the unnamed cases, and for whose stem `would_get_them` holds.
fn sources_left_out(owners: &Owners, would_get_them: impl Fn(&str) -> bool) -> HashSet<PathBuf> {
    let mut left_out = HashSet::new();
    for (stem, sources) in &owners.folder.sources {
        if owners.gets_unnamed(stem) == Some(false) && would_get_them(stem) {
            left_out.extend(sources.iter().cloned());
        }
    }
    left_out
}

/// The solutions that have no cases of their own, and get those of `first`.
fn later_attempts(owners: &Owners, first: &str) -> HashSet<PathBuf> {
    let mut attempts = HashSet::new();
    for (stem, sources) in &owners.folder.sources {
        if !owners.is_tool(stem) && owners.earlier_attempt(stem) == Some(first) {
            attempts.extend(sources.iter().cloned());
        }
    }
    attempts
}
