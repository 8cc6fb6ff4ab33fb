//! The vector path, the portable path and the short `hdu1850` against the exhaustive search.

#![no_main]

use bouton::internal::{Solution, Trial};
use bouton::problems::Hdu1850;
use bouton_fuzz::assert_agree;

libfuzzer_sys::fuzz_target!(|trial: Trial<Hdu1850>| {
    assert_agree(&trial.cases, &[trial.variant(Solution::HDU1850)]);
});
