//! How far a slow helper gets, and so whether to ask it and how long to wait.
//!
//! A run that fails or is slow is a setback, which makes inputs at least as large less likely to be
//! asked. A quick answer to one of those clears it, so one crash rules out only its own input.

use super::error::Error;
use super::question::{Budget, NoAnswer, Question, Reply};
use super::scale::{Magnitudes, Scale, greater};
use super::subject::Fault;
use crate::lock;
use crate::report::{Example, Verdict};
use std::io;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// How long after the end of a search a run may go on.
const GRACE: Duration = Duration::from_millis(300);
/// A run that takes this much longer than usual is slow. A crash counts as losing as much.
const SLOW: Duration = Duration::from_millis(100);
/// What an efficient program takes for each value of its input.
const A_VALUE: Duration = Duration::from_micros(8);
/// The time that may be lost from the start. That is one brief time-out, or a few crashes.
const CREDIT: Duration = Duration::from_millis(250);
/// Each input that is not a setback earns at least this much more, so limits are tried again.
const EARNED: Duration = Duration::from_micros(500);

pub(super) struct Reach {
    time_limit: Duration,
    /// Words a failure of the helper.
    error: fn(Example) -> Error,
    ledger: Mutex<Ledger>,
}

impl Reach {
    pub(super) fn new(time_limit: Duration, error: fn(Example) -> Error) -> Self {
        Self { time_limit, error, ledger: Mutex::default() }
    }

    /// Calls `run` with a time limit, if the question is worth asking. `run` also gives the time
    /// that it took, if it was cold.
    pub(super) fn ask<T>(
        &self,
        question: Question,
        run: impl FnOnce(Duration) -> io::Result<(Result<T, Fault>, Option<Duration>)>,
    ) -> io::Result<Reply<T>> {
        let Question { format, input, text, budget, deadline, .. } = question;
        let scales = match budget {
            Budget::ByCase => Scale::of_each_case(format, input),
            _ => vec![question.scale()],
        };
        let ledger = || lock(&self.ledger);
        let is_worth_it = Vec::from_iter(scales.iter().map(|&it| ledger().is_worth(it, budget)));
        if is_worth_it.contains(&false) {
            return Ok(Err(NoAnswer::OnlyFor(is_worth_it, None)));
        }
        let (started, limit) =
            (Instant::now(), ledger().time_for(&scales, budget, self.time_limit));
        let left = deadline.map(|end| end.saturating_duration_since(started) + GRACE);
        let (result, cold_time) = run(left.map_or(limit, |left| left.min(limit)))?;
        let time = cold_time.unwrap_or_else(|| started.elapsed());
        let is_late = deadline.is_some_and(|end| Instant::now() > end);
        Ok(match result {
            Ok(reply) => {
                let mut ledger = ledger();
                ledger.answered(&scales, time, cold_time.is_some());
                // It may have failed at a first try, which had less time.
                ledger.crash.take_if(|known| known.input == text);
                ledger.time_out.take_if(|known| known.input == text);
                Ok(reply)
            }
            Err(fault) if is_late && fault.verdict == Verdict::TimeLimit => Err(NoAnswer::TooLate),
            Err(fault) => {
                ledger().failed(&scales, time, budget);
                if let ([scale], Verdict::RuntimeError) = (&scales[..], fault.verdict)
                    && scale.is_trivial()
                {
                    ledger().trivial_crash.get_or_insert(*scale);
                }
                Err(self.failed_on(text, fault))
            }
        })
    }

    /// The helper did not fail, but its answer shows that the input is too large for it.
    pub(super) fn outgrown(&self, question: Question, cause: String) -> NoAnswer {
        let scale = question.scale();
        lock(&self.ledger).failed(&[scale], Duration::ZERO, Budget::Rationed);
        self.failed_on(question.text, Fault { verdict: Verdict::RuntimeError, cause })
    }

    fn failed_on(&self, text: &str, Fault { verdict, cause }: Fault) -> NoAnswer {
        let Ledger { crash, time_out, .. } = &mut *lock(&self.ledger);
        let shortest = if verdict == Verdict::TimeLimit { time_out } else { crash };
        Example::keep_shortest(shortest, text, cause.clone());
        NoAnswer::Failed(self.error(Example { input: text.to_owned(), cause }))
    }

    pub(super) fn error(&self, failure: Example) -> Error {
        (self.error)(failure)
    }

    /// Whether the helper has answered inputs that are as large as this one in every way.
    pub(super) fn covers(&self, question: Question) -> bool {
        let scale = question.scale();
        lock(&self.ledger).largest.covers(scale)
    }

    /// Whether it has crashed on an input whose size is no excuse.
    pub(super) fn is_erratic(&self) -> bool {
        lock(&self.ledger).has_got_past_it
    }

    pub(super) fn has_been_too_slow(&self) -> bool {
        lock(&self.ledger).time_out.is_some()
    }

    pub(super) fn failures(&self) -> Vec<Example> {
        let Ledger { crash, time_out, .. } = &*lock(&self.ledger);
        crash.iter().chain(time_out).cloned().collect()
    }
}

struct Setback {
    scale: Scale,
    lost: Duration,
    /// It failed at a stated limit, with all its time.
    is_final: bool,
}

#[derive(Default)]
struct Ledger {
    /// The shortest input that the helper crashed on, and the shortest that it was too slow for.
    crash: Option<Example>,
    time_out: Option<Example>,
    /// The first trivial input that it crashed on, and whether it has since answered one as large.
    trivial_crash: Option<Scale>,
    has_got_past_it: bool,
    setbacks: Vec<Setback>,
    /// The farthest numbers for which it has answered quickly.
    reached: Magnitudes,
    /// The most that it has answered at all, in each way.
    largest: Scale,
    lost: Duration,
    earned: Duration,
    quickest_cold: Option<Duration>,
}

