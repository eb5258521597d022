//! Starting a job's program, and turning what its three threads see into one stream of events.

use std::fs::File;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::process::Stdio;
use std::ptr::null_mut;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use windows_sys::Win32::Foundation::ERROR_BAD_EXE_FORMAT;
use windows_sys::Win32::Storage::FileSystem::ReadFile;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

use super::calls::{PIPE_SIZE, pipe, sandbox_support};
use super::tree::Tree;
use super::watch::{OutputFiles, Watch};
use crate::facts::RunEvent;
use crate::io_error::describe_io_error;
use crate::{Execution, Job, Seen, Stop};

/// How long a cancellation can go unnoticed.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// Pipes end with the job, unless one was handed to a process outside. That is waited for this long.
const LONGEST_DRAIN: Duration = Duration::from_secs(5);
/// How many pieces of output may wait for the judge before the program does.
const BACKLOG: usize = 4;

pub struct Backend {
    /// No run is observed here.
    pub seen: Option<Seen>,
}

enum Update {
    /// Bytes, and which event tells of them.
    Printed(Vec<u8>, fn(usize) -> RunEvent),
    StdoutClosed,
    Busy,
    Ended(io::Result<Execution>),
}

pub struct Process<'a> {
    _backend: &'a mut Backend,
    tree: Arc<Tree>,
    updates: Receiver<Update>,
    /// What did not fit the caller's buffer.
    rest: Option<Update>,
    /// Held back until the pipes are empty.
    ended: Option<Execution>,
    silence_since_end: Duration,
    /// Pieces of output that were waiting, one behind the other, up to the end.
    backlog: usize,
}

impl Backend {
    pub fn new(_scratch: &Path) -> io::Result<Self> {
        // SAFETY: takes a number. Programs inherit the mode, so a crash or a missing DLL opens no dialog.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        Ok(Self { seen: None })
    }

    pub fn start(&mut self, job: Job, run_folder: &Path) -> io::Result<Process<'_>> {
        if job.program.confinement.is_some() {
            sandbox_support().map_err(io::Error::other)?;
        }
        if job.aside.is_some() {
            return Err(io::Error::other("a CMS interactor needs Unix descriptors; judge it under WSL"));
        }
        let (stdout, stdout_end) = pipe()?;
        let (stderr, stderr_end) = pipe()?;
        let mut command = job.program.command();
        command.args(job.args).env("TMP", run_folder).env("TEMP", run_folder);
        // Microsoft's linkers would share one server, which ends with the job of the first.
        command.env("_MSPDBSRV_ENDPOINT_", run_folder.parent().and_then(Path::file_name).unwrap_or_default());
        command.stdin(job.stdin.map_or_else(Stdio::null, Stdio::from));
        command.stdout(stdout_end).stderr(stderr_end).current_dir(job.folder.unwrap_or(run_folder));
        // In a group of its own it misses Ctrl-C, which would look like a crash.
        let (tree, main) = Tree::start(command, CREATE_NEW_PROCESS_GROUP).map_err(did_not_start)?;
        let tree = Arc::new(tree);
        let (sender, updates) = sync_channel(BACKLOG);
        let files = OutputFiles {
            folder: job.folder.is_none().then(|| run_folder.into()),
            given: job.files.iter().map(|(name, _)| run_folder.join(name)).collect(),
        };
        let watch = Watch::new(tree.clone(), main, job.limits, files);
        // Made first, so that the program is ended if a thread cannot start.
        let process = Process {
            _backend: self,
            tree,
            updates,
            rest: None,
            ended: None,
            silence_since_end: Duration::ZERO,
            backlog: 0,
        };
        in_thread(&sender, move |sender| {
            // Never waits: the limits must be kept while the judge is not listening.
            let end = watch.follow(|| drop(sender.try_send(Update::Busy)));
            drop(sender.send(Update::Ended(end)));
        })?;
        in_thread(&sender, move |sender| forward(stderr, RunEvent::Stderr, sender))?;
        in_thread(&sender, move |sender| {
            forward(stdout, RunEvent::Stdout, sender);
            drop(sender.send(Update::StdoutClosed));
        })?;
        Ok(process)
    }
}

