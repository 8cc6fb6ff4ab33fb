//! Safe wrappers for the few system calls that `std` and `win32job` lack.

use std::ffi::OsString;
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::{Path, PathBuf};
use std::ptr::null_mut;
use std::time::Duration;
use win32job::Job;
use windows_sys::Win32::Foundation::{FILETIME, HANDLE, INVALID_HANDLE_VALUE, NTSTATUS};
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::TerminateJobObject;
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetThreadTimes, OpenProcess, OpenThread, PROCESS_QUERY_INFORMATION, PROCESS_VM_READ,
    THREAD_QUERY_INFORMATION,
};

// The documented way is to list every thread of the system, which takes longer than a short run.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// # Safety
/// The handle has just been made, or is the mark of a failure.
unsafe fn own(handle: HANDLE) -> Option<OwnedHandle> {
    let is_open = !handle.is_null() && handle != INVALID_HANDLE_VALUE;
    // SAFETY: nothing else will close it.
    is_open.then(|| unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// For a crash or a missing DLL. Children inherit this.
pub(super) fn show_no_dialogs() {
    // SAFETY: it takes only flags.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

pub(super) fn handle_console_events(handler: extern "system" fn(u32) -> i32) -> io::Result<()> {
    // SAFETY: a function lives for ever.
    match unsafe { SetConsoleCtrlHandler(Some(handler), 1) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

pub(super) fn resume(process: &impl AsRawHandle) -> io::Result<()> {
    // SAFETY: the handle is open.
    match unsafe { NtResumeProcess(process.as_raw_handle()) } {
        0.. => Ok(()),
        status => Err(io::Error::other(format!("it cannot be resumed ({status:#X})"))),
    }
}

/// The processes end a moment later.
pub(super) fn terminate(job: &Job) {
    // SAFETY: the handle is open.
    unsafe { TerminateJobObject(job.handle() as HANDLE, 1) };
}

pub(super) fn open_process(id: usize) -> Option<OwnedHandle> {
    // SAFETY: it takes no pointer, and makes a handle.
    unsafe { own(OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, 0, id as u32)) }
}

/// The bytes that are resident now, and their peak. Both are 0 if they cannot be read.
pub(super) fn working_set(process: &impl AsRawHandle) -> (u64, u64) {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and `counters` has that size.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    (counters.WorkingSetSize as u64, counters.PeakWorkingSetSize as u64)
}

/// The id and the CPU time of each living thread of these processes.
pub(super) fn thread_times(processes: &[usize]) -> Vec<(u32, Duration)> {
    // SAFETY: it takes no pointer, and makes a handle.
    let Some(all) = (unsafe { own(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0)) }) else {
        return Vec::new();
    };
    let mut entry = THREADENTRY32::default();
    entry.dwSize = size_of_val(&entry) as u32;
    let mut times = Vec::new();
    // SAFETY: the handle is open, and `entry` holds its own size.
    let mut found = unsafe { Thread32First(all.as_raw_handle(), &mut entry) };
    while found != 0 {
        if processes.contains(&(entry.th32OwnerProcessID as usize)) {
            times.extend(thread_time(entry.th32ThreadID).map(|time| (entry.th32ThreadID, time)));
        }
        // SAFETY: as above.
        found = unsafe { Thread32Next(all.as_raw_handle(), &mut entry) };
    }
    times
}

fn thread_time(id: u32) -> Option<Duration> {
    // SAFETY: it takes no pointer, and makes a handle.
    let thread = unsafe { own(OpenThread(THREAD_QUERY_INFORMATION, 0, id)) }?;
    let [born, ended, kernel, user] = &mut [FILETIME::default(); 4];
    // SAFETY: the handle is open, and each time has its place.
    unsafe { GetThreadTimes(thread.as_raw_handle(), born, ended, kernel, user) };
    let ticks =
        |time: &FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Some(Duration::from_nanos(100 * (ticks(kernel) + ticks(user))))
}

/// How much can be read at once. It fails with `BrokenPipe` when the pipe is empty and closed.
pub(super) fn bytes_waiting(pipe: &impl AsRawHandle) -> io::Result<u64> {
    let (handle, mut waiting) = (pipe.as_raw_handle(), 0);
    // SAFETY: the handle is open, and the other pointers may be null.
    match unsafe { PeekNamedPipe(handle, null_mut(), 0, null_mut(), &mut waiting, null_mut()) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(waiting.into()),
    }
}

/// The same file by its 8.3 names, where the disk keeps them.
pub(super) fn short_path(path: &Path) -> Option<PathBuf> {
    let long: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let mut short = [0; 1024];
    // SAFETY: `long` ends with a NUL, and `short` has that length.
    let length =
        unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    short.get(..length as usize).filter(|_| length > 0).map(|it| OsString::from_wide(it).into())
}
