//! Checks a Python script's syntax.

use super::Build;
use super::compiler::{Compiled, Compiler, words};
use crate::program::folder::Folder;
use crate::program::launch::Launch;
use crate::program::source::Source;
use anyhow::Result;
use std::{fs, path};

/// Checks the syntax, and names the real interpreter: a version manager's shim is slow to start.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";
const FROM_COPY: &[u8] = include_bytes!("from_copy.py");
const SERVER: &[u8] = include_bytes!("../warm/servers/server.py");

pub(super) fn plain(source: &Source, folder: &Folder, warm: bool) -> Result<Build> {
    let compiler = Compiler::in_place(source, folder, "plain/main.py")?;
    let check = words!["python3", "-I", "-c", PYTHON_CHECK, compiler.file];
    let (printed, _) = compiler.run(&check)?;
    // -E keeps a setting such as PYTHONUNBUFFERED from turning a pass into TLE.
    let python = words![String::from_utf8_lossy(&printed).trim_end(), "-BE"];
    let mut python = Launch::new(python);
    let mut script = compiler.file.clone();
    if !source.builds_as_it_is && source.path.is_file() {
        script.set_file_name("from_copy.py");
        fs::write(&script, FROM_COPY)?;
        let beside = path::absolute(source.path.with_file_name("."))?;
        python = python.with_variable("BOUTON_SOURCE_FOLDER", beside);
    }
    let launch = |files| Launch { words: [python.words.clone(), files].concat(), ..python.clone() };
    let server = folder.path().join("server.py");
    let has_server = warm && fs::write(&server, SERVER).is_ok();
    Ok(Build {
        launch: launch(words![script]),
        server: has_server.then(|| launch(words![server, script])),
        compiled: Compiled { file_name: compiler.file_name(), ..Compiled::default() },
    })
}
