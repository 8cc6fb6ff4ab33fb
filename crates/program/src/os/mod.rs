//! All that differs by system. `unix/` and `windows/` offer the same items, in files of the same names.

#[cfg(not(target_os = "linux"))]
mod any_core;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

pub(crate) use system::files::*;
pub use system::files::{may_execute, may_write};
pub use system::shell;
pub(crate) use system::signals::*;
pub(crate) use system::tools::*;
pub use system::tree::HAS_WARM_RUNS;
pub(crate) use system::tree::*;

/// One way to build C and C++ with checks at run time.
pub(crate) struct Checks {
    pub(crate) flags: &'static [&'static str],
    /// Source to link in, where the compiler has no library that reports what the checks find.
    pub(crate) runtime: Option<&'static str>,
    /// What a pass must own up to.
    pub(crate) left_out: Option<&'static str>,
}
