//! HDU-2176, from standard input to standard output.

use bouton::solutions::{hdu2176, run};
use std::process::ExitCode;

fn main() -> ExitCode {
    run("hdu2176", hdu2176::solve)
}
