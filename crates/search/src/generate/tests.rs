use super::recipe::Style;
use super::*;
use bouton_format::{Format, Input, is_valid, read_whole, render};
use bouton_notation::parse;
use std::collections::HashSet;
use std::time::Duration;

fn format(text: &str) -> Format {
    parse(&text.replace(" / ", "\n")).unwrap_or_else(|error| panic!("{error}"))
}

fn longest(format: &Format, style: Style, seed: u64) -> Input {
    let recipe = Recipe::new(1, GREATEST, style).pin(format.sizes(), GREATEST);
    Generator::new(format, &[])
        .input(&recipe, &mut Choices(&mut seeded(seed, 0)))
        .unwrap_or_else(|| panic!("no input of {}", format.text()))
}

#[test]
fn the_sweep_lists_every_input_in_ascending_order() {
    let format = format("n / a[n] / 1 <= n <= 2 / -1 <= a <= 1");
    let text = |input| render(&format, &input).trim_end().replace('\n', "/");
    let swept: Vec<String> = Sweep::new(&format).inputs().map(text).collect();
    assert_eq!(swept[..6], ["1/0", "2/0 0", "1/1", "2/1 0", "2/0 1", "1/-1"]);
    assert_eq!(swept.len(), 3 + 9);
}

#[test]
fn all_smaller_is_every_smaller_input_or_nothing() {
    let pairs = format("M N / 1 <= N < M <= 99");
    let smaller = |format: &Format, text: &str, max| {
        all_smaller(format, &read_whole(format, text).unwrap(), max)
    };
    let listed: Vec<String> =
        smaller(&pairs, "5 1", 9).unwrap().iter().map(|input| render(&pairs, input)).collect();
    assert_eq!(listed, ["2 1\n", "3 1\n", "3 2\n", "4 1\n", "4 2\n"]);
    assert_eq!(smaller(&pairs, "5 1", 4), None);
    assert_eq!(smaller(&format("n / repeat until EOF: a[n] / 0 <= n, a <= 9"), "1 5", 500), None);
    // Here 1 100 comes first in the sweep, although 10 10 is smaller.
    assert_eq!(smaller(&format("a b / 1 <= a, b <= 100 / a * b >= 100"), "5 20", 500), None);
}

#[test]
fn what_rejection_could_never_make_reaches_its_exact_limit() {
    for text in [
        "n / p[n] / 1 <= n / 1 <= p <= n <= 5000 / distinct p",
        "k n / p[k] / 1 <= p <= n <= 5000 / 1 <= k <= 9999 / distinct p / some p = 1",
        "n / a[n] / x / 1 <= n <= 5000 / 1 <= a < x <= 5100 / increasing a",
        "n / repeat n-1: u v / 1 <= u < v <= n <= 5000 / tree (u, v)",
        "m n / repeat m: u v / 1 <= m <= 5000 / 1 <= u, v <= n <= 101 / graph (u, v)",
        "m n / repeat m: u v / 1 <= m <= 5000 / 1 <= u <= v <= n <= 101 / graph (u, v)",
        "n / a[n] / 1 <= n <= 5000 / 0 <= a <= 1e9 / sum a = 77777",
        "m n / repeat m: u v / 1 <= u < v <= n <= 5000 / 0 <= m <= 5000 / graph (u, v) / connected (u, v)",
        "m n / repeat m: u v / 1 <= m <= 5000 / 1 <= u, v <= n <= 101 / graph (u, v) / dag (u, v)",
        "m n / repeat m: u v / 1 <= u, v <= n <= 4000 / 0 <= m <= 5000 / dag (u, v) / connected (u, v)",
        "n / p[n] / 1 <= n <= 5000 / permutation p / p[1] = n / p[n] = 1",
        "n / a[n] / 1 <= n <= 5000 / 1 <= a <= 1e9 / prime a / distinct a",
        "n / repeat n: a b / 1 <= n <= 5000 / 0 <= a, b <= 1e9 / gcd(a, b) = 1",
        "n / repeat n: a b / 1 <= n <= 5000 / -9 <= a, b <= 1e9 / a = 0 or b = 0",
        "h w / repeat h: s / 1 <= h <= 5000 / 1 <= w <= 9 / |s| = w / s in \"SG.\" / \
         count(all s = \"S\") = 1 / count(all s = \"G\") = 1",
        "h / a[h][3] / 1 <= h <= 5000 / 1 <= a <= 15000 / distinct all a",
        "q / repeat q: one of /   1 l r /   2 r / 1 <= q / 1 <= l <= r <= q <= 5000",
    ] {
        let format = format(text);
        for (seed, pattern) in (0..).zip(Pattern::ALL) {
            let input = longest(&format, Style::All(pattern), seed);
            assert!(is_valid(&format, &input));
            assert_eq!(input.columns[0][0], 5000, "{text}, {}", pattern.name());
        }
    }
}

