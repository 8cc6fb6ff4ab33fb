//! The search against a reference program.

use crate::programs::{
    Checks, Faulty, MANY, PALINDROMES, against, crashes, doubles, is_a_varied_palindrome, numbers,
    problem, search, silent,
};
use bouton_search::{
    Candidate, Clock, Conditions, Error, Gap, Inspection, Inspector, Options, Outcome, Subject,
    Verdict, search_by,
};
use std::collections::BTreeSet;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

/// The input that is reported for a program which is wrong where `strikes` says, with `/` for a
/// line break.
fn caught(format: &str, strikes: fn(&[i64]) -> bool) -> String {
    let program = |input: &str| if strikes(&numbers(input)) { "?" } else { "" }.to_owned();
    let failure = against(format, &silent, &program).failure;
    failure.unwrap_or_else(|| panic!("not caught: {format}")).input.trim_end().replace('\n', "/")
}

const ONE: &str = "n / 1 <= n <= 1e9";
#[test]
fn beyond_the_reference_only_crashes_count() {
    let small = crashes(|n| n[0] > 500);
    let wrong_beyond =
        |input: &str| if numbers(input)[0] > 500 { String::new() } else { doubles(input) };
    let report = against(ONE, &small, &wrong_beyond);
    assert!(report.failure.is_none() && report.unjudged > 0, "{report}");
    assert!(report.to_string().contains("No answer was compared for n = 1000000000."), "{report}");
    let (compared, run) = (report.coverage[0].compared.unwrap(), report.coverage[0].run.unwrap());
    assert!(
        (251..=500).contains(&compared.max.units) && run.max.units == 1_000_000_000,
        "{report}"
    );

    let failure = against(ONE, &small, &crashes(|n| n[0] > 70_000)).failure.unwrap();
    assert_eq!((&*failure.input, failure.basis.has_answer()), ("70001\n", false));
}

#[test]
fn a_reference_that_fails_on_the_smallest_input_gives_no_verdict() {
    let error = search(&problem(ONE, &crashes(|n| n[0] == 1), None), &doubles).unwrap_err();
    assert!(matches!(error, Error::Reference { input, .. } if input == "1\n"));
}

