//! Joins short cases into one input, so that a run tries thousands, and takes such a batch apart.

use bouton_format::{Format, Input, is_valid, join_cases, keep_cases};
use std::borrow::Borrow;

/// A batch takes at most this many cases, and this many values unless one case has more.
pub(super) const MAX_CASES: usize = 2000;
pub(super) const MAX_WEIGHT: usize = 20_000;
/// A batch splits into this many. Halving would cost a program that hangs three times as many time-outs.
pub(super) const PARTS: usize = 8;

/// Joins the cases into as few batches as the format, and the size of a batch, allow.
pub(super) fn pack(format: &Format, cases: &[Input]) -> Vec<Input> {
    // Where the count may be 0, a case that cannot be built comes out as none.
    let cases: Vec<&Input> = cases.iter().filter(|case| case.cases(format) == 1).collect();
    let mut cases = &cases[..];
    std::iter::from_fn(|| {
        let batch = join_while_valid(format, cases.iter().copied().take(MAX_CASES), MAX_WEIGHT)?;
        cases = &cases[batch.cases(format)..];
        Some(batch)
    })
    .collect()
}

/// As many of the first cases as `room`, the count and a limit on their sum allow, and at least one.
pub(super) fn join_while_valid(
    format: &Format,
    cases: impl Iterator<Item = impl Borrow<Input>>,
    room: usize,
) -> Option<Input> {
    let (mut cases, mut weight) = (cases.take(format.max_cases()).peekable(), 0);
    cases.peek()?;
    let fitting = cases.take_while(|case| {
        let is_first = weight == 0;
        weight += case.borrow().weight();
        is_first || weight <= room
    });
    let joined = join_cases(format, fitting);
    if is_valid(format, &joined) {
        return Some(joined);
    }
    let start = |count: usize| keep_cases(format, &joined, |case| case < count);
    let counts: Vec<usize> = (2..joined.cases(format)).collect();
    Some(start(1 + counts.partition_point(|&count| is_valid(format, &start(count)))))
}

/// The cases of a batch, in a few shorter batches.
pub(crate) fn split(format: &Format, batch: &Input) -> impl Iterator<Item = Input> {
    let cases = batch.cases(format);
    let size = cases.div_ceil(PARTS);
    (0..cases.div_ceil(size)).map(move |part| keep_cases(format, batch, |case| case / size == part))
}
