//! The user's cache folder, which holds one file for each entry.
//!
//! An entry is a checksum and its content. It is written whole and then renamed, so checks need no
//! lock. Any trouble with the cache only means that an entry is missing.

use etcetera::BaseStrategy;
use std::cmp::Reverse;
use std::fs::{self, File};
use std::hash::Hash;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

/// For each kind of entry.
const MAX_BYTES: u64 = 256 << 20;
const MAX_ENTRY_BYTES: u64 = MAX_BYTES / 4;

pub struct Entry(PathBuf);

impl Entry {
    pub fn new(kind: &str, key: u128) -> Option<Self> {
        let cache = etcetera::choose_base_strategy().ok()?.cache_dir();
        Some(Self(cache.join("bouton").join(kind).join(format!("{key:032x}"))))
    }

    /// Its content, if that is whole.
    pub fn read(&self) -> Option<Vec<u8>> {
        let bytes = read(&self.0)?;
        let (sum, content) = bytes.split_first_chunk()?;
        // The time tells `evict` that it is in use.
        let entry = File::options().write(true).open(&self.0);
        let _ = entry.and_then(|entry| entry.set_modified(SystemTime::now()));
        (u128::from_le_bytes(*sum) == xxh3_128(content)).then(|| content.to_vec())
    }

    pub fn write(&self, content: &[u8]) -> Option<()> {
        let cache = self.0.parent()?;
        fs::create_dir_all(cache).ok()?;
        let mut entry = tempfile::NamedTempFile::new_in(cache).ok()?;
        entry.write_all(&xxh3_128(content).to_le_bytes()).ok()?;
        entry.write_all(content).ok()?;
        entry.persist(&self.0).ok()?;
        evict(cache);
        Some(())
    }

    pub fn remove(&self) {
        let _ = fs::remove_file(&self.0);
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
pub(crate) fn files_within(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.filter_map(move |file| Some(file.path().strip_prefix(folder).ok()?.to_owned()))
}

/// Only an ordinary file is read, since reading a pipe may never end.
pub fn read(path: &Path) -> Option<Vec<u8>> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= MAX_ENTRY_BYTES)?;
    fs::read(path).ok()
}

pub fn digest(value: impl Hash) -> u128 {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.digest128()
}

pub fn checksum(path: &Path) -> Option<u128> {
    path.is_file().then(|| fs::read(path).ok()).flatten().map(|bytes| xxh3_128(&bytes))
}

pub(crate) fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}
