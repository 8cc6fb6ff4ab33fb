//! How to search.

use std::time::Duration;

/// How to search. The default is seed 0, one run at a time and a fixed number of runs.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// Without a duration, this alone fixes what is tried and which failure is reported.
    pub seed: u64,
    /// How many runs may go on at once. 0 counts as 1.
    pub jobs: usize,
    /// Search this long, instead of for a fixed number of runs.
    pub duration: Option<Duration>,
    /// Called as the search goes on, perhaps from another thread.
    pub progress: Option<&'a (dyn Fn(Progress) + Sync)>,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the runs or of the duration that is done, from 0 to 1.
    pub done: f64,
    /// How many cases have been compared.
    pub cases: u64,
    /// Whether a failure has been found, and is being shrunk.
    pub shrinking: bool,
}
