//! HDU-2176: list the winning moves of each Nim position.

use super::nim::{self, arrow, consequence};
use crate::harness::{Case, Layout, Problem, Shape, Statement};
use crate::oracle::nim::{Move, winning_moves};
use crate::{Answer, Unjudged};
use arbitrary::Unstructured;
use bouton_search::{ShrinkCandidatesOf, counted};
use std::collections::HashSet;

/// Two numbers of ten digits, each with the byte after it.
const USUAL_LINE: usize = 22;
/// The statement leaves both open; this is what accepted solutions do.
const CONVENTION: &str = "Print one line for each winning pile, in the order of the input.";

/// HDU-2176: `No`, or `Yes` and each winning move of a Nim position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hdu2176;

impl Problem for Hdu2176 {
    fn statement(&self) -> Statement {
        Statement {
            name: "hdu2176",
            layout: Layout::Counted,
            count: 1..=200_000,
            // The statement gives no bound, so this assumes a C `int`.
            values: 1..=i32::MAX as u64,
            sample: &[&[45, 45], &[3, 6, 9], &[5, 7, 8, 9, 10]],
        }
    }

    fn answer(&self, piles: &[u64]) -> Result<Answer<String>, Unjudged> {
        Ok(winning_moves(piles)?.map(|moves| {
            let mut text = String::with_capacity(USUAL_LINE * (moves.len() + 1));
            text.push_str(if moves.is_empty() { "No" } else { "Yes" });
            for step in moves {
                for (separator, size) in [('\n', step.before), (' ', step.after)] {
                    text.push(separator);
                    text.push_str(itoa::Buffer::new().format(size));
                }
            }
            text
        }))
    }

    fn shapes(&self) -> Vec<Shape> {
        nim::shapes()
    }

    fn shrink_candidates(&self) -> &'static [ShrinkCandidatesOf] {
        nim::SHRINK_CANDIDATES
    }

    fn small_case(&self, bytes: &mut Unstructured) -> arbitrary::Result<Case> {
        nim::small_case(*self.statement().count.start(), bytes)
    }

    fn explain(&self, piles: &[u64], printed: &[&str]) -> Option<String> {
        let moves = winning_moves(piles).ok()?.value;
        match (printed, moves.first()) {
            (["No", ..], Some(&step)) => {
                Some(format!("You say No, but {} wins. {}", arrow(step), consequence(piles, step)?))
            }
            (["Yes"], None) => Some(format!("You say Yes. {}", nim::every_move_loses(piles)?)),
            (["Yes", listed @ ..], _) => explain_list(piles, &moves, listed),
            _ => None,
        }
    }
}

fn explain_list(piles: &[u64], moves: &[Move], lines: &[&str]) -> Option<String> {
    let pair = |line: &&str| -> Option<(i128, i128)> {
        let (before, after) = line.split_once(' ')?;
        Some((before.parse().ok()?, after.parse().ok()?))
    };
    let sizes = |step: &Move| (i128::from(step.before), i128::from(step.after));
    let mut listed: Vec<_> = lines.iter().map(pair).collect::<Option<_>>()?;
    let mut wanted: Vec<_> = moves.iter().map(sizes).collect();
    if listed == wanted {
        return None;
    }
    let (listed_set, wanted_set): (HashSet<_>, HashSet<_>) =
        (listed.iter().copied().collect(), wanted.iter().copied().collect());
    if let Some(&(before, after)) = listed.iter().find(|step| !wanted_set.contains(step)) {
        let lost = if moves.is_empty() { "You say Yes, but every move loses here. " } else { "" };
        return Some(format!(
            "{lost}Your move {before} -> {after} {}",
            fault(piles, before, after)?
        ));
    }
    if let Some(&step) = moves.iter().find(|step| !listed_set.contains(&sizes(step))) {
        return Some(format!("You miss the move {}. {}", arrow(step), consequence(piles, step)?));
    }
    listed.sort_unstable();
    wanted.sort_unstable();
    let times = |sorted: &[(i128, i128)], step| {
        (sorted.partition_point(|&other| other <= step)
            - sorted.partition_point(|&other| other < step)) as u64
    };
    let miscounted = wanted.iter().find(|&&step| times(&listed, step) != times(&wanted, step));
    Some(match miscounted {
        None => format!("Only the order of the moves differs. {CONVENTION}"),
        Some(&step @ (before, after)) => format!(
            "Only the repeats differ: the move {before} -> {after} wins in {}, and you print it {}.\n{CONVENTION}",
            counted(times(&wanted, step), "pile"),
            counted(times(&listed, step), "time"),
        ),
    })
}

fn fault(piles: &[u64], before: i128, after: i128) -> Option<String> {
    let Some(pile) = piles.iter().position(|&size| i128::from(size) == before) else {
        return Some(format!("is illegal: no pile has {before} stones."));
    };
    Some(match u64::try_from(after) {
        _ if after >= before => "is illegal: a move must take at least one stone.".to_owned(),
        Err(_) => "is illegal: it takes more stones than the pile has.".to_owned(),
        Ok(after) => {
            format!("loses. {}", consequence(piles, Move { pile, before: piles[pile], after })?)
        }
    })
}
