//! Reads a child's standard output and standard error, without waiting on either alone.

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::process::Child;
use std::time::Duration;

const READ_SIZE: usize = 1 << 16;

/// Each pipe, while it is open.
pub(crate) struct Pipes([Option<File>; 2]);

impl Pipes {
    pub(super) fn of(child: &mut Child) -> Self {
        let pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        Self(pipes.map(|pipe| pipe.map(File::from)))
    }

    pub(super) fn replace_stderr(&mut self, socket: File) {
        self.0[1] = Some(socket);
    }

    pub(crate) fn are_closed(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    pub(super) fn wait_for_stderr(&self, timeout: Duration) {
        let mut polled: Vec<_> =
            self.0[1].iter().map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        // The next read meets any error again.
        let _ = poll(&mut polled, Timespec::try_from(timeout).ok().as_ref());
    }

    /// Waits up to `timeout` for either pipe, and reads once from each that is ready.
    pub(crate) fn drain(
        &mut self,
        timeout: Duration,
        into: [&mut Vec<u8>; 2],
    ) -> io::Result<usize> {
        let mut polled: Vec<_> =
            self.0.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        match poll(&mut polled, Timespec::try_from(timeout).ok().as_ref()) {
            Err(Errno::INTR) => return Ok(0),
            result => result?,
        };
        let ready: Vec<bool> = polled.iter().map(|pipe| !pipe.revents().is_empty()).collect();
        let open = self.0.iter_mut().zip(into).filter(|(pipe, _)| pipe.is_some());
        let (mut buffer, mut total) = ([MaybeUninit::uninit(); READ_SIZE], 0);
        for ((pipe, kept), _) in open.zip(ready).filter(|&(_, ready)| ready) {
            let Some(open) = pipe else { continue };
            let (bytes, _) = rustix::io::read(open, &mut buffer)?;
            kept.extend_from_slice(bytes);
            total += bytes.len();
            pipe.take_if(|_| bytes.is_empty());
        }
        Ok(total)
    }
}
