//! Each fault is the condition under which some mistake gives a wrong answer.

use bouton::harness::Problem;
use bouton::problems::{Hdu1850, Hdu2176, Swust99};
use bouton::solutions::nim::{nim_sum, winning_moves};
use bouton::solutions::{Solve, hdu1850, hdu2176, swust99};
use num_integer::gcd;

type Solved = (&'static dyn Problem, Solve);

pub(crate) struct Fault {
    pub(crate) problem: Solved,
    pub(crate) name: &'static str,
    /// What the source of such a program would hold.
    pub(crate) constants: &'static [i128],
    /// How many numbers its smallest input has, without the counts, and their sum.
    pub(crate) smallest: (usize, u64),
    pub(crate) strikes: fn(&[Vec<u64>]) -> bool,
}

const LIST: Solved = (&Hdu2176, hdu2176::solve);
const COUNT: Solved = (&Hdu1850, hdu1850::solve);
const EUCLID: Solved = (&Swust99, swust99::solve);

const fn fault(
    problem: Solved,
    name: &'static str,
    constants: &'static [i128],
    smallest: (usize, u64),
    strikes: fn(&[Vec<u64>]) -> bool,
) -> Fault {
    Fault { problem, name, constants, smallest, strikes }
}

fn any(cases: &[Vec<u64>], test: impl Fn(&[u64]) -> bool) -> bool {
    cases.iter().any(|piles| test(piles))
}

fn any_move(cases: &[Vec<u64>], test: impl Fn(u64, u64) -> bool) -> bool {
    any(cases, |piles| winning_moves(piles).any(|step| test(step.before, step.after)))
}

fn total(cases: &[Vec<u64>]) -> usize {
    cases.iter().map(Vec::len).sum()
}

/// Takes M, N and their gcd.
fn pair(cases: &[Vec<u64>], test: impl Fn(u64, u64, u64) -> bool) -> bool {
    test(cases[0][0], cases[0][1], gcd(cases[0][0], cases[0][1]))
}

fn gcd_steps(a: u64, b: u64) -> u32 {
    if b == 0 { 0 } else { 1 + gcd_steps(b, a % b) }
}

fn is_alone_on_top(piles: &[u64], index: usize) -> bool {
    piles.iter().enumerate().all(|(other, &pile)| other == index || pile < piles[index])
}

#[rustfmt::skip]
pub(crate) const FAULTS: &[Fault] = &[
    // Limits on the whole input
    fault(LIST, "counts its cases in 16 bits", &[], (65_536, 65_536), |c| c.len() > 65_535),
    fault(LIST, "keeps 50,000 answers", &[50_000], (50_001, 50_001), |c| c.len() > 50_000),
    fault(COUNT, "keeps 100,005 answers", &[100_005], (200_012, 200_012), |c| c.len() > 100_005),
    fault(LIST, "has a pool of 500,000 piles", &[500_000], (500_001, 500_001), |c| total(c) > 500_000),
    fault(COUNT, "has a pool of 2^20 piles", &[1 << 20], (1_048_577, 1_048_577), |c| total(c) > 1 << 20),
    fault(LIST, "keeps 100,000 moves of a case", &[100_000], (100_001, 100_001), |c| any(c, |p| winning_moves(p).count() > 100_000)),
    fault(LIST, "keeps 300,000 moves in all", &[300_000], (300_001, 300_001), |c| c.iter().map(|p| winning_moves(p).count()).sum::<usize>() > 300_000),
    fault(LIST, "stamps visits with a byte", &[], (257, 257), |c| c.len() > 256),
    // Thresholds and sentinels
    fault(LIST, "takes 10^9 + 7 as a modulus", &[], (1, 1_000_000_007), |c| any(c, |p| p.contains(&1_000_000_007))),
    fault(LIST, "marks used piles with 987,654,321", &[987_654_321], (1, 987_654_321), |c| any(c, |p| p.contains(&987_654_321))),
    fault(LIST, "takes a XOR of 0x7f7f7f7f for unset", &[], (1, 0x7f7f_7f7f), |c| any(c, |p| nim_sum(p) == 0x7f7f_7f7f)),
    fault(COUNT, "has a table one short of 123,456", &[123_456], (2, 123_457), |c| any(c, |p| p.contains(&123_456))),
    fault(LIST, "switches method at exactly 777 piles", &[777], (777, 777), |c| any(c, |p| p.len() == 777)),
    fault(LIST, "drops a last block of exactly 4,096", &[], (4096, 4096), |c| any(c, |p| p.len().is_multiple_of(4096))),
    fault(LIST, "counts digits by a logarithm", &[], (1, 1000), |c| any_move(c, |before, _| [1000, 1_000_000, 1_000_000_000].contains(&before))),
    fault(LIST, "misprints a remainder of 100,000", &[100_000], (2, 200_001), |c| any_move(c, |_, after| after == 100_000)),
    fault(EUCLID, "has a sieve that ends at 2^16", &[], (2, 65_537), |c| pair(c, |m, _, _| m == 65_536)),
    fault(EUCLID, "switches method at N = 5,000", &[5000], (2, 10_001), |c| pair(c, |_, n, _| n == 5000)),
    fault(EUCLID, "takes 31,415 for unset", &[31_415], (2, 31_416), |c| pair(c, |m, _, _| m == 31_415)),
    // The middle ground, and one special element
    fault(LIST, "skips the last of over 1,000 piles when it alone is largest", &[], (1001, 1002), |c| any(c, |p| p.len() > 1000 && is_alone_on_top(p, p.len() - 1))),
    fault(LIST, "skips the first of over 150,000 piles when it alone is largest", &[], (150_001, 150_002), |c| any(c, |p| p.len() > 150_000 && is_alone_on_top(p, 0))),
    fault(COUNT, "misses a lone move in the 100th pile", &[], (100, 101), |c| any(c, |p| winning_moves(p).map(|step| step.pile).eq([99]))),
    fault(LIST, "is wrong from 300 to 450 piles", &[], (300, 300), |c| any(c, |p| (300..=450).contains(&p.len()))),
    fault(LIST, "is wrong from 20,000 to 30,000 piles", &[], (20_000, 20_000), |c| any(c, |p| (20_000..=30_000).contains(&p.len()))),
    fault(COUNT, "is wrong on exactly 37 winning moves", &[], (37, 37), |c| any(c, |p| winning_moves(p).count() == 37)),
    fault(LIST, "mistakes over 5,000 equal piles above 1", &[], (5001, 10_002), |c| any(c, |p| p.len() > 5000 && p[0] > 1 && p.iter().all(|&pile| pile == p[0]))),
    fault(EUCLID, "is wrong for M from 300 to 360 with a gcd above 4", &[], (2, 305), |c| pair(c, |m, _, g| (300..=360).contains(&m) && g > 4)),
    fault(EUCLID, "is wrong for N from 2,000 to 3,000 that divides M", &[], (2, 6000), |c| pair(c, |_, n, g| (2000..=3000).contains(&n) && g == n)),
    // Numbers that are related
    fault(EUCLID, "stops Euclid's algorithm after 20 steps", &[20], (2, 46_368), |c| pair(c, |m, n, _| gcd_steps(m, n) > 20)),
    fault(EUCLID, "keeps the gcd in a byte", &[], (2, 768), |c| pair(c, |_, _, g| g > 255)),
    fault(EUCLID, "compares only ten factors of two", &[], (2, 3072), |c| pair(c, |m, n, _| n.trailing_zeros() >= 10 && m.trailing_zeros() > n.trailing_zeros())),
    fault(EUCLID, "overflows the least common multiple", &[], (2, 92_683), |c| pair(c, |m, n, g| m / g * n > i32::MAX as u64)),
    fault(EUCLID, "mistakes neighbours above 40,000", &[], (2, 80_003), |c| pair(c, |m, n, _| n > 40_000 && m == n + 1)),
    fault(LIST, "takes three different piles above 1,000 that lose for a win", &[], (3, 4050), |c| any(c, |p| p.len() == 3 && nim_sum(p) == 0 && p.iter().all(|&pile| pile > 1000))),
    fault(LIST, "takes a XOR whose low 16 bits are 0 for 0", &[], (1, 65_536), |c| any(c, |p| nim_sum(p) != 0 && nim_sum(p).is_multiple_of(65_536))),
    fault(LIST, "compares as f32, and misses a small move", &[], (2, 33_554_433), |c| any_move(c, |before, after| before as f32 == after as f32)),
    fault(COUNT, "hashes piles by their low 10 bits", &[1024], (2, 1026), |c| any(c, |p| p.windows(2).any(|two| two[0] != two[1] && two[0] % 1024 == two[1] % 1024))),
    fault(COUNT, "takes a lost position of over 40 piles above 500 for a win", &[], (41, 21_054), |c| any(c, |p| p.len() > 40 && nim_sum(p) == 0 && p.iter().all(|&pile| pile > 500))),
    fault(LIST, "reuses the answer of a case with the same count and XOR", &[], (4, 6), |c| c.windows(2).any(|two| two[0] != two[1] && two[0].len() == two[1].len() && nim_sum(&two[0]) != 0 && nim_sum(&two[0]) == nim_sum(&two[1]))),
    fault(LIST, "clears only 1,000 slots between cases", &[1000], (1002, 1002), |c| c.windows(2).any(|two| two[0].len() > 1000 && two[1].len() < two[0].len())),
];
