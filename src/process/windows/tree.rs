//! The processes of a run and what they use, as their job object shows them.

use std::collections::HashMap;
use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{RtlNtStatusToDosError, WAIT_TIMEOUT};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, IsProcessInJob, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_INFORMATION, PROCESS_SYNCHRONIZE, PROCESS_VM_READ,
    WaitForSingleObject,
};

use super::calls::checked;
use super::status::KILLED;

const MOST_MEMBERS: usize = 4096;

// `ResumeThread` needs the first thread's handle, which the standard library keeps to itself.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// Dropping it ends them all.
pub struct Tree(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the list.
#[repr(C)]
struct Ids {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_MEMBERS],
}

impl Tree {
    /// Takes the command, so that the ends of pipes that it holds for the program are closed.
    pub fn start(mut command: Command, flags: u32) -> io::Result<(Self, Child)> {
        // SAFETY: both arguments may be null, and the new handle has no other owner.
        let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let tree = Self(job.try_into().map_err(|_| io::Error::last_os_error())?);
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let class = JobObjectExtendedLimitInformation;
        let size = size_of_val(&limits) as u32;
        // SAFETY: the pointer and the size describe `limits`, which is of the type that the class names.
        checked(unsafe { SetInformationJobObject(tree.job(), class, (&raw const limits).cast(), size) })?;

        let mut main = command.creation_flags(flags | CREATE_SUSPENDED).spawn()?;
        if let Err(error) = tree.admit(&main) {
            let _ = main.kill();
            return Err(error);
        }
        Ok((tree, main))
    }

    fn admit(&self, suspended: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        unsafe {
            checked(AssignProcessToJobObject(self.job(), suspended.as_raw_handle()))?;
            match NtResumeProcess(suspended.as_raw_handle()) {
                0.. => Ok(()),
                status => Err(io::Error::from_raw_os_error(RtlNtStatusToDosError(status) as i32)),
            }
        }
    }

    fn job(&self) -> RawHandle {
        self.0.as_raw_handle()
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job(), KILLED as u32) };
    }

    /// The CPU time of all that ever were in the job, and whether any still is.
    pub fn account(&self) -> io::Result<(Duration, bool)> {
        let mut used = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let class = JobObjectBasicAccountingInformation;
        let size = size_of_val(&used) as u32;
        // SAFETY: the pointer and the size describe `used`, which is of the type that the class names.
        checked(unsafe {
            QueryInformationJobObject(self.job(), class, (&raw mut used).cast(), size, null_mut())
        })?;
        let cpu = Duration::from_nanos((used.TotalUserTime + used.TotalKernelTime) as u64 * 100);
        Ok((cpu, used.ActiveProcesses > 0))
    }

    /// Adds the processes that are new in the job. An open handle keeps its id from being used again.
    pub fn find_members(&self, members: &mut HashMap<usize, OwnedHandle>) {
        let mut list = Ids { assigned: 0, listed: 0, ids: [0; MOST_MEMBERS] };
        let class = JobObjectBasicProcessIdList;
        let size = size_of_val(&list) as u32;
        // SAFETY: the pointer and the size describe `list`. If it is too short, it is still filled.
        unsafe { QueryInformationJobObject(self.job(), class, (&raw mut list).cast(), size, null_mut()) };
        for &id in list.ids.iter().take(list.listed as usize) {
            if !members.contains_key(&id) {
                members.extend(self.open_member(id as u32).map(|process| (id, process)));
            }
        }
    }

    fn open_member(&self, id: u32) -> Option<OwnedHandle> {
        let access = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ | PROCESS_SYNCHRONIZE;
        let mut inside = 0;
        // SAFETY: the new handle has no other owner, and the pointer is to a live value.
        unsafe {
            let process: OwnedHandle =
                HandleOrNull::from_raw_handle(OpenProcess(access, 0, id)).try_into().ok()?;
            // The id may have passed to a stranger since it was listed.
            IsProcessInJob(process.as_raw_handle(), self.job(), &mut inside);
            (inside != 0).then_some(process)
        }
    }
}

/// Resident bytes, now and at their peak. The job's own figure is of no use: it counts untouched memory.
pub fn resident(process: &impl AsRawHandle) -> (u64, u64) {
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the handle is open, and the pointer and the size describe `memory`.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut memory, size_of_val(&memory) as u32) };
    (memory.WorkingSetSize as u64, memory.PeakWorkingSetSize as u64)
}

pub fn ends_within(process: &impl AsRawHandle, time: Duration) -> bool {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(process.as_raw_handle(), time.as_millis() as u32) != WAIT_TIMEOUT }
}
