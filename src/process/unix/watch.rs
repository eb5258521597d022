//! The supervisor's watch over one run: limits while it lasts, and nothing left when it ends.

use std::io::Read;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::ptr::null_mut;
use std::time::{Duration, Instant};

use libc::pid_t;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::kernel::{Gate, MAXRSS_PER_KIB, Tree};
use super::signals;
use super::wire::{Reply, Request, send_busy};
use crate::{Limits, Stop};

/// How often time and memory are looked at near a limit. A program that ends sooner is never looked at.
const TICK: Duration = Duration::from_millis(10);
/// Far from the limits. Each look takes a tenth of a millisecond.
const LONGEST_TICK: Duration = Duration::from_millis(34);
/// For a host, of which only the memory needs a guard.
const HOST_TICK: Duration = Duration::from_millis(100);
/// Faster than a program can fill memory.
const KIB_PER_MS: u64 = 8 * 1024;
/// How often the scheduler's figures are read. That takes opening a file for each thread.
const BEAT: Duration = Duration::from_millis(100);
/// A process that the supervisor may not kill is given up on after this long.
const LONGEST_KILL: Duration = Duration::from_secs(5);

struct Watch<'a> {
    main: pid_t,
    started: Instant,
    tree: &'a mut Tree,
    reply: Reply,
    main_ended: bool,
    /// Of the processes that the supervisor has reaped.
    reaped_cpu: Duration,
    waited_for_core: Duration,
    last_beat: Duration,
}

/// A program that has just been started.
pub struct StartedRun {
    pub main: pid_t,
    pub gate: Option<Gate>,
    pub started: Instant,
    /// The judge has asked for its end already.
    pub cancelled: bool,
}

/// Follows a program to its end, and ends all that it started.
pub fn follow(run: StartedRun, request: &Request, socket: &UnixStream, tree: &mut Tree) -> Reply {
    let limits = &request.limits;
    let [shortest_tick, longest_tick] = if request.is_host { [HOST_TICK; 2] } else { [TICK, LONGEST_TICK] };
    let StartedRun { main, mut gate, started, cancelled } = run;
    tree.begin(main);
    let mut watch = Watch::new(main, started, tree);
    watch.reply.stopped = cancelled.then_some(Stop::Cancelled);
    let mut next_tick = shortest_tick;
    let mut children_left = true;
    let mut anyone_can_ask = true;
    while !watch.main_ended && watch.reply.stopped.is_none() {
        let open_gate = gate.as_ref().filter(|_| anyone_can_ask);
        let descriptors = [Some(socket.as_raw_fd()), open_gate.map(Gate::descriptor)];
        let [judge_spoke, asked] = sleep(descriptors, next_tick.saturating_sub(started.elapsed()));
        if asked && let Some(gate) = &mut gate {
            anyone_can_ask = gate.answer();
        }
        children_left = watch.reap();
        if watch.main_ended {
            break;
        } else if judge_spoke {
            // Either `KILL`, or the judge is gone.
            let _ = { socket }.read(&mut [0]);
            watch.reply.stopped = Some(Stop::Cancelled);
        } else if started.elapsed() >= next_tick {
            watch.reply.stopped = watch.broken_limit(limits, socket);
            next_tick = started.elapsed() + watch.time_to_a_limit(limits).clamp(shortest_tick, longest_tick);
        }
    }
    if children_left || watch.tree.has_strays() {
        // The group first: that one call also catches processes that are forking right now.
        let _ = Pid::from_raw(main).map(|group| kill_process_group(group, Signal::KILL));
        watch.kill_all();
    }
    watch.reply.seen = gate.map(Gate::into_seen).unwrap_or_default();
    let wall = watch.reply.wall;
    // Time on a core counts too: the waits of processes too short-lived to be seen are unknown.
    watch.reply.starved = watch.waited_for_core + watch.reply.cpu > wall / 10;
    watch.reply
}

/// Ends every process that has come to this one as an orphan.
pub fn end_orphans() {
    let mut tree = Tree::new();
    let mut watch = Watch::new(0, Instant::now(), &mut tree);
    if watch.reap() {
        watch.kill_all();
    }
}

