//! An engine runs in a job, which the system ends when the runner's handle to it closes.
#![allow(unsafe_code, reason = "the standard library has no job objects")]

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::{mem, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

/// A process and its descendants.
pub(super) struct Family {
    job: Option<OwnedHandle>,
}

impl Family {
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        let job = new_job()?;
        // In a group of its own, the engine does not see the runner's Ctrl-C.
        let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // SAFETY: both handles are open.
        if unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) } == 0 {
            let error = io::Error::last_os_error();
            if child.try_wait()?.is_none() {
                child.kill()?;
                return Err(error);
            }
        }
        Ok((Self { job: Some(job) }, child))
    }

    pub(super) fn kill(&mut self) {
        drop(self.job.take());
    }
}

fn new_job() -> io::Result<OwnedHandle> {
    // SAFETY: null asks for default security and no name.
    let handle = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
    if handle.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is open, and nothing else owns it.
    let job = unsafe { OwnedHandle::from_raw_handle(handle) };
    // SAFETY: the structure holds only integers.
    let mut limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION = unsafe { mem::zeroed() };
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    let (class, bytes) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: the pointer and the size are those of the structure that the class names.
    if unsafe { SetInformationJobObject(handle, class, (&raw const limits).cast(), bytes) } == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(job)
}

/// The peak working set, which is what Piskvork limits.
pub(super) fn peak_memory(child: &Child, _least: u64) -> u64 {
    // SAFETY: the structure holds only integers.
    let mut counters: PROCESS_MEMORY_COUNTERS = unsafe { mem::zeroed() };
    let bytes = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the size is that of the structure.
    unsafe { K32GetProcessMemoryInfo(child.as_raw_handle(), &raw mut counters, bytes) };
    counters.PeakWorkingSetSize as u64
}
