//! What proposes the values of an input that is being built.

use crate::domains::Domains;
use crate::expr::VarId;
use crate::input::Input;
use crate::interval::{Interval, Value};
use crate::variable::ListId;

/// Where a value is wanted.
pub struct Place<'a> {
    pub variable: VarId,
    /// What the constraints leave of its range.
    pub domain: Interval,
    /// For each list around it, the position of the current row, from 0.
    pub positions: &'a [usize],
    /// For each list around it, the number of rows.
    pub lengths: &'a [usize],
    /// The rows that have been made so far.
    pub made: &'a Input,
    /// Whether an earlier proposal for this row came to nothing.
    pub is_retry: bool,
}

/// An instance of a list, whose rows are about to be built.
pub struct Instance<'a> {
    pub list: ListId,
    pub rows: usize,
    /// Of the row that holds it, from 0.
    pub parent_position: usize,
    pub domains: &'a Domains<'a>,
}

pub trait Proposer {
    fn value(&mut self, place: &Place) -> Value;

    fn enter(&mut self, _instance: &Instance) {}

    /// How many rows are to pass before the condition of a `count` next holds, if it minds. It must
    /// hold in `needed` more rows, and there are `spare` others.
    fn rows_before_a_hit(&mut self, _spare: usize, _needed: usize) -> Option<usize> {
        None
    }

    /// How often to propose a row. More than once makes sense only if the proposals then differ.
    fn attempts(&self) -> usize {
        1
    }

    /// Whether to leave the input unfinished.
    fn gives_up(&self) -> bool {
        false
    }
}
