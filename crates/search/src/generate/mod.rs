//! Makes valid inputs: the smallest in order, an opening of corners and limits, fresh random ones,
//! and mutants of those that gave a new answer.

mod aim;
mod attacks;
mod choices;
mod describe;
mod drawing;
mod edges;
mod extension;
mod family;
mod fresh;
mod generator;
mod mutate;
mod near_closing;
mod opening;
mod pack;
mod pattern;
mod phases;
mod pool;
mod random;
mod recipe;
mod screening;
mod shares;
mod smaller;
mod source;
mod sources;
mod structure;
mod sweep;
mod thresholds;
mod topics;

#[cfg(test)]
mod tests;

pub(crate) use aim::Aim;
pub(crate) use choices::{Choices, seeded};
pub(crate) use describe::describe;
pub(crate) use family::Family;
pub(crate) use generator::{Generator, OwnShape};
pub(crate) use mutate::thinned;
pub(crate) use pack::split;
pub(crate) use pattern::{Pattern, Series};
pub(crate) use pool::{AnswerKind, Pool};
pub(crate) use recipe::{GREATEST, Recipe, Style};
pub(crate) use screening::{Score, short_families};
pub(crate) use smaller::all_smaller;
pub(crate) use source::{Made, Role};
pub use sources::Clock;
pub(crate) use sources::{Drawn, End, Feedback, Sources};
pub(crate) use sweep::{Sweep, tiny_cases};
pub(crate) use topics::topics;
