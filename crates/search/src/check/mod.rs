//! Compares a program with a reference: in a search, or on given inputs.
//!
//! `evaluate.rs` has the steps of judging one input, and is the place to start.

mod attempt;
mod blame;
mod checker;
mod checker_trial;
mod compare;
mod diagnose;
mod difference;
mod earned;
mod emphasis;
mod error;
mod evaluate;
mod evaluation;
mod explain;
mod gaps;
mod generated;
mod interaction;
mod interactor_trial;
mod leniency;
mod minimize;
mod options;
mod passes;
mod profile;
mod question;
mod reach;
mod reference;
mod replay;
mod scale;
mod search;
mod silence;
mod stats;
mod subject;
mod task;
mod test_data;
mod trial;
mod workers;

pub use checker::Checker;
pub use checker_trial::Ruling;
pub use error::Error;
pub use interaction::{Dialogue, Interactor, Replayed};
pub use leniency::{Difference, Leniency};
pub use options::{Options, Progress};
pub use reference::ReferenceProgram;
pub(crate) use reference::{Oracle, Reference};
pub use replay::{Replay, replay_inputs};
pub use search::{search, search_by};
pub use subject::{
    Candidate, Conditions, Defect, Fault, Inspection, Inspector, Outcome, Run, Subject,
    run_in_process,
};
pub(crate) use task::ShrinkCandidates;
pub use task::Task;
pub use test_data::{TestFile, test_data};