#[test]
fn one_crash_of_the_reference_rules_out_one_input_and_is_shown() {
    let unhindered = |format| against(format, &doubles, &doubles).cases;
    let pair = "a b / 1 <= a, b <= 1000";
    let report = against(pair, &crashes(|n| n == [3, 3]), &doubles);
    assert!(report.unjudged == 1 && report.cases > unhindered(pair) / 2, "{report}");
    assert!(report.to_string().contains(r#"On "3 3": Planted. Its last line is "Its words"."#));

    let holds_it = crashes(|n| n.chunks(2).any(|case| case == [3, 3]));
    let pairs = "repeat until EOF: a b / 1 <= a, b <= 1000";
    let report = against(pairs, &holds_it, &doubles);
    assert!(report.cases > unhindered(pairs) / 2 && report.unjudged < report.cases / 5, "{report}");
}

#[test]
fn a_reference_that_needs_checksly_wrong_accuses_nobody() {
    let wrong = |input: &str| if numbers(input)[0] > 90 { String::new() } else { doubles(input) };
    assert!(against(ONE, &wrong, &doubles).failure.is_some());
    let checked = |is_overrun| {
        let checks = Checks { finds: |n| n[0] > 90, is_overrun };
        search(&problem(ONE, &wrong, Some(&checks)), &doubles)
    };
    assert!(checked(true).unwrap().failure.is_none());
    let error = checked(false).unwrap_err().to_string();
    assert!(error.contains("in line 7") && error.contains("--no-sanitize"), "{error}");
}

#[test]
fn slow_over_many_cases_is_no_verdict_but_a_hang_on_one_is() {
    let slow = |on: fn(&[i64]) -> bool| against(MANY, &doubles, &Faulty(Verdict::TimeLimit, on));
    let report = slow(|n| n.len() > 100);
    assert!(report.failure.is_none() && report.notes[0].contains("does not bound"), "{report}");
    let failure = slow(|n| n.contains(&777)).failure.unwrap();
    assert_eq!((failure.verdict, &*failure.input), (Verdict::TimeLimit, "777\n"));
}

#[test]
fn the_number_of_rows_varies_like_any_other_length() {
    let five = |n: &[i64]| matches!(n, [5, a, .., b] if *a > b + 1);
    assert_eq!(caught("n / repeat n: a / 1 <= n, a <= 1000", five), "5/3/1/1/1/1");
    let three_equal = |n: &[i64]| matches!(n, [3, a, b, c] if a == b && b == c && *a > 1);
    assert_eq!(caught("c / repeat c: a / 1 <= c, a <= 1000", three_equal), "3/2/2/2");
    let two_lines = "n / repeat n: /   a /   b / 1 <= n, a, b <= 1000";
    assert_eq!(caught(two_lines, |n| n[0] == 3), "3/1/1/1/1/1/1");
    assert_eq!(caught("n / repeat n: x y / 0 <= n, x, y <= 100", |n| n[0] == 0), "0");
}

#[test]
fn a_validator_hides_no_case_of_a_batch_and_its_refusals_are_told() {
    let is_prime = |p: i64| p > 1 && (2..p).all(|divisor| p % divisor != 0);
    let validator = Faulty(Verdict::RuntimeError, |n: &[i64]| !n[1..].iter().all(|&p| is_prime(p)));
    let run = Mutex::new(BTreeSet::new());
    let logs = |input: &str| {
        run.lock().unwrap().extend(numbers(input).into_iter().skip(1));
        String::new()
    };
    let task =
        problem("t / repeat t: p / 1 <= t, p <= 200", &silent, None).with_validator(&validator);
    let report = search(&task, &logs).unwrap().to_string();
    assert_eq!(*run.lock().unwrap(), (1..=200).filter(|&p| is_prime(p)).collect());
    assert!(report.contains("The validator refused") && report.contains("Its words"), "{report}");
}

#[test]
fn each_length_in_turn_takes_all_the_room() {
    let graphs = "t / repeat t: /   n m /   repeat m: u v / 1 <= t <= 2500 / 2 <= n <= 4000 / 1 <= m <= 4000 \
                  / 1 <= u <= v <= n / graph (u, v) / sum n <= 4000 / sum m <= 4000";
    for format in [
        "n m / repeat n: a[m] / 1 <= n, m <= 4000 / n * m <= 4000 / 0 <= a <= 9",
        "t / repeat t: /   n /   repeat n: a[n] / 1 <= t <= 2500 / 1 <= n <= 20 / 0 <= a <= 9",
        "n / repeat n: k x[k] / 1 <= n / 1 <= k <= n <= 2000 / sum k <= 4000 / 1 <= x <= 9",
        graphs,
    ] {
        let report = against(format, &silent, &silent);
        assert!(
            !report.gaps.iter().any(|gap| matches!(gap, Gap::NeverRun(_))),
            "{format}\n{report}"
        );
    }
}

#[test]
fn a_list_of_parents_comes_as_a_long_chain_with_one_branch() {
    let found = Mutex::new(false);
    let looks = |input: &str| {
        let parents = &numbers(input)[1..];
        let forks: Vec<usize> =
            (0..parents.len()).filter(|&i| parents[i] != i as i64 + 1).collect();
        *found.lock().unwrap() |= parents.len() == 3999 && matches!(forks[..], [100..1000]);
        String::new()
    };
    against("n / e[n-1] / 2 <= n <= 4000 / 1 <= e <= i", &silent, &looks);
    assert!(*found.lock().unwrap());
}

#[test]
fn the_build_with_checks_gets_the_limits() {
    let format = "t / repeat t: /   n /   a[n] / 1 <= t <= 2500 / 1 <= n / 1 <= a <= n <= 4000 / sum n <= 4000";
    let ascends = |n: &[i64]| n.len() > 4000 && n[2..].iter().copied().eq(1..=4000);
    let checks = Checks { finds: ascends, is_overrun: false };
    let candidate = Candidate { inspector: Some(&checks), ..Candidate::new(&silent) };
    let report =
        search_by(Clock::Counted, &problem(format, &silent, None), &candidate, &Options::default());
    assert!(report.unwrap().failure.unwrap().needs_checks);
}

#[test]
fn the_first_limit_that_the_build_with_checks_gets_has_all_values_greatest() {
    struct Logs(Mutex<Vec<Vec<i64>>>);
    impl Inspector for Logs {
        fn inspect(&self, input: &str, _: Conditions) -> io::Result<Inspection> {
            self.0.lock().unwrap().push(numbers(input));
            Ok(Inspection::Clean(Vec::new()))
        }

        fn locate(&self, _: &str, _: Conditions) -> io::Result<Option<String>> {
            Ok(None)
        }
    }
    let (logs, format) = (Logs(Mutex::default()), "n / a[n] / 1 <= n <= 4000 / 1 <= a <= 99");
    let candidate = Candidate { inspector: Some(&logs), ..Candidate::new(&silent) };
    search_by(Clock::Counted, &problem(format, &silent, None), &candidate, &Options::default())
        .unwrap();
    let first = logs.0.into_inner().unwrap().into_iter().find(|input| input[0] == 4000).unwrap();
    assert_eq!(first[1..], [99; 4000]);
}

#[test]
fn a_rare_answer_is_followed_from_a_sample_or_its_lack_is_told() {
    let wrong_if_odd = |input: &str| match numbers(input)[1] % 2 {
        0 => is_a_varied_palindrome(input),
        _ => "NO".to_owned(),
    };
    let with_sample = format!("{PALINDROMES} / n <= 10 / sample: / 6 / 2000 7 5 5 7 2000");
    assert!(against(&with_sample, &is_a_varied_palindrome, &wrong_if_odd).failure.is_some());
    let never = against(PALINDROMES, &|_: &str| "NO".to_owned(), &|_: &str| "NO".to_owned());
    assert!(never.to_string().contains(r#"The right answer was always "NO"."#), "{never}");
    let varied = against(ONE, &doubles, &doubles);
    assert!(varied.gaps.is_empty() && !varied.is_exhaustive, "{varied}");
}

#[test]
fn odd_lengths_are_searched_to_the_end() {
    let may_be_none =
        "t / repeat t: /   n /   a[n] / 0 <= t <= 3 / 1200 <= n <= 1300 / 0 <= a <= 9";
    assert_eq!(caught(may_be_none, |n| n.len() > 9 && n[5] == 7)[..16], *"1/1200/0 0 0 7 0");
    let negative = "l r / a[r-l+1] / -400 <= l <= r <= -1 / 0 <= a <= 9";
    assert!(against(negative, &doubles, &doubles).failure.is_none());
}

#[test]
fn a_hang_on_a_later_sample_is_a_verdict() {
    let format = format!("{MANY} / sample: / 1 / sample: / 2 / 123456789");
    let hangs = Faulty(Verdict::TimeLimit, |n: &[i64]| n.contains(&123_456_789));
    assert_eq!(against(&format, &doubles, &hangs).failure.unwrap().input, "123456789\n");
}

#[test]
fn no_claim_is_made_of_inputs_that_were_out_of_reach() {
    let too_long = against("n / a[3000000*n] / 0 <= n <= 1 / a = 1", &silent, &silent);
    assert!(!too_long.is_exhaustive && too_long.to_string().contains("No input had n = 1"));
    let format = "repeat until 0 0: /   n m /   a[n] /   b[m] /   c[m] / 0 <= n, m <= 5 / 0 <= a, b, c <= 99";
    let format = format!("{format} / sample: / 1 0 / 77 /  /  / 0 0");
    assert_eq!(caught(&format, |n| n[1] == 0), "1 0/0///0 0");
}

#[test]
fn a_time_out_beyond_the_reference_gives_way_to_a_wrong_answer() {
    struct Slow(i64);
    impl Subject for Slow {
        fn run(&self, input: &str, cap: usize) -> io::Result<Outcome> {
            let wrong = if numbers(input) == [self.0] { "0" } else { input };
            Faulty(Verdict::TimeLimit, |n: &[i64]| n[0] > 500).run(wrong, cap)
        }
    }
    let verdict = |wrong_on| against(ONE, &Slow(0), &Slow(wrong_on)).failure.unwrap().verdict;
    assert_eq!([verdict(61), verdict(0)], [Verdict::WrongAnswer, Verdict::TimeLimit]);
}

#[test]
fn an_input_that_is_also_a_limit_is_counted_once() {
    let (format, has_20) = ("a b / 1 <= a, b <= 20", crashes(|n| n.contains(&20)));
    let refused = search(&problem(format, &doubles, None).with_validator(&has_20), &doubles);
    assert!(refused.unwrap().to_string().contains("refused 39 of 400 cases"));
    let report = against(format, &crashes(|n| n == [20, 20]), &doubles);
    assert_eq!((report.cases, report.unjudged), (399, 1));
}

#[test]
fn time_that_is_left_goes_to_the_inputs_that_the_reference_was_spared() {
    let (format, small) = ("n / 1 <= n <= 90", crashes(|n| n[0] > 45));
    let report = against(format, &small, &doubles);
    assert_eq!((report.cases, report.unjudged), (45, 45), "{report}");
}

#[test]
fn an_input_that_the_reference_answers_at_a_second_try_is_no_example_of_its_failures() {
    let tries = AtomicU32::new(0);
    let stumbles = Faulty(Verdict::RuntimeError, |n: &[i64]| {
        n[0] > 45 || n[0] == 7 && tries.fetch_add(1, Relaxed) == 0
    });
    let report = against("n / 1 <= n <= 90", &stumbles, &doubles);
    assert!(report.cases == 45 && report.to_string().contains(r#"On "46""#), "{report}");
}

#[test]
fn the_number_of_a_case_does_not_make_its_answer_new() {
    let says_no = |input: &str| -> String {
        (1..=input.lines().count()).map(|case| format!("Case #{case}: NO\n")).collect()
    };
    let report = against(MANY, &says_no, &says_no).to_string();
    assert!(report.contains(r#"The right answer was always "NO"."#), "{report}");
}

#[test]
fn a_reference_that_fails_on_smaller_inputs_does_not_undo_the_shrinking() {
    let format = format!("{MANY} / sample: / 700 / 900 / 800");
    let wrong = |input: &str| doubles(input).replace("1800\n", "0\n");
    let report = against(&format, &crashes(|n| n.iter().any(|&n| (2..600).contains(&n))), &wrong);
    assert_eq!(report.failure.unwrap().input, "900\n");
}
