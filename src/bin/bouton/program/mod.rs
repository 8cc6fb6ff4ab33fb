//! Somebody else's program: built in a temporary folder, and run under limits. This is no sandbox.

mod adapt;
mod build;
#[cfg(unix)]
mod family;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod run;

pub(crate) use build::CompileError;

use crate::interrupt;
use anyhow::{Context, Result};
use bouton::harness::{Outcome, Subject};
use build::Language;
use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;

#[derive(Clone, Copy)]
#[cfg_attr(not(unix), allow(dead_code))]
struct Limits {
    cpu: Duration,
    memory_mib: u64,
}

pub(crate) struct Program {
    /// The executable, then its arguments.
    words: Vec<OsString>,
    limits: Limits,
    folder: TempDir,
    /// A command may name files relative to the user's folder, so it is not moved to ours.
    runs_in_folder: bool,
}

impl Program {
    pub(crate) fn from_command(
        words: Vec<OsString>,
        cpu: Option<Duration>,
        memory_mib: Option<u32>,
    ) -> Result<Self> {
        interrupt::hold()?;
        let folder = std::path::absolute(std::env::temp_dir())
            .and_then(|parent| TempDir::with_prefix_in("bouton-", parent))
            .context("cannot make a temporary folder")?;
        let limits = Limits {
            cpu: cpu.unwrap_or(Duration::from_secs(2)),
            memory_mib: memory_mib.unwrap_or(1024).into(),
        };
        Ok(Self { words, limits, folder, runs_in_folder: false })
    }

    /// Adds to `notes` whatever had to be changed in the source.
    pub(crate) fn from_file(
        file: &Path,
        cpu: Option<Duration>,
        memory_mib: Option<u32>,
        notes: &mut Vec<&'static str>,
    ) -> Result<Self> {
        let Some(language) = Language::of(file) else {
            let program =
                Self::from_command(vec![build::executable(file)?.into()], cpu, memory_mib)?;
            return Ok(Self { runs_in_folder: true, ..program });
        };
        let source = adapt::source(&crate::streams::read(file)?, language, notes);
        let slower =
            matches!(language, Language::Java | Language::Python).then_some(Duration::from_secs(6));
        let program = Self::from_command(Vec::new(), cpu.or(slower), memory_mib)?;
        let words = build::build(language, file, &source, program.folder.path(), program.limits)?;
        Ok(Self { words, runs_in_folder: true, ..program })
    }
}

impl Subject for Program {
    fn run(&self, input: &str, output_cap: usize) -> io::Result<Outcome> {
        // A file, as on a judge: it can be mapped, and left unread.
        let stdin = tempfile::tempfile_in(&self.folder)
            .and_then(|mut file| {
                file.write_all(input.as_bytes()).and_then(|()| file.rewind()).map(|()| file)
            })
            .map_err(|error| io::Error::other(format!("cannot write a temporary file: {error}")))?;
        let mut command = command(&self.words, self.folder.path());
        command.stdin(stdin).stderr(Stdio::piped());
        if self.runs_in_folder {
            command.current_dir(&self.folder);
        }
        run::run(&mut command, self.limits, output_cap)
    }
}

/// Whatever temporary files it makes go with `folder`, even if it is killed.
fn command(words: &[OsString], folder: &Path) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).env("TMPDIR", folder).env("ONLINE_JUDGE", "1").stdout(Stdio::piped());
    command
}

#[cfg(not(unix))]
mod run {
    use super::{Command, Limits, Outcome, io};

    pub(super) fn run(_: &mut Command, _: Limits, _: usize) -> io::Result<Outcome> {
        Err(io::Error::other("running a program under limits needs a Unix system, such as WSL"))
    }
}
