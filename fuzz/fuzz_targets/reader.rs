//! Each real `solve` against the plain parser and the oracle, on any bytes cut into any reads.

#![no_main]

use bouton::problems::compare_readers;
use bouton_fuzz::disagree;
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
    /// Only the few greatest values of `length` repeat the text, since a long one is costly.
    fn copies(&self) -> usize {
        let wanted = LONG_TEXT.unbounded_shr(2 * u32::from(u8::MAX - self.length));
        wanted / self.text.len().max(1) + 1
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (text, copies) = (self.text.escape_ascii(), self.copies());
        write!(f, "{copies} of \"{text}\", in reads of {:?}", self.read_sizes)
    }
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let text = input.text.repeat(input.copies());
    if let Err(difference) = compare_readers(&text, &input.read_sizes.map(usize::from)) {
        disagree(format_args!("On {input:?}:\n{difference}"));
    }
});
