//! The watch over one run: limits while it lasts, and nothing left when it ends.

use std::collections::HashMap;
use std::io;
use std::os::windows::io::OwnedHandle;
use std::path::PathBuf;
use std::process::Child;
use std::sync::Arc;
use std::time::{Duration, Instant};

use walkdir::{DirEntry, WalkDir};
use windows_sys::Win32::Foundation::{FILETIME, STATUS_CONTROL_C_EXIT};
use windows_sys::Win32::System::Threading::GetSystemTimes;

use super::status::{KILLED, end_of};
use super::tree::{Tree, ends_within, resident};
use crate::{Captured, CrashKind, End, Execution, Limits, Stop, interruption};

/// How often time and memory are looked at.
const TICK: Duration = Duration::from_millis(10);
/// How often the machine's load and the program's files are looked at.
const BEAT: Duration = Duration::from_millis(100);
/// A process that does not die, as in a stuck driver, is given up on after this long.
const LONGEST_SWEEP: Duration = Duration::from_secs(5);

pub struct Watch {
    tree: Arc<Tree>,
    main: Child,
    limits: Limits,
    files: OutputFiles,
    started: Instant,
    members: HashMap<usize, OwnedHandle>,
    memory: u64,
    last: Beat,
    waited_for_core: Duration,
    /// For how long no core of the machine was free.
    crowded: Duration,
}

/// The files that are held to the size limit, which the system cannot enforce.
pub struct OutputFiles {
    pub folder: Option<PathBuf>,
    /// Laid there by the judge, so not of the program's making.
    pub given: Vec<PathBuf>,
}

#[derive(Default)]
struct Beat {
    wall: Duration,
    cpu: Duration,
    machine_idle: Duration,
}

impl Watch {
    pub fn new(tree: Arc<Tree>, main: Child, limits: Limits, files: OutputFiles) -> Self {
        Self {
            tree,
            main,
            limits,
            files,
            started: Instant::now(),
            members: HashMap::new(),
            memory: 0,
            last: Beat { machine_idle: machine_idle(), ..Beat::default() },
            waited_for_core: Duration::ZERO,
            crowded: Duration::ZERO,
        }
    }

    /// Follows the program to its end, and ends all that it started. `busy` is told of signs of life.
    pub fn follow(mut self, busy: impl Fn()) -> io::Result<Execution> {
        let mut stopped = None;
        while stopped.is_none() && !ends_within(&self.main, TICK) {
            stopped = self.broken_limit(&busy)?;
        }
        let wall = self.started.elapsed();
        self.sweep()?;
        self.measure_memory();
        let (cpu, _) = self.tree.account()?;
        let code = self.main.try_wait()?.and_then(|status| status.code()).unwrap_or(KILLED);
        // Ctrl-Break reaches programs as well as the judge.
        let cancelled = code == KILLED || (code == STATUS_CONTROL_C_EXIT && interruption().is_some());
        let (end, stopped) = if self.wrote_too_much() {
            (End::Crashed { name: "the judge", kind: CrashKind::FileTooLarge }, None)
        } else {
            (end_of(code), stopped.or(cancelled.then_some(Stop::Cancelled)))
        };
        Ok(Execution {
            end,
            stopped,
            cpu,
            wall,
            memory_kib: self.memory / 1024,
            starved: self.crowded + cpu > wall / 10,
            is_warm: false,
            stderr: Captured::default(),
        })
    }

    fn broken_limit(&mut self, busy: impl Fn()) -> io::Result<Option<Stop>> {
        self.tree.find_members(&mut self.members);
        self.measure_memory();
        let (cpu, _) = self.tree.account()?;
        let wall = self.started.elapsed();
        if self.memory / 1024 * 1024 > self.limits.memory {
            return Ok(Some(Stop::Memory));
        }
        if cpu > self.limits.cpu_cutoff() {
            return Ok(Some(Stop::Cpu));
        }
        if wall - self.last.wall < BEAT {
            return Ok(None);
        }
        if self.computed_since_last(Beat { wall, cpu, machine_idle: machine_idle() }) {
            busy();
        }
        if self.wrote_too_much() {
            return Ok(Some(Stop::Output));
        }
        Ok(self.limits.is_overdue(wall, self.waited_for_core).then_some(Stop::Wall))
    }

    /// Windows does not say how long a thread waited for a core. A program that ran a little while no core
    /// was free is taken to have waited for the rest of the time.
    fn computed_since_last(&mut self, now: Beat) -> bool {
        let passed = now.wall - self.last.wall;
        let ran = now.cpu.saturating_sub(self.last.cpu);
        if now.machine_idle.saturating_sub(self.last.machine_idle) < passed / 4 {
            self.crowded += passed;
            if !ran.is_zero() {
                self.waited_for_core += passed.saturating_sub(ran);
            }
        }
        self.last = now;
        !ran.is_zero()
    }

    fn measure_memory(&mut self) {
        let mut together = 0;
        let mut peak = resident(&self.main).1;
        self.members.retain(|_, member| {
            // Asked first, so that the peak of one that has ended is its final one.
            let ended = ends_within(member, Duration::ZERO);
            let (now, most) = resident(member);
            together += if ended { 0 } else { now };
            peak = peak.max(most);
            !ended
        });
        self.memory = self.memory.max(together).max(peak);
    }

    fn wrote_too_much(&self) -> bool {
        let OutputFiles { folder, given } = &self.files;
        let all = folder.iter().flat_map(WalkDir::new).flatten().map(DirEntry::into_path);
        let mut made = all.filter(|path| !given.contains(path));
        // A folder's listing lags behind a file that is open, so each file is asked itself.
        made.any(|path| {
            path.metadata().is_ok_and(|file| file.is_file() && file.len() > self.limits.file_size)
        })
    }

    /// Waits as well as kills: a folder cannot be removed while a dying process is in it.
    fn sweep(&mut self) -> io::Result<()> {
        let began = Instant::now();
        let left = || LONGEST_SWEEP.saturating_sub(began.elapsed());
        while self.tree.account()?.1 && !left().is_zero() {
            self.tree.find_members(&mut self.members);
            self.tree.kill();
            self.members.values().for_each(|member| _ = ends_within(member, left()));
            std::thread::yield_now();
        }
        ends_within(&self.main, left());
        Ok(())
    }
}

/// Of all cores together, since the machine started.
fn machine_idle() -> Duration {
    let [mut idle, mut kernel, mut user] = [FILETIME::default(); 3];
    // SAFETY: the pointers are to live values.
    unsafe { GetSystemTimes(&mut idle, &mut kernel, &mut user) };
    Duration::from_micros((u64::from(idle.dwHighDateTime) << 32 | u64::from(idle.dwLowDateTime)) / 10)
}
