//! Faults of many kinds, each with the smallest input that shows it.

use crate::{answer, nim_cases, numbers};
use bouton::harness::{Failure, Judge, Options, Shrinking, Subject, Verdict};
use bouton::problems::{Hdu1850, Hdu2176, Swust99};
use bouton::solutions::{hdu1850, hdu2176, nim, swust99};
use std::sync::atomic::{AtomicU32, Ordering};

fn failure(judge: &Judge, subject: &dyn Subject) -> Failure {
    judge.search(subject, &Options::default()).unwrap().failure.expect("not caught")
}

/// The shrunk cases for an HDU-2176 program that is wrong exactly when `fault` holds.
fn shrunk(fault: impl Fn(&[Vec<u64>]) -> bool + Sync) -> Vec<Vec<u64>> {
    let program = |input: &str| {
        if fault(&nim_cases(input)) { "?".to_owned() } else { answer(hdu2176::solve, input) }
    };
    nim_cases(&failure(&Judge::new(&Hdu2176), &program).input)
}

fn shrunk_case(fault: fn(&[u64]) -> bool) -> Vec<u64> {
    let [case] = shrunk(|cases| cases.iter().any(|piles| fault(piles))).try_into().unwrap();
    case
}

#[test]
fn faults_of_one_value() {
    assert_eq!(shrunk_case(|piles| piles.contains(&777)), [777]);
    assert_eq!(shrunk_case(|piles| piles.iter().any(|&pile| pile > 1_000_000)), [1_000_001]);
    assert_eq!(
        shrunk_case(|piles| piles.iter().any(|&pile| pile as f32 as u64 != pile)),
        [16_777_217]
    );
    assert_eq!(shrunk_case(|piles| piles.contains(&2_147_483_647)), [2_147_483_647]);
}

#[test]
fn faults_of_several_values() {
    assert_eq!(shrunk_case(|piles| piles.iter().sum::<u64>() >= 1 << 31), [1, 2_147_483_647]);
    assert_eq!(
        shrunk_case(|piles| nim::nim_sum(piles) == 0 && piles[0] > 50_000),
        [50_001, 50_001]
    );
    assert_eq!(shrunk_case(|piles| nim::winning_moves(piles).count() > 20), [1; 21]);
    assert_eq!(shrunk_case(|piles| piles.len() > 1000), [1; 1001]);
    assert_eq!(
        shrunk_case(|piles| piles.get(30).is_some_and(|&pile| pile > 999)),
        [vec![1; 30], vec![1000]].concat()
    );
}

#[test]
fn faults_of_several_cases() {
    let after = |fault: fn(&[u64], &[u64]) -> bool| {
        shrunk(|cases| cases.windows(2).any(|two| fault(&two[0], &two[1])))
    };
    assert_eq!(
        after(|first, second| nim::nim_sum(first) == 0 && nim::nim_sum(second) != 0),
        [vec![1, 1], vec![1]]
    );
    assert_eq!(
        after(|first, second| first.len() > 300 && second.len() < 300),
        [vec![1; 301], vec![1]]
    );
    assert_eq!(shrunk(|cases| cases.len() > 100), [[1]; 101]);
}

#[test]
fn faults_of_a_large_pair() {
    let program = |input: &str| {
        if numbers(input)[0] > 32_767 { "?".to_owned() } else { answer(swust99::solve, input) }
    };
    assert_eq!(failure(&Judge::new(&Swust99), &program).input, "32768 1\n");
}

#[test]
fn the_verdict_is_kept_although_a_smaller_input_fails_in_another_way() {
    let program = |input: &str| if input.contains('9') { panic!("nine") } else { "?".to_owned() };
    let failure = failure(&Judge::new(&Hdu1850), &program);
    assert_eq!((failure.verdict, &*failure.input), (Verdict::RuntimeError, "2\n1 9\n0\n"));
}

#[test]
fn smallest_is_claimed_only_when_every_smaller_input_was_run() {
    let program = |input: &str| answer(hdu1850::solve, input).replace('3', "1");
    let (unlimited, limited) =
        (Judge::new(&Hdu1850), Judge::new(&Hdu1850).with_limits(2..=5, 1..=9));
    for (judge, shrinking) in [(unlimited, Shrinking::Settled), (limited, Shrinking::Smallest)] {
        let failure = failure(&judge, &program);
        assert_eq!((&*failure.input, failure.shrinking), ("3\n1 1 1\n0\n", shrinking));
    }
}

#[test]
fn a_program_that_fails_only_once_is_called_flaky() {
    let runs = AtomicU32::new(0);
    let program = |input: &str| match runs.fetch_add(1, Ordering::Relaxed) {
        0 => "B".to_owned(),
        _ => answer(swust99::solve, input),
    };
    let failure = failure(&Judge::new(&Swust99), &program);
    assert!(failure.flaky && failure.explanation.contains("flaky"));
    assert_eq!((&*failure.input, failure.shrinking), ("3 1\n", Shrinking::Settled));
}

#[test]
fn shrinking_stops_at_its_budget() {
    // Only this very input fails, so that no step helps.
    let cases: Vec<Vec<u64>> = (0..40).map(|n| vec![999_999 - n; 4]).collect();
    let program = |input: &str| {
        if nim_cases(input) == cases { String::new() } else { answer(hdu1850::solve, input) }
    };
    let failure = Judge::new(&Hdu1850).replay(&program, &cases, true).unwrap().failure.unwrap();
    assert_eq!((nim_cases(&failure.input), failure.shrinking), (cases, Shrinking::OutOfRuns));
}
