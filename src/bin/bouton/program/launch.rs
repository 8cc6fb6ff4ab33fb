//! How a program is started.

use super::folder::Folder;
use super::limits::Limits;
use super::run::{Finished, run};
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::process::{Command, Stdio};

#[derive(Clone, Default)]
pub(super) struct Launch {
    /// The executable, then its arguments.
    pub(super) words: Vec<OsString>,
    pub(super) variables: Vec<(&'static str, String)>,
    /// A command may name files relative to the user's folder, so it is not moved to ours.
    pub(super) in_users_folder: bool,
}

impl Launch {
    pub(super) fn new(words: Vec<OsString>) -> Self {
        Self { words, ..Self::default() }
    }

    pub(super) fn in_users_folder(words: Vec<OsString>) -> Self {
        Self { in_users_folder: true, ..Self::new(words) }
    }

    pub(super) fn with_variable(mut self, name: &'static str, value: impl Into<String>) -> Self {
        self.variables.push((name, value.into()));
        self
    }

    /// Starts it afresh in a new folder within `parent`, so that it sees no other run's files.
    pub(super) fn run(
        &self,
        parent: &Folder,
        input: &str,
        limits: Limits,
        output_cap: usize,
    ) -> io::Result<Finished> {
        let folder = parent.subfolder()?;
        run(&mut self.command(&folder, folder.input_file(input)?), limits, output_cap)
    }

    /// Whatever temporary files the command makes go with `folder`, even if it is killed.
    pub(super) fn command(&self, folder: &Folder, stdin: File) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.env("TMPDIR", folder.path()).env("ONLINE_JUDGE", "1");
        // The user's own flags may add a sanitizer, and a leak is no fault on a judge.
        command.env("ASAN_OPTIONS", "detect_leaks=0").env("LSAN_OPTIONS", "detect_leaks=0");
        command.envs(self.variables.iter().cloned());
        if !self.in_users_folder {
            command.current_dir(folder.path());
        }
        command
    }
}
