//! Warm runs, for which a program is loaded once. They are only a filter: whatever is reported
//! comes from a cold run, which is started afresh as on a judge.

mod policy;
mod server;

use super::cache::digest;
use super::folder::Folder;
use super::launch::Launch;
use super::limits::Limits;
use super::run::Finished;
use bouton_search::{Conditions, Outcome, Run, Usage, Verdict, lock};
use policy::Policy;
use server::Server;
use std::collections::VecDeque;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// How many warm runs are remembered, which is more than can be under way at once.
const REMEMBERED: usize = 512;

/// Enough of a warm run to tell whether a cold run of the same input behaves alike.
struct WarmRun {
    input: u128,
    behaviour: u128,
    cpu: Duration,
}

/// The servers of one build, of which each job needs its own.
pub(super) struct Servers {
    launch: Launch,
    limits: Limits,
    idle: Mutex<Vec<Server>>,
    policy: Mutex<Policy>,
    recent: Mutex<VecDeque<WarmRun>>,
    has_gone_cold: AtomicBool,
}

impl Servers {
    pub(super) fn new(launch: Launch, limits: Limits) -> Self {
        let (idle, policy, recent, has_gone_cold) = Default::default();
        Self { launch, limits, idle, policy, recent, has_gone_cold }
    }

    pub(super) fn has_gone_cold(&self) -> bool {
        self.has_gone_cold.load(Relaxed)
    }

    /// Gives a warm run if that will do, and otherwise the result of `run_cold`.
    pub(super) fn run(
        &self,
        folder: &Folder,
        input: &str,
        conditions: Conditions,
        run_cold: impl FnOnce() -> io::Result<Finished>,
    ) -> io::Result<Run> {
        if conditions.may_be_warm
            && let Some((outcome, usage)) = self.try_warm(folder, input, conditions.output_cap)
        {
            let (input, behaviour) = (digest(input), digest(outcome.behaviour()));
            let mut recent = lock(&self.recent);
            recent.truncate(REMEMBERED);
            recent.push_front(WarmRun { input, behaviour, cpu: usage.cpu });
            if !lock(&self.policy).ran_warm(usage, outcome.fault.as_ref()) {
                return Ok(Run { outcome, cold_time: None, usage });
            }
        }
        let started = Instant::now();
        let Finished { outcome, usage, exit_code, .. } = run_cold()?;
        let cold_time = started.elapsed();
        if exit_code.is_some() {
            lock(&self.policy).ran_cold(usage, cold_time);
        }
        self.audit(input, &outcome, conditions.time_limit.unwrap_or(self.limits.cpu));
        Ok(Run { outcome, cold_time: Some(cold_time), usage })
    }

    /// Ends the warm runs for good, if a recent one behaved otherwise than this cold run.
    fn audit(&self, input: &str, cold: &Outcome, cold_limit: Duration) {
        let (input, recent) = (digest(input), lock(&self.recent));
        let Some(warm) = recent.iter().find(|warm| warm.input == input) else { return };
        let is_just_slow = cold.verdict() == Some(Verdict::TimeLimit)
            && is_time_out_foreseen(warm.cpu, cold_limit, self.limits.cpu);
        if !is_just_slow && warm.behaviour != digest(cold.behaviour()) {
            self.has_gone_cold.store(true, Relaxed);
            lock(&self.idle).clear();
        }
    }

    /// A warm run, unless the policy forbids one or it is given up.
    fn try_warm(
        &self,
        folder: &Folder,
        input: &str,
        output_cap: usize,
    ) -> Option<(Outcome, Usage)> {
        if self.has_gone_cold() {
            return None;
        }
        let patience = lock(&self.policy).patience(input)?;
        let finished = self.run_warm(folder, input, patience, output_cap);
        finished.inspect_err(|_| lock(&self.policy).gave_up()).ok()
    }

    fn run_warm(
        &self,
        folder: &Folder,
        input: &str,
        patience: Duration,
        output_cap: usize,
    ) -> io::Result<(Outcome, Usage)> {
        let idle = lock(&self.idle).pop();
        let mut server =
            idle.map_or_else(|| Server::start(&self.launch, folder, input, self.limits), Ok)?;
        let finished = server.run(input, patience, output_cap)?;
        if server.age < lock(&self.policy).server_lifetime() {
            lock(&self.idle).push(server);
        }
        Ok(finished)
    }
}

/// Whether a cold run may time out although it behaves as the warm one did. Only a cold run is held
/// to a limit, and a reference is often given less than its `own_limit`. The clock has no say in
/// this, since a busy machine stretches it.
fn is_time_out_foreseen(warm_cpu: Duration, cold_limit: Duration, own_limit: Duration) -> bool {
    cold_limit < own_limit || 2 * warm_cpu > own_limit
}

#[test]
fn only_a_time_out_with_all_the_time_after_a_quick_warm_run_is_a_surprise() {
    let is_foreseen = |times: [u64; 3]| {
        let [warm_cpu, cold_limit, own_limit] = times.map(Duration::from_millis);
        is_time_out_foreseen(warm_cpu, cold_limit, own_limit)
    };
    assert_eq!(
        [[1, 300, 1000], [600, 1000, 1000], [1, 1000, 1000]].map(is_foreseen),
        [true, true, false]
    );
}
