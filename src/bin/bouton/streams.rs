//! Reads users' files, and prints without panicking.

use anyhow::{Context, Result, ensure};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

const LARGEST_FILE_MIB: u64 = 256;

/// The bytes of a file, or of standard input for `-`.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let most = LARGEST_FILE_MIB << 20;
    let mut bytes = Vec::new();
    let mut read_from = |source: &mut dyn Read| source.take(most + 1).read_to_end(&mut bytes);
    let length = match path.to_str() {
        Some("-") => read_from(&mut io::stdin()),
        _ => File::open(path).and_then(|mut file| read_from(&mut file)),
    };
    let length = length.with_context(|| format!("cannot read {}", name(path)))?;
    ensure!(length as u64 <= most, "{} is larger than {LARGEST_FILE_MIB} MiB", name(path));
    Ok(bytes)
}

pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// Colour is kept only on a terminal that wants it. A closed pipe is no error.
pub(crate) fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}

pub(crate) fn complain(message: impl Display) {
    // If standard error is broken too, the exit code is all that is left.
    let _ = writeln!(io::stderr(), "bouton: {message}");
}
