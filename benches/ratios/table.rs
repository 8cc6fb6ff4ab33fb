//! Prints the results, and remembers whether a target was missed.

use std::fmt::Display;
use std::process::ExitCode;

/// What a ratio must be.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    AtMost(f64),
    AtLeast(f64),
}

pub(crate) struct Table {
    missed: bool,
}

impl Table {
    pub(crate) fn new() -> Self {
        println!("| Workload | Baseline | Ours | Baseline's | Ratio | Target |");
        println!("|---|---|---|---|---|---|");
        Self { missed: false }
    }

    pub(crate) fn row(
        &mut self,
        [workload, baseline]: [&str; 2],
        [ours, theirs]: [impl Display; 2],
        ratio: f64,
        target: Target,
    ) {
        let (target, met) = match target {
            Target::AtMost(limit) => (format!("at most {limit:.3}"), ratio <= limit),
            Target::AtLeast(limit) => (format!("at least {limit}"), ratio >= limit),
        };
        self.missed |= !met;
        let result = if met { "met" } else { "MISSED" };
        println!(
            "| {workload} | {baseline} | {ours} | {theirs} | {ratio:.3} | {target}: {result} |"
        );
    }

    pub(crate) fn exit_code(&self) -> ExitCode {
        if self.missed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}
