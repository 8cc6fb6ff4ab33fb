//! What a valid input is, and how to read, check, write, build and order inputs.
//!
//! A [`Format`] is a layout of variables with constraints on them, and an [`Input`] holds their
//! values. [`read`] and [`render`] go between an input and its text, [`is_valid`] checks one, and
//! [`build`] makes one from what a [`Proposer`] suggests. Start at `model.rs`.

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
mod missing_bounds;
mod model;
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

pub use answer::{AnswerRule, Constant};
pub use bounds::{constrain, written_ranges};
pub use build::build;
pub use constraint::{
    Among, Closing, Constraint, Distinct, DistinctRows, Edges, Either, Element, GraphKind,
    NotClosing, Order, Rule, Total,
};
pub use domains::Domains;
pub use edit::{join_cases, keep_cases, remove_rows};
pub use error::{FormatError, InvalidInput, ReadError};
pub use expr::{Comparator, Comparison, Expr, Operator, VarId};
pub use input::Input;
pub use interval::{Interval, Value};
pub use missing_bounds::missing_bounds;
pub use model::{Format, Item, List, MAX_VALUES, RepeatEnd};
pub use number::Number;
pub use plain_text::plain_text;
pub use proposer::{Instance, Place, Proposer};
pub use read::{Keep, Reading, read, read_whole};
pub use render::render;
pub use repair::{Likeness, repair, resize};
pub use rules::Components;
pub use sample::{GivenAnswer, Sample};
pub use validate::is_valid;
pub use variable::{Field, Kind, ListId, ROOT, Variable};
