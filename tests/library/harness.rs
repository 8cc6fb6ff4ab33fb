use crate::common::snapshot;
use crate::{PROBLEMS, answer, nim_cases};
use bouton::harness::{Error, Judge, Layout, Options, Outcome, Problem, Statement, Subject};
use bouton::problems::{Hdu1850, Hdu2176, Swust99};
use bouton::solutions::hdu1850;
use bouton_search::{Repeated, Task, problem_task, test_data};
use std::sync::Mutex;

fn task(problem: &dyn Problem, statement: Statement) -> Task<'_> {
    problem_task(problem, &statement, Repeated::No, &[]).unwrap()
}

#[test]
fn a_search_gives_only_valid_inputs_and_reaches_the_exact_limits() {
    for (problem, solve) in PROBLEMS {
        let statement = problem.statement();
        let narrow = if statement.layout == Layout::Pair { (2..=2, 1..=2) } else { (3..=3, 1..=1) };
        for (count, values) in [(statement.count, statement.values), narrow] {
            let judge = Judge::new(problem).with_limits(count.clone(), values.clone());
            let task = task(
                problem,
                Statement { count: count.clone(), values: values.clone(), ..statement },
            );
            let seen = Mutex::new((0, 0, 0));
            let program = |input: &str| {
                task.validate(input.as_bytes()).unwrap();
                let (cases, longest, largest) = &mut *seen.lock().unwrap();
                for case in judge.read(input.as_bytes()).unwrap() {
                    (*cases, *longest) = (*cases + 1, case.len().max(*longest));
                    *largest = case.into_iter().fold(*largest, u64::max);
                }
                answer(solve, input)
            };
            let report = judge.search(&program, &Options::default()).unwrap();
            assert!(report.failure.is_none(), "{report}");
            assert_eq!(*seen.lock().unwrap(), (report.cases, *count.end(), *values.end()));
            assert_eq!((report.methods.values().sum::<u64>(), report.unjudged), (report.cases, 0));
        }
    }
}

#[test]
fn the_seed_fixes_the_failure_whatever_the_jobs() {
    // No small case fails, and no step of the shrinker finds another that does.
    let unlucky = |piles: &Vec<u64>| piles.iter().any(|&pile| pile > 500_000 && pile % 9973 == 5);
    let program = |input: &str| {
        if nim_cases(input).iter().any(unlucky) {
            String::new()
        } else {
            answer(hdu1850::solve, input)
        }
    };
    let found = |seed, jobs| {
        let mut options = Options::default();
        (options.seed, options.jobs) = (seed, jobs);
        Judge::new(&Hdu1850).search(&program, &options).unwrap().failure.unwrap().input
    };
    assert_eq!([found(1, 2), found(1, 7)], [found(1, 1), found(1, 1)]);
    assert_ne!(found(1, 1), found(2, 1));
}

#[test]
fn cases_beyond_the_oracle_are_never_counted_as_passed() {
    let shipped = Swust99::SOLUTIONS[0];
    let judge = Judge::new(&Swust99).with_limits(2..=2, 1..=u64::MAX);
    assert!(matches!(judge.replay(&shipped, &[vec![1 << 40, 1]], false), Err(Error::Unjudged(_))));
    // Among such large numbers, few games take long to play out.
    let judge = judge.with_limits(2..=2, 1 << 40..=u64::MAX);
    let report = judge.search(&shipped, &Options::default()).unwrap();
    assert!(report.failure.is_none() && report.unjudged > 0);
    assert!(report.to_string().contains("beyond the oracle"));
    let nothing_valid = Judge::new(&Swust99).with_limits(2..=2, 1..=1);
    assert!(matches!(nothing_valid.search(&shipped, &Options::default()), Err(Error::NoCases)));
}

#[test]
fn trouble_of_our_own_is_not_a_verdict() {
    struct Missing;
    impl Subject for Missing {
        fn run(&self, _: &str, _: usize) -> std::io::Result<Outcome> {
            Err(std::io::ErrorKind::NotFound.into())
        }
    }
    let judge = Judge::new(&Hdu2176);
    assert!(matches!(judge.search(&Missing, &Options::default()), Err(Error::Run(_))));
    let shipped = Hdu2176::SOLUTIONS[0];
    assert!(matches!(judge.replay(&shipped, &[], false), Err(Error::NoCases)));
    assert!(matches!(
        judge.replay(&shipped, &[vec![1], vec![0]], false),
        Err(Error::InvalidCase(2))
    ));
}

#[test]
fn snapshot_of_the_line_and_the_rule_that_validation_names() {
    let nim = [
        "2\n1 2\n0",
        "2\n1 2\n",
        "2\n1 2\n0\n\n",
        "\u{FEFF}2\n1 2\n0\n",
        "2\r\n1 2\r\n0\r\n",
        "2\n01 2\n0\n",
        "2\n1 +2\n0\n",
        "2\n1\n2\n0\n",
        "2\n\n1 2\n0\n",
        "2 1 2\n0\n",
        "2\n1 2 \n0\n",
        "2\n1  2\n0\n",
        "2\n1\t2\n0\n",
        "0\n",
        "1\n1\n0\n",
        "101\n",
        "2\n1 0\n0\n",
        "2\n1 1000001\n0\n",
        "2\n1 two\n0\n",
        "2\n1 2 3\n0\n",
        "3\n1 2\n0\n",
    ];
    let euclid = ["3 1\n4 1\n", "1 3\n", "3 3\n", "1000000 1\n", "3\n"];
    let mut text = String::new();
    for (problem, inputs) in [(&Hdu1850 as &dyn Problem, &nim[..]), (&Swust99, &euclid)] {
        for input in inputs {
            let error = task(problem, problem.statement()).validate(input.as_bytes()).unwrap_err();
            text += &format!("{} < {input:?}\n    {error}\n", problem.statement().name);
        }
    }
    snapshot!(
        "messages/validation_errors",
        "Files that break the exact layout or the limits, and the rule named",
        &text
    );
    let valid = b"2\n1 1000000\n2\n4 4\n0\n";
    assert_eq!(task(&Hdu1850, Hdu1850.statement()).validate(&valid[..]).unwrap(), 2);
}

#[test]
fn very_many_cases_differ_under_narrow_limits_too() {
    let judge = Judge::new(&Hdu2176).with_limits(1..=10, 1..=100);
    let task = task(&Hdu2176, Statement { count: 1..=10, values: 1..=100, ..Hdu2176.statement() });
    let most = test_data(&task, 0).unwrap().0.into_iter().max_by_key(|file| file.cases).unwrap();
    let different =
        std::collections::HashSet::<_>::from_iter(judge.read(most.input.as_bytes()).unwrap());
    let (cases, different) = (most.cases, different.len());
    assert!(most.purpose.contains("very many"), "{}", most.purpose);
    assert!(different > cases * 9 / 10, "{different} of {cases}");
}
