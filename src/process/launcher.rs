//! Starting a program and following it to its end, the same on every system.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::facts::RunEvent;
use super::scratch::{Scratch, make_empty};
use super::warm::{Hosts, Warmth};
use super::{Cancel, Captured, Execution, Job, Seen, Stop, system};

/// Runs one program at a time. Dropping it removes its scratch folders.
pub struct Launcher {
    // Declared first, so that the programs are gone before their folder is.
    backend: system::Backend,
    scratch: Scratch,
    hosts: Hosts,
    /// Which programs may run in its hosts.
    pub warmth: Warmth,
    cancel: Cancel,
    spill: Box<[u8]>,
}

/// A program under way. Reading gives its stdout, up to the output limit.
pub struct Running<'a> {
    process: system::Process<'a>,
    cancel: &'a Cancel,
    spill: &'a mut [u8],
    heartbeats: Option<Arc<AtomicU64>>,
    output_left: u64,
    stdout_closed: bool,
    stopped: Option<Stop>,
    stderr: Captured,
    ended: Option<Execution>,
}

/// Lets another thread see whether a run shows signs of life, and end it. Not to be kept past the run.
pub struct Remote {
    heartbeats: Arc<AtomicU64>,
    killer: system::Killer,
}

impl Remote {
    /// Grows while the program prints, computes or waits for a core.
    pub fn heartbeats(&self) -> u64 {
        self.heartbeats.load(Ordering::Relaxed)
    }

    /// The run ends as `Stop::Cancelled`, unless it has ended already.
    pub fn kill(&self) {
        self.killer.kill();
    }
}

impl Launcher {
    pub fn new(cancel: &Cancel) -> io::Result<Self> {
        let scratch = Scratch::new()?;
        let backend = system::Backend::new(&scratch.root)?;
        let hosts = Hosts::new(cancel);
        Ok(Self {
            backend,
            scratch,
            hosts,
            warmth: Warmth::Cold,
            cancel: cancel.clone(),
            spill: vec![0; 64 * 1024].into(),
        })
    }

    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// Where programs run. What one leaves there stays until the next starts.
    pub fn run_folder(&self) -> &Path {
        &self.scratch.run
    }

    /// A path for a temporary file, outside the folder that programs run in.
    pub fn temp_path(&self, name: &str) -> PathBuf {
        self.scratch.files.join(name)
    }

    /// An empty temporary folder, outside the folder that programs run in.
    pub fn temp_folder(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.temp_path(name);
        make_empty(&folder).map(|()| folder)
    }

    /// From now on, notes the files that programs use. Call it only if `can_observe` holds.
    pub fn observe(&mut self) {
        self.backend.seen.get_or_insert_default();
    }

    /// Returns what the programs have used since `observe`.
    pub fn stop_observing(&mut self) -> Seen {
        self.backend.seen.take().unwrap_or_default()
    }

    /// Returns `None` while runs are observed, since a host cannot say which run used a file.
    pub fn hosts(&mut self) -> Option<&mut Hosts> {
        self.backend.seen.is_none().then_some(&mut self.hosts)
    }

    /// Whether `path` lies in its scratch folders.
    pub fn owns(&self, path: &Path) -> bool {
        path.starts_with(&self.scratch.root)
    }

    pub fn start(&mut self, job: Job) -> io::Result<Running<'_>> {
        make_empty(&self.scratch.run)?;
        for (name, source) in job.files {
            let copy = self.scratch.run.join(name);
            if name.contains(std::path::is_separator) {
                fs::create_dir_all(copy.parent().unwrap_or(&copy))?;
            }
            fs::copy(source, copy)?;
        }
        let output_left = job.limits.output;
        Ok(Running {
            process: self.backend.start(job, &self.scratch.run)?,
            cancel: &self.cancel,
            spill: &mut self.spill,
            heartbeats: None,
            output_left,
            stdout_closed: false,
            stopped: None,
            stderr: Captured::default(),
            ended: None,
        })
    }

    /// Runs a program to its end, copying its stdout.
    pub fn run(&mut self, job: Job, stdout: &mut dyn Write) -> io::Result<Execution> {
        let mut running = self.start(job)?;
        running.copy_to(stdout)?;
        running.finish()
    }
}

impl Running<'_> {
    pub fn remote(&mut self) -> io::Result<Remote> {
        Ok(Remote {
            heartbeats: self.heartbeats.get_or_insert_default().clone(),
            killer: self.process.killer()?,
        })
    }

    /// Keeps this many bytes of each end of stderr. Call it before anything is read.
    pub fn keep_of_stderr(&mut self, bytes: usize) {
        self.stderr = Captured::keeping(bytes);
    }

    pub fn copy_to(&mut self, sink: &mut dyn Write) -> io::Result<()> {
        let buffer = std::mem::take(&mut self.spill);
        let copied = loop {
            match self.read(buffer).and_then(|count| sink.write_all(&buffer[..count]).map(|()| count)) {
                Ok(1..) => {}
                end => break end.map(drop),
            }
        };
        self.spill = buffer;
        copied
    }

    /// Drops the rest of stdout, and returns how much of the output limit is unused.
    pub fn drain(&mut self) -> io::Result<u64> {
        self.copy_to(&mut io::sink()).map(|()| self.output_left)
    }

    /// Waits for the end. Output that was not read is dropped, but still counts against the limit.
    pub fn finish(mut self) -> io::Result<Execution> {
        let buffer = std::mem::take(&mut self.spill);
        loop {
            if let Some(execution) = self.ended.take() {
                // Output past the limit may be read only after the program has ended by itself.
                let stopped = self.stopped.filter(|&stop| stop == Stop::Output);
                return Ok(Execution {
                    stopped: stopped.or(execution.stopped),
                    stderr: self.stderr,
                    ..execution
                });
            }
            self.step(buffer)?;
        }
    }

    /// Handles one event, and returns how many bytes of stdout it put into `buffer`.
    fn step(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.cancel.is_set() {
            self.stop(Stop::Cancelled);
        }
        let event = self.process.next(buffer)?;
        if let (Some(heartbeats), RunEvent::Stdout(_) | RunEvent::Busy) = (&self.heartbeats, &event) {
            heartbeats.fetch_add(1, Ordering::Relaxed);
        }
        match event {
            RunEvent::Stdout(count) => {
                let allowed = self.output_left.min(count as u64);
                self.output_left -= allowed;
                if allowed < count as u64 {
                    self.stop(Stop::Output);
                }
                return Ok(allowed as usize);
            }
            RunEvent::Stderr(count) => self.stderr.push(&buffer[..count]),
            RunEvent::StdoutClosed => self.stdout_closed = true,
            RunEvent::Busy | RunEvent::Quiet => {}
            RunEvent::Ended(execution) => self.ended = Some(execution),
        }
        Ok(0)
    }

    fn stop(&mut self, reason: Stop) {
        if self.stopped.is_none() {
            self.process.kill();
        }
        if self.stopped.is_none() || reason == Stop::Output {
            self.stopped = Some(reason);
        }
    }
}

impl Read for Running<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !buffer.is_empty() && !self.stdout_closed && self.ended.is_none() {
            if let count @ 1.. = self.step(buffer)? {
                return Ok(count);
            }
        }
        Ok(0)
    }
}
