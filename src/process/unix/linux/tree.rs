//! The live processes of a run and what they use, as `/proc` shows them.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::DirEntryExt;
use std::time::Duration;

use libc::pid_t;

use crate::unix::usage::{Activity, Sample};

pub struct Tree {
    supervisor: pid_t,
    /// Parents come before their children, so that time which moves to a parent is never counted twice.
    members: Vec<Member>,
    /// Processes known to be someone else's, each with its inode, which tells a reused id apart.
    others: HashMap<pid_t, u64>,
    /// The newest process id of the machine at the last search.
    newest: pid_t,
    samples: u32,
    /// The CPU ticks last seen of members that have gone since.
    gone_ticks: u64,
    /// Nanoseconds on a core and waiting for one, by thread, at the last look.
    threads: HashMap<pid_t, [u64; 2]>,
    tick: Duration,
    page_kib: u64,
}

struct Member {
    pid: pid_t,
    stat: Stat,
}

#[derive(Clone, Copy, Default)]
struct Stat {
    runnable: bool,
    parent: pid_t,
    own_ticks: u64,
    children_ticks: u64,
    virtual_size: u64,
    resident_pages: u64,
}

impl Tree {
    pub fn new() -> Self {
        // SAFETY: `sysconf` takes a number.
        let [ticks, page] =
            [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) });
        Self {
            supervisor: std::process::id() as pid_t,
            members: Vec::new(),
            others: HashMap::new(),
            newest: 0,
            samples: 0,
            gone_ticks: 0,
            threads: HashMap::new(),
            tick: Duration::from_secs(1) / ticks.max(1) as u32,
            page_kib: page as u64 / 1024,
        }
    }

    pub fn begin(&mut self, main: pid_t) {
        self.members.clear();
        self.members.push(Member { pid: main, stat: Stat::default() });
        self.threads.clear();
        self.newest = main;
        self.samples = 0;
        self.gone_ticks = 0;
    }

    /// Every process of the run that can be found now.
    pub fn members(&mut self) -> impl Iterator<Item = pid_t> {
        self.refresh();
        self.search();
        self.members.iter().map(|member| member.pid)
    }

    /// Whether a process is left that is not below the supervisor. Here orphans come to it, so none can hide.
    pub fn has_strays(&mut self) -> bool {
        false
    }

    /// `reaped` is the CPU time that the supervisor has collected. Memory is exact only above `peak_kib`.
    pub fn sample(&mut self, reaped: Duration, peak_kib: u64, limit_kib: u64) -> Sample {
        self.refresh();
        self.samples += 1;
        // Most scripts end before the second sample.
        if self.samples > 1 && self.may_have_grown() {
            self.search();
        }
        let sum = |part: fn(&Stat) -> u64| self.members.iter().map(|member| part(&member.stat)).sum::<u64>();
        let own = sum(|stat| stat.own_ticks);
        let children = sum(|stat| stat.children_ticks);
        // The second sum covers children that no parent waited for, whose time the kernel forgets.
        let cpu =
            (reaped + self.tick * (own + children) as u32).max(self.tick * (own + self.gone_ticks) as u32);
        Sample { cpu, memory_kib: self.memory_kib(peak_kib, limit_kib) }
    }

    /// Listing all processes is the costly part, and is needless while none is made. Now and then it is
    /// done anyway, for one that had its id but was not listed yet.
    fn may_have_grown(&mut self) -> bool {
        let newest = read("/proc/loadavg", |text| text.split_whitespace().last()?.parse().ok()).unwrap_or(-1);
        std::mem::replace(&mut self.newest, newest) != newest || self.samples.is_multiple_of(10)
    }

    fn memory_kib(&self, peak_kib: u64, limit_kib: u64) -> u64 {
        let sizes: Vec<u64> = self.members.iter().map(|it| it.stat.resident_pages * self.page_kib).collect();
        let total: u64 = sizes.iter().sum();
        if sizes.len() <= 1 || total <= peak_kib {
            return total;
        }
        // Finding the shares walks every page, which costs a third of a core beside a compiler. Within the limit
        // it is skipped where one process holds nearly all, and otherwise done now and then.
        let largest = sizes.into_iter().max().unwrap_or(0);
        let is_spread = total - largest > (largest / 16).max(8 * 1024);
        if total > limit_kib || is_spread && self.samples % 4 == 1 {
            self.sum_of_shares(peak_kib).max(largest)
        } else {
            largest
        }
    }

    /// The shares are read one after another. If a process starts or ends meanwhile, pages move between shares
    /// and can be counted twice. So a new peak is read again, and the smaller reading of each process counts:
    /// all of those were held together at the moment between the two readings.
    fn sum_of_shares(&self, peak_kib: u64) -> u64 {
        let first: Vec<u64> = self.members.iter().map(|member| self.share_kib(member)).collect();
        let first_total = first.iter().sum();
        if first_total <= peak_kib {
            return first_total;
        }
        self.members.iter().zip(first).map(|(member, share)| share.min(self.share_kib(member))).sum()
    }

    pub fn activity(&mut self) -> Activity {
        let runnable = self.members.iter().any(|member| member.stat.runnable);
        let mut activity = Activity { ran: Duration::ZERO, waited: Duration::ZERO, runnable };
        let before = std::mem::take(&mut self.threads);
        for member in &self.members {
            for (thread, _) in listed(&format!("/proc/{}/task", member.pid)) {
                let Some(now) = read(&format!("/proc/{}/task/{thread}/schedstat", member.pid), |text| {
                    let mut numbers = text.split_whitespace().map(|number| number.parse::<u64>().ok());
                    Some([numbers.next()??, numbers.next()??])
                }) else {
                    continue;
                };
                let old = before.get(&thread).copied().unwrap_or_default();
                activity.ran += Duration::from_nanos(now[0].saturating_sub(old[0]));
                activity.waited = activity.waited.max(Duration::from_nanos(now[1].saturating_sub(old[1])));
                self.threads.insert(thread, now);
            }
        }
        activity
    }

    /// A member's memory, with pages that it shares after a `fork` divided among those who share them.
    fn share_kib(&self, member: &Member) -> u64 {
        let size = |stat: &Stat| (stat.virtual_size, stat.resident_pages);
        // Between `vfork` and `exec` a child has no memory but its parent's.
        if self
            .members
            .iter()
            .any(|parent| parent.pid == member.stat.parent && size(&parent.stat) == size(&member.stat))
        {
            return 0;
        }
        let path = format!("/proc/{}/smaps_rollup", member.pid);
        let share = read(&path, |text| text.split_once("\nPss:")?.1.split_whitespace().next()?.parse().ok());
        // It cannot be read where the process has just ended, or has made itself private.
        share.or_else(|| Some(Stat::of(member.pid)?.resident_pages * self.page_kib)).unwrap_or(0)
    }

    fn refresh(&mut self) {
        self.members.retain_mut(|member| {
            let stat = Stat::of(member.pid);
            match stat {
                Some(stat) => member.stat = stat,
                None => self.gone_ticks += member.stat.own_ticks,
            }
            stat.is_some()
        });
    }

    fn search(&mut self) {
        let known = std::mem::take(&mut self.others);
        let mut unsorted = Vec::new();
        for (pid, inode) in listed("/proc") {
            if pid == self.supervisor || known.get(&pid) == Some(&inode) {
                self.others.insert(pid, inode);
            } else if !self.is_member(pid) {
                unsorted.extend(Stat::of(pid).map(|stat| (Member { pid, stat }, inode)));
            }
        }
        // One whose parent is not placed yet waits for the next round, or for the next search.
        loop {
            let before = unsorted.len();
            unsorted.retain(|&(Member { pid, stat }, inode)| {
                if stat.parent == self.supervisor || self.is_member(stat.parent) {
                    self.members.push(Member { pid, stat });
                } else if stat.parent == 0 || self.others.contains_key(&stat.parent) {
                    self.others.insert(pid, inode);
                } else {
                    return true;
                }
                false
            });
            if unsorted.len() == before {
                return;
            }
        }
    }

    fn is_member(&self, pid: pid_t) -> bool {
        self.members.iter().any(|member| member.pid == pid)
    }
}

impl Stat {
    fn of(pid: pid_t) -> Option<Self> {
        read(&format!("/proc/{pid}/stat"), |text| {
            // The name may hold anything, so fields count from its closing bracket, and by proc(5)'s numbers.
            let fields: Vec<_> = text.rsplit_once(')')?.1.split_whitespace().collect();
            let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
            Some(Self {
                runnable: matches!(*fields.first()?, "R" | "D"),
                parent: field(4)? as pid_t,
                own_ticks: field(14)? + field(15)?,
                children_ticks: field(16)? + field(17)?,
                virtual_size: field(23)?,
                resident_pages: field(24)?,
            })
        })
    }
}

/// The entries of a folder that are named by a number, with their inodes.
fn listed(folder: &str) -> impl Iterator<Item = (pid_t, u64)> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| Some((entry.file_name().to_str()?.parse().ok()?, entry.ino())))
}

fn read<T>(path: &str, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
    let mut buffer = [0; 1024];
    let count = File::open(path).ok()?.read(&mut buffer).ok()?;
    parse(&String::from_utf8_lossy(&buffer[..count]))
}
