//! What the search does about runs that take real time. These hold however slow the machine is.

use crate::programs::{Checks, Faulty, MANY, against, crashes, doubles, numbers, problem, silent};
use bouton_search::{
    Candidate, Clock, Conditions, Gap, Options, Outcome, ReferenceProgram, Report, Run, Subject,
    Task, Verdict, load, search_by, task,
};
use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::sleep;
use std::time::Duration;

#[test]
fn a_slow_run_does_not_end_the_hunt_for_the_case_that_hangs() {
    let since_the_hang = AtomicU32::new(0);
    let program = Faulty(Verdict::TimeLimit, |n: &[i64]| {
        let hangs = n.len() > 1 && n.iter().any(|&n| n > 1000 && n % 1000 == 37);
        if hangs {
            since_the_hang.fetch_max(1, Relaxed);
        } else if n[0] > 1000 && since_the_hang.compare_exchange(1, 2, Relaxed, Relaxed).is_ok() {
            sleep(Duration::from_millis(600));
        }
        hangs
    });
    let report = against(MANY, &crashes(|n| n.iter().any(|&n| n > 1000)), &program);
    assert_eq!(report.failure.map(|failure| failure.verdict), Some(Verdict::TimeLimit));
}

fn search_for_a_second(task: &Task, candidate: &Candidate) -> Report {
    let mut options = Options::default();
    options.duration = Some(Duration::from_secs(1));
    search_by(Clock::Measured, task, candidate, &options).unwrap()
}

#[test]
fn a_limit_that_the_build_with_checks_did_not_get_is_told() {
    let slow_if_long = |input: &str| {
        sleep(Duration::from_millis(if numbers(input)[0] > 3000 { 300 } else { 0 }));
        String::new()
    };
    let checks = Checks { finds: |_| false, is_overrun: false };
    let candidate = Candidate { inspector: Some(&checks), ..Candidate::new(&slow_if_long) };
    let task = problem("n / a[n] / 1 <= n <= 400000 / a = 1", &silent, None);
    let report = search_for_a_second(&task, &candidate);
    let owns_up = |gap: &Gap| match gap {
        Gap::NeverRun(bounds) | Gap::NeverInspected(bounds) => bounds[0].value.units == 400_000,
        _ => false,
    };
    assert!(report.gaps.iter().any(owns_up), "{report}");
}

#[test]
fn a_reference_that_the_end_of_the_search_stops_is_not_blamed() {
    /// Takes all the time that it is given on the second sample.
    struct Patient;
    impl Subject for Patient {
        fn run(&self, input: &str, cap: usize) -> io::Result<Outcome> {
            Faulty(Verdict::TimeLimit, |n: &[i64]| n[0] == 123_456_789).run(input, cap)
        }

        fn run_on(&self, input: &str, conditions: Conditions) -> io::Result<Run> {
            let outcome = self.run(input, conditions.output_cap)?;
            let time =
                conditions.time_limit.filter(|_| outcome.fault.is_some()).unwrap_or_default();
            sleep(time);
            Ok(Run { outcome, cold_time: Some(time), ..Run::default() })
        }
    }
    let format = load("n\n1 <= n <= 1e9\nsample:\n1\nsample:\n123456789", "format", &[]).unwrap();
    let reference = ReferenceProgram::new(&Patient, None, Duration::from_secs(60));
    let task = task(Arc::new(format), Some(reference));
    let report = search_for_a_second(&task, &Candidate::new(&doubles));
    assert!(report.unjudged == 1 && !report.to_string().contains("Planted"), "{report}");
}
