//! What a look at the live processes of a run tells.

use std::time::Duration;

pub struct Sample {
    pub cpu: Duration,
    pub memory_kib: u64,
}

/// What the threads did since the last look.
pub struct Activity {
    pub ran: Duration,
    /// The longest that one thread waited for a core.
    pub waited: Duration,
    pub runnable: bool,
}
