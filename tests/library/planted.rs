//! Wrong solutions, sent through `FuzzInput::compare` as the fuzz targets send the right ones.

use crate::common::snapshot;
use crate::{answer, nim_cases, nim_input, numbers, oracle_says};
use arbitrary::{Arbitrary, Unstructured};
use bouton::harness::{Failure, FullSize, FuzzInput, Problem, Small, Subject, Verdict};
use bouton::oracle::SEARCH;
use bouton::problems::{Hdu1850, Hdu2176, Solution, Swust99};
use bouton::solutions::{Solve, hdu1850, hdu2176, swust99};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

fn inputs<P: Problem + Default, const FULL_SIZE: bool>()
-> impl Iterator<Item = FuzzInput<P, FULL_SIZE>> {
    let (mut rng, mut bytes) = (ChaCha8Rng::seed_from_u64(0), [0; 512]);
    (0..500).filter_map(move |_| {
        rng.fill_bytes(&mut bytes);
        FuzzInput::arbitrary(&mut Unstructured::new(&bytes)).ok()
    })
}

fn caught<P: Problem + Default, const FULL_SIZE: bool>(subject: &dyn Subject) -> Failure {
    inputs::<P, FULL_SIZE>()
        .find_map(|input| input.compare(subject).unwrap().failure)
        .expect("not caught")
}

fn strict(solve: Solve) -> Solution {
    Solution { name: "planted", solve }
}

/// The right HDU-2176 program, given piles that were changed first.
fn misreading(change: impl Fn(&mut Vec<u64>) + Sync) -> impl Fn(&str) -> String + Sync {
    move |input| {
        let mut cases = nim_cases(input);
        cases.iter_mut().for_each(&change);
        answer(hdu2176::solve, nim_input(&cases))
    }
}

#[test]
fn small_inputs_pass_the_shipped_code_and_are_all_searched() {
    fn check<P: Problem + Default>(shipped: Solution) {
        for input in inputs::<P, false>() {
            let report = input.compare(&shipped).unwrap();
            assert!(report.failure.is_none(), "{report}");
            assert_eq!(report.methods.keys().collect::<Vec<_>>(), [&SEARCH]);
        }
    }
    check::<Hdu2176>(Hdu2176::SOLUTIONS[0]);
    check::<Hdu1850>(Hdu1850::SOLUTIONS[0]);
    check::<Swust99>(Swust99::SOLUTIONS[0]);
}

#[test]
fn snapshot_of_the_report_on_sorted_moves() {
    let failure =
        caught::<Hdu2176, false>(&misreading(|piles| piles.sort_unstable_by(|a, b| b.cmp(a))));
    assert_eq!(failure.expected, oracle_says(&Hdu2176, &nim_cases(&failure.input)));
    snapshot!(
        "messages/disagreement",
        "A fuzz target's report on a program that sorts its moves",
        &failure.to_string()
    );
}

#[test]
fn one_for_any_win_is_caught() {
    let program = |input: &str| answer(hdu1850::solve, input).replace(['3', '5'], "1");
    assert_eq!(caught::<Hdu1850, false>(&program).input, "3\n1 1 1\n0\n");
}

#[test]
fn answering_only_the_first_case_is_caught() {
    let program = |input: &str| answer(hdu2176::solve, nim_input(&nim_cases(input)[..1]));
    assert_eq!(caught::<Hdu2176, false>(&program).input, "1\n1\n1\n1\n0\n");
}

#[test]
fn the_parity_of_m_is_caught() {
    let program = |input: &str| if numbers(input)[0] % 2 == 1 { "A" } else { "B" }.to_owned();
    assert_eq!(caught::<Swust99, false>(&program).input, "6 2\n");
}

#[test]
fn sixteen_bit_piles_are_caught_at_full_size() {
    let program = misreading(|piles| piles.iter_mut().for_each(|pile| *pile %= 65_536));
    assert_eq!(caught::<Hdu2176, true>(&program).input, "1\n65536\n0\n");
}

#[test]
fn a_stray_space_in_shipped_code_is_caught() {
    let program = strict(|input, output| {
        hdu1850::solve(input, output).inspect(|()| write!(output, " ").unwrap())
    });
    assert_eq!(
        caught::<Hdu1850, false>(&program).explanation,
        "Only the spacing or the line breaks differ."
    );
}

#[test]
fn a_panic_or_a_refusal_is_caught() {
    let panics = caught::<Swust99, false>(&|_: &str| -> String { panic!("planted") });
    assert_eq!(panics.verdict, Verdict::RuntimeError);
    let place = format!("It panicked at {}:{}:", file!(), line!() - 2);
    assert!(
        panics.explanation.starts_with(&place) && panics.explanation.ends_with(": planted"),
        "{panics}"
    );
    let refuses = strict(|_, output| swust99::solve(&mut &b"3 1 x"[..], output));
    assert_eq!(caught::<Swust99, false>(&refuses).verdict, Verdict::RuntimeError);
}

#[test]
fn a_change_to_later_bytes_keeps_a_long_case_long() {
    let first_count = |bytes: &[u8]| {
        let input = FullSize::<Hdu2176>::arbitrary(&mut Unstructured::new(bytes)).unwrap();
        numbers(format!("{input:?}").lines().next().unwrap())[0]
    };
    let long = [u8::MAX, 0, 0, 0, 0, 0, 0];
    for at in 1..long.len() {
        let mut changed = long;
        changed[at] = 1;
        assert_eq!([first_count(&changed), first_count(&long[..at])], [200_000; 2], "byte {at}");
    }
}

#[test]
fn debug_shows_judge_text() {
    let input =
        Small::<Hdu2176>::arbitrary(&mut Unstructured::new(&[1, 0, 1, 1, 2, 0, 0, 6])).unwrap();
    assert_eq!(format!("{input:#?}"), "2\n2 3\n1\n7\n0\n");
}
