//! The live processes of a run and what they use, as libproc shows them.
//!
//! They are the program's process group and all that descends from it. A process that has been seen once stays
//! known wherever it goes. One that leaves the group and loses its parent between two looks is missed.

use std::time::{Duration, Instant};

use libc::pid_t;

use super::libproc::{self, Usage};
use crate::unix::usage::{Activity, Sample};

pub struct Tree {
    /// Absent before the first run.
    main: Option<pid_t>,
    /// Parents come before their children, so that time which moves to a parent is never counted twice.
    members: Vec<Member>,
    /// The CPU time last seen of members that have gone since.
    gone_cpu: Duration,
    last_activity: Instant,
}

struct Member {
    pid: pid_t,
    now: Usage,
    /// When the activity was last asked for.
    before: Usage,
}

impl Tree {
    pub fn new() -> Self {
        Self { main: None, members: Vec::new(), gone_cpu: Duration::ZERO, last_activity: Instant::now() }
    }

    pub fn begin(&mut self, main: pid_t) {
        *self = Self { main: Some(main), ..Self::new() };
        self.add([main]);
    }

    /// Every process of the run that can be found now.
    pub fn members(&mut self) -> impl Iterator<Item = pid_t> {
        self.look();
        self.living().map(|member| member.pid)
    }

    /// Whether a process is left that is not below the supervisor.
    pub fn has_strays(&mut self) -> bool {
        self.members().next().is_some()
    }

    /// `reaped` is the CPU time that the supervisor has collected.
    pub fn sample(&mut self, reaped: Duration, _peak_kib: u64, _limit_kib: u64) -> Sample {
        self.look();
        let own: Duration = self.members.iter().map(|member| member.now.cpu).sum();
        let children: Duration = self.members.iter().map(|member| member.now.children_cpu).sum();
        Sample {
            // The second sum covers orphans, whose time goes to `launchd`.
            cpu: (reaped + own + children).max(own + self.gone_cpu),
            memory_kib: self.living().map(|member| member.now.bytes).sum::<u64>() / 1024,
        }
    }

    pub fn activity(&mut self) -> Activity {
        let passed = std::mem::replace(&mut self.last_activity, Instant::now()).elapsed();
        let runnable = self.living().any(|member| libproc::is_runnable(member.pid));
        let mut activity = Activity { ran: Duration::ZERO, waited: Duration::ZERO, runnable };
        for Member { now, before, .. } in &mut self.members {
            let ran = now.cpu.saturating_sub(before.cpu);
            let waited = now.runnable.saturating_sub(before.runnable).saturating_sub(ran);
            activity.ran += ran;
            // The waits of threads come added up, and no one of them is longer than the time that passed.
            activity.waited = activity.waited.max(waited.min(passed));
            *before = *now;
        }
        activity
    }

    fn living(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| !member.now.ended)
    }

    fn look(&mut self) {
        self.members.retain_mut(|member| {
            let now = libproc::usage(member.pid).filter(|now| now.born == member.now.born);
            match now {
                Some(now) => member.now = now,
                None => self.gone_cpu += member.now.cpu,
            }
            now.is_some()
        });
        let searched = self.add_descendants(0);
        self.add(self.main.map(libproc::group).unwrap_or_default());
        self.add_descendants(searched);
    }

    /// Of the members from `next` on. Returns how many members there are then.
    fn add_descendants(&mut self, mut next: usize) -> usize {
        while let Some(member) = self.members.get(next) {
            self.add(libproc::children(member.pid));
            next += 1;
        }
        next
    }

    fn add(&mut self, pids: impl IntoIterator<Item = pid_t>) {
        for pid in pids {
            if self.members.iter().all(|member| member.pid != pid) {
                let found = libproc::usage(pid).map(|now| Member { pid, now, before: Usage::default() });
                self.members.extend(found);
            }
        }
    }
}
