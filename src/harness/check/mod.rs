//! Compares a program with a reference: on a plan of inputs, or on given ones.

mod diagnose;
mod explain;
mod options;
mod passes;
mod queue;
mod reach;
mod reference;
mod replay;
mod runner;
mod search;
mod subject;
mod tally;
mod task;
mod test_data;
mod warm;

#[cfg(test)]
mod tests;

pub use options::{Options, Progress};
pub use queue::lock;
pub use reference::ReferenceProgram;
pub(crate) use reference::{Oracle, Reference};
pub use replay::replay;
pub(crate) use replay::replay_inputs;
pub use search::search;
pub use subject::{Candidate, Checker, Fault, Inspector, Outcome, Subject};
pub use task::{Error, Task};
pub(crate) use task::{Promise, Relatives};
pub use test_data::{TestFile, test_data};
pub use warm::{Run, Warm};
