//! What the two Nim problems share: hard shapes, and the words for a move.

use super::words::few;
use crate::harness::{Case, Draw, Shape};
use crate::oracle::nim::{Move, REACH, winning_moves};
use arbitrary::Unstructured;

/// Any position that the search reaches: many small piles, which take the vector paths, or a few
/// larger ones.
pub(super) fn small_case(min_count: usize, bytes: &mut Unstructured) -> arbitrary::Result<Case> {
    let (max_count, max_size) = *bytes.choose(&REACH)?;
    let count = bytes.int_in_range(min_count..=max_count)?;
    let mut piles = vec![0; count];
    bytes.fill_buffer(&mut piles)?;
    Ok(piles.into_iter().map(|byte| 1 + u64::from(byte) % max_size).collect())
}

/// Nearly every uniform position is won, so these aim at the rest. They only choose inputs: the
/// oracle still says who wins.
pub(super) fn shapes() -> Vec<Shape> {
    let own = [
        Shape { name: "lost positions", make: lost },
        Shape { name: "a winning move from nearly every pile", make: crowded },
        Shape { name: "one stone away from a lost position", make: nearly_lost },
        Shape { name: "equal pairs", make: pairs },
    ];
    [&own, Shape::GENERAL].concat()
}

fn lost(draw: &mut Draw) -> Case {
    let mut piles = draw.each(Draw::uniform);
    if let [others @ .., a, b] = &mut piles[..] {
        let sum = others.iter().fold(0, |sum, pile| sum ^ pile);
        let allowed = draw.least..=draw.most;
        if let Some(pile) =
            (0..32).map(|_| draw.uniform()).find(|pile| allowed.contains(&(pile ^ sum)))
        {
            (*a, *b) = (pile, pile ^ sum);
        }
    }
    piles
}

fn nearly_lost(draw: &mut Draw) -> Case {
    let mut piles = lost(draw);
    let pile = &mut piles[draw.between(0, draw.count as u64 - 1) as usize];
    *pile = if *pile < draw.most { *pile + 1 } else { draw.least.max(*pile - 1) };
    piles
}

/// An odd number of piles share the top bit.
fn crowded(draw: &mut Draw) -> Case {
    let top = 1 << draw.most.ilog2();
    let mut piles = draw.each(|draw| draw.between(top, draw.most));
    if draw.count.is_multiple_of(2) {
        piles[0] = draw.least;
    }
    piles
}

fn pairs(draw: &mut Draw) -> Case {
    let mut piles = draw.each(Draw::uniform);
    let half = draw.count / 2;
    piles.copy_within(..half, draw.count - half);
    piles
}

pub(super) fn arrow(step: Move) -> String {
    format!("{} -> {}", step.before, step.after)
}

/// What a move leaves, and how the game goes on from there.
pub(super) fn consequence(piles: &[u64], step: Move) -> Option<String> {
    let left = step.leaves(piles);
    if left.is_empty() {
        return Some("It takes the last stone.".to_owned());
    }
    let shown = few(left.iter().map(u64::to_string), " ");
    Some(match winning_moves(&left).ok()?.value.first() {
        Some(&reply) => format!("It leaves {shown}, where the reply {} wins.", arrow(reply)),
        None => format!("It leaves {shown}, where every reply loses."),
    })
}

/// Shows, by one example, that a lost position is lost.
pub(super) fn every_move_loses(piles: &[u64]) -> Option<String> {
    let step = Move { pile: 0, before: piles[0], after: piles[0].checked_sub(1)? };
    Some(format!("Every move loses here. Take {}, say. {}", arrow(step), consequence(piles, step)?))
}
