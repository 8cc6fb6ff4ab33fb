//! All three shipped programs against the oracle's wider methods, up to the statements' limits.

#![no_main]

use arbitrary::{Arbitrary, Unstructured};
use bouton::harness::{FullSize, Problem};
use bouton::problems::{Hdu1850, Hdu2176, Solution, Swust99};
use std::fmt;

enum Input {
    Hdu2176(FullSize<Hdu2176>),
    Hdu1850(FullSize<Hdu1850>),
    Swust99(FullSize<Swust99>),
}

/// One byte picks the problem. A derived choice would take four, which is all a fuzzer starts with.
impl<'a> Arbitrary<'a> for Input {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(match bytes.int_in_range(0..=2_u8)? {
            0 => Self::Hdu2176(bytes.arbitrary()?),
            1 => Self::Hdu1850(bytes.arbitrary()?),
            _ => Self::Swust99(bytes.arbitrary()?),
        })
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Hdu2176(input) => write!(f, "hdu2176:\n{input:#?}"),
            Self::Hdu1850(input) => write!(f, "hdu1850:\n{input:#?}"),
            Self::Swust99(input) => write!(f, "swust99:\n{input:#?}"),
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: Input| match input {
    Input::Hdu2176(input) => check(&input, Hdu2176::SOLUTIONS),
    Input::Hdu1850(input) => check(&input, Hdu1850::SOLUTIONS),
    Input::Swust99(input) => check(&input, Swust99::SOLUTIONS),
});

fn check(input: &FullSize<impl Problem>, solutions: [Solution; 3]) {
    for solution in solutions {
        input.assert_solved_by(solution.name, &solution);
    }
}
