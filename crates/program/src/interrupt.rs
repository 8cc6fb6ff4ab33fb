//! Puts off Ctrl-C and its kin until processes and temporary files are cleaned up.

use crate::os;
use std::io;

/// From now on, a signal that would end the process only makes [`check`] fail.
pub fn hold() -> io::Result<()> {
    os::catch_endings()
}

pub fn check() -> io::Result<()> {
    os::caught_ending().map_or(Ok(()), |_| Err(io::Error::other("interrupted")))
}

/// Dies of the signal that was put off, if one was, so that a shell loop around us stops too.
pub fn release() {
    if let Some(ending) = os::caught_ending() {
        os::die_of(ending);
    }
}
