//! The source of every random choice: ChaCha for a search, or a fuzzer's bytes.

use bouton_format::{Interval, Value};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// ChaCha's output does not change between versions, so a seed always means the same.
pub(crate) fn seeded(seed: u64, stream: usize) -> impl FnMut() -> u64 {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(stream as u64);
    move || rng.next_u64()
}

pub(crate) struct Choices<'a>(pub(crate) &'a mut dyn FnMut() -> u64);

impl Choices<'_> {
    pub(crate) fn below(&mut self, count: usize) -> usize {
        ((self.0)() % count.max(1) as u64) as usize
    }

    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// From 1 to `most`, with each length in bits as likely as any other.
    pub(crate) fn any_count(&mut self, most: usize) -> usize {
        let most = most.max(1) >> self.below(most.max(1).ilog2() as usize + 1);
        most - self.below(most.div_ceil(2))
    }

    /// Gives `range.min` if the range is empty.
    pub(crate) fn uniform(&mut self, range: Interval) -> Value {
        let choice = (self.0)();
        range.min
            + match u64::try_from(range.count()) {
                Ok(count) => Value::from(choice % count.max(1)),
                Err(_) => (Value::from(choice) | Value::from((self.0)() % 2) << 64) % range.count(),
            }
    }

    /// A number whose length in bits is uniform, so that short ones are common.
    pub(crate) fn any_length(&mut self, range: Interval) -> Value {
        let (simplest, reach) = (range.simplest(), range.count().max(1));
        let reach = reach >> self.below(reach.ilog2() as usize + 1);
        self.uniform(range.intersect(Interval::new(simplest - reach, simplest + reach)))
    }

    /// A power of `base`, of either sign, or else an end of the range.
    pub(crate) fn power(&mut self, base: Value, range: Interval) -> Value {
        let farthest = range.farthest().max(1);
        let power = base.pow(self.below(farthest.ilog(base) as usize + 2) as u32);
        range.nearest(if range.min < 0 && self.one_in(2) { -power } else { power })
    }

    /// A power of 2 or 10, an end of the range, or a neighbour of one.
    pub(crate) fn edge(&mut self, range: Interval) -> Value {
        let base = self.pick(&[10, 2, 2, 2]);
        range.nearest(self.power(base, range) + self.pick(&[-1, 0, 1]))
    }
}
