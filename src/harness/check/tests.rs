use super::*;
use crate::harness::format::parse;
use crate::harness::report::{Report, Verdict};
use std::io;
use std::sync::Arc;

fn numbers(input: &str) -> Vec<i64> {
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn doubles(input: &str) -> String {
    numbers(input).iter().map(|number| format!("{}\n", 2 * number)).collect()
}

fn against(
    format: &str,
    reference: &dyn Subject,
    inspector: Option<&dyn Inspector>,
    subject: &dyn Subject,
) -> Result<Report, Error> {
    let reference =
        Reference::Program(Box::new(ReferenceProgram::new(reference, reference, inspector)));
    search(
        &Task::new(Arc::new(parse(format).unwrap()), reference),
        &Candidate::new(subject),
        &Options::default(),
    )
}

/// Doubles its numbers, but has this verdict on the inputs that it picks.
struct Faulty(Verdict, fn(&[i64]) -> bool);

impl Subject for Faulty {
    fn run(&self, input: &str, _: usize) -> io::Result<Outcome> {
        let fault = (self.1)(&numbers(input))
            .then(|| Fault { verdict: self.0, cause: "Planted.".to_owned() });
        Ok(Outcome { stdout: doubles(input).into_bytes(), fault, ..Outcome::default() })
    }
}

impl Inspector for Faulty {
    fn inspect(&self, input: &str) -> io::Result<Option<String>> {
        Ok((self.1)(&numbers(input)).then(|| "Planted".to_owned()))
    }

    fn locate(&self, input: &str) -> io::Result<Option<String>> {
        self.inspect(input)
    }
}

const ONE: &str = "n\n1 <= n <= 1e9";
const MANY: &str = "repeat until EOF: n\n1 <= n <= 1e9";

#[test]
fn beyond_the_reference_only_crashes_count() {
    let small = Faulty(Verdict::RuntimeError, |n| n[0] > 500);
    let report = against(ONE, &small, None, &|input: &str| {
        if numbers(input)[0] > 500 { String::new() } else { doubles(input) }
    })
    .unwrap();
    assert!(
        report.failure.is_none()
            && report.unjudged > 0
            && report.notes[0].contains("reached its limit"),
        "{report}"
    );
    assert_eq!(
        (report.coverage[0].compared.unwrap().max, report.coverage[0].run.unwrap().max),
        (500, 1_000_000_000)
    );

    let failure = against(ONE, &small, None, &Faulty(Verdict::RuntimeError, |n| n[0] > 70_000))
        .unwrap()
        .failure
        .unwrap();
    assert_eq!((&*failure.input, failure.is_answered), ("70001\n", false));
}

#[test]
fn a_reference_that_fails_on_the_smallest_input_gives_no_verdict() {
    let error =
        against(ONE, &Faulty(Verdict::RuntimeError, |n| n[0] == 1), None, &doubles).unwrap_err();
    assert!(matches!(error, Error::Reference { input, .. } if input == "1\n"));
}

#[test]
fn a_reference_that_is_silently_wrong_accuses_nobody() {
    let overflows =
        |input: &str| if numbers(input)[0] > 90 { String::new() } else { doubles(input) };
    let inspector = Faulty(Verdict::RuntimeError, |n| n[0] > 90);
    assert!(against(ONE, &overflows, None, &doubles).unwrap().failure.is_some());
    assert!(against(ONE, &overflows, Some(&inspector), &doubles).unwrap().failure.is_none());
}

#[test]
fn slow_over_many_cases_is_no_verdict_but_a_hang_on_one_is() {
    let report =
        against(MANY, &doubles, None, &Faulty(Verdict::TimeLimit, |n| n.len() > 100)).unwrap();
    assert!(report.failure.is_none() && report.notes[0].contains("does not bound"), "{report}");
    let failure = against(MANY, &doubles, None, &Faulty(Verdict::TimeLimit, |n| n.contains(&777)))
        .unwrap()
        .failure
        .unwrap();
    assert_eq!((failure.verdict, &*failure.input), (Verdict::TimeLimit, "777\n"));
}

#[test]
fn rows_that_may_be_one_case_are_also_tried_a_few_at_a_time() {
    let wrong_on_five =
        |input: &str| matches!(numbers(input)[..], [5, a, .., b] if a > b + 1).to_string();
    let report = against(
        "n\nrepeat n: a\n1 <= n, a <= 1000",
        &|_: &str| false.to_string(),
        None,
        &wrong_on_five,
    );
    assert_eq!(report.unwrap().failure.unwrap().input, "5\n3\n1\n1\n1\n1\n");
}
