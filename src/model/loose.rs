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
    /// The source whose cases it gets for as long as it has none of its own, as users see it.
    pub earlier_attempt: Option<String>,
    /// The cases folder of that source. A case saved in its own folder would take the shared ones from it.
    pub shared_folder: Option<PathBuf>,
    /// Where its settings, page and helpers are written.
    pub own_folder: PathBuf,
    /// Why it cannot be judged, and the next step.
    pub obstacle: Option<&'static str>,
}
