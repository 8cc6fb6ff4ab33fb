//! Hands a plan's inputs to several threads, and keeps the finding that stands first in it.

use super::task::Error;
use crate::harness::generate::{Plan, Planned, Stage};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// The sample and the very smallest inputs, which no clock leaves out.
pub(super) const ESSENTIAL_INPUTS: usize = 4;
/// Inputs are made ahead while programs run, but few, since one can be large.
const MADE_AHEAD: usize = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    /// When to stop, at the latest.
    pub(super) limit: Option<Duration>,
    /// Whether each stage has only its share of that time.
    pub(super) is_shared_out: bool,
    /// Whether random cases fill any time that the schedule leaves.
    pub(super) is_filled: bool,
}

/// Gets each input with its number in the plan, and the share of the work that is done.
pub(super) type Worker<'a, T> =
    &'a (dyn Fn(usize, Planned, f64) -> Result<Option<T>, Error> + Sync);

struct Queue<T> {
    inputs: Receiver<Planned>,
    clock: Clock,
    started: Instant,
    handed_out: usize,
    cut_short: bool,
    /// The earliest input that gave a finding or an error.
    first: Option<(usize, Result<T, Error>)>,
}

/// Inputs before a finding are still finished, so that timing cannot change which one wins. Also
/// tells whether the clock left out any of the schedule.
pub(super) fn work_through<T: Send>(
    plan: Plan,
    clock: Clock,
    jobs: usize,
    worker: Worker<T>,
) -> Result<(Option<T>, bool), Error> {
    let (sender, inputs) = sync_channel(MADE_AHEAD);
    thread::scope(|outer| {
        let started = Instant::now();
        thread::Builder::new()
            .spawn_scoped(outer, move || make_inputs(plan, clock, started, &sender))?;
        // Dropping the queue is what stops the making of inputs.
        let queue = Mutex::new(Queue {
            inputs,
            clock,
            started,
            handed_out: 0,
            cut_short: false,
            first: None,
        });
        let work = || {
            while let Some((number, planned, done)) = Queue::next(&queue) {
                if let Some(result) = worker(number, planned, done).transpose() {
                    let first = &mut lock(&queue).first;
                    if first.as_ref().is_none_or(|(earlier, _)| number < *earlier) {
                        *first = Some((number, result));
                    }
                }
            }
        };
        thread::scope(|inner| {
            for _ in 1..jobs {
                // A thread that cannot be started only makes the search slower.
                let _ = thread::Builder::new().spawn_scoped(inner, work);
            }
            work();
        });
        let Queue { first, cut_short, .. } =
            queue.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok((first.map(|(_, result)| result).transpose()?, cut_short))
    })
}

fn make_inputs(mut plan: Plan, clock: Clock, started: Instant, sender: &SyncSender<Planned>) {
    while plan.try_for_each(|planned| sender.send(planned).ok()).is_some()
        && clock.is_filled
        && Some(started.elapsed()) < clock.limit
    {
        plan.extend();
    }
}

impl<T> Queue<T> {
    fn next(queue: &Mutex<Self>) -> Option<(usize, Planned, f64)> {
        let queue = &mut *lock(queue);
        while queue.first.is_none() {
            let planned = queue.inputs.recv().ok()?;
            let time_used = queue
                .clock
                .limit
                .map_or(0.0, |limit| queue.started.elapsed().div_duration_f64(limit));
            let closing = if queue.clock.is_shared_out { closing_time(planned.stage) } else { 1.0 };
            if time_used < closing || queue.handed_out < ESSENTIAL_INPUTS {
                let done = if queue.clock.is_filled {
                    time_used
                } else {
                    time_used.max(planned.share_before)
                };
                queue.handed_out += 1;
                return Some((queue.handed_out - 1, planned, done));
            }
            queue.cut_short |= planned.share_before < 1.0;
            if time_used >= 1.0 {
                break;
            }
        }
        None
    }
}

/// The share of the time after which a stage's inputs are left out, so that later ones get theirs.
fn closing_time(stage: Stage) -> f64 {
    match stage {
        Stage::Sample | Stage::Smallest => 0.15,
        Stage::Ties => 0.28,
        Stage::Values => 0.48,
        Stage::Thresholds => 0.56,
        Stage::Sweep | Stage::Orders => 0.6,
        Stage::Random => 0.66,
        Stage::Lengths => 0.84,
        Stage::Limits => 0.96,
        Stage::Bulk | Stage::Further => 1.0,
    }
}

/// Ignores poisoning: a scope passes a thread's panic on, so nothing rests on what it left here.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
