//! What the two Nim problems share: hard shapes, and the words for a move.

use super::words::few;
use crate::harness::{Case, Draw, Shape};
use crate::oracle::nim::{Move, REACH, winning_moves};
use arbitrary::Unstructured;
use bouton_search::ShrinkCandidatesOf;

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
        Shape { name: "the longest output", make: longest_output },
        Shape { name: "one stone away from a lost position", make: nearly_lost },
        Shape { name: "a winning move from nearly every pile", make: crowded },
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

/// The XOR is 1, so nearly every pile has a move that leaves it as long as it was.
fn longest_output(draw: &mut Draw) -> Case {
    let odd = draw.most - u64::from(draw.most.is_multiple_of(2) && draw.most > 0);
    let mut piles = vec![odd; draw.count];
    piles[0] = if draw.count.is_multiple_of(2) { odd.saturating_sub(1) } else { 1 }.max(draw.least);
    piles
}

fn pairs(draw: &mut Draw) -> Case {
    let mut piles = draw.each(Draw::uniform);
    let half = draw.count / 2;
    piles.copy_within(..half, draw.count - half);
    piles
}

/// Changing one pile changes the XOR, and with it every move. These passes keep the XOR.
pub(super) const SHRINK_CANDIDATES: &[ShrinkCandidatesOf] = &[fold_spans, move_bits];

/// Replaces neighbouring piles by their XOR, or by their sum.
fn fold_spans(piles: &[u64], _is_cheap: bool) -> Vec<Case> {
    const SPANS_A_LENGTH: usize = 4;
    let mut folded = Vec::new();
    for length in (1..=piles.len().ilog2())
        .map(|exponent| 1 << exponent)
        .chain([piles.len() - 1])
        .filter(|&length| length > 1)
    {
        let spans = if piles.len() > 100 { 1 } else { SPANS_A_LENGTH * piles.len() / length };
        for start in (0..=piles.len() - length).rev().take(spans) {
            let (before, span, after) =
                (&piles[..start], &piles[start..start + length], &piles[start + length..]);
            folded.push([before, &[span.iter().fold(0, |sum, pile| sum ^ pile)], after].concat());
            if length == 2 {
                folded.push([before, &[span[0].saturating_add(span[1])], after].concat());
            }
        }
    }
    folded
}

/// Takes a bit out of two piles at once, or closes the gap that an unused bit leaves.
fn move_bits(piles: &[u64], _is_cheap: bool) -> Vec<Case> {
    const LONGEST: usize = 8;
    let (used, mut moved) = (piles.iter().fold(0, |used, pile| used | pile), Vec::new());
    for bit in
        (0..=used.max(1).ilog2()).map(|exponent| 1 << exponent).filter(|_| piles.len() <= LONGEST)
    {
        moved.push(piles.iter().map(|pile| pile & (bit - 1) | (pile >> 1) & !(bit - 1)).collect());
        for (first, second) in
            (0..piles.len()).flat_map(|second| (0..second).map(move |first| (first, second)))
        {
            let mut flipped = piles.to_vec();
            (flipped[first], flipped[second]) = (piles[first] ^ bit, piles[second] ^ bit);
            moved.push(flipped);
        }
    }
    moved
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