fn did_not_start(error: io::Error) -> io::Error {
    let cause = if error.raw_os_error() == Some(ERROR_BAD_EXE_FORMAT as i32) {
        "it is no Windows program; put a script's interpreter before it".to_owned()
    } else {
        describe_io_error(&error)
    };
    io::Error::other(format!("the program did not start: {cause}"))
}

fn in_thread(
    sender: &SyncSender<Update>,
    work: impl FnOnce(&SyncSender<Update>) + Send + 'static,
) -> io::Result<()> {
    let sender = sender.clone();
    thread::Builder::new().spawn(move || work(&sender)).map(drop)
}

fn forward(pipe: File, event: fn(usize) -> RunEvent, sender: &SyncSender<Update>) {
    let mut buffer = vec![0; PIPE_SIZE];
    while let Some(count) = read_some(&pipe, &mut buffer) {
        if count > 0 && sender.send(Update::Printed(buffer[..count].to_vec(), event)).is_err() {
            return;
        }
    }
}

/// `None` at the end. `Read` would give the same 0 for that and for an empty write, and output would be lost.
fn read_some(pipe: &File, buffer: &mut [u8]) -> Option<usize> {
    let length = buffer.len() as u32;
    let mut count = 0;
    // SAFETY: the handle is open, and the pointer and the length describe `buffer`.
    let read = unsafe { ReadFile(pipe.as_raw_handle(), buffer.as_mut_ptr(), length, &mut count, null_mut()) };
    (read != 0).then_some(count as usize)
}

pub struct Killer(Arc<Tree>);

impl Killer {
    pub fn kill(&self) {
        self.0.kill();
    }
}

impl Process<'_> {
    pub fn killer(&self) -> io::Result<Killer> {
        Ok(Killer(self.tree.clone()))
    }

    pub fn kill(&mut self) {
        self.tree.kill();
    }

    /// Waits a moment at most. Not to be called after `RunEvent::Ended`.
    pub fn next(&mut self, buffer: &mut [u8]) -> io::Result<RunEvent> {
        loop {
            match self.rest.take().map_or_else(|| self.receive(), Ok) {
                Ok(Update::Printed(mut bytes, event)) => {
                    let count = bytes.len().min(buffer.len());
                    buffer[..count].copy_from_slice(&bytes[..count]);
                    self.rest = (count < bytes.len()).then(|| Update::Printed(bytes.split_off(count), event));
                    return Ok(event(count));
                }
                Ok(Update::StdoutClosed) => return Ok(RunEvent::StdoutClosed),
                Ok(Update::Busy) => return Ok(RunEvent::Busy),
                Ok(Update::Ended(end)) => {
                    let mut execution = end?;
                    // A program that waits on a full pipe waits for the judge.
                    execution.starved |= execution.stopped == Some(Stop::Wall) && self.backlog >= BACKLOG;
                    self.ended = Some(execution);
                }
                Err(RecvTimeoutError::Timeout) if self.silence_since_end < LONGEST_DRAIN => {
                    self.silence_since_end +=
                        if self.ended.is_some() { POLL_INTERVAL } else { Duration::ZERO };
                    return Ok(RunEvent::Quiet);
                }
                Err(_) => {
                    let lost = || io::Error::other("the thread that watches the program failed; run again");
                    return self.ended.take().map(RunEvent::Ended).ok_or_else(lost);
                }
            }
        }
    }

    fn receive(&mut self) -> Result<Update, RecvTimeoutError> {
        let waiting = self.updates.try_recv();
        self.backlog = if waiting.is_ok() { self.backlog + 1 } else { 0 };
        waiting.or_else(|_| self.updates.recv_timeout(POLL_INTERVAL))
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        // The next run needs the folder, so this one must be gone.
        self.kill();
        while self.updates.recv_timeout(LONGEST_DRAIN).is_ok() {}
    }
}
