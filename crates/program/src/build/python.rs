//! Checks a Python script's syntax.

use super::Build;
use super::compiler::{Compiler, words};
use crate::folder::Folder;
use crate::launch::Launch;
use crate::os;
use crate::source::SourceFile;
use anyhow::{Result, bail};
use std::ffi::OsString;
use std::path::{self, Path};
use std::{env, fs};

const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
const FROM_COPY: &[u8] = include_bytes!("from_copy.py");
const SERVER: &[u8] = include_bytes!("../warm/servers/server.py");

pub(super) fn plain(source: &SourceFile, folder: &Folder, warm: bool) -> Result<Build> {
    let compiler = Compiler::in_place(source, folder, "plain/main.py")?;
    let python = interpreter(&compiler)?;
    let check = words![python, "-I", "-Xutf8", "-c", CHECK_SYNTAX, compiler.file];
    compiler.run(&check)?;
    let mut python = without_users_settings(Launch::new(words![python, "-B", "-Xutf8"]));
    if let Some(starter) = os::PYTHON_STARTER {
        let file = compiler.built.join("starter.py");
        fs::write(&file, starter)?;
        python.words.push(file.into());
    }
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
        compiled: compiler.without_messages(),
        left_out: None,
    })
}

/// A setting such as PYTHONUNBUFFERED would turn a pass into TLE, or hide a missing flush. Only those
/// that say where modules are stay, with whole paths, since the script runs in another folder.
fn without_users_settings(mut launch: Launch) -> Launch {
    let names = env::vars_os().map(|(name, _)| name);
    let is_a_setting = |name: &OsString| {
        name.as_encoded_bytes().starts_with(b"PYTHON") && name != "PYTHONUSERBASE"
    };
    launch.hidden_variables = names.filter(is_a_setting).collect();
    let Some(folders) = env::var_os("PYTHONPATH").filter(|it| !it.is_empty()) else {
        return launch;
    };
    let whole = env::split_paths(&folders).flat_map(|it| path::absolute(Path::new(".").join(it)));
    launch.with_variable("PYTHONPATH", env::join_paths(whole).unwrap_or_default())
}

/// The real one, since a version manager's shim is slow to start. Python 2 refuses `-I`.
fn interpreter(compiler: &Compiler) -> Result<String> {
    let ask = |name| words![name, "-I", "-Xutf8", "-c", "import sys; print(sys.executable)"];
    let mut errors = Vec::new();
    for name in os::PYTHONS {
        match compiler.run(&ask(name)) {
            Ok((printed, _)) => return Ok(String::from_utf8_lossy(&printed).trim_end().to_owned()),
            Err(error) => errors.push(format!("{error:#}")),
        }
    }
    bail!("no Python 3 could be started:\n{}", errors.join("\n"))
}
