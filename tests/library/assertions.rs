//! What a fuzz target's assertions report, and what they let pass.

use crate::common::snapshot;
use crate::{answer, numbers};
use arbitrary::{Arbitrary, Unstructured};
use bouton::harness::{FullSize, FuzzFormat, Problem, Small};
use bouton::oracle::nim::{Move, first_player_wins, winning_moves};
use bouton::problems::{Hdu2176, Solution, Swust99};
use bouton::solutions::{hdu2176, nim, swust99};
use bouton::{Answer, Unjudged};
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// Many cases, of many sizes.
fn input<P: Problem + Default>() -> Small<P> {
    let bytes = Vec::from_iter((0..=255_u8).map(|index| index.wrapping_mul(37) ^ 31));
    Small::arbitrary(&mut Unstructured::new(&bytes)).unwrap()
}

fn message(assertion: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(assertion)).expect_err("it passed").downcast().unwrap()
}

#[test]
fn snapshot_of_a_disagreement_with_a_function() {
    let odd_total = |piles: &[u64]| piles.iter().sum::<u64>() % 2 == 1;
    snapshot!(
        "messages/function_disagreement",
        "A fuzz target's report on a function that takes an odd total for a win",
        message(|| input::<Hdu2176>().assert_agree("odd_total", first_player_wins, odd_total))
    );
}

#[test]
fn the_readme_shows_the_report_on_its_planted_fault() {
    let oracle = |piles: &[u64]| {
        let as_ours = |Move { pile, before, after }| nim::Move { pile, before, after };
        Ok(winning_moves(piles)?.map(|moves| Vec::from_iter(moves.into_iter().map(as_ours))))
    };
    let planted = |piles: &[u64]| {
        let sum = nim::nim_sum(piles);
        let step = |(pile, &before)| nim::Move { pile, before, after: before ^ sum };
        Vec::from_iter(piles.iter().enumerate().map(step).filter(|it| it.after <= it.before))
    };
    let said = message(|| input::<Hdu2176>().assert_agree("nim::winning_moves", oracle, planted));
    let shown =
        include_str!("../../README.md").split("```").find_map(|it| it.strip_prefix("text\n"));
    assert!(said.starts_with(shown.unwrap()), "{said}");
}

#[test]
fn a_panic_in_a_function_is_shrunk_and_has_its_line() {
    let (panics, line) = (|piles: &[u64]| [0; 3][piles.len()] < nim::nim_sum(piles), line!());
    let said = message(|| input::<Hdu2176>().assert_agree("panics", first_player_wins, panics));
    assert!(
        said.contains("Runtime error on this input:\n    [1, 1, 1]\nExpected:\n    true"),
        "{said}"
    );
    assert!(said.contains(&format!("It panicked at {}:{line}:", file!())), "{said}");
}

#[test]
fn equality_decides_and_not_the_order_in_which_a_set_is_shown() {
    let oracle = |piles: &[u64]| {
        Ok(winning_moves(piles)?
            .map(|moves| HashSet::from_iter(moves.iter().map(|step| step.pile))))
    };
    let first_three = |piles: &[u64]| -> HashSet<usize> {
        nim::winning_moves(piles).map(|step| step.pile).filter(|&pile| pile < 3).collect()
    };
    let said = message(|| input::<Hdu2176>().assert_agree("first_three", oracle, first_three));
    assert!(said.contains("on this input:\n    [1, 1, 1, 2]\n"), "{said}");
}

#[test]
fn a_case_beyond_the_oracle_is_neither_a_pass_nor_a_disagreement() {
    let oracle = |_: &[u64]| Err::<Answer<bool>, _>(Unjudged("planted"));
    let said = message(|| input::<Hdu2176>().assert_agree("right", oracle, nim::first_player_wins));
    assert_eq!(said, "UNJUDGED: beyond the oracle: planted");
}

#[test]
fn a_failure_that_does_not_repeat_is_still_one() {
    static HAS_RUN: AtomicBool = AtomicBool::new(false);
    let wrong_at_first = Solution {
        name: "wrong at first",
        solve: |input, output| {
            if HAS_RUN.swap(true, Relaxed) { hdu2176::solve(input, output) } else { Ok(()) }
        },
    };
    let said = message(|| input::<Hdu2176>().assert_solved_by("it", &wrong_at_first));
    assert!(said.contains("Yours:\n    (nothing)\n") && said.contains("is flaky"), "{said}");

    HAS_RUN.store(false, Relaxed);
    let function = |piles: &[u64]| nim::first_player_wins(piles) == HAS_RUN.swap(true, Relaxed);
    let said = message(|| input::<Hdu2176>().assert_agree("it", first_player_wins, function));
    assert!(
        said.contains("true\nYours:\n    false\n") && said.contains("did something else"),
        "{said}"
    );
}

#[test]
fn a_panic_that_poisons_a_lock_is_not_shrunk_to_an_input_that_is_fine() {
    fn under(lock: &Mutex<[bool; 3]>, index: usize) -> bool {
        lock.lock().unwrap()[index]
    }
    let locks: [Mutex<_>; 3] = Default::default();
    let function = |piles: &[u64]| under(&locks[0], piles.len()) | nim::first_player_wins(piles);
    let program = |text: &str| under(&locks[1], numbers(text).len()).to_string();
    let format: FuzzFormat = "n\n3 <= n <= 9".parse().unwrap();
    let echo =
        |text: &str| text.repeat(1 + usize::from(under(&locks[2], numbers(text)[0] as usize - 3)));
    for said in [
        message(|| input::<Hdu2176>().assert_agree("it", first_player_wins, function)),
        message(|| input::<Hdu2176>().assert_solved_by("it", &program)),
        message(|| {
            (0..=255).for_each(|byte| format.assert_agree(&[byte; 64], "it", &str::to_owned, &echo))
        }),
    ] {
        assert!(said.contains("index out of bounds") && said.contains("not shrunk"), "{said}");
    }
}

#[test]
fn a_users_program_gets_one_pair_a_run_and_needs_no_final_newline() {
    let right = |text: &str| {
        assert_eq!(numbers(text).len(), 2);
        answer(swust99::solve, text).trim_end().to_owned()
    };
    input::<Swust99>().assert_solved_by("right", &right);
    let said = message(|| input::<Swust99>().assert_solved_by("wrong", &|_: &str| "A".to_owned()));
    assert!(said.contains("In wrong:\nWrong answer on this input:\n    2 1\n"), "{said}");
}

#[test]
fn cargo_fuzz_is_shown_a_long_line_abridged() {
    let input = FullSize::<Hdu2176>::arbitrary(&mut Unstructured::new(&[u8::MAX])).unwrap();
    assert_eq!(numbers(&format!("{input:?}")).len(), 200_002);
    assert!(format!("{input:#?}").len() < 200);
}
