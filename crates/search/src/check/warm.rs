//! Runs of a program that is loaded once. They are far quicker than runs started afresh, but not
//! quite what a judge does, so no reported failure rests on one.

use super::subject::{Outcome, Subject};
use std::io;
use std::time::{Duration, Instant};

/// A program that can be run warm.
pub trait Warm: Sync {
    /// As [`Subject::run`], but the run may be warm.
    fn run(&self, input: &str, output_cap: usize) -> io::Result<Run>;

    /// It has behaved otherwise when warm, so no later run is to be.
    fn go_cold(&self);
}

/// A run that may have been warm.
pub struct Run {
    /// What it did.
    pub outcome: Outcome,
    /// How long it took, if it was cold. A warm run is never a slow one.
    pub cold_time: Option<Duration>,
}

impl Run {
    pub(super) fn cold(subject: &dyn Subject, input: &str, output_cap: usize) -> io::Result<Self> {
        let started = Instant::now();
        Ok(Self { outcome: subject.run(input, output_cap)?, cold_time: Some(started.elapsed()) })
    }

    /// Warm, if the program allows.
    pub(super) fn quickest(
        subject: &dyn Subject,
        input: &str,
        output_cap: usize,
    ) -> io::Result<Self> {
        subject.warm().map_or_else(
            || Self::cold(subject, input, output_cap),
            |warm| warm.run(input, output_cap),
        )
    }

    pub(super) fn is_warm(&self) -> bool {
        self.cold_time.is_none()
    }

    /// The run itself if it was cold, and otherwise a cold run of the same input.
    pub(super) fn confirmed(
        self,
        subject: &dyn Subject,
        input: &str,
        output_cap: usize,
    ) -> io::Result<Self> {
        if !self.is_warm() {
            return Ok(self);
        }
        let cold = Self::cold(subject, input, output_cap)?;
        if !cold.outcome.agrees_with(&self.outcome) {
            subject.warm().inspect(|warm| warm.go_cold());
        }
        Ok(cold)
    }
}

impl Outcome {
    /// Whether two runs behaved alike. How much is printed before a fault is a matter of timing.
    #[doc(hidden)]
    pub fn agrees_with(&self, other: &Self) -> bool {
        match (&self.fault, &other.fault) {
            (None, None) => self.stdout == other.stdout,
            (Some(ours), Some(theirs)) => ours.verdict == theirs.verdict,
            _ => false,
        }
    }
}
