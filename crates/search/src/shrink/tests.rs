use super::*;
use bouton_format::{Input, is_valid, read_whole, render};
use bouton_notation::parse;
use std::time::Duration;

/// `/` is a line break. The fault is a test on the columns, in the order of the layout.
fn shrunk(format: &str, input: &str, fails: impl Fn(&[Vec<i128>]) -> bool) -> String {
    let format = parse(&format.replace('/', "\n")).unwrap();
    let input = read_whole(&format, &input.replace('/', "\n")).unwrap();
    assert!(fails(&input.columns));
    let mut test = |input: &Input, _| {
        assert!(is_valid(&format, input));
        if fails(&input.columns) { Tested::Fails } else { Tested::Passes }
    };
    let (input, end) =
        shrink(&format, input, &Passes::general(), Duration::from_secs(1000), &mut test);
    assert_eq!(end, Shrinking::Settled);
    render(&format, &input).trim_end().replace('\n', "/")
}

#[test]
fn a_permutation_is_renumbered() {
    let falls_twice = |columns: &[Vec<i128>]| {
        columns[1].windows(3).any(|three| three[0] > three[1] && three[1] > three[2])
    };
    assert_eq!(
        shrunk("n/p[n]/1 <= n/1 <= p <= n <= 9/distinct p", "8/1 8 2 7 5 3 6 4", falls_twice),
        "3/3 2 1"
    );
}

#[test]
fn a_tree_stays_a_tree() {
    let has_a_fork = |columns: &[Vec<i128>]| {
        (1..10).any(|node| columns[1..].concat().iter().filter(|&&end| end == node).count() > 2)
    };
    let format = "n/repeat n-1: u v/1 <= u, v <= n <= 9/tree (u, v)";
    let tree = shrunk(format, "8/8 7/7 6/6 5/5 4/6 3/3 2/2 1", has_a_fork);
    assert!(tree.starts_with("4/") && tree.matches('1').count() == 3, "{tree}");
}

#[test]
fn a_ring_stays_a_ring() {
    let is_a_ring = |columns: &[Vec<i128>]| {
        let ends = columns[2..].concat();
        (1..=columns[0][0]).all(|node| ends.iter().filter(|&&end| end == node).count() == 2)
    };
    let format =
        "n m/repeat m: u v/1 <= u < v <= n <= 99/0 <= m <= 99/graph (u, v)/connected (u, v)";
    let ring = "11 11/3 9/5 9/1 5/1 11/7 11/2 7/2 10/4 10/4 8/6 8/3 6";
    assert_eq!(shrunk(format, ring, is_a_ring), "3 3/1 2/1 3/2 3");
}

#[test]
fn a_maze_keeps_its_one_start() {
    let format = "n m/repeat n: s/1 <= n, m <= 9/s in \".#S\"/|s| = m/count(all s = \"S\") = 1";
    let maze = shrunk(format, "3 4/...S/..../.#..", |columns| columns[3].contains(&1));
    assert!(["1 2/#S", "1 2/S#", "2 1/S/#", "2 1/#/S"].contains(&&*maze), "{maze}");
}

#[test]
fn rows_of_other_kinds_go_and_a_real_number_falls() {
    let format = "q/repeat q: one of/  1 x/  2 k/1 <= q, k <= 9/real x with 3 decimals/0 <= x <= 9";
    let is_large = |columns: &[Vec<i128>]| columns[2].iter().any(|&x| x >= 2500);
    assert_eq!(shrunk(format, "4/2 7/1 0.125/1 7.316/2 3", is_large), "1/1 2.500");
}

#[test]
fn a_line_becomes_a_shorter_kind_and_equal_inputs_end_alike() {
    assert_eq!(shrunk("one of/  1 x/  2/1 <= x <= 9", "1 5", |_| true), "2");
    let has_a_late_peak = |columns: &[Vec<i128>]| columns[0][..8].contains(&7) && columns[0][0] < 7;
    assert_eq!(
        shrunk("a[9]/0 <= a <= 9", "0 0 7 0 0 0 0 0 0", has_a_late_peak),
        "0 0 0 0 0 0 0 7 0"
    );
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let format = "n m/repeat n: s/1 <= n, m <= 9/s in \".#\"/|s| = m";
    assert_eq!(shrunk(format, "3 4/..../..#./....", |columns| columns[3].contains(&1)), "1 1/#");
}

#[test]
fn queries_follow_the_element_that_they_name() {
    let format = "n/a[n]/k/1 <= a <= 99/1 <= k <= n <= 9";
    assert_eq!(
        shrunk(format, "6/4 8 15 16 23 42/5", |columns| columns[1][columns[2][0] as usize - 1]
            == 23),
        "1/23/1"
    );
}

#[test]
fn related_and_negative_numbers_shrink_together() {
    let format = "a b/-1e18 <= a, b <= 1e18";
    assert_eq!(
        shrunk(format, "987654321987 987654321987", |columns| columns[0] == columns[1]
            && columns[0][0] > 70),
        "71 71"
    );
    assert_eq!(
        shrunk(format, "-123456789 -123456782", |columns| columns[1][0] - columns[0][0] == 7
            && columns[1][0] < 0),
        "-8 -1"
    );
}

#[test]
fn a_product_that_overflows_shrinks_to_its_smallest_factors() {
    let overflows = |columns: &[Vec<i128>]| columns[0][0] * columns[1][0] > i32::MAX.into();
    assert_eq!(shrunk("a b/1 <= a, b <= 1e9", "894249217 34199056", overflows), "46273 46409");
}
