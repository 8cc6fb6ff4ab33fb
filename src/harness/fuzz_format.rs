//! Inputs for a fuzz target, drawn by a format in the notation.

use super::disagreement::{fail, judged};
use bouton_format::{Format, FormatError, render};
use bouton_search::{
    Candidate, Error, ReferenceProgram, Report, Subject, input_from_bytes, load, replay_inputs,
    task,
};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

/// An input format in the notation of `docs/formats.md`, for drawing inputs from a fuzzer's bytes.
///
/// ```
/// use bouton::harness::FuzzFormat;
///
/// let format: FuzzFormat = "n\n1 <= n <= 100".parse()?;
/// let slow = |input: &str| (1..=input.trim().parse().unwrap()).sum::<u32>().to_string();
/// let fast = |input: &str| input.trim().parse().map(|n: u32| n * n / 2 + 1).unwrap().to_string();
/// let failure = (0..=255).find_map(|byte| format.compare(&[byte; 64], &slow, &fast).unwrap().failure);
/// assert_eq!(failure.unwrap().input, "3\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FuzzFormat(Arc<Format>);

impl FromStr for FuzzFormat {
    type Err = FormatError;

    fn from_str(notation: &str) -> Result<Self, FormatError> {
        load(notation, "format", &[]).map(|format| Self(Arc::new(format)))
    }
}

impl FuzzFormat {
    /// The valid input that the bytes stand for, with lists of up to 64 values where the format
    /// allows so few. Bytes that lead to a dead end give the smallest input.
    pub fn draw(&self, bytes: &[u8]) -> String {
        render(&self.0, &input_from_bytes(&self.0, bytes))
    }

    /// Runs both programs on that input, and shrinks any failure of `subject`. An input whose
    /// answer breaks a constraint on `answer` is counted as unjudged.
    ///
    /// # Errors
    /// The reference failed, or a program could not be run.
    pub fn compare(
        &self,
        bytes: &[u8],
        reference: &dyn Subject,
        subject: &dyn Subject,
    ) -> Result<Report, Error> {
        // A function in this process cannot be stopped, so it needs no time limit.
        let task =
            task(self.0.clone(), Some(ReferenceProgram::new(reference, None, Duration::ZERO)));
        let input = input_from_bytes(&self.0, bytes);
        let unjudged = input.counted_cases(&self.0);
        match replay_inputs(&task, &Candidate::new(subject), [Ok(input)], true) {
            Err(Error::Excluded { .. }) => {
                let mut report = Report::default();
                report.unjudged = unjudged;
                Ok(report)
            }
            report => report,
        }
    }

    /// Asserts that both programs agree on that input.
    ///
    /// # Panics
    /// If `subject` fails, after shrinking the input and printing a report that calls it `name`.
    /// Also if the reference fails, since that is no pass.
    pub fn assert_agree(
        &self,
        bytes: &[u8],
        name: &str,
        reference: &dyn Subject,
        subject: &dyn Subject,
    ) {
        if let Some(failure) = judged(self.compare(bytes, reference, subject)).failure {
            fail("format", &failure.input, name, &failure);
        }
    }
}
