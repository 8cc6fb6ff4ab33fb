//! All three shipped programs against the oracle's wider methods, up to the statements' limits.

#![no_main]

use arbitrary::{Arbitrary, Unstructured};
use bouton::harness::FullSize;
use bouton::internal::Solution;
use bouton::problems::{Hdu1850, Hdu2176, Swust99};
use bouton_fuzz::{assert_agree, rarely};
use std::fmt;

/// The oracle plays Euclid's game out, which can take a million moves.
const ONE_EUCLID_IN: u64 = 128;

enum Input {
    Hdu2176(FullSize<Hdu2176>),
    Hdu1850(FullSize<Hdu1850>),
    Swust99(FullSize<Swust99>),
}

impl<'a> Arbitrary<'a> for Input {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let all = bytes.peek_bytes(bytes.len()).unwrap_or_default();
        Ok(if rarely(all, ONE_EUCLID_IN) {
            Self::Swust99(bytes.arbitrary()?)
        } else if rarely(all, 2) {
            Self::Hdu1850(bytes.arbitrary()?)
        } else {
            Self::Hdu2176(bytes.arbitrary()?)
        })
    }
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
    Input::Hdu2176(input) => assert_agree(&input, &Solution::HDU2176.variants(&[])),
    Input::Hdu1850(input) => assert_agree(&input, &Solution::HDU1850.variants(&[])),
    Input::Swust99(input) => assert_agree(&input, &Solution::SWUST99.variants(&[])),
});
