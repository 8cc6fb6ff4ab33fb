//! What a valid input is: the notation, and how to read, check, write, build and order inputs.

mod answer;
mod bounds;
mod build;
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
mod read;
mod render;
mod repair;
mod rules;
mod sample;
mod strict;
mod tokens;
mod validate;
mod values;

#[cfg(test)]
mod tests;

pub(crate) use build::{Place, Proposer, build};
pub(crate) use domains::Domains;
pub(crate) use edit::{join_cases, keep_cases, remove_rows};
pub use error::{FormatError, InvalidInput, ReadError};
pub(crate) use expr::{Comparator, Comparison, Expr, Operator, VarId};
pub(crate) use input::Input;
pub(crate) use interval::{Interval, Value};
pub use model::Format;
pub(crate) use model::{Kind, ListId, MAX_VALUES, ROOT, Variable};
pub(crate) use notation::parse;
pub use number::Number;
pub use plain_text::plain_text;
pub use read::Reading;
pub(crate) use read::{Keep, read, read_whole};
pub(crate) use render::render;
pub(crate) use repair::{repair, resize};
pub(crate) use rules::{Components, Edges, GraphKind, Rule};
pub use sample::{GivenAnswer, Sample};
pub(crate) use validate::is_valid;