impl<'a> Watch<'a> {
    fn new(main: pid_t, started: Instant, tree: &'a mut Tree) -> Self {
        Self {
            main,
            started,
            tree,
            reply: Reply::default(),
            main_ended: false,
            reaped_cpu: Duration::ZERO,
            waited_for_core: Duration::ZERO,
            last_beat: Duration::ZERO,
        }
    }

    /// Collects the children that have ended. Returns whether any are left.
    fn reap(&mut self) -> bool {
        loop {
            let mut status = 0;
            // SAFETY: all zeros is a valid `rusage`, and both pointers are to live values.
            let (pid, usage) = unsafe {
                let mut usage: libc::rusage = std::mem::zeroed();
                (libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage), usage)
            };
            if pid <= 0 {
                return pid == 0;
            }
            let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            self.reaped_cpu += time(usage.ru_utime) + time(usage.ru_stime);
            self.reply.cpu = self.reply.cpu.max(self.reaped_cpu);
            self.reply.memory_kib = self.reply.memory_kib.max(usage.ru_maxrss as u64 / MAXRSS_PER_KIB);
            if pid == self.main {
                self.main_ended = true;
                self.reply.status = status;
                self.reply.wall = self.started.elapsed();
            }
        }
    }

    fn broken_limit(&mut self, limits: &Limits, socket: &UnixStream) -> Option<Stop> {
        let sample = self.tree.sample(self.reaped_cpu, self.reply.memory_kib, limits.memory / 1024);
        self.reply.cpu = self.reply.cpu.max(sample.cpu);
        self.reply.memory_kib = self.reply.memory_kib.max(sample.memory_kib);
        if self.reply.memory_kib * 1024 > limits.memory {
            return Some(Stop::Memory);
        }
        if self.reply.cpu > limits.cpu_cutoff() {
            return Some(Stop::Cpu);
        }
        let wall = self.started.elapsed();
        if wall - self.last_beat < BEAT {
            return None;
        }
        let activity = self.tree.activity();
        self.waited_for_core += activity.waited;
        if activity.runnable || activity.ran + activity.waited > (wall - self.last_beat) / 10 {
            send_busy(socket);
        }
        self.last_beat = wall;
        limits.is_overdue(wall, self.waited_for_core).then_some(Stop::Wall)
    }

    fn time_to_a_limit(&self, limits: &Limits) -> Duration {
        let free_kib = (limits.memory / 1024).saturating_sub(self.reply.memory_kib);
        Duration::from_millis(free_kib / KIB_PER_MS).min(limits.cpu_cutoff().saturating_sub(self.reply.cpu))
    }

    /// Kills and reaps until nothing of the run is left.
    fn kill_all(&mut self) {
        let began = Instant::now();
        loop {
            for member in self.tree.members().filter_map(Pid::from_raw) {
                let _ = kill_process(member, Signal::KILL);
            }
            sleep([], Duration::from_millis(2));
            if !(self.reap() || self.tree.has_strays()) || began.elapsed() > LONGEST_KILL {
                return;
            }
        }
    }
}

/// Sleeps until a child ends, a descriptor can be read, or the time is up. Returns which can be read.
fn sleep<const N: usize>(descriptors: [Option<RawFd>; N], time: Duration) -> [bool; N] {
    let timeout = libc::timespec { tv_sec: time.as_secs() as _, tv_nsec: time.subsec_nanos() as _ };
    let count = descriptors.iter().flatten().max().map_or(0, |highest| highest + 1);
    // SAFETY: all zeros is an empty `fd_set`, the supervisor's few descriptors fit one, and all pointers are to
    // live values.
    unsafe {
        let mut readable: libc::fd_set = std::mem::zeroed();
        descriptors.iter().flatten().for_each(|&fd| libc::FD_SET(fd, &mut readable));
        let any =
            libc::pselect(count, &mut readable, null_mut(), null_mut(), &timeout, &signals::set_of(&[])) > 0;
        descriptors.map(|fd| any && fd.is_some_and(|fd| libc::FD_ISSET(fd, &readable)))
    }
}
