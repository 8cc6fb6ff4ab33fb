//! What the fuzz targets do with a disagreement.

use bouton::harness::{FuzzInput, Problem};
use bouton::problems::Shipped;
use bouton::solutions::Solve;
use std::fmt::Display;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::{fs, io, panic, process};

/// Compares `solve` with the oracle, and ends the fuzzing unless they agree.
pub fn assert_agrees<P: Problem + Default, const FULL_SIZE: bool>(
    input: &FuzzInput<P, FULL_SIZE>,
    solve: Solve,
) {
    // libfuzzer-sys aborts on any panic. Without its hook, a panic is shrunk like a wrong answer.
    static UNHOOK: Once = Once::new();
    UNHOOK.call_once(|| drop(panic::take_hook()));

    let report = input.compare(&Shipped(solve)).unwrap_or_else(|error| panic!("UNJUDGED: {error}"));
    if let Some(failure) = report.failure {
        let name = P::default().statement().name;
        let replay = match save(name, &failure.input) {
            Ok(path) => format!("Replay: cargo run -- check {name} --input '{}'", path.display()),
            Err(error) => format!("The input could not be saved: {error}"),
        };
        disagree(format_args!("{failure}{replay}"));
    }
}

/// Prints a report between the marks that `fuzz/run` looks for, and has libFuzzer keep the input.
pub fn disagree(report: impl Display) -> ! {
    eprintln!("\n--- disagreement ---\n{report}\n--- end of disagreement ---\n");
    process::abort()
}

/// Keeps judge text, because a fuzzer's bytes change their meaning with the generator.
fn save(problem: &str, input: &str) -> io::Result<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("artifacts").join(problem);
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(input);
    let path = folder.join(format!("{hash:016x}.in"));
    fs::create_dir_all(folder)?;
    fs::write(&path, input)?;
    Ok(path)
}
