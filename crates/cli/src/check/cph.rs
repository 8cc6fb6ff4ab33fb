//! Finds and reads the `.prob` files in which cph, an extension of VS Code, keeps a program's tests.

use anyhow::{Context, Result, bail, ensure};
use bouton_program::files;
use serde::Deserialize;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with \"tests\"")]
struct Problem {
    tests: Vec<Test>,
    #[serde(default)]
    interactive: bool,
    src_path: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(expecting = "a test with \"input\" and \"output\"")]
pub(super) struct Test {
    pub(super) input: String,
    /// It is blank until an answer is typed.
    pub(super) output: String,
}

fn is_prob(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "prob")
}

fn read(path: &Path) -> Result<Problem> {
    serde_json::from_str(&files::decode(&files::read(path)?))
        .with_context(|| format!("cannot read {} as a file of cph", files::name(path)))
}

/// The tests that `path` names, if it is `a.prob` or one of its tests, such as `a.prob#2`. Each
/// comes with a path of the second kind.
pub(super) fn tests(path: &Path, has_interactor: bool) -> Result<Option<Vec<(PathBuf, Test)>>> {
    let names_one = path.extension().is_some_and(|it| it.as_encoded_bytes().starts_with(b"prob#"));
    if !names_one && !is_prob(path) {
        return Ok(None);
    }
    let file = path.with_extension("prob");
    let Problem { tests, interactive, .. } = read(&file)?;
    ensure!(
        !interactive || has_interactor,
        "{} is for an interactive problem, where a right program may ask other questions than a test expects. Give an --interactor",
        files::name(&file)
    );
    let paths = (1..).map(|number| file.with_extension(format!("prob#{number}")));
    let mut tests = Vec::from_iter(paths.zip(tests));
    // cph adds a blank test, to be filled in.
    tests.retain(|(_, test)| !(test.input.trim().is_empty() && test.output.trim().is_empty()));
    tests.retain(|(own, _)| !names_one || own == path);
    ensure!(!tests.is_empty(), "there is no test in {}", files::name(path));
    Ok(Some(tests))
}

/// Those in the folder and in its `.cph`, which may be for several programs.
pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = [folder.to_owned(), folder.join(".cph")].into_iter().flat_map(|it| it.read_dir());
    let paths = entries.flatten().flatten().map(|entry| entry.path());
    let mut files = Vec::from_iter(paths.filter(|path| is_prob(path)));
    files.sort();
    files
}

/// The file of `a.cpp` is `.a.cpp_HASH.prob`. The hash is of the whole path, so a program that has
/// moved may have several.
pub(super) fn file_for(programs: &[PathBuf], candidates: &[PathBuf]) -> Result<Option<PathBuf>> {
    let closeness = |file: &Path| {
        let owner = Path::new(file.file_name()?.to_str()?.strip_prefix('.')?.rsplit_once('_')?.0);
        let program = programs.iter().find(|it| it.file_stem() == owner.file_stem())?;
        let source = read(file).ok().and_then(|problem| problem.src_path);
        let is_its_source = source.is_some_and(|source| files::are_one(&source, program));
        Some((program.file_name() == owner.file_name(), is_its_source))
    };
    let mut ranked = Vec::from_iter(candidates.iter().filter_map(|it| Some((closeness(it)?, it))));
    ranked.sort();
    match ranked[..] {
        [.., (second, one), (first, other)] if first == second => bail!(
            "both {} and {} may hold this program's tests. Name one with --input",
            files::name(one),
            files::name(other)
        ),
        _ => Ok(ranked.pop().map(|(_, file)| file.clone())),
    }
}
