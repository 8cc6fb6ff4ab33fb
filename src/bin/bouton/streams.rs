//! Reads users' files, and prints without panicking.

use anyhow::{Context, Result, ensure};
use bouton::harness::escape;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

const MAX_FILE_MIB: u64 = 256;

/// A file, or standard input for `-`. Reading it fails past the limit on its size.
pub(crate) fn open(path: &Path) -> Result<impl Read + use<>> {
    let max_bytes = MAX_FILE_MIB << 20;
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        let file = File::open(path).with_context(|| format!("cannot read {}", name(path)))?;
        ensure!(
            file.metadata()?.len() <= max_bytes,
            "{} is larger than {MAX_FILE_MIB} MiB",
            name(path)
        );
        Box::new(file)
    };
    Ok(Limited(source.take(max_bytes + 1)))
}

struct Limited(io::Take<Box<dyn Read>>);

impl Read for Limited {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        match self.0.limit() {
            0 => Err(io::Error::other(format!("it is larger than {MAX_FILE_MIB} MiB"))),
            _ => Ok(length),
        }
    }
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes).with_context(|| format!("cannot read {}", name(path)))?;
    Ok(bytes)
}

/// Text in whichever encoding it was saved. A short comment is little to guess from, so the
/// detector is told where the judges are.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"cn"), chardetng::Utf8Detection::Allow).decode(bytes).0.into_owned()
}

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

pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".to_owned()
    } else {
        escape(path.as_os_str().as_encoded_bytes())
    }
}

/// Colour is kept only on a terminal that wants it.
pub(crate) fn print(text: &str) -> Result<()> {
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
