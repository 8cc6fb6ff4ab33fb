//! SWUST OJ 99, from standard input to standard output.

mod arguments;

use std::process::ExitCode;

const HELP: &str = "names the winner of Euclid's difference game, A or B.
Reads pairs M N from standard input, to its end.";

fn main() -> ExitCode {
    arguments::help_or_run("swust99", HELP, bouton::solutions::swust99::solve)
}
