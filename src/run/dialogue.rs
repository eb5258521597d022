//! Carries words between a solution and an interactor, and notes who finished first.
//!
//! The judge sits between the two. So neither is ever hit by SIGPIPE, and neither sees the end of its input
//! before the judge has seen why, which is what makes the order of events dependable.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Mutex;
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use process::{Cancel, Execution, Remote, Running};

use super::input_pipe::InputPipe;
use super::transcript::{Speaker, Transcript};
use crate::support::locks::{into_inner, lock};

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// An interactor that closes its stdout is usually about to exit. After this long it is taken to be waiting
/// for a solution that reads to the end before it answers.
const CLOSING_TIME: Duration = Duration::from_millis(100);

/// A program under way, and the pipe to its stdin.
pub struct Participant<'a> {
    pub running: Running<'a>,
    pub stdin: File,
}

pub struct Dialogue {
    pub solution: Execution,
    pub interactor: Execution,
    /// The interactor had made up its mind while the solution still ran.
    pub interactor_first: bool,
    /// Both fell silent and idle, and were ended.
    pub stalled: bool,
    pub transcript: Transcript,
}

enum DialogueUpdate {
    /// The interactor has no more to say. Dropping the pipe tells the solution so.
    Closed(InputPipe),
    Ended(Speaker, io::Result<Execution>),
}

/// `accepts` reads the interactor's end: after anything else there is no reason to wait for the solution.
pub fn converse(
    mut solution: Participant,
    mut interactor: Participant,
    transcript: Transcript,
    idle_limit: Duration,
    cancel: &Cancel,
    accepts: impl Fn(&Execution) -> bool,
) -> io::Result<Dialogue> {
    let remotes = [solution.running.remote()?, interactor.running.remote()?];
    let transcript = Mutex::new(transcript);
    let (sender, updates) = channel();
    let mut solution_end = None;
    let mut interactor_end = None;
    let mut interactor_first = false;
    let mut stalled = false;
    std::thread::scope(|scope| {
        let transcript = &transcript;
        let second_sender = sender.clone();
        scope
            .spawn(move || relay(Speaker::Solution, solution.running, interactor.stdin, transcript, &sender));
        scope.spawn(move || {
            relay(Speaker::Interactor, interactor.running, solution.stdin, transcript, &second_sender)
        });
        // The solution's stdin, and the time at which the interactor closed its end of it.
        let mut held: Option<(InputPipe, Instant)> = None;
        let mut heartbeats = 0;
        let mut quiet = Duration::ZERO;
        while solution_end.is_none() || interactor_end.is_none() {
            match updates.recv_timeout(POLL_INTERVAL) {
                Ok(DialogueUpdate::Closed(pipe)) => {
                    let answered = lock(transcript).solution_spoke;
                    interactor_first |= answered && solution_end.is_none();
                    held = Some((pipe, Instant::now()));
                }
                Ok(DialogueUpdate::Ended(Speaker::Solution, end)) => solution_end = Some(end),
                Ok(DialogueUpdate::Ended(Speaker::Interactor, end)) => {
                    interactor_first |= solution_end.is_none();
                    if !end.as_ref().is_ok_and(&accepts) {
                        remotes[0].kill();
                    }
                    interactor_end = Some(end);
                    held = None;
                }
                Err(std::sync::mpsc::RecvTimeoutError::Disconnected) => break,
                Err(_) => {
                    // Counted in polls, not by the clock, so that a judge that was itself held up blames nobody.
                    let now = remotes.iter().map(Remote::heartbeats).sum();
                    quiet = if now == heartbeats { quiet + POLL_INTERVAL } else { Duration::ZERO };
                    heartbeats = now;
                    stalled |= quiet > idle_limit;
                    if stalled || cancel.is_set() {
                        remotes.iter().for_each(Remote::kill);
                    }
                    held.take_if(|(_, since)| since.elapsed() > CLOSING_TIME);
                }
            }
        }
    });
    let (Some(solution), Some(interactor)) = (solution_end, interactor_end) else {
        return Err(io::Error::other(
            "the connection between the solution and the interactor was lost; run again",
        ));
    };
    Ok(Dialogue {
        solution: solution?,
        interactor: interactor?,
        interactor_first,
        stalled,
        transcript: into_inner(transcript),
    })
}

fn relay(
    speaker: Speaker,
    mut running: Running,
    listener: File,
    transcript: &Mutex<Transcript>,
    updates: &Sender<DialogueUpdate>,
) {
    let mut listener = InputPipe::new(listener);
    let mut buffer = vec![0; 64 * 1024];
    while let Ok(count @ 1..) = running.read(&mut buffer) {
        lock(transcript).add(speaker, &buffer[..count]);
        listener.send(&buffer[..count]);
    }
    // The solution's pipe stays open here until its end has been reported.
    let _open = match speaker {
        Speaker::Solution => Some(listener),
        Speaker::Interactor => {
            let _ = updates.send(DialogueUpdate::Closed(listener));
            None
        }
    };
    let _ = updates.send(DialogueUpdate::Ended(speaker, running.finish()));
}
