//! On random formats that have few inputs, the search is held against a listing of them all.

use crate::programs::{Faulty, numbers, problem, search, silent};
use bouton_search::{Task, Verdict, load};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use std::collections::BTreeSet;
use std::sync::Mutex;

/// Each has a length `N` and a list of `A`, and most a value `K`.
const LAYOUTS: [&str; 5] =
    ["N K / A[N]", "N / A[N] / K", "K / N / repeat N: A", "N / repeat N: A K", "N K / A[2-N]"];
const RULES: [&str; 24] = [
    "distinct A",
    "increasing A",
    "sorted A",
    "sum A = 2",
    "sum A <= 2",
    "sum A >= 1",
    "some A = 1",
    "A <= N",
    "A <= i",
    "A != K",
    "K < A",
    "K <= N",
    "(A + K) % 2 = 0",
    "N * K <= 2",
    "A[1] = 0",
    "A[N] != N",
    "A = 0 or K = 0",
    "A in {-1, 2}",
    "count(A = 1) = 1",
    "count(A > 0) <= N - 1",
    "permutation A",
    "prime A",
    "gcd(A, K) = 1",
    "A_i >= A_{i+1}",
];

fn formats() -> impl Strategy<Value = String> {
    (select(&LAYOUTS[..]), 0..=1, -1..=1, subsequence(&RULES[..], 0..=3)).prop_map(
        |(layout, shortest, least, rules)| {
            let bounds = format!("{shortest} <= N <= 2 / {least} <= A <= 2 / 0 <= K <= 2");
            [&[layout, &bounds], &rules[..]].concat().join(" / ")
        },
    )
}

/// Any list of up to five numbers in range that the reader accepts. That builds nothing.
fn valid_inputs(task: &Task) -> BTreeSet<Vec<i64>> {
    // The digits of a number in base 4 stand for -1 to 2.
    let list =
        |length, number: i64| Vec::from_iter((0..length).map(|at| number / 4_i64.pow(at) % 4 - 1));
    let lists = (1..=5).flat_map(|length| (0..4_i64.pow(length)).map(move |it| list(length, it)));
    let text = |list: &Vec<i64>| list.iter().map(|number| format!("{number} ")).collect::<String>();
    lists.filter(|list| task.read(text(list).as_bytes()).is_ok()).collect()
}

/// What a program receives, in order, and whether the search claims that to be all.
fn received(task: &Task) -> (Vec<Vec<i64>>, bool) {
    let log = Mutex::new(Vec::new());
    let logs = |input: &str| {
        log.lock().unwrap().push(numbers(input));
        String::new()
    };
    let is_exhaustive = search(task, &logs).is_ok_and(|report| report.is_exhaustive);
    (log.into_inner().unwrap(), is_exhaustive)
}

fn loads(format: &str) -> bool {
    load(&format.replace(" / ", "\n"), "format", &[]).is_ok()
}

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override these.
fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1901);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_program_receives_exactly_the_valid_inputs(format in formats()) {
        prop_assume!(loads(&format));
        let task = problem(&format, &silent, None);
        let (mut valid, (inputs, is_exhaustive)) = (valid_inputs(&task), received(&task));
        prop_assert!(is_exhaustive);
        prop_assert_eq!(&BTreeSet::from_iter(inputs), &valid);

        let refuses = |numbers: &[i64]| numbers.iter().sum::<i64>() % 3 == 1;
        let validator = Faulty(Verdict::RuntimeError, refuses);
        valid.retain(|input| !refuses(input));
        prop_assert_eq!(BTreeSet::from_iter(received(&task.with_validator(&validator)).0), valid);
    }
}

#[test]
fn so_it_is_with_graphs_and_with_kinds_of_rows() {
    let edges = "N / repeat N: U V / 1 <= N <= 2 / 0 <= U, V <= N";
    for format in [
        format!("{edges} / connected (U, V)"),
        format!("{edges} / dag (U, V)"),
        format!("{edges} / dag (U, V) / graph (U, V) / connected (U, V)"),
        "N / repeat N: one of /   0 A /   1 /   2 A / 1 <= N <= 2 / -1 <= A <= 2 / A != i"
            .to_owned(),
    ] {
        let task = problem(&format, &silent, None);
        let (inputs, is_exhaustive) = received(&task);
        assert!(is_exhaustive, "{format}");
        assert_eq!(BTreeSet::from_iter(inputs), valid_inputs(&task), "{format}");
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_name_changes_nothing_and_each_bound_is_reached(
        layout in select(&["N K / A[N]", "N / repeat N: A K", "N / repeat N: K A[K]", "N K / repeat N: A[K]"][..]),
        rule in select(&["", "K <= N", "N * K <= 400", "A <= K", "sum A <= 1e9"][..]),
        name in select(&["t", "c", "n", "cases"][..]),
    ) {
        let format = format!("{layout} / 1 <= N <= 300 / 1 <= K <= 40 / 0 <= A <= 1e6 / {rule}");
        let task = problem(&format, &silent, None);
        prop_assert!(received(&task) == received(&problem(&format.replace('N', name), &silent, None)));
        let report = search(&task, &silent).unwrap();
        let greatest = |name: &str| report.coverage.iter().find(|it| it.name == name).unwrap().compared.unwrap().max.units;
        prop_assert_eq!(["N", "K", "A"].map(greatest), [300, 40, if rule == "A <= K" { 40 } else { 1_000_000 }]);
        prop_assert!(report.coverage.iter().all(|it| it.compared.unwrap().min.units == i128::from(it.name != "A")));
    }
}
