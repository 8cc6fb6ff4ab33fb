//! The inputs that are worth changing a little: the samples, and some for each kind of answer.

use super::choices::Choices;
use super::generator::USUAL_TOTAL;
use bouton_format::{Input, Value};
use rustc_hash::{FxHashSet, FxHasher};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};

/// A longer input is too slow to try again and again.
const MAX_WEIGHT: usize = 2000;
/// These two bound the memory of the pool.
const MAX_KINDS: usize = 128;
const MAX_NICHES: usize = 16;
/// Only the start of an output is looked at.
const MAX_WORDS: usize = 1000;

/// What an output is like. `YES` and `NO` are two kinds, and so are numbers of 5 bits and of 6.
#[derive(Clone, Copy)]
pub(crate) struct AnswerKind {
    hash: u64,
    /// Its least and its greatest number.
    numbers: Option<[Value; 2]>,
}

impl AnswerKind {
    pub(crate) fn of(output: &str) -> Self {
        let words = || output.split_ascii_whitespace().take(MAX_WORDS);
        let numbers = || words().filter_map(|word| word.parse::<Value>().ok());
        let numbers = numbers().min().zip(numbers().max()).map(<[Value; 2]>::from);
        // Longer words are data, which is always new.
        let verdicts = words().filter(|word| word.len() <= 12 && word.parse::<Value>().is_err());
        let bits = |number: Value| {
            number.signum() * Value::from(128 - number.unsigned_abs().leading_zeros())
        };
        let mut hasher = FxHasher::default();
        verdicts
            .collect::<BTreeSet<_>>()
            .into_iter()
            .take(3)
            .for_each(|word| word.hash(&mut hasher));
        numbers.map(|[least, greatest]| (least.signum(), bits(greatest))).hash(&mut hasher);
        Self { hash: hasher.finish(), numbers }
    }

    /// How far from 0 its numbers get.
    pub(crate) fn farthest(self) -> Value {
        self.numbers.map_or(0, |[least, greatest]| greatest.max(least.saturating_neg()))
    }
}

/// How long an input is, and how many different values it has, each as a length in bits. Inputs
/// that differ in these are kept apart, or else the easiest way to an answer would crowd out the rest.
type Niche = (u32, u32);

/// The places in [`Pool::records`].
const LEAST: usize = 0;
const GREATEST: usize = 1;
const FARTHEST: usize = 2;

#[derive(Clone, Default)]
pub(crate) struct Pool {
    samples: Vec<Input>,
    kinds: BTreeMap<u64, BTreeMap<Niche, Input>>,
    /// The short inputs whose answers have the least and the greatest number so far, and the input,
    /// which may be long, whose answer gets farthest from 0.
    records: [Option<(Value, Input)>; 3],
}

impl Pool {
    /// Samples are always kept, since they hold structure that chance never makes.
    pub(super) fn new(mut samples: Vec<Input>) -> Self {
        samples.retain(|sample| sample.weight() <= MAX_WEIGHT);
        Self { samples, ..Self::default() }
    }

    pub(super) fn offer(&mut self, input: &Input, answer: AnswerKind) {
        let scores = answer.numbers.map(|[least, greatest]| {
            let farthest = (answer.farthest(), USUAL_TOTAL);
            [(least.saturating_neg(), MAX_WEIGHT), (greatest, MAX_WEIGHT), farthest]
        });
        for (record, (score, room)) in self.records.iter_mut().zip(scores.into_iter().flatten()) {
            if input.weight() <= room && record.as_ref().is_none_or(|(best, _)| score > *best) {
                *record = Some((score, input.clone()));
            }
        }
        let has_room = self.kinds.len() < MAX_KINDS || self.kinds.contains_key(&answer.hash);
        if has_room && input.weight() <= MAX_WEIGHT {
            let values: FxHashSet<&Value> = input.columns.iter().flatten().collect();
            let niches = self.kinds.entry(answer.hash).or_default();
            niches.insert(
                (input.weight().max(1).ilog2(), values.len().max(1).ilog2()),
                input.clone(),
            );
            if niches.len() > MAX_NICHES {
                niches.pop_first();
            }
        }
    }

    pub(super) fn record(&self) -> Option<&Input> {
        self.records[FARTHEST].as_ref().map(|(_, input)| input)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    /// Each kind of answer is as likely as any other, however rare it is.
    pub(super) fn pick(&self, choices: &mut Choices) -> Option<&Input> {
        let favourite = match choices.below(8) {
            0 | 1 => self.samples.get(choices.below(self.samples.len())),
            2 => {
                let record = if choices.one_in(4) { LEAST } else { GREATEST };
                self.records[record].as_ref().map(|(_, input)| input)
            }
            _ => None,
        };
        favourite.or_else(|| {
            let niches = self.kinds.values().nth(choices.below(self.kinds.len()))?;
            // Shorter inputs are quicker, and show most faults.
            niches.values().nth(choices.below(niches.len()).min(choices.below(niches.len())))
        })
    }

    /// For each kind of answer, its inputs. The kinds with the fewest come first.
    pub(crate) fn by_rarity(&self) -> Vec<Vec<&Input>> {
        let mut kinds: Vec<Vec<&Input>> =
            self.kinds.values().map(|niches| niches.values().rev().collect()).collect();
        kinds.sort_by_key(Vec::len);
        kinds
    }
}
