//! The shipped `hdu2176` against the exhaustive search.

#![no_main]

use bouton::harness::Small;
use bouton::problems::Hdu2176;
use bouton::solutions::hdu2176;
use bouton_fuzz::assert_agrees;

libfuzzer_sys::fuzz_target!(|input: Small<Hdu2176>| assert_agrees(&input, hdu2176::solve));
