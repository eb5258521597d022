//! The judge's side: handing a job to the supervisor, and listening to the program and the supervisor at once.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};

use super::calls::checked;
use super::supervisor::SUPERVISOR_FLAG;
use super::wire::{KILL, Reply, Request};
use super::{kernel, signals};
use crate::facts::RunEvent;
use crate::io_error::describe_io_error;
use crate::{Captured, Disturbed, Execution, Job, Seen, Stop};

/// How long a cancellation can go unnoticed.
const POLL_MS: i32 = 20;
/// Most programs are done by then, and one wake-up brings their output and their end together.
/// One that fills its pipe stands still for the rest of this time.
const HEAD_START_MS: i32 = 1;
/// Between a supervisor's last deadline and the judge giving up on it.
const SUPERVISOR_GRACE: Duration = Duration::from_secs(20);

pub struct Backend {
    scratch: PathBuf,
    /// Absent after one was lost, until the next run.
    supervisor: Option<Supervisor>,
    /// Until one is contested.
    may_lease: bool,
    /// Present while runs are observed.
    pub seen: Option<Seen>,
}

struct Supervisor {
    process: Child,
    socket: UnixStream,
}

pub struct Process<'a> {
    supervisor: &'a mut Option<Supervisor>,
    may_lease: &'a mut bool,
    seen: Option<&'a mut Seen>,
    lease: Option<kernel::Lease>,
    /// How often the judge had been resumed when the run began.
    resumed: u32,
    /// Stdout and stderr, until each ends.
    pipes: [Option<PipeReader>; 2],
    /// What the last `poll` said of the pipes and is not dealt with yet.
    ready: [i16; 2],
    head_start: bool,
    reply: Option<Reply>,
    deadline: Instant,
    /// Bytes of stdout since the supervisor's reply.
    backlog: usize,
    enlarged: bool,
}

impl Supervisor {
    fn start(scratch: &Path) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        // This link stays true even when a rebuild replaces the file.
        let link = Path::new("/proc/self/exe");
        let mut command =
            Command::new(if link.exists() { link.to_owned() } else { std::env::current_exe()? });
        command.arg0("judge-supervisor").arg(SUPERVISOR_FLAG).arg(scratch);
        // In a group of its own, so that what kills the judge's group leaves it to clean up.
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
        Ok(Self { process: command.spawn()?, socket })
    }

    fn signal(&self, signal: Signal) {
        // The group's leader is an unreaped child, so its id is still its own.
        let _ = kill_process_group(Pid::from_child(&self.process), signal);
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        // A program may have stopped it.
        self.signal(Signal::CONT);
        let _ = self.process.wait();
    }
}

impl Backend {
    pub fn new(scratch: &Path) -> io::Result<Self> {
        Ok(Self {
            scratch: scratch.to_owned(),
            supervisor: Some(Supervisor::start(scratch)?),
            may_lease: true,
            seen: None,
        })
    }

    /// Ends the program that was detached, and all that it started.
    #[cfg(target_os = "linux")]
    pub fn end_detached(&mut self) {
        end_run(&mut self.supervisor);
    }

