//! How far a reference program gets, learned from as few time-outs as can be.

use crate::harness::format::{Format, Input, Value};
use std::time::Duration;

/// A run that takes this much longer than the quickest, and than reading its input, is slow.
const SLOW: Duration = Duration::from_millis(100);
const SLOW_START: Duration = Duration::from_millis(400);
const READING_A_VALUE: Duration = Duration::from_micros(3);
/// The time that slow runs may take around one scale, before it counts as out of reach.
const SLOW_TIME_A_SCALE: Duration = Duration::from_secs(2);
/// After this much time is lost to failures, nothing larger than an answered case is tried.
const MAX_TIME_LOST: Duration = Duration::from_secs(9);

/// What makes a case hard for a brute force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Scale {
    /// How many values it has.
    length: usize,
    /// Its number farthest from 0.
    magnitude: Value,
}

impl Scale {
    pub(super) fn of_each_case(format: &Format, input: &Input) -> Vec<Self> {
        let outer = format.cases.unwrap_or_default();
        let mut scales = vec![Self::default(); input.cases(format)];
        let numbers: Vec<_> = format.numbers().collect();
        for id in format.contents() {
            for (case, scale) in scales.iter_mut().enumerate() {
                let values = &input.columns[id]
                    [input.rows_under(format, outer, case..case + 1, format.variables[id].list)];
                scale.length += values.len();
                if numbers.contains(&id) {
                    scale.magnitude =
                        values.iter().fold(scale.magnitude, |max, value| max.max(value.abs()));
                }
            }
        }
        scales
    }

    fn max(self, other: Self) -> Self {
        Self {
            length: self.length.max(other.length),
            magnitude: self.magnitude.max(other.magnitude),
        }
    }

    fn covers(self, other: Self) -> bool {
        self.max(other) == self
    }

    /// What was too much at one scale is likely to be so a little below it.
    fn nearly_covers(self, other: Self) -> bool {
        Self {
            length: self.length + self.length / 4,
            magnitude: self.magnitude + self.magnitude / 2,
        }
        .covers(other)
    }
}

/// A run: the greatest scale among its cases, and their number.
#[derive(Clone, Copy)]
struct Load {
    scale: Scale,
    cases: usize,
}

impl Load {
    fn of(scales: &[Scale]) -> Self {
        Self {
            scale: scales.iter().copied().fold(Scale::default(), Scale::max),
            cases: scales.len(),
        }
    }

    fn covers(self, other: Self) -> bool {
        self.scale.covers(other.scale) && self.cases >= other.cases
    }
}

#[derive(Default)]
pub(super) struct ReferenceLimits {
    /// The greatest loads that were answered quickly.
    quick: Vec<Load>,
    /// From each scale on, a run may have only this many cases.
    limits: Vec<Load>,
    /// The same, where a failure costs no time, and so is worth risking right up to the limit.
    exact_limits: Vec<Load>,
    slow: Vec<(Scale, Duration)>,
    quickest: Option<Duration>,
    time_lost: Duration,
}

impl ReferenceLimits {
    /// Whether even its quickest run took a good part of a short time limit, as a sieve may.
    pub(super) fn is_slow_to_start(&self) -> bool {
        self.quickest > Some(SLOW_START)
    }

    /// Which of the cases are worth asking in one run.
    pub(super) fn choose(&self, scales: &[Scale]) -> Vec<bool> {
        let (mut chosen, mut room) = (0, usize::MAX);
        let mut choose = |&scale: &Scale| {
            let allowed = room.min(self.max_cases(scale));
            let fits = chosen < allowed;
            if fits {
                (chosen, room) = (chosen + 1, allowed);
            }
            fits
        };
        scales.iter().map(&mut choose).collect()
    }

    fn max_cases(&self, scale: Scale) -> usize {
        let near = self.limits.iter().filter(|limit| scale.nearly_covers(limit.scale));
        let limit = near
            .chain(self.exact_limits.iter().filter(|limit| scale.covers(limit.scale)))
            .map(|limit| limit.cases)
            .min();
        let proven = self
            .quick
            .iter()
            .filter(|quick| quick.scale.covers(scale))
            .map(|quick| quick.cases)
            .max()
            .unwrap_or(0);
        if self.time_lost > MAX_TIME_LOST {
            proven.min(limit.unwrap_or(usize::MAX))
        } else {
            limit.map_or(usize::MAX, |limit| limit.max(proven))
        }
    }

    /// A warm run has no time, and counts as quick.
    pub(super) fn answered(&mut self, scales: &[Scale], time: Option<Duration>) {
        let (load, values) =
            (Load::of(scales), scales.iter().map(|scale| scale.length).sum::<usize>());
        self.quickest = self.quickest.into_iter().chain(time).min();
        let usual = 2 * self.quickest.unwrap_or_default() + READING_A_VALUE * values as u32;
        let excess = time.unwrap_or_default().saturating_sub(usual);
        if excess < SLOW {
            if !self.quick.iter().any(|quick| quick.covers(load)) {
                self.quick.retain(|&quick| !load.covers(quick));
                self.quick.push(load);
            }
        } else if load.cases > 1 {
            let cases = (load.cases as f64 * SLOW.div_duration_f64(excess)) as usize;
            self.limits.push(Load { cases: cases.max(1), ..load });
        } else {
            self.slow.push((load.scale, excess));
            let nearby = self.slow.iter().filter(|(scale, _)| load.scale.nearly_covers(*scale));
            if nearby.map(|(_, time)| *time).sum::<Duration>() > SLOW_TIME_A_SCALE {
                self.limits.push(Load { cases: 0, ..load });
            }
        }
    }

    pub(super) fn failed(&mut self, scales: &[Scale], time: Duration) {
        let load = Load::of(scales);
        // Whether it was the number of cases or one of them is not known, so far fewer come next.
        let cases = (load.cases / 32).max((load.cases / 2).min(10));
        self.time_lost += time;
        if time > SLOW + 2 * self.quickest.unwrap_or_default() {
            &mut self.limits
        } else {
            &mut self.exact_limits
        }
        .push(Load { cases, ..load });
    }

    /// Takes back an answer that turned out to be no good.
    pub(super) fn retract(&mut self, scales: &[Scale]) {
        self.quick.retain(|quick| !quick.scale.covers(Load::of(scales).scale));
        self.failed(scales, Duration::ZERO);
    }
}

#[test]
fn a_failure_rules_out_larger_cases_but_not_shorter_or_answered_ones() {
    let scale = |length, magnitude| Scale { length, magnitude };
    let mut reach = ReferenceLimits::default();
    reach.answered(&[scale(20, 9)], Some(Duration::from_millis(2)));
    reach.failed(&[scale(24, 9)], Duration::from_secs(1));
    let asked = [scale(24, 9), scale(22, 7), scale(99, 99), scale(20, 9), scale(5, 1000)];
    assert_eq!(asked.map(|scale| reach.choose(&[scale])[0]), [false, false, false, true, true]);
    reach.failed(&[scale(2, 500); 2000], Duration::from_secs(1));
    assert_eq!(
        reach.choose(&[scale(2, 500); 2000]).into_iter().filter(|&chosen| chosen).count(),
        62
    );
}
