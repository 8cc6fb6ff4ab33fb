//! The command line of `bouton check`.

use crate::helpers::ProblemArgs;
use crate::problem::{LimitFlags, Target, TargetParser};
use crate::program::os::HAS_WARM_RUNS;
use crate::program::{Settings, default_jobs};
use clap::value_parser;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

pub(crate) const EXAMPLES: &str = "\
Examples:
  bouton check hdu2176 mine.cpp
  bouton check swust99 -- node mine.js
  bouton check hdu1850 poj2975.c --min-count 1 --max-count 1000 --max-value 1000000000
  bouton check format.txt mine.cpp --against brute.cpp
  bouton check

Exit codes: 0 no disagreement, 1 the program failed, 2 could not judge.";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A built-in problem, or a format file [default: all three, with our own solutions]
    #[arg(value_parser = TargetParser)]
    pub(super) problem: Option<Target>,
    /// C, C++, Rust, Python or Java source, or an executable [default: our own solution]
    pub(super) file: Option<PathBuf>,
    /// A command to run instead, with no shell
    #[arg(last = true, requires = "problem", conflicts_with = "file")]
    pub(super) command: Vec<OsString>,

    #[command(flatten)]
    pub(super) problem_args: ProblemArgs,
    /// Judges outputs where several are right; it gets the input, the output and the answer as files
    #[arg(long, value_name = "PROGRAM", requires = "problem")]
    pub(super) checker: Option<PathBuf>,
    /// Do not also build with sanitizers, or with Rust's overflow checks
    #[arg(long)]
    pub(super) no_sanitize: bool,
    /// Start every run afresh, instead of loading source once for many runs
    #[arg(long)]
    cold: bool,

    /// Fixes the random cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,
    /// Search this long [default: 25 with --against, and else a fixed number of runs]
    #[arg(long, value_name = "SECS", value_parser = seconds, conflicts_with = "input")]
    pub(super) duration: Option<Duration>,
    /// How many runs, and how many compilers, at once [default: the processors, up to 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,

    /// CPU time for one run [default: 2, or 6 for Java and Python]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub(super) time_limit: Option<Duration>,
    /// Resident memory for one run [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(1..=1 << 20))]
    pub(super) memory_limit: Option<u32>,

    /// Replaces the statement's least number of piles
    #[arg(long, value_name = "N", requires = "problem", value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub(super) min_count: Option<u32>,
    /// Replaces the statement's greatest number of piles
    #[arg(long, value_name = "N", requires = "problem", value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub(super) max_count: Option<u32>,
    /// Replaces the statement's greatest value
    #[arg(long, value_name = "N", requires = "problem")]
    pub(super) max_value: Option<u64>,

    /// Judge this file, folder of .in files or - (standard input), instead of searching; can be repeated
    #[arg(long, value_name = "FILE", requires = "problem")]
    pub(super) input: Vec<PathBuf>,
    /// Shrink a failure on the cases of --input
    #[arg(long, requires = "input")]
    pub(super) shrink: bool,
    /// Write the failing input to this file
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 1000000000")
}

impl Args {
    pub(super) fn limits(&self) -> LimitFlags {
        LimitFlags {
            min_count: self.min_count,
            max_count: self.max_count,
            max_value: self.max_value,
        }
    }

    pub(super) fn jobs(&self) -> usize {
        self.jobs.map_or_else(default_jobs, usize::from)
    }

    pub(super) fn settings(&self) -> Settings {
        Settings {
            time_limit: self.time_limit,
            memory_mib: self.memory_limit,
            sanitize: !self.no_sanitize,
            // Given inputs are judged as a judge would, so only shrinking one gains from warm runs.
            warm: HAS_WARM_RUNS && !self.cold && (self.input.is_empty() || self.shrink),
            ..Settings::default()
        }
    }
}
