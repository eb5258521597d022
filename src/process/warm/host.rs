//! The judge's side of one host.

use std::fs::{self, File};
use std::io::{self, PipeReader, Read, Seek, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant};

use super::facts::{HostProgram, WarmJob, WarmMiss, WarmRun};
use crate::scratch::{Scratch, make_empty};
use crate::unix::{Backend, file_in_memory, fits, pipe};
use crate::{Cancel, Captured, End, Execution, Job, Limits};

const LONGEST_START: Duration = Duration::from_secs(10);
/// The judge bounds each run, so the supervisor need not bound the host's time.
const LONGEST_LIFE: Duration = Duration::from_secs(24 * 3600);
const POLL_MS: i32 = 20;
/// Most runs are done by then, and one wake-up brings their output and the reply together.
/// One that fills its pipe stands still for the rest of this time.
const HEAD_START_MS: i32 = 2;
const LONGEST_REPLY: usize = 100;

/// The supervisor and the folder of a host. The next host takes them over, since new ones cost several runs.
pub struct Place {
    // Declared first, so that the host is gone before its folder is.
    backend: Backend,
    scratch: Scratch,
}

pub struct Host {
    place: Place,
    cancel: Cancel,
    /// Shares its position with the host's stdin.
    input: File,
    requests: File,
    /// Stdout, stderr and the replies.
    pipes: [PipeReader; 3],
    buffer: Box<[u8]>,
    most_output: u64,
    pid: libc::pid_t,
    /// Counts the CPU time of all its threads, without its children.
    clock: libc::clockid_t,
    start_cpu: Duration,
    start_memory_kib: u64,
}

/// What a host wrote up to the end of a reply.
#[derive(Default)]
struct Written {
    stdout: Vec<u8>,
    stderr: Captured,
    reply: Vec<u8>,
}

impl Place {
    fn new() -> io::Result<Self> {
        let scratch = Scratch::new()?;
        Ok(Self { backend: Backend::new(&scratch.root)?, scratch })
    }

    /// Leaves no process and no file of the last host.
    fn cleared(mut self) -> io::Result<Self> {
        self.backend.end_detached();
        make_empty(&self.scratch.run).map(|()| self)
    }
}

impl Host {
    pub fn start(program: &HostProgram, spare: Option<Place>, cancel: &Cancel) -> Result<Self, WarmMiss> {
        let mut host = Self::spawn(program, spare, cancel).map_err(|_| WarmMiss::Unfit)?;
        let written = host.listen(Instant::now() + LONGEST_START, None).ok_or(WarmMiss::Unfit)?;
        // What was printed on the way would be missing from every run.
        if !written.stdout.is_empty() {
            return Err(WarmMiss::Unfit);
        }
        let [pid] = written.numbers().ok_or(WarmMiss::Unfit)?;
        host.pid = pid as libc::pid_t;
        host.clock = cpu_clock(host.pid).ok_or(WarmMiss::Unfit)?;
        host.start_cpu = host.cpu().ok_or(WarmMiss::Unfit)?;
        host.start_memory_kib = host.peak_memory_kib().ok_or(WarmMiss::Unfit)?;
        Ok(host)
    }

    /// The host exits once its requests end.
    pub fn end(self) -> Place {
        self.place
    }

    fn spawn(host: &HostProgram, spare: Option<Place>, cancel: &Cancel) -> io::Result<Self> {
        let mut place = spare.map_or_else(Place::new, Place::cleared)?;
        let input = file_in_memory()?;
        let (their_requests, requests) = pipe()?;
        let (stdout, their_stdout) = io::pipe()?;
        let job = Job {
            stdin: Some(their_requests),
            folder: host.folder.as_deref(),
            aside: Some([input.try_clone()?, OwnedFd::from(their_stdout).into()]),
            is_host: true,
            ..Job::new(&host.program, Limits { cpu: LONGEST_LIFE, wall: LONGEST_LIFE, ..host.limits })
        };
        let [Some(replies), Some(stderr)] = place.backend.start(job, &place.scratch.run)?.detach() else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        Ok(Self {
            place,
            cancel: cancel.clone(),
            input,
            requests,
            pipes: [stdout, stderr, replies],
            buffer: vec![0; 64 * 1024].into(),
            most_output: host.limits.output,
            pid: 0,
            clock: 0,
            start_cpu: Duration::ZERO,
            start_memory_kib: 0,
        })
    }

    /// After an error the host must not be used again.
    pub fn run(&mut self, job: &WarmJob) -> Result<WarmRun, WarmMiss> {
        let run = self.try_run(job).ok_or(WarmMiss::Lost)?;
        // The next run would find the file.
        let left_nothing =
            fs::read_dir(&self.place.scratch.run).is_ok_and(|mut entries| entries.next().is_none());
        if left_nothing { Ok(run) } else { Err(WarmMiss::Unfit) }
    }

