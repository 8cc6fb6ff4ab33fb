//! Keeps builds in the cache.
//!
//! An entry is a line of JSON, and the built files end to end. They are copied out before use.

use crate::cache::{Entry, checksum, files_within, modified, read};
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// What a compiler said of a source that it accepted.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Compiled {
    /// What the compiler and the running program call the source file.
    pub(crate) file_name: String,
    pub(crate) messages: String,
    /// The dialect that was needed, if the usual one would not do.
    pub(crate) dialect: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    compiled: Compiled,
    /// Each file that the compiler read or looked for, and its checksum if it existed.
    sources: Vec<(PathBuf, Option<u128>)>,
    /// Each built file, and its length.
    built: Vec<(PathBuf, usize)>,
}

pub(super) struct CachedBuild(Entry);

impl CachedBuild {
    pub(super) fn new(key: u128) -> Option<Self> {
        Entry::new("builds", key).map(Self)
    }

    /// Copies the built files into `folder`, if the entry is whole and no source has changed.
    pub(super) fn restore(&self, folder: &Path) -> Option<Compiled> {
        let content = self.0.read()?;
        let mut parts = content.splitn(2, |&byte| byte == b'\n');
        let header: Header = serde_json::from_slice(parts.next()?).ok()?;
        if header.sources.iter().any(|(path, sum)| checksum(path) != *sum) {
            return None;
        }
        let mut files = parts.next()?;
        for (name, length) in header.built {
            let path = folder.join(name);
            fs::create_dir_all(path.parent()?).ok()?;
            crate::os::write_executable(&path, files.split_off(..length)?).ok()?;
        }
        Some(header.compiled)
    }

    /// Keeps the files of `folder`, which a compiler made from `sources` since `started`.
    pub(super) fn store(
        &self,
        folder: &Path,
        compiled: Compiled,
        sources: Vec<PathBuf>,
        started: SystemTime,
    ) -> Option<()> {
        let sources: Vec<_> =
            sources.into_iter().map(|path| (path.clone(), checksum(&path))).collect();
        // Nothing tells which version of such a file the compiler saw.
        let meanwhile = started..=SystemTime::now();
        let was_edited = |path| modified(path).is_some_and(|time| meanwhile.contains(&time));
        if sources.iter().any(|(path, sum)| sum.is_some() && was_edited(path)) {
            return None;
        }
        let (mut built, mut files) = (Vec::new(), Vec::new());
        for name in files_within(folder) {
            let bytes = read(&folder.join(&name))?;
            built.push((name, bytes.len()));
            files.extend(bytes);
        }
        let header = serde_json::to_vec(&Header { compiled, sources, built }).ok()?;
        self.0.write(&[&header[..], b"\n", &files].concat())
    }
}
