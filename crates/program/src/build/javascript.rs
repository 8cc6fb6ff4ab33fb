//! Checks a script's syntax, and runs it with Node.js.

use super::Build;
use super::compiler::{Compiler, words};
use crate::folder::Folder;
use crate::launch::Launch;
use crate::source::SourceFile;
use anyhow::Result;
use std::ffi::OsString;
use std::{env, fs};

/// In KiB. Node's own limit allows only about 10,000 calls, and judges raise it. On Windows the
/// real stack ends sooner, which is a crash either way.
const STACK: &str = "--stack-size=65500";

/// Node.js queues what a pipe has no room for, and `process.exit` drops the queue. A judge's file
/// takes all at once.
const WAIT_FOR_OUTPUT: &str =
    "const it = process.stdout._handle; it && it.setBlocking && it.setBlocking(true);";

/// The options under which any Node.js that a program starts prints as it would to a file.
pub(crate) fn node_options(folder: &Folder) -> Option<OsString> {
    let script = folder.path().join("wait_for_output.cjs");
    fs::write(&script, WAIT_FOR_OUTPUT).ok()?;
    let mut options = env::var_os("NODE_OPTIONS").unwrap_or_default();
    options.push(format!(" --require {}", serde_json::to_string(&script).ok()?));
    Some(options)
}

pub(super) fn plain(source: &SourceFile, folder: &Folder) -> Result<Build> {
    let mut compiler = Compiler::in_place(source, folder, "plain/main.js")?;
    // Node names a script by its real path.
    compiler.file = dunce::canonicalize(&compiler.file)?;
    let check = words!["node", "--check", compiler.file];
    compiler.run(&check)?;
    Ok(Build::new(Launch::new(words!["node", STACK, compiler.file]), compiler.without_messages()))
}
