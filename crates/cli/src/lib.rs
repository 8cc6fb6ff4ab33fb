//! The commands of `bouton` that serve any problem: [`check`], [`draft`], [`cases`], [`validate`]
//! and [`preview`]. Each has its flags in `Args`, and starts at `run`.
//!
//! The binary adds the games' own commands, supplies the [`BuiltIn`] problems and calls [`main`].

pub mod cases;
pub mod check;
pub mod draft;
pub mod preview;
pub mod validate;

mod built_in;
mod exit;
mod helpers;
mod problem;
mod problem_args;
mod streams;
mod test_names;

pub use built_in::BuiltIn;
pub use exit::Exit;
pub use problem::{Target, TargetParser, with_built_ins};
pub use streams::print;

use bouton_program::{interrupt, os};
use clap::{ArgMatches, Command};
use std::process::ExitCode;

/// Reads the command line, calls `run`, and turns any error into a message and exit code 2.
pub fn main(command: Command, run: fn(&ArgMatches) -> anyhow::Result<Exit>) -> ExitCode {
    let matches = command.try_get_matches_from(os::shell::arguments()).unwrap_or_else(|error| {
        check::report_usage_error(&error);
        error.exit()
    });
    let exit = run(&matches).unwrap_or_else(|error| {
        streams::complain(format_args!("{error:#}"));
        Exit::Trouble
    });
    interrupt::release();
    ExitCode::from(exit as u8)
}
