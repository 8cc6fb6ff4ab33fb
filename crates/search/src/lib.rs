//! Generates inputs, judges a program on them, shrinks what fails and reports it. It knows no game
//! and no flag.
//!
//! A [`Task`] says which inputs are valid and what gives their answers. [`task`] makes one from a
//! format, and [`problem_task`] from a [`Problem`]. The program under test is a [`Subject`].
//! [`search`] looks for an input on which it fails, [`Replay`] judges inputs that are given, and
//! both end in a [`Report`]. Start at `Task::evaluate`, in `check/evaluate.rs`.

mod answer;
mod check;
mod format_task;
mod generate;
mod lock;
mod panics;
mod problem;
mod report;
mod shrink;
mod usage;

pub use answer::{Answer, Method, Unjudged};
pub use check::{
    Candidate, Checker, Conditions, Defect, Dialogue, Difference, Error, Fault, Inspection,
    Inspector, Interactor, Leniency, Options, Outcome, Progress, ReferenceProgram, Replay,
    Replayed, Ruling, Run, Subject, Task, TestFile, replay_inputs, run_in_process, search,
    search_by, test_data,
};
pub use format_task::{input_from_bytes, load, load_first_reading, preview, task};
pub use generate::Clock;
pub use lock::lock;
pub use panics::catch_panic;
pub use problem::{
    Case, Draw, Layout, Problem, Repeated, Shape, ShrinkCandidatesOf, Statement, full_size_case,
    problem_task, read_cases, render_cases, replay_cases,
};
pub use report::{
    Basis, Bound, Example, Failure, Gap, Profile, Report, Taken, TestResult, Timing, Verdict,
    Worth, abridge, counted, escape, is_long,
};
pub use shrink::{Shrinking, smaller_values};
pub use usage::Usage;
