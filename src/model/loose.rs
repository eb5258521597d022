//! What only a source that is judged where it lies has.

use std::collections::HashMap;
use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub struct Loose {
    /// The folders in which a change can give it other cases or limits.
    pub places: Vec<PathBuf>,
    /// The other file that holds some of its cases, as users see it. Those are run from copies.
    pub kept_in: Option<String>,
    /// Files around it with an answer's name, each with the reason why it is not used as an answer.
    pub no_answers: HashMap<PathBuf, String>,
    /// The names of the cases that may be another problem's. It is not blamed if it fails just all of these.
    pub guessed_cases: Vec<String>,
    /// Its expected files that an editor's task may have written.
    pub editor_outputs: Vec<PathBuf>,
    /// The `.txt` inputs beside it that have no answer. People keep those to try things.
    pub scratch_inputs: Vec<PathBuf>,
    /// The helpers beside it that are not its own, each with its role.
    pub unowned_helpers: Vec<(&'static str, PathBuf)>,
    /// The first of the sources with which it shares a case, unless it is that one.
    pub approach_to: Option<String>,
    pub earlier_attempt: Option<EarlierAttempt>,
    /// Where its settings, page and helpers are written.
    pub own_folder: PathBuf,
    /// Why it cannot be judged, and the next step.
    pub obstacle: Option<&'static str>,
}

/// The source whose material a later one is named after and gets, for as long as that has no cases of its own.
#[derive(Clone, Debug)]
pub struct EarlierAttempt {
    pub source: PathBuf,
    /// New cases go here. One in the later source's own folder would take the shared ones from it.
    pub cases_folder: PathBuf,
}
