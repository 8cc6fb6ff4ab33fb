//! All three shipped programs against the oracle's wider methods, up to the statements' limits.

#![no_main]

use bouton::harness::FullSize;
use bouton::problems::{Hdu1850, Hdu2176, Swust99};
use bouton::solutions::{hdu1850, hdu2176, swust99};
use bouton_fuzz::assert_agrees;
use std::fmt;

#[derive(arbitrary::Arbitrary)]
enum Input {
    Hdu2176(FullSize<Hdu2176>),
    Hdu1850(FullSize<Hdu1850>),
    Swust99(FullSize<Swust99>),
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Hdu2176(input) => write!(f, "hdu2176:\n{input:?}"),
            Self::Hdu1850(input) => write!(f, "hdu1850:\n{input:?}"),
            Self::Swust99(input) => write!(f, "swust99:\n{input:?}"),
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: Input| match input {
    Input::Hdu2176(input) => assert_agrees(&input, hdu2176::solve),
    Input::Hdu1850(input) => assert_agrees(&input, hdu1850::solve),
    Input::Swust99(input) => assert_agrees(&input, swust99::solve),
});
