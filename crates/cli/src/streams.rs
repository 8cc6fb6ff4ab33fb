//! Prints without panicking.

use anyhow::{Context, Result};
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

/// Colour is kept only on a terminal that wants it.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    finish(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

/// For output that is too long to be held as a whole.
pub(crate) fn write(
    content: impl FnOnce(&mut BufWriter<io::StdoutLock>) -> io::Result<()>,
) -> Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    finish(content(&mut stdout).and_then(|()| stdout.flush()))
}

/// A closed pipe is no error.
fn finish(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}

pub(crate) fn complain(message: impl Display) {
    // If standard error is broken too, the exit code is all that is left.
    let _ = writeln!(io::stderr(), "bouton: {message}");
}
