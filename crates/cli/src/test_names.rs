//! Knows the names that judges and editors give to tests: which files are inputs, and where the
//! answer to each stands.

use anyhow::{Context, Result, ensure};
use bouton_program::files::name;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const INPUT_WORDS: [&str; 3] = ["in", "inp", "input"];
/// In the order of preference. The last two may hold the program's own output.
const ANSWER_WORDS: [&str; 6] = ["ans", "answer", "ok", "sol", "out", "output"];
/// Folders whose files are tests at any depth, as in a package for Kattis.
const TEST_FOLDERS: [&str; 4] = ["sample", "secret", "in", "input"];
const MAX_DEPTH: usize = 5;

/// The paths, with each folder replaced by its inputs, `2.in` before `10.in`.
pub(crate) fn input_files<'a>(
    paths: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let is_a_pattern = !path.exists() && path.to_string_lossy().contains('*');
        ensure!(!is_a_pattern, "cannot read {}: name a file or a folder, with no *", name(path));
        if path == Path::new("-") || !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        path.read_dir().with_context(|| format!("cannot read {}", name(path)))?;
        let mut inputs = inputs_within(path);
        ensure!(!inputs.is_empty(), "cannot read {}: the folder has no .in file", name(path));
        inputs.sort_by_cached_key(|it| {
            (it.parent().map(Path::to_owned), it.as_os_str().len(), it.clone())
        });
        files.extend(inputs);
    }
    Ok(files)
}

/// The first file that looks like an input, such as `2.in.txt` or `b/1.in`, and is not taken.
pub(crate) fn overlooked(folder: &Path) -> Option<PathBuf> {
    let looks_like_one = |entry: &DirEntry| match entry.depth() {
        1 => entry.path().file_stem().is_some_and(|stem| has_input_extension(stem.as_ref())),
        depth => depth == 2 && has_input_extension(entry.path()),
    };
    let taken: HashSet<PathBuf> = inputs_within(folder).into_iter().collect();
    files_within(folder)
        .filter(looks_like_one)
        .map(DirEntry::into_path)
        .find(|it| !taken.contains(it))
}

/// `in2.txt` is an input with no answer, if `in1.txt` has one.
fn inputs_within(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::from_iter(files_within(folder).filter(is_placed).map(DirEntry::into_path));
    let series = |file: &Path| file.to_string_lossy().split(char::is_numeric).collect::<String>();
    let known = files.iter().filter(|file| has_input_extension(file) || has_answer(file));
    let known: HashSet<String> = known.map(|file| series(file)).collect();
    files.retain(|file| known.contains(&series(file)));
    files
}

/// Editors and macOS leave hidden files, such as `.1.in.swp` and `._1.in`.
fn files_within(folder: &Path) -> impl Iterator<Item = DirEntry> {
    let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .min_depth(1)
        .max_depth(MAX_DEPTH)
        .sort_by_file_name();
    let shown = entries.into_iter().filter_entry(move |entry| !is_hidden(entry.file_name()));
    shown.flatten().filter(|entry| !entry.path().is_dir())
}

/// Any other folder within may hold the tests of another problem.
fn is_placed(entry: &DirEntry) -> bool {
    let mut folders = entry.path().iter().rev().skip(1).take(entry.depth());
    entry.depth() == 1 || folders.any(|it| is_one_of(it, &TEST_FOLDERS))
}

pub(crate) fn has_input_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| is_one_of(extension, &INPUT_WORDS))
}

fn is_one_of(word: impl AsRef<OsStr>, words: &[&str]) -> bool {
    words.iter().any(|known| word.as_ref().eq_ignore_ascii_case(known))
}

/// The runs of letters in a file's name, and what stands between them.
fn pieces(path: &Path) -> Vec<&str> {
    let name = path.file_name().and_then(OsStr::to_str).unwrap_or_default();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic());
    runs.filter_map(|run| str::from_utf8(run).ok()).collect()
}

/// As are `1.in`, `in1.txt` and `input.txt`, and not `input.py`.
fn is_named_as_input(path: &Path) -> bool {
    let is_text = |it: &OsStr| {
        is_one_of(it, &["txt", "dat"]) || it.as_encoded_bytes().iter().any(u8::is_ascii_digit)
    };
    has_input_extension(path)
        || path.extension().is_none_or(is_text)
            && pieces(path).iter().any(|it| is_one_of(it, &INPUT_WORDS))
}

/// By its own name, or its folder's.
pub(crate) fn is_named_as_answer(path: &Path) -> bool {
    let is_telling = |it: &str| is_one_of(it, &ANSWER_WORDS) || is_one_of(it, &["expected"]);
    let folder = path.parent().and_then(Path::file_name).and_then(OsStr::to_str);
    !has_input_extension(path) && pieces(path).into_iter().chain(folder).any(is_telling)
}

/// An empty file of any other name may have been left by a program that failed.
pub(crate) fn may_be_an_empty_answer(path: &Path) -> bool {
    pieces(path).iter().any(|it| is_one_of(it, &["ans", "answer"]))
        || path.extension().is_some_and(|it| it == "a")
}

/// Where the answer to an input may stand, in the order of preference. A word for an answer takes
/// the place of the word for an input: in the file's name, in its folder's, or in both.
pub(crate) fn answer_files(input: &Path) -> Vec<PathBuf> {
    let (pieces, folder) = (pieces(input), input.parent().unwrap_or(input));
    let word_at = pieces.iter().rposition(|it| is_one_of(it, &INPUT_WORDS));
    let is_in_input_folder = folder.file_name().is_some_and(|it| is_one_of(it, &INPUT_WORDS));
    // A lone `output.txt` is where a program that was run by hand leaves its own output.
    let is_numbered = pieces.concat().contains(|it: char| it.is_ascii_digit());
    let words = ANSWER_WORDS.iter().filter(|it| {
        is_numbered || has_input_extension(input) || it.starts_with("ans") || is_in_input_folder
    });
    let spellings =
        words.flat_map(|it| [it.to_string(), it.to_uppercase(), it[..1].to_uppercase() + &it[1..]]);
    let mut files = Vec::new();
    for word in spellings {
        let renamed = match word_at {
            _ if has_input_extension(input) => Some(input.with_extension(&word)),
            Some(at) if is_named_as_input(input) => Some(
                input
                    .with_file_name([&pieces[..at], &[&word], &pieces[at + 1..]].concat().concat()),
            ),
            _ => None,
        };
        let names = renamed.iter().map(PathBuf::as_path).chain([input]).filter_map(Path::file_name);
        let moved = Vec::from_iter(names.map(|name| folder.with_file_name(&word).join(name)));
        files.extend(renamed.into_iter().chain(moved.into_iter().filter(|_| is_in_input_folder)));
    }
    // Polygon has `01` beside `01.a`.
    files.extend(
        (is_numbered && (input.extension().is_none() || has_input_extension(input)))
            .then(|| input.with_extension("a")),
    );
    files
}

pub(crate) fn has_answer(input: &Path) -> bool {
    answer_files(input).iter().any(|answer| answer.is_file())
}
