//! The order of inputs by size, and small cases listed in that order.

use super::{Case, Judge};
use std::cmp::Ordering;

/// How many counts a sweep covers, from the least.
const COUNTS: usize = 8;
/// About how many numbers a sweep spends on each count.
const NUMBERS: usize = 24_000;

/// Smaller is fewer cases, then fewer numbers, then a smaller sum, then lexicographically earlier.
pub(super) fn by_size(a: &[Case], b: &[Case]) -> Ordering {
    let size = |cases: &[Case]| {
        let numbers: usize = cases.iter().map(Vec::len).sum();
        let sum: u128 = cases.iter().flatten().map(|&number| u128::from(number)).sum();
        (cases.len(), numbers, sum)
    };
    // As in the text, each case's count comes before its numbers.
    let texts =
        || a.iter().map(|case| (case.len(), case)).cmp(b.iter().map(|case| (case.len(), case)));
    size(a).cmp(&size(b)).then_with(texts)
}

impl Judge<'_> {
    /// Every list of `count` values within the limits, smallest first. Some may break a rule.
    pub(super) fn ascending(&self, count: usize) -> impl Iterator<Item = Case> + use<> {
        let (least, most) = self.statement.values.clone().into_inner();
        std::iter::successors(Some(vec![least; count]), move |case| successor(case, least, most))
    }

    pub(super) fn swept_counts(&self) -> impl Iterator<Item = usize> + use<> {
        self.statement.count.clone().take(COUNTS)
    }

    /// The valid cases among the `most` smallest of this count, or fewer if they are long.
    pub(super) fn sweep(&self, count: usize, most: usize) -> impl Iterator<Item = Case> {
        self.ascending(count)
            .take(most.min(NUMBERS.div_ceil(count)))
            .filter(|case| self.allows(case))
    }

    /// A few of the very smallest cases of each of the least counts, smallest first.
    pub(super) fn tiny_cases(&self) -> Vec<Case> {
        self.swept_counts().take(3).flat_map(|count| self.sweep(count, 6)).collect()
    }
}

fn successor(case: &[u64], least: u64, most: u64) -> Option<Case> {
    let mut next = case.to_vec();
    // Keep the sum: raise the last number that can rise at the cost of those after it.
    let mut spare = 0;
    for index in (0..case.len()).rev() {
        if spare > 0 && case[index] < most {
            next[index] += 1;
            return spread(&mut next[index + 1..], spare - 1, least, most).then_some(next);
        }
        spare += case[index] - least;
    }
    spread(&mut next, spare + 1, least, most).then_some(next)
}

/// Puts `spare` on top of the least values, as late as it fits. Returns whether it all did.
fn spread(numbers: &mut [u64], mut spare: u64, least: u64, most: u64) -> bool {
    for number in numbers.iter_mut().rev() {
        let share = spare.min(most - least);
        (*number, spare) = (least + share, spare - share);
    }
    spare == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn successors_are_all_cases_in_order_of_size() {
        let mut all: Vec<Case> =
            (0..64).map(|n| vec![2 + n % 4, 2 + n / 4 % 4, 2 + n / 16]).collect();
        all.sort_by_key(|case| (case.iter().sum::<u64>(), case.clone()));
        let listed: Vec<Case> =
            std::iter::successors(Some(vec![2; 3]), |case| successor(case, 2, 5)).collect();
        assert_eq!(listed, all);
    }

    #[test]
    fn size_is_cases_then_numbers_then_sum_then_text() {
        let ascending = [
            vec![vec![u64::MAX]],
            vec![vec![3, 1]],
            vec![vec![1, 4]],
            vec![vec![2, 3]],
            vec![vec![1, 1, 1]],
            vec![vec![2], vec![1, 1]],
            vec![vec![1, 1], vec![2]],
        ];
        assert!(ascending.windows(2).all(|pair| by_size(&pair[0], &pair[1]).is_lt()));
    }
}
