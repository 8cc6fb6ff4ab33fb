//! The shipped `swust99` against the exhaustive search.

#![no_main]

use bouton::harness::Small;
use bouton::problems::Swust99;
use bouton::solutions::swust99;
use bouton_fuzz::assert_agrees;

libfuzzer_sys::fuzz_target!(|input: Small<Swust99>| assert_agrees(&input, swust99::solve));
