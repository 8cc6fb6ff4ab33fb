//! The vector path, the portable path and the short `hdu2176` against the exhaustive search.

#![no_main]

use bouton::internal::{Solution, Trial};
use bouton::problems::Hdu2176;
use bouton_fuzz::assert_agree;

libfuzzer_sys::fuzz_target!(|trial: Trial<Hdu2176>| {
    assert_agree(&trial.cases, &[trial.variant(Solution::HDU2176)]);
});