#[test]
fn trees_come_as_paths_and_as_stars() {
    let format = format("n / repeat n-1: u v / 1 <= u, v <= n <= 50 / tree (u, v)");
    let greatest_degree = |seed| {
        let ends = longest(&format, Style::All(Pattern::Uniform), seed).columns[1..].concat();
        (1..=50).map(|node| ends.iter().filter(|&&end| end == node).count()).max().unwrap()
    };
    let degrees: HashSet<usize> = (0..30).map(greatest_degree).collect();
    assert!(degrees.contains(&2) && degrees.contains(&49) && degrees.len() > 3, "{degrees:?}");
}

#[test]
fn a_dag_seldom_has_its_labels_in_order_unless_a_constraint_says_so() {
    let in_order = |bounds: &str| {
        let format =
            format(&format!("n / repeat n: u v / 1 <= n / {bounds} <= n <= 50 / dag (u, v)"));
        let ascends = |&seed: &u64| {
            let columns = longest(&format, Style::All(Pattern::Uniform), seed).columns;
            columns[1].iter().zip(&columns[2]).all(|(u, v)| u < v)
        };
        (0..30).filter(ascends).count()
    };
    assert!((1..10).contains(&in_order("1 <= u, v")));
    assert_eq!(in_order("1 <= u < v"), 30);
}

#[test]
fn the_one_start_of_a_maze_may_be_anywhere() {
    let format = format("s / s in \".S\" / |s| <= 900 / count(s = \"S\") = 1");
    let third = |seed| {
        let text = render(&format, &longest(&format, Style::All(Pattern::Uniform), seed));
        text.find('S').unwrap() / 300
    };
    assert_eq!(HashSet::from_iter((0..30).map(third)), HashSet::from([0, 1, 2]));
}

#[test]
fn the_sources_repeat_no_input_and_depend_on_the_seed_and_the_answers_alone() {
    let (format, time) = (format("a b / 1 <= a, b <= 1e18"), Duration::from_secs(100));
    let inputs = |seed, answer: fn(&str) -> &str| {
        let mut sources = Sources::new(
            Aim::WrongAnswers,
            Generator::new(&format, &[]),
            &[],
            false,
            seed,
            Clock::Counted,
            time,
        );
        let mut texts = Vec::new();
        while let Some(drawn) = sources.draw(End::Cost(time)) {
            let text = render(&format, &drawn.made.input);
            sources.learn(
                drawn,
                Feedback::Answer(AnswerKind::of(answer(&text))),
                None,
                Duration::ZERO,
            );
            texts.push(text);
        }
        texts
    };
    let texts = inputs(0, |text| text);
    let distinct: HashSet<&str> = texts.iter().map(String::as_str).collect();
    assert_eq!(distinct.len(), texts.len());
    assert!(texts == inputs(0, |text| text));
    assert!(texts != inputs(1, |text| text) && texts != inputs(0, |_| "NO"));
    for wanted in
        ["1 1\n", "2 1073741824\n", "1073741824 2\n", "1000000000000000000 1000000000000000000\n"]
    {
        assert!(distinct.contains(wanted), "{wanted}");
    }
    let is_a_power_of_3 = |exponent| distinct.contains(&*format!("3 {}\n", 3_u64.pow(exponent)));
    assert!((5..38).any(is_a_power_of_3));
}
