//! Rights to files, and the place for temporary ones.

use super::kernel::short_path;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs, io};
use tempfile::TempDir;

pub fn may_execute(file: &Path) -> bool {
    let is_it = |extension| file.extension().is_some_and(|its| its.eq_ignore_ascii_case(extension));
    ["exe", "bat", "cmd"].into_iter().any(is_it)
}

pub fn may_write(file: &Path) -> io::Result<()> {
    fs::OpenOptions::new().append(true).open(file).map(drop)
}

pub(crate) fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::write(path, bytes)
}

/// The user's own holds the user's name. Each tool reads and prints a name that is not ASCII in a
/// code page of its own choice, so the system's folder is better then.
pub(crate) fn temp_dir() -> PathBuf {
    static CHOSEN: LazyLock<PathBuf> = LazyLock::new(|| {
        let users = name_for_flags(&env::temp_dir());
        let systems = env::var_os("SystemRoot").map(|root| Path::new(&root).join("Temp"));
        let is_better = |it: &PathBuf| !users.as_os_str().is_ascii() && private_dir(it).is_ok();
        systems.filter(is_better).unwrap_or(users)
    });
    CHOSEN.clone()
}

/// Both temporary folders keep what a user makes there from the other users.
pub(crate) fn private_dir(parent: &Path) -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("bouton-").tempdir_in(parent)
}

/// GCC and Java get their arguments in the system's code page, which may lack Chinese.
pub(crate) fn name_for_flags(path: &Path) -> PathBuf {
    let short = (!path.as_os_str().is_ascii()).then(|| short_path(path));
    short.flatten().unwrap_or_else(|| path.to_owned())
}
