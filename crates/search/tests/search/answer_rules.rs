//! An input counts only if its answer meets the constraints on `answer`.

use crate::programs::{Checks, Faulty, against, crashes, doubles, numbers, problem, search};
use bouton_search::{Candidate, Clock, Gap, Options, Verdict, search_by, test_data};

const SMALL_ANSWERS: &str = "n / 1 <= n <= 1000 / answer <= 100";

#[test]
fn a_program_may_do_anything_on_an_input_that_does_not_count() {
    for verdict in [Verdict::RuntimeError, Verdict::TimeLimit] {
        let report = against(SMALL_ANSWERS, &doubles, &Faulty(verdict, |n: &[i64]| n[0] > 50));
        assert!(report.failure.is_none() && report.cases == 50, "{report}");
        assert!(matches!(report.gaps.last(), Some(Gap::Excluded { cases: 1.., .. })), "{report}");
    }
}

#[test]
fn nor_do_the_checks_accuse_it_there() {
    let task = problem(SMALL_ANSWERS, &doubles, None);
    let failure = |finds| {
        let checks = Checks { finds, is_overrun: true };
        let candidate = Candidate { inspector: Some(&checks), ..Candidate::new(&doubles) };
        search_by(Clock::Counted, &task, &candidate, &Options::default()).unwrap().failure
    };
    assert!(failure(|n| n[0] > 50).is_none());
    assert_eq!(failure(|n| n[0] > 40).unwrap().input, "41\n");
}

#[test]
fn nor_where_the_reference_cannot_tell() {
    let (reference, program) = (crashes(|n| n[0] > 30), crashes(|n| n[0] > 50));
    let report = against(SMALL_ANSWERS, &reference, &program);
    assert!(report.failure.is_none() && report.to_string().contains("was not run"), "{report}");
}

#[test]
fn a_failure_shrinks_only_to_inputs_that_count() {
    let format = "repeat until EOF: n / 1 <= n <= 1e9 / answer >= 100";
    assert_eq!(against(format, &doubles, &crashes(|_| true)).failure.unwrap().input, "50\n");
}

#[test]
fn a_search_in_which_nothing_counts_is_no_pass() {
    let error = search(&problem("n / 1 <= n <= 9 / answer = 7", &doubles, None), &doubles);
    assert!(error.unwrap_err().to_string().contains("nothing was checked"));
}

#[test]
fn test_files_count_too() {
    let files = test_data(&problem(SMALL_ANSWERS, &doubles, None), 0).unwrap().0;
    assert!(files.len() > 1 && files.iter().all(|file| numbers(&file.input)[0] <= 50));
}