    pub fn start(&mut self, job: Job, run_folder: &Path) -> io::Result<Process<'_>> {
        let folder = job.folder.unwrap_or(run_folder);
        let mut strings = Vec::with_capacity(256);
        let words = job.program.words.iter().chain(job.args).map(|word| word.as_os_str());
        for word in [folder.as_os_str()].into_iter().chain(words.clone()) {
            push_string(&mut strings, &[word])?;
        }
        for (name, value) in &job.program.env {
            push_string(&mut strings, &[name.as_ref(), "=".as_ref(), value])?;
        }
        // What a program that is killed leaves there is then removed.
        push_string(&mut strings, &["TMPDIR=".as_ref(), run_folder.as_ref()])?;
        // A runtime may then look for its modules in a way that shows which ones it wants.
        if self.seen.is_some() {
            push_string(&mut strings, &["JUDGE_OBSERVED=1".as_ref()])?;
        }
        let confinement = job.program.confinement.as_ref();
        let mut stdin = job.stdin.map_or_else(|| File::open("/dev/null"), Ok)?;
        let mut lease = None;
        if confinement.is_none() {
            lease = kernel::protect(&mut stdin, self.may_lease && job.is_repeatable, &self.scratch).map_err(
                |error| {
                    io::Error::other(format!("the input cannot be copied: {}", describe_io_error(&error)))
                },
            )?;
        }
        let (stdout, stdout_end) = io::pipe()?;
        let (stderr, stderr_end) = io::pipe()?;
        let mut fds = vec![stdin.as_fd(), stdout_end.as_fd(), stderr_end.as_fd()];
        if let Some(aside) = &job.aside {
            let dialogue: Vec<_> = fds.splice(..2, aside.iter().map(File::as_fd)).collect();
            fds.extend(dialogue);
        }
        let mut ruleset = None;
        if let Some(confinement) = confinement {
            ruleset = Some(kernel::ruleset(confinement, run_folder, &stdin)?);
            push_string(&mut strings, &["HOME=".as_ref(), run_folder.as_ref()])?;
        }
        let confined = confinement.map(|confinement| confinement.processes);
        let request = Request {
            limits: job.limits,
            streams: fds.len(),
            words: words.count(),
            confined,
            observed: self.seen.is_some(),
            is_host: job.is_host,
            strings,
        };
        fds.extend(ruleset.as_ref().map(AsFd::as_fd));
        let supervisor = self.supervisor.take().map_or_else(|| Supervisor::start(&self.scratch), Ok)?;
        let resumed = signals::times_resumed();
        request.send(&supervisor.socket, &fds)?;
        self.supervisor = Some(supervisor);
        Ok(Process {
            supervisor: &mut self.supervisor,
            may_lease: &mut self.may_lease,
            seen: self.seen.as_mut(),
            lease,
            resumed,
            pipes: [Some(stdout), Some(stderr)],
            ready: [0; 2],
            head_start: !job.live,
            reply: None,
            deadline: Instant::now() + job.limits.wall_cutoff() + SUPERVISOR_GRACE,
            backlog: 0,
            enlarged: false,
        })
    }
}

fn push_string(strings: &mut Vec<u8>, parts: &[&OsStr]) -> io::Result<()> {
    for part in parts {
        if part.as_bytes().contains(&0) {
            return Err(io::Error::other("a word of the command holds a NUL byte; remove it"));
        }
        strings.extend(part.as_bytes());
    }
    strings.push(0);
    Ok(())
}

pub struct Killer(UnixStream);

impl Killer {
    pub fn kill(&self) {
        let _ = (&self.0).write_all(&[KILL]);
    }
}

