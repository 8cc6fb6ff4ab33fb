//! How far a reference program gets, and so how long to wait for it.
//!
//! A run that fails or is slow is a setback, which makes inputs at least as large less likely to be
//! asked. A quick answer to one of those clears it, so one crash rules out only its own input.

use crate::generate::Role;
use bouton_format::{Format, Input, Value};
use std::time::Duration;

/// A run that takes this much longer than usual is slow. A crash counts as losing as much.
const SLOW: Duration = Duration::from_millis(100);
/// What an efficient program takes for each value of its input.
const A_VALUE: Duration = Duration::from_micros(8);
/// The time that may be lost from the start. That is one brief time-out, or a few crashes.
const CREDIT: Duration = Duration::from_millis(250);
/// Each input that is not a setback earns at least this much more, so limits are tried again.
const EARNED: Duration = Duration::from_micros(500);

/// Any further variables share the last of these.
type Magnitudes = [Value; 6];

fn greater(a: Magnitudes, b: Magnitudes) -> Magnitudes {
    std::array::from_fn(|index| a[index].max(b[index]))
}

/// What makes an input hard for a brute force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Scale {
    /// How many values it has, and how many of them its longest case has.
    length: usize,
    longest_case: usize,
    /// How far from 0 each of its numbers gets. A loop up to one says nothing of the others.
    magnitudes: Magnitudes,
}

impl Scale {
    /// One for each case of a batch, or else one for the whole input.
    pub(super) fn of(format: &Format, input: &Input, role: Role) -> Vec<Self> {
        if input.verbatim.is_some() {
            let length = input.weight();
            return vec![Self { length, longest_case: length, ..Self::default() }];
        }
        let outer = format.cases.unwrap_or_default();
        let mut scales = vec![Self::default(); input.cases(format)];
        let numbers: Vec<_> = format.numbers().collect();
        for id in format.contents() {
            for (case, scale) in scales.iter_mut().enumerate() {
                let values = &input.columns[id]
                    [input.rows_under(format, outer, case..case + 1, format.variables[id].list)];
                scale.length += values.len();
                scale.longest_case = scale.length;
                if let Some(index) = numbers.iter().position(|&number| number == id) {
                    let last = scale.magnitudes.len() - 1;
                    let farthest = &mut scale.magnitudes[index.min(last)];
                    *farthest = values.iter().fold(*farthest, |max, value| max.max(value.abs()));
                }
            }
        }
        if role == Role::Batch {
            scales
        } else {
            vec![scales.into_iter().fold(Self::default(), Self::join)]
        }
    }

    fn join(self, other: Self) -> Self {
        Self {
            length: self.length + other.length,
            longest_case: self.longest_case.max(other.longest_case),
            magnitudes: greater(self.magnitudes, other.magnitudes),
        }
    }

    fn covers(self, other: Self) -> bool {
        self.length >= other.length
            && self.longest_case >= other.longest_case
            && greater(self.magnitudes, other.magnitudes) == self.magnitudes
    }

    /// What was too much at one scale is likely to be so a little below it.
    fn nearly_covers(self, other: Self) -> bool {
        let [length, longest_case] =
            [self.length, self.longest_case].map(|length| length + length / 4);
        Self { length, longest_case, magnitudes: self.magnitudes.map(|far| 2 * far) }.covers(other)
    }

    fn farthest(self) -> Value {
        self.magnitudes.into_iter().fold(0, Value::max)
    }

    /// The same with only the numbers to blame: those beyond `reached`, or else the farthest.
    fn suspects(self, reached: Magnitudes) -> Self {
        let is_all_reached = greater(self.magnitudes, reached) == reached;
        let magnitudes = std::array::from_fn(|index| match self.magnitudes[index] {
            far if far > reached[index] || is_all_reached && far == self.farthest() => far,
            _ => 0,
        });
        Self { magnitudes, ..self }
    }
}

struct Setback {
    scale: Scale,
    lost: Duration,
    /// It failed at a stated limit, with all its time.
    is_final: bool,
}

#[derive(Default)]
pub(super) struct ReferenceLimits {
    setbacks: Vec<Setback>,
    /// The farthest numbers for which it has answered quickly.
    reached: Magnitudes,
    lost: Duration,
    earned: Duration,
    quickest_cold: Option<Duration>,
}

impl ReferenceLimits {
    pub(super) fn is_worth_asking(&mut self, scale: Scale, role: Role) -> bool {
        let below = || self.setbacks.iter().filter(|setback| scale.nearly_covers(setback.scale));
        let lost: Duration = below().map(|setback| setback.lost).sum();
        let is_worth_it = match role {
            Role::Essential | Role::Sample | Role::Generated => true,
            Role::Limit => !below().any(|setback| setback.is_final && scale.covers(setback.scale)),
            Role::Ordinary => lost <= CREDIT + self.earned,
            // One case that fails costs a batch many runs, so limits are tried again only alone.
            Role::Batch => lost <= CREDIT,
        };
        if !is_worth_it && role != Role::Batch {
            self.earned += EARNED;
        }
        is_worth_it
    }

