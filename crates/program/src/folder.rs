//! The private folders in which a program is built and run.

use crate::interrupt;
use crate::os::{self, private_dir};
use anyhow::{Context, Result};
use bouton_search::lock;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{self, Path};
use std::sync::Mutex;
use std::time::Duration;
use tempfile::TempDir;

/// All of one program's files. It is removed when it is dropped.
pub(crate) struct Folder {
    /// Making and removing a folder can take as long as a run, so empty ones are used again.
    spare: Mutex<Vec<Workplace>>,
    dir: TempDir,
}

impl Folder {
    pub(crate) fn new() -> Result<Self> {
        interrupt::hold()?;
        let dir = path::absolute(os::temp_dir()).and_then(|parent| private_dir(&parent));
        Ok(Self { spare: Mutex::default(), dir: dir.context("cannot make a temporary folder")? })
    }

    pub(crate) fn path(&self) -> &Path {
        self.dir.path()
    }

    pub(crate) fn workplace(&self, input: &[u8]) -> io::Result<Workplace> {
        let spare = lock(&self.spare).pop();
        let place = spare.map_or_else(|| Workplace::new(self.path()), Ok);
        place
            .and_then(|mut place| place.set_input(input).map(|()| place))
            .map_err(|error| io::Error::other(format!("cannot write a temporary file: {error}")))
    }

    /// It is used again, unless a process that is left over may still be in it.
    pub(crate) fn give_back(&self, place: Workplace) {
        if !os::has_strays() && place.empty().is_ok() {
            lock(&self.spare).push(place);
        }
    }
}

impl Drop for Folder {
    /// A virus scanner may hold a program for a moment after its end.
    fn drop(&mut self) {
        lock(&self.spare).clear();
        for _ in 0..20 {
            if fs::remove_dir_all(self.path()).is_ok() || !self.path().exists() {
                break;
            }
            std::thread::sleep(Duration::from_millis(25));
        }
    }
}

/// What one run has to itself: an empty folder, and its standard input.
pub(crate) struct Workplace {
    /// A file, as on a judge: it can be mapped, and left unread. It has no name.
    pub(crate) input: File,
    dir: TempDir,
}

impl Workplace {
    fn new(parent: &Path) -> io::Result<Self> {
        Ok(Self { input: tempfile::tempfile_in(parent)?, dir: private_dir(parent)? })
    }

    pub(crate) fn path(&self) -> &Path {
        self.dir.path()
    }

    pub(crate) fn set_input(&mut self, input: &[u8]) -> io::Result<()> {
        self.input.rewind()?;
        self.input.write_all(input)?;
        self.input.set_len(input.len() as u64)?;
        self.input.rewind()
    }

    pub(crate) fn file_names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path()).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name().to_string_lossy().to_lowercase()).collect()
    }

    pub(crate) fn empty(&self) -> io::Result<()> {
        for entry in fs::read_dir(self.path())? {
            let path = entry?.path();
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
        }
        Ok(())
    }
}
