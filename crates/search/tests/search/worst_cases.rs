//! Programs that fail only on a rare family of long inputs. Their costs are worked out, not measured.

use crate::programs::{against, numbers, problem, search};
use bouton_search::{
    Conditions, Failure, Fault, Outcome, Run, Subject, Usage, Verdict, Worth, test_data,
};
use std::collections::HashSet;
use std::io;
use std::sync::Mutex;
use std::time::Duration;

const LIMITS: Usage = Usage { cpu: Duration::from_secs(2), memory_bytes: 1 << 30 };
const KEYS: &str = "n / a[n] / 1 <= n <= 20000 / 1 <= a <= 1e9";

fn length(input: &str) -> String {
    input.len().to_string()
}

/// Answers as `length` does, at the cost that it works out.
struct Costly<F>(F);

impl<F: Fn(&[i64]) -> Usage + Sync> Subject for Costly<F> {
    fn run(&self, input: &str, output_cap: usize) -> io::Result<Outcome> {
        Ok(self.run_on(input, Conditions { output_cap, ..Conditions::COLD })?.outcome)
    }

    fn run_on(&self, input: &str, _: Conditions) -> io::Result<Run> {
        let (usage, mut outcome) = (self.0(&numbers(input)), Outcome::default());
        let verdict = (usage.cpu > LIMITS.cpu).then_some(Verdict::TimeLimit);
        let verdict =
            verdict.or((usage.memory_bytes > LIMITS.memory_bytes).then_some(Verdict::MemoryLimit));
        outcome.fault = verdict.map(|verdict| Fault { verdict, cause: "Planted.".to_owned() });
        outcome.stdout = length(input).into_bytes();
        Ok(Run { outcome, cold_time: Some(Duration::ZERO), usage: usage.min(LIMITS) })
    }
}

/// A program for which 40 million of the steps that it counts are too many.
fn slow(steps: fn(&[i64]) -> usize) -> impl Subject {
    Costly(move |input: &[i64]| Usage {
        cpu: Duration::from_nanos(50 * steps(input) as u64),
        memory_bytes: 0,
    })
}

fn failure(format: &str, program: &dyn Subject) -> Failure {
    against(format, &length, program).failure.expect(format)
}

/// A validator, which crashes on what it refuses.
fn accepts(is_valid: fn(&str) -> bool) -> impl Subject {
    move |input: &str| if is_valid(input) { String::new() } else { panic!("refused") }
}

/// For each operation, whether it asks, and the size of the stack after it.
fn stack(input: &[i64]) -> impl Iterator<Item = (bool, i64)> {
    input[1..].iter().scan(0, |size, &kind| {
        *size += [1, -1, -1, 0][kind as usize];
        Some((kind == 3, *size))
    })
}

#[test]
fn many_questions_to_a_tall_stack_are_found_although_most_inputs_pop_an_empty_one() {
    let format = "q / repeat q: one of /   0 /   1 /   2 /   3 / 1 <= q <= 20000";
    let validator = accepts(|input| stack(&numbers(input)).all(|(_, size)| size >= 0));
    let program = slow(|input| stack(input).filter(|it| it.0).map(|it| it.1 as usize).sum());
    let task = problem(format, &length, None).with_validator(&validator);
    assert_eq!(search(&task, &program).unwrap().failure.unwrap().verdict, Verdict::TimeLimit);
}

/// The square of the longest stretch that zigzags between the two ends of the range.
fn zigzag(input: &[i64]) -> usize {
    let stretches = input[1..].chunk_by(|a, b| a.abs_diff(*b) == 999_999_999);
    stretches.map(<[_]>::len).max().unwrap_or(0).pow(2)
}

#[test]
fn a_time_out_is_told_in_words_with_the_times_of_smaller_inputs() {
    let failure = failure(KEYS, &slow(zigzag));
    let text = failure.to_string();
    assert!(text.contains("In this input, n = 20000; a "), "{text}");
    assert!(text.contains("1000000000") && text.contains(" in turn"), "{text}");
    assert!(text.contains("So an input 2 times as large takes about 4 times as long."), "{text}");
    assert_eq!((failure.profile.growth.len(), failure.profile.attack), (3, None));
}

#[test]
fn memory_promotes_a_family_too() {
    let program = Costly(|input: &[i64]| Usage {
        cpu: Duration::ZERO,
        memory_bytes: 30 * zigzag(input) as u64,
    });
    let failure = failure(KEYS, &program);
    assert_eq!(failure.verdict, Verdict::MemoryLimit);
    assert!(failure.profile.recipe.unwrap().contains(" in turn"));
}

