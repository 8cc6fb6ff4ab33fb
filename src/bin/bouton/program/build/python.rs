//! Checks a Python script's syntax.

use super::compiler::{Build, Compiler, words};
use crate::program::folder::Folder;
use crate::program::source::Source;
use anyhow::Result;

/// Checks the syntax, and names the real interpreter: a version manager's shim is slow to start.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";

pub(super) fn build(source: &Source, folder: &Folder) -> Result<Build> {
    let compiler = Compiler::in_place(source, folder, "main.py")?;
    let check = words!["python3", "-I", "-c", PYTHON_CHECK, compiler.file];
    let (printed, _) = compiler.run(&check)?;
    // -E keeps a setting such as PYTHONUNBUFFERED from turning a pass into TLE.
    let plain = words![String::from_utf8_lossy(&printed).trim_end(), "-BE", compiler.file];
    Ok(Build { plain, file_name: compiler.file_name(), ..Build::default() })
}
