//! The steps that make one case of a failing input smaller.
//!
//! Most change several numbers at once, and so tend to keep what the numbers have in common:
//! their parity, their equal pairs, their balance of bits or their ratio.

use super::Case;
use super::shrink::{Shrinker, Step};
use num_integer::gcd;

/// Numbers are lowered one by one up to this many, and two by two in a case up to this long.
const SINGLES: usize = 32;
const PAIRS: usize = 8;

impl Shrinker<'_> {
    pub(super) fn simplify(&mut self, at: usize) -> Step {
        self.flatten(at)?;
        self.change_spans(at)?;
        self.change_all(at)?;
        self.change_singles(at)?;
        self.change_pairs(at)
    }

    fn flatten(&mut self, at: usize) -> Step {
        let (least, length) = (self.least(), self.cases()[at].len());
        for length in [length - 1, length] {
            self.edit(at, |case| *case = vec![least; length])?;
        }
        Ok(())
    }

    fn change_spans(&mut self, at: usize) -> Step {
        let least = self.least();
        self.each_span(
            |shrinker| shrinker.cases()[at].len(),
            |shrinker, span| shrinker.edit(at, |case| drop(case.drain(span))),
        )?;
        self.each_span(
            |shrinker| shrinker.cases()[at].len(),
            |shrinker, span| {
                let folded = shrinker.cases()[at][span.clone()].iter().fold(0, |sum, n| sum ^ n);
                Ok(shrinker.edit(at, |case| drop(case.splice(span.clone(), [folded])))?
                    || shrinker.edit(at, |case| case[span].fill(least))?)
            },
        )
    }

    fn change_all(&mut self, at: usize) -> Step {
        let factor = self.cases()[at].iter().fold(0, |factor, &number| gcd(factor, number));
        self.edit_each(at, |number| number / factor.max(1))?;
        while self.edit_each(at, |number| number / 2)? {}
        for bit in self.bits(at) {
            self.edit_each(at, |number| number & !bit)?;
            self.edit_each(at, |number| number.saturating_sub(bit))?;
        }
        self.edit(at, |case| case.sort_unstable()).map(drop)
    }

    /// Bisects each number, by taking away ever smaller powers of two.
    fn change_singles(&mut self, at: usize) -> Step {
        let (least, case) = (self.least(), &self.cases()[at]);
        let raised: Vec<usize> =
            (0..case.len()).filter(|&i| case[i] > least).take(SINGLES).collect();
        for index in raised {
            self.edit(at, |case| case[index] = least)?;
            for bit in self.bits(at) {
                self.edit(at, |case| case[index] = case[index].saturating_sub(bit))?;
            }
        }
        Ok(())
    }

    fn change_pairs(&mut self, at: usize) -> Step {
        let length = self.cases()[at].len();
        if length > PAIRS {
            return Ok(());
        }
        for (i, j) in (0..length).flat_map(|j| (0..j).map(move |i| (i, j))) {
            let (a, b) = (self.cases()[at][i], self.cases()[at][j]);
            for merged in [None, Some(a ^ b), a.checked_add(b)] {
                let merge = |case: &mut Case| {
                    case.splice(j..=j, merged);
                    case.remove(i);
                };
                if self.edit(at, merge)? {
                    return Ok(()); // The indices have moved; the next round goes on.
                }
            }
            for bit in self.bits(at) {
                for second in [u64::saturating_sub, u64::saturating_add] {
                    self.edit(at, |case| {
                        (case[i], case[j]) = (case[i].saturating_sub(bit), second(case[j], bit));
                    })?;
                }
            }
        }
        Ok(())
    }

    fn least(&self) -> u64 {
        *self.trials.judge.statement.values.start()
    }

    /// The powers of two up to the case's largest number, largest first.
    fn bits(&self, at: usize) -> impl Iterator<Item = u64> + use<> {
        let largest = self.cases()[at].iter().fold(1, |largest, &number| number.max(largest));
        (0..=largest.ilog2()).rev().map(|exponent| 1 << exponent)
    }

    fn edit_each(&mut self, at: usize, change: impl Fn(u64) -> u64) -> Step<bool> {
        self.edit(at, |case| case.iter_mut().for_each(|number| *number = change(*number)))
    }

    fn edit(&mut self, at: usize, change: impl FnOnce(&mut Case)) -> Step<bool> {
        let mut cases = self.cases().to_vec();
        change(&mut cases[at]);
        self.attempt(&cases)
    }
}
