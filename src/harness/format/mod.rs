//! What a valid input is: the notation, and how to read, check, write, build and order inputs.

mod bounds;
mod build;
mod domains;
mod edit;
mod error;
mod expr;
mod grammar;
mod input;
mod interval;
mod layout;
mod ledger;
mod model;
mod notation;
mod read;
mod render;
mod resolve;
mod strict;
mod syntax;
mod tokens;
mod validate;

#[cfg(test)]
mod tests;

pub(crate) use build::{Place, Wishes, build, repair};
pub(crate) use domains::Domains;
pub(crate) use edit::{join_cases, keep_cases, remove_rows};
pub use error::{FormatError, InvalidInput, ReadError};
pub(crate) use expr::{Comparator, Comparison, Expr, Operator, VarId};
pub(crate) use input::{Input, Size};
pub(crate) use interval::{Interval, Value};
pub(crate) use ledger::Components;
pub use model::Format;
pub(crate) use model::{Kind, ListId, MAX_VALUES, ROOT, Rule};
pub(crate) use notation::parse;
pub use read::Reading;
pub(crate) use read::{Keep, read, read_whole};
pub(crate) use render::render;
pub(crate) use validate::is_valid;
