//! The private folder in which a program is built and run.

use super::os;
use crate::interrupt;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::path::{self, Path};
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub(super) struct Folder(TempDir);

impl Folder {
    pub(super) fn new() -> Result<Self> {
        interrupt::hold()?;
        let mut builder = tempfile::Builder::new();
        os::make_private(builder.prefix("bouton-"));
        let folder =
            path::absolute(std::env::temp_dir()).and_then(|parent| builder.tempdir_in(parent));
        Ok(Self(folder.context("cannot make a temporary folder")?))
    }

    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }

    /// Whatever temporary files the command makes go with this folder, even if it is killed.
    pub(super) fn command(&self, words: &[OsString], input: &str) -> io::Result<Command> {
        // A file, as on a judge: it can be mapped, and left unread.
        let stdin = tempfile::tempfile_in(self.path())
            .and_then(|mut file| {
                file.write_all(input.as_bytes()).and_then(|()| file.rewind()).map(|()| file)
            })
            .map_err(|error| io::Error::other(format!("cannot write a temporary file: {error}")))?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.env("TMPDIR", self.path()).env("ONLINE_JUDGE", "1");
        // The user's own flags may add a sanitizer, and a leak is no fault on a judge.
        command.env("ASAN_OPTIONS", "detect_leaks=0").env("LSAN_OPTIONS", "detect_leaks=0");
        Ok(command)
    }
}
