//! What a verdict needs beside a disagreement, and a pass beside the lack of one.

use crate::programs::{Checks, Faulty, against, crashes, doubles, numbers, problem, search};
use bouton_search::{
    Candidate, Clock, Conditions, Gap, Inspection, Inspector, Leniency, Options, Outcome, Subject,
    Verdict, Worth, search_by,
};
use std::io;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

const SUM: &str = "n / a[n] / 1 <= n <= 1000 / 1 <= a <= 1000";

#[test]
fn a_reference_that_hangs_beyond_trivial_inputs_is_too_little_but_a_slow_one_serves() {
    let reaching = |most| {
        let reference = Faulty(Verdict::TimeLimit, move |n: &[i64]| n[0] > most);
        search(&problem(SUM, &reference, None), &doubles)
    };
    for most in [1, 2] {
        assert!(reaching(most).unwrap_err().to_string().contains("too little for a verdict"));
    }
    for most in [3, 20] {
        let (worth, line) = reaching(most).unwrap().worth();
        assert!(worth == Worth::Partial && line.ends_with(" of 1000."), "{line}");
    }
    assert_eq!(against(SUM, &doubles, &doubles).worth().0, Worth::Strong);
    let says_no = |_: &str| "NO".to_owned();
    assert_eq!(against(SUM, &says_no, &says_no).worth().0, Worth::Weak);
}

#[test]
fn trivial_values_are_too_little_as_well() {
    let reference = crashes(|n| n[1..].iter().any(|&a| a > 1));
    let error = search(&problem(SUM, &reference, None), &doubles).unwrap_err().to_string();
    assert!(error.contains("only inputs in which a is 1,"), "{error}");
}

#[test]
fn a_reference_that_crashes_on_most_inputs_of_every_size_earns_no_pass() {
    let outcome = |on| search(&problem(SUM, &crashes(on), None), &doubles);
    let error = outcome(|n| n[1..].iter().any(|&a| a != n[1])).unwrap_err().to_string();
    assert!(error.contains("has answered larger inputs, yet left"), "{error}");
    assert!(outcome(|n| n == [2, 1, 2]).is_ok());
    // It answers inputs with a greater n, and with a greater m, but none with both.
    let by_area = crashes(|n| n[0] * n[1] > 20);
    against("n m / 1 <= n, m <= 1000", &by_area, &doubles);
    // Two lists of 6 are longer than one of 7 and one of 1.
    let by_length = crashes(|n| n[0].max(n[1]) > 6);
    against("n m / a[n] / b[m] / 1 <= n, m <= 1000 / 1 <= a, b <= 2", &by_length, &doubles);
}

#[test]
fn an_overrun_that_is_no_matter_of_size_hides_no_wrong_answer() {
    let wrong_from_20 =
        |input: &str| if numbers(input)[0] < 20 { doubles(input) } else { "0".to_owned() };
    let outcome = |finds| {
        let checks = Checks { finds, is_overrun: true };
        search(&problem(SUM, &doubles, Some(&checks)), &wrong_from_20)
    };
    let error = outcome(|n| n[0] > 1).unwrap_err();
    assert!(error.to_string().contains("    2\n    1 1\nPlanted, in line 7."), "{error}");
    assert!(numbers(error.input().unwrap())[0] >= 20, "a replay needs the disagreement");
    assert!(outcome(|n| n[0] > 9).unwrap().failure.is_none());
}

#[test]
fn a_defect_of_the_reference_is_not_forgotten_where_only_a_batch_disagrees() {
    let checks = Checks { finds: |_| true, is_overrun: false };
    let task = problem("repeat until EOF: n / 1 <= n <= 1e9", &doubles, Some(&checks));
    let is_first_batch = |input: &str| {
        static FIRST: OnceLock<String> = OnceLock::new();
        numbers(input).len() > 100 && FIRST.get_or_init(|| input.to_owned()) == input
    };
    let wrong_once =
        |input: &str| if is_first_batch(input) { "0".to_owned() } else { doubles(input) };
    assert!(search(&task, &wrong_once).unwrap_err().to_string().contains("Planted, in line 7."));
}

#[test]
fn a_validator_that_accepts_only_the_samples_earns_no_pass() {
    let only_one = crashes(|n| n != [5, 9, 8, 70, 6, 5]);
    let format = format!("{SUM} / sample: / 5 / 9 8 70 6 5");
    let task = problem(&format, &doubles, None).with_validator(&only_one);
    let error = search(&task, &doubles).unwrap_err().to_string();
    assert!(error.contains("the validator accepted only"), "{error}");
}

