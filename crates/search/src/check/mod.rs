//! Compares a program with a reference: in a search, or on given inputs.

mod answers;
mod attempt;
mod compare;
mod diagnose;
mod evaluate;
mod explain;
mod generated;
mod leniency;
mod minimize;
mod options;
mod passes;
mod reach;
mod reference;
mod reference_program;
mod replay;
mod search;
mod stats;
mod subject;
mod task;
mod test_data;
mod trial;
mod warm;
mod workers;

pub use compare::{Checker, Ruling};
pub use leniency::{Difference, Leniency};
pub use options::{Options, Progress};
pub(crate) use reference::{Oracle, Reference};
pub use reference_program::ReferenceProgram;
pub use replay::{Replay, replay_inputs};
pub use search::{search, search_by};
pub use subject::{
    Candidate, Defect, Fault, Inspector, Outcome, Subject, TimeLimited, run_in_process,
};
pub use task::{Error, Task};
pub(crate) use task::{ShrinkCandidates, Validity};
pub use test_data::{TestFile, test_data};
pub use warm::{Run, Warm};
pub use workers::lock;