    fn try_run(&mut self, job: &WarmJob) -> Option<WarmRun> {
        let cpu_before = self.cpu()?;
        let started = Instant::now();
        self.request(job).ok()?;
        let written = self.listen(started + job.most_wall, Some(cpu_before + job.most_host_cpu))?;
        let wall = started.elapsed();
        let [code, child_micros, child_kib, varies] = written.numbers()?;
        let memory_kib =
            if child_kib == 0 { self.peak_memory_kib()? } else { child_kib.max(self.start_memory_kib) };
        let execution = Execution {
            end: End::Exited(code as i32),
            stopped: None,
            cpu: self.cpu()?.checked_sub(cpu_before)? + Duration::from_micros(child_micros),
            wall,
            memory_kib,
            starved: false,
            is_warm: true,
            stderr: written.stderr,
        };
        let run =
            WarmRun { execution, start_cpu: self.start_cpu, stdout: written.stdout, varies: varies != 0 };
        (wall <= job.most_wall).then_some(run)
    }

    fn request(&mut self, job: &WarmJob) -> io::Result<()> {
        self.input.write_all_at(job.input, 0)?;
        self.input.set_len(job.input.len() as u64)?;
        self.input.rewind()?;
        let mut request = vec![if job.is_search { b'S' } else { b'R' }];
        for arg in job.args {
            request.extend(arg.as_bytes());
            request.push(0);
        }
        // A longer one could arrive in pieces, or block the judge.
        if !fits(&self.requests, request.len()) {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        self.requests.write_all(&request)
    }

    /// Reads up to the end of a reply. Returns `None` if the host ends, or passes a limit first.
    fn listen(&mut self, deadline: Instant, last_cpu: Option<Duration>) -> Option<Written> {
        let mut written = Written::default();
        poll([&self.pipes[2]], HEAD_START_MS)?;
        loop {
            // All output was written before the reply, so after that the pipes need only be emptied.
            let has_replied = written.reply.ends_with(b"\n");
            let ready = poll(self.pipes.each_ref(), if has_replied { 0 } else { POLL_MS })?;
            if has_replied && ready == [false; 3] {
                return Some(written);
            }
            for stream in (0..3).filter(|&stream| ready[stream]) {
                let count = self.pipes[stream].read(&mut self.buffer).ok().filter(|&count| count > 0)?;
                let bytes = &self.buffer[..count];
                match stream {
                    0 => written.stdout.extend(bytes),
                    1 => written.stderr.push(bytes),
                    _ => written.reply.extend(bytes),
                }
            }
            let is_long =
                written.stdout.len() as u64 > self.most_output || written.reply.len() > LONGEST_REPLY;
            let is_slow = last_cpu.is_some() && self.cpu() > last_cpu;
            if is_long || is_slow || self.cancel.is_set() || Instant::now() > deadline {
                return None;
            }
        }
    }

    fn cpu(&self) -> Option<Duration> {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the pointer is to a live value.
        let is_known = unsafe { libc::clock_gettime(self.clock, &mut time) == 0 };
        is_known.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }

    fn peak_memory_kib(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid)).ok()?;
        status.split_once("\nVmHWM:")?.1.split_whitespace().next()?.parse().ok()
    }
}

impl Written {
    fn numbers<const N: usize>(&self) -> Option<[u64; N]> {
        let words = str::from_utf8(&self.reply).ok()?.split_whitespace();
        let numbers: Option<Vec<u64>> = words.map(|word| word.parse::<u32>().ok().map(u64::from)).collect();
        numbers?.try_into().ok()
    }
}

/// Returns which pipes can be read.
fn poll<const N: usize>(pipes: [&PipeReader; N], timeout_ms: i32) -> Option<[bool; N]> {
    let mut watched =
        pipes.map(|pipe| libc::pollfd { fd: pipe.as_raw_fd(), events: libc::POLLIN, revents: 0 });
    // SAFETY: the pointer and the count describe `watched`.
    let result = unsafe { libc::poll(watched.as_mut_ptr(), N as libc::nfds_t, timeout_ms) };
    (result >= 0).then(|| watched.map(|watched| watched.revents != 0))
}

fn cpu_clock(pid: libc::pid_t) -> Option<libc::clockid_t> {
    let mut clock = 0;
    // SAFETY: the pointer is to a live value.
    let is_known = unsafe { libc::clock_getcpuclockid(pid, &mut clock) == 0 };
    is_known.then_some(clock)
}
