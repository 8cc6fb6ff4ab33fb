//! The shipped `hdu1850` against the exhaustive search.

#![no_main]

use bouton::harness::Small;
use bouton::problems::Hdu1850;
use bouton::solutions::hdu1850;
use bouton_fuzz::assert_agrees;

libfuzzer_sys::fuzz_target!(|input: Small<Hdu1850>| assert_agrees(&input, hdu1850::solve));
