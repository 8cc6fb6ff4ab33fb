//! The vector path, the portable path and the plain parser, on any bytes cut into any reads.

#![no_main]

use bouton::problems::compare_readers;
use std::fmt;

#[derive(arbitrary::Arbitrary)]
struct Input<'a> {
    read_sizes: [u16; 2],
    text: &'a [u8],
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"{}\", in reads of {:?}", self.text.escape_ascii(), self.read_sizes)
    }
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    if let Err(readings) = compare_readers(input.text, &input.read_sizes.map(usize::from)) {
        bouton_fuzz::disagree(format_args!("The readers differ on {input:?}\n{readings}"));
    }
});
