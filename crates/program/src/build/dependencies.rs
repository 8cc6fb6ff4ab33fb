//! The files that decide a build, beside its source.

use crate::source::regex;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The files that a compiler lists in a rule for `make`. Nothing, if the list cannot be trusted.
pub(super) fn listed_in(rule: &Path) -> Option<Vec<PathBuf>> {
    let text = fs::read_to_string(rule).ok()?.replace("\r\n", "\n").replace("\\\n", " ");
    // Rust code may also read variables as it is compiled. Only this one is known not to change.
    if text.lines().any(|line| line.starts_with("# env-dep:") && !line.contains(":ONLINE_JUDGE=")) {
        return None;
    }
    let (_, names) = text.lines().next()?.split_once(": ")?;
    let unescape = |name: &str| name.replace("\\ ", " ").replace("\\#", "#").replace("$$", "$");
    let files: Vec<PathBuf> =
        regex(r"(?:\\ |\S)+").find_iter(names).map(|name| unescape(name.as_str()).into()).collect();
    files.iter().all(|file| file.is_file()).then_some(files)
}

/// Those files, and each place where a header that they name could appear. A new one there would
/// hide a later one, or change what `__has_include` says.
pub(super) fn with_possible_headers(files: Vec<PathBuf>, folders: &[PathBuf]) -> Vec<PathBuf> {
    let include = regex(r#"include\w*\s*\(?\s*(["<])([^">]+)"#);
    let mut all = BTreeSet::new();
    for file in files {
        let bytes = fs::read(&file).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let lines = text.lines().filter(|line| line.contains("include"));
        for found in lines.flat_map(|line| include.captures_iter(line)) {
            let own_folder = file.parent().filter(|_| &found[1] == "\"");
            let searched = folders.iter().map(PathBuf::as_path).chain(own_folder);
            // GCC takes a precompiled header in place of the header, and lists neither.
            let names = [found[2].to_owned(), format!("{}.gch", &found[2])];
            all.extend(searched.flat_map(|folder| names.iter().map(|name| folder.join(name))));
        }
        all.insert(file);
    }
    all.into_iter().collect()
}
