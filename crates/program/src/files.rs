//! Reads users' files, and names them in messages.

use anyhow::{Context, Result, ensure};
use bouton_search::escape;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const MAX_FILE_MIB: u64 = 256;

/// A file, or standard input for `-`. Reading it fails past the limit on its size.
pub fn open(path: &Path) -> Result<impl Read + use<>> {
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

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut file = open(path)?;
    // A buffer that doubles would touch half as much memory again.
    let mut bytes = Vec::with_capacity(path.metadata().map_or(0, |it| it.len() as usize + 1));
    file.read_to_end(&mut bytes).with_context(|| format!("cannot read {}", name(path)))?;
    Ok(bytes)
}

/// Text in whichever encoding it was saved. A short comment is little to guess from, so the
/// detector is told where the judges are.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"cn"), chardetng::Utf8Detection::Allow).decode(bytes).0.into_owned()
}

/// The same for what may be very long. UTF-8 is not copied, and keeps any byte-order mark.
pub fn into_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|other| decode(other.as_bytes()))
}

pub fn name(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".to_owned()
    } else {
        escape(path.as_os_str().as_encoded_bytes())
    }
}

/// Whether both paths lead to one plain file.
pub fn are_one(a: &Path, b: &Path) -> bool {
    a.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}
