//! How a fuzz target ends when it finds a disagreement.

use rustc_hash::FxBuildHasher;
use std::fmt::Display;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::{env, fs, io, process};

/// Panics with the report between two marks. Under cargo-fuzz, it also saves `input`.
pub(super) fn fail(problem: &str, input: &str, report: impl Display) -> ! {
    let saved = match artifact_prefix().map(|prefix| save(&prefix, problem, input)) {
        Some(Ok(path)) => format!("Saved as judge text: {}\n", path.display()),
        Some(Err(error)) => format!("The input could not be saved: {error}\n"),
        None => String::new(),
    };
    let message = format!("--- disagreement ---\n{report}{saved}--- end of disagreement ---");
    if cfg!(fuzzing) {
        // A panic would end the same way, but its backtrace would push the report off the screen.
        eprintln!("\n{message}\n");
        process::abort();
    }
    panic!("{message}")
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
