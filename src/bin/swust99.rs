//! SWUST OJ 99, from standard input to standard output.

use bouton::solutions::{run, swust99};
use std::process::ExitCode;

fn main() -> ExitCode {
    run("swust99", swust99::solve)
}
