//! Compilers and interpreters: their names, their flags and where they are.

use crate::os::Checks;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) const C_COMPILER: &str = "cc";
pub(crate) const CPP_COMPILER: &str = "c++";
pub(crate) const C_FLAGS: &[&str] = &[];
pub(crate) const I64_NOTE: Option<&str> =
    Some("%I64d was rewritten to %lld in a temporary copy, since glibc misreads it.");

/// The checks that are left out fire on programs that every judge accepts: `1 << 31`,
/// `memset(NULL, 0, 0)`, `int a[n]` at 0.
pub(crate) const CHECKS: &[Checks] = &[Checks {
    flags: &[
        "-fsanitize=address,undefined",
        "-fno-sanitize=shift-base,alignment,nonnull-attribute,vla-bound,vptr,pointer-overflow",
        "-fno-sanitize-recover=all",
    ],
    runtime: None,
    left_out: None,
}];

pub(crate) const PYTHONS: &[&str] = &["python3"];
pub(crate) const PYTHON_STARTER: Option<&str> = None;

pub(crate) fn find_program(name: &OsStr) -> Option<PathBuf> {
    which::which(name).ok()
}

pub(crate) fn command(program: &OsStr) -> Command {
    Command::new(program)
}

pub(crate) fn name_for_flags(path: &Path) -> PathBuf {
    path.to_owned()
}

pub(crate) fn name_for_source(path: &Path) -> Option<String> {
    path.to_str().map(str::to_owned)
}

/// It inherits the limit that we set on our own stack.
pub(crate) fn with_roomy_stack(executable: &Path, _folder: &Path) -> io::Result<PathBuf> {
    Ok(executable.to_owned())
}
