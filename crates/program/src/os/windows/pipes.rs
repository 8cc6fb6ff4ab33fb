//! Reads a child's standard output and standard error as they grow.

use super::kernel;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::process::ChildStderr;
use std::time::Duration;

/// Neither can be polled, so they are looked at this often.
const PAUSE: Duration = Duration::from_micros(500);
/// So that a flood is stopped between two reads.
const READ_SIZE: u64 = 16 << 20;

pub(crate) struct Pipes {
    /// A file, as on a judge. Under Wine, a pipe would charge a program seconds for its lines.
    pub(super) stdout: File,
    /// A pipe, since nothing limits its length.
    pub(super) stderr: Option<ChildStderr>,
}

impl Pipes {
    /// A file may always grow.
    pub(crate) fn are_closed(&self) -> bool {
        false
    }

    /// Reads what is new in each. If that is nothing, it waits up to `timeout`.
    pub(crate) fn drain(
        &mut self,
        timeout: Duration,
        [stdout, stderr]: [&mut Vec<u8>; 2],
    ) -> io::Result<usize> {
        let mut total = (&self.stdout).take(READ_SIZE).read_to_end(stdout)?;
        if let Some(pipe) = &mut self.stderr {
            match kernel::bytes_waiting(pipe) {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => self.stderr = None,
                waiting => total += pipe.take(waiting?).read_to_end(stderr)?,
            }
        }
        if total == 0 {
            std::thread::sleep(timeout.min(PAUSE));
        }
        Ok(total)
    }
}
