//! Checks a script's syntax, and runs it with Node.js.

use super::Build;
use super::cache::Compiled;
use super::compiler::{Compiler, words};
use crate::folder::Folder;
use crate::launch::Launch;
use crate::source::SourceFile;
use anyhow::Result;

/// In KiB. Node's own limit allows only about 10,000 calls, and judges raise it.
const STACK: &str = "--stack-size=65500";

pub(super) fn plain(source: &SourceFile, folder: &Folder) -> Result<Build> {
    let mut compiler = Compiler::in_place(source, folder, "plain/main.js")?;
    // Node names a script by its real path.
    compiler.file = dunce::canonicalize(&compiler.file)?;
    let check = words!["node", "--check", compiler.file];
    compiler.run(&check)?;
    let compiled = Compiled { file_name: compiler.file_name(), ..Compiled::default() };
    Ok(Build {
        launch: Launch::new(words!["node", STACK, compiler.file]),
        compiled,
        ..Build::default()
    })
}
