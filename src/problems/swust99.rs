//! SWUST OJ 99: name the winner of Euclid's difference game.

use crate::harness::{Case, Draw, Layout, Problem, Shape, Statement};
use crate::oracle::euclid::{first_player_wins, game_length, one_game};
use crate::{Answer, Unjudged};
use arbitrary::Unstructured;
use bouton_search::{ShrinkCandidatesOf, counted, smaller_values};
use num_integer::gcd;

/// Each factor has boards of its own in the search table, so a few keep that table bounded. They
/// give odd pairs, pairs that share many twos, and pairs that reach the limit.
const FACTORS: [u64; 3] = [1, 24, 41_666];
const MOVES_SHOWN: usize = 6;

/// SWUST OJ 99: who wins Euclid's difference game, `A` or `B`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swust99;

impl Problem for Swust99 {
    fn statement(&self) -> Statement {
        Statement {
            name: "swust99",
            layout: Layout::Pair,
            count: 2..=2,
            values: 1..=999_999,
            sample: &[&[3, 1]],
        }
    }

    fn answer(&self, pair: &[u64]) -> Result<Answer<String>, Unjudged> {
        let &[m, n] = pair else { return Err(Unjudged("the game starts with two numbers")) };
        Ok(first_player_wins(m, n)?.map(|a_wins| if a_wins { "A" } else { "B" }.to_owned()))
    }

    fn broken_rule(&self, pair: &[u64]) -> Option<&'static str> {
        matches!(pair, [m, n] if m <= n).then_some("the second number must be less than the first")
    }

    fn constraints(&self) -> &'static str {
        "N < M\n"
    }

    fn shrink_candidates(&self) -> &'static [ShrinkCandidatesOf] {
        &[smaller_board, smaller_factor]
    }

    /// Nearly every uniform pair has a tiny common factor, so most of these build one in.
    fn shapes(&self) -> Vec<Shape> {
        vec![
            Shape { name: "a uniform pair", make: |draw| ordered(draw.uniform(), draw.uniform()) },
            Shape { name: "a large common factor", make: common_factor },
            Shape { name: "an even M and an odd board", make: even_with_odd_board },
            Shape { name: "N divides M, with an even board", make: divisor_with_even_board },
            Shape { name: "M has one more factor 2 than N, of many", make: one_more_two },
            Shape { name: "a factor with many twos, and an odd board", make: many_twos },
            Shape { name: "a factor that floating point rounds down", make: inexact_factor },
            Shape { name: "powers of two, times odd numbers", make: twos },
            Shape {
                name: "beside powers of 2 and 10",
                make: |draw| ordered(draw.edge(), draw.edge()),
            },
            Shape { name: "the greatest M", make: |draw| vec![draw.most, draw.any_length()] },
            Shape { name: "the longest game", make: |draw| vec![draw.most, 1] },
            Shape { name: "neighbours", make: |draw| vec![draw.most, draw.most - 1] },
            Shape { name: "Fibonacci numbers, the slowest gcd", make: fibonacci },
        ]
    }

    fn small_case(&self, bytes: &mut Unstructured) -> arbitrary::Result<Case> {
        let m = bytes.int_in_range(2..=24)?;
        let (n, factor) = (bytes.int_in_range(1..=m - 1)?, bytes.choose(&FACTORS)?);
        Ok(vec![m * factor, n * factor])
    }

    fn explain(&self, pair: &[u64], printed: &[&str]) -> Option<String> {
        let (&[m, n], ["A" | "B"]) = (pair, printed) else { return None };
        let length = game_length(m, n).ok()?;
        let (winner, loser) = if length % 2 == 1 { ("A", "B") } else { ("B", "A") };
        if length == 0 {
            return Some(format!("B wins. {m} - {n} is already on the board, so A has no move."));
        }
        let turns = one_game(m, n).zip(["A", "B"].iter().cycle()).take(MOVES_SHOWN);
        let turns: Vec<String> =
            turns.map(|((a, b), who)| format!("{who} writes {a} - {b} = {}", a - b)).collect();
        let more = if length > MOVES_SHOWN as u64 { ", and so on" } else { "" };
        Some(format!(
            "{winner} wins. {}{more}.\nAfter {}, whichever are chosen, the board holds the multiples \
             of {} up to {m}, and {loser} has no move.",
            turns.join(", "),
            counted(length, "move"),
            m / (length + 2),
        ))
    }
}

