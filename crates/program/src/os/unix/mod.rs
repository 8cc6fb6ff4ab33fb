//! Linux, macOS and their kin.

pub(super) mod files;
pub mod shell;
pub(super) mod signals;
pub(super) mod tools;
pub(super) mod tree;

#[cfg(target_os = "linux")]
mod cores;
#[cfg(any(test, not(target_os = "linux")))]
mod cpu_limit;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other_unix.rs")]
mod kernel;
mod pipes;
