//! What the user may choose about building and running a program.

use crate::limits::Limits;
use crate::{InteractorProgram, NamedFiles};
use std::sync::Arc;
use std::time::Duration;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);
const DEFAULT_MEMORY_MIB: u32 = 1024;
/// How many times longer the default time limit is for Java, Python and JavaScript.
const SLOW_LANGUAGE: u32 = 3;
const MAX_DEFAULT_JOBS: usize = 8;

/// How a program gets its input and gives its output.
#[derive(Clone, Default)]
pub enum Channel {
    /// Standard input and standard output.
    #[default]
    Streams,
    /// These files, beside the standard streams.
    Files(NamedFiles),
    Interactor(Arc<InteractorProgram>),
}

impl Channel {
    pub(crate) fn files(&self) -> Option<&NamedFiles> {
        if let Self::Files(files) = self { Some(files) } else { None }
    }
}

#[derive(Clone)]
pub struct Settings {
    pub channel: Channel,
    pub time_limit: Option<Duration>,
    /// For a compiled language, if the user gave no limit.
    pub default_time_limit: Duration,
    pub memory_mib: Option<u32>,
    pub sanitize: bool,
    pub warm: bool,
    /// Whether an exception on another thread is a crash, although the exit code stays 0. Where
    /// the output is compared, that decides instead, as on a judge.
    pub thread_exception_fails: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            channel: Channel::Streams,
            time_limit: None,
            default_time_limit: DEFAULT_TIME_LIMIT,
            memory_mib: None,
            sanitize: true,
            warm: false,
            thread_exception_fails: true,
        }
    }
}

impl Settings {
    pub(crate) fn limits(&self, is_slow: bool) -> Limits {
        let default = self.default_time_limit * if is_slow { SLOW_LANGUAGE } else { 1 };
        let memory_mib = self.memory_mib.unwrap_or(DEFAULT_MEMORY_MIB).into();
        Limits { cpu: self.time_limit.unwrap_or(default), memory_mib }
    }
}

pub fn default_jobs() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(MAX_DEFAULT_JOBS)
}
