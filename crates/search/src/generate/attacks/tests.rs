//! Each attack is played against a model of its algorithm, which counts steps.

use super::*;
use crate::generate::seeded;
use crate::generate::tests::format;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

const KEYS: &str = "n / a[n] / 1 <= n <= 4000 / 1 <= a <= 1e9";
/// A random input takes each model under a tenth of this.
const QUADRATIC: usize = 4000 * 4000 / 20;

/// The columns of the first input of the attack whose name has these words.
fn columns(text: &str, name: &str) -> Vec<Vec<Value>> {
    let format = format(text);
    let generator = Generator::new(&format, &[]);
    let is_it = |recipe: &Recipe| recipe.attack.unwrap().name.contains(name);
    let recipe =
        recipes(generator).into_iter().find(is_it).unwrap_or_else(|| panic!("{name}: {text}"));
    generator.input(&recipe, &mut Choices(&mut seeded(0, 0))).unwrap().columns
}

type Pivot = fn(&[Value]) -> Value;

fn quicksort(values: &mut [Value], pivot_of: Pivot) -> usize {
    let (mut steps, mut parts) = (0, vec![values]);
    while let Some(part) = parts.pop() {
        if part.len() < 2 {
            continue;
        }
        let (pivot, mut left, mut right) = (pivot_of(part), 0, part.len());
        while left < right {
            left += part[left..].iter().take_while(|&&value| value < pivot).count();
            right -= part[..right].iter().rev().take_while(|&&value| value > pivot).count();
            if left < right {
                part.swap(left, right - 1);
                (left, right) = (left + 1, right - 1);
            }
        }
        steps += part.len();
        let (low, high) = part.split_at_mut(left);
        parts.extend([&mut low[..right], high]);
    }
    steps
}

#[test]
fn each_pivot_has_an_order_that_is_quadratic_for_it() {
    let median = |part: &[Value]| {
        let mut three = [part[0], part[(part.len() - 1) / 2], part[part.len() - 1]];
        three.sort_unstable();
        three[1]
    };
    let pivots: [(_, Pivot); 3] = [
        ("the middle value", |part| part[(part.len() - 1) / 2]),
        ("after the middle", |part| part[part.len() / 2]),
        ("median of three", median),
    ];
    for (name, pivot) in pivots {
        for text in [KEYS, "n / a[n] / 1 <= n <= 4000 / permutation a"] {
            assert!(quicksort(&mut columns(text, name)[1], pivot) > 4 * QUADRATIC, "{name}");
        }
    }
}

#[test]
fn the_keys_for_libstdcxx_fill_the_table_to_the_size_that_divides_them() {
    let mut keys = columns("n / a[n] / 1 <= n <= 2e5 / 1 <= a <= 1e9", "libstdc++").swap_remove(1);
    assert!(keys.iter().all(|key| key % 42_043 == 0));
    keys.sort_unstable();
    keys.dedup();
    assert!((20_754..=42_043).contains(&keys.len()));
}

#[test]
fn the_keys_for_python_fill_the_slots_that_the_last_one_tries() {
    for (name, size, neighbours) in [("dictionaries", 2048, 0), ("sets", 2048, 9)] {
        let (mut table, mut steps) = (vec![0; size], 0);
        for key in columns(KEYS, name)[1].iter().map(|&key| key as usize) {
            let (mut slot, mut perturb) = (key % size, key);
            loop {
                let last = if slot + neighbours < size { slot + neighbours } else { slot };
                if let Some(place) = table[slot..=last].iter_mut().find(|it| [0, key].contains(it))
                {
                    *place = key;
                    break;
                }
                (steps, perturb) = (steps + 1 + neighbours, perturb >> 5);
                slot = (5 * slot + 1 + perturb) % size;
            }
        }
        assert!(steps > QUADRATIC, "{name}: {steps}");
    }
}

