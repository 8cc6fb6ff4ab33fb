//! Checks a Python script's syntax.

use super::Build;
use super::compiler::{Compiled, Compiler, words};
use crate::program::folder::Folder;
use crate::program::launch::Launch;
use crate::program::source::Source;
use anyhow::Result;

/// Checks the syntax, and names the real interpreter: a version manager's shim is slow to start.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";

pub(super) fn plain(source: &Source, folder: &Folder) -> Result<Build> {
    let compiler = Compiler::in_place(source, folder, "plain/main.py")?;
    let check = words!["python3", "-I", "-c", PYTHON_CHECK, compiler.file];
    let (printed, _) = compiler.run(&check)?;
    // -E keeps a setting such as PYTHONUNBUFFERED from turning a pass into TLE.
    let words = words![String::from_utf8_lossy(&printed).trim_end(), "-BE", compiler.file];
    let compiled = Compiled { file_name: compiler.file_name(), ..Compiled::default() };
    Ok(Build { launch: Launch::new(words), compiled })
}
