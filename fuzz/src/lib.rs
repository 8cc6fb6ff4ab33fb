//! What the fuzz targets do with a disagreement.

use bouton::harness::{FuzzInput, Problem};
use bouton::internal::Variant;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::{fs, io, panic, process};

/// Ends the fuzzing unless each variant agrees with the oracle.
pub fn assert_agree<P: Problem + Default, const FULL_SIZE: bool>(
    input: &FuzzInput<P, FULL_SIZE>,
    variants: &[Variant],
) {
    // libfuzzer-sys aborts on any panic. Without its hook, a panic is shrunk like a wrong answer.
    static UNHOOK: Once = Once::new();
    UNHOOK.call_once(|| drop(panic::take_hook()));

    let Some(variant) = input.first_to_differ(variants).expect("UNJUDGED") else { return };
    eprintln!("Shrinking a disagreement of {variant}");
    let Some(failure) = input.compare(variant).expect("UNJUDGED").failure else {
        disagree(format_args!("Only now and then, {variant} fails on:\n{input:?}"));
    };
    let name = P::default().statement().name;
    let replay = match save(name, &failure.input) {
        Ok(path) => format!("Replay: cargo run -- check {name} --input '{}'", path.display()),
        Err(error) => format!("The input could not be saved: {error}"),
    };
    disagree(format_args!("In {variant}:\n{failure}{replay}"));
}

/// Prints a report between the marks that `fuzz/run` looks for, and has libFuzzer keep the input.
pub fn disagree(report: impl Display) -> ! {
    eprintln!("\n--- disagreement ---\n{report}\n--- end of disagreement ---\n");
    process::abort()
}

/// FNV-1a, so that an input has one name on every toolchain.
fn hash(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, step)
}

/// Keeps judge text, because a fuzzer's bytes change their meaning with the generator.
fn save(problem: &str, input: &str) -> io::Result<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("artifacts").join(problem);
    let path = folder.join(format!("{:016x}.in", hash(input.as_bytes())));
    fs::create_dir_all(folder)?;
    fs::write(&path, input)?;
    Ok(path)
}
