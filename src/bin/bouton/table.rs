//! `bouton table`

use crate::name::{Name, NameParser};
use anyhow::{Result, ensure};
use bouton::Unjudged;
use bouton::oracle::Search;
use bouton::oracle::euclid::Euclid;
use bouton::oracle::nim::Nim;
use std::fmt::Write;

const LARGEST_EUCLID: u64 = 32;
/// The most positions, times the moves from each, that a Nim table may take: a few seconds.
const NIM_STEPS: u64 = 60_000_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The problem
    #[arg(value_parser = NameParser)]
    problem: Name,
    /// The largest number on either axis: up to 99 for Nim, and 32 for Euclid's game
    #[arg(long, value_name = "N", default_value_t = 15, value_parser = clap::value_parser!(u64).range(1..=99))]
    max: u64,
    /// For Nim, further piles that every position has
    #[arg(long, value_name = "PILES", num_args = 1.., value_delimiter = ',', value_parser = clap::value_parser!(u64).range(0..=99))]
    with: Vec<u64>,
}

pub(crate) fn run(args: &Args) -> Result<String> {
    let Args { problem, max, ref with } = *args;
    if problem == Name::Swust99 {
        ensure!(with.is_empty(), "--with is for Nim; swust99 has no further piles");
        ensure!(
            (2..=LARGEST_EUCLID).contains(&max),
            "--max for swust99 is from 2 to {LARGEST_EUCLID}"
        );
        let search = Search::new(Euclid);
        let rows = (2..=max).map(|m| (m, (1..m).map(|n| vec![n, m]).collect()));
        let grid = draw(1..max, rows, |board| Ok(search.wins(board)?.value))?;
        return Ok(format!("Euclid's difference game: M down, N across.\n{grid}"));
    }
    let corner = [&[max, max], &with[..]].concat();
    let steps = positions_below(&corner).saturating_mul(corner.iter().map(|pile| pile + 1).sum());
    ensure!(steps <= NIM_STEPS, "that is too much to search; lower --max or --with");
    let search = Search::new(Nim);
    let rows = (0..=max).map(|a| (a, (0..=max).map(|b| [&[a, b], &with[..]].concat()).collect()));
    let grid = draw(0..max + 1, rows, |piles| Ok(search.wins(piles)?.value))?;
    let further: String = with.iter().map(|pile| format!(" {pile}")).collect();
    let further = if with.is_empty() { further } else { format!(", with further piles:{further}") };
    Ok(format!("Nim: one pile down, one across{further}.\n{grid}"))
}

/// How many Nim positions can follow from this one, whatever the order of their piles.
fn positions_below(piles: &[u64]) -> u64 {
    let mut piles = piles.to_vec();
    piles.sort_unstable();
    // For each size, the ascending lists so far whose last pile is at most that size.
    let mut lists = vec![1_u64];
    for pile in piles {
        lists.resize(pile as usize + 1, lists[lists.len() - 1]);
        for size in 1..lists.len() {
            lists[size] = lists[size].saturating_add(lists[size - 1]);
        }
    }
    lists[lists.len() - 1]
}

fn draw(
    columns: std::ops::Range<u64>,
    rows: impl Iterator<Item = (u64, Vec<Vec<u64>>)>,
    wins: impl Fn(&Vec<u64>) -> Result<bool, Unjudged>,
) -> Result<String> {
    let mut text = String::from("L: the player to move loses.  .: the player to move wins.\n\n  ");
    text.extend(columns.map(|column| format!("{column:>3}")));
    for (label, positions) in rows {
        write!(text, "\n{label:>2}")?;
        for position in positions {
            text.push_str(if wins(&position)? { "  ." } else { "  L" });
        }
    }
    Ok(text + "\n")
}

#[test]
fn positions_are_counted_without_their_order() {
    assert_eq!(positions_below(&[15; 6]), 54_264);
    assert_eq!(positions_below(&[3, 1]), 7);
}
