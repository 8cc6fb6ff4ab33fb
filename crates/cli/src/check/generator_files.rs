//! Tells whether a generator has changed, for one that cannot be asked to print an input again.

use bouton_program::cache::{self, checksum, digest};
use bouton_program::files::are_one;
use bouton_program::{Language, files_of};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The most files beside a generator that are considered, and how far below it.
const MAX_NEIGHBOURS: usize = 10_000;
const MAX_DEPTH: usize = 3;

/// Covers the files of its command, and those beside it that they name, such as a module or a header
/// with its limits. The `program` under test is left out, since it is edited between two checks.
pub(super) fn generator_digest(generator: &Path, program: &[PathBuf]) -> u128 {
    let mut files = files_of(generator);
    let main = files.iter().find(|file| Language::of(file).is_some()).or(files.first());
    let folder = main.map(|file| file.with_file_name(".")).unwrap_or_default();
    let within =
        WalkDir::new(folder).max_depth(MAX_DEPTH).sort_by_file_name().into_iter().flatten();
    let is_program = |it: &Path| program.iter().any(|file| are_one(file, it));
    let mut others = Vec::from_iter(within.take(MAX_NEIGHBOURS).map(DirEntry::into_path));
    let mut scanned = 0;
    while let Some(file) = files.get(scanned) {
        // An executable holds nearly any word by chance.
        let text = cache::read(file).filter(|bytes| !bytes.contains(&0)).unwrap_or_default();
        let text = String::from_utf8_lossy(&text);
        let known: HashSet<&str> = words(&text).collect();
        let is_named = |other: &mut PathBuf| {
            let module =
                if other.ends_with("__init__.py") { other.parent() } else { Some(&**other) };
            let stem = module.and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
            words(&stem).all(|word| known.contains(word))
        };
        files.extend(others.extract_if(.., is_named).filter(|it| it.is_file() && !is_program(it)));
        scanned += 1;
    }
    digest(Vec::from_iter(files.iter().map(|file| checksum(file))))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}
