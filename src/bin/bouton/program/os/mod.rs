//! All that differs by system.

#[cfg(unix)]
mod pipes;
#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub(crate) use unix::*;

#[cfg(target_os = "linux")]
#[path = "linux.rs"]
mod kernel;
#[cfg(all(unix, not(target_os = "linux")))]
#[path = "other_unix.rs"]
mod kernel;

#[cfg(not(unix))]
mod unsupported;
#[cfg(not(unix))]
pub(crate) use unsupported::*;
