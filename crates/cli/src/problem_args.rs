//! The flags that `check` and `cases` share.

use bouton_program::{Channel, NamedFiles};
use bouton_search::Leniency;
use std::path::PathBuf;

pub(crate) const MORE_ON_THE_PROBLEM: &str = "More on the problem";

#[derive(clap::Args, Default, PartialEq)]
pub(crate) struct ProblemArgs {
    /// A brute force or an accepted program, which gives the right answers
    #[arg(long, value_name = "PROGRAM", display_order = 0)]
    pub(crate) against: Option<PathBuf>,
    /// Each number may be off by this, times the larger of 1 and its size, as in 1e-6
    #[arg(long, value_name = "ERROR", value_parser = tolerance, conflicts_with = "checker", display_order = 3, allow_negative_numbers = true)]
    pub(crate) tolerance: Option<f64>,

    /// Take YES, Yes and yes as the same
    #[arg(long, conflicts_with = "checker", help_heading = MORE_ON_THE_PROBLEM)]
    pub(crate) ignore_case: bool,
    /// Judges outputs where several are right; it gets the input, the output and the answer as files, or where {input}, {output}, {answer} and {folder} stand
    #[arg(long, value_name = "PROGRAM", help_heading = MORE_ON_THE_PROBLEM)]
    pub(crate) checker: Option<PathBuf>,
    /// Programs read NAME.in and write NAME.out, or two files such as input.txt,output.txt
    #[arg(long, value_name = "NAME", help_heading = MORE_ON_THE_PROBLEM)]
    pub(crate) files: Option<NamedFiles>,
    /// One more constraint, such as 'n <= 8'; can be repeated
    #[arg(long = "where", value_name = "CONSTRAINT", allow_hyphen_values = true, help_heading = MORE_ON_THE_PROBLEM)]
    pub(crate) constraints: Vec<String>,
    /// Use only inputs on which this program exits with 0 or 42
    #[arg(long, value_name = "PROGRAM", help_heading = MORE_ON_THE_PROBLEM)]
    pub(crate) valid: Option<PathBuf>,
}

impl ProblemArgs {
    /// For any program that reads an input.
    pub(crate) fn channel(&self) -> Channel {
        self.files.clone().map_or(Channel::Streams, Channel::Files)
    }

    pub(crate) fn leniency(&self) -> Leniency {
        Leniency { tolerance: self.tolerance, ignores_case: self.ignore_case }
    }
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    let error = text.parse().ok().filter(|error| (0.0..=1.0).contains(error));
    error.ok_or("expected a number from 0 to 1, such as 1e-6")
}
