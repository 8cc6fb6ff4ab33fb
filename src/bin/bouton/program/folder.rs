//! The private folders in which a program is built and run.

use super::os;
use crate::interrupt;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{self, Path};
use tempfile::TempDir;

/// It is removed when it is dropped.
pub(super) struct Folder(TempDir);

impl Folder {
    pub(super) fn new() -> Result<Self> {
        interrupt::hold()?;
        let folder = path::absolute(std::env::temp_dir()).and_then(|parent| Self::within(&parent));
        folder.context("cannot make a temporary folder")
    }

    fn within(parent: &Path) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        os::make_private(builder.prefix("bouton-"));
        builder.tempdir_in(parent).map(Self)
    }

    pub(super) fn subfolder(&self) -> io::Result<Self> {
        Self::within(self.path()).map_err(cannot_write)
    }

    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(super) fn empty(&self) -> io::Result<()> {
        for entry in fs::read_dir(self.path())? {
            let path = entry?.path();
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
        }
        Ok(())
    }

    /// Standard input is a file, as on a judge: it can be mapped, and left unread. It has no name.
    pub(super) fn input_file(&self, input: &str) -> io::Result<File> {
        let mut file = tempfile::tempfile_in(self.path()).map_err(cannot_write)?;
        file.write_all(input.as_bytes()).and_then(|()| file.rewind()).map_err(cannot_write)?;
        Ok(file)
    }
}

fn cannot_write(error: io::Error) -> io::Error {
    io::Error::other(format!("cannot write a temporary file: {error}"))
}
