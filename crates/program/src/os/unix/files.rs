//! Rights to files, and the place for temporary ones.

use super::tree::children;
use rustix::fs::{Access, access};
use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub fn may_execute(file: &Path) -> bool {
    access(file, Access::EXEC_OK).is_ok()
}

pub fn may_write(file: &Path) -> io::Result<()> {
    Ok(access(file, Access::WRITE_OK)?)
}

/// The system refuses to start a file that is open for writing, as it would be in a child that
/// another thread is starting. So none is started meanwhile.
pub(crate) fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let _no_spawning = children();
    File::options().write(true).create(true).truncate(true).mode(0o700).open(path)?.write_all(bytes)
}

pub(crate) fn temp_dir() -> PathBuf {
    std::env::temp_dir()
}

pub(crate) fn private_dir(parent: &Path) -> io::Result<TempDir> {
    let private = Permissions::from_mode(0o700);
    tempfile::Builder::new().prefix("bouton-").permissions(private).tempdir_in(parent)
}
