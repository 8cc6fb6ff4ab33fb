//! How much of each kind of input a search tries.
//!
//! Where a run holds one case, the budgets of runs add up to under a thousand, which Java gets
//! through in under a minute. Where it holds many, the budgets of cases decide.

use super::recipe::Recipe;
use crate::harness::format::Value;

/// This many cases, unless they would take more runs than this.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) cases: usize,
    pub(super) runs: usize,
}

const fn budget(cases: usize, runs: usize) -> Budget {
    Budget { cases, runs }
}

/// The cases are for each length, and the runs for all. The first batches are short, so that a
/// program that hangs is soon pinned down.
pub(super) const FIRST_SWEEP: Budget = budget(16, 85);
pub(super) const SECOND_SWEEP: Budget = budget(240, 150);
pub(super) const DEEP_SWEEP: Budget = budget(1750, 170);
pub(super) const EACH_TIE: Budget = budget(600, 30);
/// For all the ceilings together. The highest, which is the bound itself, gets several shares.
pub(super) const VALUES: Budget = budget(20_000, 300);
pub(super) const TOP_SHARES: usize = 4;
/// Just above what the ties and a sweep of pairs reach.
pub(super) const FIRST_CEILING: Value = 24;
/// The length of cases in which it is the values that matter.
pub(super) const SHORT: usize = 6;
pub(super) const OWN_THRESHOLDS: Budget = budget(4000, 130);
pub(super) const ROUND_THRESHOLDS: Budget = budget(4000, 170);
/// For each greatest length, at each ceiling.
pub(super) const RANDOM: [(usize, Budget); 3] =
    [(10, budget(3000, 10)), (30, budget(500, 10)), (130, budget(100, 10))];
pub(super) const RANDOM_CEILINGS: [Value; 4] = [15, 1000, 100_000, Recipe::NO_CEILING];
pub(super) const EACH_LENGTH: Budget = budget(400, 24);
pub(super) const AT_THE_LIMITS: Budget = budget(1000, 60);
/// One past a usual block, where a lone value is likeliest to be lost.
pub(super) const SPECIAL_LENGTHS: [usize; 4] = [17, 65, 257, 1025];
/// A brief search gets this fraction of each budget.
pub(super) const BRIEF_SHARE: usize = 6;
pub(super) const THOROUGH_ROUNDS: usize = 4;
/// The very smallest inputs, which run alone so that nothing before them can hide a fault.
pub(super) const ALONE: usize = 8;
/// How many of the shortest lengths are swept, for each variable that is a length.
pub(super) const SWEPT_LENGTHS: usize = 8;
/// Lengths at which arrays and loops tend to end. With the gaps between them, they also let a
/// reference's reach be found in small steps.
pub(super) const LENGTHS: [usize; 48] = [
    9, 10, 11, 13, 15, 16, 17, 20, 21, 25, 31, 32, 33, 40, 50, 51, 63, 64, 65, 99, 100, 101, 127,
    128, 129, 200, 255, 256, 257, 365, 500, 729, 1000, 1001, 1024, 1025, 2000, 3001, 4096, 6561,
    10_000, 10_001, 16_384, 25_000, 32_768, 50_000, 65_536, 100_000,
];
/// Above this length, a case is costly, and only the most telling are tried.
pub(super) const LONG: usize = 1100;
/// Ceilings that are low enough for many values to be equal, each with a length.
pub(super) const TIES: [(Value, usize); 7] =
    [(2, 4), (3, 6), (5, 4), (2, 10), (9, 5), (4, 8), (15, 6)];
