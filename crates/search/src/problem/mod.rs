//! What the harness needs to know about a problem.

mod full_size;
mod shape;
mod task;

pub use full_size::full_size_case;
pub use shape::{Case, Draw, Shape};
pub use task::{Repeated, problem_task, read_cases, render_cases, replay_cases};

use crate::{Answer, Unjudged};
use arbitrary::Unstructured;
use std::ops::RangeInclusive;

/// How cases are written in an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Any number of cases, each a line with its count and a line with its numbers, then `0`.
    Counted,
    /// One case of two numbers, on one line. The statement's `count` must be `2..=2`.
    Pair,
}

/// The facts of a problem's input.
#[derive(Clone, Debug)]
pub struct Statement {
    /// A short name, such as `hdu2176`.
    pub name: &'static str,
    /// How cases are written.
    pub layout: Layout,
    /// How many numbers a case may have. At least 1.
    pub count: RangeInclusive<usize>,
    /// What each number may be.
    pub values: RangeInclusive<u64>,
    /// The cases of the sample input.
    pub sample: &'static [&'static [u64]],
}

/// A judge problem. Only the first two methods are required.
pub trait Problem: Sync {
    /// The layout and limits of the input.
    fn statement(&self) -> Statement;

    /// The right output for one valid case, without its last newline.
    ///
    /// # Errors
    /// The oracle cannot reach this case.
    fn answer(&self, case: &[u64]) -> Result<Answer<String>, Unjudged>;

    /// The rule, if any, that a case breaks although it is within the limits.
    fn broken_rule(&self, _case: &[u64]) -> Option<&'static str> {
        None
    }

    /// The kinds of case worth trying, most telling first. The first is also used for very long
    /// inputs, and the second for a very long output.
    fn shapes(&self) -> Vec<Shape> {
        Shape::GENERAL.to_vec()
    }

    /// Draws a case that the exhaustive search can answer: by default up to 5 numbers, none more
    /// than 14 above the least. Invalid cases are dropped.
    ///
    /// # Errors
    /// As for [`Unstructured`].
    fn small_case(&self, bytes: &mut Unstructured) -> arbitrary::Result<Case> {
        let Statement { count, values, .. } = self.statement();
        let (min_count, least) = (*count.start(), *values.start());
        let most = least.saturating_add(14).min(*values.end());
        let count = bytes.int_in_range(min_count..=min_count.max(5).min(*count.end()))?;
        (0..count).map(|_| bytes.int_in_range(least..=most)).collect()
    }

    /// Says, in the game's terms, why the lines `printed` are a wrong answer to this case.
    fn explain(&self, _case: &[u64], _printed: &[&str]) -> Option<String> {
        None
    }

    /// What `broken_rule` demands, in the notation, so that generated cases meet it.
    #[doc(hidden)]
    fn constraints(&self) -> &'static str {
        ""
    }

    /// The problem's own shrinking passes. Each gives smaller cases that are like a case, and more
    /// of them if it is told that they are cheap to try.
    #[doc(hidden)]
    fn shrink_candidates(&self) -> &'static [ShrinkCandidatesOf] {
        &[]
    }
}

pub type ShrinkCandidatesOf = fn(&[u64], bool) -> Vec<Case>;
