//! How a fuzz target ends when it finds a disagreement, or cannot judge an input.

use bouton_search::Failure;
use rustc_hash::FxBuildHasher;
use std::fmt::Display;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::{env, fs, io, process};

/// Panics with the report between two marks. Under cargo-fuzz, it also saves `input`.
pub(super) fn fail(problem: &str, input: &str, name: &str, failure: &Failure) -> ! {
    let saved = match artifact_prefix().map(|prefix| save(&prefix, problem, input)) {
        Some(Ok(path)) => format!(
            "Saved as judge text, for a regression test and not for cargo fuzz:\n    {}\n",
            path.display()
        ),
        Some(Err(error)) => format!("The input could not be saved: {error}\n"),
        None => String::new(),
    };
    let message =
        format!("--- disagreement ---\nIn {name}:\n{failure}{saved}--- end of disagreement ---");
    if cfg!(fuzzing) {
        // A panic would end the same way, but its backtrace would push the report off the screen.
        eprintln!("\n{message}\n");
        process::abort();
    }
    panic!("{message}")
}

/// An input that cannot be judged is no pass. `fuzz/run` tells this panic by its first word.
pub(super) fn judged<T>(result: Result<T, impl Display>) -> T {
    result.unwrap_or_else(|error| panic!("UNJUDGED: {error}"))
}

/// Where libFuzzer keeps a failing input. cargo-fuzz passes `fuzz/artifacts/TARGET/`.
fn artifact_prefix() -> Option<String> {
    let value = |word: String| word.strip_prefix("-artifact_prefix=").map(str::to_owned);
    env::args_os().filter_map(|word| value(word.into_string().ok()?)).next_back()
}

/// Judge text is worth keeping, because a fuzzer's bytes change their meaning with the generator.
/// It gets a folder, since cargo-fuzz takes each new file beside libFuzzer's for a fuzzer's bytes.
fn save(prefix: &str, problem: &str, input: &str) -> io::Result<PathBuf> {
    let folder = format!("{prefix}shrunk");
    let path =
        Path::new(&folder).join(format!("{problem}-{:016x}.in", FxBuildHasher.hash_one(input)));
    fs::create_dir_all(&folder)?;
    fs::write(&path, input)?;
    Ok(path)
}
