//! HDU-1850, from standard input to standard output.

use bouton::solutions::{hdu1850, run};
use std::process::ExitCode;

fn main() -> ExitCode {
    run("hdu1850", hdu1850::solve)
}
