//! Lists of numbers that are slow to hash or to sort. A value beyond the range is moved into it later.

use bouton_format::{Interval, Value};
use rustc_hash::FxHashSet;
use std::iter::{repeat, successors};

/// The numbers of buckets that libstdc++ grows through, as GCC 12 does. A table has the first of these
/// that is at least its number of keys.
const BUCKETS: [Value; 17] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061,
    712_697, 1_447_153,
];

/// Multiples of the most buckets that the table can be brought to by such multiples alone, with half
/// of the values left to come back to them.
pub(super) fn one_bucket(range: Interval, count: usize) -> Vec<Value> {
    let least = range.min.max(1);
    let keys = |buckets: Value| ((range.max - least + 1) / buckets).min(buckets);
    let is_reached = |pair: &&[Value]| keys(pair[1]).min(count as Value / 2) > pair[0];
    let buckets = BUCKETS.windows(2).rfind(is_reached).map_or(BUCKETS[0], |pair| pair[1]);
    let first = (least + buckets - 1) / buckets;
    (0..count as Value).map(|index| (first + index % keys(buckets).max(1)) * buckets).collect()
}

/// How one of CPython's tables grows and searches.
pub(super) struct Probing {
    /// How many neighbouring slots it tries before it jumps.
    neighbours: usize,
    /// The size that follows a size.
    next_size: fn(usize) -> usize,
}

pub(super) const DICT: Probing = Probing { neighbours: 1, next_size: |size| 2 * size };
pub(super) const SET: Probing =
    Probing { neighbours: 10, next_size: |size| if size < 1 << 17 { 4 * size } else { 2 * size } };

/// An integer is its own hash, so each key is put into the very slot that the last key, which is then
/// repeated, tries next. Both tables have a size that they are a little over half full at.
pub(super) fn one_probe_sequence(range: Interval, count: usize, probing: Probing) -> Vec<Value> {
    let (least, keys_for) = (range.min.max(0), |size: usize| size * 5 / 9);
    let fits =
        |&size: &usize| keys_for(size) <= count / 2 && least + 2 * size as Value <= range.max;
    let sizes = successors(Some(8), |&size| Some((probing.next_size)(size)));
    let size = sizes.take_while(fits).last().unwrap_or(8);
    let key_in = |slot: usize| least + (slot as Value - least).rem_euclid(size as Value);
    let last_key = key_in(1) + size as Value;
    let jumps = successors(Some((1, last_key as usize)), |&(slot, rest): &(usize, usize)| {
        Some(((5 * slot + 1 + (rest >> 5) % size) % size, rest >> 5))
    });
    let slots = jumps.flat_map(|(slot, _)| {
        slot..slot + if slot + probing.neighbours <= size { probing.neighbours } else { 1 }
    });
    let mut filled = FxHashSet::default();
    let keys = slots.filter(|&slot| filled.insert(slot)).take(keys_for(size)).map(key_in);
    keys.chain(repeat(last_key)).take(count).collect()
}

/// Plays a quicksort whose pivot is at `place`, and gives the pivot the greatest value that is left.
/// Each pass then moves it to the end, and `dropped` values in all, and leaves the others as they are.
pub(super) fn worst_pivots(
    range: Interval,
    count: usize,
    place: fn(usize) -> usize,
    dropped: usize,
) -> Vec<Value> {
    let mut origins = Vec::from_iter(0..count);
    for left in (dropped + 1..=count).rev().step_by(dropped) {
        origins.swap(place(left), left - dropped);
    }
    let mut values = vec![0; count];
    for (rank, origin) in origins.into_iter().enumerate() {
        values[origin] = of_rank(range, rank, count);
    }
    values
}

/// A quicksort that keeps the order of each part finds the greatest value in the middle of this.
pub(super) fn organ_pipe(range: Interval, count: usize) -> Vec<Value> {
    let rank = |position: usize| (2 * position).min(2 * (count - position) - 1);
    (0..count).map(|position| of_rank(range, rank(position), count)).collect()
}

/// Consecutive values if the range has enough, since short numbers keep the input small.
fn of_rank(range: Interval, rank: usize, count: usize) -> Value {
    let (rank, count) = (rank as Value, count as Value);
    range.simplest().min(range.max - count + 1).max(range.min)
        + rank * range.count().min(count) / count
}