fn ordered(a: u64, b: u64) -> Case {
    vec![a.max(b), a.min(b)]
}

fn common_factor(draw: &mut Draw) -> Case {
    let m = draw.between(2, draw.most.min(200));
    let factor = draw.between(draw.most / m / 2, draw.most / m);
    vec![m * factor, draw.between(1, m - 1) * factor]
}

fn even_with_odd_board(draw: &mut Draw) -> Case {
    let m = 2 * draw.between(1, draw.most.isqrt() / 4) + 1;
    let factor = 2 * draw.between(1, draw.most / m / 2);
    vec![m * factor, draw.between(1, m - 1) * factor]
}

fn divisor_with_even_board(draw: &mut Draw) -> Case {
    let n = draw.between(1, draw.most.isqrt());
    vec![2 * draw.between(1, draw.most / n / 2) * n, n]
}

fn one_more_two(draw: &mut Draw) -> Case {
    let bits = u64::from(draw.most.max(2).ilog2());
    let twos = 1 << draw.between(bits / 3, bits - 1);
    let m = 2 * (draw.between(0, (draw.most / twos / 2).saturating_sub(1)) | 1);
    vec![m * twos, (draw.between(0, m - 2) | 1) * twos]
}

fn many_twos(draw: &mut Draw) -> Case {
    let m = 2 * draw.between(1, 7) + 1;
    let odd = 2 * draw.between(0, 7) + 1;
    let factor = odd << (draw.most / m / odd).max(1).ilog2();
    vec![m * factor, draw.between(1, m - 1) * factor]
}

/// Multiplying by the reciprocal of such a factor falls just short of the quotient.
fn inexact_factor(draw: &mut Draw) -> Case {
    let start = draw.between(1, draw.most / 2);
    let falls_short = |&factor: &u64| factor as f64 * (1.0 / factor as f64) < 1.0;
    let factor = (1..=start).rev().take(100).find(falls_short).unwrap_or(start);
    vec![2 * factor, factor]
}

/// The winner depends on M divided by the gcd, so lowering one number changes it at random. This
/// pass keeps the gcd, and the next keeps the quotient.
fn smaller_board(pair: &[u64], _is_cheap: bool) -> Vec<Case> {
    let factor = gcd(pair[0], pair[1]).max(1);
    let (m, n) = (pair[0] / factor, pair[1] / factor);
    let small = (2..m.min(9)).flat_map(|m| (1..m).map(move |n| (m, n)));
    small
        .chain([(m, 1), (m / 2, n / 2), (m.saturating_sub(2), n)])
        .map(|(m, n)| vec![m * factor, n * factor])
        .collect()
}

fn smaller_factor(pair: &[u64], is_cheap: bool) -> Vec<Case> {
    let factor = gcd(pair[0], pair[1]).max(1);
    let smaller = smaller_values(factor.into(), is_cheap).into_iter().map(|smaller| smaller as u64);
    smaller.map(|smaller| vec![pair[0] / factor * smaller, pair[1] / factor * smaller]).collect()
}

fn twos(draw: &mut Draw) -> Case {
    let shift = draw.between(0, draw.most.ilog2().into());
    let mut number =
        |shift: u64| (draw.between(0, (draw.most >> shift).saturating_sub(1)) | 1) << shift;
    let (a, other) = (number(shift), number(shift.saturating_sub(1)));
    let same = number(shift);
    ordered(a, if draw.between(0, 1) == 0 { same } else { other })
}

fn fibonacci(draw: &mut Draw) -> Case {
    let (mut m, mut n) = (1, 1);
    while n <= draw.most - m {
        (m, n) = (m + n, m);
    }
    vec![m, n]
}
