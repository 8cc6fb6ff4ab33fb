//! Decides which inputs are run warm, and which of those are run cold as well.

use bouton_search::{Fault, Usage};
use std::collections::BTreeSet;
use std::time::Duration;

/// On a longer input, starting is a small part of the cost, and time and memory begin to matter.
const LONGEST_WARM_INPUT: usize = 64 << 10;
/// A warm run is given up when it takes this much longer than the quickest cold one.
const PATIENCE: Duration = Duration::from_millis(100);
/// Figures that differ by less than this differ by chance.
const NOISE: Usage = Usage { cpu: Duration::from_millis(5), memory_bytes: 1 << 20 };
/// A server's runs share its hash seed and its addresses, so it is replaced when it has worked for
/// as long as this many cold runs take.
const LIFETIME: u32 = 50;
const MAX_DOUBLINGS: u32 = 10;

#[derive(Default)]
pub(super) struct Policy {
    quickest_cold: Option<Duration>,
    warm_runs: u64,
    /// Warm and cold runs start from different costs, so each is measured from its own least.
    least_warm: Option<Usage>,
    least_cold: Option<Usage>,
    /// The most that an input which was run cold has added to that.
    record: Usage,
    /// Rises with each warm run that is given up, and falls with each that is not.
    doublings: u32,
    cold_runs_due: u32,
    causes_seen: BTreeSet<String>,
}

impl Policy {
    /// How long a warm run of the input may take, if it is to have one.
    pub(super) fn patience(&mut self, input: &str) -> Option<Duration> {
        if self.cold_runs_due > 0 {
            self.cold_runs_due -= 1;
            return None;
        }
        Some(self.quickest_cold? + PATIENCE).filter(|_| input.len() <= LONGEST_WARM_INPUT)
    }

    pub(super) fn server_lifetime(&self) -> Duration {
        self.quickest_cold.unwrap_or_default() * LIFETIME
    }

    /// The more often this happens, the longer runs stay cold.
    pub(super) fn gave_up(&mut self) {
        self.cold_runs_due = (1 << self.doublings) - 1;
        self.doublings = MAX_DOUBLINGS.min(self.doublings + 1);
    }

    /// Whether to run the input cold too. Runs 1, 4, 16 and so on are, and the first fault of each
    /// kind, to see that they agree. So is the slowest or largest so far, since only a cold run's
    /// figures are shown or held to a limit.
    pub(super) fn ran_warm(&mut self, usage: Usage, fault: Option<&Fault>) -> bool {
        self.warm_runs += 1;
        self.doublings = self.doublings.saturating_sub(1);
        let added = above_least(&mut self.least_warm, usage);
        let beyond_record = added.above(self.record);
        let is_largest = beyond_record.memory_bytes > NOISE.memory_bytes;
        // Unlike time, memory does not peak by chance, so the warm figure will do as the record.
        if is_largest {
            self.record.memory_bytes = added.memory_bytes;
        }
        let is_audited =
            self.warm_runs.is_power_of_two() && self.warm_runs.ilog2().is_multiple_of(2);
        // A validator refuses too often for every fault to be repeated.
        let is_new_fault = fault.is_some_and(|fault| self.causes_seen.insert(fault.cause.clone()));
        is_audited || is_new_fault || is_largest || beyond_record.cpu > NOISE.cpu
    }

    /// Only for a run that came to its own end.
    pub(super) fn ran_cold(&mut self, usage: Usage, clock: Duration) {
        self.quickest_cold = Some(self.quickest_cold.map_or(clock, |quickest| quickest.min(clock)));
        self.record.cpu = self.record.cpu.max(above_least(&mut self.least_cold, usage).cpu);
    }
}

fn above_least(least: &mut Option<Usage>, usage: Usage) -> Usage {
    usage.above(*least.insert(least.map_or(usage, |least| least.min(usage))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usage(milliseconds: u64, mebibytes: u64) -> Usage {
        Usage { cpu: Duration::from_millis(milliseconds), memory_bytes: mebibytes << 20 }
    }

    /// Starting takes 100 ms and 30 MiB, and 100 ordinary runs have been made.
    fn under_way() -> (Policy, usize) {
        let mut policy = Policy::default();
        assert_eq!(policy.patience("1"), None);
        policy.ran_cold(usage(100, 30), Duration::from_millis(100));
        let audits = (0..100).filter(|_| policy.ran_warm(usage(1, 2), None)).count();
        (policy, audits)
    }

    #[test]
    fn a_few_ordinary_runs_are_repeated_cold() {
        assert!((2..10).contains(&under_way().1));
    }

    #[test]
    fn the_slowest_and_the_largest_run_are_repeated_cold() {
        let (mut policy, _) = under_way();
        assert!(policy.ran_warm(usage(40, 2), None));
        policy.ran_cold(usage(140, 30), Duration::from_millis(140));
        assert!(!policy.ran_warm(usage(40, 2), None));
        assert!(policy.ran_warm(usage(60, 2), None));
        assert!(policy.ran_warm(usage(1, 20), None));
        assert!(!policy.ran_warm(usage(1, 20), None));
    }

    #[test]
    fn a_warm_run_that_was_slow_by_chance_hides_no_slow_input() {
        let (mut policy, _) = under_way();
        assert!(policy.ran_warm(usage(90, 2), None));
        policy.ran_cold(usage(100, 30), Duration::from_millis(100));
        assert!(policy.ran_warm(usage(40, 2), None));
    }

    #[test]
    fn a_program_whose_warm_runs_are_all_given_up_is_tried_seldom() {
        let (mut policy, _) = under_way();
        let tries = (0..1000).filter(|_| policy.patience("1").map(|_| policy.gave_up()).is_some());
        assert!((2..20).contains(&tries.count()));
    }
}
