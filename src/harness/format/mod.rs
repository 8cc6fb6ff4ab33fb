//! What a valid input is: the notation, and how to read, check, write, build and order inputs.

mod answer;
mod bounds;
mod build;
mod constraint;
mod domains;
mod edit;
mod error;
mod expr;
mod input;
mod interval;
mod model;
mod notation;
mod number;
mod plain_text;
mod propagate;
mod proposer;
mod read;
mod render;
mod repair;
mod rules;
mod sample;
mod strict;
mod tokens;
mod validate;
mod values;
mod variable;

#[cfg(test)]
mod tests;

pub(crate) use build::build;
pub(crate) use constraint::{Edges, GraphKind, Rule};
pub(crate) use domains::Domains;
pub(crate) use edit::{join_cases, keep_cases, remove_rows};
pub use error::{FormatError, InvalidInput, ReadError};
pub(crate) use expr::{Comparator, Comparison, Expr, Operator, VarId};
pub(crate) use input::Input;
pub(crate) use interval::{Interval, Value};
pub use model::Format;
pub(crate) use model::MAX_VALUES;
pub(crate) use notation::parse;
pub use notation::plain_form;
pub use number::Number;
pub use plain_text::plain_text;
pub(crate) use proposer::{Place, Proposer};
pub use read::Reading;
pub(crate) use read::{Keep, read, read_whole};
pub(crate) use render::render;
pub(crate) use repair::{repair, resize};
pub(crate) use rules::Components;
pub use sample::{GivenAnswer, Sample};
pub(crate) use validate::is_valid;
pub(crate) use variable::{Kind, ListId, ROOT, Variable};
