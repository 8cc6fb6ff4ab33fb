//! A solution of ours as a program under test.

use crate::harness::{Outcome, Subject};
use crate::solutions::Solve;
use bouton_search::catching_panics;
use std::io;

/// The function that a judge binary runs, called in this process and held to the exact bytes.
#[derive(Clone, Copy, Debug)]
pub struct Shipped(pub Solve);

impl Subject for Shipped {
    fn run(&self, input: &str, _output_cap: usize) -> io::Result<Outcome> {
        Ok(catching_panics(|stdout| {
            (self.0)(&mut input.as_bytes(), stdout).map_err(|error| error.to_string())
        }))
    }

    fn is_strict(&self) -> bool {
        true
    }
}