#[test]
fn a_time_out_that_was_held_back_outlives_a_fault_of_the_reference() {
    let is_late = AtomicBool::new(false);
    let slow_on_77 =
        Faulty(Verdict::TimeLimit, |n: &[i64]| n[0] == 77 && !is_late.swap(true, Relaxed));
    let turns_bad = |input: &str| {
        assert!(numbers(input) != [77]);
        if is_late.load(Relaxed) { format!("{:?}", Instant::now()) } else { doubles(input) }
    };
    let report = against("n / 1 <= n <= 1e9 / sample: 1 / sample: 77", &turns_bad, &slow_on_77);
    assert_eq!(report.failure.unwrap().verdict, Verdict::TimeLimit);
}

/// A promise that a long input is likely to break, and the smallest input keeps.
fn descends(n: &[i64]) -> bool {
    !n[1..].is_sorted()
}

#[test]
fn a_crash_that_the_reference_shares_is_no_verdict_and_hides_no_wrong_answer() {
    struct AlsoWrong;
    impl Subject for AlsoWrong {
        fn run(&self, input: &str, cap: usize) -> io::Result<Outcome> {
            crashes(descends).run(
                if matches!(numbers(input)[..], [2, a, b] if a == b && a > 6) {
                    "0"
                } else {
                    input
                },
                cap,
            )
        }
    }
    let reference = crashes(descends);
    for verdict in [Verdict::RuntimeError, Verdict::TimeLimit] {
        let error =
            search(&problem(SUM, &reference, None), &Faulty(verdict, descends)).unwrap_err();
        assert!(error.to_string().contains("may be invalid:\n    2\n"), "{error}");
    }
    let failure = search(&problem(SUM, &reference, None), &AlsoWrong).unwrap().failure.unwrap();
    assert_eq!((failure.verdict, &failure.input[..2]), (Verdict::WrongAnswer, "2\n"));
}

#[test]
fn so_it_is_where_only_the_builds_with_checks_show_both_crashes() {
    let checks = Checks { finds: descends, is_overrun: true };
    let candidate = Candidate { inspector: Some(&checks), ..Candidate::new(&doubles) };
    let task = problem(SUM, &doubles, Some(&checks));
    let error = search_by(Clock::Counted, &task, &candidate, &Options::default()).unwrap_err();
    assert!(error.to_string().contains("may be invalid"), "{error}");
}

#[test]
fn a_crash_on_a_valid_input_does_not_shrink_to_an_invalid_one() {
    let format = format!("{SUM} / sample: / 3 / 4 5 6");
    let program = crashes(|n| descends(n) || n[0] > 1 && n[n.len() - 1] > 5);
    assert_eq!(against(&format, &crashes(descends), &program).failure.unwrap().input, "2\n1 6\n");
}

#[test]
fn an_input_that_the_checks_did_not_finish_is_not_counted_as_inspected() {
    struct GivesUp;
    impl Inspector for GivesUp {
        fn inspect(&self, input: &str, _: Conditions) -> io::Result<Inspection> {
            Ok(if numbers(input)[0] > 9 {
                Inspection::Unfinished
            } else {
                Inspection::Clean(Vec::new())
            })
        }

        fn locate(&self, _: &str, _: Conditions) -> io::Result<Option<String>> {
            Ok(None)
        }
    }
    let candidate = Candidate { inspector: Some(&GivesUp), ..Candidate::new(&doubles) };
    let task = problem(SUM, &doubles, None);
    let report = search_by(Clock::Counted, &task, &candidate, &Options::default()).unwrap();
    assert!(matches!(&report.gaps[..], [Gap::NeverInspected(it)] if it[0].name == "n"), "{report}");
}

#[test]
fn a_clear_error_stays_clear_under_a_tolerance() {
    let times = |factor: f64| {
        move |input: &str| (factor * input.trim().parse::<f64>().unwrap()).to_string()
    };
    let (reference, leniency) =
        (times(1.0), Leniency { tolerance: Some(1e-6), ignores_case: false });
    let failing = |format: &str, factor| -> f64 {
        let task = problem(format, &reference, None).with_leniency(leniency);
        search(&task, &times(factor)).unwrap().failure.unwrap().input.trim().parse().unwrap()
    };
    let reals = "x / 0 <= x <= 1 / real x with 7 decimals";
    for format in
        [reals, &format!("{reals} / sample: 0.5"), &format!("{reals} / sample: 0.0000011")]
    {
        assert!((0.001..0.0011).contains(&failing(format, 2.0)), "{format}");
    }
    assert!(failing(reals, 1.000_002) >= 0.5);
}
