//! What a search tries, in order. A probe's cases depend on the seed and its place alone.

use super::{Case, Judge, Layout, Shape};
use arbitrary::Unstructured;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A run takes about this many numbers at most, unless one case has more.
const NUMBERS_A_RUN: usize = 20_000;
/// Early batches are short, so that a program that hangs is not bisected for long.
const SWEEP_CUTS: [usize; 4] = [0, 16, 256, 2000];
/// How many shapes are tried at the greatest count, however great it is.
const LARGEST_RUNS: usize = 6;
/// Counts at which arrays and loops tend to end.
const COUNTS: [usize; 24] =
    [1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 15, 16, 17, 31, 32, 33, 63, 64, 65, 99, 100, 101, 256, 257];

#[derive(Clone, Copy)]
pub(super) enum Probe {
    Sample,
    /// Part of the small cases of one count, in ascending order.
    Sweep {
        count: usize,
        skip: usize,
        until: usize,
    },
    /// Small cases of each count, in ascending order.
    Small,
    /// One shape at several sizes.
    Sizes(Shape),
    /// One case of this shape and count, with values up to the greatest.
    Large {
        shape: Shape,
        count: usize,
    },
    /// Each tiny case after each other one, and after itself.
    Neighbours,
    /// Ever shorter cases, each of which can read what a longer one left.
    Shortening,
    Random,
}

impl Judge<'_> {
    /// How much to ask at once: where each case is a run of its own, far less.
    fn scale<T>(&self, counted: T, pair: T) -> T {
        if self.statement.layout == Layout::Counted { counted } else { pair }
    }

    pub(super) fn plan(&self) -> Vec<Probe> {
        let (mut plan, shapes) = (vec![Probe::Sample], self.problem.shapes());
        let cuts = self.scale(&SWEEP_CUTS[..], &[0, 50, 200, 400, 600, 800]);
        for count in self.swept_counts() {
            plan.extend(cuts.windows(2).map(|cut| Probe::Sweep {
                count,
                skip: cut[0],
                until: cut[1],
            }));
        }
        plan.extend(shapes.iter().map(|&shape| Probe::Sizes(shape)));
        let (fewest, most) = self.statement.count.clone().into_inner();
        plan.extend(shapes.iter().enumerate().map(|(index, &shape)| {
            let count = if index < LARGEST_RUNS { most } else { most.min(NUMBERS_A_RUN) };
            // Every other count is one short, for the other parity.
            Probe::Large { shape, count: fewest.max(count - index % 2) }
        }));
        plan.extend(self.scale(&[Probe::Neighbours, Probe::Shortening][..], &[]));
        plan.extend(std::iter::repeat_n(Probe::Random, self.scale(40, 10)));
        plan
    }

    /// The valid cases of the probe that stands at `place` in a plan.
    pub(super) fn cases(&self, probe: Probe, seed: u64, place: usize) -> Vec<Case> {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(place as u64);
        let (fewest, most_numbers) = self.statement.count.clone().into_inner();
        let most = *self.statement.values.end();
        let mut cases = match probe {
            Probe::Sample => self.statement.sample.iter().map(|case| case.to_vec()).collect(),
            Probe::Sweep { count, skip, until } => {
                let skipped = self.sweep(count, skip).count();
                self.sweep(count, until).skip(skipped).collect()
            }
            Probe::Small => one_run(self.swept_counts().flat_map(|count| self.sweep(count, 200))),
            Probe::Sizes(shape) => self.sizes(shape, rng),
            Probe::Large { shape, count } => vec![self.expand(shape, count, most, rng)],
            Probe::Neighbours => {
                let tiny = self.tiny_cases();
                one_run(tiny.iter().flat_map(|a| tiny.iter().flat_map(move |b| [a, b])).cloned())
            }
            Probe::Shortening => {
                let halved = |&count: &usize| (count > fewest).then(|| fewest.max(count / 2));
                let counts = std::iter::successors(Some(most_numbers), halved);
                let shapes = self.problem.shapes().into_iter().cycle();
                let expand = |(count, shape)| self.expand(shape, count, most, rng);
                counts.zip(shapes).map(expand).collect()
            }
            Probe::Random => self.random(rng),
        };
        cases.retain(|case| self.allows(case));
        cases
    }

    /// The first case reaches for the greatest value.
    fn sizes(&self, shape: Shape, rng: &mut ChaCha8Rng) -> Vec<Case> {
        let (least, most) = self.statement.values.clone().into_inner();
        let fewest = *self.statement.count.start();
        let larger = COUNTS
            .into_iter()
            .filter(|&count| count > fewest && self.statement.count.contains(&count));
        let ceilings = [most, most.saturating_sub(1), most / 2, 65_537, 1024, 1000, 100, 15];
        let ceilings = ceilings.map(|ceiling| ceiling.clamp(least, most));
        let sizes =
            [fewest].into_iter().chain(larger).flat_map(|count| ceilings.map(|most| (count, most)));
        one_run(sizes.map(|(count, most)| self.expand(shape, count, most, rng)))
    }

    fn random(&self, rng: &mut ChaCha8Rng) -> Vec<Case> {
        let (shapes, mut bytes) = (self.problem.shapes(), [0; 256]);
        one_run((0..self.scale(2000, 20)).filter_map(|_| {
            rng.fill_bytes(&mut bytes);
            self.any_case(&shapes, bytes[255] == 0, &mut Unstructured::new(&bytes)).ok()
        }))
    }
}

fn one_run(cases: impl Iterator<Item = Case>) -> Vec<Case> {
    let (mut cases, mut taken, mut numbers) = (cases, Vec::new(), 0);
    while numbers < NUMBERS_A_RUN
        && let Some(case) = cases.next()
    {
        numbers += case.len();
        taken.push(case);
    }
    taken
}
