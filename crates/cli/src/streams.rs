//! Lists users' input files, and prints without panicking.

use anyhow::{Context, Result, ensure};
use bouton_program::files::name;
use std::fmt::Display;
use std::fs::{self};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// The paths, with each folder replaced by its `.in` files, `2.in` before `10.in`.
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
        let entries =
            fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut inputs: Vec<PathBuf> =
            entries.with_context(|| format!("cannot read {}", name(path)))?;
        inputs.retain(|input| is_input_file(input));
        ensure!(!inputs.is_empty(), "cannot read {}: the folder has no .in file", name(path));
        inputs.sort_by_key(|input| (input.as_os_str().len(), input.clone()));
        files.extend(inputs);
    }
    Ok(files)
}

pub(crate) fn is_input_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
}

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
