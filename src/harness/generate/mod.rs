//! Makes valid inputs: the smallest in order, random ones by recipe, and a plan of both.

mod bulk;
mod choices;
mod edges;
mod pattern;
mod plan;
mod random;
mod recipe;
mod schedule;
mod sweep;
mod thresholds;
mod tuning;
mod work;

#[cfg(test)]
mod tests;

pub(crate) use bulk::{LONGEST_OUTPUT, bulk};
pub(crate) use choices::{Choices, seeded};
pub(crate) use pattern::{Pattern, Series};
pub(crate) use plan::{Plan, Planned, pack};
pub(crate) use random::{Generator, OwnShape};
pub(crate) use recipe::{Length, Recipe, Style};
pub(crate) use schedule::{Effort, schedule};
pub(crate) use sweep::{Sweep, all_smaller, tiny_cases};
pub(crate) use thresholds::{round_numbers, with_value};
pub(crate) use work::{Stage, Work};
