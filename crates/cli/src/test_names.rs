//! Knows the names that judges and editors give to tests: which files are inputs, and where the
//! answer to each stands.

use anyhow::{Context, Result, ensure};
use bouton_program::files::name;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
/// In the order of preference. The last three may hold the program's own output.
const ANSWER_WORDS: [&str; 8] =
    ["ans", "answer", "answers", "ok", "sol", "out", "output", "outputs"];
/// These mark an answer only as its extension.
const ANSWER_EXTENSIONS: [&str; 3] = ["cor", "exp", "expected"];
/// What a numbered input may end with, in the order of preference.
const NUMBERED_EXTENSIONS: [&str; 5] = ["in", "dat", "tst", "txt", ""];
/// Folders whose files are tests at any depth, as in a package for Kattis.
const TEST_FOLDERS: [&str; 5] = ["sample", "secret", "in", "input", "inputs"];
const NUMBERED_FOLDERS: [&str; 2] = ["test", "subtask"];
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
        ensure!(
            !inputs.is_empty(),
            "cannot read {}: the folder has no .in file, nor any other input with its answer. Give each file its own --input",
            name(path)
        );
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
    entry.depth() == 1 || folders.any(|it| is_a_test_folder(it.as_ref()))
}

fn is_a_test_folder(name: &Path) -> bool {
    match pieces(name)[..] {
        [word, _] if is_one_of(word, &NUMBERED_FOLDERS) => is_numbered(name),
        [.., word] => is_one_of(word, &TEST_FOLDERS),
        [] => false,
    }
}

fn is_numbered(path: &Path) -> bool {
    pieces(path).concat().contains(|it: char| it.is_ascii_digit())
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
    let extension = input.extension().unwrap_or_default();
    // `sum.in.1a` is text too, and `read_input.py` is not.
    let has_a_number = extension.as_encoded_bytes().first().is_some_and(u8::is_ascii_digit);
    let is_text = has_a_number || is_one_of(extension, &["", "txt", "dat"]);
    // A lone `output.txt` is where a program that was run by hand leaves its own output.
    let is_scratch = input.file_stem().is_some_and(|it| is_one_of(it, &INPUT_WORDS));
    let spellings = |word: &&str| {
        [word.to_string(), word.to_uppercase(), word[..1].to_uppercase() + &word[1..]]
    };
    let mut files = Vec::new();
    if has_input_extension(input) {
        files.extend(ANSWER_EXTENSIONS.map(|it| input.with_extension(it)));
    }
    for word in ANSWER_WORDS.iter().flat_map(spellings) {
        let renamed = match has_input_extension(input) {
            true => Some(input.with_extension(&word)),
            false if is_scratch && word.to_lowercase().starts_with("out") => None,
            false => with_word(input, &word).filter(|_| is_text),
        };
        files.extend(renamed.clone());
        if let Some(folder) = input.parent().and_then(|folder| with_word(folder, &word)) {
            let names = renamed.as_deref().into_iter().chain([input]).filter_map(Path::file_name);
            files.extend(names.map(|name| folder.join(name)));
        }
    }
    // USACO once had `I.1` beside `O.1`.
    if has_a_number && input.file_stem().is_some_and(|stem| stem == "I") {
        files.push(input.with_file_name("O").with_extension(extension));
    }
    // Polygon has `01` beside `01.a`, and ejudge `001.dat` beside `001.ans`. But beside `1.in`, a
    // `1.txt` or a `1` is something else.
    let mut rivals = NUMBERED_EXTENSIONS.into_iter().take_while(|&it| !is_one_of(extension, &[it]));
    if is_numbered(input)
        && is_one_of(extension, &NUMBERED_EXTENSIONS)
        && !rivals.any(|it| input.with_extension(it).is_file())
    {
        files.extend(["a", "ans"].map(|it| input.with_extension(it)));
    }
    files
}

/// The path with `word` in place of the last word for an input in its last part, if it has one.
fn with_word(path: &Path, word: &str) -> Option<PathBuf> {
    let mut pieces = pieces(path);
    *pieces.iter_mut().rfind(|piece| is_one_of(piece, &INPUT_WORDS))? = word;
    Some(path.with_file_name(pieces.concat()))
}

pub(crate) fn has_answer(input: &Path) -> bool {
    answer_files(input).iter().any(|answer| answer.is_file())
}