impl Ledger {
    fn is_worth(&mut self, scale: Scale, budget: Budget) -> bool {
        let below = || self.setbacks.iter().filter(|setback| scale.nearly_covers(setback.scale));
        let lost: Duration = below().map(|setback| setback.lost).sum();
        let is_worth_it = match budget {
            Budget::Nothing | Budget::Full | Budget::Ample => true,
            Budget::FullUnlessOutgrown => {
                !below().any(|setback| setback.is_final && scale.covers(setback.scale))
            }
            Budget::Rationed => lost <= CREDIT + self.earned,
            // One case that fails costs a batch many runs, so limits are tried again only alone.
            Budget::ByCase => lost <= CREDIT,
        };
        if !is_worth_it && budget != Budget::ByCase {
            self.earned += EARNED;
        }
        is_worth_it
    }

    /// A rationed input gets all the time too, for as long as little has been lost.
    fn time_for(&self, scales: &[Scale], budget: Budget, limit: Duration) -> Duration {
        let all = limit.max(4 * self.quickest_cold.unwrap_or_default());
        match budget {
            Budget::Ample => 5 * limit,
            Budget::Nothing | Budget::Full | Budget::FullUnlessOutgrown => all,
            Budget::Rationed if self.lost + all <= CREDIT + self.earned => all,
            Budget::Rationed | Budget::ByCase => all.min(self.usual(scales) + 3 * SLOW),
        }
    }

    fn usual(&self, scales: &[Scale]) -> Duration {
        let values: usize = scales.iter().map(|scale| scale.length).sum();
        2 * self.quickest_cold.unwrap_or_default() + A_VALUE * values as u32
    }

    fn answered(&mut self, scales: &[Scale], time: Duration, is_cold: bool) {
        self.quickest_cold = self.quickest_cold.into_iter().chain(is_cold.then_some(time)).min();
        self.largest = scales.iter().copied().fold(self.largest, Scale::widest);
        self.has_got_past_it |=
            self.trivial_crash.is_some_and(|crash| scales.iter().any(|scale| scale.covers(crash)));
        let excess = time.saturating_sub(self.usual(scales));
        if excess < SLOW {
            self.earned += EARNED.max(time / 2);
            self.reached = scales.iter().map(|scale| scale.magnitudes).fold(self.reached, greater);
            self.setbacks.retain(|setback| !scales.iter().any(|scale| scale.covers(setback.scale)));
        } else {
            self.set_back(scales, excess, false);
        }
    }

    fn failed(&mut self, scales: &[Scale], time: Duration, budget: Budget) {
        self.set_back(scales, time.max(SLOW), budget == Budget::FullUnlessOutgrown);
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
    let mut ledger = Ledger::default();
    ledger.failed(&[scale(24, 9)], Duration::ZERO, Budget::Rationed);
    assert!(ledger.is_worth(scale(99, 99), Budget::ByCase));
    for length in 25..30 {
        ledger.failed(&[scale(length, 9)], Duration::from_secs(1), Budget::Rationed);
    }
    let asked = [scale(99, 99), scale(10, 9), scale(5, 1000)];
    assert_eq!(asked.map(|scale| ledger.is_worth(scale, Budget::Rationed)), [false, true, true]);
    assert!(ledger.is_worth(scale(99, 99), Budget::FullUnlessOutgrown));
    assert!((0..1_000_000).any(|_| ledger.is_worth(scale(99, 99), Budget::Rationed)));
    assert!(!ledger.is_worth(scale(50, 50), Budget::ByCase));
    ledger.answered(&[scale(99, 99)], Duration::from_millis(2), true);
    assert!(ledger.is_worth(scale(50, 50), Budget::ByCase));
}

#[test]
fn few_time_outs_find_the_cases_of_a_batch_that_are_in_reach() {
    let case = |index: usize| Scale {
        length: index % 97,
        longest_case: index % 97,
        magnitudes: [1 << (index % 31); 6],
    };
    let (mut ledger, mut batch) = (Ledger::default(), Vec::from_iter((0..2000).map(case)));
    let mut time_outs = 0;
    while batch.iter().any(|scale| scale.length > 25) {
        ledger.failed(&batch, Duration::from_secs(1), Budget::ByCase);
        batch.retain(|&scale| ledger.is_worth(scale, Budget::ByCase));
        time_outs += 1;
        assert!(time_outs < 5 && !batch.is_empty());
    }
    let many_short = batch.into_iter().fold(Scale::default(), Scale::join);
    ledger.answered(&[many_short], Duration::ZERO, true);
    assert!(!ledger.is_worth(case(96), Budget::ByCase));
}

#[test]
fn a_slow_loop_up_to_one_number_does_not_rule_out_another() {
    let scale = |n, c| Scale { length: 2, longest_case: 2, magnitudes: [n, c, 0, 0, 0, 0] };
    let mut ledger = Ledger::default();
    ledger.answered(&[scale(9, 1000)], Duration::ZERO, true);
    ledger.failed(&[scale(1_000_000, 900)], Duration::from_secs(1), Budget::Rationed);
    let asked = [scale(9, 1_000_000_000), scale(1_000_000, 1)];
    assert_eq!(asked.map(|scale| ledger.is_worth(scale, Budget::Rationed)), [true, false]);
}
