//! The vector path, the portable path and the short `swust99` against the exhaustive search.

#![no_main]

use bouton::internal::{Solution, Trial};
use bouton::problems::Swust99;
use bouton_fuzz::assert_agree;

libfuzzer_sys::fuzz_target!(|trial: Trial<Swust99>| {
    assert_agree(&trial.cases, &[trial.variant(Solution::SWUST99)]);
});
