//! Elsewhere no program can be started, so no value of these types exists.

use crate::program::limits::{Limits, Sample, Usage};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

pub(crate) const HAS_WARM_RUNS: bool = false;

pub(crate) enum Pipes {}

impl Pipes {
    pub(crate) fn are_closed(&self) -> bool {
        match *self {}
    }

    pub(crate) fn wait_for_stderr(&self, _: Duration) {}

    pub(crate) fn drain(&mut self, _: Duration, _: [&mut Vec<u8>; 2]) -> io::Result<usize> {
        match *self {}
    }
}

pub(crate) struct ProcessTree {
    pub(crate) pipes: Pipes,
}

impl ProcessTree {
    pub(crate) fn spawn(_: &mut Command, _: Limits) -> io::Result<Self> {
        Err(io::Error::other("running a program under limits needs a Unix system, such as WSL"))
    }

    pub(crate) fn spawn_server(_: Command, _: Limits) -> io::Result<(Self, File)> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(crate) fn begin_run(&self) {}

    pub(crate) fn end_run(&self) {}

    pub(crate) fn has_exited(&self) -> io::Result<bool> {
        match self.pipes {}
    }

    pub(crate) fn sample(&self) -> Option<Sample> {
        match self.pipes {}
    }

    pub(crate) fn peak_memory(&self) -> u64 {
        match self.pipes {}
    }

    pub(crate) fn end(&mut self) -> io::Result<(ExitStatus, Usage)> {
        match self.pipes {}
    }
}

pub(crate) fn has_strays() -> bool {
    false
}

pub(crate) fn fatal_signal(_: ExitStatus) -> Option<i32> {
    None
}

pub(crate) fn split_command(_: &OsStr) -> Option<Vec<OsString>> {
    None
}

pub(crate) fn may_execute(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "exe")
}

pub(crate) fn may_write(file: &Path) -> io::Result<()> {
    std::fs::OpenOptions::new().append(true).open(file).map(drop)
}

pub(crate) fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    std::fs::write(path, bytes)
}

pub(crate) fn make_private(_: &mut tempfile::Builder) {}
