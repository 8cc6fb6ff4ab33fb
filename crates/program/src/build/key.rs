//! Names a build by all that is known before the compiler runs.

use crate::cache::digest;
use crate::os;
use std::env;
use std::ffi::{OsStr, OsString};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Where C and C++ compilers also look for headers.
pub(super) const HEADER_PATHS: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];
const OTHER_VARIABLES: [&str; 8] = [
    "COMPILER_PATH",
    "GCC_EXEC_PREFIX",
    "LIBRARY_PATH",
    "SDKROOT",
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVAC_OPTIONS",
    "_JAVA_OPTIONS",
    "RUSTC_BOOTSTRAP",
];

/// `tool` is the compiler as the user names it, and `rest` is the source, the command and so on.
pub(super) fn key(tool: &[OsString], rest: impl Hash) -> u128 {
    let files = Vec::from_iter(tool.iter().map(|word| files_named(word)));
    let variables = Vec::from_iter(HEADER_PATHS.iter().chain(&OTHER_VARIABLES).map(env::var_os));
    digest((env!("CARGO_PKG_VERSION"), rest, files, variables))
}

/// The files that a word may name, here or on the `PATH`, with their sizes and times.
fn files_named(word: &OsStr) -> Vec<(PathBuf, u64, Option<SystemTime>)> {
    let word = word.to_str().and_then(|word| word.strip_prefix('@')).map_or(word, OsStr::new);
    let on_the_path = os::find_program(word);
    let describe = |file: PathBuf| {
        let metadata = file.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some((file.canonicalize().ok()?, metadata.len(), metadata.modified().ok()))
    };
    on_the_path.into_iter().chain([Path::new(word).to_owned()]).filter_map(describe).collect()
}