/// The edges that SPFA scans, and those that Dijkstra's algorithm scans without its check.
fn scans(start: Value, [from, to, weights]: [&[Value]; 3]) -> [usize; 2] {
    let mut edges = vec![Vec::new(); 9999];
    for ((&from, &to), &weight) in from.iter().zip(to).zip(weights) {
        edges[from as usize].push((to as usize, weight));
    }
    [true, false].map(|is_spfa| {
        let (mut distance, mut scans) = (vec![Value::MAX; edges.len()], 0);
        let (mut queue, mut is_queued) =
            (VecDeque::from([start as usize]), vec![false; edges.len()]);
        let mut heap = BinaryHeap::new();
        distance[start as usize] = 0;
        while let Some(node) = queue.pop_front().or_else(|| Some(heap.pop()?).map(|(_, node)| node))
        {
            (scans, is_queued[node]) = (scans + edges[node].len(), false);
            for &(next, weight) in &edges[node] {
                if distance[node] + weight < distance[next] {
                    distance[next] = distance[node] + weight;
                    if !is_spfa {
                        heap.push((Reverse(distance[next]), next));
                    } else if !std::mem::replace(&mut is_queued[next], true) {
                        queue.push_back(next);
                    }
                }
            }
        }
        scans
    })
}

#[test]
fn each_graph_is_slow_for_its_own_search_alone_however_the_format_is_written() {
    for rules in [
        "1 <= s, u, v <= n",
        "0 <= s, u, v < n / u != v",
        "1 <= s <= n / 1 <= u < v <= n / graph (u, v) / connected (u, v)",
        "1 <= s, u, v <= n / dag (u, v)",
    ] {
        let text = format!("n m s / repeat m: u v w / 2 <= n, m <= 8000 / 1 <= w <= 1e9 / {rules}");
        for (name, is_slow) in [
            ("improves again", [false, true]),
            ("shortcuts along it", [true, false]),
            ("from the start", [true, false]),
        ] {
            let columns = columns(&text, name);
            let scans = scans(columns[2][0], [3, 4, 5].map(|id| &columns[id][..]));
            assert_eq!(
                scans.map(|scans| scans > QUADRATIC / 2),
                is_slow,
                "{name}, {rules}: {scans:?}"
            );
        }
    }
}

#[test]
fn a_maze_winds_from_its_goal_to_its_start() {
    let text = "h w / repeat h: s / 1 <= h <= 33 / 1 <= w <= 40 / |s| = w / s in \"#.SG\" / \
                count(all s = \"S\") = 1 / count(all s = \"G\") = 1";
    let cells = columns(text, "maze").pop().unwrap();
    let open = |row: usize| Vec::from_iter((0..40).filter(|column| cells[40 * row + column] != 0));
    assert_eq!([open(1), open(3), open(5)], [[39], [0], [39]]);
    assert_eq!((open(2).len(), cells[0] + cells[33 * 40 - 1]), (40, 2 + 3));
}

#[test]
fn only_the_attacks_that_suit_a_format_are_made() {
    let names = |text: &str| {
        let all = recipes(Generator::new(&format(text), &[]));
        Vec::from_iter(all.iter().map(|recipe| recipe.attack.unwrap().name))
    };
    for text in [
        "n / a[n] / 1 <= n <= 100 / 1 <= a <= 1e9",
        "n / a[n] / 1 <= n <= 1e5 / 1 <= a <= 1e9 / increasing a",
        "n q / repeat q: l r / 1 <= l <= r <= n <= 1e5 / 1 <= q <= 1e5",
        "n m / repeat m: u v w / 1 <= u, v <= n <= 2 / 1 <= m <= 1e5 / 1 <= w <= 999",
        "n / p_2 ... p_n / 2 <= n <= 1e5 / 1 <= p_i < i",
    ] {
        assert_eq!(names(text), [""; 0], "{text}");
    }
    let tree = "n / repeat n-1: u v / 1 <= u, v <= n <= 1e5 / tree (u, v)";
    assert_eq!(names(tree), ["a tree that is one long path"]);
}

#[test]
fn an_attack_that_the_constraints_bend_is_dropped() {
    for bounds in ["-1e9 <= a <= -1", "1 <= a <= 1e9 / sum a <= 1e9"] {
        let format = format(&format!("n / a[n] / 1 <= n <= 20000 / {bounds}"));
        let generator = Generator::new(&format, &[]);
        let input = generator.input(&recipes(generator)[0], &mut Choices(&mut seeded(0, 0)));
        assert!(input.is_none(), "{bounds}");
    }
}

#[test]
fn words_come_as_one_case_where_nothing_bounds_the_cases() {
    let format = format("repeat until EOF: s t / s, t in \"ab\" / 1 <= |s|, |t| <= 5000");
    let generator = Generator::new(&format, &[]).for_long_inputs();
    let cases =
        |recipe| generator.input(recipe, &mut Choices(&mut seeded(0, 0))).unwrap().cases(&format);
    assert_eq!(Vec::from_iter(recipes(generator).iter().map(cases)), [1; 3]);
}