#[test]
fn the_greatest_answers_are_compared_at_the_limits() {
    fn answer(input: &str) -> usize {
        zigzag(&numbers(input))
    }
    // No input is short enough for the pool, so none is grown from one.
    let format = "n / a[n] / 2500 <= n <= 20000 / 1 <= a <= 1e9";
    let seen = Mutex::new(0);
    let reference = |input: &str| {
        let mut greatest = seen.lock().unwrap();
        *greatest = answer(input).max(*greatest);
        answer(input).to_string()
    };
    against(format, &reference, &|input: &str| answer(input).to_string());
    assert!(*seen.lock().unwrap() >= 10_000 * 10_000);
}

#[test]
fn a_pass_names_its_slowest_input_and_counts_no_screened_one() {
    let report = against(KEYS, &length, &slow(|input| zigzag(input) / 20));
    assert!(
        report.slowest_input.as_ref().unwrap().contains(" in turn"),
        "{:?}",
        report.slowest_input
    );
    assert_eq!((report.unjudged, report.worth().0), (0, Worth::Strong));
}

/// The square of the most keys in the first bucket, at some of the sizes of a table.
fn collisions(input: &[i64]) -> usize {
    let keys = HashSet::<&i64>::from_iter(input);
    let in_one = |buckets: i64| keys.iter().filter(|&&key| key % buckets == 0).count();
    [1109, 2357, 5087, 10_273].map(in_one).into_iter().max().unwrap().pow(2)
}

#[test]
fn an_attack_is_named_only_if_plain_inputs_are_quick() {
    let attack = |program: &dyn Subject| failure(KEYS, program).profile.attack;
    let hashed = slow(collisions);
    let said = attack(&hashed).unwrap();
    assert!(said.contains("libstdc++") && said.contains("Only a judge with hacks"), "{said}");

    // The same keys ascend, which is all that this program minds.
    let unbalanced = slow(|input| input.chunk_by(|a, b| a < b).map(|run| run.len().pow(2)).sum());
    assert_eq!(attack(&unbalanced), None);
}

#[test]
fn a_hash_that_overflows_takes_a_word_for_its_complement() {
    fn are_equal<T: Eq>(input: &str, key: fn(&str) -> T) -> String {
        let (s, t) = input.trim_end().split_once('\n').unwrap();
        (key(s) == key(t)).to_string()
    }
    let hash = |word: &str| {
        word.bytes().fold(0_u64, |hash, letter| hash.wrapping_mul(131).wrapping_add(letter.into()))
    };
    let format = "s / t / s, t in \"a-z\" / 1 <= |s|, |t| <= 5000";
    let report = against(format, &|input: &str| are_equal(input, str::to_owned), &|input: &str| {
        are_equal(input, hash)
    });
    assert!(report.failure.unwrap().profile.attack.unwrap().contains("Thue–Morse"));
}

/// The greatest value of the first name that was compared.
fn reach(format: &str, is_valid: fn(&str) -> bool) -> String {
    let validator = accepts(is_valid);
    let report =
        search(&problem(format, &length, None).with_validator(&validator), &length).unwrap();
    report.coverage[0].compared.unwrap().max.to_string()
}

#[test]
fn a_convex_polygon_is_extended_to_its_limit() {
    let is_convex = |input: &str| {
        let all = numbers(input);
        let points = all[1..].as_chunks::<2>().0;
        let sides = || points.iter().zip(points.iter().cycle().skip(1));
        sides().all(|([x, y], [u, v])| {
            let is_left = |[p, q]: &&[i64; 2]| (u - x) * (q - y) > (v - y) * (p - x);
            points.iter().filter(is_left).count() == points.len() - 2
        })
    };
    assert_eq!(reach("n / repeat n: x y / 3 <= n <= 300 / -1e8 <= x, y <= 1e8", is_convex), "300");
}

#[test]
fn balanced_brackets_are_extended_to_their_limit() {
    let is_shallow_and_balanced = |input: &str| {
        let mut depth = 0;
        input.trim_end().bytes().all(|letter| {
            depth += if letter == b'(' { 1 } else { -1 };
            (0..4).contains(&depth)
        }) && depth == 0
            && input.contains("(())")
    };
    assert_eq!(reach("s / s in \"()\" / 2 <= |s| <= 5000", is_shallow_and_balanced), "5000");
}

#[test]
fn test_data_holds_the_attacks_that_the_reference_can_answer() {
    let hashed = slow(collisions);
    let (files, notes) = test_data(&problem(KEYS, &hashed, None), 0).unwrap();
    let has = |words: &str| files.iter().any(|file| file.purpose.contains(words));
    assert!(has("the middle value") && has("lists in phases") && !has("libstdc++"));
    assert!(
        notes.iter().any(|note| note.contains("left out") && note.contains("libstdc++")),
        "{notes:?}"
    );
}
