//! Each real `solve` against the plain parser and the oracle, on any bytes cut into any reads.

#![no_main]

#[path = "../../tests/common/readers.rs"]
mod readers;

use libfuzzer_sys::Corpus;
use readers::compare_readers;
use std::fmt;

/// Long enough to cross the reader's largest block twice, and to fill the writer's.
const LONG_TEXT: usize = 400_000;

#[derive(arbitrary::Arbitrary)]
struct Input<'a> {
    read_sizes: [u16; 2],
    length: u8,
    text: &'a [u8],
}

impl Input<'_> {
    /// The text is repeated past `length` bytes, which soon fills the vector routines' chunks.
    fn copies(&self) -> usize {
        let wanted = if self.is_long() { LONG_TEXT } else { self.length.into() };
        wanted / self.text.len().max(1) + 1
    }

    fn is_long(&self) -> bool {
        self.length >= 254
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (text, copies) = (self.text.escape_ascii(), self.copies());
        write!(f, "{copies} of \"{text}\", in reads of {:?}", self.read_sizes)
    }
}

libfuzzer_sys::fuzz_target!(|input: Input| -> Corpus {
    let text = input.text.repeat(input.copies());
    if let Err(difference) = compare_readers(&text, &input.read_sizes.map(usize::from)) {
        panic!("On {input:?}:\n{difference}");
    }
    // Mutants of a long text would take nearly all the time, and one byte makes any kept text long.
    if input.is_long() { Corpus::Reject } else { Corpus::Keep }
});
