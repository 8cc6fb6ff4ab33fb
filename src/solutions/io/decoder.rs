//! Drops a byte-order mark, and turns UTF-16 into UTF-8.

use std::io::{self, Read};

#[derive(Clone, Copy)]
enum Encoding {
    Undecided,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

pub(super) struct Decoder<'a> {
    input: &'a mut dyn Read,
    encoding: Encoding,
    /// Read, but not yet a whole mark or character.
    raw: Vec<u8>,
    decoded: io::Cursor<Vec<u8>>,
    ended: bool,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(input: &'a mut dyn Read) -> Self {
        let decoded = io::Cursor::default();
        Decoder { input, encoding: Encoding::Undecided, raw: Vec::new(), decoded, ended: false }
    }

    /// Like `Read::read`, but it retries when interrupted and never reads past an end of input.
    pub(super) fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let ready = self.decoded.read(buffer)?;
            if ready != 0 || self.ended {
                return Ok(ready);
            }
            let length = match self.input.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result?,
            };
            self.ended = length == 0;
            if let Encoding::Bytes = self.encoding {
                return Ok(length);
            }
            self.raw.extend_from_slice(&buffer[..length]);
            self.decoded = io::Cursor::new(self.decode());
        }
    }

    fn decode(&mut self) -> Vec<u8> {
        match self.encoding {
            Encoding::Undecided => {
                let (encoding, mark) = match self.raw[..] {
                    [0xFF] | [0xFE] | [0xEF] | [0xEF, 0xBB] if !self.ended => return Vec::new(),
                    [0xFF, 0xFE, ..] => (Encoding::Utf16(u16::from_le_bytes), 2),
                    [0xFE, 0xFF, ..] => (Encoding::Utf16(u16::from_be_bytes), 2),
                    [0xEF, 0xBB, 0xBF, ..] => (Encoding::Bytes, 3),
                    _ => (Encoding::Bytes, 0),
                };
                self.encoding = encoding;
                self.raw.drain(..mark);
                self.decode()
            }
            Encoding::Bytes => self.raw.split_off(0),
            Encoding::Utf16(unit) => {
                let mut units: Vec<u16> =
                    self.raw.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
                let ends_with_half_a_pair = matches!(units.last(), Some(0xD800..=0xDBFF));
                if !self.ended && ends_with_half_a_pair {
                    units.pop(); // The other half of this surrogate pair is still to come.
                }
                self.raw.drain(..2 * units.len());
                if self.ended && !self.raw.is_empty() && !ends_with_half_a_pair {
                    units.push(char::REPLACEMENT_CHARACTER as u16);
                }
                String::from_utf16_lossy(&units).into_bytes()
            }
        }
    }
}
