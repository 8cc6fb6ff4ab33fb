//! The numbers of one stretch of text.

/// The most text that one scan covers. A batch of this size stays in the first-level cache.
pub(super) const SPAN: usize = 8192;
/// The vector scan loads this many bytes before the end of a number.
pub(super) const MARGIN: usize = 16;
/// The vector scan writes up to this many slots past the last number.
const OVERRUN: usize = 40;

/// A scan found this many numbers, each with a space after it, in this many bytes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Found {
    pub(super) numbers: usize,
    pub(super) bytes: usize,
}

#[derive(Default)]
pub(crate) struct Batch {
    pub(super) numbers: Vec<u64>,
    /// Working space for the vector scan.
    pub(super) spare: Vec<u64>,
}

impl Batch {
    pub(super) fn make_room(&mut self, text_length: usize) {
        // A number and its space take two bytes or more.
        let slots = text_length / 2 + OVERRUN;
        if self.numbers.len() < slots {
            self.numbers.resize(slots, 0);
            self.spare.resize(slots, 0);
        }
    }
}
