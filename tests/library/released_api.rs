//! A program with a problem of its own, and the types that it needs. It must keep compiling and passing as it is.

use arbitrary::{Arbitrary, Unstructured};
use bouton::harness::{
    Case, Draw, Error, Failure, Fault, FullSize, FuzzInput, InvalidInput, Judge, Layout, Options,
    Outcome, Problem, Progress, Report, Shape, Shrinking, Small, Statement, Subject, Verdict,
};
use bouton::problems::{Hdu2176, Solution};
use bouton::solutions::{Solve, hdu2176};
use bouton::{Answer, Method, Unjudged};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// The sum of a list whose first number is odd.
#[derive(Default)]
struct Sum;

impl Problem for Sum {
    fn statement(&self) -> Statement {
        Statement {
            name: "sum",
            layout: Layout::Counted,
            count: 1..=20,
            values: 0..=500,
            sample: &[&[1, 2]],
        }
    }

    fn answer(&self, case: &[u64]) -> Result<Answer<String>, Unjudged> {
        Ok(Answer { value: case.iter().sum::<u64>().to_string(), method: Method("adding") })
    }

    fn broken_rule(&self, case: &[u64]) -> Option<&'static str> {
        case[0].is_multiple_of(2).then_some("the first number must be odd")
    }

    fn shapes(&self) -> Vec<Shape> {
        let make = |draw: &mut Draw| -> Case {
            (0..draw.count).map(|_| draw.between(draw.least, draw.most)).collect()
        };
        [&[Shape { name: "any", make }], Shape::GENERAL].concat()
    }

    fn small_case(&self, bytes: &mut Unstructured) -> arbitrary::Result<Case> {
        Ok(vec![1, bytes.int_in_range(0..=9)?])
    }

    fn explain(&self, _case: &[u64], printed: &[&str]) -> Option<String> {
        Some(format!("Not {}.", printed[0]))
    }
}

fn sums_in_a_byte(input: &str) -> String {
    let sum = |line: &str| line.split(' ').map(|word| word.parse::<u64>().unwrap()).sum::<u64>();
    input.lines().skip(1).step_by(2).map(|line| format!("{}\n", sum(line) % 256)).collect()
}

#[test]
fn a_problem_of_ones_own_is_searched_and_read() {
    let (judge, was_told) = (Judge::new(&Sum), AtomicBool::new(false));
    let progress = |progress: Progress| {
        was_told.store(progress.shrinking && progress.done <= 1.0 && progress.cases > 0, Relaxed)
    };
    let mut options = Options::default();
    (options.seed, options.jobs, options.duration) = (3, 1, None);
    options.progress = Some(&progress);
    let report: Report = judge.search(&sums_in_a_byte, &options).unwrap();
    assert!(
        was_told.load(Relaxed)
            && report.methods[&Method("adding")] == report.cases
            && report.runs > 0
    );
    let Failure { verdict, input, expected, actual, explanation, shrinking, flaky, .. } =
        report.failure.unwrap();
    assert_eq!(
        (verdict.code(), &*input, &*expected, &*actual),
        ("WA", "1\n257\n0\n", "257\n", &b"1\n"[..])
    );
    assert_eq!((&*explanation, shrinking, flaky), ("Not 1.", Shrinking::Smallest, false));

    assert_eq!(judge.read(b"2 1 2 1 3"), Ok(vec![vec![1, 2], vec![3]]));
    let refusal: InvalidInput = judge.read(b"1\n2\n0\n").unwrap_err();
    assert_eq!(refusal.to_string(), "line 2, case 1, at \"2\": the first number must be odd");
    assert!(matches!(judge.replay(&sums_in_a_byte, &[vec![2]], false), Err(Error::InvalidCase(1))));
    let narrow = judge.clone().with_limits(1..=3, 0..=9);
    assert!(narrow.search(&sums_in_a_byte, &Options::default()).unwrap().failure.is_none());
}

#[test]
fn subjects_and_fuzz_inputs_work_as_they_did() {
    struct Crash;
    impl Subject for Crash {
        fn run(&self, _input: &str, _output_cap: usize) -> std::io::Result<Outcome> {
            let mut outcome = Outcome::default();
            outcome.fault =
                Some(Fault { verdict: Verdict::RuntimeError, cause: "Planted.".to_owned() });
            Ok(outcome)
        }
    }
    let small: FuzzInput<Sum, false> = Small::arbitrary(&mut Unstructured::new(&[0, 4])).unwrap();
    let failure = small.compare(&Crash).unwrap().failure.unwrap();
    assert_eq!(
        (&*failure.input, &*failure.explanation, failure.is_abridged()),
        ("1\n1\n0\n", "Planted.", false)
    );

    let solve: Solve = hdu2176::solve;
    let full = FullSize::<Hdu2176>::arbitrary(&mut Unstructured::new(&[7; 200])).unwrap();
    assert!(full.compare(&Solution { name: "hdu2176", solve }).unwrap().failure.is_none());
}