    /// A limit gets all the time, and so does any one input for as long as little has been lost.
    pub(super) fn time_for(&self, scales: &[Scale], role: Role, limit: Duration) -> Duration {
        let all = limit.max(4 * self.quickest_cold.unwrap_or_default());
        match role {
            Role::Essential => 5 * limit,
            Role::Sample | Role::Limit | Role::Generated => all,
            Role::Ordinary if self.lost + all <= CREDIT + self.earned => all,
            Role::Ordinary | Role::Batch => all.min(self.usual(scales) + 3 * SLOW),
        }
    }

    fn usual(&self, scales: &[Scale]) -> Duration {
        let values: usize = scales.iter().map(|scale| scale.length).sum();
        2 * self.quickest_cold.unwrap_or_default() + A_VALUE * values as u32
    }

    pub(super) fn answered(&mut self, scales: &[Scale], time: Duration, is_cold: bool) {
        self.quickest_cold = self.quickest_cold.into_iter().chain(is_cold.then_some(time)).min();
        let excess = time.saturating_sub(self.usual(scales));
        if excess < SLOW {
            self.earned += EARNED.max(time / 2);
            self.reached = scales.iter().map(|scale| scale.magnitudes).fold(self.reached, greater);
            self.setbacks.retain(|setback| !scales.iter().any(|scale| scale.covers(setback.scale)));
        } else {
            self.set_back(scales, excess, false);
        }
    }

    pub(super) fn failed(&mut self, scales: &[Scale], time: Duration, role: Role) {
        self.set_back(scales, time.max(SLOW), role == Role::Limit);
    }

    /// Which case of a batch it was shows when the batch is split. That would take many time-outs,
    /// so after one, its longer half is blamed, or else its half with the greater numbers.
    fn set_back(&mut self, scales: &[Scale], lost: Duration, is_final: bool) {
        self.lost += lost;
        let blamed = match *scales {
            [only] => Some(only),
            _ if lost > CREDIT => middle_case(scales),
            _ => None,
        };
        let blamed = blamed.map(|scale| scale.suspects(self.reached));
        self.setbacks.extend(blamed.map(|scale| Setback { scale, lost, is_final }));
    }
}

fn middle_case(scales: &[Scale]) -> Option<Scale> {
    let mut sorted = scales.to_vec();
    sorted.sort_unstable_by_key(|scale| (scale.length, scale.farthest()));
    let middle = *sorted.get(sorted.len() / 2)?;
    let is_length = sorted[0].length < middle.length;
    Some(if is_length { Scale { magnitudes: Magnitudes::default(), ..middle } } else { middle })
}

#[test]
fn only_repeated_failures_rule_out_larger_inputs_and_not_for_good() {
    let scale =
        |length, magnitude| Scale { length, longest_case: length, magnitudes: [magnitude; 6] };
    let mut limits = ReferenceLimits::default();
    limits.failed(&[scale(24, 9)], Duration::ZERO, Role::Ordinary);
    assert!(limits.is_worth_asking(scale(99, 99), Role::Batch));
    for length in 25..30 {
        limits.failed(&[scale(length, 9)], Duration::from_secs(1), Role::Ordinary);
    }
    let asked = [scale(99, 99), scale(10, 9), scale(5, 1000)];
    assert_eq!(
        asked.map(|scale| limits.is_worth_asking(scale, Role::Ordinary)),
        [false, true, true]
    );
    assert!(limits.is_worth_asking(scale(99, 99), Role::Limit));
    assert!((0..1_000_000).any(|_| limits.is_worth_asking(scale(99, 99), Role::Ordinary)));
    assert!(!limits.is_worth_asking(scale(50, 50), Role::Batch));
    limits.answered(&[scale(99, 99)], Duration::from_millis(2), true);
    assert!(limits.is_worth_asking(scale(50, 50), Role::Batch));
}

#[test]
fn few_time_outs_find_the_cases_of_a_batch_that_are_in_reach() {
    let case = |index: usize| Scale {
        length: index % 97,
        longest_case: index % 97,
        magnitudes: [1 << (index % 31); 6],
    };
    let (mut limits, mut batch) = (ReferenceLimits::default(), Vec::from_iter((0..2000).map(case)));
    let mut time_outs = 0;
    while batch.iter().any(|scale| scale.length > 25) {
        limits.failed(&batch, Duration::from_secs(1), Role::Batch);
        batch.retain(|&scale| limits.is_worth_asking(scale, Role::Batch));
        time_outs += 1;
        assert!(time_outs < 5 && !batch.is_empty());
    }
    let many_short = batch.into_iter().fold(Scale::default(), Scale::join);
    limits.answered(&[many_short], Duration::ZERO, true);
    assert!(!limits.is_worth_asking(case(96), Role::Batch));
}

#[test]
fn a_slow_loop_up_to_one_number_does_not_rule_out_another() {
    let scale = |n, c| Scale { length: 2, longest_case: 2, magnitudes: [n, c, 0, 0, 0, 0] };
    let mut limits = ReferenceLimits::default();
    limits.answered(&[scale(9, 1000)], Duration::ZERO, true);
    limits.failed(&[scale(1_000_000, 900)], Duration::from_secs(1), Role::Ordinary);
    let asked = [scale(9, 1_000_000_000), scale(1_000_000, 1)];
    assert_eq!(asked.map(|scale| limits.is_worth_asking(scale, Role::Ordinary)), [true, false]);
}
