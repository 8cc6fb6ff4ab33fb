//! The command line of a judge binary, which is nearly none.

use bouton::solutions::{Solve, run};
use std::io::{self, Write};
use std::process::ExitCode;

/// Answers `--help`. Any other argument only gets a warning, since a judge may pass some.
pub(crate) fn help_or_run(name: &str, help: &str, solve: Solve) -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    // A closed stream is no reason to panic.
    if arguments.iter().any(|argument| argument == "--help") {
        let _ = writeln!(io::stdout(), "{name}: {help}\n\nUsage: {name} < INPUT");
        return ExitCode::SUCCESS;
    }
    if !arguments.is_empty() {
        let _ = writeln!(io::stderr(), "{name}: ignoring {arguments:?}; reading standard input");
    }
    run(name, solve)
}
