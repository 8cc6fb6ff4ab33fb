//! The `main` of a judge program.

use super::error::Error;
use std::io::{self, Read, Write};
use std::process::ExitCode;

/// A judge program, as a function from its input to its output.
pub type Solve = fn(&mut dyn Read, &mut dyn Write) -> Result<(), Error>;

/// Runs `solve` on standard input and output. An error gives one line on standard error and
/// exit code 2, except that a closed pipe ends the program quietly.
pub fn run(name: &str, solve: Solve) -> ExitCode {
    let result = stdout()
        .map_err(Error::Write)
        .and_then(|mut output| solve(&mut io::stdin().lock(), &mut output));
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::Write(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            // `eprintln!` would panic if standard error is broken too.
            let _ = writeln!(io::stderr(), "{name}: {error}");
            ExitCode::from(2)
        }
    }
}

/// Bypasses `io::Stdout`, which reports success on a descriptor that is not open for writing.
fn stdout() -> io::Result<impl Write> {
    #[cfg(unix)]
    {
        use std::os::unix::io::AsFd;
        io::stdout().as_fd().try_clone_to_owned().map(std::fs::File::from)
    }
    #[cfg(not(unix))]
    Ok(io::stdout())
}