impl Process<'_> {
    pub fn killer(&self) -> io::Result<Killer> {
        self.supervisor.as_ref().ok_or_else(lost_supervisor)?.socket.try_clone().map(Killer)
    }

    /// Lets the program run until `end_detached` or the end of the backend, and returns its stdout and stderr.
    #[cfg(target_os = "linux")]
    pub fn detach(mut self) -> [Option<PipeReader>; 2] {
        let pipes = std::mem::take(&mut self.pipes);
        std::mem::forget(self);
        pipes
    }

    pub fn kill(&mut self) {
        if let (Some(supervisor), None) = (self.supervisor.as_mut(), &self.reply) {
            let _ = supervisor.socket.write_all(&[KILL]);
        }
    }

    /// Waits a moment at most. Not to be called after `RunEvent::Ended`.
    pub fn next(&mut self, buffer: &mut [u8]) -> io::Result<RunEvent> {
        loop {
            // Stderr first, so that the one pipe cannot starve the other.
            for stream in [1, 0] {
                if let Some(event) = self.read_pipe(stream, buffer)? {
                    return Ok(event);
                }
            }
            if self.reply.is_none() {
                if let Some(event) = self.listen()? {
                    return Ok(event);
                }
            } else if self.pipes.iter().all(Option::is_none) || self.poll(-1, true, 0)? == [0; 3] {
                return self.ended();
            }
        }
    }

    fn read_pipe(&mut self, stream: usize, buffer: &mut [u8]) -> io::Result<Option<RunEvent>> {
        let ready = std::mem::take(&mut self.ready[stream]);
        if ready == 0 {
            return Ok(None);
        }
        let Some(pipe) = &mut self.pipes[stream] else { return Ok(None) };
        let count = if ready & libc::POLLIN != 0 { pipe.read(buffer)? } else { 0 };
        if count == 0 {
            self.pipes[stream] = None;
            return Ok((stream == 0).then_some(RunEvent::StdoutClosed));
        }
        if ready & libc::POLLHUP != 0 {
            // With no writer left, a read cannot block, and a short one has emptied the pipe.
            self.ready[stream] = if count < buffer.len() { libc::POLLHUP } else { ready };
        }
        if stream == 1 {
            return Ok(Some(RunEvent::Stderr(count)));
        }
        if self.reply.is_some() {
            self.backlog += count;
        } else if count >= 32 * 1024 && !std::mem::replace(&mut self.enlarged, true) {
            kernel::enlarge(pipe);
        }
        Ok(Some(RunEvent::Stdout(count)))
    }

    fn listen(&mut self) -> io::Result<Option<RunEvent>> {
        let socket = self.supervisor.as_ref().ok_or_else(lost_supervisor)?.socket.as_raw_fd();
        let head_start = std::mem::take(&mut self.head_start);
        let ready = self.poll(socket, !head_start, if head_start { HEAD_START_MS } else { POLL_MS })?;
        if ready[2] != 0 {
            let supervisor = self.supervisor.as_ref().ok_or_else(lost_supervisor)?;
            self.reply = Reply::receive(&supervisor.socket).map_err(|_| lost_supervisor())?;
            return Ok(self.reply.is_none().then_some(RunEvent::Busy));
        }
        if self.lease.as_ref().is_some_and(kernel::Lease::is_contested) {
            self.kill();
        }
        if Instant::now() > self.deadline {
            return Err(lost_supervisor());
        }
        Ok((ready == [0; 3]).then_some(RunEvent::Quiet))
    }

    /// Returns what is ready of stdout, stderr and `socket`. A negative descriptor is left out.
    fn poll(&mut self, socket: i32, with_pipes: bool, timeout_ms: i32) -> io::Result<[i16; 3]> {
        let pipes = self.pipes.each_ref().map(|pipe| pipe.as_ref().map_or(-1, AsRawFd::as_raw_fd));
        let [stdout, stderr] = if with_pipes { pipes } else { [-1; 2] };
        let mut watched =
            [stdout, stderr, socket].map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 });
        // SAFETY: the pointer and the count describe `watched`.
        while let Err(error) = checked(unsafe { libc::poll(watched.as_mut_ptr(), 3, timeout_ms) }) {
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        self.ready = [watched[0].revents, watched[1].revents];
        Ok(watched.map(|watched| watched.revents))
    }

    fn ended(&mut self) -> io::Result<RunEvent> {
        let reply = self.reply.as_ref().ok_or_else(lost_supervisor)?;
        if reply.errno != 0 {
            let cause = describe_io_error(&io::Error::from_raw_os_error(reply.errno));
            let advice = match reply.errno {
                libc::ENOEXEC => "; a script needs a #! line",
                libc::ENOENT => {
                    "; if it is a script, check its #! line and that its lines do not end in CRLF"
                }
                _ => "",
            };
            return Err(io::Error::other(format!("the program did not start: {cause}{advice}")));
        }
        if self.lease.as_ref().is_some_and(kernel::Lease::is_contested) {
            *self.may_lease = false;
            return Err(io::Error::other(Disturbed::InputContested));
        }
        if reply.stopped == Some(Stop::Wall) && signals::times_resumed() != self.resumed {
            return Err(io::Error::other(Disturbed::Suspended));
        }
        // A program that waits on a full pipe waits for the judge.
        let held_up = reply.stopped == Some(Stop::Wall) && self.backlog >= 4096;
        Ok(RunEvent::Ended(Execution {
            end: signals::end_of(reply.status),
            stopped: reply.stopped,
            cpu: reply.cpu,
            wall: reply.wall,
            memory_kib: reply.memory_kib,
            starved: reply.starved || held_up,
            is_warm: false,
            stderr: Captured::default(),
        }))
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        if let Some(seen) = &mut self.seen {
            match &self.reply {
                Some(reply) => seen.add(&reply.seen),
                None => seen.has_gaps = true,
            }
        }
        if self.reply.is_none() {
            end_run(self.supervisor);
        }
    }
}

/// Also takes the reply off the socket, where it would be read as that of the next run.
fn end_run(slot: &mut Option<Supervisor>) {
    let Some(supervisor) = slot else { return };
    let _ = supervisor.socket.write_all(&[KILL]);
    let _ = supervisor.socket.set_read_timeout(Some(SUPERVISOR_GRACE));
    let error = loop {
        match Reply::receive(&supervisor.socket) {
            Ok(Some(_)) => return,
            Ok(None) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => break error,
        }
    };
    // One that has died is still ending what the program left. One that is stuck never will.
    if error.kind() == io::ErrorKind::WouldBlock {
        supervisor.signal(Signal::KILL);
    }
    *slot = None;
}

fn lost_supervisor() -> io::Error {
    io::Error::other("the process that watches the program was killed or stopped; run again")
}
