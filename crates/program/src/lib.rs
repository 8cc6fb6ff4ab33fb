//! Builds, runs and diagnoses somebody else's program. This is no sandbox.
//!
//! [`Program::typed`] reads a file or a command, and [`while_building`] builds it in a temporary
//! folder. The search then runs it under limits, as a `Subject`. Start at `subject.rs`.

pub mod cache;
pub mod files;
pub mod interrupt;
pub mod os;

mod build;
mod checked;
mod checker;
mod command;
mod constants;
mod diagnose;
mod folder;
mod helper;
mod interaction;
mod language;
mod launch;
mod limits;
mod named_files;
mod program;
mod remarks;
mod role;
mod run;
mod settings;
mod source;
mod subject;
mod warm;

pub use build::{CompileError, while_building};
pub use checker::CheckerProgram;
pub use command::{as_file, files_in, files_of, is_same_program};
pub use interaction::InteractorProgram;
pub use language::Language;
pub use named_files::NamedFiles;
pub use program::Program;
pub use role::HelperKind;
pub use settings::{Channel, Settings, default_jobs};
