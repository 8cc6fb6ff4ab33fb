//! A child process and all that it starts, which a job object holds together.

use super::files::temp_dir;
use super::kernel;
use super::pipes::Pipes;
use super::signals::why_it_could_not_start;
use crate::limits::{Activity, Limits, Observation};
pub(crate) use crate::os::any_core::Core;
use bouton_search::Usage;
use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use tempfile::{NamedTempFile, TempPath};
use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

/// CPU time is counted in steps of 16 ms, and a busy machine makes a thread wait for many of them.
const IDLE_AFTER: Duration = Duration::from_millis(500);
/// By then a job that counts time has counted some, and the slow way can be spared.
const FIRST_COUNT: Duration = Duration::from_millis(50);
/// A killed process holds its files until it is gone.
const TIME_TO_DIE: Duration = Duration::from_secs(5);

pub(crate) struct ProcessTree {
    leader: Child,
    /// It kills its processes when it is closed, even if we are killed.
    job: Job,
    pub(crate) pipes: Pipes,
    started: Instant,
    /// The CPU time at the last sample, and since when it has stood there.
    progress: (Duration, Instant),
    /// Wine's jobs count no time, so there each thread's is read while it lives.
    thread_times: HashMap<u32, Duration>,
    /// Dropping it removes the file.
    _stdout_path: TempPath,
}

impl ProcessTree {
    /// Without `stdout`, its output is in `pipes`. With it, `command` keeps that open.
    pub(crate) fn spawn(
        command: &mut Command,
        stdout: Option<Stdio>,
        _limits: Limits,
    ) -> io::Result<Self> {
        kernel::show_no_dialogs();
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let (printed, path) = NamedTempFile::with_prefix_in("bouton-", temp_dir())?.into_parts();
        command.stdout(stdout.unwrap_or(File::options().write(true).open(&path)?.into()));
        // It must start no child before it is in the job. In a group of its own it gets no Ctrl-C.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        // Under Wine, one start in thousands fails by chance.
        let mut leader = command.spawn().or_else(|_| command.spawn())?;
        let tree = Self {
            pipes: Pipes { stdout: printed, stderr: leader.stderr.take() },
            leader,
            job,
            started: Instant::now(),
            progress: (Duration::ZERO, Instant::now()),
            thread_times: HashMap::new(),
            _stdout_path: path,
        };
        tree.job.assign_process(tree.leader.as_raw_handle() as isize)?;
        kernel::resume(&tree.leader)?;
        Ok(tree)
    }

    pub(crate) fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.leader.try_wait()?.is_some())
    }

    pub(crate) fn sample(&mut self) -> Option<Observation> {
        let processes = self.processes();
        if self.started.elapsed() > FIRST_COUNT && self.jobs_time().is_zero() {
            self.thread_times.extend(kernel::thread_times(&processes));
        }
        let cpu = self.cpu_time();
        if cpu > self.progress.0 {
            self.progress = (cpu, Instant::now());
        }
        let (mut total, mut peak) = (0, 0);
        for process in processes.into_iter().filter_map(kernel::open_process) {
            let (now, its_peak) = kernel::working_set(&process);
            (total, peak) = (total + now, its_peak.max(peak));
        }
        let usage = Usage { cpu, memory_bytes: peak.max(total) };
        let is_idle = self.progress.1.elapsed() > IDLE_AFTER;
        Some(Observation {
            usage,
            activity: if is_idle { Activity::Asleep } else { Activity::Busy },
        })
    }

    pub(crate) fn keep_on(&self, core: &Core) {
        core.keep_family(&self.leader);
    }

    /// The leader's peak so far. This is far cheaper than a sample.
    pub(crate) fn peak_memory(&self) -> u64 {
        kernel::working_set(&self.leader).1
    }

    /// Kills whatever is left, and tells how the leader ended.
    pub(crate) fn end(&mut self) -> io::Result<(ExitStatus, Usage)> {
        let status = self.kill()?;
        match why_it_could_not_start(status) {
            Some(cause) => Err(io::Error::other(cause)),
            None => Ok((status, Usage { cpu: self.cpu_time(), memory_bytes: self.peak_memory() })),
        }
    }

    fn kill(&mut self) -> io::Result<ExitStatus> {
        kernel::terminate(&self.job);
        // It may never have got into the job.
        let _ = self.leader.kill();
        let (status, killed) = (self.leader.wait()?, Instant::now());
        while !self.processes().is_empty() && killed.elapsed() < TIME_TO_DIE {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(status)
    }

    fn processes(&self) -> Vec<usize> {
        self.job.query_process_id_list().unwrap_or_default()
    }

    fn jobs_time(&self) -> Duration {
        let account = self.job.query_basic_and_io_accounting_info();
        account.map_or(Duration::ZERO, |it| it.total_user_time + it.total_kernel_time)
    }

    fn cpu_time(&self) -> Duration {
        self.jobs_time().max(self.thread_times.values().sum())
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

/// No process can leave its job.
pub(crate) fn has_strays() -> bool {
    false
}

/// A program writes each line break as CRLF here, which is no doing of its own.
pub(crate) fn as_printed(mut output: Vec<u8>) -> Vec<u8> {
    output.dedup_by(|next, previous| {
        let is_a_break = (*previous, *next) == (b'\r', b'\n');
        if is_a_break {
            *previous = b'\n';
        }
        is_a_break
    });
    output
}

/// Windows cannot fork, so nothing asks for a server.
pub const HAS_WARM_RUNS: bool = false;

impl ProcessTree {
    pub(crate) fn spawn_server(_: Command, _: Limits) -> io::Result<(Self, File)> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(crate) fn begin_run(&self) {}

    pub(crate) fn wait_for_reply(&self, _timeout: Duration) {}

    pub(crate) fn end_run(&self) {}
}
