//! What macOS tells of another process, in plain units.

use std::ffi::c_int;
use std::sync::LazyLock;
use std::time::Duration;

use libc::pid_t;

/// `PROC_PGRP_ONLY` and `PROC_PPID_ONLY` of `<sys/proc_info.h>`.
const BY_GROUP: u32 = 2;
const BY_PARENT: u32 = 6;
const MOST_LISTED: usize = 4096;

unsafe extern "C" {
    fn mach_timebase_info(ratio: *mut [u32; 2]) -> c_int;
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Tells a process from a later one with the same id.
    pub born: u64,
    /// It only waits to be reaped.
    pub ended: bool,
    pub cpu: Duration,
    /// Of the children that it has reaped.
    pub children_cpu: Duration,
    /// On a core or waiting for one, of all its threads together.
    pub runnable: Duration,
    /// The memory that is its own, compressed or not.
    pub bytes: u64,
}

pub fn usage(pid: pid_t) -> Option<Usage> {
    // SAFETY: all zeros is a valid value, and the pointer is to the version of the structure that is named.
    let (result, info) = unsafe {
        let mut info: libc::rusage_info_v4 = std::mem::zeroed();
        (libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V4, (&raw mut info).cast()), info)
    };
    (result == 0).then(|| Usage {
        born: info.ri_proc_start_abstime,
        ended: info.ri_proc_exit_abstime != 0,
        cpu: time(info.ri_user_time + info.ri_system_time),
        children_cpu: time(info.ri_child_user_time + info.ri_child_system_time),
        runnable: time(info.ri_runnable_time),
        bytes: info.ri_phys_footprint,
    })
}

/// Whether one of its threads is on a core or waits for one.
pub fn is_runnable(pid: pid_t) -> bool {
    // SAFETY: all zeros is a valid value, and the pointer and the size describe it.
    unsafe {
        let mut info: libc::proc_taskinfo = std::mem::zeroed();
        libc::proc_pidinfo(
            pid,
            libc::PROC_PIDTASKINFO,
            0,
            (&raw mut info).cast(),
            size_of_val(&info) as c_int,
        );
        info.pti_numrunning > 0
    }
}

pub fn group(leader: pid_t) -> Vec<pid_t> {
    listed(BY_GROUP, leader)
}

pub fn children(parent: pid_t) -> Vec<pid_t> {
    listed(BY_PARENT, parent)
}

fn listed(by: u32, id: pid_t) -> Vec<pid_t> {
    let mut pids: [pid_t; MOST_LISTED] = [0; MOST_LISTED];
    // SAFETY: the pointer and the size describe `pids`.
    let bytes =
        unsafe { libc::proc_listpids(by, id as u32, pids.as_mut_ptr().cast(), size_of_val(&pids) as c_int) };
    let count = bytes.max(0) as usize / size_of::<pid_t>();
    // To `kill`, 0 would mean the supervisor's own group.
    pids.iter().take(count).copied().filter(|&pid| pid > 0).collect()
}

/// The kernel counts in ticks of its clock, which are nanoseconds on Intel but not on Apple silicon.
fn time(ticks: u64) -> Duration {
    static RATIO: LazyLock<[u32; 2]> = LazyLock::new(|| {
        let mut ratio = [1, 1];
        // SAFETY: the structure is two 32-bit numbers, a numerator and a denominator.
        unsafe { mach_timebase_info(&mut ratio) };
        ratio
    });
    Duration::from_nanos(ticks) * RATIO[0] / RATIO[1].max(1)
}
