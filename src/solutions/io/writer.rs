//! Buffers the output.

use super::error::Error;
use std::io::Write;

const BLOCK: usize = 1 << 16;

pub(crate) struct Writer<'a> {
    output: &'a mut dyn Write,
    /// Grows to `BLOCK` as it is needed, so that a short run does not pay to clear it.
    buffer: Vec<u8>,
    used: usize,
}

impl<'a> Writer<'a> {
    pub(super) fn new(output: &'a mut dyn Write) -> Self {
        Writer { output, buffer: Vec::new(), used: 0 }
    }

    #[inline]
    pub(crate) fn text(&mut self, text: &[u8]) -> Result<(), Error> {
        self.fill(text.len(), |room| {
            room[..text.len()].copy_from_slice(text);
            text.len()
        })
    }

    /// Gives `write` room for at least `length` bytes, and keeps as many as it returns.
    #[inline(always)]
    pub(super) fn fill(
        &mut self,
        length: usize,
        write: impl FnOnce(&mut [u8]) -> usize,
    ) -> Result<(), Error> {
        if self.used + length > self.buffer.len() {
            self.make_room(length)?;
        }
        self.used += write(&mut self.buffer[self.used..]);
        Ok(())
    }

    #[cold]
    fn make_room(&mut self, length: usize) -> Result<(), Error> {
        if self.used + length > BLOCK {
            self.flush()?;
        }
        let size = (self.used + length).next_power_of_two().max(self.buffer.len());
        self.buffer.resize(size, 0);
        Ok(())
    }

    pub(super) fn flush(&mut self) -> Result<(), Error> {
        let used = std::mem::take(&mut self.used);
        let written = self.output.write_all(&self.buffer[..used]);
        written.and_then(|()| self.output.flush()).map_err(Error::Write)
    }
}
