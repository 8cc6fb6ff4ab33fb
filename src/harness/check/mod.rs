//! Compares a program with a reference: on a plan of inputs, or on given ones.

mod diagnose;
mod explain;
mod options;
mod passes;
mod reference;
mod reference_limits;
mod replay;
mod runner;
mod search;
mod stats;
mod subject;
mod task;
mod test_data;
mod warm;
mod workers;

#[cfg(test)]
mod tests;

pub use options::{Options, Progress};
pub use reference::ReferenceProgram;
pub(crate) use reference::{Oracle, Reference};
pub use replay::replay;
pub(crate) use replay::replay_inputs;
pub use search::search;
pub use subject::{Candidate, Checker, Fault, Inspector, Outcome, Subject};
pub use task::{Error, Task};
pub(crate) use task::{ShrinkCandidates, Validity};
pub use test_data::{TestFile, test_data};
pub use warm::{Run, Warm};
pub use workers::lock;
