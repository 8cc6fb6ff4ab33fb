//! The command line of `bouton check`.

use crate::problem::{Name, NameParser};
use anyhow::{Result, ensure};
use bouton::harness::{Judge, Layout};
use clap::value_parser;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) const EXAMPLES: &str = "\
Examples:
  bouton check hdu2176 mine.cpp
  bouton check swust99 -- node mine.js
  bouton check hdu1850 poj2975.c --min-count 1 --max-count 1000 --max-value 1000000000
  bouton check

Exit codes: 0 no disagreement, 1 the program failed, 2 could not judge.";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The problem [default: all three, with our own solutions]
    #[arg(value_parser = NameParser)]
    pub(super) problem: Option<Name>,
    /// C, C++, Rust, Python or Java source, or an executable [default: our own solution]
    pub(super) file: Option<PathBuf>,
    /// A command to run instead, with no shell
    #[arg(last = true, requires = "problem", conflicts_with = "file")]
    pub(super) command: Vec<OsString>,

    /// Fixes the random cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,
    /// Search this long, instead of through a fixed plan
    #[arg(long, value_name = "SECS", value_parser = seconds, conflicts_with = "input")]
    pub(super) duration: Option<Duration>,
    /// How many runs at once [default: the processors, up to 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub(super) jobs: Option<u16>,

    /// CPU time for one run [default: 2, or 6 for Java and Python]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub(super) time_limit: Option<Duration>,
    /// Resident memory for one run [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(1..=1 << 20))]
    pub(super) memory_limit: Option<u32>,

    /// Replaces the statement's least number of piles
    #[arg(long, value_name = "N", requires = "problem", value_parser = value_parser!(u32).range(1..=10_000_000))]
    min_count: Option<u32>,
    /// Replaces the statement's greatest number of piles
    #[arg(long, value_name = "N", requires = "problem", value_parser = value_parser!(u32).range(1..=10_000_000))]
    max_count: Option<u32>,
    /// Replaces the statement's greatest value
    #[arg(long, value_name = "N", requires = "problem")]
    max_value: Option<u64>,

    /// Judge the cases of this file (- for standard input), instead of searching
    #[arg(long, value_name = "FILE", requires = "problem")]
    pub(super) input: Option<PathBuf>,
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
    /// The problem's judge, within the limits that the flags give.
    pub(super) fn judge(&self, name: Name) -> Result<Judge<'static>> {
        let statement = name.problem().statement();
        let fewest = self.min_count.map_or(*statement.count.start(), |count| count as usize);
        let most = self.max_count.map_or(*statement.count.end(), |count| count as usize);
        let largest = self.max_value.unwrap_or(*statement.values.end());
        let is_pair = statement.layout == Layout::Pair;
        let needed = statement.values.start() + u64::from(is_pair);
        ensure!(
            !is_pair || (fewest, most) == (2, 2),
            "a case of {} always has two numbers",
            statement.name
        );
        ensure!(fewest <= most, "--min-count ({fewest}) is above --max-count ({most})");
        ensure!(largest >= needed, "--max-value for {} must be at least {needed}", statement.name);
        Ok(Judge::new(name.problem())
            .with_limits(fewest..=most, *statement.values.start()..=largest))
    }

    /// The command that judges the same program, under the same limits, on `input`.
    pub(super) fn replay(&self, name: Name, input: &Path) -> String {
        let mut words: Vec<OsString> =
            ["bouton", "check", name.as_str()].map(OsString::from).into();
        words.extend(self.file.clone().map(OsString::from));
        let limits = [
            ("--time-limit", self.time_limit.map(|limit| limit.as_secs_f64().to_string())),
            ("--memory-limit", self.memory_limit.map(|limit| limit.to_string())),
            ("--min-count", self.min_count.map(|limit| limit.to_string())),
            ("--max-count", self.max_count.map(|limit| limit.to_string())),
            ("--max-value", self.max_value.map(|limit| limit.to_string())),
        ];
        for (flag, value) in limits {
            words.extend(value.into_iter().flat_map(|value| [flag.into(), value.into()]));
        }
        words.extend(["--input".into(), input.into()]);
        if !self.command.is_empty() {
            words.push("--".into());
            words.extend_from_slice(&self.command);
        }
        let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
        // Quoting fails only on a NUL, which no argument can hold.
        shlex::try_join(words.iter().map(AsRef::as_ref)).unwrap_or_default()
    }
}
