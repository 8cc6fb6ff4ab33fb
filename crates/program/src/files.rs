//! Reads users' files, and names them in messages.

use anyhow::{Context, Result, ensure};
use bouton_search::escape;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const MAX_FILE_MIB: u64 = 256;

/// A file, or standard input for `-`. Reading it fails past the limit on its size.
pub fn open(path: &Path) -> Result<impl Read + use<>> {
    open_at_most(path, MAX_FILE_MIB)
}

fn open_at_most(path: &Path, mib: u64) -> Result<Limited> {
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        let file = File::open(path).with_context(|| format!("cannot read {}", name(path)))?;
        ensure!(file.metadata()?.len() <= mib << 20, "{} is larger than {mib} MiB", name(path));
        Box::new(file)
    };
    Ok(Limited { source: source.take((mib << 20) + 1), mib })
}

struct Limited {
    source: io::Take<Box<dyn Read>>,
    mib: u64,
}

impl Read for Limited {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        match self.source.limit() {
            0 => Err(io::Error::other(format!("it is larger than {} MiB", self.mib))),
            _ => Ok(length),
        }
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_at_most(path, MAX_FILE_MIB)
}

pub fn read_at_most(path: &Path, mib: u64) -> Result<Vec<u8>> {
    let mut file = open_at_most(path, mib)?;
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
