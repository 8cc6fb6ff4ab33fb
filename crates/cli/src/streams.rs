//! Prints without panicking.

use anyhow::{Context, Result};
use bouton_search::escape;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

/// For text that may hold a user's own. A file or a pipe gets it exactly, and a terminal gets
/// nothing that it would act on.
pub fn print(text: &str) -> Result<()> {
    if !io::stdout().is_terminal() {
        return write(|output| output.write_all(text.as_bytes()));
    }
    let escaped =
        |line: &str| Vec::from_iter(line.split('\t').map(|it| escape(it.as_bytes()))).join("\t");
    let lines = Vec::from_iter(text.split('\n').map(escaped));
    write(|output| output.write_all(lines.join("\n").as_bytes()))
}

/// For a report, whose parts are escaped already. Colour is kept only on a terminal that wants it.
pub(crate) fn print_in_colour(text: &str) -> Result<()> {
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
