use super::recipe::Style;
use super::*;
use bouton_format::{Format, Input, is_valid, read_whole, render};
use bouton_notation::parse;
use std::collections::HashSet;
use std::time::Duration;

pub(super) fn format(text: &str) -> Format {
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

#[test]
fn a_long_input_is_put_into_words() {
    let line = |values: &mut dyn Iterator<Item = i32>| {
        Vec::from_iter(values.map(|it| it.to_string())).join(" ")
    };
    let words = |text: &str, input: String| {
        let format = format(text);
        describe(&format, &read_whole(&format, &input).unwrap())
    };
    let list =
        |value: fn(i32) -> i32| words("a[100] / 0 <= a <= 999", line(&mut (0..100).map(value)));
    assert_eq!(list(|_| 7), "a is always 7");
    assert_eq!(list(|i| 7 + i / 99), "a is 7 for 99 values, then is 8 for 1 value");
    assert_eq!(list(|i| i % 2 * 9), "a is 0 and 9 in turn");
    assert_eq!(list(|i| 99 - i), "a descends from 99 to 0");
    assert_eq!(list(|i| i / 10), "a ascends from 0 to 9");
    assert_eq!(list(|i| i * i % 7), "a varies among 0, 1, 2, 4");
    assert_eq!(list(|i| i * 37 % 100), "a varies between 0 and 99");

    let tree = |parent: fn(i32) -> i32| {
        let edges = line(&mut (2..=9).flat_map(|child| [parent(child), child]));
        let text =
            "n q / repeat n-1: u v / x[q] / 1 <= u, v, x <= n <= 9 / 1 <= q <= 9 / tree (u, v)";
        words(text, format!("9 6 {edges} 9 9 9 9 9 9"))
    };
    assert_eq!(tree(|child| child - 1), "n = 9; q = 6; (u, v) is a path of 9 nodes; x is always 9");
    assert!(tree(|_| 1).contains("a star of 9 nodes"));
    assert!(tree(|child| child / 2).contains("3 deep from node 1, with up to 3 edges at a node"));
}

#[test]
fn some_inputs_leave_out_kinds_of_line_and_some_have_them_in_phases() {
    let format = format("q / repeat q: one of /   0 x /   1 /   2 / 1 <= q <= 300 / 1 <= x <= 9");
    let phases = |seed| {
        let mut kinds = longest(&format, Style::Phased, seed).columns.swap_remove(1);
        kinds.dedup();
        kinds
    };
    let all = Vec::from_iter((0..300).map(phases));
    assert!(all.contains(&vec![0, 2]), "pushes, and then questions");
    assert!(all.iter().any(|kinds| kinds.len() > 100 && !kinds.contains(&1)), "a mix with no pop");
}

#[test]
fn a_value_may_be_another_over_the_length() {
    let format = format("n s / a[n] / 1 <= n <= 50 / 1e8 <= s <= 1e9 / 1 <= a <= 1e9");
    let shares_out = |seed| {
        let columns = longest(&format, Style::Mixed, seed).columns;
        columns[2].iter().all(|a| a.abs_diff(columns[1][0] / 50) <= 1)
    };
    assert!((0..500).any(shares_out));
}

#[test]
fn a_family_keeps_its_shape_at_any_length() {
    let format = format("n / repeat n-1: a b / 1 <= a < b <= n <= 6400 / tree (a, b) / distinct b");
    let generator = Generator::new(&format, &[]);
    let is_a_path = |seed, divisor| {
        let mut random = || seed;
        let choices = &mut Choices(&mut random);
        let family = Family::new(fresh::at_the_limits(generator, choices), choices);
        let input = family.divided(divisor).input(generator).unwrap();
        assert_eq!(input.columns[0], [6400 / divisor]);
        describe(&format, &input).contains("a path")
    };
    let [long, short] =
        [1, 64].map(|divisor| Vec::from_iter((0..30).map(|seed| is_a_path(seed, divisor))));
    assert!(long == short && long.contains(&true) && long.contains(&false));
}
