//! HDU-1850, from standard input to standard output.

mod arguments;

use std::process::ExitCode;

const HELP: &str = "counts the winning moves of Nim positions.
Reads cases from standard input, each a count and then that many piles, until a count of 0.";

fn main() -> ExitCode {
    arguments::help_or_run("hdu1850", HELP, bouton::solutions::hdu1850::solve)
}
