//! The keeper's watch over one run: limits while it lasts, and nothing left when it ends.

use std::io::Read;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::ptr::null_mut;
use std::time::{Duration, Instant};

use libc::pid_t;

use super::signals;
use super::tree::Tree;
use super::wire::{Reply, send_busy};
use crate::process::{Limits, Stop};

/// How often time and memory are looked at. A program that ends sooner is never looked at.
const TICK: Duration = Duration::from_millis(10);
/// How often the scheduler's figures are, which cost a file for each thread.
const BEAT: Duration = Duration::from_millis(100);
/// A process that the keeper may not kill is given up on after this long.
const LONGEST_SWEEP: Duration = Duration::from_secs(5);

struct Watch<'a> {
    main: pid_t,
    started: Instant,
    tree: &'a mut Tree,
    reply: Reply,
    main_ended: bool,
    /// Of the processes that the keeper has reaped.
    reaped_cpu: Duration,
    waited_for_core: Duration,
    last_beat: Duration,
}

/// Follows the program `main` to its end, and ends all that it started.
pub fn follow(
    main: pid_t,
    started: Instant,
    limits: &Limits,
    cancelled: bool,
    socket: &UnixStream,
    tree: &mut Tree,
) -> Reply {
    tree.begin(main);
    let mut watch = Watch {
        main,
        started,
        tree,
        reply: Reply { stopped: cancelled.then_some(Stop::Cancelled), ..Reply::default() },
        main_ended: false,
        reaped_cpu: Duration::ZERO,
        waited_for_core: Duration::ZERO,
        last_beat: Duration::ZERO,
    };
    let (mut next_tick, mut children_left) = (TICK, true);
    while !watch.main_ended && watch.reply.stopped.is_none() {
        let judge_spoke = sleep(Some(socket), next_tick.saturating_sub(started.elapsed()));
        children_left = watch.reap();
        if watch.main_ended {
            break;
        } else if judge_spoke {
            // Either `KILL`, or the judge is gone.
            let _ = { socket }.read(&mut [0]);
            watch.reply.stopped = Some(Stop::Cancelled);
        } else if started.elapsed() >= next_tick {
            watch.reply.stopped = watch.broken_limit(limits, socket);
            next_tick = started.elapsed() + TICK;
        }
    }
    if children_left {
        watch.sweep();
    }
    let wall = watch.reply.wall;
    // Time on a core counts too: the waits of processes too short-lived to be seen are unknown.
    watch.reply.starved = watch.waited_for_core + watch.reply.cpu > wall / 10;
    watch.reply
}

impl Watch<'_> {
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
            self.reply.memory_kib = self.reply.memory_kib.max(usage.ru_maxrss as u64);
            if pid == self.main {
                (self.main_ended, self.reply.status, self.reply.wall) =
                    (true, status, self.started.elapsed());
            }
        }
    }

    fn broken_limit(&mut self, limits: &Limits, socket: &UnixStream) -> Option<Stop> {
        let sample = self.tree.sample(self.reaped_cpu, self.reply.memory_kib);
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
        (wall.saturating_sub(self.waited_for_core) > limits.wall || wall > limits.wall_cutoff())
            .then_some(Stop::Wall)
    }

    /// Kills and reaps until the keeper has no children. Orphans come to it, so none can hide.
    fn sweep(&mut self) {
        let began = Instant::now();
        // The group first: that one call also catches processes that are forking right now.
        kill(-self.main);
        loop {
            self.tree.members().for_each(kill);
            sleep(None, Duration::from_millis(2));
            if !self.reap() || began.elapsed() > LONGEST_SWEEP {
                return;
            }
        }
    }
}

fn kill(target: pid_t) {
    // SAFETY: takes two numbers.
    unsafe { libc::kill(target, libc::SIGKILL) };
}

/// Sleeps until a child ends, `socket` can be read, or the time is up. Returns whether it was the socket.
fn sleep(socket: Option<&UnixStream>, time: Duration) -> bool {
    let timeout = libc::timespec { tv_sec: time.as_secs() as _, tv_nsec: time.subsec_nanos() as _ };
    // SAFETY: all zeros is an empty `fd_set`, the socket's descriptor is 0, and all pointers are to live values.
    unsafe {
        let mut readable: libc::fd_set = std::mem::zeroed();
        let count = socket.map_or(0, |socket| {
            libc::FD_SET(socket.as_raw_fd(), &mut readable);
            socket.as_raw_fd() + 1
        });
        libc::pselect(count, &mut readable, null_mut(), null_mut(), &timeout, &signals::set_of(&[])) > 0
    }
}
