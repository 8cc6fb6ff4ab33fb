//! Keeps builds in the user's cache folder, one file for each.
//!
//! An entry is a checksum, a line of JSON, and the built files end to end. It is written whole and
//! then renamed, and its files are copied out before use, so checks need no lock. Any trouble with
//! the cache only means that the program is compiled.

use super::compiler::Compiled;
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use xxhash_rust::xxh3::xxh3_128;

const MAX_BYTES: u64 = 256 << 20;
const MAX_ENTRY_BYTES: u64 = MAX_BYTES / 4;

#[derive(Serialize, Deserialize)]
struct Header {
    compiled: Compiled,
    /// Each file that the compiler read or looked for, and its checksum if it existed.
    sources: Vec<(PathBuf, Option<u128>)>,
    /// Each built file, and its length.
    built: Vec<(PathBuf, usize)>,
}

pub(super) struct Entry(PathBuf);

impl Entry {
    pub(super) fn new(key: u128) -> Option<Self> {
        let cache = etcetera::choose_base_strategy().ok()?.cache_dir();
        Some(Self(cache.join("bouton").join("builds").join(format!("{key:032x}"))))
    }

    /// Copies the built files into `folder`, if the entry is whole and no source has changed.
    pub(super) fn restore(&self, folder: &Path) -> Option<Compiled> {
        let bytes = read(&self.0)?;
        let (sum, content) = bytes.split_first_chunk()?;
        if u128::from_le_bytes(*sum) != xxh3_128(content) {
            return None;
        }
        let mut parts = content.splitn(2, |&byte| byte == b'\n');
        let header: Header = serde_json::from_slice(parts.next()?).ok()?;
        if header.sources.iter().any(|(path, sum)| checksum(path) != *sum) {
            return None;
        }
        let mut files = parts.next()?;
        for (name, length) in header.built {
            let path = folder.join(name);
            fs::create_dir_all(path.parent()?).ok()?;
            crate::program::os::write_executable(&path, files.split_off(..length)?).ok()?;
        }
        // The time tells `evict` that it is in use.
        let _ = File::open(&self.0).and_then(|entry| entry.set_modified(SystemTime::now()));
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
        let content = [&header[..], b"\n", &files].concat();

        let cache = self.0.parent()?;
        fs::create_dir_all(cache).ok()?;
        let mut entry = tempfile::NamedTempFile::new_in(cache).ok()?;
        entry.write_all(&xxh3_128(&content).to_le_bytes()).ok()?;
        entry.write_all(&content).ok()?;
        entry.persist(&self.0).ok()?;
        evict(cache);
        Some(())
    }
}

/// Removes the entries that were used longest ago, until the rest fit.
fn evict(cache: &Path) {
    let mut entries: Vec<PathBuf> = files_within(cache).map(|name| cache.join(name)).collect();
    entries.sort_by_cached_key(|entry| Reverse(modified(entry)));
    let mut total = 0;
    for entry in entries {
        total += entry.metadata().map_or(0, |metadata| metadata.len());
        if total > MAX_BYTES {
            let _ = fs::remove_file(entry);
        }
    }
}

/// The files at any depth, named from `folder`.
pub(super) fn files_within(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.filter_map(move |file| Some(file.path().strip_prefix(folder).ok()?.to_owned()))
}

/// Only an ordinary file is read, since reading a pipe may never end.
fn read(path: &Path) -> Option<Vec<u8>> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= MAX_ENTRY_BYTES)?;
    fs::read(path).ok()
}

fn checksum(path: &Path) -> Option<u128> {
    path.is_file().then(|| fs::read(path).ok()).flatten().map(|bytes| xxh3_128(&bytes))
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}
